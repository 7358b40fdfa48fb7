"""Break one rule at a time, in a copy, and see that a test fails: `uv run python tests/mutations.py`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
QUICK = ["-m", "not slow"]
MUTATIONS = [  # the file, what stands there, what it becomes, and the tests that must notice
    ("gmkit/hominid/blow.py", "else roll <= chance", "else roll < chance", QUICK),
    ("gmkit/hominid/blow.py", "(roll < 96)", "(roll < 97)", QUICK),
    ("gmkit/hominid/blow.py", "return half_up(skill)", "return skill // 2", QUICK),
    ("gmkit/hominid/blow.py", "(evasion // 10)", "(evasion // 10 % 10)", QUICK),
    ("gmkit/hominid/blow.py", "skill - 5 *", "skill - 4 *", QUICK),
    ("gmkit/hominid/creature.py", "max(size - 12, 0)", "(size - 12)", QUICK),
    ("gmkit/hominid/skills.py", "(self.chance + 19) // 20", "self.chance // 20", QUICK),
    ("gmkit/hominid/skills.py", "if roll > score:", "if roll >= score:", QUICK),
    ("gmkit/hominid/skills.py", "score >= 50", "score > 50", QUICK),
    ("gmkit/hominid/health.py", "potency // 4", "(potency + 3) // 4", QUICK),
    ("gmkit/hominid/health.py", "half_up(damage) if", "damage // 2 if", QUICK),
    ("gmkit/hominid/health.py", "rested + 1 < 7", "rested + 1 < 6", QUICK),
    ("gmkit/hominid/magic.py", "(skill + 3) // 4", "(skill + 2) // 4", QUICK),
    ("gmkit/hominid/magic.py", "score >= 75", "score > 75", QUICK),
    ("gmkit/hominid/members.py", "half_up(scores[key])", "scores[key] // 2", QUICK),
    ("gmkit/hominid/tactics.py", "began // 2 if", "began // 3 if", QUICK),
    (
        "gmkit/hominid/fight.py",
        "defended=False, conditions=lasting",
        "conditions=lasting",
        QUICK,
    ),
    ("gmkit/hominid/fight.py", ".painted and not each.hidden", ".painted", QUICK),
    ("gmkit/hominid/fight.py", "if self[who].defended:", "if False:", QUICK),
    ("gmkit/hominid/creature.py", "self.item.dice.plus + self.bonus", "self.item.dice.plus", QUICK),
    ("gmkit/hominid/barter.py", "if self.haggled(owner, item):", "if False:", QUICK),
    ("gmkit/hominid/travel.py", "not moving and not supper.short", "not moving", QUICK),
    ("gmkit/hominid/travel.py", "trap.waited is not None and trap.place == place", "trap.waited is not None", QUICK),
    ("gmkit/hominid/simulator/blows.py", "self.fresh.ravel()[cells] = fresh ^ tries", "pass", QUICK),
    ("gmkit/dandanon/races.py", "floor(roll * times + Fraction(1, 2))", "round(roll * times)", QUICK),
    ("gmkit/dandanon/statistics.py", "rolls[self.stat] > self.most", "rolls[self.stat] >= self.most", QUICK),
    ("gmkit/campaign/players.py", "each.side == PARTY", "True", QUICK),
    ("tables/hominid/weapons.csv", "Antler pick,1D6+1", "Antler pick,1D6+2", QUICK),
    ("tables/dandanon/races.csv", "Gambling 20", "Gambling 25", QUICK),
    ("gmkit/hominid/blow.py", "wear - dodged - armour", "wear - armour", ["notebooks/encounter.ipynb"]),
]


def caught(file, old, new, tests):
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(ROOT, Path(folder) / "copy", ignore=shutil.ignore_patterns(".*", "__pycache__"))
        text = (copy / file).read_text(encoding="utf-8")
        assert old in text, f"{file} no longer has: {old}"
        (copy / file).write_text(text.replace(old, new, 1), encoding="utf-8")
        line, environment = [sys.executable, "-m", "pytest", "-x", *tests], os.environ | {"PYTHONPATH": str(copy)}
        return subprocess.run(line, cwd=copy, env=environment, capture_output=True).returncode == 1


if __name__ == "__main__":
    assert not caught("README.md", "", "", QUICK), "The tests fail with nothing changed."
    missed = 0
    for mutation in MUTATIONS:
        missed += not (found := caught(*mutation))
        print("caught" if found else "MISSED", *mutation[:3], sep="  |  ", flush=True)
    sys.exit(missed)
