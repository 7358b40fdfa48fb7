"""What is at hand everywhere: undo, coming back to where one was, and cards."""

import pytest
from browserless import page, tap

from gmkit import GmkitError, hominid, ui

pytestmark = pytest.mark.usefixtures("no_live_odds")


@pytest.fixture
def ash(campaign):
    return campaign.party.add(hominid.edit(hominid.beast("fisher", typical=True), name="Ash"))[0]


@pytest.fixture
def tool(campaign):
    return ui.tool("Campaign", campaign=campaign)


def steps(tool):
    return [" ".join(each.text.split()) for each in page(tool).select(".steps button")]


def test_undo_and_redo_name_their_steps(campaign, tool):
    for name in ("One", "Two", "Three"):
        with campaign.action(name):
            campaign.encounter(name)
    assert tool.tap("undo") == "Undone: Three"
    assert steps(tool) == ["↶ Undo: Two", "↷ Redo: Three"]
    assert tap(tool, "↷ Redo").text == "Redone: Three"
    assert steps(tool) == ["↶ Undo: Three", "↷ Redo"]


@pytest.mark.parametrize("way", ["undo", "redo"])
def test_neither_passes_a_file_that_has_changed_outside_unless_asked(campaign, tool, way):
    campaign.library.add("Omens.txt", "crow")
    if way == "redo":
        campaign.undo()
    (campaign.folder / "tables/Omens.txt").write_text("mine")
    with pytest.raises(GmkitError) as refusal:
        tool.tap(way)
    tool.tap(refusal.value.offer.action, **refusal.value.offer.values)
    assert (campaign.library.text("Omens.txt"), bool(campaign.store.history(1))) == ("mine", way == "redo")


def test_a_reloaded_page_gets_back_its_choices_but_for_any_that_no_longer_hold(tool, campaign):
    beasts = ui.tool("Beasts", campaign=campaign)
    state = {"choices": {"beasts": {"beast": "Dragon", "count": 3}, "gone": {"x": 1}}, "card": ["beast", "Ape"]}
    beasts.tap("resume", state=state)
    assert (beasts.beast, beasts.count, beasts.desk.card) == ("", 3, ("beast", "Ape"))
    with pytest.raises(GmkitError, match="may not have finished"):
        beasts.tap("resume", unfinished=True)
    assert beasts.desk.card == ("beast", "Ape")


def test_a_new_window_goes_where_play_left_off_unless_its_address_names_a_tool(campaign, screen):
    (campaign.folder / ".bookmark.json").write_text('{"tab": "campaign"}')
    screen.tap("resume")
    assert screen.tab == "campaign"
    screen.tap("resume", tab="camp")
    assert screen.tab == "camp"


def test_a_line_says_whose_history_it_joins(tool, ash):
    assert tool.tap("add_line", line="Rain") == ("Added to the journal.", None, False)
    assert tool.tap("add_line", line="Ash sulks").text == "Added to the journal, and to the history of Ash."


def test_a_way_is_offered_only_to_another_tool_of_the_same_widget(campaign):
    desk = ui.tool("Campaign", "Camp", campaign=campaign).desk
    assert desk.way_to("camp") == ("Open", "open_tab", {"tab": "camp"})
    assert desk.way_to("campaign") is desk.way_to("party") is None


def test_text_that_is_read_to_a_blank_screen_gets_a_reminder(tool):
    assert tool.tap("read_aloud", text="Mist") is None
    tool.tap("blank", blank=True)
    assert "you have blanked" in tool.tap("read_aloud", text="Rain")


def test_a_sound_save_is_not_repaired(campaign, tool):
    campaign.files.back_up()
    campaign.encounter("Ambush")
    assert "is sound" in tool.tap("repair") and "Ambush" in campaign.encounters


def test_a_link_to_a_person_opens_their_sheet_and_one_to_a_page_of_that_name_the_page(campaign, tool, ash):
    campaign.pages.write("Ash", "## One\nGrey\n## Two\nWhite")
    tool.tap("open_card", what="person", name="Ash")
    assert (tool.desk.person, tool.desk.card) == (ash.id, None)
    tool.tap("open_card", what="page", name="Ash")
    assert {"Grey", "White"} <= set(page(tool).aside.text.split())
    tool.tap("open_card", what="page", name="Ash", heading="two")
    assert {"Grey", "White"} & set(page(tool).aside.text.split()) == {"White"}


@pytest.mark.parametrize(("title", "opens"), [("Beasts", True), ("Campaign", False)])
def test_a_card_leads_to_its_tool_if_the_widget_has_it(campaign, title, opens):
    tool = ui.tool(title, campaign=campaign)
    tool.tap("open_card", what="beast", name="Mammoth")
    card = page(tool).aside
    assert (card.h2.text.split(), bool(card.select("[data-do=visit]"))) == (["Mammoth", "beast"], opens)


def test_the_card_of_what_has_gone_says_so(tool):
    tool.tap("open_card", what="beast", name="Dragon")
    assert "Nothing in the campaign is called this" in tool.html
    with pytest.raises(GmkitError, match="Dragon is no longer there"):
        tool.desk.tool("card").tap("visit")


def test_a_page_that_is_made_from_a_link_opens_for_writing(campaign, tool):
    tool.desk.tool("card").tap("make_page", name="The ford")
    assert tool.desk.tool("adventure").editing and campaign.pages.names == ["The ford"]


def test_a_window_remembers_the_last_ten_fights_that_it_opened(campaign, tool):
    fights = [campaign.encounter(f"Fight {number}") for number in range(11)]
    for fight in reversed(fights):
        tool.desk.open_fight(fight)
    assert tool.desk.fight == fights[0] and tool.desk.fights == [each.id for each in fights[:10]]
