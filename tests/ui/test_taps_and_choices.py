"""What every tool does with a choice, a tap and its value."""

import pytest
from by_hand import fishers, opened

from gmkit import GmkitError, ui
from gmkit.campaign.players import players_view
from gmkit.campaign.sheets import sheet_of
from gmkit.dandanon.villages import LARGEST_VILLAGE
from gmkit.hominid.forecast import MOST_FIGHTS
from gmkit.ui.spoils import key_of


@pytest.mark.parametrize(
    ("slug", "choice", "least", "most", "at_first", "if_empty"),
    [
        ("odds", "distance", 0, 500, 0, 0),
        ("odds", "bonus", 0, 999, 15, 0),
        ("odds", "fights", 1, MOST_FIGHTS, 20_000, None),
        ("odds", "risk", 0, 100, 10, None),
        ("social-class", "people", 1, LARGEST_VILLAGE, 100, None),
        ("social-class", "page", 1, LARGEST_VILLAGE, 1, None),
    ],
)
def test_a_number_has_a_default_and_limits(campaign, slug, choice, least, most, at_first, if_empty):
    tool = opened(campaign, slug)
    assert getattr(tool, choice) == at_first
    for number in (least, most):
        tool.choose({choice: str(number)})
        assert getattr(tool, choice) == number
    for number in (least - 1, most + 1):
        with pytest.raises(GmkitError, match="must be from"):
            tool.choose({choice: number})
    if if_empty is None:
        with pytest.raises(GmkitError, match="cannot be empty"):
            tool.choose({choice: ""})
    else:
        tool.choose({choice: ""})
        assert getattr(tool, choice) == if_empty


@pytest.mark.parametrize(
    ("slug", "remembered"),
    [
        ("rules", {"rule"}),
        ("tables", {"table"}),
        ("world", {"place"}),
        ("tribe", {"tribe", "showing"}),
        ("social-class", {"race", "village"}),
    ],
)
def test_what_is_on_show_is_remembered_for_the_next_window(campaign, slug, remembered):
    assert set(opened(campaign, slug).traits(bookmark=True)) == remembered


def test_some_choices_or_all_go_back_to_their_defaults(campaign):
    tables = opened(campaign, "tables")
    tables.choose({"search": "owl", "times": 3})
    tables.reset("search")
    assert tables.chosen() == {"times": 3}
    tables.tap("start_over")
    assert tables.chosen() == {} and tables.half_done == ""


def test_a_field_changes_only_its_own_part_of_a_choice(campaign):
    tool = opened(campaign, "social-class")
    tool.tap("set", others={"Dwarf": 10, "Ork": 5})
    tool.tap("set", others={"Ork": 6})
    assert tool.others == {"Dwarf": 10, "Ork": 6}
    with pytest.raises(GmkitError, match="Others"):
        tool.tap("set", others="many")


def test_a_wrong_tap_says_what_there_is(campaign):
    with pytest.raises(GmkitError, match="no button called “view”"):
        opened(campaign, "rules").tap("view")
    with pytest.raises(GmkitError, match=r"takes no colour\. It takes: table, rule\.$"):
        opened(campaign, "rules").tap("open_table", colour="red")
    with pytest.raises(GmkitError, match=r"It takes: nothing\.$"):
        opened(campaign, "time").tap("set", colour="red")


def test_a_taps_words_become_the_notice_but_a_download_does_not(campaign):
    world = opened(campaign, "world")
    told = world.tap("roll", table="Meals", typed=3)
    assert "fat grubs" in told and world.desk.notice.text == told
    world.tap("set")
    assert world.desk.notice.text == ""
    world.desk.tool("tables").tap("export", suffix=".csv")
    assert world.desk.notice.text == ""


def test_observers_hear_of_a_new_value_once_and_not_of_the_first(campaign):
    time, heard = opened(campaign, "time"), []
    time.observe(lambda change: heard.append((change.old.day, change.new.day)), "value")
    assert time.value.day == time.value.day == 1 and heard == []
    time.tap("rest")
    assert time.value.day == time.value.day == 2 and heard == [(1, 2)]


def test_slow_things_are_made_again_only_for_a_new_key_or_new_rules(campaign):
    tool, numbers = opened(campaign, "time"), iter(range(9))
    assert [tool.remembered("it", key, lambda: next(numbers)) for key in "aab"] == [0, 0, 1]
    campaign.journey.discover("Bow")
    assert tool.remembered("it", "b", lambda: next(numbers)) == 2


def test_only_the_outermost_tool_is_connected_and_the_browser_gets_what_it_needs(campaign):
    tool = ui.tool("Dice", campaign=campaign)
    assert tool.comm is not None and tool.desk.tool("rules").comm is None
    assert {"_esm", "_css", "html", "checksum", "reply", "memory"} <= set(tool.keys)


def test_a_screen_names_its_places_or_else_its_tabs(campaign):
    assert repr(ui.tool("Dice", "Rules", campaign=campaign)) == "<gmkit screen: dice, rules>"
    assert repr(ui.gm_screen(campaign)) == "<gmkit screen: Story, Encounter, People, World, Library, Campaign>"


def test_six_people_are_suggested_and_only_the_living_are_someone(campaign):
    tool = opened(campaign, "time")
    campaign.party.add(*fishers(*"ABCDEFG"))
    campaign.people.edit("B", hp=0)
    assert len(tool.suggestions("anyone")) == 6
    assert [tool.someone(name) for name in ("A", "B", "Nobody")] == [campaign.party["A"], None, None]


def test_a_tap_for_a_fight_needs_the_one_that_was_drawn(campaign):
    tracker = opened(campaign, "encounter")
    with pytest.raises(GmkitError, match="no fight yet"):
        tracker.tap("next_turn")
    fight = campaign.encounter("Ford")
    fight.add("1 ape")
    assert tracker.fight == fight and tracker.told(lambda: None) is None
    fight.damage("Ape 1", 1)
    assert tracker.told(lambda: fight.damage("Ape 1", 5)) == fight.log()[-1].text
    tracker.draw()
    fight.delete()
    with pytest.raises(GmkitError, match="no longer there"):
        tracker.tap("next_turn")
    campaign.encounter("Another")
    with pytest.raises(GmkitError, match="no longer there"):
        tracker.tap("next_turn")


def test_the_players_tool_shows_the_shared_screen_or_a_sheet_with_its_code(campaign, monkeypatch):
    players = opened(campaign, "players")
    [ash] = campaign.party.add(*fishers("Ash"))
    monkeypatch.setenv("GMKIT_PLAYERS", "http://near.invalid http://far.invalid")
    assert players.value == players_view(campaign)
    players.choose({"member": "Ash", "server": "http://far.invalid"})
    assert players.value == sheet_of(campaign, ash.id)
    view = players.view()
    assert view["address"].startswith("http://far.invalid/") and view["qr_code"].startswith("data:image/png")


def test_spoils_are_promised_only_if_there_are_some_and_someone_to_take_them(campaign):
    spoils, fight = opened(campaign, "spoils"), campaign.encounter("Hunt")
    fight.add("1 fisher", "party")
    fight.add("1 aurochs")
    fight.next_turn()
    assert spoils.foretaste() == ""
    fight.damage("Aurochs 1", 99)
    assert "End it for the spoils" in spoils.foretaste()
    fight.damage("Fisher 1", 99)
    assert spoils.foretaste() == ""


def test_one_of_a_pile_is_taken_unless_more_are_asked_for_and_never_more_than_it_has(campaign):
    spoils, fight = opened(campaign, "spoils"), campaign.encounter("Raid")
    campaign.party.add(*fishers("Ash"))
    fight.add_party()
    foes = fight.add("3 slavers")
    fight.next_turn()
    for label in foes:
        fight.damage(label, 99)
    fight.end()
    [rocks] = [key_of(pile.top) for pile in fight.spoils if pile.top.item.name == "Rock"]
    with pytest.raises(GmkitError):
        spoils.tap("take", spoil=rocks, who="Ash", number=4)
    spoils.tap("take", spoil=rocks, who="Ash")
    assert [each.name for each in campaign.party["Ash"].gear[2:]] == ["Rock"]
