import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import GmkitError, Rules, hominid
from gmkit.hominid.characters import Species, budget
from gmkit.hominid.gear import Good, Weapon
from gmkit.hominid.skills import base

SCORES = {"STR": 14, "CON": 12, "SIZ": 13, "INT": 10, "POW": 11, "DEX": 15, "CHA": 7}


@pytest.mark.parametrize(("strength", "size", "bonus"), [(14, 13, 2), (16, 8, 2), (12, 12, 0), (13, 3, 1), (14, 16, 3)])
def test_damage_bonus_is_half_the_points_above_twelve(strength, size, bonus):
    assert hominid.damage_bonus(strength, size) == bonus


def test_hit_points_and_the_budget_round_up():
    assert (hominid.hit_points(12, 13), hominid.hit_points(11, 9), budget(11), budget(10)) == (13, 10, 6, 5)


def test_each_species_has_its_printed_dice():
    dice = {name: [getattr(row, key) for key in SCORES] for name, row in Rules().rows(Species).items()}
    assert dice == {
        "Human": ["3D6"] * 7,
        "Giant": ["4D6", "3D6", "4D6", "3D4", "3D6", "3D4", "3D6"],
        "Apeman": ["3D6", "4D6", "3D4", "3D4", "3D6", "4D6", "3D6"],
    }


def test_each_skill_starts_at_its_printed_sum():
    # Each characteristic is a digit of its own, so that a sum shows which were counted, and how often.
    STR, CON, INT, POW, DEX, CHA = (10**n for n in range(6))
    scores = {"STR": STR, "CON": CON, "INT": INT, "POW": POW, "DEX": DEX, "CHA": CHA, "SIZ": 10**7}
    printed = {
        "Jump": STR + DEX + POW,
        "Climb": STR + DEX + CON,
        "Listen See Tracking": INT + 2 * POW,
        "Sneak Hide": INT + 2 * DEX,
        "Healing Foraging Medicines Poisons": 2 * INT + POW,
        "Swim": STR + 2 * CON,
        "Evasion": POW + 2 * DEX,
        "Theft Traps Art": INT + POW + DEX,
        "Firemaking Flintknapping Carving Cudgel Unarmed Paddling": STR + INT + DEX,
        "Trading Empathy": INT + POW + CHA,
        "Signs": 2 * INT + DEX,
        "Memory": 3 * INT,
        "Ceremony": INT + 2 * CHA,
    }
    expected = {skill: score for skills, score in printed.items() for skill in skills.split()}
    assert {skill: base(skill, scores) for skill in expected} == expected


def test_weapons_have_their_printed_numbers():
    rows = {
        name: (row.damage, row.hp, row.value, row.range)
        for name, row in Rules().rows(Weapon).items()
        if not row.discovery
    }
    assert rows == {
        "Unarmed": ("1D3", None, 0, 0),
        "Stick": ("1D4", "2D4", 0, 15),
        "Rock": ("1D4", "2D6", 0, 15),
        "Cudgel": ("1D6", "2D6", 1, 15),
        "Large club": ("1D8", "2D8", 3, 0),
        "Wood knife": ("1D6", "2D6", 2, 0),
        "Bone knife": ("1D4+1", "2D4", 3, 0),
        "Stone knife": ("1D6+1", "2D6", 4, 0),
        "Wood spear": ("1D8", "2D6", 3, 20),
        "Fire-hardened spear": ("1D8+1", "2D8", 4, 20),
        "Stone-tipped spear": ("1D8+2", "2D6", 5, 20),
        "Antler pick": ("1D6+1", "2D6", 4, 0),
        "Hand axe": ("1D4+2", "2D8", 4, 0),
        "Hafted axe": ("1D6+2", "2D6", 5, 0),
    }


def test_armour_and_goods_have_their_printed_numbers():
    printed = {
        1: "Wood bead",
        2: "Skin loincloth, Fur leg wraps, Fur arm wraps, Fur foot wraps, Skin mat, Flint firemaker, Sinew, Bone bead",
        3: "Fur hood, Flint scraper, Skin sack",
        4: "Skin tunic, Fur cloak, Fur blanket, Bone borer, Wood bowl, Precious stone, Small carving",
        5: "Tough skins",
        6: "Light furs",
        7: "Thick furs, Large carving",
    }
    rows = Rules().rows(Good)
    values = {name: row.value for name, row in rows.items() if row.value and not row.discovery}
    assert values == {name: value for value, names in printed.items() for name in names.split(", ")}
    armour = {name: row.protection for name, row in rows.items() if row.protection}
    assert armour == {"Tough skins": 1, "Light furs": 2, "Thick furs": 3}


def assert_legal(person):
    scores = person.characteristics
    assert person.max_hp == -(-(scores["CON"] + scores["SIZ"]) // 2)
    assert sum(item.value for item in person.gear) <= -(-scores["POW"] // 2)
    gains = [score - base(skill, scores) for skill, score in person.skills.items()]
    assert len([gain for gain in gains if gain]) == 5
    assert set(gains) <= {0, *range(10, 41, 5)}


@given(st.sampled_from(["human", "Giants", "APEMEN"]), st.integers(0, 10**6))
def test_a_character_made_in_a_tap_is_legal(species, seed):
    assert_legal(hominid.character(species, seed))


def test_typed_dice_make_the_character():
    hero = hominid.character(
        characteristics=SCORES, experience={"hide": 8, "Cudgel": 2}, goods=["Tough skins", "Cudgel"]
    )
    assert (hero.skills["Hide"], hero.skills["Cudgel"], hero.armour, hero.damage_bonus) == (40 + 40, 39 + 10, 1, 2)


@pytest.mark.parametrize(
    ("choices", "rule"),
    [
        ({"experience": ["Jump", "Climb", "See", "Hide", "Swim", "Theft"]}, "five skills"),
        ({"experience": ["Jump", "jump"]}, "different"),
        ({"experience": ["Art"]}, "magic skill"),
        ({"experience": {"Jump": 9}}, "from 2 to 8"),
        ({"goods": ["Thick furs"]}, "half of POW 11, which is 6"),
        ({"goods": ["Bow"]}, "discovery"),
        ({"characteristics": {"STR": 19}}, "from 3 to 18"),
        ({"name": "  "}, "cannot be empty"),
        ({"species": "gaint"}, "Did you mean Giant"),
    ],
)
def test_an_illegal_choice_is_refused_with_its_rule(choices, rule):
    with pytest.raises(GmkitError, match=rule):
        hominid.character(**{"characteristics": SCORES, **choices})


def test_one_armour_is_worn_and_clothes_do_not_protect():
    bare = hominid.character(characteristics=SCORES, goods=["Fur cloak"])
    wrapped = hominid.give(bare, hominid.item("Tough skins"), hominid.item("Light furs"))
    assert (bare.armour, wrapped.armour, hominid.drop(wrapped, "Light furs").armour) == (0, 2, 1)


def test_a_paper_character_is_taken_as_it_stands():
    goods = "cudgel HP 8, Thick furs; Hafted axe (15), A red feather"
    ug = hominid.from_paper("Ug", "human", SCORES | {"STR": 21}, skills="listen 99, Art 60%", goods=goods, hp=3)
    assert (ug.hp, ug.max_hp, ug.armour, ug.damage_bonus) == (3, 13, 3, 5)
    assert (ug.skills["Listen"], ug.skills["Art"], ug.skills["See"]) == (99, 60, 32)
    assert [(item.name, item.hp) for item in ug.gear] == [
        ("Cudgel", 8),
        ("Thick furs", None),
        ("Hafted axe", 15),
        ("A red feather", None),
    ]


def test_what_follows_from_a_characteristic_moves_with_it():
    before = hominid.character(characteristics=SCORES, experience={"Swim": 4})
    after = hominid.edit(before, characteristics={"CON": 16, "STR": 18})
    assert (after.hp, after.damage_bonus, after.skills["Swim"]) == (15, 4, 18 + 2 * 16 + 20)


def test_a_paper_characters_skills_are_read_in_the_books_style_and_must_be_real():
    assert hominid.from_paper("Ug", "human", SCORES, skills="Listen 65% Wood spear 70%").skills["Wood spear"] == 70
    with pytest.raises(GmkitError, match="no skill called “Evade”"):
        hominid.from_paper("Ug", "human", SCORES, skills="Evade 50")
