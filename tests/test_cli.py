import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from gmkit import Campaign
from gmkit.cli import app


def run(*arguments):
    result = CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)
    return result.exit_code, result.output


def test_plain_gmkit_prints_help():
    code, output = run()
    assert code == 0 and all(command in output for command in ("serve", "lab", "roll", "check"))


def test_roll_takes_dice_a_file_or_a_tables_name(tmp_path):
    (tmp_path / "loot.txt").write_text("1. 2d1 beads")
    assert run("roll", "3d1", "+", "2", "--times", 2) == (0, "3D1 [1, 1, 1] + 2 = 5\n" * 2)
    assert run("roll", "-1d1") == (0, "−1D1 [1] = -1\n")
    assert run("roll", tmp_path / "loot.txt") == (0, "1: 2d1 [2] beads\n")
    assert run("roll", "classes-of-ogres", "--seed", 1) == run("roll", "Classes of ogres", "--seed", 1)
    assert "Hermit" in run("roll", "classes of ogres")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", "3d"], "Cannot read “3d” as dice"),
        (["roll", "spirts"], "Did you mean Spirits"),
        (["roll", "missing.csv"], "missing.csv"),
        (["serve", "tirbe"], "Did you mean tribe"),
        (["serve", "some/where.ipynb"], "no notebook"),
        (["check", "--campaign", "no-such-folder"], "no campaign"),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, cause):
    code, output = run(*arguments)
    assert code == 1 and cause in output and output.count("\n") == 1


def test_check_lists_every_problem(campaign):
    assert run("check", "--campaign", campaign.folder) == (0, "No problems found.\n")
    for name in ("a.csv", "b.csv"):
        (campaign.folder / "tables" / name).write_text("d6,A\n1,a\n3-6,b")
    code, output = run("check", "--campaign", campaign.folder)
    assert code == 1 and [line[:5] for line in output.splitlines()] == ["a.csv", "b.csv"]


def test_a_roll_loads_nothing_heavy_and_needs_no_utf_8_locale():
    ascii_only = os.environ | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "ascii",
    }
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gmkit", "roll", "1d1-1"], capture_output=True, env=ascii_only
    )
    assert done.stdout.decode().strip() == "1D1 [1] − 1 = 0"
    assert not [name for name in (b"pandas", b"numpy", b"gmkit.rules", b"jinja2") if name in done.stderr]


@pytest.mark.parametrize("command", ["serve", "lab"])
@pytest.mark.parametrize("answer", ["y\n", "n\n", ""])
def test_a_damaged_save_gives_way_to_the_newest_sound_backup_if_the_gm_agrees(campaign, monkeypatch, command, answer):
    campaign.journey.set_food(7)
    campaign.files.back_up()
    campaign.journey.set_food(8)
    campaign.files.back_up().write_bytes(b"junk")
    campaign.close()
    (save := campaign.folder / "campaign.sqlite").write_bytes(b"junk" * 2000)
    food = []
    monkeypatch.setattr(f"gmkit.serve.{command}", lambda *_, **__: food.append(Campaign(campaign.folder).world.food))
    result = CliRunner().invoke(app, [command, "--campaign", str(campaign.folder)], input=answer)
    assert "is damaged" in result.output
    if answer == "y\n":
        [put_by] = campaign.folder.glob("backups/damaged-*/campaign.sqlite")
        assert (result.exit_code, food, put_by.read_bytes()) == (0, [7], b"junk" * 2000)
    else:
        assert (result.exit_code, food, save.read_bytes()) == (1, [], b"junk" * 2000) and "by hand" in result.output
