"""How many of one foe a party can take on."""

from dataclasses import FrozenInstanceError

import pytest
from sure_fights import foe, hero, stated_odds

from gmkit import GmkitError, hominid
from gmkit.hominid.gathering import Post
from gmkit.hominid.ladder import Ladder

LADDER = Ladder("Ape", (stated_odds(0.9, 0.1), stated_odds(0.6, 0.5), stated_odds(0.2, 0.8)))


def climbed(wins, against=None, **options):
    """A ladder whose rungs have these chances to win, and what was asked for at each rung."""
    asked, wins = [], iter(wins)

    def odds_of(party, foes, fights, **options):
        asked.append({"foes": foes, "fights": fights} | options)
        return stated_odds(next(wins))

    return hominid.how_many(hero(), against or foe(), odds_of=odds_of, **options), asked


def test_each_rung_is_a_fight_against_one_foe_more():
    # Against n foes, the hero takes 1 + 2 + … + (n − 1) damage.
    ladder = hominid.how_many(hero(), foe(), 4)
    assert [rung.hp_left for rung in ladder.rungs] == [10, 9, 7, 4, 0]
    assert ladder.most(0) == 4


@pytest.mark.parametrize(
    ("wins", "rungs"),
    [([0, 0, 0, 0], 3), ([1, 1, 0.02, 0], 3), ([1, 0, 0.021, 0, 0], 4), ([1] * 40, 30)],
)
def test_the_ladder_has_three_to_thirty_rungs_and_ends_at_a_chance_of_one_in_fifty(wins, rungs):
    ladder, _ = climbed(wins)
    assert [rung.win for rung in ladder.rungs] == wins[:rungs]


@pytest.mark.parametrize(("others", "sizes"), [(96, [97, 98, 99, 100]), (99, [100])])
def test_the_ladder_ends_when_the_foes_side_is_full(others, sizes):
    _, asked = climbed([1] * 9, beside=[foe()] * others)
    assert [len(each["foes"]) for each in asked] == sizes


def test_a_side_that_is_full_before_the_first_rung_is_refused():
    with pytest.raises(GmkitError, match="not 1 and 101"):
        hominid.how_many(hero(), foe(), 1, beside=[foe()] * 100)


def test_two_foes_cannot_both_be_the_one_that_grows():
    with pytest.raises(GmkitError, match="Name one foe"):
        hominid.how_many(hero(), "2 apes")


def test_the_copies_join_the_others_at_their_post_and_only_the_first_is_in_the_pit():
    ladder, asked = climbed([0] * 3, "ape at 30 m in a pit", beside="slaver")
    assert ladder.foe == "Ape"
    assert [(each.name, post) for each, post in asked[1]["foes"]] == [
        ("Slaver", Post()),
        ("Ape", Post(30, in_pit=True)),
        ("Ape", Post(30)),
    ]


def test_a_saved_foe_is_copied_as_they_are_now():
    _, asked = climbed([0] * 3, foe(hp=3).but(name="Grub", id="grub"))
    assert [(each.name, each.hp, each.id) for each, _ in asked[1]["foes"]] == [("Grub", 3, "")] * 2


def test_every_rung_is_played_10_000_times_by_the_given_tactics():
    _, asked = climbed([0] * 3, defence="parry", watch=print)
    assert [(each["fights"], each["defence"], each["watch"]) for each in asked] == [(10_000, "parry", print)] * 3


@pytest.mark.parametrize(
    ("risk", "most", "ends_early"), [(0.09, 0, False), (0.1, 1, False), (0.79, 2, False), (0.8, 3, True)]
)
def test_the_most_foes_within_a_risk_may_be_only_where_the_ladder_ends(risk, most, ends_early):
    assert (LADDER.most(risk), LADDER.ends_early(risk)) == (most, ends_early)


def test_a_ladder_reads_as_a_line_or_a_table_and_cannot_be_changed():
    assert repr(LADDER) == "<Odds against 1 to 3 of Ape>"
    table = {"foes": [1, 2, 3], "win": [0.9, 0.6, 0.2], "any_death": [0.1, 0.5, 0.8]}
    assert LADDER.to_frame().to_dict("list") == table
    with pytest.raises(FrozenInstanceError):
        LADDER.foe = "Slaver"
