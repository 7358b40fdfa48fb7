"""A saved fight as its log, the players' screen and a player's own sheet tell it."""

from dataclasses import fields

import pytest

from gmkit import hominid
from gmkit.campaign.players import Given, PlayersView, Seen, Spot, health_in_words, players_view
from gmkit.campaign.records import Handout, Line
from gmkit.campaign.sheets import Score, Sheet, sheet_of
from gmkit.hominid import Item

FISHER = hominid.beast("Fisher", typical=True)


@pytest.fixture
def ash(campaign):
    return campaign.party.add(FISHER.but(name="Ash"))[0]


@pytest.fixture
def ford(campaign, ash):
    """Ash, with See 60%, and a slaver, before the first turn."""
    with campaign.action("Prepare"):
        ford = campaign.encounter("Ford")
        ford.add_party()
        ford.add("1 slaver", seed=1)
    return ford


@pytest.mark.parametrize(
    ("hp", "words"),
    [(24, "unhurt"), (23, "hurt"), (13, "hurt"), (12, "badly hurt"), (7, "badly hurt"), (6, "near death"), (0, "dead")],
)
def test_health_is_told_by_halves_and_quarters(hp, words):
    assert health_in_words(FISHER.but(hp=hp, max_hp=24)) == words


@pytest.mark.parametrize(
    "view", [PlayersView(), Seen("Ash", False, ""), Spot("Lake", 1, 1), Given("", "", ""), Sheet("Ash", "", 1, 1)]
)
def test_what_is_shared_among_the_players_cannot_be_changed(view):
    with pytest.raises(AttributeError):
        setattr(view, fields(view)[0].name, "Og")


def test_outside_a_fight_nobody_has_the_turn_and_a_blank_screen_has_nothing(campaign, ash):
    with campaign.action("Hand out a picture that is since deleted"):
        campaign.store.put(Handout(id="1", date="", picture="gone.png"))
    view = players_view(campaign)
    assert [(each.label, each.current, each.delaying) for each in view.party] == [("Ash", False, False)]
    assert (view.round, view.handouts) == (0, ())
    campaign.blank()
    assert not any(vars(players_view(campaign)).values())


def test_the_players_see_the_last_twelve_public_lines_among_a_hundred(campaign, ford):
    ford.next_turn()
    with campaign.action("Talk"):
        for number in range(13):
            ford.note("Said", public=str(number))
    assert players_view(campaign).log == tuple(str(number) for number in range(12, 0, -1))
    newest = int(ford.log(1)[0].id, 16)
    with campaign.action("Plot"):
        secrets = (Line(id=f"{newest + step:011x}", kind="log", text="Hush", fight=ford.id) for step in range(1, 100))
        campaign.store.put(*secrets)
    assert players_view(campaign).log == ("12",)


def test_a_rehearsals_log_keeps_every_line_in_order_and_hushes_the_hidden(campaign, ford):
    trial = ford.rehearse()
    with campaign.action("Play"):
        trial.next_turn()
        ash, slaver = trial.state["Ash"], trial.state["Slaver 1"]
        for text, about in [("One", [ash, slaver]), ("Two", [ash]), ("Three", [])]:
            trial.note(text, *about, public=text)
    assert [(line.text, line.who) for line in trial.log(3)] == [("One", "Ash"), ("Two", "Ash"), ("Three", "")]
    assert trial.log(99) == trial.log() and trial.log(1)[0].text == "Three"
    trial.mark("Slaver 1", hidden=True)
    trial.remove("Slaver 1")
    assert [line.public for line in trial.log() if line.text in ("One", "Two")] == ["", "Two"]


def test_the_players_are_told_of_their_own_dead_and_of_those_whom_they_saw(campaign, ford):
    def deaths():
        return [(line.who, line.public) for line in campaign.store.all(Line) if line.kind == "death"]

    ford.damage(["Ash", "Slaver 1"], 99)
    assert deaths() == [("Ash", "Ash dies."), ("Slaver 1", "")]
    campaign.undo()
    ford.next_turn()
    ford.damage("Slaver 1", 99)
    assert deaths() == [("Slaver 1", "Slaver 1 dies.")]


def test_a_condition_counts_for_as_long_as_its_fight_has_it(campaign, ash, ford):
    ford.condition("Ash", "dazed", modifier=-20)
    assert campaign.people[ash].chance("See") == 40 and sheet_of(campaign, ash.id).conditions == ()
    with campaign.action("Save Ash as he was read before"):
        campaign.store.put(ash)
    assert campaign.people[ash].chance("See") == 40
    ford.delete()
    assert campaign.people[ash].chance("See") == 60


def test_a_sheet_has_weapons_goods_and_a_ceremony(campaign):
    gear = Item(name="Cudgel", damage="1D6", hp=3, max_hp=8, thrown=True), Item(name="Fur hood")
    person = FISHER.but(gear=gear, skills={"Cudgel": 46, "See": 60}, damage_bonus=1, inspired=("Swim", 10))
    sheet = sheet_of(campaign, campaign.party.add(person)[0].id)
    assert (Score("Cudgel", "46%"), "1D6+1", ("thrown",), 3, 8) in sheet.weapons
    assert (sheet.goods, sheet.conditions) == (("Fur hood",), ("ceremony: Swim +10",))


def test_a_sheet_has_the_last_thirty_deeds_among_three_hundred_lines(campaign, ash):
    def write(numbers, *, told):
        with campaign.action("Play"):
            for number in numbers:
                public = str(number) if told else ""
                campaign.store.put(Line(id=f"{number:011x}", kind="note", text="Did", public=public, about=[ash.id]))
        return [deed.text for deed in sheet_of(campaign, ash.id).history]

    assert write(range(31), told=True) == [str(number) for number in range(30, 0, -1)]
    assert write(range(31, 330), told=False) == ["30"]
