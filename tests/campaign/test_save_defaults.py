"""What a saved record means where it has no value, and what an older save becomes."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from gmkit import Campaign, GmkitError, hominid
from gmkit.campaign.records import Debt, Line, SavedTribe, SavedVillage, Staged, World
from gmkit.campaign.results import Result, Said
from gmkit.campaign.retired import read_records

ID = "0" * 11
FORMAT_1 = (Path(__file__).parent / "format-1.sql").read_text(encoding="utf-8")
TRIBE = hominid.Tribe(name="Elks", species="Human", region="Hills", spirit="Elk", camps={}, trouble="", members=())
DEBT = dict.fromkeys(["id", "debtor", "creditor", "debtor_name", "creditor_name", "what", "since"], "x")


@pytest.mark.parametrize(
    ("kind", "saved", "meant"),
    [
        (World, {}, {"date": "Day 1 of spring, year 1", "food": 0, "blank": False}),
        (SavedTribe, {"id": "x", "tribe": TRIBE, "members": []}, {"kept": False, "lived_to": 0}),
        (SavedVillage, {"id": "x", "name": "Ham"}, {"kept": False, "years": 0}),
        (Staged, {"id": "x", "page": "Ford", "words": "1 ape"}, {"repeat": 0, "is_on_a_page": True}),
        (Line, {"id": ID, "kind": "note", "text": "Rain"}, {"round": 0, "date": ""}),
        (Line, {"id": ID, "kind": "note", "text": "Rain", "season": 1}, {"date": ""}),
        (Line, {"id": ID, "kind": "note", "text": "Rain", "season": 9, "day": 3}, {"date": "Day 3 of summer, year 3"}),
        (Debt, DEBT, {"secret": False}),
        (Result, {"id": "x"}, {"repeats": True}),
        (Said, {"text": "Rain"}, {"ticked": False}),
    ],
)
def test_what_a_save_leaves_out_keeps_its_meaning(kind, saved, meant):
    record = kind.of(**saved)
    assert {name: getattr(record, name) for name in meant} == meant


@pytest.mark.parametrize(
    ("field", "last", "beyond"), [("season", 0, -1), ("day", 1, 0), ("food", 0, -1), ("food", 1_000_000, 1_000_001)]
)
def test_the_world_has_limits(field, last, beyond):
    assert getattr(World.of(**{field: last}), field) == last
    with pytest.raises(GmkitError):
        World.of(**{field: beyond})


def test_a_line_has_the_time_in_its_id():
    line = Line(id=f"{86_400_500:011x}ff", kind="note", text="Rain")
    assert line.time == datetime(1970, 1, 2, 0, 0, 0, 500_000, UTC)


@pytest.mark.parametrize(("format", "has_an_age"), [(2, True), (3, False)])
def test_only_someone_from_before_format_3_is_given_an_age(format, has_an_age):
    saved = hominid.beast("Fisher", typical=True).but(id="x", age=None).model_dump_json(exclude_defaults=True)
    [person] = read_records([("person", saved)], "old.json", format).records
    assert (person.age is not None) == has_an_age


def test_an_unknown_kind_of_record_is_named_briefly():
    with pytest.raises(GmkitError, match=f"newer gmkit.*“{'z' * 40}”"):
        read_records([("z" * 41, "{}")], "new.json", 3)


def old_save(folder):
    db = sqlite3.connect(folder / "campaign.sqlite", isolation_level=None)
    db.execute("PRAGMA synchronous = OFF")
    db.executescript(FORMAT_1)
    return closing(db)


def test_the_old_steps_of_an_adventure_and_a_person_can_be_undone_and_redone(tmp_path):
    with old_save(tmp_path) as db:
        [toeskin] = db.execute("SELECT data FROM records WHERE json_extract(data, '$.name') = 'Toeskin'").fetchone()
        gone = json.dumps(json.loads(toeskin) | {"id": "gone", "name": "Gone"})
        db.execute("INSERT INTO actions VALUES (14, 'Prepare', 0)")
        db.execute("INSERT INTO changes SELECT 14, kind, id, NULL FROM records WHERE kind = 'adventure'")
        db.execute("INSERT INTO changes VALUES (14, 'person', 'gone', ?)", [gone])
    with closing(Campaign(tmp_path)) as campaign:
        assert campaign.store.query("SELECT 1 FROM records WHERE kind IN ('adventure', 'line')") == []
        [(staged,)] = campaign.store.query("SELECT data FROM records WHERE kind = 'staged'")
        assert json.loads(staged).keys() == {"id", "page", "words"}
        campaign.undo()
        assert campaign.pages.names == [] and campaign.people["gone"].age > 0
        campaign.redo()
        assert campaign.pages.names == ["Crossing"] and campaign.people.get("gone") is None


def test_an_old_save_with_a_spoilt_person_in_its_steps_is_called_damaged(tmp_path):
    with old_save(tmp_path) as db:
        db.execute("INSERT INTO changes VALUES (13, 'person', 'gone', json_object('id', 'gone'))")
    with pytest.raises(GmkitError, match="is damaged"):
        Campaign(tmp_path)
