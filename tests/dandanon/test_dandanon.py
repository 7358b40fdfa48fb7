from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import GmkitError, Rules, dandanon
from gmkit.dandanon import STATS
from gmkit.dandanon.classes import ClassBonus


def sheet(*rolls):
    return dict(zip(["PSTR", "MDEX", "AGIL", "HLTH", "MSTR", "INTL", "MEMR", "PBUT", "SIZE"], rolls, strict=True))


def bonuses(text):
    return {part.rpartition(" ")[0]: int(part.rpartition(" ")[2]) for part in text.split(", ") if part}


TIM, OLANIA = sheet(14, 10, 16, 15, 17, 20, 18, 16, 9), sheet(13, 18, 12, 8, 13, 17, 20, 17, 9)


def test_tim_and_olania_come_out_as_printed():
    assert dandanon.character("hill elf", TIM).stats == sheet(12, 10, 17, 14, 17, 21, 20, 17, 6)
    assert dandanon.character("human", OLANIA).stats == OLANIA


def test_olania_fails_to_move_the_boulder():
    _, roll = dandanon.character("human", OLANIA).stat_roll("PSTR", 3, roll=46)
    assert (roll.chance, roll.success) == (39, False)


@pytest.mark.parametrize(
    ("stat", "multiplier", "roll", "increase", "after"),
    [
        ("MSTR", 1, 17, 47, 17),
        ("MSTR", 1, 17, 3, 18),
        ("MSTR", 1, 17, 4, 17),
        ("MSTR", 1, 18, 1, 17),
        ("MSTR", 2, 1, 1, 17),
        ("MEMR", 1, 1, 1, 20),
    ],
)
def test_a_statistic_rises_only_after_a_success_at_times_one(stat, multiplier, roll, increase, after):
    tim, _ = dandanon.character("hill elf", TIM).stat_roll(stat, multiplier, roll=roll, increase_roll=increase)
    assert tim.stats[stat] == after and tim.rolls == TIM


def test_handedness():
    assert [dandanon.handedness(d20, 3) for d20 in (4, 2, 3)] == ["right-handed", "left-handed", "ambidextrous"]


ELF = "Creaturewise 10, Spot Hidden 15, Listen 15, Run 10, Sneak 20, Sing 15, Dance 15"
# The statistics when every roll is 10 but SIZE, which is 9; dark vision; lifespan; bonuses.
RACES = {
    "Human": ((10, 10, 10, 10, 10, 10, 10, 10, 9), 0, 75, "Townwise 20, Bargain 15, Oratory 15, Profession 10"),
    "High Elves": ((8, 11, 11, 8, 10, 13, 12, 12, 8), 0, 1500, f"{ELF}, Woodwise 10, Mythology 15"),
    "wood-elf": ((8, 11, 12, 10, 10, 10, 12, 11, 7), 0, 1000, f"{ELF}, Woodwise 20"),
    "Hill Elf": ((8, 10, 11, 9, 10, 11, 12, 11, 6), 20, 1200, f"{ELF}, Woodwise 10, Rockwise 20"),
    "Dockalfar": ((8, 11, 11, 9, 10, 10, 12, 13, 7), 40, 1000, f"{ELF}, Rockwise 20, Oratory 10"),
    "Half Elf": ((9, 10, 11, 9, 10, 10, 11, 11, 9), 0, 750, None),
    "Halflings": (
        (5, 12, 11, 13, 11, 10, 10, 10, 5),
        0,
        100,
        "Townwise 15, Rockwise 5, Sneak 15, Hide 15, Pick Pocket 15, Sing 10, Listen 10",
    ),
    "Goblin": ((11, 10, 11, 12, 10, 7, 10, 4, 5), 0, 120, "Rockwise 20, Sneak 15, Hide 15, Smell 30"),
    "Hobgoblin": (
        (10, 8, 13, 11, 11, 8, 10, 7, 7),
        0,
        250,
        "Woodwise 25, Apothecary 25, Jump 10, Tumble 10, Sneak 5, Hide 5, Hunt 5",
    ),
    "Dwarfs": (
        (12, 9, 9, 12, 11, 9, 10, 6, 8),
        0,
        275,
        "Rockwise 30, Profession 20, Oratory 15, Bargain 15, Gambling 20, Mechanical 15",
    ),
    "Orcs": (
        (12, 9, 10, 14, 9, 6, 10, 2, 10),
        40,
        70,
        "Rockwise 20, Weapon 20, Profession 15, Smell 20, Hunt 15, Track 15",
    ),
    "Beast Folk": ((11, 9, 12, 12, 10, 8, 9, 5, 10), 0, 140, "Woodwise 15, Creaturewise 15, Smell 20, Run 15, Hunt 15"),
    "Cornish Ogres": ((12, 8, 8, 13, 10, 11, 9, 8, 11), 0, None, ""),
}


@pytest.mark.parametrize("race", RACES)
def test_each_race_is_as_printed(race):
    stats, vision, lifespan, skills = RACES[race]
    made = dandanon.character(race, sheet(*[10] * 8, 9))
    assert (made.stats, made.dark_vision, made.lifespan) == (sheet(*stats), vision, lifespan)
    assert skills is None or dandanon.races.total(made.racial_bonuses) == bonuses(skills)


def test_halves_round_up_and_nothing_falls_below_one():
    assert dandanon.race("halfling").modify("PSTR", 9) == 5
    assert dandanon.race("hobgoblin").modify("INTL", 6) == 5
    assert dandanon.race("ork").modify("PBUT", 3) == 1


@pytest.mark.parametrize(
    ("upbringing", "sneak", "bargain", "rank"),
    [("mixed", 10, 8, "Outcast"), ("elven", 20, 0, "Outcast"), ("human", 0, 15, "Beggar")],
)
def test_a_half_elf_takes_after_their_upbringing(upbringing, sneak, bargain, rank):
    made = dandanon.character("half elf", TIM, strain="hill elf", upbringing=upbringing, class_roll=1)
    racial = dandanon.races.total(made.racial_bonuses)
    assert (racial.get("Sneak", 0), racial.get("Bargain", 0), made.social_class.name, made.dark_vision) == (
        sneak,
        bargain,
        rank,
        10,
    )


HUMANS = (
    "Beggar 5, Rural Plebeian 30, Urban Plebeian 50, Small Landowner 65, Artisan 80, Poor Merchant 90, "
    "Rich Merchant 95, Lower Aristocracy 97, Higher Aristocracy 99, Royal Aristocracy 100"
)
ELVES = "Outcast 4, Plebeian 39, Artisan 64, Leader 79, Merchant 89, Aristocracy 99, Royal Aristocracy 100"
CLASSES = {  # each class with its highest roll
    "human, halfling": HUMANS,
    "high elf, wood elf, hill elf, dockalfar, half elf": ELVES,
    "goblin": "Hermit 14, Plebeian 74, Farmer 89, Artisan 94, Chieftain 100",
    "hobgoblin": "Hermit 9, Plebeian 59, Farmer 79, Artisan 89, Merchant 94, Chieftain 100",
    "dwarf": "Hermit 4, Plebeian 54, Artisan 74, Merchant 89, Leader 99, Royalty 100",
    "ork, beastfolk": "Hermit 14, Plebeian 39, Warrior 69, Artisan 94, Chieftain 100",
    "cornish ogre": "Hermit 100",
}


@pytest.mark.parametrize("races", CLASSES)
def test_every_roll_on_every_class_table(races):
    expected = [next(name for name, high in bonuses(CLASSES[races]).items() if roll <= high) for roll in range(1, 101)]
    for race in races.split(", "):
        assert [dandanon.social_class(race, roll).name for roll in range(1, 101)] == expected


def test_each_row_of_class_bonuses_is_as_printed():
    printed = {
        "Beggar": ("Townwise 30, Pick Pocket 10, Bargain 10", 1, 20, "Sp", 0),
        "Outcast": ("Disguise 20, Sneak 20, Hide 10", 1, 20, "Gp", 0),
        "Hermit": ("Hunt 25, Track 20, Apothecary 5", 1, 12, "Gp", 0),
        "Rural Plebeian": ("Woodwise 20, Creaturewise 15, Hunt 15", 10, 40, "Gp", 0),
        "Urban Plebeian": ("Townwise 20, Bargain 15, General Knowledge 15", 10, 40, "Gp", 0),
        "Farmer": ("Woodwise 20, Creaturewise 10, Bargain 20", 20, 100, "Gp", 10),
        "Artisan": ("Profession 20, Bargain 10, Mechanical 20", 50, 150, "Gp", 10),
        "Warrior": ("Weapon 20, Grapple 20, Treat Wound 10", 10, 60, "Gp", 0),
        "Poor Merchant": ("Oratory 20, Bargain 20, Townwise 10", 50, 150, "Gp", 20),
        "Rich Merchant": ("Oratory 10, Bargain 20, Valuer 20", 100, 400, "Gp", 40),
        "Leader": ("Oratory 30, General Knowledge 10, Track 10", 50, 150, "Gp", 20),
        "Chieftain": ("Oratory 15, Weapon 20, Hunt 20", 100, 300, "Gp", 10),
        "Lower Aristocracy": ("Etiquette 20, Heraldry 30, Weapon 15", 150, 500, "Gp", 20),
        "Higher Aristocracy": ("Etiquette 40, Heraldry 20, Oratory 15", 250, 750, "Gp", 40),
        "Royalty": ("Etiquette 20, Heraldry 20, Ride 50", 500, 1000, "Gp", 60),
    }
    rows = {
        name: (row.bonuses, row.least, row.most, row.coin, row.read_write)
        for name, row in Rules().rows(ClassBonus).items()
    }
    assert rows == {name: (bonuses(text), *rest) for name, (text, *rest) in printed.items()}


@pytest.mark.parametrize(
    ("race", "roll", "row"),
    [
        ("dwarf", 20, "Urban Plebeian"),
        ("hill elf", 20, "Urban Plebeian"),
        ("dockalfar", 20, "Urban Plebeian"),
        ("goblin", 20, "Rural Plebeian"),
        ("high elf", 85, "Poor Merchant"),
        ("high elf", 95, "Lower Aristocracy"),
        ("human", 60, "Farmer"),
        ("human", 100, "Royalty"),
    ],
)
def test_a_class_without_a_row_borrows_one(race, roll, row):
    assert dandanon.social_class(race, roll).counts_as == row


def test_a_repaired_table_says_so_and_a_dockalfar_player_is_an_outcast():
    assert dandanon.social_class("human", 90).note and dandanon.social_class("ogre", 50).note
    assert dandanon.character("dockalfar", class_roll=100).social_class.name == "Outcast"


def test_money_covers_its_range_and_a_d100_has_bounds():
    assert {dandanon.social_class("goblin", 1, seed=seed).money for seed in range(200)} == set(range(1, 13))
    for roll in (0, 101):
        with pytest.raises(GmkitError, match="from 1 to 100"):
            dandanon.social_class("human", roll)


def test_race_class_and_hobbies_add_and_keep_their_sources():
    smith = dandanon.character("dwarf", class_roll=60, profession="Smith").award("mechanical", 5)
    assert [smith.skill_bonuses[skill] for skill in ("Smith", "Mechanical", "Bargain", "R/W")] == [40, 40, 25, 10]
    assert smith.sources_of("Mechanical") == "Dwarf 15, Artisan 20, Hobby 5"


@pytest.mark.parametrize(
    ("at_the_limit", "stat"),
    [
        ({"PSTR": 15, "SIZE": 5}, "PSTR"),
        ({"PSTR": 15, "HLTH": 10}, "PSTR"),
        ({"AGIL": 15, "SIZE": 15}, "AGIL"),
        ({"AGIL": 15, "MDEX": 5}, "AGIL"),
    ],
)
def test_the_four_limits_are_inclusive(at_the_limit, stat):
    rolls = dict.fromkeys(STATS, 12) | at_the_limit
    assert dandanon.character("human", rolls).stats == rolls
    with pytest.raises(GmkitError, match=f"{stat} 16 is too high.*which is 15"):
        dandanon.character("human", rolls | {stat: 16})


def legal(pstr, size, hlth, agil, mdex):
    return pstr <= size + 10 and pstr <= hlth + 5 and agil <= 30 - size and agil <= mdex + 10


@pytest.mark.sweep
@given(st.lists(st.integers(2, 20) | st.integers(16, 20), min_size=9, max_size=9), st.sampled_from(list(STATS)))
def test_allocation_is_legal_whenever_any_is(rolls, first):
    if not any(legal(*five) for five in permutations(rolls, 5)):
        with pytest.raises(GmkitError, match="no legal allocation"):
            dandanon.allocate(rolls)
        return
    placed = dandanon.allocate(rolls, [first])
    assert sorted(placed.values()) == sorted(rolls)
    assert legal(*(placed[stat] for stat in ("PSTR", "SIZE", "HLTH", "AGIL", "MDEX")))


def test_a_priority_gets_the_best_roll_and_nine_twenties_get_none():
    assert dandanon.allocate(list(TIM.values()), ["INTL", "MEMR"]).items() >= {"INTL": 20, "MEMR": 18}.items()
    with pytest.raises(GmkitError, match="no legal allocation"):
        dandanon.allocate([20] * 9)


@pytest.mark.parametrize(("pick_two", "mean"), [(False, 11), (True, 13.475)])
def test_the_nine_rolls(pick_two, mean):
    rolls = [roll.total for seed in range(200) for roll in dandanon.nine_rolls(seed, pick_two=pick_two)]
    assert (len(rolls), sum(rolls) / len(rolls)) == (1800, pytest.approx(mean, abs=0.3))


def test_a_crowd_and_a_village_are_frames():
    assert dandanon.crowd(seed=1)["race"].nunique() == 13
    assert dandanon.village("goblin", 2000, seed=1)["class"].value_counts(normalize=True)["Plebeian"] == pytest.approx(
        0.6, abs=0.04
    )


@pytest.mark.parametrize(("typed", "kept"), [("Humans", "human"), (" elven", "elven")])
def test_an_upbringing_is_kept_under_its_own_name_however_it_is_typed(typed, kept):
    assert dandanon.character("half elf", upbringing=typed, seed=1).upbringing == kept
