from collections import Counter

import pytest

from gmkit import GmkitError, Rules, hominid
from gmkit.dice import rng
from gmkit.hominid.naming import wear_down
from gmkit.hominid.skills import base
from gmkit.hominid.tribes import GROUP_DICE
from gmkit.hominid.world import modifier, regions, roll_day, route

TRIBES = [hominid.tribe("human", seed=seed) for seed in range(40)]


def test_the_counts_follow_the_printed_dice():
    assert GROUP_DICE == {"male": "3D6", "female": "3D6", "child": "2D10", "shaman": "1D4-1", "wanderer": "1D8-1"}
    counts = [Counter(tribe.to_frame()["group"]) for tribe in TRIBES]
    for group, (low, high) in {
        "male": (3, 18),
        "female": (3, 18),
        "child": (2, 20),
        "shaman": (0, 3),
        "wanderer": (0, 7),
    }.items():
        sizes = [each[group] for each in counts]
        assert low <= min(sizes) and max(sizes) <= high
        assert sum(sizes) / len(sizes) == pytest.approx((low + high) / 2, abs=(high - low) / 7)


def test_real_dice_set_the_counts():
    rolls = {"Male": 3, "female": 18, "child": 7, "shaman": 1, "wanderer": 8}
    assert Counter(hominid.tribe(rolls=rolls).to_frame()["group"]) == {
        "male": 3,
        "female": 18,
        "child": 7,
        "wanderer": 7,
    }
    with pytest.raises(GmkitError, match="3 to 18"):
        hominid.tribe(rolls={"male": 19})
    with pytest.raises(GmkitError, match="30 to 40 members"):
        hominid.tribe(preset="Slavers", rolls={"male": 18, "female": 18, "child": 20})


@pytest.mark.parametrize("tribe", TRIBES[:12], ids=str)
def test_a_tribe_is_whole(tribe):
    assert len({each.name for each in tribe.members}) == len(tribe)
    roles = Counter(each.role for each in tribe.members)
    assert roles["Leader"] == 1 and roles["Elder"] >= 2
    assert tribe.spirit and tribe.trouble and list(tribe.camps) == ["Spring", "Summer", "Autumn", "Winter"]
    for each in tribe.members:
        scores = each.characteristics
        gains = [skill for skill, score in each.skills.items() if score != base(skill, scores)]
        assert len(each.meaning.split()) == 2 and each.name.isalpha()
        assert sum(item.value for item in each.gear) <= (scores["POW"] + 1) // 2
        assert hominid.is_shaman(each) == (each.group == "shaman")
        assert bool(each.family) == (each.group in ("male", "female", "child"))
        if each.group == "child":
            assert not gains and 2 <= scores["STR"] <= 9 and 2 <= scores["SIZ"] <= 9
        elif each.group != "shaman":
            assert len(gains) == 5
        assert (each.species != "Human") == (each.role == "Stranger")


def test_names_wear_down_as_in_the_book():
    assert "snang" in wear_down("snake", "fang")
    assert "horeg" in wear_down("horse", "leg")
    assert "berand" in wear_down("bear", "hand")


def test_a_seed_gives_the_same_tribe():
    assert hominid.tribe("human", seed=3) == TRIBES[3] != TRIBES[4]


def test_rerolling_one_member_disturbs_nobody_else():
    before = TRIBES[0]
    after = before.reroll(before.members[2].name, seed=1)
    after = after.kin_renamed(after.members[2].name, before.members[2].name)
    assert [a == b for a, b in zip(before.members, after.members, strict=True)] == [i != 2 for i in range(len(before))]
    with pytest.raises(GmkitError, match="locked"):
        before.reroll(before.members[2].but(locked=True))


@pytest.mark.parametrize("seed", range(4))
def test_the_notable_tribes_are_true_to_the_text(seed):
    slavers, hunters, crafters, fishers, home = (
        hominid.tribe(preset=name, seed=seed) for name in ("Slavers", "Manhunters", "Crafters", "Fishers", "Home tribe")
    )
    assert 30 <= len(slavers) <= 40 and slavers.leader.name == "One-eye" and slavers.region == "Barrens"
    assert any((each.group, each.role) == ("child", "Slave") for each in slavers.members)
    assert sum(each.species == "Apeman" for each in hunters.members) > len(hunters) / 2
    assert crafters.leader.skills["Flintknapping"] > base("Flintknapping", crafters.leader.characteristics)
    assert (fishers.leader.name, fishers.leader.sex) == ("The Seeress", "female") and len(fishers) > 40
    assert fishers.leader.skills["Swim"] > base("Swim", fishers.leader.characteristics)
    assert 23 <= len(home) <= 27 and home["Toeskin"].skills["Empathy"] == 85


@pytest.mark.parametrize("region", regions())
def test_each_region_has_twenty_encounters_and_most_are_not_fights(region):
    rules = Rules()
    table = rules.table(f"{region} encounters")
    foes = [table.roll(1, roll=entry.low).cells["Foes"] for entry in table.entries]
    assert len({entry.text for entry in table.entries}) >= 20
    assert 0 < len([hominid.muster(each) for each in foes if each]) < len(table) / 2
    assert all(roll_day(region, season, rng(1), rules).weather for season in ("Spring", "Winter"))


def test_the_way_to_the_islands_leads_through_the_wetlands():
    assert route("woodland", "the islands") == ["Wetlands", "Lake", "The Islands"]
    assert modifier("The Islands", "Winter") == modifier("Lake", "Winter") < modifier("Lake", "Summer")
