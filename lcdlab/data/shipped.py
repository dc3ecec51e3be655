"""The real tables that come with lcdlab. tables/CREDITS.md has their makers and licences."""

from pathlib import Path

import pandas as pd

from lcdlab.checks import check_choice

FOLDER = Path(__file__).parent / "tables"
TABLES = ("health", "letters", "pen_digits", "questions", "telescope")


def load_table(name: str) -> pd.DataFrame:
    """A large table for the labs to treat as their whole population. It needs no network.

    Parameters
    ----------
    name : {"health", "letters", "pen_digits", "questions", "telescope"}
        docs/labs.md describes each, with its source and licence.

    Returns
    -------
    pandas.DataFrame
        A fresh copy. The last column is the one to predict, except in "questions".

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = lab.data.load_table("pen_digits")
    >>> lab.Population(table.drop(columns="digit"), table["digit"])
    Population of 10,992 examples with 16 attributes
    """
    check_choice("name", name, TABLES)
    # A model's reply may be empty, or the word "None".
    return pd.read_csv(FOLDER / f"{name}.csv.xz", keep_default_na=False)
