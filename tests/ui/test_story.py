"""A page on the screen."""

import pytest
from browserless import change, page, tap, words

from gmkit import ui
from gmkit.campaign.players import players_view

FORD = """## The ford
[[Ash]] waits in the [[Wetlands]] with `dice: 1D4+10` spears, and [[Nobody]]. `dice: [[Rumours]]` `dice: 1d`

> Mist, and `dice: 7` herons. %%secret%%

- `roll: See -20` to notice the ledge.
- `fight: 1 ape`

## Later
"""


@pytest.fixture
def ford(campaign, screen, party):
    campaign.pages.write("Rumours", "| d2 | Rumour |\n|-|-|\n| 1-2 | The lake is rising |")
    campaign.pages.write("The ford", FORD)
    screen.tap("open_tab", tab="adventure")
    tap(screen, "The ford")
    return screen


def test_dice_and_tables_roll_in_place_and_undo_takes_them_back(campaign, ford):
    tap(ford, "Roll 1D4+10")
    tap(ford, "Roll Rumours")
    spears, rumour = (each.text for each in page(ford).select("mark"))
    assert int(spears) in range(11, 15) and rumour == "The lake is rising"
    assert list(campaign.journal.to_frame().kind[-2:]) == ["dice", "table"]
    tap(ford, "↶")
    assert [each.text for each in page(ford).select("mark")] == [spears]
    assert len(page(ford).select(".mistake")) == 1


def test_a_roll_is_called_with_its_modifier_and_begins_the_scene_once(campaign, ford):
    for _ in range(2):
        tap(ford, "Call for See −20")
    tap(ford, "Use the dice", {"Ash’s d100": "41"})
    lines = campaign.journal.to_frame()
    assert list(lines.text[lines.kind == "scene"]) == ["The ford: The ford."]
    assert list(lines.iloc[-1][["who", "chance", "success"]]) == ["Ash", 40, False]


def test_reading_ahead_writes_nothing(campaign, ford):
    before = campaign.store.revision
    for name in ("Later", "Whole page", "Wetlands", "Close Wetlands", "Ash"):
        assert not tap(ford, name).error
    assert campaign.store.revision == before


def test_a_quote_reaches_the_players_with_its_dice_rolled(campaign, ford):
    tap(ford, "Show it to the players")
    assert players_view(campaign).read_aloud == "Mist, and 7 herons."
    tap(ford, "Take it off")
    assert not players_view(campaign).read_aloud


def test_a_fight_is_run_in_one_tap_and_then_says_how_it_ended(campaign, ford):
    tap(ford, "Run 1 ape")
    fight = ford.value
    assert sorted(fight.order) == ["Ape 1", "Ash", "Birch", "Cedar"]
    fight.next_turn()
    fight.damage("Ape 1", 99)
    fight.end()
    ford.tap("open_tab", tab="adventure")
    assert fight.outcome in words(ford)
    tap(ford, "Run 1 ape again")
    assert ford.value != fight and ford.value["Ape 1"].alive


def test_a_card_opens_beside_the_page_and_lists_its_mentions(ford):
    tap(ford, "Wetlands")
    assert ford.tab == "adventure" and "Mentioned in The ford" in " ".join(page(ford).aside.text.split())
    tap(ford, "Open Wetlands")
    assert ford.tab == "world" and ford.tool.place == "Wetlands"


@pytest.mark.parametrize("what", ["page", "person"])
def test_a_link_to_nothing_makes_a_page_or_a_person(campaign, ford, what):
    tap(ford, "Nobody")
    tap(ford, f"Make a {what}")
    assert "Nobody" in (campaign.pages.names if what == "page" else campaign.people.names())


def test_a_persons_notes_are_the_same_markdown(campaign, ford):
    campaign.people.edit("Ash", notes="Hunts [[Mammoth]] with `fight: 1 raptor`")
    ford.tap("open_person", who="Ash")
    tap(ford, "Run 1 raptor")
    assert "Raptor 1" in campaign.encounters["Ash"].order


def test_a_new_adventure_has_no_mistake_and_can_be_renamed_printed_and_deleted(campaign, screen):
    tap(screen, "Write an adventure")
    change(screen, "Name", "The herd")
    tap(screen, "Done")
    assert campaign.pages.names == ["The herd"] and campaign.pages.problems() == []
    assert b"Afterwards" in screen.tap("print_page", name="The herd", suffix=".html").data
    tap(screen, "Delete the page")
    assert campaign.pages.names == []
    tap(screen, "Undo")
    assert campaign.pages.names == ["The herd"]


def test_text_that_is_typed_for_a_page_follows_it_when_it_is_renamed_or_moved(campaign, ford):
    campaign.pages.rename("The ford", "Old ford")
    ford.tap("write", page="The ford", text=FORD + "One", was=FORD)
    (campaign.folder / "pages/Old ford.md").rename(campaign.folder / "pages/Bridge.md")
    ford.tap("write", page="The ford", text=FORD + "One two", was=FORD + "One")
    assert campaign.pages.names == ["Bridge", "Rumours"] and campaign.pages["Bridge"].text == FORD + "One two"
    assert "Bridge" in words(ford)


def test_what_an_older_copy_was_saved_over_can_be_put_back(campaign, ford):
    ford.tap("write", page="The ford", text=FORD + "The herons return.\n", was=FORD)
    assert "has been replaced" not in words(ford)
    (campaign.folder / "pages/The ford.md").write_text("Mine.\n" + FORD)
    ford.tap("set")
    tap(ford, "Put it back")
    assert campaign.pages["The ford"].text == "Mine.\n" + FORD + "The herons return.\n"


def test_a_search_opens_the_scene_that_has_the_words(campaign, screen):
    tap(screen, "Add The Disease")
    screen.desk.tool("finder").tap("open_best", text="canoe sentry hums")
    assert screen.value.name == "The theft by canoe"


def test_a_line_for_the_journal_is_in_the_history_of_those_whom_it_names_even_after_a_new_name(campaign, ford):
    ford.tap("add_line", line="[[Birch]] lied to Cedar, by the ash tree")
    assert [len(campaign.journal.history(name)) for name in ("Ash", "Birch", "Cedar")] == [0, 1, 1]
    campaign.people.edit("Birch", name="Liar")
    assert list(campaign.journal.to_frame().iloc[-1][["who", "text"]]) == [
        "Liar",
        "Birch lied to Cedar, by the ash tree",
    ]


def test_the_tool_takes_a_page_and_a_scene(campaign):
    campaign.pages.write("Other", "")
    campaign.pages.write("The ford", FORD)
    assert ui.tool("Adventure", campaign=campaign, adventure="the ford", scene="later").value.name == "Later"
