"""Making a character of either game, step by step."""

import pytest

from gmkit import GmkitError, dandanon, hominid, ui
from gmkit.dandanon import STATS

SEVEN = {"STR": 11, "CON": 12, "SIZ": 13, "INT": 14, "POW": 16, "DEX": 15, "CHA": 9}


@pytest.fixture
def maker(campaign):
    return ui.tool("Characters", campaign=campaign)


def test_the_budget_is_half_of_pow_and_what_is_put_back_is_not_spent(maker):
    def purse():
        return [maker.view()[each] for each in ("budget", "spent", "left")]

    assert purse() == [0, 0, 0] and maker.value is None
    with pytest.raises(GmkitError, match="characteristics first"):
        maker.tap("buy", item="Wood spear")
    maker.tap("buy", item="Wood spear", scores=SEVEN)
    maker.tap("buy", item="Wood knife")
    knife = maker.value.gear[1]
    assert purse() == [8, 3 + 2, 3]
    maker.tap("put_back", place=0)
    assert (purse(), maker.value.gear) == ([8, 2, 6], (knife,))


def test_one_tap_keeps_the_species_and_the_goods_that_were_chosen(maker):
    maker.tap("one_tap", species="Giant", goods=["Wood knife"])
    assert (maker.value.species, [item.name for item in maker.value.gear]) == ("Giant", ["Wood knife"])


@pytest.mark.parametrize(("party", "told"), [(True, "Ug is in the party."), (False, "Ug is kept.")])
def test_only_one_who_stays_out_of_the_party_is_given_a_look(campaign, maker, party, told):
    assert maker.tap("add", party=party, name="Ug", scores=SEVEN).text == told
    assert (len(campaign.party), bool(campaign.people["Ug"].look)) == (party, not party)


def test_a_character_from_paper_joins_the_party(campaign, maker):
    maker.tap(
        "from_paper", paper={"name": "Ug", "species": "Human"}, characteristics=SEVEN, numbers={"hp": "4", "armour": ""}
    )
    assert campaign.party["Ug"].hp == 4


# Dandanon

NINE = dict(zip("012345678", [10, 11, 12, 13, 14, 12, 11, 10, 9], strict=True))


@pytest.fixture
def builder(campaign):
    return ui.tool("Dandanon characters", campaign=campaign)


def test_a_roll_is_placed_moved_and_taken_back(builder):
    builder.rolls = NINE
    with pytest.raises(GmkitError, match="Tap one of the nine rolls first"):
        builder.tap("place", stat="SIZE")
    builder.tap("place", stat="SIZE", in_hand="4")
    builder.tap("place", stat="PSTR", in_hand="1")
    builder.tap("place", stat="HLTH", in_hand="4")
    assert builder.view()["scores"] == {"PSTR": 11, "HLTH": 14}
    builder.tap("place", stat="PSTR")
    assert builder.placed == {"HLTH": "4"}


def test_allocating_leaves_what_is_placed_and_a_second_time_starts_afresh(builder):
    builder.tap("allocate", rolls=NINE, placed={"SIZE": "8"}, priority={"1": "MDEX"})
    assert sorted(builder.placed.values()) == sorted(NINE)
    assert (builder.value.rolls["SIZE"], builder.value.rolls["MDEX"]) == (9, 14)
    builder.tap("allocate", priority={"1": "SIZE"})
    assert builder.value.rolls["SIZE"] == 14


def test_each_of_nine_rolls_shows_its_two_dice_and_only_empty_ones_are_rolled_again(builder):
    builder.tap("roll_nine")
    faces = {place: [int(face) for face in shown.replace(",", " ").split()] for place, shown in builder.faces.items()}
    assert {place: (len(dice), sum(dice)) for place, dice in faces.items()} == {
        place: (2, builder.rolls[place]) for place in NINE
    }
    builder.tap("allocate", rolls=NINE | {"8": None})
    assert builder.rolls | {"8": 9} == NINE


@pytest.mark.parametrize(("choice", "low", "high"), [("d20", 1, 20), ("d4", 1, 4), ("rolls", 2, 20)])
def test_each_die_has_its_own_range(builder, choice, low, high):
    with pytest.raises(GmkitError, match=f"must be from {low} to {high}, not"):
        builder.choose({choice: {"0": 21} if choice == "rolls" else 21})


def test_a_draft_that_breaks_a_limit_says_so(builder):
    builder.choose(
        {"rolls": NINE | {"0": 20}, "placed": dict(zip(["PSTR", *STATS.keys() - {"PSTR"}], NINE, strict=True))}
    )
    assert builder.value is None and "PSTR" in builder.view()["problem"]


def test_a_non_player_character_has_the_typed_rolls_and_no_players_class(campaign, builder, monkeypatch):
    asked, character = [], dandanon.character
    monkeypatch.setattr(dandanon, "character", lambda *given, **more: asked.append(more) or character(*given, **more))
    builder.tap("npc", name="Odo", rolls=NINE)
    assert sorted(campaign.people["Odo"].rolls.values()) == sorted(NINE.values())
    assert asked[-1]["player"] is False


def test_the_newest_forty_characters_are_listed(campaign, builder):
    odo = dandanon.character(seed=1)
    campaign.people.keep(*(odo.but(name=f"Odo {number}") for number in range(41)))
    assert [each.name for each in builder.view()["saved"]] == [f"Odo {number}" for number in range(40, 0, -1)]


@pytest.fixture
def sheet(campaign, builder):
    campaign.people.save_dandanon(dandanon.character(name="Odo", seed=1))
    return builder.desk.tool("dandanon-sheet")


def test_an_edited_statistic_is_rolled_at_three_times_its_score(campaign, sheet):
    sheet.tap("edit", who="Odo", stats={"PSTR": "12"})
    assert campaign.people["Odo"].stats["PSTR"] == 12
    assert [sheet.tap("stat_roll", who="Odo", stat="PSTR", d100=roll).success for roll in (37, 36)] == [False, True]


@pytest.mark.parametrize(("typed", "complaint"), [("21", "must be from 1 to 20,"), ("", "cannot be empty")])
def test_the_multiplier_is_from_1_to_20(sheet, typed, complaint):
    with pytest.raises(GmkitError, match=complaint):
        sheet.tap("set", multiplier=typed)


def test_a_hominid_has_no_dandanon_sheet(campaign, sheet):
    campaign.people.keep(hominid.edit(hominid.beast("fisher", typical=True), name="Ash"))
    with pytest.raises(GmkitError, match="Ash is not a Dandanon character"):
        sheet.tap("award", who="Ash", skill="Swimming", bonus=5)
