"""The manual's examples run, and what it names exists."""

import re
import shlex

import pytest
from stage import ROOT
from typer.testing import CliRunner

from gmkit.cli import app

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


@pytest.mark.parametrize("name", [name for name in PAGES if "```python" in text(name)])
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", text(name), re.DOTALL)), {})
    for line in re.findall(r"^gmkit ((?:roll|check).*)", text(name), re.MULTILINE):
        assert CliRunner().invoke(app, shlex.split(line)).exit_code == 0, line


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    links = re.findall(r"\]\((?!http)([^)#]+)", text(name))
    assert [link for link in links if not (PAGES[name].parent / link).exists()] == []


def test_each_listed_method_exists(campaign, fight):
    rows = re.findall(
        r"^\| (A fight|A fight, for its spoils|`campaign\S*`) \| (.*) \|$", text("python.md"), re.MULTILINE
    )
    assert len(rows) > 10
    for owner, names in rows:
        thing = fight if owner.startswith("A fight") else eval(owner.strip("`"))
        assert [name for name in names.split(", ") if not hasattr(thing, name.strip("`"))] == []
