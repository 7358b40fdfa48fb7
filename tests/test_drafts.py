"""With the same seed, giving one thing changes only that."""

import pytest

from gmkit import GmkitError, dandanon, hominid, roll

SEEDS = range(25)


def differences(a, b):
    a, b = a.model_dump(), b.model_dump()
    return {field for field in a if a[field] != b[field]}


@pytest.mark.parametrize("seed", SEEDS)
def test_naming_a_hominid_changes_only_the_name(seed):
    assert differences(hominid.character(seed=seed), hominid.character(seed=seed, name="Ug")) == {"name", "meaning"}


@pytest.mark.parametrize("seed", SEEDS)
def test_typing_one_characteristic_or_one_2d4_leaves_the_others(seed):
    rolled = hominid.character(seed=seed, experience=["Evasion", "Hide"])
    typed = hominid.character(seed=seed, experience={"Evasion": 8, "Hide": None})
    base = hominid.character(seed=seed, experience={"Evasion": 2, "Hide": None}).skills["Evasion"] - 5 * 2
    assert typed.skills == rolled.skills | {"Evasion": base + 5 * 8} and differences(rolled, typed) <= {"skills"}
    strong = hominid.character(seed=seed, experience=["Evasion", "Hide"], characteristics={"STR": 18})
    assert strong.characteristics == rolled.characteristics | {"STR": 18}
    assert (strong.name, strong.gear) == (rolled.name, rolled.gear)


@pytest.mark.parametrize("seed", SEEDS)
def test_giving_what_was_rolled_gives_the_same_hominid(seed):
    rolled = hominid.character(seed=seed)
    given = {
        "role": rolled.role,
        "characteristics": rolled.characteristics,
        "goods": [each.name for each in rolled.gear],
    }
    assert hominid.character(seed=seed, **given) == rolled


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("given", "changes"),
    [
        ({"name": "Brin"}, {"name"}),
        ({"d20": 1}, {"handedness"}),
        ({"class_roll": 50}, {"social_class"}),
        ({"strain": "Wood Elf"}, {"strain", "racial_bonuses", "dark_vision"}),
    ],
)
def test_one_choice_for_a_dandanon_character_changes_only_what_follows_from_it(seed, given, changes):
    rolled = dandanon.character("Half Elf", seed=seed)
    assert differences(rolled, dandanon.character("Half Elf", seed=seed, **given)) <= changes
    assert dandanon.character("Half Elf", rolled.rolls, seed=seed) == rolled


@pytest.mark.parametrize("seed", SEEDS)
def test_typing_the_roll_to_hit_leaves_the_damage(seed):
    ape = hominid.beast("ape", typical=True)
    rolled = hominid.strike(ape, ape, modifier=100, defence="none", seed=seed)
    assert hominid.strike(ape, ape, modifier=100, defence="none", attack_roll=1, seed=seed).damage == rolled.damage


@pytest.mark.parametrize("typo", ["4d6 d4", "4d6d4", "3d6k0"])
def test_dice_that_would_keep_nothing_are_a_typo(typo):
    with pytest.raises(GmkitError):
        roll(typo)


@pytest.mark.parametrize("seed", range(5))
def test_typing_a_tribes_children_leaves_its_name_and_its_adults(seed):
    def rest(tribe):
        adults = {(each.role, *each.characteristics.values()) for each in tribe if each.group in ("male", "female")}
        return tribe.name, tribe.region, tribe.trouble, adults

    assert rest(hominid.tribe(seed=seed)) == rest(hominid.tribe(seed=seed, rolls={"child": 3}))
