"""The six places, the person who opens beside them, and the party's grid."""

import time

import pytest
from browserless import change, page, send, tap, words

from gmkit import Campaign, dandanon, hominid, ui


@pytest.mark.parametrize(
    ("offer", "tab", "made"),
    [
        ("Add The Disease", "adventure", lambda screen: screen.value.name == "Toeskin's errand"),
        ("Roll a tribe", "tribe", lambda screen: screen.campaign.tribes.names == [screen.value.name]),
        ("Roll a beast", "beasts", lambda screen: screen.value[0].beast and screen.tool.seed is not None),
        ("Roll a social class", "social-class", lambda screen: screen.value.race == "Human"),
        ("Start a fight", "encounter", lambda screen: list(screen.campaign.encounters) == ["Fight 1"]),
    ],
)
def test_an_empty_campaign_offers_each_beginning_in_one_tap(screen, offer, tab, made):
    tap(screen, offer)
    assert screen.tab == tab and made(screen)


def test_a_place_remembers_its_last_tool_and_a_new_window_opens_where_play_left_off(campaign, screen):
    for name in ("People", "Tribe", "Library", "People"):
        tap(screen, name)
    assert screen.tab == ui.gm_screen(campaign).tab == "tribe"


@pytest.mark.parametrize("place", ui.PLACES)
def test_dice_can_be_rolled_from_every_place(screen, place):
    screen.tap("open_place", place=place)
    assert tap(screen, "Roll the dice", {"Dice to roll": "3d1+4"}).text.endswith("= 7")


def test_a_stranger_is_kept_under_people_and_never_under_beasts(campaign, screen):
    tap(screen, "Make up a stranger", {"Search": "Grok"})
    change(screen, "Notes, saved as you type", "Owes us a spear.")
    assert [(each.name, each.notes) for each in campaign.people.kept] == [("Grok", "Owes us a spear.")]
    screen.tap("open_tab", tab="beasts")
    assert "Grok" not in page(screen).main.text
    screen.tap("open_tab", tab="party")
    assert "Grok" in page(screen).main.text


def test_a_dandanon_character_is_one_record_in_the_party_and_a_fight(campaign, screen):
    tim = campaign.people.save_dandanon(dandanon.character(name="Tim", seed=1))
    screen.tap("open_person", who="Tim")
    tap(screen, "Join the party")
    assert "Type it" in tap(screen, "Fight as an ally").text
    tap(screen, "Set their HP", {"Their HP": "12"})
    tap(screen, "Fight as an ally")
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Tim")
    tap(screen, "Damage", {"HP": "5"})
    assert campaign.party["Tim"] == tim.but(hp=7, max_hp=12)


def test_barter_opens_from_a_person_and_takes_a_typed_name(campaign, screen, party):
    campaign.people.keep(hominid.beast("Toeskin", typical=True))
    screen.tap("open_person", who="Toeskin")
    tap(screen, "Barter")
    change(screen, "Buyer", "ced")
    send(screen, "pick_person", {"choice": "buyer"}, "barter")
    for button in ("Cudgel", "Suggest a fair offer", "Swap the goods"):
        tap(screen, button)
    assert [item.name for item in party["Cedar"].gear] == ["Wood spear", "Cudgel"] and screen.tab == "party"


def test_only_those_whose_dice_are_typed_are_rolled_for(screen, party):
    tap(screen, "See")
    tap(screen, "Use the dice", {"Birch’s d100": "60"})
    assert [each.ticks for each in party] == [(), ("See",), ()]
    tap(screen, "Cedar made it")
    assert [each.ticks for each in party] == [(), ("See",), ("See",)]
    tap(screen, "Roll for the rest", {"Ash’s d100": "61"})
    assert "Ash fails (See 60%, rolled 61)" in words(screen) and "Birch succeeds (See 60%, rolled 60)" in words(screen)


def test_a_number_of_the_grid_rolls_for_that_one_alone(screen, party):
    tap(screen, "Roll Swim for Ash")
    assert words(screen).count("(Swim 70%, rolled") == 1 and screen.campaign.undo() == "Swim by Ash"


def test_a_tap_on_a_stale_view_never_lands_on_the_wrong_combatant(campaign, fight):
    fight.next_turn()
    screen, gone, current = ui.tool("Encounter", campaign=campaign), fight["Slaver 1"].id, fight["Fisher 1"].id
    fight.remove("Slaver 1")
    fight.next_turn()
    before = campaign.files.export_json()
    for message, action, values, more in [
        ("no longer", "wound", {"who": gone, "hp": "3"}, {}),
        ("moved on", "play", {"current": current}, {}),
        ("connection was lost", "next_turn", {}, {"clock": time.time() - 60}),
    ]:
        send(screen, action, values, **more)
        assert message in screen.desk.notice.text
    assert campaign.files.export_json() == before


def test_an_attack_takes_each_roll_in_turn_and_is_saved_once(campaign, fight):
    fight.next_turn()
    screen, steps = ui.tool("Encounter", campaign=campaign), len(campaign.store.history(99))
    tap(screen, "Attack Slaver 1")
    tap(screen, "Roll to hit", {"To hit 55%": "55"})
    assert "Parry 28%" in words(screen) and "not been dealt" in tap(screen, "Next turn").text
    tap(screen, "Parry 28%", {"Defence d100": "90"})
    tap(screen, "↶ Undo")  # which takes back only that roll
    tap(screen, "Evade 45%", {"Defence d100": "45"})
    tap(screen, "Deal the damage", {"1D8 shows": "8"})
    assert (fight["Slaver 1"].hp, len(campaign.store.history(99))) == (13 - (8 - 4 - 1), steps + 1)


def test_a_refused_choice_leaves_what_was_entered(campaign):
    screen = ui.tool("Characters", campaign=campaign, name="Ug", scores={"POW": 6})
    for skill in ("Jump", "Climb", "See", "Hide", "Swim"):
        screen.tap("train", skill=skill)
    screen.tap("buy", item="Wood spear")
    assert "sixth" in tap(screen, "Theft").text
    assert "half of POW 6" in tap(screen, "Cudgel").text
    screen.tap("add")
    assert [item.name for item in campaign.party["Ug"].gear] == ["Wood spear"]


def test_sending_to_the_fight_leaves_an_adventures_prepared_fights_alone(campaign):
    campaign.adventures.add(hominid.the_disease())
    assert ui.tool("Beasts", campaign=campaign).tap("send_herd").text == "Ape 1 joined Fight 1, with the foes."


def test_two_windows_that_type_in_one_note_both_keep_their_words(campaign, party):
    campaign.people.edit("Ash", notes="Tall.")
    for text in ("Tall. Limps.", "Tall. Sings."):
        send(ui.gm_screen(campaign), "note", {"who": party["Ash"].id, "text": text, "was": "Tall."}, "person")
    assert party["Ash"].notes == "Tall. Limps. Sings."
    campaign.undo()
    assert party["Ash"].notes == "Tall. Limps."


def test_a_save_that_will_not_open_is_named_and_one_tap_brings_back_a_backup(campaign, fight):
    campaign.files.back_up()
    campaign.close()
    (campaign.folder / "campaign.sqlite").write_text("rubbish" * 99)
    screen = ui.gm_screen(campaign.folder)
    assert "is damaged" in words(screen)
    tap(screen, "Go back to the newest sound backup")
    assert "is damaged" not in words(screen) and list(Campaign(campaign.folder).encounters) == ["Ambush"]


def test_undo_offers_to_step_past_a_file_that_has_changed_outside(campaign, screen):
    campaign.library.add("Omens.txt", "crow")
    (campaign.folder / "tables" / "Omens.txt").write_text("mine")
    screen.tap("dismiss")
    assert "changed outside" in tap(screen, "↶ Undo").text
    tap(screen, "Keep the file")
    assert (campaign.store.history(1), campaign.library.text("Omens.txt")) == ([], "mine")


def test_camp_offers_the_copper_axe_once_metals_are_discovered(campaign, screen, party):
    screen.tap("open_tab", tab="camp")
    assert "Copper axe" not in words(screen)
    campaign.journey.discover("Metals")
    screen.tap("set", item="Copper axe")
    tap(screen, "Find a core")
    screen.tap("craft", who="Ash", d100=1, hp=11)
    assert party["Ash"].weapon("Copper axe").hp == 11
