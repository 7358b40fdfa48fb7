"""Villages, and the ages, looks, wants and quirks of Dandanon's people."""

from collections import Counter

import pytest

from gmkit import GmkitError, dandanon
from gmkit.dandanon.colour import COLOURS, colour
from gmkit.dandanon.villages import Trade
from gmkit.rules import BUILT_IN

HUMANS = {  # the widths of the printed table's rows
    "Beggar": 5,
    "Rural Plebeian": 25,
    "Urban Plebeian": 20,
    "Small Landowner": 15,
    "Artisan": 15,
    "Poor Merchant": 10,
    "Rich Merchant": 5,
    "Lower Aristocracy": 2,
    "Higher Aristocracy": 2,
    "Royal Aristocracy": 1,
}
RACES = list(BUILT_IN.rows(dandanon.Race))


@pytest.mark.sweep
def test_a_large_village_has_the_printed_shares_and_no_name_twice():
    frame = dandanon.village("human", 10_000, seed=1)
    assert list(frame.columns[:5]) == ["roll", "class", "money", "coin", "read_write"]
    assert len(frame) == frame["name"].nunique() == 10_000 and frame.attrs["name"]
    for name, percent in HUMANS.items():
        spread = (percent * (100 - percent)) ** 0.5
        assert abs((frame["class"] == name).sum() - 100 * percent) < 4 * spread
    assert frame[frame["class"] == "Beggar"]["roll"].between(1, 5).all()
    assert set(frame[frame["class"] == "Beggar"]["money"]) == set(range(1, 21))


@pytest.mark.parametrize("people", [1, 2, 7, 100])
def test_a_village_has_exactly_its_people_and_each_name_starts_differently(people):
    frame = dandanon.village(RACES, people, seed=people)
    assert len(frame) == frame["name"].str[:4].nunique() == people
    assert frame.equals(dandanon.village(RACES, people, seed=people))


def test_races_mix_in_their_shares():
    assert dandanon.found_village({"human": 4, "dwarves": 1}, 100).races == {"Human": 80, "Dwarf": 20}
    for wrong in ([], {"human": 0}, {"human": -1}, ["troll"]):
        with pytest.raises(GmkitError):
            dandanon.village(wrong)


@pytest.mark.parametrize("race", RACES)
def test_households_are_believable_and_words_suit_their_people(race):
    village = dandanon.found_village(race, 400, seed=2)
    life = dandanon.race(race).lifespan or 75
    named = {each.name: each for each in village}
    for each in named.values():
        years = each.age * 75 / life
        parents = [named[name] for name in (each.mother, each.father) if name]
        assert each.age <= life and each.look and each.want and each.quirk
        assert all(one.household == each.household and one.age - each.age >= life * 17 / 75 for one in parents)
        assert not each.mate or (named[each.mate].mate == each.name and years >= 18)
        assert years >= 18 or each.social_class in [one.social_class for one in parents]
        assert bool(each.trade) == (years >= 12) or 11 < years < 13
        rank = village.ranks[village.people[each.number].rank]
        assert years < 19 or rank.counts_as in BUILT_IN.rows(Trade)[each.trade].classes
        for field, kind in COLOURS.items():
            row = BUILT_IN.rows(kind)[getattr(each, field)]
            assert row.youngest - 1 <= years < row.oldest + 2 and race in (row.races or [race])
            assert rank.counts_as in (row.classes or [rank.counts_as])
    sizes = Counter(each.household for each in named.values())
    assert all(sizes[each.household] == 1 for each in named.values() if each.social_class == "Hermit")


def test_a_villagers_statistics_are_legal_repeat_and_agree_with_their_row():
    village = dandanon.found_village(RACES, 60, seed=3)
    for each in village:
        person = village.character(each.number)
        assert person == village.character(each.number) and not dandanon.broken_limits(person.rolls)
        assert (person.name, person.race, person.age, person.profession) == (each.name, each.race, each.age, each.trade)
        assert (person.social_class.name, person.social_class.money) == (each.social_class, each.money)


def test_there_are_sixty_of_each_and_they_name_only_real_races_and_classes():
    classes = BUILT_IN.rows(dandanon.classes.ClassBonus)
    for kind in (*COLOURS.values(), Trade):
        rows = BUILT_IN.rows(kind).values()
        assert len(rows) >= 60
        assert all(set(row.races) <= set(RACES) and set(row.classes) <= set(classes) for row in rows)


def test_a_player_gets_only_an_age_and_colour_changes_no_number():
    player, other = dandanon.character("high elf", seed=1), dandanon.npc("ogre", seed=1)
    assert 360 <= player.age <= 620 and (player.look, player.want, player.quirk) == ("", "", "")
    assert 18 <= other.age < 75 and other.lifespan is None and other.look and other.want and other.quirk
    again = colour(other, 1)
    assert {field for field, value in again if value != getattr(other, field)} == {"look", "want", "quirk"}


def test_new_names_start_unlike_those_that_are_taken():
    names = []
    for seed in range(60):
        names.append(dandanon.npc(seed=seed, taken=names).name)
    assert len({name[:3] for name in names}) == 60
