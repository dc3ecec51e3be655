"""Have three open models answer every question: python -m tools.question_bank

It needs torch, transformers and sentencepiece, and downloads the models from Hugging Face.
"""

from pathlib import Path

import pandas as pd
import torch
from tqdm import tqdm
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

from tools.question_bank.topics import PER_TOPIC, questions

FILE = Path(__file__).parents[2] / "lcdlab" / "data" / "tables" / "questions.csv.xz"
MODELS = {
    "t5_small": "google/flan-t5-small",
    "t5_base": "google/flan-t5-base",
    "smollm": "HuggingFaceTB/SmolLM2-135M-Instruct",
}
MOST_TOKENS = 8


def replies(name: str, texts: list[str]) -> list[str]:
    """The likeliest word at each step, so there is no luck in a reply."""
    chats = not AutoConfig.from_pretrained(name).is_encoder_decoder
    loader = AutoModelForCausalLM if chats else AutoModelForSeq2SeqLM
    model = loader.from_pretrained(name, dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left" if chats else "right")
    if chats:  # Otherwise it begins by repeating the question, options and all.
        texts = [f"{as_chat(tokenizer, text)}The answer is" for text in texts]
    found = []
    for start in tqdm(range(0, len(texts), PER_TOPIC), desc=name):
        batch = tokenizer(texts[start : start + PER_TOPIC], return_tensors="pt", padding=True)
        tokens = model.generate(**batch, max_new_tokens=MOST_TOKENS, do_sample=False)
        new = tokens[:, batch["input_ids"].shape[1] :] if chats else tokens
        found += tokenizer.batch_decode(new, skip_special_tokens=True)
    return [" ".join(reply.split()) for reply in found]


def as_chat(tokenizer: AutoTokenizer, text: str) -> str:
    turns = [{"role": "system", "content": "Answer briefly."}, {"role": "user", "content": text}]
    return tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)


def main() -> None:
    topics, asked = zip(*questions(), strict=True)
    bank = pd.DataFrame({"topic": topics, "question": [each.text for each in asked]})
    bank["answer"] = [each.answer for each in asked]
    for column, name in MODELS.items():
        said = replies(name, list(bank["question"]))
        bank[column] = [each.mark(reply) for each, reply in zip(asked, said, strict=True)]
        bank[f"{column}_reply"] = said
    bank.to_csv(FILE, index=False)
    print(bank[list(MODELS)].mean())


if __name__ == "__main__":
    main()
