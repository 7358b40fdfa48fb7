"""The panels without a browser: every button is pressed, with good input and with bad."""

import json
import random
import time

import pytest
from bs4 import BeautifulSoup
from stage import wait_for

from gmkit import Campaign, GmkitError, dandanon, hominid, ui

NASTY = '<x-bad a="1">\'{}'
TYPED = ["", "", "", "1", "3", "12", "00", "0", "101", "-5", "1.5", "9" * 30, NASTY, "2d6", "ape", "Hide", " "]
TABS = [kind.slug() for group in ui.TABS.values() for kind in group]


def send(screen, action, values, **message):
    screen.connection._message(None, {"kind": "tap", "tap": "1", "action": action, "values": values, **message}, [])
    return screen.notice


def page(screen):
    return BeautifulSoup(screen.html, "html.parser")


def fields_of(control, soup, typing):
    """What a browser would send with a control, after some typing."""
    form, values = control.find_parent("form"), {}
    fields = [*form.select("[name]"), *soup.select(f"[form='{form.get('id')}']")] if form else []
    for field in [control] if control.has_attr("data-set") else fields:
        touched = field is control or typing.random() < 0.25
        if field.name == "select":
            options = (
                field.select("option") if touched else field.select("option[selected]") or field.select("option")[:1]
            )
            value = typing.choice(options)["value"] if options else ""
        elif field.get("type") == "checkbox":
            value = field.has_attr("checked") != touched
        else:
            value = typing.choice(TYPED) if touched else field.get("value", field.text.removeprefix("\n"))
        if not touched and form.has_attr("data-changes"):
            continue
        *parents, last = [part.replace("%20", " ") for part in field["name"].removesuffix("[]").split(".")]
        inner = values
        for parent in parents:
            inner = inner.setdefault(parent, {})
        inner[last] = inner.get(last, []) + [field["value"]] * value if field["name"].endswith("[]") else value
    return values | json.loads(control.get("data-with", "{}"))


@pytest.fixture(scope="module")
def prepared():
    campaign = Campaign.scratch()
    [shaman] = campaign.party.add(
        hominid.edit(hominid.beast("Toeskin", typical=True), name=NASTY, hp=5, skills={"Ceremony": 80, "Poisons": 80})
    )
    campaign.adventures.add(hominid.the_disease())
    campaign.party.add(*campaign.people.kept[:2])
    for name in ("Fishers", "Slavers"):
        campaign.tribes.delete(name)
    campaign.tribes.edit("Home tribe", name=NASTY)
    campaign.people.save_dandanon(dandanon.character(name=NASTY, seed=1))
    campaign.journey.set_trap(shaman, roll=1)
    campaign.library.add("Mine.txt", f"{NASTY}\ntwo".encode())
    fight = campaign.adventures.fight("The Disease", "The pursuers")
    fight.change(name=NASTY)
    fight.next_turn()
    return campaign.files.export_json()


def monkey(screen, tab, taps, seed):
    """Press buttons and change fields at random, with a liking for those not yet tried."""
    typing, tried = random.Random(seed), set()
    for _ in range(taps):
        screen.tap("open_tab", tab=tab)
        soup = page(screen)
        assert not screen.notice.error and not soup.find("x-bad")
        controls = soup.select("main button[data-do], main [data-set], footer [data-with]")
        by_action = {}
        for control in controls:
            by_action.setdefault(control.get("data-do") or control["data-set"] or f"set {control['name']}", []).append(
                control
            )
        action = typing.choice(sorted(by_action.keys() - tried or by_action))
        tried.add(action)
        control = typing.choice(by_action[action])
        values = fields_of(control, soup, typing)
        notice = send(screen, action.split()[0], values)
        assert "has a fault" not in notice.text and "no button" not in notice.text, (action, values)
        assert "cannot be shown" not in screen.html and not page(screen).find("x-bad"), (action, values, notice)


@pytest.mark.parametrize("tab", TABS)
def test_no_tap_gives_a_traceback_or_lets_markup_through(tab, campaign, prepared):
    screen = ui.gm_screen(campaign)
    monkey(screen, tab, 5, seed=1)
    campaign.files.import_json(prepared)
    monkey(screen, tab, 60 if tab == "encounter" else 22, seed=2)
    screen.jobs.stop()


def test_a_tap_on_a_stale_view_never_lands_on_the_wrong_combatant(campaign, fight):
    fight.next_turn()
    screen, gone, current = ui.tool("Encounter", campaign=campaign), fight["Slaver 1"].id, fight["Fisher 1"].id
    fight.remove("Slaver 1")
    fight.next_turn()
    before = campaign.files.export_json()
    assert "no longer" in send(screen, "wound", {"who": gone, "hp": "3"}).text
    assert "moved on" in send(screen, "play", {"current": current}).text
    assert "connection was lost" in send(screen, "next_turn", {}, clock=time.time() - 60).text
    assert campaign.files.export_json() == before


def test_an_attack_takes_each_roll_in_turn_and_is_saved_once(campaign, fight):
    fight.next_turn()
    screen, steps = ui.tool("Encounter", campaign=campaign), len(campaign.store.history(99))
    screen.tap("aim_at", target=fight["Slaver 1"].id)
    for wrong in ("0", "101"):
        with pytest.raises(GmkitError, match="from 1 to 100"):
            screen.tap("roll_to_hit", attack_roll=wrong)
    screen.tap("roll_to_hit", attack_roll="55")
    assert "Parry 28%" in screen.html and "Evade 45%" in screen.html
    screen.tap("defend", defence="evade", defence_roll="45")
    screen.tap("finish", damage_roll="8")
    assert (fight["Slaver 1"].hp, len(campaign.store.history(99))) == (13 - (8 - 4 - 1), steps + 1)


def test_a_refused_choice_leaves_what_was_entered(campaign):
    screen = ui.tool("Characters", campaign=campaign)
    screen.tap("set", name="Ug", scores={"POW": "6"})
    for skill in ("Jump", "Climb", "See", "Hide", "Swim"):
        screen.tap("train", skill=skill)
    screen.tap("buy", item="Wood spear")
    assert "sixth" in send(screen, "train", {"skill": "Theft"}).text
    assert "half of POW 6" in send(screen, "buy", {"item": "Cudgel"}).text
    screen.tap("add")
    assert [item.name for item in campaign.party["Ug"].gear] == ["Wood spear"]


def test_long_odds_show_progress_and_can_be_stopped(campaign):
    screen = ui.tool("Odds", campaign=campaign)
    screen.tap("set", fights="100000000")
    wait_for(lambda: screen.redraw() or "Playing the fights" in screen.html)
    screen.tap("stop")
    wait_for(lambda: not screen.jobs.working)
    assert "Stopped" in screen.html


def test_a_damaged_campaign_shows_its_message(tmp_path):
    (tmp_path / "campaign.sqlite").write_text("rubbish" * 99)
    assert "is damaged" in ui.gm_screen(tmp_path).html


def test_a_hit_is_never_dropped_silently_and_undo_takes_back_its_last_roll(campaign, fight):
    fight.next_turn()
    screen = ui.tool("Encounter", campaign=campaign)
    screen.tap("aim_at", target=fight["Slaver 1"].id)
    screen.tap("roll_to_hit", attack_roll="3")
    screen.tap("defend", defence="evade", defence_roll="90")
    assert "not been dealt" in send(screen, "next_turn", {}).text
    screen.tap("undo")
    assert "Evade 45%" in screen.html and fight.current == "Fisher 1"


def test_sending_to_the_fight_leaves_an_adventures_prepared_fights_alone(campaign):
    campaign.adventures.add(hominid.the_disease())
    assert ui.tool("Beasts", campaign=campaign).tap("send_herd").text == "Ape 1 joined Fight 1, with the foes."
