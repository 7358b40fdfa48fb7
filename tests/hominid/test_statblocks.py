"""Pasted stat blocks and sheets from paper. The blocks in `blocks/` are made up, in the styles of other games."""

import re
import textwrap
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import GmkitError, hominid

BLOCKS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("blocks/*.txt"))}
SCORES = "STR 14 CON 10 SIZ 14 INT 12 POW 8 DEX 12"  # 12 HP, and a bonus of half of 2 + 2
BEAR = """CAVE BEAR
A surly sleeper, best left alone.
STR 4D6+12 CON 3D6+6 SIZ 4D6+12 INT 1D6 POW 3D6 DEX 3D6
Typical HP: 22 Armour: 3 point fur and hide.
Claw attack 50% 3D6 damage.
Bear hug attack 30% 2D6+2 damage
Listen 40% rock climbing 60% Scent 55%"""
HEALER = """Mossrun, wandering healer.
Apeman female.
STR 10 CON 14 SIZ 7 INT 12 POW 15 DEX 16 CHA 11
Hit points: 11 Damage Bonus: None Armour: 1 point skins.
Healing 70% Medicines 55%
Cudgel 41% 1D6 HP6
Stone knife 50% 1D6+1 HP4"""
STYLES = [
    str,
    str.upper,
    str.lower,
    lambda text: " ".join(text.split()),
    lambda text: text.replace("\n", "\r\n\r\n").replace(" ", "  "),
]


@pytest.mark.parametrize("style", STYLES)
def test_a_pasted_beast_reads_whatever_its_case_and_spacing(style):
    reading = hominid.read_block(style(BEAR), "Cave Bear")
    bear = reading.creature
    assert (bear.beast, bear.hp, bear.armour, bear.characteristics["STR"], reading.unread) == (True, 22, 3, 26, ())
    assert bear.skills == {"Claw": 50, "Bear hug": 30, "Listen": 40, "Rock climbing": 60, "Scent foe": 55}
    assert [item.damage for item in bear.weapons] == ["3D6", "2D6+2"]


@pytest.mark.parametrize("style", STYLES)
def test_a_pasted_persons_hp_is_not_confused_with_their_weapons(style):
    reading = hominid.read_block(style(HEALER))
    person = reading.creature
    assert (person.name, person.species, person.hp, person.armour, reading.unread) == ("Mossrun", "Apeman", 11, 1, ())
    assert [(item.name, item.hp) for item in person.gear if item.damage] == [("Cudgel", 6), ("Stone knife", 4)]
    assert (person.skills["Medicines"], person.skills["Hide"]) == (55, 12 + 2 * 16)


def test_what_was_not_understood_is_shown():
    reading = hominid.read_block(BEAR + "\nMoves 8 metres a round.")
    assert (reading.creature.name, reading.unread) == ("Cave Bear", ("Moves 8 metres a round",))


@pytest.mark.sweep
@given(st.lists(st.sampled_from([*BEAR.split(), *HEALER.split(), "\n", "99999", "0d0", "%"]), max_size=25))
def test_any_tail_of_words_gives_a_block_or_a_clear_error(words):
    try:
        assert hominid.read_block("STR 9 CON 9 SIZ 9 INT 9 POW 9 DEX 9 " + " ".join(words)).creature.hp >= 1
    except GmkitError as error:
        assert str(error)


def attacks(creature):
    return ", ".join(
        f"{each.name} {each.chance} {each.damage}" for each in creature.attacks() if each.name != "Unarmed"
    )


# Whether it is a beast, then STR, HP, armour and attacks. A person adds half of their STR and SIZ over 12.
RIGHT = {
    "apostrophe": (True, 9, 9, 0, "Bite 35 1D6"),
    "bonus-twice": (False, 14, 12, 0, "Maul 40 1D8+2"),
    "brp": (True, 17, 13, 1, "Bite 45 1D8+1D2, Claw 60 1D6+1D4"),
    "cha-zero": (True, 25, 24, 0, "Bite 60 1D8"),
    "cthulhu-6": (False, 12, 15, 0, "Stone knife 40 1D6+3, Fist/punch 55 1D3+2"),
    "cthulhu-7": (True, 21, 15, 2, "Fighting 45 1D8+1D6"),
    "damage-word": (False, 13, 12, 0, "Club 50 1D6+1"),
    "dice-bonus": (True, 21, 17, 0, "Bite 25 1D10+2D6"),
    "half-fifth": (False, 13, 11, 0, "Brawl 50 1D3+1"),
    "human-in-prose": (True, 17, 17, 0, "Bite 50 2D6"),
    "location-hp": (False, 14, 12, 0, "Maul 40 1D8+2"),
    "mythras": (False, 14, 12, 0, "Shortspear 62 1D8+3, Sling 62 1D8+2"),
    "no-int": (True, 9, 9, 0, "Bite 35 1D6"),
    "runequest": (False, 15, 13, 0, "Spear 65 1D6+4, Cudgel 50 1D6+3"),
    "runequest-sr-first": (True, 22, 18, 3, "Gore 45 1D8+2D6, Tail 30 1D4+2D6"),
}


@pytest.mark.parametrize("name", BLOCKS)
def test_a_block_from_a_related_game(name):
    one = hominid.read_block(BLOCKS[name]).creature
    assert (one.beast, one.characteristics["STR"], one.hp, one.armour, attacks(one)) == RIGHT[name]


def test_skills_come_from_lists_and_never_from_prose_or_passions():
    skills = {"Climb": 70, "Dodge": 40, "Hide": 75, "Move quietly": 80, "Sense": 50}
    assert hominid.read_block(BLOCKS["brp"]).block.skills == skills
    assert hominid.read_block(BLOCKS["runequest"]).block.skills == {"Climb": 75, "Listen": 45, "Lore (hills)": 30}


def test_conversions_are_said_and_the_rest_is_listed():
    assert "divided by 5: STR 65 is 13." in " ".join(hominid.read_block(BLOCKS["half-fifth"]).converted)
    assert hominid.read_block(BLOCKS["location-hp"]).unread == ("AP 4/10", "HP: 5/5/6/7/4/4/5")
    assert hominid.read_block(BLOCKS["apostrophe"]).block.name == "Marra's Hound"


@pytest.mark.parametrize(
    "words",
    [
        "It flees at HP 3.",
        "It flees when reduced to\nHP 3 or less.",
        "Its young have armour 4 and a damage bonus +3.",
        "There is a 30% chance of rain.",
        "Venom kills 20% outright.",
        "They can Hide 60% of the time.",
        "If cornered it will bite 40% 1D6.",
        "Head 19-20 AP 2 HP 5",
        "Left Arm: Armour 2, HP 4",
        "Location AP HP\nChest 2 6",
        "Head\nHP 4\nChest\nHP 6",
        "Anyone with INT 3 is fooled.",
    ],
)
def test_no_number_comes_from_prose_or_a_hit_location(words):
    plain, wordy = (hominid.read_block(f"Ug\n{SCORES}\n{tail}") for tail in ("", words))
    assert wordy.block == plain.block
    assert re.findall(r"\w+", " ".join(wordy.unread)) == re.findall(r"\w+", words)


@pytest.mark.parametrize(
    ("words", "as_beast", "as_person"),
    [
        ("Maul 40% 1D8", "1D8", "1D8+2"),
        ("Maul 40% 1D8+DB", "1D8+2", "1D8+2"),
        ("Maul 1D8+1D4 40%", "1D8+1D4", "1D8+2"),
        ("DB: +1D4\nMaul 40% 1D8", "1D8+1D4", "1D8+2"),
        ("DB: +1D4\nMaul SR 6 40% (20/8), damage 1D8 +\n1D4", "1D8+1D4", "1D8+2"),
        ("DB: -1D4\nMaul 40% 1D8 + damage bonus", "1D8−1D4", "1D8+2"),
        ("Damage bonus +3\nMaul 40% 1D8", "1D8+3", "1D8+3"),
        ("Damage bonus +3\nMaul 40% 1D8+db", "1D8+3", "1D8+3"),
        ("Damage bonus +3 (included)\nMaul 40% 1D8+3", "1D8+3", "1D8+3"),
        ("Damage bonus: None\nMaul 40% 1D8+db", "1D8", "1D8"),
    ],
)
def test_a_bonus_counts_once(words, as_beast, as_person):
    read = [hominid.read_block(f"Ug\n{SCORES}\n{words}", kind=kind).creature for kind in ("beast", "person")]
    assert [attacks(each) for each in read] == [f"Maul 40 {as_beast}", f"Maul 40 {as_person}"]


@pytest.mark.parametrize(
    ("scores", "strength"),
    [
        ("STR 60 CON 35 SIZ 55 INT 5 POW 15 DEX 10", 60),
        ("STR 70 CON 35 SIZ 65 INT 20 POW 25 DEX 25 HP 50", 70),
        ("STR 62 CON 48 SIZ 66 INT 71 POW 44 DEX 53", 12),
        ("STR CON SIZ DEX INT POW APP EDU\n60 50 65 70 55 45 40 30", 12),
    ],
)
def test_a_huge_beast_is_not_taken_for_scores_out_of_100(scores, strength):
    assert hominid.read_block(f"Ug\n{scores}").creature.characteristics["STR"] == strength


def test_two_blocks_are_refused():
    with pytest.raises(GmkitError, match="one block at a time"):
        hominid.read_block(f"{BEAR}\n{HEALER}")


def from_paper(**typed):
    return hominid.from_paper("Ug", "Human", dict.fromkeys(hominid.CHARACTERISTICS, 10), **typed)


@pytest.mark.parametrize("field", ["skills", "goods"])
@pytest.mark.parametrize("words", ["Cudgel 46% 1D6 HP8", "cudgel 46%, damage 1d6, 8 HP"])
def test_a_weapon_from_paper_has_its_chance_and_hp(field, words):
    ug = from_paper(**{field: words})
    assert ([(item.name, item.hp, item.value) for item in ug.gear], ug.skills["Cudgel"]) == ([("Cudgel", 8, 1)], 46)


def test_a_number_in_brackets_is_a_value_as_in_the_book():
    ug = from_paper(goods="Wood knife (2), 2 bone beads, Red feather (3)")
    goods = [("Wood knife", 7, 2), ("Bone bead", None, 2), ("Bone bead", None, 2), ("Red feather", None, 3)]
    assert [(item.name, item.hp, item.value) for item in ug.gear] == goods


@pytest.mark.parametrize(
    "typed",
    [
        {"skills": "Listen 40 at night"},
        {"skills": "See 4, See 5"},
        {"goods": "Fur hood HP 3"},
        {"goods": "Rock 9% wet"},
    ],
)
def test_what_cannot_be_used_from_paper_is_refused(typed):
    with pytest.raises(GmkitError):
        from_paper(**typed)


def shuffled(random):
    words = re.findall(r"\S+|\n", random.choice([*BLOCKS.values(), BEAR, HEALER]))
    others = [*re.findall(r"\S+|\n", " ".join(BLOCKS.values())), *"()%+-/:\0½İ٣", "0d0", "9" * 30, "Goods:"]
    for _ in range(random.randrange(12)):
        place = random.randrange(len(words))
        words[place : place + random.randrange(2)] = random.choices(others, k=random.randrange(3))
    return words


@pytest.mark.parametrize("seed", range(4))
def test_any_text_gives_a_clear_error_or_a_reading_that_loses_no_strange_word(seed):
    random = Random(seed)
    for _ in range(150):
        words = shuffled(random)
        words.insert(random.randrange(len(words)), "quux")
        with suppress(GmkitError):
            reading = hominid.read_block(" ".join(words), kind=random.choice([None, "beast", "person"]))
            assert "quux" in f"{reading.block.cells} {reading.unread} {reading.converted}".lower()
        with suppress(GmkitError):
            from_paper(**{random.choice(["skills", "goods"]): " ".join(words[-random.randrange(9) :])})


@pytest.mark.parametrize("piece", ["a ", "ab\n", "1", "1d6+", "Bite 5% ", "Head 1 ", "(", "HP 1 ", "Goods: a,", "STR "])
def test_the_longest_block_is_read_quickly(piece):
    filler = piece * (4900 // len(piece))
    start = time.process_time()
    with suppress(GmkitError):
        hominid.read_block(f"{filler}\n{SCORES} CHA 9\n{filler}")
    assert time.process_time() - start < 1


@pytest.mark.parametrize("name", ["mythras", "runequest", "runequest-sr-first"])
@pytest.mark.parametrize("width", [24, 33, 47])
def test_a_table_of_weapons_can_be_wrapped(name, width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in BLOCKS[name].splitlines())
    assert attacks(hominid.read_block(wrapped).creature) == RIGHT[name][-1]


ELK = "Elk\nSTR 14 CON 12 SIZ 14 POW 10 DEX 12\n"


@pytest.mark.parametrize(
    "table", ["Attack% Parry% Damage Pts\nHorn 45 30% 1D8 12", "Parry% Attack% Damage\nHorn 20% 45% 1D8"]
)
def test_a_chance_to_parry_is_not_the_chance_to_hit(table):
    assert hominid.read_block(f"{ELK}Weapon {table}").creature.skills["Horn"] == 45


def test_the_hp_of_a_limb_are_not_the_creatures():
    assert hominid.read_block(f"{ELK}Bite 40% 1D6\nEach tentacle: HP 4").creature.hp == (12 + 14) // 2


def test_dice_that_are_not_the_bonus_stay_in_the_damage():
    reading = hominid.read_block(f"{ELK}INT 10 APP 10\nHP 13 DB +1D4\nFlaming sword 50% 1D8+1D6")
    assert reading.creature.weapon("Flaming sword").damage == "1D8+1D6"


def test_a_bonus_that_a_paper_sheet_has_added_in_counts_once():
    scores = dict.fromkeys(hominid.CHARACTERISTICS, 10) | {"STR": 14, "SIZ": 14}
    person = hominid.from_paper("Ug", "Human", scores, skills="Cudgel 46% 1D6+2 HP8")
    assert (person.weapon("Cudgel").damage, person.damage_bonus) == ("1D6", 2)


@pytest.mark.parametrize("style", STYLES[:3])
@pytest.mark.parametrize(
    "covering", ["tar", "shaggy coat", "thick, matted coat", "fur and dried mud", "bark (wet)", "coat like a boar's"]
)
def test_the_rest_of_an_armours_line_is_its_covering(style, covering):
    reading = hominid.read_block(style(f"{ELK}Typical HP: 11 Armour: 1 point {covering}\nBite attack 45% 1D8 damage"))
    elk = reading.creature
    assert (elk.armour, elk.hide, attacks(elk), reading.unread) == (1, covering, "Bite 45 1D8", ())


@pytest.mark.parametrize(
    ("words", "covering", "attack"),
    [
        ("2 point hide Bear\nhug attack", "hide", "Bear hug"),
        ("2 point hide Bear\nHug attack", "hide", "Bear hug"),
        ("2 point tar Bear\nhug attack", "tar", "Bear hug"),
        ("2 point tar stone\nknife", "tar", "Stone knife"),
        ("2 point tar Bite\nattack", "tar", "Bite"),
        ("2 point tar Bite attack", "tar", "Bite"),
        ("2 point tar Bite SR 6", "tar", "Bite"),
        ("2 point tar Move 8\nBite", "tar", "Bite"),
        ("2 point tar Hit\npoints 9\nBite", "tar", "Bite"),
        ("2 point hide\nHeavy paw", "hide", "Heavy paw"),
        ("2 point black Tar\nBite", "black tar", "Bite"),
        ("2 point shaggy\ncoat\nBite", "shaggy coat", "Bite"),
        ("2 point shaggy\ncoat Bite", "shaggy coat", "Bite"),
        ("2 point fur and\nhide. Bite", "fur and hide", "Bite"),
        ("2 point tar It can\nHide 60% by night.\nBite", "tar", "Bite"),
        ("None worth noting\nBite", "", "Bite"),
        ("2 Move 8 flying\nBite", "", "Bite"),
    ],
)
def test_a_covering_and_a_name_are_told_apart_wherever_the_line_breaks(words, covering, attack):
    reading = hominid.read_block(f"{ELK}Armour: {words} 45% 1D8")
    assert (reading.creature.hide, attacks(reading.creature)) == (covering, f"{attack} 45 1D8")
    assert not reading.block.skills


@pytest.mark.parametrize("width", range(24, 80, 5))
def test_a_block_reads_the_same_in_a_column_of_any_width(width):
    words = "Typical HP: 11 Armour: 2 point shaggy coat Bear hug attack 45% 1D8 damage"
    elk = hominid.read_block(ELK + textwrap.fill(words, width)).creature
    assert (elk.hp, elk.hide, attacks(elk)) == (11, "shaggy coat", "Bear hug 45 1D8")
