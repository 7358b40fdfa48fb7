"""Conditions with modifiers, and doing one thing to several."""

import random
from contextlib import suppress

import pytest

from gmkit import Campaign, GmkitError, hominid
from gmkit.render import paper

FISHER = hominid.beast("fisher", typical=True)


def test_a_modifier_counts_in_attacks_and_defences_until_it_runs_out(fight):
    fight.next_turn()
    skills = fight["Fisher 1"].skills
    fight.condition("Fisher 1", "stunned", modifier=-20, rounds=1)
    fight.condition("Fisher 1", "lame", modifier=-5, skill="evasion")
    blow = fight.attack("Fisher 1", "Slaver 1", attack_roll=100)
    assert blow.attack.chance == skills[blow.weapon.name] - 20
    blow = fight.attack("Slaver 1", "Fisher 1", attack_roll=1, defence="evade", damage_roll=2)
    assert blow.defence.chance == skills["Evasion"] - 25
    assert [each.label for each in fight.state["Fisher 1"].conditions] == ["stunned −20", "lame (Evasion −5)"]
    for _ in range(4):
        fight.next_turn()
    assert (fight["Fisher 1"].modifiers, fight["Fisher 1"].skills) == ((("Evasion", -5),), skills)


def test_the_odds_count_a_modifier(fight):
    before = fight.odds(2000, seed=1).win
    fight.condition(["Slaver 1", "Slaver 2"], "blind", modifier=-40)
    assert fight.odds(2000, seed=1).win > before + 0.1


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"skill": "See"}, "Give a modifier"), ({"modifier": 5, "skill": "Zzz"}, "Zzz"), ({"modifier": 1000}, "999")],
)
def test_a_wrong_modifier_is_refused(fight, options, reason):
    with pytest.raises(GmkitError, match=reason):
        fight.condition("Fisher 1", "odd", **options)


def test_a_modifier_stays_out_of_improvement_edits_paper_and_copies(campaign, fight):
    [ash] = campaign.party.add(FISHER.but(name="Ash", ticks=("See",)))  # See 60%
    fight.add_party()
    fight.condition("Ash", "stunned", modifier=-20)
    stunned = fight["Ash"]
    assert stunned.chance("See") == 40
    for markdown in (False, True):
        assert paper(stunned, markdown=markdown) == paper(ash, markdown=markdown)
    assert campaign.people.play(hominid.improve, "Ash", rolls={"See": 50}).people[0].skills == ash.skills
    edited = campaign.people.edit("Ash", skills={"Hide": 70})
    assert (edited.skills, edited.chance("Hide")) == (ash.skills | {"Hide": 70}, 50)
    [copy] = campaign.people.keep(stunned.but(id="", name="Twin"))
    assert copy.modifiers == campaign.people["Twin"].modifiers == ()
    fight.end()
    with campaign.action("Save an old record"):
        campaign.store.put(stunned)
    assert campaign.people["Ash"].modifiers == ()


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(6))
def test_modifiers_follow_conditions_through_any_play_and_undo(seed):
    chance, campaign = random.Random(seed), Campaign.scratch()
    campaign.store.query("PRAGMA synchronous = OFF")
    party = campaign.party.add(*(FISHER.but(name=name) for name in ("Ash", "Birch", "Cedar")))
    modified = 0

    def prepare():
        fight = campaign.encounter(chance.choice(["Ford", "Ledge"]))
        fight.add_party(seed)
        fight.add("1 slaver", seed=seed)

    def afflict(fight, who, other):
        timing = chance.choice([{}, {"rounds": 1}, {"until": other, "edge": chance.choice(["start", "end"])}])
        effect = {"modifier": chance.choice([-20, -5, 10]), "skill": chance.choice([None, "See"])}
        fight.condition([who, other], chance.choice(["dazed", "lame"]), **effect, **timing)

    deeds = [
        *[afflict] * 5,
        *[lambda fight, who, other: fight.next_turn()] * 3,
        *[lambda *_: campaign.undo()] * 2,
        lambda *_: campaign.redo(),
        lambda *_: prepare(),
        lambda *_: campaign.files.import_json(campaign.files.export_json()),
        lambda fight, who, other: fight.play_turn(seed),
        lambda fight, who, other: fight.clear_condition(who, "dazed"),
        lambda fight, who, other: fight.remove(who),
        lambda fight, who, other: fight.rehearse(),
        lambda fight, who, other: chance.choice([fight.end, fight.delete])(),
        lambda fight, who, other: campaign.people.keep(fight[who].but(id="")),
    ]
    for _ in range(120):
        fights = [each for each in campaign.encounters.values() if each.order]
        with suppress(GmkitError):
            if fights:
                fight = chance.choice(fights)
                chance.choice(deeds)(fight, chance.choice(fight.order), chance.choice(fight.order))
            else:
                prepare()
        combatants = [each for fight in campaign.encounters.values() for each in fight.state.combatants]
        for person in campaign.store.all(type(party[0])):
            conditions = [condition for each in combatants if each.id == person.id for condition in each.conditions]
            assert sorted(person.modifiers) == sorted((each.skill, each.modifier) for each in conditions)
            modified += bool(conditions)
    assert modified > 50


def test_several_are_hurt_healed_or_afflicted_in_one_step(campaign, fight):
    def lost():
        return [fight[each].max_hp - fight[each].hp for each in fight.order]

    steps = len(campaign.store.history(99))
    fight.damage(["Fisher 1", "Slaver 2", "fisher 1"], 4)
    assert lost() == [4, 0, 0, 4]
    fight.heal(fight.order, 3)
    assert lost() == [1, 0, 0, 1]
    fight.condition(["Slaver 1", "Slaver 2"], "soaked")
    assert [len(each.conditions) for each in fight.state.combatants] == [0, 0, 1, 1]
    assert len(campaign.store.history(99)) == steps + 3
    assert campaign.undo() == "Slaver 1, Slaver 2 are soaked"
    for wrong in ([], ["Fisher 2", "Nobody"]):
        with pytest.raises(GmkitError):
            fight.damage(wrong, 2)
    assert lost() == [1, 0, 0, 1]
