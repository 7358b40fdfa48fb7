"""A list as a table, and the form for one of its rows."""

import pytest
from by_hand import drawn, opened, says, texts

from gmkit import GmkitError
from gmkit.campaign.lists import kind_of
from gmkit.ui.list_editor import _column, columns_of


@pytest.fixture
def weapons(campaign):
    tool = opened(campaign, "tables")
    tool.table = "Weapons"
    return tool.desk.tool("list-editor")


@pytest.mark.parametrize(
    ("kind", "name", "label", "shape", "hint"),
    [
        ("Weapons", "name", "Name", "line", ""),
        ("Weapons", "hp", "HP", "short", "like 2D4"),
        ("Weapons", "range", "Range in metres", "line", "like 15"),
        ("Places", "weather", "Weather", "line", "like Mild weather"),
        ("Beasts", "STR", "STR", "short", "like 3D6+6"),
        ("Beasts", "damage_bonus", "Damage bonus", "line", ""),
        ("Beasts", "unique", "One of a kind", "check", ""),
        ("Beasts", "goods", "Goods", "long", ""),
    ],
)
def test_a_field_has_a_label_room_and_an_example_from_the_built_in_rows(kind, name, label, shape, hint):
    [column] = [each for each in columns_of(kind_of(kind)) if each.name == name]
    assert (column.label, column.shape, column.hint) == (label, shape, hint)


@pytest.mark.parametrize(
    ("length", "shape", "is_an_example"),
    [
        (7, "short", True),
        (8, "line", True),
        (40, "line", True),
        (41, "long", True),
        (89, "long", True),
        (90, "long", False),
    ],
)
def test_the_room_follows_the_longest_cell(length, shape, is_an_example):
    column = _column(kind_of("Places"), "description", ["x" * length, "y"])
    assert (column.shape, bool(column.hint)) == (shape, is_an_example)


def test_the_example_shows_how_several_things_are_typed_and_few_answers_are_a_menu():
    assert _column(kind_of("Places"), "neighbours", ["Hills", "Lake; Hills"]).hint == "like Lake; Hills"
    [bond] = [each for each in columns_of(kind_of("Ties")) if each.name == "bond"]
    assert (bond.shape, bond.options) == ("select", ("", "apart", "love"))


def test_the_table_has_each_column_once_and_shows_an_edit_as_the_gms_own(weapons):
    assert texts(weapons, "thead th")[:4] == ["Name", "Damage", "HP", "Value"]
    weapons.tap("save_row", cells={"damage": "1D12"}, was="Rock")
    [row] = [each for each in texts(weapons, "tbody tr") if "yours" in each]
    assert row.startswith("Rock yours 1D12 2D6")


def test_the_form_is_empty_for_a_new_row_and_keeps_what_is_ticked(campaign, weapons):
    weapons.tap("open_row")
    assert "A new weapon" in says(weapons)
    for ticked, cell in [(True, "yes"), (False, "")]:
        weapons.tap("save_row", cells={"shoots": ticked}, was="Rock")
        assert campaign.library.row("Weapons", "Rock").get("shoots", "") == cell
        weapons.tap("open_row", name="Rock")
        form = drawn(weapons)
        assert form.h3.text == "Rock" and form.find(attrs={"name": "cells.shoots"}).has_attr("checked") == ticked


def test_a_row_that_others_need_is_refused_when_there_is_no_form_to_warn_in(weapons):
    with pytest.raises(GmkitError, match="Toeskin"):
        weapons.tap("remove_row", name="Cudgel")


def test_a_search_narrows_only_a_list_of_over_120_rows_and_a_sought_row_is_sixth(campaign, weapons):
    tables, built_in = weapons.desk.tool("tables"), len(weapons.view()["rows"])

    def grow_to(rows):
        cells = "".join(f"Pole {number},1D4,1D6\n" for number in range(built_in + 1, rows + 1))
        campaign.library.add("weapons.csv", "name,damage,hp\n" + cells, replace=True)

    tables.search = "pole 120"
    grow_to(120)
    assert len(weapons.view()["shown"]) == 120
    grow_to(121)
    assert weapons.view()["shown"] == ["pole120"]
    tables.search = "no such thing"
    assert len(weapons.view()["shown"]) == 120
    tables.show("Weapons", 119)
    assert weapons.view()["shown"][0] == "unarmed"
    tables.show("Weapons", 120)
    assert weapons.view()["shown"] == [f"pole{number}" for number in range(116, 122)]
