"""Days in the open: what they bring, and what the journal says of them."""

import pytest

from gmkit import GmkitError, hominid
from gmkit.hominid.camp import Trap
from gmkit.hominid.world import Day, Place


@pytest.fixture
def journey(campaign):
    """Toeskin is the party. He has 10 HP, Foraging 46 and Traps 43."""
    toeskin = hominid.beast("Toeskin", seed=1)
    campaign.party.add(toeskin.but(skills=toeskin.skills | {"Foraging": 46, "Traps": 43}))
    return campaign.journey


def lines(campaign, kind):
    evenings = campaign.journal.evenings()
    return [line for each in evenings for line in campaign.journal.folded(each, 100)[::-1] if line.kind == kind]


def last_step(campaign):
    return campaign.store.history(1)[0].label


def test_only_a_change_of_food_is_written_down(campaign):
    for meals in (0, 4, 4, 1):
        campaign.journey.set_food(meals)
    assert [line.text for line in lines(campaign, "food")] == ["The party has 4 meals.", "The party has 1 meal."]


def test_a_discovery_is_news_only_when_it_is_new(campaign):
    campaign.journey.discover("Lamp", False)
    campaign.journey.discover("bow")
    campaign.journey.discover("Bow")
    assert (last_step(campaign), campaign.world.discoveries) == ("Discover Bow", ("Bow",))
    campaign.journey.discover("Bow", False)
    assert (last_step(campaign), campaign.world.discoveries) == ("Withhold Bow", ())
    assert [line.public for line in lines(campaign, "learning")] == ["A discovery: Bow."]


def test_foraging_takes_an_hour_and_adds_the_gm_s_modifier_to_that_of_the_place(campaign, journey):
    journey.move("Wetlands")  # +10 in spring
    assert [each.check.chance for each in journey.forage("Toeskin", seed=1).attempts] == [56]
    journey.set_food(2)
    journey.forage("Toeskin", modifier=5, rolls=[61, 62])
    assert campaign.world.food == 3


def test_a_trap_is_set_and_disarmed_at_the_plain_skill(campaign, journey):
    assert not journey.set_trap("Toeskin", roll=44).success
    journey.set_trap("Toeskin", roll=43)
    assert campaign.world.traps == (Trap(builder="Toeskin", skill=43, place="Woodland"),)
    assert journey.disarm_trap("Toeskin", roll=43).success and campaign.world.traps
    assert not journey.disarm_trap("Toeskin", 1, roll=44).success and not campaign.world.traps


def test_only_an_empty_trap_that_is_here_can_be_a_pit(campaign):
    here = Trap(builder="Ug", skill=40, place="Woodland")
    traps = [here.but(place="Lake"), here.but(waited=0), here, here.but(builder="Og")]
    campaign.change_world("Set traps", traps=traps)
    assert list(campaign.journey.pits) == [3, 4]
    with pytest.raises(GmkitError, match="no trap 2"):
        campaign.journey.spring_trap(2)
    campaign.journey.spring_trap(3)
    assert campaign.world.traps == (traps[0], traps[1], traps[3])


def test_a_day_s_travel_reaches_the_next_place_with_two_hours_of_foraging(campaign, journey):
    day = journey.next_day("Lake", seed=1)
    assert (day.news[0], journey.place) == ("The party reaches Wetlands.", "Wetlands")
    [foraging] = lines(campaign, "roll")
    assert "in 2 hours" in foraging.text


def test_the_day_s_encounter_is_written_with_its_foes_for_the_gm_alone(campaign):
    table = "d3,Encounter,Foes\n1,Wolves howl.,\n2,Screams.,2 apes\n3,,1 ape"
    campaign.library.add("Woodland encounters.csv", table)
    for roll in (1, 2, 3):
        campaign.journey.next_day(encounter_roll=roll, seed=1)
    assert [(line.text, line.facts.get("foes"), line.public) for line in lines(campaign, "encounter")] == [
        ("Wolves howl.", None, ""),
        ("Screams.", "2 apes", ""),
        ("1 ape", "1 ape", ""),
    ]


@pytest.mark.parametrize("today", [None, Day(weather="Rain", encounter="Bees")])
def test_a_day_without_foes_has_no_fight(campaign, today):
    campaign.change_world("A day", today=today)
    with pytest.raises(GmkitError, match="no foes"):
        campaign.journey.fight()


def test_the_day_s_fight_is_named_for_the_first_40_characters_of_its_foes(campaign):
    foes = "1 ape, 1 slaver, 1 fisher, 1 aurochs, 1 mammoth"
    campaign.change_world("A day", today=Day(weather="Rain", encounter="A crowd", foes=foes))
    assert campaign.journey.fight().name == f"{foes[:40]}, day 1"


def test_rest_lasts_a_day_unless_told_and_announces_only_a_new_season(campaign):
    assert campaign.journey.rest() == []
    assert campaign.journey.rest(88) == []
    assert campaign.journey.rest() == ["Summer begins."]
    assert [line.public for line in lines(campaign, "rest")] == ["A day passes.", "88 days pass.", "A day passes."]


def test_rest_lasts_from_1_to_1000_days(campaign):
    for days in (0, 1001):
        with pytest.raises(GmkitError, match="from 1 to 1,000"):
            campaign.journey.rest(days)
    campaign.journey.rest(1000, seed=1)
    assert (campaign.world.season, campaign.world.day) == (11, 11)  # a season has 90 days


def test_healing_is_news_on_the_day_that_it_comes(campaign, journey):
    toeskin = campaign.people.edit("Toeskin", hp=5)
    assert journey.rest(6) == []
    assert journey.rest(typed={f"rest {toeskin.id}": 2}) == ["Toeskin heals 2 HP."]


def test_the_disease_is_news_only_when_it_reaches_a_new_stage(campaign, journey):
    campaign.people.edit("Toeskin", sick_days=3)
    assert [journey.rest() for _ in range(3)] == [[], ["Toeskin is worse: cough."], []]


def test_the_players_hear_only_of_the_party_s_cures(campaign, journey):
    sick = hominid.beast("Fisher", seed=1).but(sick_days=1)
    campaign.people.keep(sick.but(name="Ug"), sick.but(name="Og"))
    campaign.people.edit("Toeskin", sick_days=2)
    journey.cure("Ug")
    assert last_step(campaign) == "Cure Ug"
    assert [each.name for each in journey.cure()] == ["Toeskin", "Og"]
    assert last_step(campaign) == "Cure the sick"
    assert journey.cure() == []
    assert [(line.text, line.public) for line in lines(campaign, "cure")] == [
        ("Cured of the disease: Ug.", ""),
        ("Cured of the disease: Toeskin and Og.", "Cured of the disease: Toeskin."),
    ]


def test_disarming_an_own_trap_when_none_is_set_says_so(campaign):
    [fisher] = campaign.party.add(hominid.beast("fisher", typical=True))
    with pytest.raises(GmkitError, match="no trap set"):
        campaign.journey.disarm_trap(fisher, 1)


def test_the_players_hear_of_no_healing_that_gave_nothing_back(campaign, fight):
    fight.heal("Fisher 1", 2)
    assert list(campaign.journal.to_frame().iloc[-1][["text", "public"]]) == ["Fisher 1 regains 0 HP.", None]


@pytest.mark.parametrize(("day", "date"), [(3, "Day 4 of spring, year 1"), (90, "Day 1 of summer, year 1")])
def test_foraging_has_the_date_and_the_modifier_of_the_day_that_sums_it(campaign, journey, day, date):
    campaign.change_world("Set the date", day=day)
    journey.next_day("Lake", foraging_rolls={"Toeskin": [1, 99]}, seed=1)
    [foraged], [summed] = campaign.journal.history(campaign.people["Toeskin"], 1), lines(campaign, "travel")
    chance = 46 + getattr(campaign.rules.rows(Place)[journey.place], campaign.world.season_name.lower())
    assert foraged.text == f"Toeskin finds 1 meal in 2 hours (Foraging {chance}%, rolled 1, 99)."
    assert foraged.date == summed.date == date and "Foraging brings in 1 meal." in summed.text


@pytest.mark.parametrize(("forage", "why"), [(True, "2 hours today, but 3 rolls"), (False, "does not forage today")])
def test_foraging_dice_that_cannot_count_are_refused_and_no_day_passes(campaign, journey, forage, why):
    before = campaign.world
    with pytest.raises(GmkitError, match=why):
        journey.next_day("Lake", forage=forage, foraging_rolls={"Toeskin": [1, 2, 3]})
    assert campaign.world == before
