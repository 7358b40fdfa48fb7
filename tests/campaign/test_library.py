"""Replacing and deleting files, changing the rows of lists, and drawing from tables."""

import io

import pytest
from openpyxl import Workbook

from gmkit import Campaign, GmkitError, dandanon, hominid
from gmkit.hominid import gear
from gmkit.rolltables.writing import write_rows

BOAR = "BOAR\nSTR 9 CON 9 SIZ 9 INT 9 POW 9 DEX 9\nTusk 40% 2D6"
HARPOON = {"name": "Harpoon", "damage": "1D8", "hp": "2D6"}


@pytest.fixture
def library(campaign):
    return campaign.library


def put(library, name, text):
    (library.folder / name).write_text(text, encoding="utf-8")


def races(campaign):
    return list(campaign.rules.rows(dandanon.Race))


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("again", ["spirits.csv", "Spirits (1).md"])
def test_a_table_added_again_replaces_the_old_one_in_one_step(campaign, library, again):
    library.add("Spirits.csv", "d2,Spirit\n1,Owl\n2,Elk")
    text = "# Spirits\n\n|d2|Spirit|\n|-|-|\n|1|Bat|\n|2|Eel|"
    with pytest.raises(GmkitError, match=r"already has Spirits\.csv"):
        library.add(again, text)
    library.add(again, text, replace=True)
    assert len(library.files) == 1 and campaign.rules.roll("Spirits", roll=1).text == "Bat"
    assert campaign.undo() == "Replace Spirits.csv" and campaign.rules.roll("Spirits", roll=1).text == "Owl"


def test_two_files_with_one_table_keep_its_name_in_use(campaign, library):
    put(library, "a.txt", "# Spirits\n1 Owl\n2 Elk")
    put(library, "b.txt", "# Spirits\n1 Bat\n2 Eel")
    names = ["Spirits", "Spirits (a.txt)", "Spirits (b.txt)"]
    assert [campaign.rules.roll(name, roll=1).text for name in names] == ["Owl", "Owl", "Bat"]
    assert "in both a.txt and b.txt" in library.problems()[0]


def test_a_typed_name_wins_over_a_heading_and_goes_with_its_file(campaign, library):
    file = library.add("Ghosts", "# Spirits\n1 Owl\n2 Elk")
    library.edit(file, "# Spirits\n1 Bat\n2 Elk")
    assert list(campaign.rules.tables.own_tables) == ["Ghosts"] and list(library.files) == [file]
    assert library.delete(file) == ["Ghosts"] and list(library.folder.iterdir()) == []


def test_a_bad_sheet_can_be_put_right(campaign, library):
    good, bad = [["d2", "Find"], [1, "nut"], [2, "egg"]], [["d4", "Foe"], [1, "ape"], [2, "elk"], [4, "eel"]]
    file = library.add("cave.xlsx", workbook(Loot=good, Foes=bad))
    assert library.contents(file) == ["Loot", "Foes"]
    library.edit(file, library.text(file).replace("| 4 |", "| 3-4 |"))
    assert library.problems() == [] and campaign.rules.roll("Foes", roll=3).text == "eel"
    assert campaign.rules.roll("Loot", roll=1).text == "nut"


def test_a_bad_sheet_of_a_list_stops_no_other(campaign, library):
    library.add("beasts.xlsx", workbook(A=[["name", "hp", "HP"], ["Ape", 1, 2]], B=[["name", "hp"], ["Raptor", 3]]))
    assert library.row("beasts", "raptor")["hp"] == "3" and "Two columns" in library.problems()[0]


def test_the_first_column_has_the_names_whatever_it_is_called(campaign, library):
    put(library, "beasts.csv", "Beast,STR,CON,SIZ,INT,POW,DEX,attacks\nLynx,2D6+2,3D6,2D6+1,4,3D6,3D6+6,Bite 45% 1D8")
    assert hominid.beast("lynx", rules=campaign.rules).alive and library.problems() == []


def test_a_weight_column_does_not_make_a_roll_table_of_weapons(campaign, library):
    library.add("weapons.csv", "Name,Damage,HP,Weight\nHarpoon,1D8,2D6,3")
    assert "Harpoon" in gear.wares(campaign.rules) and not campaign.rules.tables.own_tables


def test_a_weapon_with_no_hp_is_refused_or_reported(library):
    with pytest.raises(GmkitError, match="needs hp"):
        library.add("weapons.csv", "name,damage\nHarpoon,1D8")
    with pytest.raises(GmkitError, match="needs hp"):
        library.save_row("weapons", HARPOON | {"hp": ""})
    put(library, "weapons.csv", "name,damage\nHarpoon,1D8")
    assert "needs hp" in library.problems()[0]


def test_a_saved_block_takes_nothing_from_a_workbook_and_changes_no_other_row(campaign, library):
    put(library, "beasts.csv", "name,hp\nApe,3")
    (library.folder / "beasts.xlsx").write_bytes(write_rows([["name", "armour"], ["Boar", 7]], "beasts", ".xlsx"))
    ape, reading = hominid.beast("ape", typical=True, rules=campaign.rules), hominid.read_block(BOAR)
    library.save_block(reading.block)
    assert hominid.beast("boar", typical=True, rules=campaign.rules) == reading.creature
    assert hominid.beast("ape", typical=True, rules=campaign.rules) == ape and library.problems() == []


def test_rows_deleted_from_a_copy_are_gone_and_a_small_file_only_adds(campaign, library):
    everyone = races(campaign)
    lines = library.text(file := library.copy("races")).splitlines()
    library.edit(file, "\n".join(lines[:3]))
    assert races(campaign) == everyone[:2]
    library.restore_row("races", "Dwarf")
    assert set(races(campaign)) == {*everyone[:2], "Dwarf"}
    library.edit(file, "name,SIZE\nGnome,-3")
    assert races(campaign) == [*everyone, "Gnome"]


def test_a_row_is_added_renamed_and_removed(campaign, library):
    library.save_row("weapons", HARPOON)
    library.save_row("weapons", {"name": "Gaff", "value": 2}, was="harpoon")
    wares = gear.wares(campaign.rules)
    assert (wares["Gaff"].value, wares["Gaff"].damage, "Harpoon" in wares) == (2, "1D8", False)
    with pytest.raises(GmkitError, match="already has"):
        library.save_row("weapons", HARPOON | {"name": "cudgel"})
    library.remove_row("weapons", "Gaff")
    assert library.files == {} and campaign.undo() == "Remove the weapon Gaff"


def test_a_built_in_row_can_be_removed_unless_it_is_needed(campaign, library):
    library.remove_row("races", "Dwarf")
    assert "Dwarf" not in races(campaign) and library.problems() == []
    with pytest.raises(GmkitError, match="Toeskin"):
        library.remove_row("weapons", "Cudgel")
    with pytest.raises(GmkitError, match="rules need"):
        library.remove_row("weapons", "Unarmed", anyway=True)


@pytest.mark.sweep
def test_every_list_takes_its_own_rows_back_unchanged(campaign, library):
    before = campaign.rules
    for name in before.tables.lists:
        first = before.frame(name)["name"][0]
        library.save_row(name, {}, was=first, anyway=True)
    assert library.problems() == []
    assert all(
        campaign.rules.frame(name)[list(before.frame(name))].equals(before.frame(name)) for name in before.tables.lists
    )


def test_what_is_drawn_stays_out_until_the_reshuffle_and_follows_undo(campaign, library):
    library.add("Omens.txt", "1 crow\n2 owl\n3 bat")
    drawn = [*library.draw("Omens", 2), *Campaign(campaign.folder).library.draw("omens")]
    assert sorted(entry.text for entry in drawn) == ["bat", "crow", "owl"]
    with pytest.raises(GmkitError):
        library.draw("Omens")
    library.reshuffle("Omens")
    assert library.deck("Omens").drawn == set()
    campaign.undo()
    assert library.deck("Omens").drawn == {1, 2, 3}


LYNX = "name,STR,CON,SIZ,INT,POW,DEX,attacks\nLynx,10,10,10,3,10,10,Bite 45% 1D8"


def test_a_second_download_of_a_list_is_that_list_and_says_what_it_undoes(campaign):
    library = campaign.library
    assert library.add("beasts (1).csv", LYNX) == "beasts.csv"
    library.save_row("beasts", {"STR": 40}, was="Ape")
    assert "It undoes your changes to: Ape." in library.preview("beasts (2).csv", LYNX).effects
    assert "call it Beasts" in library.preview("cats.csv", LYNX).effects[0]


def test_a_beast_that_the_map_needs_is_not_removed_unasked(campaign):
    with pytest.raises(GmkitError, match="Forest encounters"):
        campaign.library.remove_row("beasts", "Ape")


def test_a_beast_that_is_saved_again_as_a_person_is_one_block(campaign):
    for kind in ("beast", "person"):
        text = "Lion\nSTR 22 CON 11 SIZ 17 INT 8 POW 13 DEX 19 CHA 9\nBite 40% 1D10"
        campaign.library.save_block(hominid.read_block(text, kind=kind).block)
    assert campaign.problems() == [] and not hominid.beast("Lion", rules=campaign.rules).beast


def test_what_is_drawn_stays_out_when_a_row_is_added_above_it(campaign):
    campaign.library.add("Deck.txt", "1 a\n2 b")
    campaign.library.draw("Deck", 2)
    campaign.library.edit("Deck.txt", "1 z\n2 a\n3 b")
    assert campaign.library.deck("Deck").drawn == {2, 3}
