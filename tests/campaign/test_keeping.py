"""Who and what stays in a campaign, under which name, and how the years tell on them."""

import pytest

from gmkit import GmkitError, hominid
from gmkit.campaign.people import listed
from gmkit.campaign.records import Line
from gmkit.hominid.years import Year

FISHER = hominid.beast("Fisher", typical=True).but(age=20, meaning="one who fishes")


def someone(name, **changes):
    return FISHER.but(name=name, **changes)


@pytest.fixture(scope="module")
def elks():
    """A small tribe with one tie."""
    tribe = hominid.tribe(seed=1, rolls={"male": 3, "female": 3})
    adults = [each for each in tribe.members if each.group != "child"]
    return tribe.but(name="Elks", members=adults, ties=tribe.ties[:1])


@pytest.mark.parametrize(
    ("names", "said"), [("ABC", "A, B, C"), ("ABCD", "A, B, C and 1 more"), ("ABCDEFGH", "A, B, C and 5 more")]
)
def test_three_names_are_listed_and_the_rest_counted(names, said):
    assert listed(names) == said


def test_namesakes_get_numbers_but_beasts_and_the_saved_do_not(campaign):
    assert repr(campaign.party) == "<Party: nobody>"
    campaign.party.add(someone("Ug"), someone("Ug"))
    assert repr(campaign.party) == "<Party: Ug, Ug 2>"
    ape = hominid.beast("Ape", typical=True)
    kept = campaign.people.keep(ape, ape, someone("Ug"), campaign.party["Ug"])
    assert [each.name for each in kept] == ["Ape", "Ape", "Ug 3", "Ug"]


def test_a_stranger_is_met_unless_only_prepared(campaign):
    campaign.people.stranger("Ug", seed=1)
    campaign.people.stranger("Og", seed=1, met=False)
    assert [line.text for line in campaign.store.all(Line)] == ["The party meets Ug."]


def test_only_those_who_have_a_skill_roll_it(campaign):
    party = campaign.party
    party.add(someone("Ug"))
    with pytest.raises(GmkitError, match="Nobody in the party has learned Signs"):
        party.roll("Signs")
    with pytest.raises(GmkitError, match="Did you mean Listen"):
        party.roll("Lissen")
    party.add(someone("Og", skills=FISHER.skills | {"Signs": 30}))
    [outcome] = party.roll("Signs", seed=1)
    assert outcome.people[0].name == "Og"
    party.roll("See", rolls={"Ug": 60})
    assert campaign.journal.history("Ug", 1)[0].chance == 60


def test_a_rolled_tribe_is_kept_once_the_gm_has_worked_on_it(campaign, elks):
    people, relations = campaign.people, campaign.tribes.relations
    member = campaign.tribes.add(elks, kept=False).members[0]
    changes = [
        (lambda: people.edit(member, hp=1), False),
        (lambda: people.edit(member, notes="Limps"), True),
        (lambda: people.edit(member, name="Zed"), True),
        (lambda: relations.set_attitude("Elks", "The party", "Wary"), True),
        (lambda: relations.roll_tie("Elks", seed=1), True),
        (lambda: relations.remove_tie("Elks", elks.ties[0]), True),
        (lambda: campaign.tribes.add(elks.but(members=())), False),
    ]
    for change, keeps in changes:
        change()
        assert campaign.tribes.record("Elks").kept == keeps
        campaign.undo()
    with pytest.raises(GmkitError, match="no tribe called “Elk”"):
        campaign.tribes["Elk"]


def test_a_tribe_can_have_fifty_ties(campaign, elks):
    campaign.tribes.add(elks.but(ties=elks.ties * 49))
    campaign.tribes.relations.roll_tie("Elks", seed=1)
    with pytest.raises(GmkitError, match="at most 50 ties"):
        campaign.tribes.relations.roll_tie("Elks", seed=1)


def test_a_new_tribe_knows_of_the_eight_newest(campaign, elks):
    with campaign.action("Fill the land"):
        *_, last = [campaign.tribes.add(elks.but(name=name, members=(), attitudes={})) for name in "ABCDEFGHIJ"]
    assert list(last.attitudes) == list("BCDEFGHI")


def test_a_notable_tribe_is_met_only_once(campaign, elks):
    with campaign.action("Meet them"):
        tribes = [("A", ""), ("B", ""), ("C", "Home tribe"), ("D", "Slavers"), ("E", "Home tribe")]
        met = [campaign.tribes.meet(elks.but(name=name, preset=preset, members=())) for name, preset in tribes]
    assert [each.name for each in met] == list("ABCDC")


def test_a_village_is_kept_if_it_is_added_or_renamed(campaign):
    villages = campaign.villages
    rolled = villages.roll("human", seed=1)
    villages.add(rolled.but(name="Ham"))
    assert (len(rolled.people), [each.kept for each in villages.saved]) == (100, [False, True])
    villages.rename(rolled.name, "Wick")
    assert [each.kept for each in villages.saved] == [True, True]
    with pytest.raises(GmkitError, match="no village called “Hams”"):
        villages["Hams"]


def test_only_a_tribe_that_has_not_been_played_with_is_new(campaign, elks):
    empty = elks.but(members=())
    with campaign.action("Fill the land"):
        campaign.tribes.add(empty.but(name="Kept"))
        campaign.tribes.add(empty.but(name="Rolled", preset="Home tribe"), kept=False)
        campaign.tribes.add(empty.but(name="Met", preset="Home tribe"))
        campaign.tribes.add(empty.but(name="Old", years=1))
        campaign.party.add(campaign.tribes.add(elks).members[0])
    assert list(filter(campaign.years.is_new, campaign.tribes.names)) == ["Kept", "Rolled"]


def test_a_past_is_twenty_years_unless_another_up_to_two_hundred_is_asked_for(campaign, elks, monkeypatch):
    monkeypatch.setattr(hominid, "give_past", lambda tribe, length, *_, **__: tribe.but(years=length))
    campaign.tribes.add(elks)
    assert campaign.years.give_past("Elks").years == 20
    assert [campaign.years.give_past("Elks", length).years for length in (1, 200)] == [1, 200]
    for length in (0, 201):
        with pytest.raises(GmkitError, match="The number of years"):
            campaign.years.give_past("Elks", length)


def test_those_who_leave_a_tribe_stay_if_the_gm_has_made_anything_of_them(campaign, elks, monkeypatch):
    plain = map(someone, ["Stays", "Forgotten", "Played", "Linked", "Player"])
    members = [*plain, someone("Noted", notes="Limps"), someone("Renamed", meaning="")]
    with campaign.action("Prepare"):
        campaign.tribes.add(elks.but(members=members, ties=()))
        campaign.party.add("Player")
        campaign.pages.write("Ford", "[[Linked]] [[Stays]]")
        campaign.journal.write("year", "Born", about=[campaign.people["Forgotten"]])
        campaign.journal.write("note", "Waves", about=[campaign.people["Played"]])
    monkeypatch.setattr(hominid, "pass_year", lambda tribe, *_, **__: Year(tribe.but(members=tribe.members[:1]), ()))
    campaign.years.accept("Elks")
    assert {each.name for each in campaign.people.kept} == {"Played", "Linked", "Noted", "Renamed"}
    assert {*campaign.people.names()} == {each.name for each in members} - {"Forgotten"}


def test_the_calendar_ages_the_living_whom_no_kept_tribe_does(campaign, elks):
    with campaign.action("Prepare"):
        campaign.people.keep(someone("Loner"), someone("Dead", hp=0), someone("Ageless", age=None))
        campaign.tribes.add(elks.but(members=[someone("Member")], ties=()))
        campaign.tribes.add(elks.but(members=[someone("Guest")], ties=()), kept=False)
        campaign.party.add("Member", "Guest")
        campaign.change_world("", season=12)
        campaign.years.follow_the_calendar(campaign.world.but(season=4))
    ages = {name: campaign.people[name].age for name in campaign.people.names()}
    assert ages == {"Loner": 22, "Dead": 20, "Ageless": None, "Member": 20, "Guest": 22}


def test_the_new_camps_of_three_tribes_nearby_are_news(campaign, elks):
    with campaign.action("Fill the land"):
        for name in "ABCD":
            campaign.tribes.add(elks.but(name=name, members=(), region="Woodland", camps={"Summer": "the ford"}))
    news = [each for each in campaign.journey.next_season(seed=1) if "camp moves" in each]
    assert news == [f"{name}: the camp moves to the ford." for name in "ABC"]


@pytest.mark.parametrize(("changes", "stays"), [({"want": "Salt"}, True), ({"look": "Bald"}, True), ({"hp": 1}, False)])
def test_words_typed_on_a_member_keep_a_rolled_tribe(campaign, changes, stays):
    rolled = campaign.tribes.roll(seed=1)
    campaign.people.edit(rolled.members[0], **changes)
    campaign.tribes.roll(seed=2)
    assert (rolled.name in campaign.tribes.names) == stays


@pytest.mark.parametrize(("linked", "stays"), [("tribe", True), ("member", True), ("locked", False), ("other", False)])
def test_a_link_keeps_a_rolled_tribe_unless_it_would_still_lead_somewhere(campaign, linked, stays):
    rolled = campaign.tribes.roll(seed=1)
    member, locked = rolled.members[:2]
    campaign.people.edit(locked, locked=True)
    names = {"tribe": rolled.name, "member": member.name, "locked": locked.name, "other": "Ape"}
    campaign.pages.write("Ford", f"Here is [[{names[linked].lower()}]].")
    campaign.tribes.roll(seed=2)
    assert (rolled.name in campaign.tribes.names) == stays


def test_nobody_takes_the_name_of_a_villager_who_has_not_been_tapped(campaign):
    village = campaign.villages.roll("human", 20, seed=1)
    met = campaign.villages.meet(village.name, 0)
    with pytest.raises(GmkitError, match=f"{village.name} already has someone called {village[1].name}"):
        campaign.people.edit(met, name=village[1].name)
    campaign.people.edit(met, name="Bran Iron")
    assert campaign.people.edit(met, name=village[0].name).name == village[0].name
