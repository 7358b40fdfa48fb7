"""The built wheel, outside the checkout."""

import os
import shutil
import subprocess
import sys
import urllib.request
import zipfile

import pytest
from stage import ROOT, Server

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("uv"), reason="Building the wheel needs uv.")]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    source = shutil.copytree(ROOT, folder / "source", ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache"))
    for stray in ["notebooks/.ipynb_checkpoints/x.ipynb", "notebooks/campaign.sqlite", "tables/hominid/~$beasts.xlsx"]:
        (source / stray).parent.mkdir(exist_ok=True)
        (source / stray).touch()
    subprocess.run(["uv", "build", "--quiet", "--out-dir", folder, source], check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_has_the_tables_notebooks_and_rules_and_no_strays(wheel):
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    code = [path for path in (ROOT / "gmkit").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    data = [*ROOT.glob("tables/*/*.csv"), *ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("docs/rules/*.md")]
    assert packed == {"gmkit/" + path.relative_to(ROOT).as_posix().removeprefix("gmkit/") for path in code + data}


def test_it_serves_from_an_awkward_path_without_a_utf_8_locale(wheel, tmp_path):
    home = tmp_path / "Zoë’s games"
    zipfile.ZipFile(wheel).extractall(home / "site")
    environment = os.environ | {"PYTHONPATH": str(home / "site"), "LC_ALL": "C", "PYTHONWARNDEFAULTENCODING": "1"}
    where = subprocess.check_output(
        [sys.executable, "-c", "import gmkit; print(ascii(gmkit))"], env=environment, cwd=home
    )
    assert b"games" in where
    look_up = "from gmkit import rulebook; print(rulebook.topics()['Parry'].game)"
    assert subprocess.check_output([sys.executable, "-c", look_up], env=environment, cwd=home).strip() == b"Hominid"
    with Server(home / "my campaign", env=environment, cwd=home) as server:
        assert b"widget-view" in urllib.request.urlopen(server.address, timeout=60).read()
        assert b"Day 1 of spring" in urllib.request.urlopen(server.players, timeout=60).read()
    assert "Traceback" not in server.output and f"site{os.sep}gmkit" not in server.output
