"""A name means one thing, a number has one source, and a message is about what was asked."""

import pytest

from gmkit import GmkitError, dandanon, hominid
from gmkit.campaign import problems_in
from gmkit.hominid.world import Day


def called(name):
    return hominid.edit(hominid.beast("fisher", typical=True), name=name)


@pytest.fixture
def fight(campaign):
    return campaign.encounter("Ford")


@pytest.mark.parametrize(("known", "typed"), [("Rose", "Ross"), ("Li", "An Li"), ("Ros", "Rose"), ("Mani", "Many")])
def test_a_person_is_never_found_by_a_plural_or_an_article(campaign, fight, known, typed):
    campaign.party.add(called(known))
    with pytest.raises(GmkitError, match=f"called “{typed}”"):
        fight.add(typed)
    fight.add_party()
    for mistake in (campaign.people.__getitem__, campaign.party.__getitem__, lambda name: fight.damage(name, 3)):
        with pytest.raises(GmkitError):
            mistake(typed)
    assert fight[known].hp == fight[known].max_hp


@pytest.mark.parametrize("name", ["Ug and Og", "3 Bears", "Ug (Sam)", "An Li", "Ka'thul", "Apes"])
def test_anyone_can_be_added_by_their_name_and_is_logged_whole(campaign, fight, name):
    [person] = campaign.party.add(called(name))
    assert fight.add(f"{name.replace(chr(39), '’')}, 2 slavers", "party") == [name, "Slaver 1", "Slaver 2"]
    assert fight[name].id == person.id
    fight.next_turn()
    fight.play(hominid.roll_skill, name, skill="See", roll=1)
    assert fight.log()[-1].public == f"{name} succeeds."


def test_a_new_skill_is_its_own_starts_at_its_base_and_can_be_taken_away(campaign):
    [ug] = campaign.party.add(called("Ug"))
    after = campaign.people.edit(ug, skills={"Hides": 40, "Paddling": None, "See": None, "cudgels": 70})
    scores = ug.characteristics
    paddling = scores["STR"] + scores["INT"] + scores["DEX"]
    assert after.skills == ug.skills | {"Hides": 40, "Paddling": paddling, "Cudgel": 70}
    campaign.party.made_it("Hides", ug)
    after = campaign.people.edit(ug, forget=["Hides", "Paddling", "Cudgel"])
    assert (after.skills, after.ticks) == (ug.skills, ())
    assert set(dandanon.character(seed=1).award("Hide", 5).award("Hides", 10).hobbies) == {"Hide", "Hides"}


def test_no_two_in_the_party_have_one_name(campaign):
    campaign.party.add(called("Ug"), called("Og"))
    with pytest.raises(GmkitError, match="The party already has someone called ug"):
        campaign.people.edit("Og", name="ug")
    campaign.party.add(*campaign.people.keep(called("Ug")))
    assert [each.name for each in campaign.party] == ["Ug", "Og", "Ug 2"]


def test_the_adventure_uses_the_tribes_that_were_rolled_before(campaign):
    campaign.tribes.keep(campaign.tribes.roll(preset="Fishers", seed=5).name)
    home = campaign.tribes.roll(preset="Home tribe", seed=5)
    campaign.adventures.add(hominid.the_disease())
    assert sorted(campaign.tribes.names) == ["Fishers", "Home tribe", "Slavers"]
    assert campaign.people.names().count("Toeskin") == 1
    assert len(sick := campaign.people.sick()) == 5 and {each.id for each in sick} <= {each.id for each in home}
    campaign.tribes.roll(seed=1)
    assert "Home tribe" in campaign.tribes.names
    with pytest.raises(GmkitError, match="Toeskin"):
        campaign.tribes.roll(preset="Home tribe")


def test_the_days_foes_are_met_once(campaign):
    campaign.change_world("", today=Day(weather="Dry", encounter="A patrol.", foes="2 slavers"))
    campaign.journey.fight().damage("Slaver 1", 99)
    assert not campaign.journey.fight()["Slaver 1"].alive and len(campaign.encounters) == 1


def test_one_foe_is_in_the_singular(campaign):
    campaign.journey.move("Barrens")
    foes = {campaign.journey.next_day(encounter_roll=70, seed=seed).foes for seed in range(20)}
    assert foes == {f"{counted} at 15 m in ambush" for counted in ("1 slaver", "2 slavers", "3 slavers")}


def test_a_place_that_has_left_the_map_stops_nothing_and_is_reported(campaign):
    file = campaign.library.add("places.csv", "name,neighbours\nMoor,Woodland\n")
    campaign.party.add(called("Ug"))
    campaign.journey.move("Moor")
    campaign.library.delete(file)
    campaign.journey.forage("Ug")
    campaign.journey.next_day()
    assert campaign.world.day == 2
    assert campaign.problems() == problems_in(campaign.folder) and "Moor" in campaign.problems()[0]


def test_a_catch_counts_before_the_meal(campaign):
    campaign.party.add(called("Ug"), called("Og"))
    campaign.journey.set_trap("Ug", roll=1)
    day = campaign.journey.next_day(forage=False, typed={"trap 1": 1})
    assert campaign.world.food == 6 - 2 and "short" not in " ".join(day.news)


@pytest.mark.parametrize(("days_away", "meals"), [(0, 6), (2, 6), (3, 0)])
def test_a_catch_waits_three_days_for_the_party(campaign, days_away, meals):
    """It is caught on the first day away. The day of coming back is one of the three."""
    [ug] = campaign.people.keep(called("Ug"))
    campaign.journey.set_trap(ug, roll=1)
    campaign.journey.next_day("Forest", typed={"trap 1": 1})
    for _ in range(days_away):
        campaign.journey.next_day()
    campaign.journey.next_day("Woodland")
    assert (campaign.world.food, campaign.world.traps) == (meals, ())


def test_neither_a_broken_weapon_nor_the_dead_can_hit(campaign, fight):
    [ug] = campaign.party.add(called("Ug"))
    campaign.people.edit_item(ug, "Wood spear", hp=0)
    with pytest.raises(GmkitError, match="broken"):
        campaign.people.play(hominid.roll_attack, ug, weapon="Wood spear", roll=1)
    fight.add("Ug, ape")
    fight.damage("Ug", 99)
    with pytest.raises(GmkitError, match="Ug is dead"):
        fight.attack("Ug", "Ape 1", attack_roll=1)
    assert campaign.people[ug].ticks == ()


def test_a_pasted_beast_keeps_its_bonus_when_it_is_rolled(campaign):
    header = "name,STR,CON,SIZ,INT,POW,DEX,damage_bonus,attacks"
    campaign.library.add("beasts.csv", f"{header}\nAuroch,6D6,3D6,6D6,1D4,3D6,2D6,7,Gore 40% 1D8\n")
    assert {hominid.beast("auroch", seed, rules=campaign.rules).damage_bonus for seed in range(9)} == {7}


def test_a_reinforcement_is_logged_however_it_arrives(fight):
    fight.add("fisher", "party")
    fight.add("ape", arrives=2)
    fight.add("slaver", arrives=9)
    fight.next_turn()
    fight.mark("Slaver 1", arrives=0)
    fight.mark("Slaver 1", status="fled")
    fight.remove("Fisher 1")
    assert [line.text for line in fight.log() if "arrives" in line.text] == ["Slaver 1 arrives.", "Ape 1 arrives."]


def test_after_a_death_the_odds_are_of_a_further_one(fight):
    fight.add("3 fishers", "party")
    fight.add("slaver")
    assert "any death" in repr(fight.odds(100))
    fight.damage("Fisher 1", 99)
    assert "a further death" in repr(fight.odds(100))


def test_undo_names_the_deed(campaign, fight):
    campaign.party.add(hominid.edit(called("Ug"), skills={"Ceremony": 80}), called("Og"))
    campaign.people.play(hominid.ceremony, "Ug", "Og", skill="Stone knife", roll=1)
    assert campaign.undo() == "Ceremony for Stone knife by Ug"
    fight.add("ape")
    fight.mark("Ape 1", hidden=True)
    assert campaign.undo() == "Hide Ape 1"
    fight.mark("Ape 1", status="Fled")
    assert campaign.undo() == "Ape 1 flees"


def test_a_sling_can_be_made_once_it_is_discovered(campaign):
    campaign.party.add(called("Ug"))
    campaign.journey.discover("Sling")
    campaign.people.play(hominid.craft, "Ug", item="Sling", roll=1)
    assert campaign.party["Ug"].gear[-1].name == "Sling"


def test_a_member_of_the_party_who_is_called_ape_is_not_the_beast(campaign, fight):
    [member] = campaign.party.add(called("Ape"))
    fight.add("Ape, an ape")
    assert sorted((each.id == member.id, each.beast) for each in fight.people.values()) == [
        (False, True),
        (True, False),
    ]


def test_those_who_are_kept_get_names_of_their_own(campaign):
    campaign.people.keep(called("Og"), called("Og"))
    campaign.people.save_dandanon(dandanon.character(name="Og"))
    assert sorted(campaign.people.names()) == ["Og", "Og 2", "Og 3"]


def test_a_note_on_a_member_keeps_a_tribe_that_was_only_rolled(campaign):
    leader = campaign.people.edit(campaign.tribes.roll(seed=1).leader, notes="Owes Ug a spear.")
    campaign.tribes.roll(seed=2)
    assert campaign.people[leader].notes == "Owes Ug a spear."
