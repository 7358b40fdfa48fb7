"""Which of the GM's files a new table or a changed row goes into, and what it leaves there."""

import csv

import pytest

from gmkit import GmkitError, hominid
from gmkit.campaign.lists import NeededError
from gmkit.rolltables.questions import saved_answers

ROWS = "1. Owl\n2. Elk"
HARPOON = {"name": "Harpoon", "damage": "1D8", "hp": "2D6"}


@pytest.fixture
def library(campaign):
    return campaign.library


def put(library, files):
    for name, text in files.items():
        (library.folder / name).write_text(text, encoding="utf-8")


def saved_rows(library, file):
    text = (library.folder / file).read_text(encoding="utf-8-sig")
    return {row["name"]: row for row in csv.DictReader(text.splitlines())}


def test_a_file_takes_the_place_only_of_one_with_the_very_same_name(library):
    put(library, dict.fromkeys(["Old omen.txt", "Sign.txt", "Sign (2).txt", "Who?.txt", "Big ape.txt"], ROWS))
    places = {
        "old-omen.TXT": "Old omen.txt",
        "Old omen (1).txt": "Old omen.txt",
        "Sign (2).txt": "Sign (2).txt",
        "Tale (1).txt": "Tale (1).txt",
        "weapons (1).txt": "weapons.txt",
        "weapon (1).txt": "weapon (1).txt",
        "who?.txt": "Who?.txt",
        "big:ape.txt": "Big ape.txt",
    }
    assert {name: library.preview(name, ROWS).path.name for name in places} == places
    named = [library.preview(file, ROWS, name="Tale").path.name for file in ("a.MD", "a.doc")]
    assert named == ["Tale.md", "Tale.txt"]
    with pytest.raises(GmkitError, match="no file of tables"):
        library.text("Sign.txts")


def test_a_file_that_would_replace_two_names_the_first(campaign, library):
    put(library, {"a.txt": f"# Omens\n{ROWS}", "b.txt": f"# Sights\n{ROWS}"})
    arrival = library.preview("c.txt", f"# Omens\n{ROWS}\n\n# Sights\n{ROWS}")
    with pytest.raises(GmkitError, match=r"already has a\.txt"):
        library.accept(arrival)
    library.accept(arrival, replace=True)
    assert (list(library.files), campaign.undo()) == (["c.txt"], "Replace a.txt")


def test_an_answer_outlasts_an_edit_and_can_be_taken_back(library):
    file = library.add("Omens.txt", ROWS)
    library.answer("Omens", dice="1D2")
    library.edit(file, ROWS.replace("Owl", "Bat"))
    assert list(saved_answers(library.files[file]).values()) == [{"dice": "1D2"}]
    library.answer("Omens", dice=None)
    assert saved_answers(library.files[file]) == {}


def test_a_renamed_row_keeps_the_gms_own_column_and_an_edited_one_its_place(campaign, library):
    put(library, {"weapons.csv": "name,damage,hp,remark\nHarpoon,1D8,2D6,For seals\nNet,1D2,1D4,", "Omens.txt": ROWS})
    assert library.save_row("weapons", {"value": 2}, was="Harpoon") == "weapons.csv"
    assert list(saved_rows(library, "weapons.csv")) == ["Harpoon", "Net"]
    library.save_row("weapons", {"name": "Gaff"}, was="Harpoon")
    rows = saved_rows(library, "weapons.csv")
    assert (rows.keys(), rows["Gaff"]["remark"]) == ({"Gaff", "Net"}, "For seals")
    assert campaign.undo() == "Edit the weapon Gaff"


@pytest.mark.parametrize(("table", "file"), [("Omens.csv", "weapons.csv"), ("Weapons.csv", "lists/weapons.csv")])
def test_a_list_gets_a_folder_only_if_a_roll_table_has_its_name(campaign, library, table, file):
    put(library, {table: "d2,Find\n1,Owl\n2,Elk"})
    library.save_row("weapons", HARPOON)
    assert (list(saved_rows(library, file)), campaign.undo()) == (["Harpoon"], "Add the weapon Harpoon")


def test_a_file_with_a_row_that_cannot_be_read_is_not_rewritten(library):
    put(library, {"weapons.csv": "name,damage,hp\nNet,1D8,2D6\nNet,1D2,1D4"})
    with pytest.raises(GmkitError, match="Put that right first"):
        library.save_row("weapons", HARPOON)


def test_a_row_that_was_removed_can_be_added_again(library):
    library.remove_row("weapons", "Bow")
    library.save_row("weapons", HARPOON | {"name": "Bow"})
    assert library.row("weapons", "Bow")["damage"] == "1D8"


def test_a_row_of_another_file_is_built_on_and_can_be_overruled(library):
    put(library, {"Weapons.tsv": "name\tvalue\nBow\t9\nSling\t7", "weapons.csv": "name,range\nSling,45"})
    library.restore_row("weapons", "Bow")
    assert [library.row("weapons", name)["value"] for name in ("Bow", "Sling")] == ["8", "7"]


def test_a_row_that_others_need_goes_only_if_the_gm_insists(library):
    with pytest.raises(NeededError):
        library.save_row("weapons", {"name": "Maul"}, was="Large club")
    with pytest.raises(NeededError):
        library.remove_row("weapons", "Large club")
    with pytest.raises(GmkitError, match="The rules need Unarmed"):
        library.remove_row("weapons", "Unarmed", anyway=True)


def test_a_list_keeps_its_last_row(library):
    file = library.copy("beasts")
    library.edit(file, "\n".join(library.text(file).splitlines()[:3]))
    library.remove_row("beasts", "Ape", anyway=True)
    with pytest.raises(GmkitError, match="Aurochs is the last"):
        library.remove_row("beasts", "Aurochs", anyway=True)


def test_a_beast_that_is_pasted_again_as_a_person_moves_to_the_people(library):
    block = hominid.read_block("Ape\nHuman\nSTR 9 CON 9 SIZ 9 INT 9 POW 9 DEX 9 CHA 9").block
    assert library.save_block(block) == "people.csv"
    with pytest.raises(GmkitError, match="called “Ape”"):
        library.row("beasts", "Ape")
