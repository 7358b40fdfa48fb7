"""nbval runs the notebooks, and compares their outputs. These tests check what it cannot."""

import asyncio
import re
import warnings

import nbformat
import pytest
from matplotlib import pyplot
from refresh_notebooks import FOLDER, WIDGET

from gmkit import ui

NOTEBOOKS = {path.stem: nbformat.read(path, as_version=4) for path in sorted(FOLDER.glob("*.ipynb"))}
LESSONS = [name for name in NOTEBOOKS if name != "dashboard"]
EDITS = {
    "adventure": {"The Grey Cat": "The Herd", "1 sabretooth; allies: 2 fishers": "1 aurochs"},
    "barter": {'"fisher"': '"Toeskin"', "Tough skins": "Wood spear", "roll=45": "roll=99"},
    "beasts": {'"mammoth"': '"raptor"', "200": "3", "Typical HP: 22": "Typical HP: 30"},
    "camp": {"Toeskin": "fisher", "[90, 66, 65]": "[99]", "hours=5": "hours=2"},
    "campaign": {"Toeskin": "slaver", "hp=6": "hp=1"},
    "characters": {'"STR": 14': '"STR": 9', '"Tracking": 4': '"Listen": 8', "range(100)": "range(5)"},
    "dandanon-characters": {"hill elf": "dwarf", "roll=17": "roll=90"},
    "dice": {'"3D6"': '"1D8+1"', "3d10kh2": "d%"},
    "encounter": {"4 fishers": "1 Toeskin", "2 slavers": "1 raptor", "attack_roll=25": "attack_roll=99"},
    "journal": {"2 slavers": "1 ape", "Hills": "Lake"},
    "magic": {'"Art"': '"Ceremony"', "roll=40": "roll=99", "roll=41": "roll=40", "potency=11": "potency=18"},
    "odds": {"4 fishers": "1 fisher", "2 slavers": "1 t-rex", '"slaver"': '"ape"'},
    "party": {"Toeskin": "fisher", "Listen": "Evasion"},
    "players": {"Toeskin": "fisher", "hp=4": "hp=1", "Smoke": "Steam"},
    "rules": {'"Parry"': '"War paint"', '"dodge"': '"initiative"'},
    "social-class": {'"human"': '"halfling"', '"dwarf"': '"ork"', '"Dwarf"': '"Ork"', "roll=90": "roll=3"},
    "tables": {"roll=6": "roll=4", "Omens": "Signs", "Ape,2": "Raptor,5"},
    "time": {"Toeskin": "slaver", "rest(7": "rest(2"},
    "tribe": {'"human"': '"giant"', "woodland": "hills", "seed=7": "seed=8", "Tracking": "Climb"},
    "world": {"Lake": "Hills", "range(2)": "range(5)", '"Slavers"': '"Fishers"'},
}


def code_cells(name):
    return [cell for cell in NOTEBOOKS[name].cells if cell.cell_type == "code"]


def code(name):
    return "\n".join(cell.source for cell in code_cells(name))


def is_lesson(cell):
    return "lesson" in cell.metadata.get("tags", ())


def run(source):
    """Run some cells as a kernel does, within an event loop. A warning is an error."""

    async def cells():
        with warnings.catch_warnings(action="error"):
            exec(source, {})

    pyplot.switch_backend("agg")
    try:
        asyncio.run(cells())
    finally:
        pyplot.close("all")


def test_each_tool_has_a_notebook_of_its_name():
    assert set(NOTEBOOKS) == {"screen", "dashboard", *(kind.slug() for kind in ui.TOOLS.values())}


@pytest.mark.parametrize("name", LESSONS)
def test_all_but_the_tool_is_a_lesson_whose_outputs_are_saved(name):
    [tool] = [cell for cell in NOTEBOOKS[name].cells if not is_lesson(cell)]
    assert "ui." in tool.source and not tool.outputs
    assert any(cell.outputs for cell in code_cells(name))
    unrun = [cell.source for cell in code_cells(name) if is_lesson(cell) and cell.execution_count is None]
    assert [source for source in unrun if "widgets." not in source] == [], "nbval does not compare an unrun cell"


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_small_and_has_no_assert_and_no_saved_widget(name):
    text = (FOLDER / f"{name}.ipynb").read_text(encoding="utf-8")
    assert not re.search(r"\bassert\b", code(name))
    assert WIDGET not in text and "widgets" not in NOTEBOOKS[name].metadata
    assert len(text) < 25_000


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_after_edits_and_changes_nothing_in_the_campaign(name, campaign, fight, monkeypatch):
    monkeypatch.setenv("GMKIT_CAMPAIGN", str(campaign.folder))
    before = campaign.files.export_json(), campaign.store.history(99)
    edited = code(name)
    for old, new in EDITS.get(name, {}).items():
        assert old in edited
        edited = edited.replace(old, new)
    run(edited)
    assert (campaign.files.export_json(), campaign.store.history(99)) == before
