"""Which names are alike, and which are given."""

from random import Random
from unittest.mock import Mock

import pytest
from small_tribes import with_lists

from gmkit.hominid.likeness import Names
from gmkit.hominid.naming import NameWord, new_name, words
from gmkit.rules import BUILT_IN

TWIN, NEAR_TWIN, ALL_ECHOES = 4, 16, 3


def fillers(count):
    return [f"Wu {number}" for number in range(count)]


def only_words(places):
    return with_lists({NameWord: [NameWord(name=name, place=place) for name, place in places.items()]})


def first_picks(name):
    """Dice whose first try gives the name, and whose second gives Berand."""
    return Mock(choice=Mock(side_effect=["Bear", "Hand", name, "Bear", "Hand", "berand"]))


@pytest.mark.parametrize(
    ("one", "other", "twins"),
    [
        ("Baldorin", "Baldumpek", True),
        ("Baldorin", "Balsumpek", False),
        ("Badoka", "Buduko", True),
        ("Tornak", "Hornap", True),
        ("Tornak", "Hornup", False),
        ("Torna", "Horna", True),
        ("Torna", "Hornu", False),
        ("Orn", "Torn", True),
        ("Ag", "Ak", True),
        ("A", "K", False),
    ],
)
def test_twins_share_four_first_letters_or_their_consonants_or_all_but_a_letter_or_two(one, other, twins):
    assert Names([], [one]).likeness(other) == TWIN * twins


@pytest.mark.parametrize(
    ("one", "other"), [("Whyz", "Wis"), ("Phlock", "Flok"), ("Ceal", "Kel"), ("Qobbe", "Kob"), ("Kob 2", "Kob")]
)
def test_names_are_compared_as_they_sound(one, other):
    assert Names([one]).likeness(other) == NEAR_TWIN + ALL_ECHOES


@pytest.mark.parametrize(
    ("one", "other", "echoes"),
    [
        ("Stalorn", "Stumpik", 1),
        ("Stalorn", "Swampik", 1),
        ("Stalorn", "Stampik", 2),
        ("Stalorn", "Wampik", 0),
        ("Stalorn", "Bigorn", 1),
        ("Stalorn", "Bigurn", 0),
        ("Adorin", "Amopuk", 1),
        ("Adorin", "Amupek", 0),
        ("Abdefgimonul", "Ustrvhjmonap", 1),  # which rhyme at the tenth letter
    ],
)
def test_a_near_name_is_echoed_by_its_start_its_first_vowel_and_its_rhyme(one, other, echoes):
    assert (Names([one]).likeness(other), Names([], [one]).likeness(other)) == (echoes, 0)


def test_only_the_latest_80_names_are_near_and_the_latest_400_others_compared():
    assert Names(["Tornak", *fillers(79)]).likeness("Hornap") == NEAR_TWIN
    assert Names(["Tornak", *fillers(80)]).likeness("Hornap") == TWIN
    assert Names([], ["Tornak", *fillers(399)]).likeness("Hornap") == TWIN
    oldest = Names([], ["Tornak", *fillers(400)])
    assert oldest.likeness("Hornap") == 0 and oldest.likeness("TORNAK") > NEAR_TWIN + TWIN + ALL_ECHOES


@pytest.mark.parametrize("name", ["balo", "balomanil"])
def test_a_name_of_four_to_nine_letters_that_is_like_no_other_is_given_at_once(name):
    assert new_name(first_picks(name), BUILT_IN, ["Bum Hand"]) == (name.capitalize(), "bear hand")


@pytest.mark.parametrize("name", ["bal", "balomanilo", "horse", "baiou", "berstka", "titan"])
def test_a_name_that_is_short_long_a_plain_word_hard_to_say_or_rude_is_passed_over(name):
    assert new_name(first_picks(name), BUILT_IN)[0] == "Berand"


def test_a_spare_word_is_used_only_when_the_name_is_like_another():
    rules = only_words({"Sky": "first", "Fyn": "spare first", "Ly": "second"})
    assert new_name(Random(1), rules) == ("Skyly", "sky ly")
    assert new_name(Random(1), rules, ["Skylo"]) == ("Fynly", "fyn ly")


def test_a_name_gets_a_number_when_the_words_run_out():
    rules = only_words({"Sky": "first", "Ly": "second"})
    assert new_name(Random(1), rules, ["Skyly"])[0] == "Skyly 2"
    assert new_name(Random(1), rules, ["Skyly", "Skyly 2"])[0] == "Skyly 3"
    assert (words("first", rules), words("epithet", rules)) == (["Sky"], ["Stone"])
