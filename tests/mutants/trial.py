"""Runs the tests on a copy of a commit: once to learn what each one runs, and then on each mutant."""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path

import coverage
import pytest

ROOT = Path(__file__).parents[2]
FIRST = 8  # tests that are tried by themselves, since collecting the rest takes longer than most mutants last
BUDGET = 60  # seconds of tests for one mutant, as timed under coverage
STILLBORN = 70


class Stopwatch(Counter):
    def pytest_runtest_logreport(self, report):
        self[report.nodeid] += report.duration

    __hash__ = object.__hash__


class Only:
    def __init__(self, tests):
        self.tests = tests

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        found = {item.nodeid: item for item in items}
        items[:] = [found[test] for test in self.tests if test in found]


def run_pytest(copy, arguments, plugin):
    os.chdir(copy)
    os.environ["PYTHONPATH"] = sys.path[0] = str(copy)
    return pytest.main(["-q", "-p", "no:cacheprovider", *arguments], [plugin])


def survey(copy):
    os.environ["COVERAGE_CORE"] = "ctrace"  # the default one notes only the first test that runs a line
    times = Stopwatch()
    measured = ["--cov=gmkit", "--cov-context=test", "--cov-report="]
    failed = run_pytest(copy, ["tests", "-m", "not slow or sweep", *measured], times)
    assert not failed, "The tests must pass before anything is changed."
    (copy / "times.json").write_text(json.dumps(times))


def try_tests(copy, mutant, tests):
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    sys.path[0] = str(copy)
    try:
        import_module(mutant.file.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    except Exception:
        os._exit(STILLBORN)
    files = dict.fromkeys(test.partition("::")[0] for test in tests)
    os._exit(run_pytest(copy, ["-x", "-n0", "--tb=no", *files], Only(tests)))


def exit_code(job, *arguments, seconds=None):
    """In a fork, which has the libraries loaded and gmkit not yet."""
    child = multiprocessing.get_context("fork").Process(target=job, args=arguments)
    child.start()
    child.join(seconds)
    child.kill()
    return child.exitcode


class Trial:
    def __init__(self, commit):
        commit = subprocess.check_output(["git", "rev-parse", "--short", commit], cwd=ROOT, text=True).strip()
        self.surveyed = Path(tempfile.gettempdir()) / f"gmkit-mutants-{commit}"
        if not (self.surveyed / "times.json").exists():
            self.surveyed.mkdir(exist_ok=True)
            files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            subprocess.run(["tar", "x"], input=files, cwd=self.surveyed, check=True)
            assert exit_code(survey, self.surveyed) == 0
        self.times = json.loads((self.surveyed / "times.json").read_text())
        self.lines = coverage.CoverageData(self.surveyed / ".coverage")
        self.lines.read()

    def tests_of(self, mutant):
        """Those that run its line, or its file if the line runs on import. The cheapest come first."""
        by_line = self.lines.contexts_by_lineno(str(self.surveyed / mutant.file))
        contexts = set(by_line.get(mutant.line, []))
        if not contexts - {""}:
            contexts = {context for each in by_line.values() for context in each}
        tests = {context.rpartition("|")[0] for context in contexts} & self.times.keys() or self.times.keys()
        name, chosen, spent = Path(mutant.file).stem, [], 0
        for test in sorted(tests, key=lambda test: (name not in test.partition("::")[0], self.times[test], test)):
            if (spent := spent + self.times[test]) < BUDGET:
                chosen.append(test)
        return chosen

    def catches(self, mutant, copy):
        """True if a test fails or never ends, and None if the mutant cannot even be imported."""
        path, tests = copy / mutant.file, self.tests_of(mutant)
        path.write_text(mutant.source, encoding="utf-8")
        try:
            for some in filter(None, (tests[:FIRST], tests[FIRST:])):
                patience = 40 + 4 * sum(self.times[test] for test in some)
                if (code := exit_code(try_tests, copy, mutant, some, seconds=patience)) != 0:
                    return None if code == STILLBORN else True
            return False
        finally:
            path.write_text(mutant.sound, encoding="utf-8")
