"""The World and Time tools, and the year that a tribe is offered."""

import pytest
from by_hand import drawn, finish, fishers, opened, press, says, texts

from gmkit import GmkitError, dandanon, hominid
from gmkit.campaign.records import Line

BEES, AUROCHS = 1, 73  # on the table of Woodland encounters


@pytest.fixture
def world(campaign):
    return opened(campaign, "world")


def test_a_day_goes_one_step_toward_the_place_that_is_tapped_and_asks_for_that_steps_weather(campaign, world):
    world.place = "Mountains"
    campaign.journey.move("Grassland")
    assert (world.view()["weather_die"], world.view()["foraging"]) == ("1D8", -20)
    press(world, "Next day: on to Hills")
    assert (campaign.world.place, world.view()["weather_die"]) == ("Hills", "1D6")
    world.tap("next_day", weather_roll=2)
    assert (campaign.world.place, campaign.world.today.weather) == ("Hills", "Soft rain all day")


def test_the_party_forages_unless_that_is_unticked(campaign, world):
    campaign.party.add(*fishers("Ash"))
    world.tap("next_day")
    assert campaign.world.today.news[0].startswith("Foraging")
    world.tap("next_day", forage=False)
    assert "Foraging" not in " ".join(campaign.world.today.news)


def test_a_day_has_odds_only_with_both_foes_and_a_party(campaign, world):
    world.tap("next_day", encounter_roll=AUROCHS, forage=False)
    assert world.view()["odds"] is None
    campaign.party.add(*fishers("Ash"))
    assert finish(world.view()["odds"]).fights == 20_000
    world.tap("next_day", encounter_roll=BEES)
    assert world.view()["odds"] is None


def test_the_food_is_up_to_a_million_meals(campaign, world):
    for meals in (1_000_000, 0):
        world.tap("set_food", food=meals)
        assert campaign.world.food == meals
    for meals, complaint in [(-1, "Food must be from"), (1_000_001, "Food must be from"), ("", "cannot be empty")]:
        with pytest.raises(GmkitError, match=complaint):
            world.tap("set_food", food=meals)


def test_a_notable_tribe_can_be_opened_only_where_there_is_a_tribe_tool(campaign, world):
    assert world.tap("meet", preset="Crafters").offer is None
    world = opened(campaign, "world", "Tribe")
    offer = world.tap("meet", preset="Crafters").offer
    world.tap(offer.action, **offer.values)
    assert (world.desk.tab, world.desk.tool("tribe").value.preset) == ("tribe", "Crafters")


@pytest.fixture
def time(campaign):
    return opened(campaign, "time")


@pytest.mark.parametrize(("season", "day", "length"), [(90, 1, 90), (10, 20, 20), (151, 1, 150)])
def test_the_calendar_draws_a_season_as_far_as_today_and_at_most_150_days(campaign, time, season, day, length):
    campaign.change_world("Wait", day=day)
    campaign.library.save_row("Travel", {"number": season}, was="Days in a season")
    assert time.view()["length"] == length


def test_forty_of_the_mending_are_listed_with_the_party_first_and_no_mere_foe(campaign, time, fight):
    fight.damage("Fisher 1", 5)
    assert (time.view()["patients"], time.view()["unlisted"]) == ([], 0)
    campaign.people.keep(*fishers(*(f"Guest {number}" for number in range(47)), hp=5))
    campaign.party.add(*fishers("Zed", hp=5))
    view = time.view()
    assert (len(view["patients"]), view["patients"][0].person.name, view["unlisted"]) == (40, "Zed", 8)


def test_those_who_asked_a_shaman_are_listed_until_the_next_season(campaign, time):
    ash, birch = fishers("Ash", "Birch")
    campaign.party.add(ash.but(asked_in=0), birch, dandanon.character(name="Dain", seed=1))
    assert [each.name for each in time.view()["asked"]] == ["Ash"]
    time.tap("next_season")
    assert time.view()["asked"] == []


def test_the_news_is_only_for_the_day_that_it_came(campaign, time):
    time.tap("rest")
    assert "Nothing has changed but the date." in says(time)
    campaign.journey.rest()
    assert "What has happened" not in says(time)


@pytest.fixture(scope="module")
def tribe():
    return hominid.tribe(seed=1)


@pytest.fixture
def years(campaign, tribe):
    """One tribe, which has lived to the end of year 1, when 3 are gone."""
    campaign.change_world("Wait", season=4)
    campaign.tribes.add(tribe)
    campaign.change_world("Wait", season=12)
    return opened(campaign, "years")


def test_each_year_that_is_due_is_offered_in_turn_and_passes_once(campaign, years, tribe):
    assert "Year 2 of" in says(years) and "there is 1 more" in says(years)
    years.tap("skip", tribe=tribe.name, year=1)
    with pytest.raises(GmkitError, match="passed already"):
        years.tap("skip", tribe=tribe.name, year=1)
    assert "Year 3 of" in says(years) and "more to look at" not in says(years)
    years.tap("skip", tribe=tribe.name)
    assert years.value is None and years.draw() == ""


def test_a_line_is_struck_for_that_year_alone_and_can_be_let_be_again(campaign, years, tribe):
    saved = campaign.tribes.record(tribe.name)
    for _ in range(100):  # until a year has something to strike, and something to leave
        years.tap("roll_again", tribe=saved.id)
        if len(lines := [each for each in years.value.events if each.can_be_struck]) >= 2:
            break
    years.tap("strike", tribe=saved.id, event=lines[0].key)
    assert texts(years, "s") == [lines[0].text] and lines[0].key not in [each.key for each in years.value.events]
    press(years, "Let it be")
    assert not drawn(years).s and lines[0] in years.value.events
    assert [campaign.undo(), campaign.undo()] == ["Let a line of the year be", "Strike a line of the year"]
    years.tap("strike", tribe=saved.id, event=lines[0].key)
    years.tap("skip", tribe=saved.id)
    assert not drawn(years).s


def test_only_the_year_that_was_read_is_accepted(campaign, years, tribe):
    with pytest.raises(GmkitError, match="Read it again"):
        years.tap("accept", tribe=tribe.name, seen="another year")
    assert campaign.tribes.record(tribe.name).lived_to == 1
    read = [each.text for each in years.value.events]
    press(years, "Accept the year")
    assert [each.text for each in campaign.store.all(Line)] == read
