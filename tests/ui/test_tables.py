"""The Tables tool's buttons, by what they save."""

import pytest
from browserless import change, send, tap, words

from gmkit import dandanon, ui
from gmkit.hominid import gear
from gmkit.rolltables.questions import saved_answers

PASTE = "Paste a list, Markdown or cells"


@pytest.fixture
def tool(campaign):
    return ui.tool("Tables", campaign=campaign)


def test_pasting_again_offers_to_replace(campaign, tool):
    tap(tool, "Preview", {"Its name": "Spirits", PASTE: "# Ghosts\n1 Owl\n2 Elk"})
    assert "Spirits replaces the built-in table" in words(tool)
    tap(tool, "Add to the campaign")
    tap(tool, "Preview", {"Its name": "Spirits", PASTE: "1 Bat\n2 [[Nowhere]]"})
    assert "replaces your file Spirits.txt" in words(tool) and "stay as words: Nowhere" in words(tool)
    tap(tool, "Replace")
    assert campaign.rules.roll("Spirits", roll=1).text == "Bat"


def test_deleting_a_file_first_names_its_tables(campaign, tool):
    campaign.library.add("cave.md", "# Loot\n\n|d1|A|\n|-|-|\n|1|nut|\n\n# Foes\n\n|d1|A|\n|-|-|\n|1|ape|")
    send(tool, "open_table", {"table": "Loot"})
    tap(tool, "Delete the file")
    assert "These go with it: Loot, Foes" in words(tool) and campaign.library.files
    tap(tool, "Delete it")
    assert not campaign.library.files


def test_the_form_adds_edits_and_removes_a_weapon(campaign, tool):
    tool.table = "Weapons"
    tap(tool, "New weapon")
    typed = {"Name": "Harpoon", "Damage": "1D8"}
    assert tap(tool, "Save the weapon", typed).error and not campaign.library.files
    tap(tool, "Save the weapon", typed | {"HP": "2D6"})
    tap(tool, "Harpoon")
    tap(tool, "Save the weapon", {"Shoots, and stays in hand": True})
    assert gear.wares(campaign.rules)["Harpoon"].shoots
    tap(tool, "Cudgel")
    tap(tool, "Remove")
    assert "Toeskin" in words(tool) and "Cudgel" in gear.wares(campaign.rules)
    tap(tool, "Remove it anyway")
    assert "Cudgel" not in gear.wares(campaign.rules)
    tap(tool, "Put back Cudgel")
    assert campaign.library.problems() == []


@pytest.mark.sweep
def test_every_list_has_a_form(campaign, tool):
    for name in campaign.rules.tables.lists:
        tool.tap("open_table", table=name)
        tool.tap("open_row", name=campaign.rules.frame(name)["name"][0])
        assert not tap(tool, "Save the").error, name
    assert campaign.library.problems() == []


def test_drawing_several_without_repeats(campaign, tool):
    campaign.library.add("Omens.txt", "1 crow\n2 owl\n3 bat")
    tool.table = "Omens"
    change(tool, "No repeats", True)
    tap(tool, "Roll", {"Times": "2"})
    assert "1 of 3 left" in words(tool) and len(campaign.library.deck("Omens").drawn) == 2
    assert tap(tool, "Roll").error
    tap(tool, "Reshuffle")
    assert campaign.library.deck("Omens").drawn == set()


def test_a_broken_race_leaves_the_others_to_roll_on(campaign):
    (campaign.library.folder / "races.csv").write_text("name,classes,kindred\nHuman,Lost,\nGnome,,Fae")
    tool = ui.tool("Social class", campaign=campaign)
    assert "Human is left out" in words(tool) and "Gnome is left out" in words(tool)
    tap(tool, "Roll the class")
    assert isinstance(tool.value, dandanon.SocialClass)


UNCLEAR = "Beast,Share\nApe,30\nElk,10\nEel,60"


def first_option(campaign):
    question = campaign.library.preview("Herds.csv", UNCLEAR).tables["Herds"].question
    label, value = next(iter(question.options.items()))
    return label, {"Herds": {question.keyword: value}}


def test_an_answer_is_saved_with_its_table_and_offered_again(campaign, tool):
    label, answers = first_option(campaign)
    tool.tap("preview", filename="Herds.csv", data=UNCLEAR.encode())
    tap(tool, label)
    tap(tool, "Add to the campaign")
    assert saved_answers(campaign.library.files["Herds.csv"]) == answers and campaign.library.problems() == []
    tool.tap("preview", filename="Herds.csv", data=UNCLEAR.encode())
    assert f"{label}, as before" in words(tool)
    campaign.undo()
    assert list(campaign.library.folder.iterdir()) == []


def test_a_table_in_the_campaign_asks_and_its_answer_can_be_changed(campaign, tool):
    label, answers = first_option(campaign)
    (path := campaign.library.folder / "Herds.csv").write_text(UNCLEAR)
    tool.table = "Herds"
    tap(tool, label)
    assert saved_answers(path) == answers
    tap(tool, "Change the answers")
    tap(tool, "All are equally likely")
    tap(tool, "Replace")
    assert saved_answers(path) not in ({}, answers) and campaign.library.problems() == []


def test_deleting_a_file_of_many_tables_counts_them_all(campaign, screen):
    campaign.library.add("many.md", "".join(f"# List {letter}\n\n1. one\n2. two\n\n" for letter in "ABCDEFGHIJKLMNO"))
    screen.tap("open_tab", tab="tables")
    assert screen.tap("delete", file="many.md").endswith("List A, List B, List C and 12 more.")
    assert campaign.library.files == {}
