"""Run the reference SVM experiment and print its five tables."""

import argparse
import secrets

from lcdlab.studies import svm_experiment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="default: a new one, printed")


def run(arguments: argparse.Namespace) -> None:
    seed = secrets.randbelow(100_000) if arguments.seed is None else arguments.seed
    if seed < 0:
        raise ValueError(f"--seed must be 0 or more, not {seed}.")
    print(f"Seed {seed}. {svm_experiment(rng=seed)}")
