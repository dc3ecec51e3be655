import lcdlab as lab
from lcdlab.cli import main


def test_the_printed_seed_reproduces_the_tables(capsys):
    assert main(["experiment"]) == 0
    printed = capsys.readouterr().out
    seed = int(printed.split()[1].rstrip("."))
    assert printed == f"Seed {seed}. {lab.svm_experiment(rng=seed)}\n"
    assert main(["experiment", "--seed", str(seed)]) == 0
    assert capsys.readouterr().out == printed


def test_a_bad_seed_gets_a_message_not_a_traceback(capsys):
    assert main(["experiment", "--seed", "-1"]) == 2
    assert "--seed must be 0 or more" in capsys.readouterr().err
