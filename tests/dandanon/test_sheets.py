"""What a Dandanon character's sheet says, and what can be typed on it."""

from random import Random

import pytest
from small_tribes import with_lists

from gmkit import GmkitError, dandanon
from gmkit.dandanon import STATS, characters, statistics
from gmkit.dandanon.classes import ClassBonus, class_called
from gmkit.dandanon.colour import Look
from gmkit.rules import BUILT_IN

TENS = dict.fromkeys(STATS, 10)
SMITH = dandanon.character("human", TENS, name="Tim", class_roll=70, profession="Smith", seed=1)
LIMITS = {
    "a hobby": (0, 100, lambda number: SMITH.award("Sing", number).hobbies.get("Sing", 0)),
    "a change": (1, 999, lambda number: SMITH.change("PSTR", number - 10).stats["PSTR"]),
    "a statistic": (1, 999, lambda number: dandanon.edit(SMITH, stats={"PSTR": number}).stats["PSTR"]),
    "money": (0, 999_999_999, lambda number: dandanon.edit(SMITH, money=number).social_class.money),
    "HP": (0, 9999, lambda number: dandanon.edit(SMITH, hp=number, max_hp=9999).hp),
    "full HP": (1, 9999, lambda number: dandanon.edit(SMITH, max_hp=number).max_hp),
    "an age": (0, 100_000, lambda number: dandanon.character("human", TENS, age=number).age),
    "a roll": (2, 20, lambda number: dandanon.character("human", TENS | {"INTL": number}).rolls["INTL"]),
    "a multiplier": (1, 20, lambda number: dandanon.stat_roll("PSTR", 10, number).multiplier),
}


@pytest.mark.parametrize(("least", "most", "typed"), LIMITS.values(), ids=LIMITS)
def test_a_typed_number_is_taken_up_to_its_limits_and_refused_beyond(least, most, typed):
    assert (typed(least), typed(most)) == (least, most)
    for number in (least - 1, most + 1):
        with pytest.raises(GmkitError, match=f"from {least:,} to {most:,},"):
            typed(number)


def test_the_place_in_the_order_is_ten_until_it_is_typed():
    assert [dandanon.edit(SMITH, order=order).order for order in (None, -999, 999)] == [10, -999, 999]
    for order in (-1000, 1000):
        with pytest.raises(GmkitError, match="Order"):
            dandanon.edit(SMITH, order=order)


def test_a_crowd_is_of_one_to_ten_thousand():
    assert len(dandanon.crowd(1, seed=1)) == 1
    for count in (0, 10_001):
        with pytest.raises(GmkitError, match="from 1 to 10,000,"):
            dandanon.crowd(count)


def test_the_race_column_is_what_the_race_adds():
    racial = dandanon.character("hill elf", TENS, seed=1).to_frame()["RACE"]
    assert (racial["PSTR"], racial["MDEX"], racial["MEMR"]) == (-2, 0, 2)


def test_a_profession_goes_under_the_name_of_a_player_and_a_villager_alike():
    assert SMITH.about == SMITH.but(player=False).about == "Human · Artisan · Smith"


def test_dark_vision_and_a_lifespan_are_told_only_if_there_are_any():
    assert SMITH.but(traits=()).particulars == ["Lives about 75 years"]
    assert SMITH.but(dark_vision=20, lifespan=None, traits=("Tall",)).particulars == ["Sees 20 m in the dark", "Tall"]


def test_only_someone_who_was_made_as_a_child_is_one_until_grown():
    assert [SMITH.but(age=age, grown_at=18).is_child for age in (17, 18, None)] == [True, False, False]
    assert SMITH.but(age=0).is_child is SMITH.beast is False


def test_a_profession_is_tidied_and_can_be_cleared():
    assert [dandanon.edit(SMITH, profession=typed).profession for typed in (" Tin  smith ", " ")] == ["Tin smith", ""]


def test_a_character_is_a_players_unless_it_is_said_otherwise():
    assert SMITH.player and not SMITH.colour
    assert len(dandanon.character(player=False, seed=1).colour) == 3


def test_a_non_player_has_no_look_if_none_suits():
    rules = with_lists({Look: [Look(name="Bald", races="Ork")]})
    assert dandanon.npc("human", seed=1, rules=rules).look == ""


def test_nine_rolls_with_no_legal_allocation_are_rolled_again(monkeypatch):
    rolls = iter([[20] * 9, [10] * 9])
    monkeypatch.setattr(statistics, "nine_rolls", lambda random, pick_two: next(rolls))
    assert characters.legal_rolls(Random(1)) == TENS


def test_the_best_two_of_three_dice_are_picked_only_on_request():
    usual, plain, picked = (dandanon.character(seed=1, **how) for how in ({}, {"pick_two": False}, {"pick_two": True}))
    assert usual.rolls == plain.rolls != picked.rolls
    assert characters.legal_rolls(Random(1)) == characters.legal_rolls(Random(1), pick_two=False)


def test_each_broken_limit_is_told_as_the_book_has_it():
    assert dandanon.broken_limits({"PSTR": 16, "HLTH": 10, "AGIL": 16, "SIZE": 15}) == [
        "PSTR 16 is too high: it can be at most HLTH + 5, which is 15.",
        "AGIL 16 is too high: it can be at most 30 − SIZE, which is 15.",
    ]


def test_a_priority_gives_up_a_roll_that_would_leave_no_legal_character():
    assert dandanon.allocate([20] + [10] * 8, ["PSTR"])["PSTR"] == 10


@pytest.mark.parametrize(
    ("roll", "increase", "words"),
    [
        (18, None, "rolled 18, a failure."),
        (17, 3, "rolled 17, a success. Increase at 3%: rolled 3, MSTR rises to 18."),
        (17, 4, "rolled 17, a success. Increase at 3%: rolled 4, no change."),
    ],
)
def test_a_stat_roll_is_told_in_words(roll, increase, words):
    result = dandanon.stat_roll("MSTR", 17, 1, roll=roll, increase_roll=increase)
    assert repr(result) == f"MSTR × 1 = 17%: {words}"
    with pytest.raises(AttributeError):
        result.roll = 1


@pytest.mark.parametrize(("change", "score"), [("", 7), ("2", 9), ("x2", 14), ("×1/2", 4), ("x0.5 − 1", 3)])
def test_a_gms_race_multiplies_rounds_halves_up_and_adds(change, score):
    assert dandanon.Race(name="Troll", PSTR=change).modify("PSTR", 7) == score


def test_a_gms_race_and_class_give_nothing_that_is_left_empty():
    troll, serf = dandanon.Race(name="Troll"), ClassBonus(name="Serf")
    rules = with_lists({dandanon.Race: [troll]})
    made = dandanon.character("troll", TENS, seed=1, rules=rules)
    assert (made.stats, made.particulars, made.strain, made.racial_bonuses) == (TENS, [], "", {})
    rank = class_called("Serf", troll, BUILT_IN.table(troll.classes), with_lists({ClassBonus: [serf]}))
    assert (rank.money, serf.most, rank.coin, rank.read_write, rank.skill_bonuses) == (0, 0, "Gp", 0, {})


def test_a_dockalfar_who_is_not_a_players_can_be_of_any_class():
    assert dandanon.social_class("dockalfar", 100).name == "Royal Aristocracy"
