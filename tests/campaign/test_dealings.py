"""Rolls, goods and debts between people, and what the players are told of them."""

import pytest

from gmkit import GmkitError, hominid
from gmkit.campaign.calls import SkillCall
from gmkit.campaign.store import new_id

FISHER = hominid.beast("Fisher", seed=1)  # with Swim 70, See 60, a wood spear and a wood knife


@pytest.fixture(autouse=True)
def people(campaign):
    """Ug is in the party. Og and Ig are not."""
    campaign.party.add(FISHER.but(name="Ug"))
    campaign.people.keep(FISHER.but(name="Og"), FISHER.but(name="Ig"))
    return campaign.people


def newest(campaign, who):
    [line] = campaign.journal.history(who, 1)
    return line


def test_a_line_about_several_is_by_the_first(campaign, people):
    assert campaign.journal.write("note", "They quarrel.", about=[people["Og"], people["Ug"]]).who == "Og"


def test_a_history_has_the_last_50_lines_unless_more_are_asked_for(campaign, people):
    with campaign.action("Gossip"):
        for number in range(51):
            campaign.journal.write("note", f"Tale {number}", about=[people["Ug"]])
    assert [line.text for line in campaign.journal.history("Ug")] == [f"Tale {n}" for n in range(50, 0, -1)]
    assert len(campaign.journal.history("Ug", None)) == 51


def test_the_players_see_a_deed_of_the_party_s_unless_it_may_be_secret(campaign, people):
    for who, public in [("Ug", "Ug has a fire after 10 minutes."), ("Og", "")]:
        people.play(hominid.make_fire, who, rolls=[1])
        assert newest(campaign, who).public == public
    people.play(hominid.roll_skill, "Ug", skill="See", roll=10)
    assert newest(campaign, "Ug").public == ""


@pytest.mark.parametrize(
    ("who", "roll", "public"), [("Ug", 71, "Ug gets better at Swim."), ("Ug", 70, ""), ("Og", 71, "")]
)
def test_the_players_hear_when_one_of_the_party_gets_better(campaign, people, who, roll, public):
    people.edit(who, ticks=["Swim"])
    people.play(hominid.improve, who, rolls={"Swim": roll})
    assert (newest(campaign, who).kind, newest(campaign, who).public) == ("learning", public)


def test_a_further_roll_names_its_roller_only_if_that_is_someone_else(campaign, people):
    people.play(hominid.make_fire, "Ug", rolls=[99, 98])
    assert [(each.roll, each.who) for each in newest(campaign, "Ug").more] == [(98, "")]
    people.keep(hominid.beast("Toeskin", seed=1))
    people.play(hominid.poison, "Ug", "Toeskin", potency=4, roll=100, damage_roll=2, medicines_roll=99)
    line = newest(campaign, "Ug")
    assert (line.who, line.target, line.damage) == ("Ug", "Ug", 2)
    assert [(each.skill, each.who) for each in line.more] == [("Medicines", "Toeskin")]


def test_a_real_die_corrects_a_called_roll_with_its_tick_and_its_line(campaign, people):
    ug, call = people["Ug"].id, SkillCall(campaign, "Swim", new_id())
    call.roll([ug], {ug: 70})
    assert (call.rolled[ug].success, people[ug].ticks) == (True, ("Swim",))
    assert "corrects" not in call.rolled[ug].text
    call.roll([ug], {ug: 71})
    assert (call.rolled[ug].success, people[ug].ticks) == (False, ())
    assert call.rolled[ug].text.endswith("This corrects their last roll.")
    assert [line.roll for line in campaign.journal.history(ug)] == [71]
    assert campaign.undo() == "Swim by Ug"


def test_a_correction_takes_back_only_the_tick_that_the_roll_earned(campaign, people):
    ug, call = people["Ug"].id, SkillCall(campaign, "Swim", new_id())
    for earlier in [("See",), ("Swim",)]:
        people.edit(ug, ticks=earlier)
        call.made_it(ug)
        campaign.journal.delete(call.rolled[ug].line)
        call.roll([ug], {ug: 99})
        assert people[ug].ticks == earlier


def test_a_call_has_only_its_own_rolls(campaign, people):
    ids = [people["Ug"].id, campaign.party.add("Og")[0].id]
    call = SkillCall(campaign, "Swim", since := new_id())
    call.roll(ids, dict(zip(ids, [60, 61], strict=True)), modifier=-10)
    assert [call.rolled[id].success for id in ids] == [True, False]
    assert SkillCall(campaign, "See", since).rolled == SkillCall(campaign, "Swim", new_id()).rolled == {}
    assert campaign.undo() == "Swim by the party"


def test_the_players_know_of_goods_that_pass_openly_through_the_party_s_hands(campaign, people):
    for giver, receiver, secret, is_told in [
        ("Ug", "Og", {}, True),
        ("Og", "Ig", {}, False),
        ("Ig", "Ug", {"secret": True}, False),
    ]:
        text = people.hand_over(giver, "Wood knife", receiver, **secret)
        assert newest(campaign, giver).public == (text if is_told else "")
    assert people.give_new("Ug", "Tusk", 3) == newest(campaign, "Ug").public


def test_an_item_s_full_hp_rises_with_its_hp_and_never_falls_with_it(people):
    def edited(name, **changes):
        people.edit_item("Ug", name, **changes)
        return next((each.hp, each.max_hp) for each in people["Ug"].gear if each.name == name)

    assert edited("Wood spear", hp=30) == (30, 30)
    assert edited("Wood spear", hp=4) == (4, 30)
    people.give_new("Ug", "Tusk", 3)
    assert edited("Tusk", value=5) == (None, None)


@pytest.mark.parametrize(
    ("owed", "debts"),
    [({}, []), ({"owed": 1}, ["Ug owes Og goods worth 1."]), ({"owed": -1}, ["Og owes Ug goods worth 1."])],
)
def test_what_is_still_owed_after_a_swap_is_a_debt(campaign, owed, debts):
    campaign.deal("Ug", "Og").swap(["Wood knife"], ["Wood spear"], **owed)
    assert list(map(repr, campaign.debts.open)) == debts


def test_the_players_know_of_the_party_s_debts_unless_they_are_secret(campaign):
    campaign.debts.add("Og", "Ug", "a hide")
    assert newest(campaign, "Og").public == "Og owes Ug a hide."
    campaign.debts.add("Og", "Ig", "a hide")
    assert newest(campaign, "Og").public == ""
    campaign.debts.add("Og", "Ug", "a life", secret=True)
    assert newest(campaign, "Og").public == ""


def test_a_debt_is_told_in_at_most_500_characters(campaign):
    assert len(campaign.debts.add("Ug", "Og", "x" * 500).what) == 500
    with pytest.raises(GmkitError, match="at most 500 characters, not 501"):
        campaign.debts.add("Ug", "Og", "x" * 501)


def test_a_debt_keeps_a_tribe_that_the_next_roll_would_replace(campaign):
    tribe = campaign.tribes.roll(seed=1)
    campaign.debts.add("Ug", tribe.members[0], "a hide")
    assert campaign.tribes.record(tribe.name).kept
