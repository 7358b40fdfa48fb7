"""The rules and tables stand without Jupyter, and the architecture page has their true size and needs."""

import ast
import re
import subprocess
import sys
from importlib.metadata import packages_distributions

from stage import ROOT

PACKAGE = ROOT / "gmkit"
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
OUTSIDE_THE_CORE = {"cli.py", "serve", "ui", "campaign", "rulebook.py", "__main__.py"}
WITHOUT_JUPYTER = r"""
import importlib, re, sys

class NoJupyter:
    def find_spec(self, name, path=None, target=None):
        if re.match(r"IPython|ipy|anywidget|jupyter|voila|nb|tornado|traitlets|gmkit\.(campaign|ui|serve)", name):
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, NoJupyter())
for module in sys.argv[1:]:
    importlib.import_module(module)

import gmkit
from gmkit import dandanon, hominid

fisher, slaver = (hominid.beast(name, typical=True) for name in ("Fisher", "Slaver"))
blow = hominid.strike(slaver, fisher, defence="none", attack_roll=1, damage_roll=4)
assert blow.wound == 7 and "hits Fisher" in blow._repr_html_()
assert 0 < hominid.odds("2 fishers", "slaver", 100, seed=1).win <= 1
assert hominid.pass_year(hominid.tribe(seed=1), seed=1).tribe.years == 1
assert dandanon.social_class("human", 90).name == "Poor Merchant"
assert len(dandanon.village("dwarf", 5, seed=1)) == 5
assert gmkit.Dice("2D6").odds()[12] > 0
gmkit.Rules().table("Classes of elves").save("elves.xlsx")
assert gmkit.read_table("elves.xlsx").roll(roll=4).text == "Outcast"
try:
    import traitlets
except ModuleNotFoundError:
    print("No Jupyter")
"""


def modules(part):
    """The page names a part from the top of the package, or else from within `hominid/`."""
    path = PACKAGE / part if (PACKAGE / part).exists() else PACKAGE / "hominid" / part
    return sorted(path.rglob("*.py")) if path.is_dir() else [path]


CORE = [path for path in modules(".") if path.relative_to(PACKAGE).parts[0] not in OUTSIDE_THE_CORE]


def lines(paths):
    return sum(len(path.read_text(encoding="utf-8").splitlines()) for path in paths)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_core_imports_and_plays_where_jupyter_cannot_be_imported(tmp_path):
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for path in CORE]
    done = subprocess.run([sys.executable, "-c", WITHOUT_JUPYTER, *names], capture_output=True, text=True, cwd=tmp_path)
    assert done.stdout.strip() == "No Jupyter", done.stderr


def test_the_architecture_page_has_each_parts_lines_to_within_a_tenth():
    rows = re.findall(r"^\| (`.+?`) \| ([\d,]+) \|", PAGE, re.MULTILINE)
    files = {parts: [path for part in re.findall("`(.+?)`", parts) for path in modules(part)] for parts, _ in rows}
    assert {path.name for path in set(modules(".")).difference(*files.values())} == {"__init__.py", "__main__.py"}
    core, everything = re.search(r"about ([\d,]+) of gmkit's ([\d,]+) lines", PAGE).groups()
    files |= {"the core": CORE, "gmkit": modules(".")}
    stated = {parts: int(n.replace(",", "")) for parts, n in [*rows, ("the core", core), ("gmkit", everything)]}
    counted = {parts: lines(paths) for parts, paths in files.items()}
    assert {parts: true for parts, true in counted.items() if abs(stated[parts] - true) > true / 10} == {}


def test_the_architecture_page_names_every_library_that_the_core_imports_and_no_other():
    tops = {name.partition(".")[0] for path in CORE for name in imported_by(path)} - {"gmkit", *sys.stdlib_module_names}
    libraries = packages_distributions()
    listed = re.search(r"\| The core imports \|.*?\n\n", PAGE, re.DOTALL)[0]
    first_cells = " ".join(re.findall(r"^\| (.+?) \|", listed, re.MULTILINE))
    assert set(re.findall("`(.+?)`", first_cells)) == {libraries[top][0].lower() for top in tops}
