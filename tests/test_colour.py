"""Looks, wants and quirks, ties and attitudes, and names that are easy to tell apart."""

from itertools import combinations
from random import Random

import pytest
from browserless import page, tap, words

from gmkit import dandanon, hominid, ui
from gmkit.hominid.colour import TRAITS, colour
from gmkit.hominid.likeness import Names
from gmkit.hominid.naming import new_name
from gmkit.hominid.ties import Tie, lasting_ties, new_tie
from gmkit.rules import BUILT_IN


def opened(campaign, person):
    screen = ui.gm_screen(campaign)
    with screen.desk.changing():
        screen.desk.tool("person").show(person.id)
    return screen


def kept_tribe(campaign, **choices):
    tribe = campaign.tribes.roll(**choices)
    campaign.tribes.keep(tribe.name)
    return tribe


@pytest.mark.parametrize("trait", TRAITS)
def test_a_tribe_of_fifty_repeats_no_trait(trait):
    assert len(BUILT_IN.rows(TRAITS[trait])) >= 60
    grown = [each for each in hominid.tribe(preset="Fishers", seed=2) if each.age is None or each.age > 3]
    assert len({getattr(each, trait) for each in grown} - {""}) == len(grown)


def test_a_baby_wants_little_and_outgrows_it_but_keeps_the_gms_own_words():
    baby = colour(hominid.character(seed=1).but(age=1, group="child"), 1).but(look="Blue")
    assert BUILT_IN.rows(TRAITS["want"])[baby.want].ages == ("baby",)
    grown = colour(baby.but(age=20, group="male"), 1)
    assert "adult" in BUILT_IN.rows(TRAITS["want"])[grown.want].ages
    assert grown.look == "Blue"


def test_the_books_people_have_their_own_and_typical_blocks_have_none():
    assert "socket" in hominid.tribe(preset="Slavers", seed=1)["One-eye"].look
    assert "cure" in hominid.tribe(preset="Home tribe", seed=1)["Toeskin"].want
    assert "antler" in hominid.the_disease().party[0].look
    assert not hominid.beast("Slaver").colour
    assert not colour(hominid.beast("Raptor"), 1).colour


def test_no_child_and_no_close_kin_is_in_love():
    tribe = hominid.tribe(seed=3)
    ties = [new_tie(tribe.members, seed) for seed in range(200)]
    lovers = [(tribe[tie.who], tribe[tie.whom]) for tie in ties if "in love" in tie.words]
    assert lovers
    for a, b in lovers:
        assert "child" not in (a.group, b.group)
        assert not a.family or a.family != b.family
    assert new_tie(tribe.members[:1], 1) is None


def test_a_tie_lasts_while_both_live():
    ties = [Tie(who="A", words="fears", whom="B"), Tie(who="A", words="fears", whom="C")]
    assert lasting_ties(ties, ["A", "C"]) == (ties[1],)


def test_ties_follow_a_new_name_and_go_with_a_rerolled_member(campaign):
    tribe = kept_tribe(campaign, seed=1)
    campaign.people.edit(tribe[tribe.ties[0].who], name="Zog")
    assert campaign.tribes[tribe.name].ties[0].who == "Zog"
    campaign.tribes.reroll(tribe.name, "Zog", 1)
    assert not [tie for tie in campaign.tribes[tribe.name].ties if "Zog" in (tie.who, tie.whom)]


def test_attitudes_follow_tribes_that_come_change_name_and_go(campaign):
    first = kept_tribe(campaign, seed=1).name
    campaign.tribes.roll(seed=2)
    second = campaign.tribes.roll(seed=3)
    assert set(second.attitudes) == {"The party", first}
    assert set(campaign.tribes[first].attitudes) == {"The party", second.name}
    campaign.tribes.edit(second.name, name="Owls")
    assert set(campaign.tribes[first].attitudes) == {"The party", "Owls"}
    campaign.tribes.delete("Owls")
    assert set(campaign.tribes[first].attitudes) == {"The party"}


def test_a_notable_tribe_knows_another_under_its_new_name(campaign):
    campaign.tribes.edit(kept_tribe(campaign, preset="Slavers", seed=1).name, name="Raiders")
    attitudes = kept_tribe(campaign, preset="Fishers", seed=1).attitudes
    assert "children back" in attitudes["Raiders"]
    assert "Slavers" not in attitudes


def test_the_gm_changes_ties_and_attitudes(campaign):
    tribe = campaign.tribes.roll(seed=1)
    screen = ui.tool("Tribe", "Dice", campaign=campaign)
    tap(screen, "Set toward The party", {"Toward The party": "In awe"})
    tap(screen, f"Remove: {tribe.ties[0]}")
    tap(screen, f"Replace: {tribe.ties[1]}")
    now = campaign.tribes[tribe.name]
    assert now.attitudes["The party"] == "In awe"
    assert now.ties[1:] == tribe.ties[2:]
    assert now.ties[0] not in tribe.ties


def test_a_tap_gives_traits_to_someone_without_or_rolls_one_again(campaign):
    [person] = campaign.people.keep(hominid.character(seed=1, plain=True))
    screen = opened(campaign, person)
    tap(screen, "+ Look, want, quirk")
    before = campaign.people[person]
    tap(screen, "Another want")
    after = campaign.people[person]
    assert after.want not in ("", before.want)
    assert after.look == before.look != ""
    assert after.want in words(screen)


@pytest.mark.parametrize("make", [hominid.character, dandanon.npc])
def test_age_and_traits_are_edited_shown_and_found(campaign, make):
    mother, child = campaign.people.keep(make(seed=1).but(name="Ama"), make(seed=2).but(mother="Ama"))
    screen = opened(campaign, child)
    tap(screen, "Save changes", {"Age": "31", "Quirk": "Juggles quinces"})
    saved = campaign.people[child]
    assert (saved.age, saved.to_row()["quirk"]) == (31, "Juggles quinces")
    assert "Juggles quinces" in saved._repr_html_()
    assert mother.id in str(page(screen).select_one(".kin button"))
    assert [hit.title for hit in campaign.search("quinces")] == [saved.name]
    tap(screen, "Save changes", {"Age": ""})
    assert campaign.people[child].age is None


@pytest.mark.parametrize(("party", "traits"), [(True, 0), (False, 3)])
def test_a_players_character_is_handed_no_traits(campaign, party, traits):
    tool = ui.tool("Characters", campaign=campaign)
    tool.one_tap()
    tool.add(party)
    assert len(campaign.people[campaign.people.names()[0]].colour) == traits


def test_names_that_look_or_sound_alike_are_known():
    names = Names(["Stilorn"])
    assert names.likeness("Stilone") > names.likeness("Switail") > names.likeness("Badalf") == 0
    assert Names([], ["Crowing"]).likeness("Krowyng") > 0


def test_five_tribes_share_no_name_and_no_tribe_has_two_that_start_alike(campaign):
    tribes = [kept_tribe(campaign, seed=1) for _ in range(5)]
    assert [each.name for each in tribes[0]] == [each.name for each in hominid.tribe(seed=1)]
    names = campaign.people.names()
    assert len(set(names)) == len(names)
    assert not [a for tribe in tribes for a, b in combinations(tribe, 2) if a.name[:4] == b.name[:4]]


def test_what_is_taken_changes_no_number():
    first = hominid.tribe(seed=1)
    second = hominid.tribe(seed=1, taken=[each.name for each in first])
    assert [each.characteristics for each in first] == [each.characteristics for each in second]


def test_names_stay_different_in_a_crowd():
    names = Names()
    for _ in range(300):
        names.add(new_name(Random(1), BUILT_IN, names)[0])
    assert len(set(names)) == 300
