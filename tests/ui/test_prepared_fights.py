"""A page's fight, from preparing it to playing it."""

import json

import pytest
from browserless import page, tap, words

from gmkit import GmkitError, ui
from gmkit.campaign.players import players_view
from gmkit.campaign.records import Line
from gmkit.campaign.sheets import sheet_of
from gmkit.ui.bookmark import Bookmark

WOLF = "name,STR,CON,SIZ,INT,POW,DEX,attacks\nCave wolf,9,9,8,3,9,16,Bite 45% 1D8\n"


def show(screen, text):
    """Write the page Ford, and read each fight of its first scene."""
    written = screen.campaign.pages.write("Ford", text)
    screen.desk.tool("adventure").show("Ford", next(iter(written.scenes)))
    screen.tap("open_tab", tab="adventure")
    return [" ".join(each.text.split()) for each in page(screen).select("span.fight")]


def kinds(campaign):
    return [line.kind for line in campaign.store.all(Line) if line.kind in ("scene", "met")]


@pytest.fixture
def pack(campaign, screen, party):
    show(screen, "## Dawn\n`fight: Pack: 2 raptors`")
    tap(screen, "Run Pack")
    fight = campaign.encounters["Pack"]
    fight.mark("Raptor 2", hidden=True)
    fight.add("1 ape")
    return fight


@pytest.mark.parametrize(
    "text",
    [
        "## Dawn\n`fight: Pack: 2 raptors`",
        "## Dawn\n`fight: Pack: 2 raptors at 5 m`",
        "## Dawn\n`fight: Hunt: 3 slavers`",
        "## Dawn\n`fight: 3 raptors`",
        "## Dusk\n`fight: 3 raptors`",
    ],
)
def test_a_prepared_fight_is_shown_and_opened_however_its_line_changes(campaign, screen, pack, text):
    [shown] = show(screen, text)
    assert "Prepared with Raptor 1, Raptor 2 (hidden), Ape 1" in shown
    assert "The page says otherwise: " + text.rpartition(": ")[2].strip("`") in shown
    screen.desk.tool("reader").tap("run", **json.loads(page(screen).select_one("span.fight button")["data-with"]))
    assert screen.desk.fight == pack and list(campaign.encounters) == ["Pack"]


def test_running_it_as_written_keeps_the_old_fight_and_can_be_undone(campaign, screen, pack):
    text = "## Dawn\n`fight: Pack: 2 raptors at 5 m`"
    show(screen, text)
    assert tap(screen, "Run as written").text == "Pack 2 is open. Pack is still among the fights."
    [shown] = show(screen, text)
    assert "Prepared with 2 Raptors at 5 m" in shown and "otherwise" not in shown and "Ape 1" in pack
    assert "Prepared with 2 Raptors at 5 m" in show(screen, "## Dawn\n`fight: Pack: 2 raptors`")[0]
    campaign.undo()
    campaign.undo()
    assert "(hidden), Ape" in show(screen, text)[0]


def test_a_prepared_fight_goes_to_no_other_line(screen, party):
    show(screen, "## Dawn\n`fight: 1 ape` `fight: 2 slavers`")
    tap(screen, "Run 2 slavers")
    assert ["Prepared" in each for each in show(screen, "## Dawn\n`fight: 2 apes` `fight: 3 slavers`")] == [False, True]
    assert "Prepared" not in show(screen, "## Dawn\n`fight: 1 ape`")[0]
    assert "Prepared" not in show(screen, "## Noon\n`fight: 3 slavers`\n## Dawn\nMist.")[0]


def test_a_scene_begins_with_its_fight_and_not_with_preparing_or_rehearsing_it(campaign, pack):
    pack.rehearse().next_turn()
    assert kinds(campaign) == [] and campaign.world.scene is None
    pack.next_turn()
    pack.next_turn()
    assert kinds(campaign) == ["scene"] and campaign.world.scene == ("Ford", "Dawn")


def test_a_stranger_is_met_only_in_play_or_when_the_gm_says_so(campaign, screen, pack):
    screen.tap("stranger", text="Gorm")
    assert kinds(campaign) == []
    tap(screen, "The party meets them")
    assert [line.text for line in campaign.journal.history("Gorm")] == ["The party meets Gorm."]
    campaign.undo()
    pack.next_turn()
    screen.tap("stranger", text="Una")
    assert [line.text for line in campaign.journal.history("Una")] == ["The party meets Una."]


def test_a_line_can_hide_a_foe_and_does_not_bring_back_the_dead(campaign, screen, party):
    campaign.people.stranger("Gorm", seed=1, met=False)
    show(screen, text := "## Dawn\n`fight: Pack: 1 ape; Gorm hidden at 20 m` `fight: Duel: Gorm`")
    tap(screen, "Run Pack")
    fight = campaign.encounters["Pack"]
    assert [(fight.state[who].hidden, fight.state[who].at) for who in ("Ape 1", "Gorm")] == [(False, 0), (True, 20)]
    fight.damage("Gorm", 99)
    fight.end()
    show(screen, text)
    tap(screen, "Run Pack again")
    assert set(campaign.encounters["Pack 2"].order) == {"Ash", "Birch", "Cedar", "Ape 1"}
    with pytest.raises(GmkitError, match="Nobody is left alive"):
        campaign.adventures.fight("Ford", "Duel")


def test_a_renamed_beast_keeps_its_plural_and_is_renamed_in_fights_that_have_not_begun(campaign, screen, party):
    campaign.library.add("beasts.csv", WOLF)
    show(screen, "## Dawn\n`fight: Pack: 2 cave wolves hidden`")
    prepared, begun = campaign.adventures.fight("Ford", "Pack"), campaign.encounter("Begun")
    begun.add("1 cave wolf")
    begun.next_turn()
    campaign.library.save_row("beasts", {"name": "Dire fox"}, was="Cave wolf")
    text = campaign.pages["Ford"].text
    assert "`fight: Pack: 2 dire foxes hidden`" in text
    [shown] = show(screen, text)
    assert "Prepared with 2 Dire foxes (hidden)" in shown and "otherwise" not in shown
    assert (prepared["Dire fox 2"].name, prepared["Dire fox 2"].species) == ("Dire fox 2", "Dire fox")
    assert begun.order == ["Cave wolf 1"]


def test_someone_hidden_in_the_odds_is_hidden_in_the_fight_that_is_made_of_them(campaign, screen, party):
    odds = screen.desk.tool("odds")
    odds.tap("prepare", foes="1 slaver; 1 ape hidden")
    assert [each.label for each in screen.desk.fight.state.combatants if each.hidden] == ["Ape 1"]


@pytest.fixture
def ledge(campaign, screen, party):
    fight = campaign.encounter("Ledge")
    fight.add_party()
    fight.add("1 ape at 8 m")
    screen.tap("open_tab", tab="encounter")
    return fight


@pytest.mark.parametrize("choices", [{"distance": None}, {"distance": 3, "weapon": "Wood spear"}])
def test_a_reload_keeps_how_an_attack_is_made(campaign, screen, ledge, choices):
    attack = screen.desk.tool("attack")
    attack.choose({"attacker": ledge["Ash"].id, "target": ledge["Ape 1"].id})
    attack.choose(choices)
    again = ui.gm_screen(campaign)
    again.tap("resume", state=json.loads(Bookmark.of(screen.desk).model_dump_json()))
    again.desk.jobs.stop()
    assert {name: getattr(again.desk.tool("attack"), name) for name in choices} == choices


def test_undoing_typed_damage_keeps_strike_anyway(screen, ledge):
    tap(screen, "Attack Ash")
    tap(screen, "Strike anyway")
    attack = screen.desk.tool("attack")
    attack.tap("roll_to_hit", attack_roll=1)
    attack.tap("defend", defence="none")
    attack.tap("finish", damage_roll=2)
    screen.tap("undo")
    assert "Deal the damage" in words(screen) and attack.distance is None


def test_a_hidden_foes_blow_tells_of_the_wound_and_not_of_the_foe(campaign, pack):
    campaign.people.edit("Ash", max_hp=99, hp=99)
    pack.next_turn()
    pack.attack("Raptor 2", "Ash", attack_roll=100)
    assert players_view(campaign).log == ()
    pack.attack("Raptor 2", "Ash", attack_roll=1, defence="none", damage_roll=6)
    told = "Ash is hurt by something unseen."
    assert pack["Ash"].hp < pack["Ash"].max_hp and players_view(campaign).log == (told,)
    assert sheet_of(campaign, pack["Ash"].id).history[0].text == told
    campaign.people.edit("Birch", hp=1)
    pack.attack("Raptor 2", "Birch", attack_roll=1, defence="none", damage_roll=6)
    assert players_view(campaign).log[0] == "Birch is hurt by something unseen, and dies."
