"""Tribes, the party, time and the adventure, in a campaign."""

import pytest

from gmkit import GmkitError, hominid
from gmkit.hominid.adventure import Call


@pytest.fixture
def toeskin(campaign):
    return campaign.party.add(hominid.beast("Toeskin", typical=True))[0]


def test_the_next_roll_replaces_a_tribe_that_is_not_kept_but_for_its_locked_members(campaign):
    first = campaign.tribes.roll(seed=1)
    locked, joined = campaign.people.edit(first.members[1], locked=True), campaign.party.add(first.members[2])[0]
    second = campaign.tribes.roll(seed=2)
    assert campaign.tribes.names == [second.name] and second[locked.name].id == locked.id
    assert len(campaign.store.all(hominid.Creature)) == len(second) + 1 and campaign.party.members == [joined]
    campaign.tribes.keep(second.name)
    campaign.tribes.roll(seed=2)
    assert len(set(campaign.tribes.names)) == 2


def test_one_member_changes_without_disturbing_the_rest(campaign):
    before = campaign.tribes.roll(seed=1)
    new = campaign.tribes.reroll(before.name, before.members[3].name, seed=5)
    renamed = campaign.people.edit(before.members[4], name="Ug")
    after, wanted = campaign.tribes[before.name].members, (*before.members[:3], new, renamed, *before.members[5:])
    kin = {"mother", "father", "mate"}  # who follow the new names
    assert [each.model_dump(exclude=kin) for each in after] == [each.model_dump(exclude=kin) for each in wanted]
    with pytest.raises(GmkitError, match="already has someone called"):
        campaign.people.edit(before.members[5], name="ug")


def test_someone_who_leaves_the_party_is_not_lost(campaign, toeskin):
    campaign.party.remove("Toeskin")
    assert (campaign.party.members, campaign.people.kept) == ([], [toeskin])


def test_the_party_rolls_ticks_and_improves(campaign, toeskin):
    campaign.party.add(hominid.beast("fisher", typical=True))
    assert [each.success for each in campaign.party.roll("see", modifier=1, rolls={"Toeskin": 59, "Fisher": 59})] == [
        False,
        True,
    ]
    assert len(campaign.party.roll("Empathy", rolls={"Toeskin": 99})) == 1
    campaign.party.end_adventure(rolls={"Fisher": {"See": 61}}, gains={"Fisher": {"See": 6}})
    assert (campaign.party["Fisher"].skills["See"], campaign.party["Fisher"].ticks) == (66, ())
    campaign.undo()
    assert campaign.party["Fisher"].ticks == ("See",)


def test_a_shamans_patience_runs_on_the_seasons(campaign, toeskin):
    [pupil] = campaign.party.add(hominid.beast("fisher", typical=True))
    campaign.party.persuade(pupil, toeskin, "Art", roll=99)
    campaign.journey.rest(89)
    with pytest.raises(GmkitError, match="once a season"):
        campaign.party.persuade(pupil, toeskin, "Art", roll=1)
    campaign.journey.rest(1)
    assert campaign.party.persuade(pupil, toeskin, "Art", roll=1).success
    for _ in range(3):
        campaign.journey.next_season()
    assert campaign.world.date == "Day 1 of spring, year 2"


def test_medicine_heals_the_next_day_and_rest_in_a_week(campaign, toeskin):
    campaign.people.edit(toeskin, hp=2)
    campaign.people.play(hominid.medicine, toeskin, toeskin, roll=63)
    typed, hp = {f"medicine {toeskin.id}": 3, f"rest {toeskin.id}": 2}, []
    for days in (1, 5, 1, 70):
        campaign.journey.rest(days, typed=typed)
        hp.append(campaign.party["Toeskin"].hp)
    assert hp == [5, 5, 7, 10]


def test_a_trap_is_checked_each_day_until_it_catches(campaign, toeskin):
    campaign.journey.set_trap(toeskin, roll=1)  # Traps is at its base, 43%
    campaign.journey.rest(typed={"trap 1": 44})
    assert (len(campaign.world.traps), campaign.world.food) == (1, 0)
    campaign.journey.rest(typed={"trap 1": 43})
    assert (len(campaign.world.traps), campaign.world.food) == (0, 6)


def test_a_day_on_the_way_is_one_action(campaign, toeskin):
    campaign.journey.set_food(3)
    campaign.people.edit(toeskin, hp=5)
    before = campaign.files.export_json()
    day = campaign.journey.next_day("The Islands", forage=False, weather_roll=2, seed=1)
    assert (campaign.world.place, campaign.world.day, campaign.world.food) == ("Wetlands", 2, 2)
    assert day.weather == "Soft rain all day" and campaign.party["Toeskin"].rested == 0
    campaign.undo()
    assert campaign.files.export_json() == before


def test_foraging_counts_the_terrain_and_feeds_the_party(campaign, toeskin):
    campaign.journey.move("Barrens")  # −20% in spring
    campaign.journey.forage(toeskin, rolls=[26, 27, 1])
    assert campaign.world.food == 2


def test_a_discovery_unlocks_its_weapon(campaign, toeskin):
    with pytest.raises(GmkitError, match="discovery"):
        campaign.people.give(toeskin, "bow")
    campaign.journey.discover("bow")
    campaign.people.give(toeskin, "bow")
    blow = hominid.strike(campaign.party["Toeskin"], toeskin, weapon="bow", distance=50)
    assert blow.attack.chance == 38 and blow.attacker.weapon("bow").ready


@pytest.mark.parametrize(("shown", "loss"), [(1, 0), (2, 1)])
def test_the_wasting_die_can_be_typed(campaign, shown, loss):
    campaign.people.keep(hominid.beast("fisher", typical=True).but(name="Ill", sick_days=11))
    campaign.journey.rest(typed={f"disease {campaign.people['Ill'].id}": shown})
    assert campaign.people["Ill"].hp == 11 - loss  # 1D2 - 1, from the twelfth day


def test_the_disease_is_added_once_and_runs_its_course(campaign):
    assert campaign.adventures.add(hominid.the_disease())
    after = campaign.files.export_json()
    assert not campaign.adventures.add(hominid.the_disease()) and campaign.files.export_json() == after
    assert campaign.tribes.names == ["Home tribe", "Fishers", "Slavers"] and len(campaign.party) == 4
    assert any("Stolen" in each.notes for each in campaign.tribes["Slavers"].members)
    assert "died of the disease" in " ".join(campaign.journey.next_season())
    campaign.undo()
    assert len(campaign.journey.cure()) == 5 and campaign.journey.next_season()[0] == "Summer begins."


def test_each_of_its_fights_is_one_that_the_ready_party_should_win(campaign):
    campaign.adventures.add(hominid.the_disease())
    for name in [battle.name for scene in campaign.adventures["the disease"].scenes for battle in scene.battles]:
        odds = campaign.adventures.fight("The Disease", name).odds(3000, seed=1)
        assert odds.win > 0.95 and 0 < odds.any_death < 0.5


def test_a_fight_of_the_gms_is_not_taken_over_by_an_adventure(campaign):
    campaign.encounter("The sentries").add("1 ape")
    campaign.adventures.add(hominid.the_disease())
    assert campaign.encounter("The sentries").order == ["Ape 1"]
    campaign.adventures.fight("The Disease", "The sentries").delete()
    assert len(campaign.adventures.fight("The Disease", "The sentries").order) == 3 + 4


def test_every_roll_that_a_scene_calls_for_can_be_made_and_allies_are_the_same_people(campaign):
    campaign.adventures.add(disease := hominid.the_disease())
    skills = [Call.read(roll.partition(":")[0]).skill for scene in disease.scenes for roll in scene.rolls]
    assert len(skills) > 20 and all(len(campaign.party.roll(skill)) == 4 for skill in skills)
    assert campaign.pages.problems() == []
    campaign.adventures.fight("The Disease", "The children's guards").damage("Fisher 1", 4)
    assert campaign.adventures.fight("The Disease", "The pursuers")["Fisher 1"].hp == 7


def test_the_partys_own_trap_is_gone_once_disarmed(campaign, toeskin):
    campaign.journey.set_trap(toeskin, roll=1)
    campaign.journey.disarm_trap(toeskin, 1)
    assert campaign.world.traps == ()
