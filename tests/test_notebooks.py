"""nbval runs the notebooks. These tests check what it cannot."""

import warnings

import matplotlib
import nbformat
import pytest
from stage import ROOT

from gmkit import ui

NOTEBOOKS = {path.stem: nbformat.read(path, as_version=4) for path in (ROOT / "notebooks").glob("*.ipynb")}


def test_each_tool_has_a_notebook_of_its_name():
    assert set(NOTEBOOKS) == {"screen", *(kind.slug() for group in ui.TABS.values() for kind in group)}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_all_but_the_panel_is_a_lesson_that_asserts_something(name):
    cells = NOTEBOOKS[name].cells
    [panel] = [cell for cell in cells if "lesson" not in cell.metadata.get("tags", ())]
    assert "ui." in panel.source and any("assert " in cell.source for cell in cells)
    assert not any(cell.get("outputs") for cell in cells)


@pytest.mark.slow
def test_run_all_twice_changes_nothing_in_the_campaign(campaign, fight, monkeypatch):
    monkeypatch.setenv("GMKIT_CAMPAIGN", str(campaign.folder))
    matplotlib.use("agg")
    before = campaign.files.export_json(), campaign.store.history(99)
    for notebook in [*NOTEBOOKS.values()] * 2:
        with warnings.catch_warnings(action="error"):
            exec("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"), {})
    assert (campaign.files.export_json(), campaign.store.history(99)) == before
