"""The preview of a new file of tables, and the questions that it asks."""

import pytest
from by_hand import opened, says, texts

from gmkit import GmkitError
from gmkit.names import LONGEST_NAME

UNCLEAR = b"Beast,Share\nApe,30\nElk,10\nEel,60"
OVERLAPPING = "1-3 crow\n2-6 owl"
NO_DICE = "# Omens\n\n5-9 crow\n10-23 owl\n24-41 elk"


@pytest.fixture
def new(campaign):
    return opened(campaign, "new-table")


def test_nothing_is_previewed_or_added_without_a_table(new):
    with pytest.raises(GmkitError, match="Paste a table first"):
        new.tap("preview", text=" ")
    with pytest.raises(GmkitError, match="Preview the table first"):
        new.tap("add")


def test_a_name_leaves_room_for_the_longest_ending_of_a_file(new):
    new.name = "x" * (LONGEST_NAME - 9)
    with pytest.raises(GmkitError, match="at most"):
        new.name += "x"


def test_text_that_is_changed_after_the_preview_is_what_is_added_and_opened(campaign, new):
    new.tap("preview", name="Omens", text="1 crow\n2 owl")
    assert new.tap("add", text="1 bat\n2 owl") == "Saved as Omens.txt."
    assert campaign.rules.roll("Omens", roll=1).text == "bat"
    assert (new.desk.tool("tables").on_show, new.name, new.text) == ("Omens", "", "")


def test_a_chosen_file_is_added_whatever_is_pasted_and_replaces_only_when_told(campaign, new):
    new.tap("preview", filename="Omens.txt", data=b"1 crow\n2 owl", text="1 bat\n2 elk")
    new.tap("add")
    new.tap("preview", filename="Omens.txt", data=b"1 eel\n2 owl")
    with pytest.raises(GmkitError, match="Omens"):
        new.tap("add")
    assert campaign.rules.roll("Omens", roll=1).text == "crow"


def test_a_file_that_comes_again_keeps_its_typed_name_unless_another_is_typed(new):
    file = {"filename": "cave.md", "data": b"# Loot\n\n1. nut\n2. egg"}
    new.tap("preview", name="Finds", **file)
    new.tap("add")
    [saved] = new.campaign.library.files
    new.tap("preview", **file | {"filename": saved})
    assert list(new.arrival.tables) == ["Finds"]
    new.tap("preview", name="Hoard", **file | {"filename": saved})
    assert list(new.arrival.tables) == ["Hoard"]


def test_only_links_to_no_table_at_all_are_said_to_stay_as_words(campaign, new):
    (campaign.library.folder / "Broken.txt").write_text(OVERLAPPING)
    new.tap("preview", text="1 [[Broken]]\n2 [[Nowhere]]\n3 [[Spirits]]")
    assert "so they stay as words: Nowhere." in says(new)


def test_a_file_can_be_added_if_any_of_it_can_be_used(new):
    new.tap("preview", text=OVERLAPPING)
    assert "Add to the campaign" not in says(new)
    new.tap("preview", filename="weapons.csv", data=b"name,damage,hp\nPole,1D4,1D6\nWand,lots,1D6")
    assert "Add to the campaign" in says(new)
    assert new.tap("add") == "Saved as weapons.csv, but 1 row cannot be used yet."
    assert new.desk.tool("tables").on_show == "Weapons"
    new.tap("preview", filename="cave.md", data=f"# Good\n\n1. nut\n2. egg\n\n# Bad\n\n{OVERLAPPING}".encode())
    assert new.tap("add") == "Saved as cave.md, but 1 table cannot be used yet."


def test_twenty_tables_are_previewed_and_one_with_a_question_comes_first(new):
    clear = "".join(f"# List {number}\n\n1. one\n2. two\n\n" for number in range(20))
    new.tap("preview", filename="many.md", data=(clear + NO_DICE).encode())
    assert "20 of 21 tables are shown" in says(new) and texts(new, "h3")[0].startswith("Omens")


def test_dice_are_typed_as_an_answer_which_can_be_taken_back(new):
    new.tap("preview", text=NO_DICE)
    with pytest.raises(GmkitError, match="lots"):
        new.tap("answer_preview", about="Omens", keyword="dice", dice="lots")
    new.tap("answer_preview", about="Omens", keyword="dice", dice=" 1D37+4 ")
    assert str(new.arrival.tables["Omens"].table.dice) == "1D37+4"
    new.tap("take_back", about=["Omens"])
    assert "Which dice?" in says(new)


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ({"about": "Herds", "keyword": "dice", "dice": "1D3"}, "answered already"),
        ({"about": "Flocks", "keyword": "odds", "option": "Share is the odds"}, "answered already"),
        ({"about": "Herds", "keyword": "odds", "option": "Share is the odd"}, "answer"),
        ({"about": "Herds", "keyword": "odds", "dice": "1D3"}, "answer"),
    ],
)
def test_an_answer_to_what_was_not_asked_is_refused(campaign, new, answer, complaint):
    new.tap("preview", filename="Herds.csv", data=UNCLEAR)
    with pytest.raises(GmkitError, match=complaint):
        new.tap("answer_preview", **answer)
    (campaign.library.folder / "Herds.csv").write_bytes(UNCLEAR)
    with pytest.raises(GmkitError, match=complaint):
        new.desk.tool("tables").tap("answer", table="Herds", **answer)
