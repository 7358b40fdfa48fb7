"""The attacks, skills, armour and goods of a pasted block, and of a sheet from paper."""

import pytest

from gmkit import GmkitError, hominid

SCORES = "STR 10 CON 12 SIZ 10 INT 4 POW 10 DEX 12"  # with no damage bonus
ELK = f"Elk\n{SCORES}\n"
UG = f"Ug\nHuman\n{SCORES} CHA 9\n"


@pytest.mark.parametrize(
    ("words", "skills", "unread"),
    [
        ("Listen 40", {}, ["Listen 40"]),
        ("Skills: Listen 40", {"Listen": 40}, []),
        ("Skills\nListen 40", {"Listen": 40}, []),
        ("See 5% Skills: Listen 40", {"See": 5, "Listen": 40}, []),
        ("See 5% Skills\nListen 40", {"See": 5}, ["Skills", "Listen 40"]),
        ("Skills: Listen 40\nAttacks: Bite 30", {"Listen": 40}, ["Bite 30"]),
        ("Passions: Hate 60%\nSkills: Listen 40", {"Listen": 40}, ["Passions: Hate 60%"]),
        ("Skills: Listen 40\nSpells\nHeal 60%", {"Listen": 40}, ["Spells", "Heal 60%"]),
        ("Listen 40% Listen 50%", {"Listen": 40}, ["Listen 50%"]),
        ("Listen 40% 50%", {"Listen": 40}, ["50%"]),
        ("Cudgel 40%", {"Cudgel": 40}, []),
        ("HP 9\nListen 40% HP 3", {"Listen": 40}, ["HP 3"]),
        ("Stamina 60% Listen 40%", {"Listen": 40}, ["Stamina 60%"]),
        ("Fighting (Brawl) 40% Fighting 30%", {"Brawl": 40, "Fighting": 30}, []),
    ],
)
def test_a_number_is_a_skill_by_its_sign_or_its_section(words, skills, unread):
    reading = hominid.read_block(UG + words)
    assert (reading.block.skills, list(reading.unread), reading.block.attacks) == (skills, unread, ())


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("Sleight of hand 40%", ["Sleight of hand"]),
        ("Read deer tracks 40%", ["Read deer tracks"]),
        ("Quickly read deer tracks 40%", ["Tracks"]),
        ("See 5% and Fishing 40%", ["See", "Fishing"]),
        ("See 5% and net fishing 40%", ["See", "Net fishing"]),
        ("See 5%, net\nfishing 40%", ["See", "Net fishing"]),
        ("See 5%, hide\nscraping 40%", ["See", "Hide scraping"]),
        ("See 5%, keen\nlisten 40%", ["See", "Listen"]),
        ("See 5%, very deep\nfishing 40%", ["See", "Fishing"]),
        ("See 5%\nNocturnal\nFishing 40%", ["See", "Fishing"]),
        ("Stone\nknife 40%", ["Stone knife"]),
        ("It sleeps by day Listen 40%", ["Listen"]),
        ("It sleeps by day\nFishing 40%", ["Fishing"]),
        ("Damage done\nFishing 40%", ["Fishing"]),
        ("It sleeps by day Fishing 40%. See 5%", ["See"]),
        ("Asleep 30% of the time. See 5%", ["See"]),
        ("Spit range 30%. See 5%", ["See"]),
        ("Rises to 30%. See 5%", ["See"]),
        ("X 30%. See 5%", ["See"]),
    ],
)
def test_a_skills_name_is_told_from_the_words_before_it(words, names):
    assert list(hominid.read_block(ELK + words).block.skills) == names


@pytest.mark.parametrize(
    ("words", "attacks", "unread"),
    [
        ("Cudgel 40% HP6", ["Cudgel 40% HP6"], []),
        ("Cudgel 40% 1D6 HP6\nCudgel 40% 1D6 HP4", ["Cudgel 40% 1D6 HP6", "Cudgel 40% 1D6 HP4"], []),
        ("Cudgel 40% 1D6 HP6\nCudgel 30% 1D6 HP4", ["Cudgel 40% 1D6 HP6"], ["Cudgel 30% 1D6 HP4"]),
        ("Kick 40% 1D6\nKick 40% 1D4\nBite 0% 1D3", ["Kick 40% 1D6", "Bite 0% 1D3"], ["Kick 40% 1D4"]),
        ("Cudgel 1D6 HP4", [], ["Cudgel 1D6 HP4"]),
        ("Kick -1 1D6", [], ["Kick -1 1D6"]),
        ("Kick 1D6\nBite 20% 1D3", ["Bite 20% 1D3"], ["Kick 1D6"]),
        ("Kick 1D6\nSkills: Kick 35", ["Kick 35% 1D6"], []),
        ("Combat style (Kick) 60%\nKick 1D6", ["Kick 60% 1D6"], []),
        ("Combat style (Kick) 60%\nKick 20% 1D6", ["Kick 20% 1D6"], ["Combat style (Kick) 60%"]),
        ("Combat style (Kick) 60%\nBite 1D6", [], ["Combat style (Kick) 60%", "Bite 1D6"]),
        ("Combat style (Kick) 60%\nCombat style (Kick) 9%\nKick 1D6", ["Kick 60% 1D6"], ["Combat style (Kick) 9%"]),
    ],
)
def test_an_attack_needs_one_chance_of_its_own_or_borrowed(words, attacks, unread):
    reading = hominid.read_block(UG + words)
    assert (list(reading.block.attacks), list(reading.unread), reading.block.skills) == (attacks, unread, {})


@pytest.mark.parametrize(
    ("words", "remark"),
    [
        ("Kick 40% 1D6\nSkills: Kick 35", "Kick has two chances. The attack’s 40% is kept."),
        ("Kick 40% (20/8) 1D6, See 50% (25/10)", "The half and fifth after a chance are left out"),
        ("Combat style (Kick) 60%\nKick 1D6", "Kick takes its chance from “Combat style (Kick) 60%”."),
        ("Weapon Attack% Damage AP/HP\nKick 40 1D6 4/10", "only the HP are kept"),
    ],
)
def test_whatever_is_dropped_or_borrowed_is_said_once(words, remark):
    [said] = hominid.read_block(UG + words).converted
    assert remark in said


@pytest.mark.parametrize(
    ("table", "attacks"),
    [
        ("Weapon SR Attack% Damage Pts\nMaul 6 45 1D8 12", ["Maul 45% 1D8 HP12"]),
        ("Weapon SR Attack% Damage Pts\nMaul 6 45 1D8 -", ["Maul 45% 1D8"]),
        ("Weapon Attack% Damage Pts\nMaul 45 - 1D8 12", ["Maul 45% 1D8 HP12"]),
        ("Weapon Attack% Damage Parry% Pts\nMaul 45 1D8 - 12", ["Maul 45% 1D8 HP12"]),
        ("Weapon Attack% Damage Parry% Pts\nMaul 45 1D8 - 1 30 12", ["Maul 45% 1D8-1 HP12"]),
        ("Weapon Attack% Damage Pts\nMaul 45 1D8 - 1", ["Maul 45% 1D8-1"]),
        ("Weapon Attack% SR Parry% Damage\nMaul 45 6 1D8", ["Maul 45% 1D8"]),
        ("Weapon SR Attack% Damage Pts\nMaul 45 1D8 12", []),
        ("Weapon SR Attack% Damage Pts\nMaul 45% 1D8 12", ["Maul 45% 1D8"]),
        ("Weapon Attack% Damage\nMaul 1D8", []),
        ("Weapon SR Attack% Damage\nMaul 6 45 1D8 crushes\nKick 7 30 1D4", ["Maul 45% 1D8", "Kick 30% 1D4"]),
        ("Weapon SR Attack% Damage Maul 6 45 1D8 Kick 7 30 1D4", ["Maul 45% 1D8", "Kick 30% 1D4"]),
        ("Attacks: 2\nWeapon SR Attack% Damage\nMaul 6 45 1D8", ["Maul 45% 1D8"]),
        ("Weapon Damage\n(none)\nWeapon SR Attack% Damage\nMaul 6 45 1D8", ["Maul 45% 1D8"]),
        ("Combat style: Hunter 62%\nWeapon Damage\nMaul 1D8", ["Maul 62% 1D8"]),
        ("Combat style: Hunter 62%\nCombat style: Thug 50%\nWeapon Damage\nMaul 1D8", []),
    ],
)
def test_a_number_in_a_table_of_weapons_is_used_only_if_its_column_is_certain(table, attacks):
    assert list(hominid.read_block(UG + table).block.attacks) == attacks


def test_only_the_unused_columns_of_a_table_are_listed():
    reading = hominid.read_block(f"{UG}Weapon SR Attack% Damage Pts\nMaul 6 45 1D8 12")
    assert (reading.unread, reading.converted) == (("SR", "6"), ())


@pytest.mark.parametrize(
    ("words", "armour", "hide"),
    [
        ("Armor: Leather (2)", 2, "leather"),
        ("Armour: thick bark 3 points", 3, "thick bark"),
        ("Armour: none", 0, ""),
        ("Armour: 2 points of tar\nArmour: 5", 2, "tar"),
        ("Armour: 2 (tar)", 2, "tar"),
        ("Armour: 1 point skins", 1, "skins"),
        ("Armour is thin (1). Armour: 2", 2, ""),
        ("Armour: 2 point hide Nocturnal\nBite 40% 1D6", 2, "hide"),
        ("Armour: 2 point black Fur", 2, "black fur"),
        ("Armour: 2 point Hide Plates\nBite 40% 1D6", 2, "hide plates"),
        ("Armour: 2 point hide\nhunts alone.", 2, "hide"),
        ("Armour: 2 point tar\nthat stinks.", 2, "tar"),
        ("Armour: 2 point tar Sleeps\nall winter.", 2, "tar"),
    ],
)
def test_a_beasts_armour_has_its_points_and_its_covering(words, armour, hide):
    block = hominid.read_block(ELK + words).block
    assert (block.armour, block.hide, block.goods) == (armour, hide, ())


@pytest.mark.parametrize(
    ("words", "goods", "hide", "unread"),
    [
        ("Goods: Fur hood, 2 bone beads; red feather", ["Fur hood", "2 bone beads", "red feather"], "", []),
        ("Armour: 1 point skins\nGoods: Fur hood, tough skins", ["Tough skins", "Fur hood"], "", []),
        ("Armour: 1 point bark", [], "bark", []),
        ("Armour: 9 point skins", [], "skins", []),
        ("Goods: Fur hood, Cudgel 40% 1D6", ["Fur hood"], "", []),
        ("Goods: Cudgel, Fur hood.\nCudgel 40% 1D6", ["Fur hood"], "", []),
        ("Goods: Fur hood.\nFur hood 40% 1D2", ["Fur hood"], "", []),
        ("Goods: Fur hood, 500 bone beads", ["Fur hood"], "", ["500 bone beads"]),
    ],
)
def test_a_persons_goods_are_listed_once_with_what_they_wear(words, goods, hide, unread):
    reading = hominid.read_block(UG + words)
    assert (list(reading.block.goods), reading.block.hide, list(reading.unread)) == (goods, hide, unread)


def weapons_from_paper(**typed):
    person = hominid.from_paper("Ug", "Human", dict.fromkeys(hominid.CHARACTERISTICS, 10), **typed)
    return [(item.name, item.damage, item.hp) for item in person.gear]


@pytest.mark.parametrize(
    ("skills", "goods", "weapons"),
    [
        ("Cudgel 46% 1D8", "", [("Cudgel", "1D8", 7)]),
        ("Cudgel 46% HP3", "", [("Cudgel", "1D6", 3)]),
        ("Cudgel 46% 1D8", "Cudgel 3, Cudgel 5", [("Cudgel", "1D8", 3), ("Cudgel", "1D6", 5)]),
        ("Gaff 46% 1D8 HP4", "", [("Gaff", "1D8", 4)]),
        ("Gaff 46% 1D8 HP4", "Gaff", [("Gaff", "1D8", 4)]),
        ("Unarmed 46% 1D3", "", []),
        ("Unarmed 46% 1D4", "", [("Unarmed", "1D4", None)]),
        ("Cudgel 46% 1D3", "", [("Cudgel", "1D3", 7)]),
    ],
)
def test_a_weapon_among_a_sheets_skills_takes_the_rest_from_its_goods_or_the_list(skills, goods, weapons):
    assert weapons_from_paper(skills=skills, goods=goods) == weapons


@pytest.mark.parametrize(
    ("skills", "message"),
    [
        ("Gaff 46% 1D8", "Gaff is no listed weapon"),
        ("Gaff 46% HP4", "Gaff is no listed weapon"),
        ("Cudgel 46% 1D6+1/2 db", "cannot add half"),
        ("lazy\nSee 40.\nslow", "Cannot read “lazy”"),
        ("z" * 61, f"Cannot read “{'z' * 60}”"),
    ],
)
def test_a_sheet_that_is_refused_says_what_is_wrong_first(skills, message):
    with pytest.raises(GmkitError, match=message):
        weapons_from_paper(skills=skills)
