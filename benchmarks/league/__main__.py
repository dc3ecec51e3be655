"""Play the league, and rewrite its two data files and the tables of league.md in docs/."""

import argparse
import shutil
from contextlib import ExitStack
from pathlib import Path

import joblib

from benchmarks.league import other_designs, page, running

FOLDER = Path(__file__).parents[2] / "build/league"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    size = running.BLOCK_SIZE
    parser.add_argument("--blocks", type=int, default=4, help=f"of {size} trials each")
    parser.add_argument("--jobs", type=int, default=-1, help="joblib workers")
    parser.add_argument("--dask", metavar="ADDRESS", help="the scheduler of a Dask cluster")
    parser.add_argument("--keep", action="store_true", help="keep the fold scores, to judge again")
    parser.add_argument("--redraw", action="store_true", help="only redo the page's tables")
    options = parser.parse_args()
    if not options.redraw:
        with ExitStack() as stack:
            if options.dask:
                from dask.distributed import Client

                stack.enter_context(Client(options.dask))
                stack.enter_context(joblib.parallel_config("dask"))
            league = running.play_all(options.blocks, FOLDER, options.jobs)
            league.to_csv(page.DOCS / "league.csv", index=False, float_format="%.3g")
            others = other_designs.measure(options.blocks * size, options.jobs)
            others.to_csv(page.DOCS / "other_designs.csv", index=False, float_format="%.3g")
        if not options.keep:
            shutil.rmtree(FOLDER)
    page.rewrite(page.DOCS / "league.md", page.tables())


if __name__ == "__main__":
    main()
