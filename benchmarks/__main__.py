"""Run the benchmarks, and fail if a ratio has fallen from its record or a limit is broken."""

import argparse
import sys

from benchmarks import suite


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(suite.NAMES)}")
    parser.add_argument(
        "--record", action="store_true", help="rewrite the ratios' record and docs/speed.md"
    )
    parser.add_argument("--runs", type=int, default=5, help="how many runs a record rests on")
    options = parser.parse_args()
    if unknown := set(options.names) - set(suite.NAMES):
        parser.error(f"There is no benchmark called {', '.join(sorted(unknown))}.")
    names = options.names or suite.NAMES
    if options.record:
        suite.record(names, options.runs)
    else:
        sys.exit(not suite.check(names))


if __name__ == "__main__":
    main()
