"""What combatants are called: by the GM, by the players, and on the drawn line."""

import pytest
from plain_hominids import combatant, fight_of

from gmkit.hominid.labels import as_seen, for_players, kind_and_number, new_label, relabel
from gmkit.hominid.stands import company, nearest_to, stands


@pytest.mark.parametrize(
    ("label", "parts"), [("Big ape 12", ("Big ape", 12)), ("Big ape", ("Big ape", 0)), ("7", ("7", 0))]
)
def test_a_label_is_a_kind_and_perhaps_a_number(label, parts):
    assert kind_and_number(label) == parts


@pytest.mark.parametrize(
    ("given", "numbered", "label"),
    [([], False, "Ape"), ([], True, "Ape 1"), (["APE"], False, "Ape 2"), (["Ape 1", "Ape 2"], True, "Ape 3")],
)
def test_a_new_label_is_the_first_that_was_never_given(given, numbered, label):
    assert new_label(fight_of(*map(combatant, given)), "Ape", numbered=numbered) == label


def test_the_longest_name_is_cut_to_leave_room_for_five_digits():
    assert new_label(fight_of(), "A" * 80, numbered=True) == "A" * 74 + " 1"


def test_the_players_count_only_those_they_have_seen_once_the_fight_begins():
    fight = fight_of(combatant("Ape 3"), combatant("Ape 1", hidden=True), combatant("Ape 2"), combatant("Ug"))
    assert as_seen(fight).seen_as == {}
    seen = as_seen(fight.but(round=1))
    assert for_players(seen, "Ape 3 and Ape 2 bite Ug.") == "Ape 2 and Ape 1 bite Ug."
    assert for_players(as_seen(seen.change("Ape 1", hidden=False)), "Ape 1 leaps.") == "Ape 3 leaps."


def test_a_label_that_begins_with_another_is_told_whole():
    fight = fight_of(combatant("Ape"), combatant("Ape 3"), seen_as={"ape 3": "Ape 2"})
    assert for_players(fight, "Ape 3 bites Ape.") == "Ape 2 bites Ape."


def test_the_label_of_someone_renamed_is_not_handed_to_the_next_who_is_seen():
    fight = as_seen(fight_of(combatant("Ape 1"), combatant("Ape 2", hidden=True), combatant("Ug"), round=1))
    assert relabel(fight, "Ug", "Ug") == fight
    fight = as_seen(relabel(fight, "Ape 1", "Ug").change("Ape 2", hidden=False))
    assert fight.seen_as == {"ape 1": "Ug 2", "ape 2": "Ape 2", "ug": "Ug"}


@pytest.mark.parametrize(
    "short",
    [
        {"Slaver 2": "S2", "Elkorn": "El", "Old man": "Ol"},
        {"Slaver 2": "Sl2", "Scout 2": "Sc2", "Slaver 12": "S12"},
        {"Mossa": "Mos", "Moth": "Mot", "Ug": "Ug"},
        {"Mossa": "Moss", "Mosha": "Mosh"},
        {"Mossarm": "Mossa", "Mossleg": "Mossl"},
    ],
)
def test_a_narrow_line_shows_as_few_letters_as_tell_people_apart(short):
    drawn = stands([combatant(label, at=place) for place, label in enumerate(short)], "")
    assert {each.label: each.short for stand in drawn for each in stand.markers} == short


def test_the_line_runs_from_end_to_end_with_the_party_first_in_each_place():
    ape, ug, og = combatant("Ape", side="foes", at=5), combatant("Ug", at=5), combatant("Og", at=-3)
    drawn = stands([ape, ug, og], "ug")
    assert [(each.at, each.gap) for each in drawn] == [(-3, 0), (5, 8)]
    assert [(each.label, each.is_party, each.is_current) for each in drawn[1].markers] == [
        ("Ug", True, True),
        ("Ape", False, False),
    ]
    assert stands([ape, ug], "") == ()
    assert nearest_to(ug, [og, ape]) == ape


def test_a_company_is_those_of_one_side_and_place_who_can_move():
    ug, og = combatant("Ug"), combatant("Og")
    others = [combatant("Ape", side="foes"), combatant("Far", at=1), combatant("Stuck", in_pit=True)]
    assert company(ug, [og, ug, *others]) == [ug, og]
