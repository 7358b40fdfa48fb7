import pytest

from gmkit import Campaign, GmkitError, hominid

HIT = {"attack_roll": 1, "damage_roll": 2}


def turns(fight, count):
    return [(fight.next_turn(), fight.round) for _ in range(count)]


def test_the_order_is_by_dex_and_ties_go_either_way(campaign):
    orders = set()
    for seed in range(8):
        fight = campaign.encounter(f"Fight {seed}")
        fight.add("1 slaver, 2 fishers, 1 ape", seed=seed)
        orders.add(tuple(fight.order))
    assert orders == {("Ape 1", "Fisher 1", "Fisher 2", "Slaver 1"), ("Ape 1", "Fisher 2", "Fisher 1", "Slaver 1")}


def test_turns_go_round_and_skip_those_who_are_out(fight):
    assert (fight.round, fight.current) == (0, None)
    fight.damage("Fisher 2", 11)
    fight.mark("Slaver 1", status="fled")
    assert turns(fight, 3) == [("Fisher 1", 1), ("Slaver 2", 1), ("Fisher 1", 2)]


def test_adding_in_mid_round_never_skips_or_repeats_a_turn(fight):
    turns(fight, 2)
    fight.add("1 ape")  # whose place has gone by
    fight.add("1 aurochs")
    assert fight.current == "Fisher 2"
    assert turns(fight, 4) == [("Slaver 1", 1), ("Slaver 2", 1), ("Aurochs 1", 1), ("Ape 1", 2)]


def test_removing_and_reordering_in_mid_round_never_skip_or_repeat_a_turn(fight):
    turns(fight, 2)
    fight.move("Fisher 1", 9)
    fight.remove("Fisher 2")
    assert fight.current == "Slaver 1"
    assert turns(fight, 2) == [("Slaver 2", 1), ("Slaver 1", 2)]


def test_a_label_is_never_given_twice(fight):
    fight.remove("Slaver 2")
    assert fight.add("1 slaver, Toeskin") == ["Slaver 3", "Toeskin"]
    assert fight.add_quick("slaver 1", hp=5, order=20) == "slaver 1 2" == fight.order[0]


def test_starting_a_fight_never_destroys_another(campaign, fight):
    campaign.encounter("Other").add("1 ape")
    assert (list(campaign.encounters), len(campaign.encounter("ambush").order)) == (["Ambush", "Other"], 4)


def test_the_one_defence_is_spent_even_if_it_fails_and_returns_next_round(fight):
    fight.next_turn()
    assert fight.attack("Slaver 1", "Fisher 1", attack_roll=99).defence is None
    assert not fight.attack("Slaver 1", "Fisher 1", defence="evade", defence_roll=99, **HIT).defence.success
    assert fight.attack("Slaver 2", "Fisher 1", defence="evade", defence_roll=1, **HIT).wound == 5
    turns(fight, 4)
    assert fight.attack("Slaver 2", "Fisher 1", defence="evade", defence_roll=1, **HIT).wound == 1


def test_undo_restores_wounds_weapons_and_ticks_even_after_a_restart(campaign, fight):
    before = fight.people, fight.state
    fight.attack("Slaver 1", "Fisher 1", defence="parry", attack_roll=1, defence_roll=1, damage_roll=8)
    assert fight["Fisher 1"].weapon("Wood spear").broken and fight["Slaver 1"].ticks == ("Large club",)
    assert Campaign(campaign.folder).undo() == "Slaver 1 attacks Fisher 1"
    assert (fight.people, fight.state, fight.log()) == (*before, [])
    campaign.redo()
    assert fight["Fisher 1"].weapon("Wood spear").broken


def test_undo_is_refused_if_a_newer_action_came_in(campaign, fight):
    [shown] = campaign.store.history(1)
    fight.damage("Fisher 1", 2)
    with pytest.raises(GmkitError, match="has changed"):
        campaign.undo(shown.id)
    assert fight["Fisher 1"].hp == 9


def test_a_refused_action_changes_nothing(campaign, fight):
    before = campaign.files.export_json(), campaign.store.history(9)
    for wrong in (
        lambda: fight.add("2 apes, 1 dragon"),
        lambda: fight.damage("Fisher 1", -1),
        lambda: fight.attack("Fisher 1", "Slaver 9"),
    ):
        with pytest.raises(GmkitError):
            wrong()
    assert (campaign.files.export_json(), campaign.store.history(9)) == before


def test_a_thrown_weapon_leaves_the_hand_until_it_is_picked_up(fight):
    fight.attack("Fisher 1", "Slaver 1", distance=10, attack_roll=99)
    assert fight.attack("Fisher 1", "Slaver 1", attack_roll=99).weapon.name == "Wood knife"
    fight.pick_up("Fisher 1")
    assert fight.attack("Fisher 1", "Slaver 1", attack_roll=99).weapon.name == "Wood spear"


def lasts(fight):
    """The turn at whose start the last condition is found gone."""
    while any(each.conditions for each in fight.state.combatants):
        fight.next_turn()
    return fight.current, fight.round


@pytest.mark.parametrize(
    ("timing", "gone"),
    [
        ({"rounds": 2}, ("Fisher 2", 3)),
        ({"until": "Slaver 1"}, ("Slaver 1", 1)),
        ({"until": "Slaver 1", "edge": "end"}, ("Slaver 2", 1)),
        ({"until": "Fisher 1"}, ("Fisher 1", 2)),
        ({"until": "Fisher 2"}, ("Fisher 2", 2)),
    ],
)
def test_a_condition_expires_by_itself(fight, timing, gone):
    turns(fight, 2)
    fight.condition("Slaver 2", "stunned", **timing)
    assert lasts(fight) == gone
    assert fight.log(1)[0].text == "Slaver 2 is no longer stunned."


@pytest.mark.parametrize("leave", [lambda fight: fight.remove("Slaver 1"), lambda fight: fight.damage("Slaver 1", 99)])
def test_a_condition_expires_even_if_its_timer_has_left(fight, leave):
    fight.next_turn()
    fight.condition("Fisher 1", "pinned", until="Slaver 1", edge="end")
    leave(fight)
    assert lasts(fight) == ("Slaver 2", 1)


def test_reinforcements_wait_for_their_round(fight):
    fight.add("1 ape", arrives=2)
    assert [label for label, _ in turns(fight, 5)] == ["Fisher 1", "Fisher 2", "Slaver 1", "Slaver 2", "Ape 1"]


def test_each_hominid_foe_faces_war_paint_once(fight):
    fight.add("Toeskin", "party")
    fight.add("1 ape")
    fight.play(hominid.war_paint, "Toeskin", "Fisher 1", roll=1)
    assert [each.label for each in fight.frightened] == ["Slaver 1", "Slaver 2"]
    fight.face_paint({"Slaver 1": 45, "Slaver 2": 46})
    assert ([fight.state[who].status for who in ("Slaver 1", "Slaver 2")], fight.frightened) == (["", "fled"], [])
    fight.end()
    assert not fight["Fisher 1"].painted


def test_playing_the_foes_stops_at_the_party_and_is_one_step_of_undo(campaign, fight):
    turns(fight, 3)
    blows = fight.play_foes(seed=1)
    assert [blow.attacker.name for blow in blows] == ["Slaver 1", "Slaver 2"] and fight.round == 2
    campaign.undo()
    assert (fight.current, fight.log()) == ("Slaver 1", [])


def test_a_played_side_breaks_at_half(fight):
    fight.change(morale="foes")
    fight.damage("Slaver 1", 13)
    turns(fight, 3)
    assert fight.play_turn() is None and fight.state["Slaver 2"].status == "fled"


def test_a_person_is_one_record_and_a_rehearsal_harms_nobody(campaign):
    [ug] = campaign.party.add(hominid.character(name="Ug", seed=1))
    first, second = campaign.encounter("First"), campaign.encounter("Second")
    for fight in (first, second):
        fight.add_party()
        fight.add("1 slaver")
    rehearsal = first.rehearse()
    rehearsal.damage("Ug", 99)
    assert campaign.party["Ug"].hp == ug.hp and first.rehearse()["Ug"].alive
    first.damage("Ug", 99)
    first.delete()
    assert not campaign.party["Ug"].alive and [label for label, _ in turns(second, 2)] == ["Slaver 1"] * 2


def test_a_new_name_follows_into_the_fight(campaign, fight):
    campaign.people.edit(fight["Fisher 1"], name="Eelfoot", hp=3)
    assert fight.order[0] == "Eelfoot" and fight["eelfoot"].hp == 3


def test_live_odds_start_from_the_fight_as_it_stands(campaign):
    fight = campaign.encounter("Duel")
    fight.add("1 fisher", "party")
    fight.add("1 slaver")
    fight.change(defence="none")
    fight.damage("Fisher 1", 10)
    fight.damage("Slaver 1", 12)
    fight.next_turn()
    kill = 0.55 * 7 / 8  # a 1 does not pass the armour
    first = kill / (1 - (1 - kill) * 0.45)
    assert fight.odds(100_000, seed=1).win == pytest.approx(first, abs=0.006)
    fight.attack("Fisher 1", "Slaver 1", attack_roll=99)
    assert fight.odds(100_000, seed=1).win == pytest.approx(0.45 * first, abs=0.006)


def test_the_recap_is_markdown_with_names_as_text(fight):
    fight.add_quick("<b>*Ug*", hp=4)
    fight.next_turn()
    fight.attack("Slaver 1", "<b>*Ug*", **HIT)
    assert "## Round 1\n\n- Slaver 1 hits \\<b\\>\\*Ug\\*" in fight.recap()
    assert "1D8 \\[2\\] + 3 = 5" in fight.recap()


def test_someone_who_leaves_and_returns_keeps_their_label_and_gets_no_second_turn(campaign, fight):
    campaign.party.add(hominid.character(name="Ug", characteristics={"DEX": 3}))
    fight.add_party()
    fight.move("Ug", -9)
    fight.next_turn()
    fight.remove("Ug")
    assert fight.add("ug", "party") == ["Ug"]
    assert turns(fight, 4) == [("Fisher 2", 1), ("Slaver 1", 1), ("Slaver 2", 1), ("Fisher 1", 2)]


def test_a_newcomer_and_a_new_dex_find_their_place_in_a_changed_order(campaign, fight):
    fight.move("Slaver 2", -9)
    fight.add_quick("Ug", hp=5, order=10)
    campaign.people.edit(fight["Slaver 1"], characteristics={"DEX": 18})
    assert fight.order == ["Slaver 1", "Slaver 2", "Fisher 1", "Fisher 2", "Ug"]


def test_a_condition_can_wait_for_a_reinforcements_turn(fight):
    fight.add("1 ape", arrives=3)
    fight.next_turn()
    fight.condition("Fisher 1", "blind", until="Ape 1")
    assert lasts(fight) == ("Ape 1", 3)


def test_a_name_means_the_campaigns_own_person_and_a_rehearsal_takes_nobody_twice(campaign):
    campaign.adventures.add(hominid.the_disease())
    fight = campaign.encounter("Council")
    fight.add("Toeskin, one-eye, 1 fisher")
    fight.add_party()
    assert fight["Toeskin"] == campaign.tribes["Home tribe"]["Toeskin"]
    assert fight.rehearse().add_party() == [] and campaign.people["One-eye"] == fight["One-eye"]


def test_a_modifier_counts_and_the_dead_die_once(fight):
    assert not fight.attack("Slaver 1", "Fisher 1", modifier=-20, attack_roll=36).hit
    blows = [fight.attack("Slaver 1", "Fisher 1", defence="none", attack_roll=1, damage_roll=8) for _ in range(2)]
    assert ["dies" in repr(blow) for blow in blows] == [True, False]


def test_undo_is_refused_inside_an_action(campaign, fight):
    with pytest.raises(GmkitError, match="middle of an action"), campaign.action("Both"):
        campaign.undo()
