"""A herd: looking through it, keeping and printing it, and pasting a block."""

import re

import pytest
from browserless import page, tap, use

from gmkit import GmkitError, hominid, ui

BLOCK = "{}\nSTR 3D6 CON 3D6 SIZ 3D6 INT 1D6 POW 3D6 DEX 3D6\nClaw attack 50% 3D6 damage"


@pytest.fixture
def beasts(campaign):
    return ui.tool("Beasts", campaign=campaign, beast="Mammoth")


def printed(beasts):
    return re.findall(r"(?m)^#+ (.*)", beasts.tap("print_herd", suffix=".md").data.decode())


def test_a_new_herd_is_looked_at_from_its_first(beasts):
    assert (len(beasts.value), beasts.looking_at) == (1, 0)
    beasts.tap("roll", count=3)
    beasts.looking_at = 2
    assert beasts.one is beasts.value[2]
    beasts.tap("roll")
    assert beasts.one is beasts.value[0]


def test_how_many_cannot_be_left_empty(beasts):
    with pytest.raises(GmkitError, match="Count cannot be empty"):
        beasts.tap("set", count="")


@pytest.mark.parametrize(
    ("count", "seed", "names"), [(2, None, ["Mammoth"]), (1, 1, ["Mammoth"]), (2, 1, ["Mammoth 1", "Mammoth 2"])]
)
def test_a_typical_beast_is_printed_once_and_a_rolled_herd_is_numbered(beasts, count, seed, names):
    beasts.choose({"count": count, "seed": seed})
    assert printed(beasts) == names


def test_a_long_name_leaves_room_for_its_number(beasts):
    beasts.tap("preview", text=BLOCK.format("Bear"), name="B" * 80, count=2, seed=1)
    assert printed(beasts) == ["B" * 74 + " 1", "B" * 74 + " 2"]


def test_keeping_says_where_they_are_and_each_who_is_kept_is_printed(beasts):
    assert beasts.tap("keep", count=2).text == "Kept. They are listed here."
    assert len(printed(beasts)) == 2
    beasts.tap("pick", name="Fisher")
    assert beasts.tap("keep").text == "Kept, under People."


def test_a_skill_and_an_attack_are_rolled_at_the_blocks_chance(beasts):
    beasts.tap("pick", name="Fisher")
    for roll, success in [(55, True), (56, False)]:
        assert beasts.tap("roll_attack", weapon="Wood spear", d100=roll).success == success
        assert beasts.tap("roll_skill", skill="See", d100=roll + 5).success == success


@pytest.mark.parametrize(
    ("name", "kind", "replaced"),
    [
        ("Mammoths", "beast", None),
        ("Mammoth", "beast", "Mammoth."),
        ("Mammoth", "person", "Mammoth, which is a beast."),
        ("Fisher", "beast", "Fisher, who is a person."),
    ],
)
def test_a_pasted_block_warns_of_what_it_would_replace(beasts, name, kind, replaced):
    beasts.tap("preview", text=BLOCK.format(name))
    beasts.tap("read_as", chosen=kind)
    assert f"the built-in {replaced} To keep" in beasts.replacing if replaced else not beasts.replacing


def test_a_kind_can_be_chosen_with_nothing_pasted_and_another_beast_drops_the_block(beasts):
    beasts.tap("read_as", chosen="person")
    beasts.tap("preview", text=BLOCK.format("Bear"))
    beasts.beast = "Ape"
    assert (beasts.one.name, beasts.pasted_kind) == ("Ape", None)


@pytest.fixture
def screen(campaign):
    screen = ui.gm_screen(campaign=campaign)
    tap(screen, "Library")
    return screen


@pytest.mark.parametrize("name", ["Mammoth", "Slaver"])
def test_the_block_on_show_is_edited_in_its_lists_form(screen, campaign, name):
    tap(screen, name)
    tap(screen, f"Edit {name}")
    use(
        screen,
        page(screen).select_one("[data-do=save_row]"),
        lambda field: "77" if field["name"] == "cells.hp" else None,
    )
    assert hominid.beast(name, typical=True, rules=campaign.rules).hp == 77
    assert (screen.desk.tab, screen.desk.tool("beasts").one.hp) == ("beasts", 77)


def test_a_new_beast_is_on_show_once_it_is_saved(screen):
    tap(screen, "New beast")
    dice = dict.fromkeys(["STR", "CON", "SIZ", "INT", "POW", "DEX"], "3D6")
    assert not tap(screen, "Save the beast", {"Name": "Dire fox", "Attacks": "Bite 30% 1D6"} | dice).error
    assert (screen.desk.tab, screen.desk.tool("beasts").one.name) == ("beasts", "Dire fox")


def test_cancel_goes_back_to_beasts_only_if_the_form_came_from_there(screen):
    tap(screen, "New beast")
    tap(screen, "Cancel")
    assert screen.desk.tab == "beasts"
    tap(screen, "Tables")
    tap(screen, "New beast")
    tap(screen, "Cancel")
    assert screen.desk.tab == "tables"


def test_a_widget_without_tables_offers_no_form(beasts):
    assert not page(beasts).select("[data-do=new_beast], [data-do=edit_block]")
