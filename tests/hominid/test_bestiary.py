import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import GmkitError, hominid
from gmkit.hominid.bestiary import blocks

# Characteristics from STR on; HP and armour; attacks; skills.
PRINTED = {
    "Ape": (
        "3D6+6 3D6 4D6 2D6 3D6 3D6+6",
        12,
        0,
        "Fist 30 2D4, Bite 30 1D8",
        "Climb 90, Evasion 35, Tree swinging 80, Hide 40, Listen 40",
    ),
    "Aurochs": ("4D6+20 3D6+6 4D6+24 1D4+1 2D6 2D6", 27, 2, "Charge 35 5D6", "Listen 25, Scent foe 30"),
    "Sabretooth": (
        "4D6+20 3D6 5D6+12 1D4+1 3D6 3D6+6",
        20,
        2,
        "Claw 55 3D6, Bite 40 4D6",
        "Hide 55, Sneak 60, Listen 40",
    ),
    "Mammoth": ("5D6+24 3D6+16 5D6+32 1D6 2D6+6 2D6", 32, 8, "Stomp 50 6D6, Tusk 55 4D6", "Listen 45, Scent foe 35"),
    "Raptor": (
        "5D6+12 3D6+6 4D6+12 1D4+1 2D6 4D6",
        21,
        3,
        "Bite 55 4D6, Claw 45 5D6, Leap 40 6D6",
        "Listen 40, Hide 30, Sneak 55, Jump 70",
    ),
    "T-Rex": ("7D6+32 4D6+21 4D6+32 1D4 2D6+6 2D6+6", 41, 9, "Bite 50 7D6, Kick 40 6D6", "Scent foe 75, Listen 50"),
    "Toeskin": (
        "9 11 9 16 14 13 14",
        10,
        0,
        "Cudgel 46 1D6, Bone knife 53 1D4+1, Unarmed 38 1D3",
        "Listen 65, See 57, Sneak 52, Hide 73, Healing 82, Evasion 46, Firemaking 65, Carving 52, Art 77, "
        "Medicines 63, Signs 48, Empathy 85, Swim 31",
    ),
    "Fisher": (
        "11 12 10 11 8 13 12",
        11,
        0,
        "Wood spear 55 1D8, Wood knife 45 1D6, Unarmed 35 1D3",
        "See 60, Sneak 50, Swim 70, Evasion 40, Trading 45",
    ),
    "Slaver": (
        "14 10 16 7 9 8 9",
        13,
        1,
        "Large club 55 1D8, Rock 45 1D4, Unarmed 29 1D3",
        "Evasion 45, Theft 40, Tracking 60, Traps 50",
    ),
}


@pytest.mark.parametrize("name", PRINTED)
def test_each_block_is_as_printed(name):
    dice, hp, armour, attacks, skills = PRINTED[name]
    typical = hominid.beast(name, typical=True)
    assert " ".join(map(str, blocks()[name].dice.values())) == dice
    assert (typical.hp, typical.max_hp, typical.armour) == (hp, hp, armour)
    assert ", ".join(f"{item.name} {typical.skills[item.name]} {item.damage}" for item in typical.weapons) == attacks
    assert set(skills.split(", ")) <= {f"{skill} {score}" for skill, score in typical.skills.items()}


def test_printed_people_have_their_weapons_hp_and_bonus():
    people = [hominid.beast(name, typical=True) for name in ("Toeskin", "Fisher", "Slaver")]
    assert [[item.hp for item in each.gear if item.damage] for each in people] == [[8, 5], [9, 7], [10, 7]]
    assert [each.damage_bonus for each in people] == [0, 0, 3]


def test_a_typical_beast_has_the_mean_of_its_dice_halves_up_and_no_charisma():
    mammoth = hominid.beast("mammoth", typical=True)
    assert mammoth.characteristics == {"STR": 42, "CON": 27, "SIZ": 50, "INT": 4, "POW": 13, "DEX": 7}
    assert "38" in mammoth.footnote


@given(st.integers(0, 10**6))
def test_a_rolled_beast_gets_its_hp_from_con_and_siz(seed):
    beast = hominid.beast("mammoth", seed)
    assert 19 <= beast.characteristics["CON"] <= 34
    assert beast.hp == -(-(beast.characteristics["CON"] + beast.characteristics["SIZ"]) // 2)


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("2 slavers, 1 ape", ["Slaver", "Slaver", "Ape"]),
        ("an AUROCHS and 2 t rexes", ["Aurochs", "T-Rex", "T-Rex"]),
        ("2 sabre-teeth + trex", ["Sabretooth", "Sabretooth", "T-Rex"]),
        ("1d1+1 apemen", ["Apeman", "Apeman"]),
    ],
)
def test_names_are_matched_as_people_type_them(words, names):
    assert [each.name for each in hominid.muster(words)] == names


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("mamoth", "Did you mean Mammoth"),
        ("0 apes", "from 1 to 200"),
        ("9999999 apes", "from 1 to 200"),
        (" ", "Nobody"),
    ],
)
def test_a_bad_muster_names_its_cause(words, cause):
    with pytest.raises(GmkitError, match=cause):
        hominid.muster(words)
