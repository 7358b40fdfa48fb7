"""The search box."""

import pytest
from browserless import NASTY, change, enter, page, tap

from gmkit import hominid, ui


@pytest.fixture
def screen(campaign):
    return ui.gm_screen(campaign)


def listed(screen):
    return [(hit.select_one(".tag").text, hit.b.text) for hit in page(screen).select(".found .hit")]


@pytest.mark.parametrize("place", ui.PLACES)
def test_a_tool_is_found_as_it_is_typed_in_every_place_and_enter_opens_it(screen, place):
    screen.tap("open_place", place=place)
    change(screen, "Search", "social cl")
    assert listed(screen)[0] == ("tool", "Social class")
    enter(screen, "text", "social cl")
    assert (screen.tab, listed(screen)) == ("social-class", [])


def test_enter_rolls_dice_but_looks_for_a_bare_number(screen):
    assert enter(screen, "text", "3d1+2").text.endswith("= 5")
    assert enter(screen, "text", "987654").text == "Nothing matches “987654”."


@pytest.mark.parametrize("text", ["xyzzy rule", "Xyzzy"])
def test_enter_makes_nobody_but_the_list_offers_to(campaign, screen, text):
    assert enter(screen, "text", text).text.startswith("Nothing matches")
    assert campaign.people.kept == []
    tap(screen, f"+ Keep “{text}”, of Dandanon")
    assert [(each.name, each.game) for each in campaign.people.kept] == [(text, "Dandanon")]


def test_a_name_with_markup_stays_text_and_is_not_offered_twice(campaign, screen):
    campaign.people.stranger(NASTY, seed=1)
    change(screen, "Search", NASTY)
    assert listed(screen)[0] == ("person", NASTY)
    assert not page(screen).select(".found .keep, x-bad")


def test_a_row_far_down_a_long_table_is_opened_marked_and_in_view(campaign, screen):
    campaign.library.add("Loot.csv", "\n".join(["Roll,Find", *(f"{n},bead {n}" for n in range(1, 401))]))
    enter(screen, "text", "bead 333")
    [row] = page(screen).select("tr[aria-current=true][data-show]")
    assert (screen.tab, row.text.split()) == ("tables", ["333", "bead", "333"])


def test_a_row_of_a_list_is_opened_marked_and_in_view(screen):
    enter(screen, "text", "cudgel")
    assert page(screen).select_one("tr[aria-current=true][data-show] th").text.strip() == "Cudgel"


def test_a_fight_opens_in_the_tracker(campaign, screen):
    campaign.encounter("Ambush at dawn")
    campaign.encounter("A later one")
    enter(screen, "text", "ambush dawn")
    assert (screen.tab, screen.value.state.name) == ("encounter", "Ambush at dawn")


@pytest.mark.parametrize("name", ["Heron folk", "Mammoth", "Wetlands", "Lake encounters", "Evasion"])
def test_what_has_a_card_opens_beside_the_tool(campaign, screen, name):
    campaign.tribes.add(hominid.tribe(seed=1).but(name="Heron folk"))
    screen.tap("open_tab", tab="dice")
    enter(screen, "text", name)
    assert screen.tab == "dice" and name in page(screen).aside.text


@pytest.mark.parametrize(("text", "tab"), [("kingfisher dives", "adventure"), ("ferryman", "journal")])
def test_a_page_and_a_journal_line_open_in_their_tools(campaign, screen, text, tab):
    campaign.pages.write("The ford", "A kingfisher dives.")
    campaign.journal.write("note", "They paid the ferryman.")
    screen.tap("open_tab", tab="dice")
    enter(screen, "text", text)
    assert screen.tab == tab and text in page(screen).main.text


def test_a_keystroke_draws_the_tool_again_only_if_the_campaign_has_changed(campaign, screen, monkeypatch):
    screen.tap("open_tab", tab="party")
    drawings, view = [], screen.tool.view
    monkeypatch.setattr(screen.tool, "view", lambda: drawings.append(1) or view())
    change(screen, "Search", "ku")
    assert drawings == []
    campaign.people.stranger("Kurbington", seed=1)
    change(screen, "Search", "kurb")
    assert "Kurbington" in page(screen).main.text and listed(screen)[0] == ("person", "Kurbington")
