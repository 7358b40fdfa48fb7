"""Finding a table, rolling on it, and editing its file."""

import pytest
from by_hand import opened, says, texts

from gmkit import GmkitError

OVERLAPPING = "1-3 crow\n2-6 owl"


@pytest.fixture
def tables(campaign):
    return opened(campaign, "tables")


def add(tables, name, text):
    (tables.campaign.library.folder / f"{name}.txt").write_text(text)
    tables.tap("open_table", table=name)


def rows(number):
    return "\n".join(f"{roll} omen {roll}" for roll in range(1, number + 1))


def in_view(tables):
    return [entry.low for entry in tables.view()["entries"]]


def test_the_value_is_a_table_or_a_lists_frame_and_the_first_table_stands_in_for_one_that_has_gone(campaign, tables):
    assert tables.value.name == "Spirits" and "Change the answers" not in says(tables)
    tables.table = "weapons"
    assert "Cudgel" in list(tables.value["name"])
    add(tables, "Omens", rows(2))
    (campaign.library.folder / "Omens.txt").unlink()
    assert tables.value.name == campaign.rules.tables.names[0]


def test_a_search_looks_in_names_and_rows_as_they_now_are_and_lists_each_table_once(campaign, tables):
    def found(search):
        tables.search = search
        return list(tables.view()["groups"].values())

    campaign.library.save_row("Weapons", {"damage": "7D7"}, was="Rock")
    add(tables, "Broken omens", OVERLAPPING)
    assert found(" 7d7 ") == [["Weapons"], [], []]
    assert found("broken omens") == [["Broken omens"], [], []]
    assert found("fat grubs") == [[], ["Meals"], []]
    assert found("days that a catch keeps") == [[], [], ["Travel"]]
    assert "overlap" in texts(tables, ".note.bad")[0]


def test_a_long_table_shows_120_rows_from_five_before_the_roll_or_those_that_match(tables):
    add(tables, "Omens", rows(200))
    assert in_view(tables) == list(range(1, 121))
    tables.search = "omen 19"
    assert in_view(tables) == [19, *range(190, 200)]
    tables.search = "omens"
    assert in_view(tables) == list(range(1, 121))
    for roll, first in [(3, 1), (50, 45)]:
        tables.tap("roll", typed=roll)
        assert in_view(tables) == list(range(first, first + 120))
    tables.show("Omens", 149)
    assert in_view(tables)[0] == 145 and tables.view()["sought"].text == "omen 150"
    tables.tap("roll", d100="00")
    assert in_view(tables)[0] == 95


@pytest.mark.parametrize(("length", "first"), [(120, 1), (121, 45)])
def test_a_table_that_fits_stays_whole_after_a_roll(tables, length, first):
    add(tables, "Omens", rows(length))
    tables.tap("roll", typed=50)
    assert in_view(tables) == list(range(first, length + 1))


def test_a_table_is_rolled_once_or_up_to_a_hundred_times(tables):
    add(tables, "Omens", rows(2))
    for typed, times in [({}, 1), ({"times": 100}, 100), ({"times": ""}, 1), ({"times": 1}, 1)]:
        tables.tap("roll", **typed)
        assert len(tables.deck.last) == times
    for times in (0, 101):
        with pytest.raises(GmkitError, match="from 1 to 100,"):
            tables.tap("roll", times=times)
    tables.tap("stop_repeats")
    assert not tables.deck.repeats


def test_a_table_is_exported_under_its_name(tables):
    add(tables, "Omens", rows(2))
    download = tables.tap("export", suffix=".csv")
    assert download[0] == "Omens.csv" and b"omen 2" in download.data


def test_saving_an_edit_names_only_a_new_problem(tables):
    add(tables, "Broken", OVERLAPPING)
    add(tables, "Omens", rows(2))
    tables.tap("begin_edit", file="Omens.txt")
    assert texts(tables, "textarea[name=source]") == ["1 omen 1 2 omen 2"]
    assert tables.tap("save_edit", file="Omens.txt", source=rows(3)) == "Omens.txt is saved."
    tables.tap("begin_edit", file="Omens.txt")
    told = tables.tap("save_edit", file="Omens.txt", source=f"# Good\n\n{rows(2)}\n\n# Bad\n\n{OVERLAPPING}")
    assert told.startswith("Omens.txt is saved, but not all of it can be used. ") and "overlap" in told


def test_a_file_that_changed_during_an_edit_is_replaced_only_by_a_second_save(campaign, tables):
    add(tables, "Omens", rows(2))
    tables.tap("begin_edit", file="Omens.txt")
    campaign.library.edit("Omens.txt", rows(3))
    with pytest.raises(GmkitError, match="changed elsewhere"):
        tables.tap("save_edit", file="Omens.txt", source=rows(4))
    assert len(tables.value) == 3
    tables.tap("save_edit", file="Omens.txt", source=rows(4))
    assert len(tables.value) == 4


def test_a_file_of_one_table_is_deleted_at_once_and_its_editor_closes(campaign, tables):
    add(tables, "Omens", rows(2))
    assert tables.tap("begin_delete", file="Omens.txt") == "Omens.txt is deleted, and with it your Omens."
    tables.choose({"editing": "Omens.txt", "deleting": "Omens.txt"})
    assert not campaign.library.files and "Omens.txt" not in says(tables)


def test_a_built_in_table_has_no_questions(tables):
    with pytest.raises(GmkitError, match="not a table of your own"):
        tables.tap("ask_again")
    with pytest.raises(GmkitError, match="answered already"):
        tables.tap("answer", about="Spirits", keyword="dice", dice="1D6")
