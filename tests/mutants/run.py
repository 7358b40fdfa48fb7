"""Change the source at random, and count how often a quick test fails: `python tests/mutants/run.py --help`."""

import argparse
import shutil
import sys
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path

from sample import PARTS, shuffled
from trial import Trial

GOAL = 0.9
SLOW_TO_LOAD = ["anywidget", "bs4", "nbformat", "openpyxl", "pandas", "playwright.sync_api", "pydantic.main"]


def main():
    parser = argparse.ArgumentParser(description="Tries a seeded sample of mutants of a commit.")
    parser.add_argument("seed", type=int)
    parser.add_argument("--size", type=int, default=150)
    parser.add_argument("--parts", nargs="+", default=PARTS, help="folders or files")
    parser.add_argument("--commit", default="HEAD")
    options = parser.parse_args()

    trial, tried, caught = Trial(options.commit), Counter(), Counter()
    for library in SLOW_TO_LOAD:
        import_module(library)
    sys.dont_write_bytecode = True  # a mutant of the same size and second would be taken for its original
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(trial.surveyed, Path(folder) / "copy")
        for mutant in shuffled(trial.surveyed, options.seed, options.parts):
            part, found = mutant.file.split("/")[1], trial.catches(mutant, copy)
            if found is None:
                continue
            tried[part] += 1
            caught[part] += found
            print("caught" if found else "MISSED", mutant, flush=True)
            if tried.total() == options.size:
                break
    for part in sorted(tried):
        print(f"{part}: {caught[part]} of {tried[part]}")
    print(f"Caught {caught.total()} of {tried.total()}")
    return caught.total() < GOAL * tried.total()


if __name__ == "__main__":
    sys.exit(main())
