"""The steps of undo: small, whole, and carried over from format 1."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import Campaign, GmkitError, hominid
from gmkit.campaign import database, deltas, history, texts
from gmkit.dice import roll

versions = st.none() | st.text("abé𝄞", max_size=40)


@given(versions, versions)
def test_a_delta_gives_the_other_version(here, other):
    assert deltas.apply(here, deltas.between(here, other)) == other


def test_a_delta_is_as_small_as_the_change():
    text = " ".join(map(str, range(50_000)))
    assert len(deltas.between(text, text.replace(" 25000 ", " a few words "))) < 50


@pytest.fixture
def note(campaign):
    campaign.adventures.add(hominid.Adventure(name="Ford", scenes=[hominid.Scene(name=name) for name in "AB"]))
    return lambda scene, text: campaign.adventures.note("Ford", scene, text)


def notes_in(campaign):
    return {scene.name: scene.notes for scene in campaign.adventures["Ford"].scenes if scene.notes}


def test_a_run_of_typing_is_one_step(campaign, note, monkeypatch):
    for scene, text in [("A", "M"), ("A", "Mi"), ("A", "Mist"), ("B", "R"), ("B", "Rain")]:
        note(scene, text)
    monkeypatch.setattr(history, "PAUSE", 0)
    note("B", "Rain later")
    found = [campaign.undo() and notes_in(campaign) for _ in range(3)]
    assert found == [{"A": "Mist", "B": "Rain"}, {"A": "Mist"}, {}]


def test_typing_after_an_undo_or_back_to_the_start_leaves_earlier_steps_alone(campaign, note):
    note("A", "Mist")
    campaign.journey.set_food(3)
    campaign.undo()
    note("A", "Mist r")
    note("A", "Mist")
    note("A", "Mist rises")
    assert [each.label for each in campaign.store.history(9)] == ["Notes on A", "Notes on A", "Add Ford"]
    campaign.undo()
    assert notes_in(campaign) == {"A": "Mist"}


def test_a_long_note_is_saved_and_an_endless_one_is_refused_with_its_limit(campaign, note):
    note("A", "word " * 30_000)
    assert len(notes_in(campaign)["A"]) == 150_000
    with pytest.raises(GmkitError, match="at most 1 MB"):
        note("A", "word " * 300_000)


@pytest.fixture
def format_1(tmp_path):
    """The saved sample, with two more steps that change the food, of which the last is undone."""
    with closing(sqlite3.connect(tmp_path / database.FILE)) as db, db:
        db.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
        [world] = db.execute("SELECT data FROM records WHERE kind = 'world'").fetchone()
        fed = [json.dumps(json.loads(world) | {"food": meals}) for meals in (5, 8)]
        db.execute("UPDATE records SET data = ? WHERE kind = 'world'", [fed[0]])
        db.executemany("INSERT INTO actions VALUES (?, ?, ?)", [(14, "Five meals", 0), (15, "Eight meals", 1)])
        db.executemany("INSERT INTO changes VALUES (?, 'world', 'world', ?)", [(14, world), (15, fed[1])])
        return {(kind, id): json.loads(data) for kind, id, data in db.execute("SELECT * FROM records")}


def test_a_campaign_of_format_1_opens_whole_with_its_steps(tmp_path, format_1):
    campaign = Campaign(tmp_path)
    exported = json.loads(campaign.files.export_json())["records"]
    for line in exported["journal"]:
        assert (line.pop("kind"), line.pop("fight")) == ("log", exported["fight"][0]["id"])
    exported["line"] = exported.pop("journal")
    for person in [*exported["person"], *exported["dandanon"]]:
        assert person.pop("age") > 0
        for kin in ("mother", "father", "mate"):
            person.pop(kin, None)
    [old_adventure] = [key for key in format_1 if key[0] == "adventure"]
    assert [each["id"] for each in exported.pop("staged")] == list(format_1.pop(old_adventure)["fights"].values())
    assert campaign.pages["Crossing"].text == "## Bank\n\n> Water.\n\n- `fight: Ford: 1 slaver`\n"
    assert {(kind, each.get("id", "world")): each for kind, all in exported.items() for each in all} == format_1
    fight = campaign.encounter("Ford")
    assert (fight.current, fight["Slaver 1"].hp, campaign.party["Toeskin"].ticks) == ("Toeskin", 10, ("Bone knife",))
    assert (campaign.redo(), campaign.world.food) == ("Eight meals", 8)
    assert [campaign.undo() and campaign.world.food for _ in range(3)] == [5, 0, 0]
    assert (fight["Slaver 1"].hp, len(fight.log())) == (13, 1)


def test_old_logs_join_the_journal_with_no_facts_and_an_old_rehearsal_stays_out(tmp_path, format_1):
    [(ford, values)] = [(id, each) for (kind, id), each in format_1.items() if kind == "fight"]
    trial = ford[:-1] + "f"
    rows = [
        ("fight", trial, values | {"id": trial, "name": "Trial", "rehearsal": True, "lines": 1}),
        ("line", f"{trial}:00000000", {"id": f"{trial}:00000000", "round": 1, "text": "Only a trial."}),
    ]
    with closing(sqlite3.connect(tmp_path / database.FILE)) as db, db:  # as if the last step had deleted it
        db.executemany("INSERT INTO changes VALUES (14, ?, ?, ?)", [(*key, json.dumps(data)) for *key, data in rows])
    campaign = Campaign(tmp_path)
    campaign.undo()
    assert [line.text for line in campaign.encounter("Trial").log()] == ["Only a trial."]
    frame = campaign.journal.to_frame()
    assert list(frame["fight"]) == ["Ford", "Ford"] and frame[["date", "who", "roll"]].isna().all(axis=None)
    assert [line.public for line in campaign.journal.history("Toeskin")] == ["Toeskin hits Slaver 1 (bone knife)."]


def test_the_backup_from_before_an_upgrade_is_of_format_1_and_can_be_restored(tmp_path, format_1):
    campaign = Campaign(tmp_path)
    [backup] = campaign.backups
    with closing(sqlite3.connect(backup.path)) as db:
        assert (backup.why, db.execute("PRAGMA user_version").fetchone()) == ("before-upgrade", (1,))
    campaign.journey.set_food(99)
    campaign.files.restore(backup.path)
    assert campaign.world.food == 5


def test_a_save_that_cannot_be_backed_up_is_not_upgraded(tmp_path, format_1):
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(GmkitError, match="Nothing was changed"):
        Campaign(tmp_path)
    with closing(sqlite3.connect(tmp_path / database.FILE)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("Mist rises. Owls.", "Mist rises. Rain.", "Mist rises. Rain. Owls."),
        ("Cold mist rises.", "Mist rises. Rain.", "Cold mist rises. Rain."),
        ("Mist rises. Rain falls", "Mist rises. Rain", "Mist rises. Rain falls"),
        ("", "Mist rises. Rain.", " Rain."),
        ("Mist rises.", "Fog.", "Fog."),
    ],
)
def test_two_who_type_in_one_text_both_keep_their_words(mine, theirs, both):
    assert texts.merged("Mist rises.", mine, theirs) == both


def test_a_roll_that_changes_nothing_else_leaves_what_was_undone_to_be_redone(campaign):
    campaign.journey.set_food(5)
    campaign.pages.write("Ford", "Herons.")
    campaign.people.stranger("Zebedee", seed=1)
    campaign.undo(), campaign.undo()
    for _ in range(2):
        campaign.journal.dice(roll("d6"))
    campaign.library.draw("Spirits")
    assert not campaign.search("Zebedee")
    assert [campaign.redo(), campaign.redo()] == ["Write Ford", "Keep Zebedee"]
    assert campaign.pages["Ford"].text == "Herons." and campaign.search("Zebedee")[0].kind == "person"
    assert list(campaign.journal.to_frame().kind) == ["food", "met", "dice", "dice", "table"]
    assert [campaign.undo() for _ in range(4)] == ["Keep Zebedee", "Write Ford", "Draw from Spirits", "Roll dice"]


def test_a_change_to_the_game_or_to_what_was_undone_ends_redo(campaign):
    campaign.library.draw("Spirits")
    campaign.undo()
    campaign.library.draw("Spirits")
    assert campaign.store.history(1, undone=True) == []
    campaign.undo()
    campaign.journey.set_food(5)
    assert campaign.store.history(1, undone=True) == []
