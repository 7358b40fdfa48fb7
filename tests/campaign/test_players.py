import pytest
from PIL import Image

from gmkit import hominid
from gmkit.campaign.players import PlayersView, players_view


def test_the_players_see_the_fight_whose_turn_was_last_advanced(campaign, fight):
    assert players_view(campaign).order == ()
    fight.next_turn()
    prepared = campaign.encounter("Later")
    prepared.add("1 ape")
    prepared.rehearse().next_turn()
    assert [each.label for each in players_view(campaign).order] == fight.order
    campaign.blank()
    assert players_view(campaign) == PlayersView()
    campaign.blank(False)
    prepared.next_turn()
    assert [each.label for each in players_view(campaign).order] == ["Ape 1"]


def test_foes_have_words_and_never_numbers(campaign, fight):
    campaign.people.edit(fight["Slaver 1"], max_hp=7654, skills={"Large club": 876, "Evasion": 987}, notes="A traitor")
    fight.change(name="Betrayal", notes="The trap springs")
    fight.next_turn()
    fight.damage("Slaver 1", 4321)
    fight.condition("Slaver 1", "cursed")
    fight.attack("Fisher 1", "Slaver 1", defence="evade", attack_roll=1)
    fight.attack("Slaver 1", "Fisher 1", defence="none", attack_roll=1, damage_roll=1)
    fight.play(hominid.roll_skill, "Slaver 1", skill="Evasion")
    view = players_view(campaign)
    assert [(each.health, each.hp) for each in view.order] == [
        ("hurt", 7),
        ("unhurt", 11),
        ("badly hurt", None),
        ("unhurt", None),
    ]
    assert view.log[0] == "Slaver 1 hits Fisher 1 (large club)."
    assert not [
        word
        for word in ("7654", "4321", "3333", "876", "987", "traitor", "Betrayal", "trap", "cursed")
        if word in repr(view)
    ]


def test_the_hidden_are_nowhere_and_their_turn_is_nobodys(campaign, fight):
    fight.add("1 sabretooth", hidden=True)
    fight.add("1 raptor", arrives=3)
    fight.next_turn()
    fight.attack("Sabretooth 1", "Fisher 1", attack_roll=99)
    view = players_view(campaign)
    assert fight.current == "Sabretooth 1" and not any(each.current for each in view.order)
    assert "Sabre" not in repr(view) and "Raptor" not in repr(view)
    fight.mark("Sabretooth 1", hidden=False)
    assert players_view(campaign).order[0].current and players_view(campaign).log == ()


def test_hiding_someone_hides_their_earlier_lines(campaign, fight):
    fight.next_turn()
    fight.attack("Slaver 1", "Fisher 1", attack_roll=99)
    fight.mark("Slaver 1", hidden=True)
    assert "Slaver 1" not in repr(players_view(campaign))


def test_removing_the_hidden_does_not_bring_their_lines_back(campaign, fight):
    fight.next_turn()
    fight.damage("Slaver 1", 1)
    fight.mark("Slaver 1", hidden=True)
    fight.remove("Slaver 1")
    assert "Slaver 1" not in repr(players_view(campaign))


def test_a_poisons_potency_stays_with_the_gm(campaign, fight):
    fight.next_turn()
    fight.play(hominid.poison, "Fisher 1", potency=17, roll=99, damage_roll=4)
    assert players_view(campaign).log == ("Fisher 1 is poisoned.",)


def test_no_gap_in_the_labels_tells_of_a_hidden_foe(campaign, fight):
    fight.mark("Slaver 1", hidden=True)
    fight.next_turn()
    fight.attack("Slaver 2", "Fisher 1", attack_roll=99)
    view = players_view(campaign)
    assert [each.label for each in view.order] == ["Fisher 1", "Fisher 2", "Slaver 1"]
    assert view.log[0].startswith("Slaver 1 ") and "Slaver 2" not in repr(view)
    fight.damage("Slaver 2", 1)
    fight.mark("Slaver 1", hidden=False)
    foes = [(each.label, each.health) for each in players_view(campaign).order[2:]]
    assert foes == [("Slaver 2", "unhurt"), ("Slaver 1", "hurt")]


def test_who_is_next_is_never_someone_hidden(campaign, fight):
    fight.mark("Fisher 2", hidden=True)
    fight.next_turn()
    assert (players_view(campaign).turn, players_view(campaign).next) == ("Fisher 1", "Slaver 1")


def test_a_running_fight_takes_the_place_of_one_that_is_deleted(campaign, fight):
    fight.next_turn()
    campaign.encounter("Only prepared").add("1 raptor")
    other = campaign.encounter("Other")
    other.add("1 ape")
    other.next_turn()
    other.delete()
    assert [each.label for each in players_view(campaign).order] == fight.order
    fight.delete()
    assert players_view(campaign).round == 0


def test_the_label_of_a_renamed_foe_goes_to_nobody_else(campaign, fight):
    fight.next_turn()
    campaign.people.edit(fight["Slaver 2"], name="Grok")
    fight.add("1 slaver")
    assert {each.label for each in players_view(campaign).order[2:]} == {"Slaver 1", "Grok", "Slaver 3"}


def test_text_that_is_cleared_leaves_the_recap_and_text_that_is_put_away_does_not(campaign):
    campaign.read_aloud("The chief is the traitor.")
    campaign.read_aloud("")
    campaign.read_aloud("Mist lies on the lake.")
    campaign.handouts.put_away()
    assert "traitor" not in campaign.journal.recap() and "Mist" in campaign.journal.recap()


@pytest.mark.parametrize("way", ["travel", "camp", "move", "rest"])
def test_what_is_on_show_is_put_away_when_the_party_moves_on_and_stays_among_the_handouts(campaign, way):
    Image.new("RGB", (4, 4)).save(campaign.folder / "pages" / "cave.png")
    campaign.show("cave.png")
    campaign.read_aloud("It is dark.")
    journey = campaign.journey
    {
        "travel": lambda: journey.next_day("Forest"),
        "camp": journey.next_day,
        "move": lambda: journey.move("Forest"),
        "rest": journey.rest,
    }[way]()
    view = players_view(campaign)
    assert (view.picture, view.read_aloud, len(view.handouts)) == ("", "", 1)
    campaign.undo()
    assert campaign.world.picture == "cave.png"
