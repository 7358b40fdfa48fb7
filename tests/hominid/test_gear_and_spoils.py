"""Making items, reading them from a sheet, bartering them, and taking them from the dead."""

import pytest
from plain_hominids import APE, OG, UG, assert_takes_only, combatant, fight_of, homebrew, refused, skilled

from gmkit import hominid
from gmkit.hominid import Deal, Item, carcass, gear, spoils
from gmkit.rules import BUILT_IN

BOWL, BEAD, CUDGEL = hominid.item("Wood bowl"), hominid.item("Wood bead"), hominid.item("Cudgel", hp=7)


def test_a_homebrew_row_with_empty_cells_is_free_and_plain_and_a_weapon_has_a_hit_point():
    assert gear.make(gear.Weapon(name="Reed", damage="1", hp="1D2-2"), 1) == Item(
        name="Reed", damage="1", hp=1, max_hp=1
    )
    assert gear.make(gear.Good(name="Shell")) == Item(name="Shell")


def test_only_the_very_name_of_a_listed_item_gives_the_real_thing():
    assert (gear.called("wood bowl"), gear.called("wood bowls")) == (BOWL, Item(name="Wood bowls"))


def test_a_number_after_a_weapon_is_its_hit_points_and_after_goods_their_count():
    assert (gear.as_written("Cudgel 7"), gear.as_written("Wood bead 3")) == ([CUDGEL], [BEAD] * 3)
    with refused("Cannot read"):
        gear.as_written("2 wood beads x3")
    assert_takes_only(1, 100, lambda number: gear.as_written(f"{number} wood beads"))


def test_items_are_named_within_a_sentence():
    named = gear.in_words(BOWL), gear.in_words(BOWL, 2), gear.in_words(Item(name="Ug’s club"))
    assert named == ("the wood bowl", "2 × wood bowl", "Ug’s club")


def test_dropping_armour_that_was_overruled_leaves_none():
    assert hominid.drop(hominid.give(UG, hominid.item("Thick furs")).but(armour=1), "Thick furs").armour == 0


def test_goods_and_a_second_weapon_of_a_kind_change_no_skill():
    veteran = skilled(UG, Cudgel=70)
    assert hominid.give(veteran, CUDGEL, BOWL).skills == veteran.skills


@pytest.mark.parametrize(("roll", "buying", "selling"), [(2, 2, 6), (3, 3, 5), (30, 3, 5), (31, 4, 4)])
def test_haggling_talks_the_seller_s_goods_down_and_one_s_own_up(roll, buying, selling):
    ug, og = UG.but(id="ug"), OG.but(id="og")
    deal, _ = Deal(buyer="ug", seller="og").haggle(ug, og, BOWL, roll=roll)
    assert deal.haggled(og, BOWL) and not deal.haggled(ug, BOWL) and not deal.haggled(og, BEAD)
    deal, _ = deal.haggle(ug, ug, BOWL, roll=roll)
    assert (deal.price(og, BOWL), deal.worth(ug, [BOWL, BEAD])) == (buying, selling + 1)


@pytest.mark.parametrize(
    ("roll", "words"), [(30, "values the wood bowl at 4, and settles at 3"), (31, "cannot judge the wood bowl")]
)
def test_only_a_success_appraises_an_item(roll, words):
    assert hominid.haggle(UG, item=BOWL, buying=True, roll=roll).public_text == f"Ug {words}."


def test_of_offers_that_are_as_fair_and_as_small_the_first_stands():
    assert hominid.fair_offer([1, 2, 4, 3], 5) == [0, 2]


def test_a_barter_can_be_a_gift_but_not_empty():
    outcome = hominid.barter(hominid.give(UG, BOWL, BEAD), OG, gives=[BOWL, BEAD], takes=[])
    assert (outcome.success, outcome.text) == (True, "Ug gives Og the wood bowl and the wood bead for nothing.")
    with refused("Both piles are empty"):
        hominid.barter(UG, OG, gives=[], takes=[])


def test_the_least_worn_lies_on_top_of_a_pile():
    fallen = UG.but(hp=0, gear=(CUDGEL.but(hp=2), CUDGEL.but(thrown=True), CUDGEL.but(hp=4)))
    [pile] = spoils.piled(spoils.offered(fight_of(combatant("Ug", side="foes")), {"ug": fallen}))
    assert [each.item.hp for each in pile.spoils] == [7, 4, 2]
    assert repr(pile) == "<The fallen: 3 × Cudgel>"


@pytest.mark.parametrize(("scores", "meals"), [({}, 0), ({"SIZ": -3}, 0), ({"SIZ": 10}, 8), ({"SIZ": 9999}, 100_000)])
def test_a_carcass_gives_meals_by_its_size_up_to_a_limit(scores, meals):
    assert carcass.meals(APE.but(hp=0, characteristics=scores)) == meals


def test_a_carcass_with_no_meat_of_its_own_has_that_of_any_other_beast():
    rules = homebrew(carcasses="name,meat\nAny other beast,0\nYeti,")
    assert carcass.meals(APE.but(hp=0, species="Yeti"), rules) == 0


def test_a_row_of_carcasses_has_its_limits():
    assert_takes_only(0, 1000, lambda meat: carcass.Carcass.of(name="Yeti", meat=meat))
    assert_takes_only(1, 100, lambda number: carcass.Carcass(name="Yeti", goods=f"{number} Claw").check(BUILT_IN))
