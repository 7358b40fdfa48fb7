import pytest
from browserless import page, tap

from gmkit import hominid, ui
from gmkit.campaign.sheets import sheet_of


@pytest.fixture
def ash(campaign, monkeypatch):
    monkeypatch.setenv("GMKIT_PLAYERS", "http://127.0.0.1:1")
    return campaign.party.add(hominid.beast("fisher", typical=True).but(name="Ash"))[0]


def test_only_the_chosen_players_link_shows_and_a_tap_replaces_it(campaign, ash):
    tool, before = ui.tool("Players", campaign=campaign), campaign.addresses.keys
    tap(tool, "Ash")
    assert [each["href"] for each in page(tool).select("a")] == [f"http://127.0.0.1:1{before.path(ash.id)}"]
    assert page(tool).select_one(".as-they-see h2").text == "Ash"
    tap(tool, "Replace this link")
    after = campaign.addresses.keys
    assert after.path() == before.path() and after.path(ash.id) != before.path(ash.id)
    tap(tool, "Replace all links")
    assert campaign.addresses.keys.path() != before.path()


def test_a_recap_stays_with_the_players_until_it_is_taken_back(campaign, ash):
    campaign.journey.next_day("Hills", seed=1)
    campaign.journal.recaps.send(next(campaign.journal.evenings()))
    tool = ui.tool("Players", campaign=campaign)
    tap(tool, "Put it away")
    assert campaign.world.read_aloud == "" and len(campaign.handouts.given) == 1
    tap(tool, page(tool).select_one("[aria-label^='Take back']")["aria-label"])
    assert campaign.handouts.given == []


def test_a_condition_can_be_kept_from_its_bearers_player(campaign, ash):
    fight = campaign.encounter("Brawl")
    fight.add_party()
    fight.next_turn()
    tool = ui.tool("Encounter", campaign=campaign)
    tap(tool, "Ash")
    tap(tool, "Set the condition", {"Condition": "cursed", "Kept from their player": True})
    assert fight.state["Ash"].conditions[0].name == "cursed" and sheet_of(campaign, ash.id).conditions == ()


def test_a_hidden_member_is_in_the_order_on_their_own_page_alone(campaign, screen, party):
    fight = campaign.encounter("Ambush")
    fight.add_party()
    fight.add("1 slaver", hidden=True)
    fight.mark("Birch", hidden=True)
    for label in ("Cedar", "Birch", "Ash"):
        fight.move(label, -9)
    fight.next_turn()
    screen.tap("open_tab", tab="players")

    def seen_by(member):
        screen.tap("set", member=member)
        order = [each.text for each in page(screen).select("ol.people .who b")]
        return order, page(screen).select(".whose span")[-1].text

    assert seen_by("Birch") == (["Ash", "Birch", "Cedar"], "You are next")
    assert seen_by("Cedar") == (["Ash", "Cedar"], "You are next")
    assert seen_by("Ash") == seen_by("") == (["Ash", "Cedar"], "Next: Cedar")
