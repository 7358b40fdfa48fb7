"""Skills, healing, poison and magic: what each outcome says, and whom it changes."""

import pytest
from plain_hominids import OG, UG, Loaded, assert_takes_only, refused, skilled

from gmkit import hominid
from gmkit.hominid import Item, health, magic, skills
from gmkit.rules import BUILT_IN

WISE = skilled(UG, Medicines=50, Poisons=49)
HURT = OG.but(hp=4)


def after_a_day(person, **rolls):
    return health.after_a_day(person, Loaded(high=True), BUILT_IN, resting=True, **rolls)


@pytest.mark.parametrize(("chance", "highest"), [(20, 1), (21, 2), (40, 2), (41, 3)])
def test_a_critical_is_a_twentieth_of_the_chance_rounded_up(chance, highest):
    checks = [skills.check("Healing", chance, roll, 1, BUILT_IN) for roll in (highest, highest + 1)]
    assert [each.critical for each in checks] == [True, False]


def test_a_characteristic_that_someone_lacks_adds_nothing():
    assert skills.base("Trading", {"INT": 7}) == magic.persuasion(UG.but(characteristics={"INT": 7}), []) == 7


def test_a_skill_is_rolled_as_it_stands_unless_the_gm_gives_a_modifier():
    outcome = hominid.roll_skill(UG, "See", roll=30)
    assert (repr(outcome), outcome.amount) == ("Ug succeeds (See 30%, rolled 30).", 0)
    assert (skills.chance_at(UG, "See"), skills.chance_at(UG, "See", modifier=-5)) == (30, 25)
    assert_takes_only(-999, 999, lambda modifier: hominid.roll_skill(UG, "See", modifier=modifier))


def test_a_success_called_at_the_table_ticks_the_skill():
    outcome = skills.made_it(UG, "see")
    assert (outcome.success, outcome.amount, outcome.people[0].ticks) == (True, 0, ("See",))


def test_help_needs_one_person_with_the_skill():
    assert skills.why_nobody_can([OG, WISE], "Medicines") is None
    assert str(skills.why_nobody_can([OG], "Medicines")) == "Nobody who stands here has Medicines."


def test_a_new_shaman_is_announced_once():
    outcome = hominid.improve(WISE.ticked("Poisons"), rolls={"Poisons": 50}, gains={"Poisons": 2})
    assert outcome.text == "Ug: Poisons 49 → 51% (rolled 50). Ug is now a shaman!"
    assert hominid.improve(outcome.people[0]).text == hominid.improve(WISE).text == "Ug: no ticks."


@pytest.mark.parametrize(("roll", "words"), [(2, "heals 2 HP of"), (30, "heals 1 HP of"), (31, "cannot help")])
def test_healing_says_what_it_did(roll, words):
    assert hominid.heal(UG, HURT, roll=roll).public_text == f"Ug {words} Og’s wounds."


@pytest.mark.parametrize(
    ("roll", "ending"),
    [
        (50, "Ug halves it to 3 (Medicines 50%, rolled 50)."),
        (51, "Ug finds no remedy (Medicines 50%, rolled 51). Og dies."),
    ],
)
def test_a_remedy_for_poison_can_save_a_life(roll, ending):
    assert hominid.poison(HURT, WISE, potency=4, roll=100, damage_roll=5, medicines_roll=roll).text.endswith(ending)


def test_potency_is_from_one_to_four_hundred():
    assert_takes_only(1, 400, lambda potency: hominid.poison(UG, potency=potency, roll=1))
    assert_takes_only(1, 400, lambda potency: hominid.brew(WISE, potency=potency, roll=100))


def test_the_weakest_dose_coats_a_weapon():
    owner = hominid.give(UG, hominid.item("Cudgel", 1), Item(name="Dose", poison=1))
    outcome = hominid.coat(owner, weapon="Cudgel", potency=1)
    assert outcome.success and [each.label for each in outcome.people[0].gear] == ["Poisoned cudgel"]


def test_medicine_doses_the_patient_and_ticks_the_healer():
    found, missed = (hominid.medicine(WISE, HURT, roll=roll) for roll in (50, 51))
    assert found.people == (WISE.ticked("Medicines"), HURT.but(dosed=True))
    assert found.public_text == "Ug finds a plant, and Og will heal 1D3 tomorrow."
    assert (missed.people, missed.public_text) == ((WISE, HURT), "Ug finds no useful plant.")
    alone = WISE.but(hp=4)
    assert hominid.medicine(alone, alone, roll=50).people == (alone.ticked("Medicines").but(dosed=True),)


def test_a_ceremony_gives_a_quarter_of_the_skill_rounded_up():
    assert [magic.ceremony_bonus(skill) for skill in (40, 41, 44)] == [10, 11, 11]


def test_a_teacher_who_lacks_the_skill_has_nothing_to_teach():
    with refused("Og has 0%"):
        hominid.persuade(UG, OG, skill="Art", season=0)


@pytest.mark.parametrize(("days", "hp"), [(10, 4), (11, 3)])
def test_the_disease_begins_to_waste_on_its_twelfth_day(days, hp):
    assert after_a_day(HURT.but(sick_days=days)) == HURT.but(sick_days=days + 1, hp=hp)


def test_a_stage_of_the_disease_begins_on_its_day():
    assert [health.stage(OG.but(sick_days=days), BUILT_IN).name for days in (4, 5)] == ["Fever", "Cough"]


def test_the_seventh_day_of_rest_heals_and_starts_a_new_week():
    assert after_a_day(HURT.but(rested=5)) == HURT.but(rested=6)
    assert after_a_day(HURT.but(rested=6), rest_roll=2) == HURT.but(hp=6)


@pytest.mark.parametrize("mark", [{"painted": True}, {"inspired": ("See", 10)}])
def test_paint_and_ceremony_are_gone_by_the_next_day(mark):
    assert after_a_day(UG.but(**mark)) == UG
