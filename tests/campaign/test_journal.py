"""The journal: what it writes, what it keeps from the players, and its evenings."""

import time
from datetime import datetime

import pytest

from gmkit import Campaign, GmkitError, hominid
from gmkit.campaign.last_time import break_since, last_time
from gmkit.campaign.recaps import as_plain_text, time_passing
from gmkit.campaign.sheets import sheet_of
from gmkit.hominid.barter import haggle


@pytest.fixture
def journal(campaign):
    return campaign.journal


@pytest.fixture
def ash(campaign):
    """A typical Fisher, with See 60%."""
    [ash] = campaign.party.add(hominid.edit(hominid.beast("fisher", typical=True), name="Ash"))
    return ash


@pytest.fixture
def clock(monkeypatch):
    return lambda when: monkeypatch.setattr(
        time, "time_ns", lambda: int(datetime.fromisoformat(when).timestamp() * 1e9)
    )


def rows(journal, *columns):
    frame = journal.to_frame()[list(columns)].astype(object)
    return [tuple(row) for row in frame.where(frame.notna(), None).to_numpy()]


def test_an_empty_journal_has_its_columns_and_no_recap(journal):
    first = ["time", "date", "kind", "who", "target", "skill", "chance", "roll", "success", "damage", "text"]
    assert (list(journal.to_frame().columns[:11]), journal.recap()) == (first, "")


def test_a_blow_and_its_defence_are_data_and_undo_takes_them_back(campaign, journal, fight):
    fight.attack("Slaver 1", "Fisher 1", defence="evade", attack_roll=12, defence_roll=99, damage_roll=2)
    fight.attack("Slaver 1", "Fisher 1", attack_roll=56)
    evasion = fight["Fisher 1"].chance("Evasion")
    assert rows(journal, "kind", "who", "target", "weapon", "chance", "roll", "success", "damage", "fight") == [
        ("blow", "Slaver 1", "Fisher 1", "Large club", 55, 12, True, 2 + 3, "Ambush"),
        ("defence", "Fisher 1", "Slaver 1", None, evasion, 99, False, None, "Ambush"),
        ("blow", "Slaver 1", "Fisher 1", "Large club", 55, 56, False, 0, "Ambush"),
    ]
    campaign.undo()
    assert rows(journal, "roll") == [(12,), (99,)] and len(journal.history("Fisher 1")) == 1


def test_every_d100_of_a_rule_is_a_row_under_todays_name(campaign, journal, ash):
    campaign.journey.forage(ash, hours=2, rolls=[1, 100])
    campaign.people.edit(ash, name="Ember")
    campaign.party.made_it("see", "Ember")
    assert rows(journal, "who", "skill", "roll", "success", "food") == [
        ("Ember", "Foraging", 1, True, 1),
        ("Ember", "Foraging", 100, False, 1),
        ("Ember", "See", None, True, 1),
    ]
    assert len(journal.history("Ember")) == 2


@pytest.mark.parametrize(
    "kill",
    [
        lambda campaign, fight: fight.attack("Slaver 1", "Ash", defence="none", attack_roll=1),
        lambda campaign, fight: fight.damage("Ash", 5),
        lambda campaign, fight: fight.play(hominid.poison, "Ash", potency=40, roll=100),
        lambda campaign, fight: campaign.people.play(hominid.poison, "Ash", potency=40, roll=100),
        lambda campaign, fight: campaign.people.edit("Ash", hp=0),
        lambda campaign, fight: campaign.journey.rest(60, seed=1),
    ],
)
def test_a_death_from_any_cause_is_one_line_and_is_in_the_recap(campaign, journal, fight, ash, kill):
    fight.add_party()
    campaign.people.edit(ash, hp=1, sick_days=1)
    kill(campaign, fight)
    campaign.people.edit(ash, notes="Buried.")
    assert rows(journal, "kind", "who").count(("death", "Ash")) == 1 and "Ash dies" in journal.recap()


def test_a_rehearsal_has_a_log_and_leaves_nothing_in_the_journal(campaign, journal, fight):
    trial = fight.rehearse()
    trial.next_turn()
    trial.damage("Slaver 1", 99)
    campaign.people.edit(trial["Slaver 2"], hp=0)
    campaign.people.play(hominid.roll_skill, trial["Fisher 1"], skill="See")
    trial.end()
    assert len(trial.log()) == 2 and trial.outcome == "The party wins in 1 round, with Slaver 1 and Slaver 2 dead."
    trial.delete()
    assert journal.to_frame().empty and b"dies" not in campaign.files.export_json()


def test_an_outcome_follows_the_fight_and_then_stays_as_it_ended(campaign, journal, fight):
    assert fight.outcome == "It has not begun."
    for _ in range(5):
        fight.next_turn()
    fight.damage("Slaver 1", 99)
    fight.remove("Slaver 1")
    assert fight.outcome == "It stands undecided in round 2, with Slaver 1 dead."
    fight.mark("Slaver 2", status="fled")
    fight.end()
    fight.damage("Fisher 1", 99)
    ended = "The party wins in 2 rounds, with Slaver 1 dead, and Slaver 2 fled."
    assert fight.outcome == ended
    fight.delete()
    assert [(line.title, line.text) for line in journal.folded(next(journal.evenings()), 9)] == [("Ambush", ended)]


def test_deleting_a_fight_that_was_never_ended_keeps_its_story(journal, fight):
    fight.next_turn()
    fight.damage("Slaver 1", 99)
    fight.delete()
    assert rows(journal, "kind", "fight") == [("wound", "Ambush"), ("death", "Ambush"), ("outcome", "Ambush")]
    assert "with a slaver dead" in journal.recap()


def test_the_recap_has_only_what_the_players_saw(campaign, journal, fight, ash):
    campaign.library.add("Omens.txt", b"A secret omen\nAnother secret")
    campaign.library.draw("Omens")
    journal.write("note", "A secret plan.", about=[ash])
    campaign.party.roll("See")
    campaign.journey.next_day("Lake", seed=1)
    campaign.journey.next_day("Lake", seed=1)
    campaign.read_aloud("Mist *rises*.")
    fight.add_quick("Secret lurker", 5, hidden=True)
    fight.next_turn()
    fight.attack("Fisher 1", "Slaver 1", attack_roll=1)
    for who in ("Secret lurker", "Slaver 1", "Slaver 2"):
        fight.damage(who, 99)
    assert journal.recap().splitlines() == [
        "# Day 2 to day 3 of spring, year 1",
        "",
        "- The party travels through Wetlands to Lake.",
        r"- “Mist \*rises\*.”",
        "- A fight with 2 slavers. The party wins in 1 round, with every foe dead.",
    ]


def test_an_edited_recap_keeps_its_words_as_play_goes_on_and_is_sent_as_plain_text(campaign, journal):
    campaign.journey.move("Lake")
    journal.recaps.edit(next(journal.evenings()), "# Wet feet\n\n- We *swam*.")
    campaign.journey.rest(3)
    journal.recaps.send(next(journal.evenings()))
    assert journal.recap() == "# Wet feet\n\n- We *swam*.\n- 3 days pass.\n"
    assert campaign.world.read_aloud == "Wet feet\n\n• We swam.\n• 3 days pass."


def test_an_evening_runs_past_midnight_and_ends_with_a_break(journal, clock):
    for when in ["2020-03-06 19:00", "2020-03-06 23:30", "2020-03-07 02:00", "2020-03-07 07:01"]:
        clock(when)
        journal.write("note", when)
    found = [(each.title, f"{each.began:%H:%M}", f"{each.ended:%H:%M}") for each in journal.evenings()]
    assert found == [("Saturday 7 March 2020", "07:01", "07:01"), ("Friday 6 March 2020", "19:00", "02:00")]


def test_lines_keep_their_order_when_the_clock_is_put_back(journal, clock):
    for when in ["2020-03-06 20:00", "2020-03-06 19:00", "2020-03-06 19:00"]:
        clock(when)
        journal.write("note", when[-5:])
    assert rows(journal, "text") == [("20:00",), ("19:00",), ("19:00",)]


def test_last_time_passes_over_a_night_of_preparing(campaign, journal, ash, clock):
    clock("2020-03-06 19:00")
    campaign.journey.move("Lake")
    campaign.debts.add(ash, campaign.people.stranger("Reed"), "two hides.")
    clock("2020-03-10 19:00")
    journal.write("note", "Plan a flood.")
    last = last_time(campaign)
    assert break_since(campaign) and [line.text for line in last.happened] == ["The party reaches Lake."]
    assert ([each.name for each in last.met], repr(last.debts)) == (["Reed"], "[Ash owes Reed two hides.]")


def test_a_debt_is_on_both_people_until_it_is_settled(campaign, ash):
    debts, reed = campaign.debts, campaign.people.stranger("Reed")
    debt = debts.add(ash, reed, "a spear")
    campaign.people.edit(reed, name="Rush")
    assert repr(debts.of(ash)) == repr(debts.of(reed)) == "[Ash owes Rush a spear.]"
    debts.settle(debt)
    assert debts.of(ash) == debts.of(reed) == []
    for wrong, message in [(lambda: debts.settle(debt), "no longer"), (lambda: debts.add(ash, ash, "x"), "two people")]:
        with pytest.raises(GmkitError, match=message):
            wrong()


def test_an_imported_journal_can_be_looked_up_and_keeps_any_facts(campaign, journal, ash):
    journal.write("scene", "The ford.", about=[ash], page="Crossing")
    other = Campaign.scratch()
    other.files.import_json(campaign.files.export_json())
    assert other.journal.history("Ash") == journal.history(ash) and rows(other.journal, "page") == [("Crossing",)]


def test_a_fight_that_goes_on_keeps_its_round_and_has_one_outcome(campaign, journal, fight, ash):
    fight.add([ash], side="party")
    for _ in range(11):  # five take turns, so the eleventh begins round 3
        fight.next_turn()
    for slaver in ("Slaver 2", "Slaver 1"):
        fight.damage(slaver, 99)
    fight.end()
    fight.take("Large club", ash, number=2)
    fight.heal("Ash", 1)
    assert fight.next_turn() == fight.standing[0].label
    assert (fight.round, fight.state.over, campaign.store.history(1)[0].label) == (3, False, "Go on with Ambush")
    fight.end()
    ended = "The party wins in 3 rounds, with Slaver 1 and Slaver 2 dead."
    assert [text for kind, text in rows(journal, "kind", "text") if kind == "outcome"] == [ended] == [fight.outcome]
    told = "A fight with 2 slavers. The party wins in 3 rounds, with every foe dead."
    spoils = "Ash takes 2 × large club from Slaver 1 and Slaver 2."
    assert journal.recap().splitlines()[2:] == [f"- {told}", f"- {spoils}"]
    assert [each.text for each in sheet_of(campaign, ash.id).history] == [told, spoils]


def test_undoing_fight_on_brings_the_ending_back(campaign, journal, fight):
    fight.next_turn()
    fight.end()
    before = fight.state, rows(journal, "id", "text")
    fight.next_turn()
    campaign.undo()
    assert (fight.state, rows(journal, "id", "text")) == before


def test_three_fates_have_one_and(fight):
    fight.next_turn()
    fight.damage("Fisher 2", 99)
    fight.mark("Slaver 1", status="fled")
    fight.mark("Slaver 2", status="surrendered")
    assert fight.outcome == "The party wins in 1 round, with Fisher 2 dead, Slaver 1 fled, and Slaver 2 surrendered."


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("The stolen ember", "the stolen ember"),
        ("an odd egg", "an odd egg"),
        ("Theatre mask", "the theatre mask"),
        ("Ug's tooth", "Ug's tooth"),
    ],
)
def test_an_item_gets_no_second_article(campaign, ash, name, words):
    assert campaign.people.give_new(ash, name) == f"Ash gets {words}."
    trader = campaign.people[ash.id]
    assert f"cannot judge {words} " in haggle(trader, item=trader.gear[-1], buying=False, roll=100).text.replace(
        ":", " "
    )


@pytest.mark.parametrize(
    ("days", "words"),
    [
        (359, "359 days pass."),
        (360, "A year passes."),
        (450, "A year and a season pass."),
        (900, "2 years and 2 seasons pass."),
        (1073, "About 3 years pass."),
    ],
)
def test_a_long_time_is_told_in_years_of_four_seasons_of_90_days(campaign, days, words):
    assert time_passing(days, campaign.rules) == words


def test_next_year_rests_until_spring_and_the_recap_adds_the_years_up(campaign, journal):
    campaign.journey.rest(100)
    campaign.journey.next_year()
    assert campaign.world.date == "Day 1 of spring, year 2"
    campaign.journey.next_year()
    assert campaign.world.date == "Day 1 of spring, year 3" and journal.recap().endswith("- 2 years pass.\n")
    assert [line.text for line in last_time(campaign).happened] == ["2 years pass."]


def test_a_sent_recap_keeps_the_numbers_of_a_list():
    assert as_plain_text("Then:\n\n1. Fish\n2. Sleep\n\nThe end.") == "Then:\n1. Fish\n2. Sleep\nThe end."


def test_last_time_names_a_foe_first_met_and_the_badly_hurt_and_counts_what_it_leaves_out(campaign, ash, fight, clock):
    clock("2020-03-06 19:00")
    known = campaign.people.stranger("Reed")
    clock("2020-03-13 19:00")
    fight.add([known, campaign.people.stranger("Grak", met=False)])
    fight.add([campaign.people.stranger("Lurker", met=False)], hidden=True)
    fight.next_turn()
    fight.end()
    campaign.people.edit(ash, hp=2)
    for number in range(9):
        campaign.people.give_new(ash, f"Bead {number}")
    last = last_time(campaign)
    assert [each.name for each in last.met] == ["Grak"]
    assert [(each.name, health) for each, health in last.hurt] == [("Ash", "near death")]
    assert (len(last.happened), last.untold) == (6, 4)


def test_a_players_sheet_has_their_parry_while_they_hold_a_weapon(campaign, ash):
    campaign.people.edit(ash, skills={"Wood spear": 66})
    assert sheet_of(campaign, ash.id).parry == "33%"
    for item in ash.gear:
        campaign.people.drop(ash, item)
    assert sheet_of(campaign, ash.id).parry == ""


def test_last_time_has_only_the_last_scene_before_what_the_party_did(campaign):
    for number in range(6):
        campaign.journal.write("trade", f"Trade {number}", public=f"Trade {number}")
        campaign.journal.write("scene", f"Scene {number}")
    assert [line.text for line in last_time(campaign).happened] == [*(f"Trade {n}" for n in range(1, 6)), "Scene 5"]


def test_a_pit_that_is_prepared_is_not_play_and_its_victim_waits_as_it_fell(campaign, ash, clock):
    clock("2020-03-06 19:00")
    campaign.journey.move("Lake")
    hunt = campaign.encounter("Hunt")
    hunt.add("1 mammoth")
    hunt.fall("Mammoth 1", damage_roll=6)
    assert [line.text for line in last_time(campaign).happened] == ["The party reaches Lake."]
    wounded = hunt["Mammoth 1"].hp
    campaign.journey.next_season()
    assert hunt["Mammoth 1"].hp == wounded < hunt["Mammoth 1"].max_hp
    hunt.next_turn()
    campaign.journey.next_season()
    assert hunt["Mammoth 1"].hp > wounded


def test_preparing_a_pit_does_not_end_a_break(campaign, journal, clock, monkeypatch):
    clock("2020-03-06 19:00")
    journal.write("note", "We stop at the ford.")
    monkeypatch.undo()
    campaign.encounter("Hunt").add("1 mammoth in a pit")
    assert journal[break_since(campaign)].text == "We stop at the ford."
