"""Numbered combatants, as a story tells of them."""

import pytest

from gmkit.hominid.crowds import by_kind


@pytest.mark.parametrize(
    ("kind", "two"),
    [
        ("Dire fox", "2 dire foxes"),
        ("Cave wolf", "2 cave wolves"),
        ("Aurochs", "2 aurochs"),
        ("T-Rex", "2 T-Rexes"),
        ("Apeman", "2 apemen"),
        ("Shaman", "2 shamans"),
        ("Musk ox", "2 musk oxen"),
        ("Harpy", "2 harpies"),
        ("Bats", "2 bats"),
        ("Walrus", "2 walruses"),
        ("Monkey", "2 monkeys"),
        ("Bird of prey", "2 × bird of prey"),
    ],
)
def test_two_of_a_kind_have_its_plural(kind, two):
    assert by_kind([f"{kind} 1", f"{kind} 2"], [kind]) == [two]


def test_a_person_keeps_their_name_even_with_a_namesakes_number():
    assert by_kind(["Ug", "Ug 2", "Toeskin", "Ape 3"], ["Toeskin", "Ape"]) == ["Ug", "Ug 2", "Toeskin", "an ape"]
