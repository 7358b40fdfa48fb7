"""The characteristics, HP and damage bonus of a pasted block, and what is said of each conversion."""

import pytest

from gmkit import GmkitError, hominid

OTHERS = "CON 12 SIZ 14 INT 4 POW 10 DEX 12"
ELK = f"Elk\nSTR 14 {OTHERS}\n"  # 13 HP, and a bonus of half of 2 + 2
UG = f"Ug\nHuman\nSTR 14 {OTHERS} CHA 9\n"


def test_a_block_in_the_books_own_style_needs_no_remark():
    for text in (ELK, UG):
        reading = hominid.read_block(f"{text}Maul 40% 1D8\nListen 30%")
        assert (reading.converted, reading.unread, repr(reading)) == ((), (), repr(reading.creature))


def test_a_reading_prints_what_was_left_and_what_was_converted():
    reading = hominid.read_block(ELK.replace("INT", "INS") + "Move 8\nLuck 3")
    assert repr(reading) == f"{reading.creature!r}, not used: Move 8; Luck 3 INS is read as INT."
    with pytest.raises(AttributeError):
        reading.unread = ()


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("10-14", "12"),
        ("10-11", "11"),
        ("2D6+7 (14)", "2D6+7"),
        ("2D6+7 (13)", "2D6+7"),
        ("15 (2D6+7)", "2D6+7"),
        ("2D6+7 (16)", "16"),
        ("2D6+7 (12)", "12"),
        ("3D6 (12)", "12"),
    ],
)
def test_dice_are_kept_if_the_number_beside_them_is_within_1_of_their_average(written, read):
    reading = hominid.read_block(f"Elk\nSTR {written} {OTHERS.replace('DEX 12', 'DEX 3D6 (10)')}")
    assert (read, "3D6") == (reading.block.STR, reading.block.DEX)
    [remark] = reading.converted
    assert remark.endswith(f": STR {written} is {read}.")


def test_dice_alone_need_no_remark():
    reading = hominid.read_block(f"Elk\nSTR 4d6 {OTHERS}")
    assert (reading.block.STR, reading.converted) == ("4D6", ())


@pytest.mark.parametrize(
    ("rest", "strength"),
    [
        ("CON 50 SIZ 50 POW 18 DEX 18 HP 10", 60),
        ("CON 50 SIZ 50 POW 18 DEX 19 HP 10", 12),
        ("CON 50 SIZ 50 POW 18 DEX 19 HP 29", 12),  # nearer to a tenth of CON + SIZ than to half
        ("CON 50 SIZ 50 POW 18 DEX 19 HP 30", 60),
        ("CON 40 SIZ 60 POW 18 DEX 19 HP 29", 12),
        ("CON 50 SIZ 50 POW 35 DEX 34", 60),
        ("CON 50 SIZ 50 POW 36 DEX 34", 12),
        ("CON 50 SIZ 50 POW 20 DEX 20", 12),
        ("CON 50 SIZ 50 POW 20 DEX 20 INT -", 12),
        ("CON 51 SIZ 50 POW 20 DEX 20", 60),
        ("CON 3D6 SIZ 50 POW 50 DEX 50", 60),
        ("CON 3D6 x5 SIZ 50 POW 10 DEX 10", 12),
    ],
)
def test_the_scale_is_told_from_wits_hp_and_round_numbers(rest, strength):
    reading = hominid.read_block(f"Elk\nSTR 60 {rest}")
    assert reading.creature.characteristics["STR"] == strength
    assert any("scale of 100" in remark for remark in reading.converted) == (strength == 12)


def test_a_fifth_is_rounded_to_the_nearest_and_never_down_to_nothing():
    block = hominid.read_block("Wisp\nSTR 2 CON 62 SIZ 63 INT 0 POW 70 DEX 70").block
    assert (block.STR, block.CON, block.SIZ, block.INT) == ("1", "12", "13", "0")


def test_a_line_of_names_is_read_over_a_line_of_scores():
    reading = hominid.read_block("Elk\nSTR CON SIZ INT POW DEX\n14 12 15 4 10 11")
    assert (list(reading.creature.characteristics.values()), reading.unread) == ([14, 12, 15, 4, 10, 11], ())


@pytest.mark.parametrize("lead", ["", "Lives far off in cold hills, eats moss, sleeps long.\n" * 3])
def test_of_two_scores_of_one_name_that_among_the_others_counts(lead):
    far = "Calves follow their mothers for two whole summers."
    reading = hominid.read_block(f"Elk\n{lead}STR 3\n{far}\n{OTHERS} STR 14\n{far}\nDEX 5")
    assert (reading.block.STR, reading.block.DEX) == ("14", "12")


def test_three_scores_that_come_twice_are_taken_for_a_second_block():
    with pytest.raises(GmkitError, match=r"^STR is there twice"):
        hominid.read_block(f"{ELK}STR 3 CON 3 SIZ 3")


@pytest.mark.parametrize(("text", "missing"), [(f"STR - {OTHERS}", "STR"), ("Elk", "STR, CON, SIZ, POW, DEX")])
def test_scores_that_are_missing_or_a_dash_are_named(text, missing):
    with pytest.raises(GmkitError, match=rf"has no {missing}\."):
        hominid.read_block(text)


def test_a_person_without_int_or_cha_gets_the_average_of_their_species():
    reading = hominid.read_block("Ug\nGiant\nSTR 14 CON 12 SIZ 14 POW 10 DEX 12")
    assert (reading.block.INT, reading.block.CHA) == ("8", "11")  # of 3D4 and 3D6, halves up
    assert reading.converted[0] == "The block has no INT, so it is 8, the Giant average."


def test_app_is_a_persons_cha_and_of_no_use_to_a_beast():
    person, beast = (hominid.read_block(f"{ELK}APP 9", kind=kind) for kind in (None, "beast"))
    assert (person.block.CHA, person.unread, person.converted[-1]) == ("9", (), "APP is read as CHA.")
    assert (beast.block.CHA, beast.unread, beast.converted) == (None, ("APP 9",), ())


@pytest.mark.parametrize(
    ("text", "hp", "attack"),
    [
        (f"{UG}HP 9\nCudgel 40% 1D6 HP 6", 9, "Cudgel 40% 1D6 HP6"),
        (f"{UG}Cudgel 40% 1D6 HP 6\nHP 9", 9, "Cudgel 40% 1D6 HP6"),
        (f"{UG}Cudgel 40% 1D6 HP 6", None, "Cudgel 40% 1D6 HP6"),
        (f"{UG}Cudgel 40% 1D6 Hit points 9", 9, "Cudgel 40% 1D6"),
        (f"{UG}Cudgel 40% 1D6 HP 6 HP 9", 9, "Cudgel 40% 1D6 HP6"),
        (f"{UG}Cudgel 40% 1D6\nHP 9", 9, "Cudgel 40% 1D6"),
        (f"{UG}Cudgel 40% 1D6\nListen 40% HP 9", 9, "Cudgel 40% 1D6"),
        (f"{UG}Cudgel 40% 1D6\nSling 1D6 HP 3", None, "Cudgel 40% 1D6"),
        (f"{ELK}Bite 40% 1D6 HP 9", 9, "Bite 40% 1D6"),
        (f"{ELK}Each tentacle: HP 4\nHP 9/9\nBite 40% 1D6", 9, "Bite 40% 1D6"),
    ],
)
def test_hp_after_an_attack_are_the_weapons_only_if_they_can_be(text, hp, attack):
    block = hominid.read_block(text).block
    assert (block.hp, block.attacks) == (hp, (attack,))


@pytest.mark.parametrize(
    ("words", "damage", "remarks"),
    [
        ("DB +1D4\nBite 40% 1D6\nClaw 30% 1D3", ["1D6+1D4", "1D3+1D4"], ["Bite has", "Claw has"]),
        ("DB +1D4\nBite 40% 1D6+db\nClaw 30% 1D3", ["1D6+1D4", "1D3"], ["Bite has"]),
        ("DB +1D4\nBite 40% 1D6+1D4\nClaw 30% 1D3", ["1D6+1D4", "1D3"], ["already in"]),
        ("DB +1D4 (included)\nBite 40% 1D6", ["1D6"], ["already in"]),
        ("DB +2D6\nBite 40% 1D6+1/2 db", ["1D6+2D3"], ["of +2D3 put"]),
        ("DB +3\nBite 40% 1D6 plus half db", ["1D6+2"], ["of +2 put"]),
        ("DB +3\nBite 40% 1D6+3", ["1D6+3"], []),
        ("DB none\nBite 40% 1D6+db", ["1D6"], ["of +0 put"]),
        ("Bite 40% 1D6+db", ["1D6+2"], ["so it is Hominid’s +2", "Bite has"]),
        ("Bite 40% 1D6 (bonus included)", ["1D6"], []),
        ("DB +1D4\nDB +1D6\nBite 40% 1D6", ["1D6+1D4"], ["Bite has"]),
    ],
)
def test_what_becomes_of_a_beasts_bonus_is_said(words, damage, remarks):
    reading = hominid.read_block(ELK + words)
    assert [attack.split()[-1] for attack in reading.block.attacks] == damage
    assert all(part in remark for part, remark in zip(remarks, reading.converted, strict=True))


@pytest.mark.parametrize(
    ("words", "own"),
    [
        ("DB +1D4\nMaul 40% 1D8+1D4+1D4+1", "1D8+1D4+1"),
        ("DB +1D4\nMaul 40% 1D8+1D2", "1D8"),
        ("Cudgel 40% 1D6+2", "1D6"),
        ("Cudgel 40% 1D6+3", "1D6+3"),
        ("DB +2 (included)\nMaul 40% damage 5", "5"),
    ],
)
def test_a_persons_bonus_is_taken_out_of_their_damage_at_most_once(words, own):
    assert hominid.read_block(UG + words).block.attacks[0].split()[-1] == own


def test_the_bonus_of_rolled_scores_is_that_of_their_averages():
    reading = hominid.read_block("Elk\nSTR 3D6+4 CON 12 SIZ 3D6+5 INT 4 POW 10 DEX 12\nBite 40% 1D6+db")
    assert reading.block.attacks == ("Bite 40% 1D6+4",)  # STR 15 and SIZ 16


def test_a_block_can_have_ten_thousand_characters():
    assert hominid.read_block(ELK.ljust(10_000)).block.name == "Elk"
    with pytest.raises(GmkitError, match="at most 10,000 characters"):
        hominid.read_block(ELK.ljust(10_001))
