"""Who is suggested for a part, and what Barter, Camp and the grid then do."""

import pytest

from gmkit import GmkitError, dandanon, hominid, ui


def fishers(*names):
    return [hominid.edit(hominid.beast("fisher", typical=True), name=name) for name in names]


@pytest.fixture
def party(campaign):
    campaign.party.add(*fishers("Ash", "Birch"))
    return campaign.party


@pytest.fixture
def camp(campaign, party):
    return ui.tool("Camp", campaign=campaign)


def suggested(camp):
    return [each.name for each in camp.suggestions("worker")]


def test_only_living_hominids_are_suggested(campaign, camp):
    campaign.people.keep(hominid.beast("ape", typical=True), dandanon.character(seed=1))
    campaign.people.edit("Birch", hp=0)
    assert suggested(camp) == ["Ash"]


def test_a_tribe_makes_the_suggestions_up_to_six_unless_a_name_is_typed(campaign, camp):
    campaign.tribes.keep(campaign.tribes.roll(seed=1).name)
    assert suggested(camp)[:2] == ["Ash", "Birch"] and len(suggested(camp)) == 6
    camp.typing = {"worker": "birch"}
    assert suggested(camp) == ["Birch"]


def test_a_part_stays_with_the_first_who_fits_until_another_is_typed(campaign, camp, party):
    assert camp.worker == party["Ash"].id
    camp.typing = {"worker": "bir"}
    camp.typing = {}
    assert camp.value.name == "Birch"
    campaign.people.edit("Birch", hp=0)
    assert camp.value.name == "Ash"
    campaign.undo()
    assert camp.value.name == "Birch"


def test_the_wounded_are_the_partys_first_and_no_passing_foe(campaign, camp, fight):
    campaign.people.keep(fishers("Alder")[0].but(hp=3))
    campaign.people.edit("Birch", hp=3)
    fight.damage("Slaver 1", 3)
    assert list(camp.wounded().values()) == ["Birch", "Alder"]


def test_a_new_worker_starts_with_no_modifier_and_forages_for_an_hour(camp, party):
    assert camp.modifier == 0
    camp.modifier = 20
    camp.begin_with(party["Birch"])
    assert (camp.value.name, camp.modifier) == ("Birch", 0)
    assert " in 1 hour " in camp.tap("forage", who="Birch").text


def test_the_chosen_item_is_the_one_that_is_made(camp, party):
    camp.tap("craft", who="Ash", item="Wood knife", d100=1)
    assert [item.name for item in party["Ash"].gear] == ["Wood spear", "Wood knife", "Wood knife"]


# Barter. A wood spear is worth 3, and a wood knife 2.


@pytest.fixture
def barter(campaign, party):
    return ui.tool("Barter", campaign=campaign, buyer=party["Ash"].id, seller=party["Birch"].id)


def pile(barter, part, place):
    barter.tap("pile", lot=barter.view()["piles"][part].lots[place].key)


def test_a_barter_needs_a_second_trader(campaign):
    campaign.party.add(*fishers("Ash"))
    barter = ui.tool("Barter", campaign=campaign)
    assert barter.value is None and "A barter takes two" in barter.html


def test_one_who_changes_parts_leaves_the_other_part_open(barter, party):
    barter.begin_with(party["Birch"])
    assert [each.name for each in barter.value] == ["Birch", "Ash"]


def test_the_seller_stays_when_another_buyer_begins(campaign, barter, party):
    cedar, elm = party.add(*fishers("Cedar", "Elm"))
    barter.seller = elm.id
    barter.begin_with(cedar)
    assert [each.name for each in barter.value] == ["Cedar", "Elm"]


@pytest.mark.parametrize(("terms", "debts"), [({}, []), ({"on_credit": True}, ["goods worth 5"])])
def test_an_uneven_swap_leaves_a_debt_only_on_credit(campaign, barter, party, terms, debts):
    pile(barter, "buyer", 1)
    pile(barter, "seller", 0)
    barter.adjustments = {"seller": 4}
    assert [each.total for each in barter.view()["piles"].values()] == [2, 3 + 4]
    barter.tap("swap", **terms)
    assert [item.name for item in party["Ash"].gear] == ["Wood spear"] * 2
    assert [debt.what for debt in campaign.debts.of("Ash")] == debts


# The grid


@pytest.fixture
def grid(camp):
    return camp.desk.tool("grid")


def test_a_call_takes_a_skill_in_any_spelling_and_a_step_names_who_rolled(campaign, grid, party):
    assert grid.modifier == 0
    grid.tap("call", skill="see")
    assert (grid.skill, list(grid.view()["chances"].values())) == ("See", [60, 60])
    grid.tap("made_it", who=party["Ash"].id)
    assert campaign.store.history(1)[0].label == "See by Ash"
    grid.tap("roll_all", skill="Hide")
    assert campaign.store.history(1)[0].label == "Hide by the party"
    assert not any("corrects" in line.text for line in grid.view()["rolled"].values())
    grid.tap("call", skill="")
    assert not grid.view()["rolled"]


@pytest.mark.parametrize(
    ("button", "skill", "named"),
    [("call", "Ceremony", "Ceremony"), ("roll_all", "Ceremony", "Ceremony"), ("roll_all", "", "a roll with no skill")],
)
def test_a_skill_that_nobody_can_try_is_refused(grid, button, skill, named):
    with pytest.raises(GmkitError, match=f"Nobody in the party can try {named}"):
        grid.tap(button, skill=skill)
