"""Whom a tie, a look, a want or an attitude suits."""

import pytest
from small_tribes import LOWEST, band, child, happens, has_chance, live, man, men, told, with_lists, woman

from gmkit import GmkitError
from gmkit.hominid.attitudes import Attitude, first_attitudes, roll_attitude, written_attitudes
from gmkit.hominid.colour import Want, colour, colour_all, roll_trait
from gmkit.hominid.ties import Tie, TieWords, first_ties
from gmkit.rules import BUILT_IN

FEAR = Tie(who="Man 1", words="fears", whom="Man 2")


def wants(*rows):
    return with_lists({Want: rows})


@pytest.mark.parametrize(
    ("hers", "his", "close"),
    [
        ({}, {}, False),
        ({"family": "Elk"}, {"family": "Owl"}, False),
        ({"family": "Elk"}, {"family": "Elk"}, True),
        ({"mate": "Bo"}, {}, True),
        ({"father": "Bo"}, {}, True),
        ({"mother": "Ma"}, {"mother": "Ma"}, True),
    ],
)
def test_a_tie_for_two_who_are_apart_suits_no_close_kin(hers, his, close):
    pair = woman("Ama", **hers), man("Bo", **his)
    assert TieWords(name="envies", bond="apart").suits(*pair) != close
    assert TieWords(name="envies").suits(*pair)


@pytest.mark.parametrize(
    ("hers", "his", "suits"),
    [
        ({"age": 18}, {"age": 28}, True),
        ({"age": 18}, {"age": 29}, False),
        ({"age": 17}, {"age": 18}, False),
        ({"age": None}, {"age": 70}, True),
        ({"age": 70}, {"age": None}, True),
        ({"age": None, "group": "child"}, {}, False),
        ({"role": "Slave"}, {}, False),
        ({}, {"role": "Shaman"}, False),
    ],
)
def test_love_is_for_free_adults_of_eighteen_within_ten_years(hers, his, suits):
    love = TieWords(name="loves", bond="love", who="child; adult; old")
    assert love.suits(woman("Ama", **hers), man("Bo", **his)) == suits


@pytest.mark.parametrize(("members", "ties"), [(1, 0), (9, 1), (10, 2), (20, 3)])
def test_a_new_tribe_has_a_tie_and_another_for_every_ten(members, ties):
    assert len(first_ties(men(members), 1, BUILT_IN)) == ties


def test_a_year_may_bring_a_tie_while_there_are_fewer_than_a_new_tribe_has():
    tribe = band(*men(9), ties=(FEAR,))
    year = live(tribe, {"tie": LOWEST})
    assert has_chance(30, "tie", tribe) and not happens("tie", band(*men(8), ties=(FEAR,)))
    assert told(year, "tie") == [f"Talk at the fire: {year.tribe.ties[1]}"]


def test_a_new_tie_needs_two_who_are_free_and_outlive_the_year():
    assert happens("tie", band(*men(2)))
    assert not happens("tie", band(*men(2)), {"death Man 1": LOWEST})
    assert not happens("tie", band(*men(1)))


@pytest.mark.parametrize(
    ("details", "want"), [({"turns": 3}, "Milk"), ({"turns": 4}, "A sling"), ({"turns": 4, "locked": True}, "Milk")]
)
def test_a_babys_want_is_outgrown_at_four(details, want):
    lists = {Want: [Want(name="Milk", ages="baby"), Want(name="A sling")]}
    assert live(band(child("Bo", want="Milk", **details)), lists=lists).tribe["Bo"].want == want


def test_a_year_gives_no_traits_to_someone_whom_it_has_not_changed():
    assert not live(band(man("Bo"))).tribe["Bo"].colour


def test_a_slaves_want_and_a_persons_own_come_before_all_others():
    common = [Want(name=f"Want {number}") for number in range(40)]
    rules = wants(*common, Want(name="Freedom", roles="Slave; Scout"), Want(name="A cure", person="Sage"))
    for seed in range(3):
        assert colour(man("Bo", role="Slave"), seed, rules).want == "Freedom"
        assert colour(man("Sage"), seed, rules).want == "A cure"
    assert {colour(man("Bo", role="Scout"), seed, rules).want for seed in range(3)} != {"Freedom"}


def test_a_want_is_shared_when_there_is_no_other_and_left_empty_when_none_suits():
    rules = wants(Want(name="Honey", sex="Male"))
    assert colour(man("Bo"), 1, rules, unlike=[man("Ug", want="Honey")]).want == "Honey"
    assert colour(woman("Ama"), 1, rules).want == ""
    with pytest.raises(GmkitError, match="no other want that suits Bo"):
        roll_trait(man("Bo", want="Honey"), "want", 1, rules)


def test_a_new_tribes_members_get_new_traits_but_for_the_kept():
    kept, new = man("Bo", want="Sleep"), man("Ug", want="Sleep")
    members = colour_all([kept, new], 1, wants(Want(name="Honey")), keep=[kept])
    assert [each.want for each in members] == ["Sleep", "Honey"]


def test_a_notable_tribe_has_the_attitudes_that_are_written_for_it():
    rows = [Attitude(name="Calm"), Attitude(name="Odd", toward="Owls")]
    rows += [Attitude(name="Sore", tribe="Elks", toward="Owls"), Attitude(name="Smug", tribe="Owls", toward="Elks")]
    rules = with_lists({Attitude: rows})
    assert written_attitudes("Elks", rules) == {"Owls": "Sore"} and written_attitudes("", rules) == {}
    assert first_attitudes("Elks", 1, rules)["The party"] in ("Calm", "Odd")


def test_with_no_other_attitude_to_roll_the_old_one_stays_or_it_is_wary():
    rules = with_lists({Attitude: []})
    assert (roll_attitude(1, rules), roll_attitude(1, rules, unlike="Calm")) == ("Wary", "Calm")
