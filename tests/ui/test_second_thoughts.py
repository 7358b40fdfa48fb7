"""A GM who does things in another order, or changes something half way, gets what the screen showed."""

import pytest
from browserless import enter, page, send, tap, words

from gmkit import GmkitError, hominid, ui


def half_done(screen):
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Attack Slaver 1")
    enter(screen, "attack_roll", "50")
    tap(screen, "No defence")


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda fight: fight.end(),
        lambda fight: fight.damage("Slaver 1", 99),
        lambda fight: fight.campaign.people.drop("Fisher 1", "Wood spear"),
    ],
    ids=["the fight ends", "the target dies", "the weapon goes"],
)
def test_a_hit_is_not_dealt_once_its_grounds_have_gone(screen, fight, meanwhile):
    half_done(screen)
    meanwhile(fight)
    log = fight.log()
    assert tap(screen, "Deal the damage").error and fight.log() == log


def test_a_beast_that_is_kept_after_it_was_sent_is_the_one_in_the_fight(campaign, screen):
    screen.tap("open_tab", tab="beasts")
    for button in ("Mammoth", "Send to the fight", "Keep"):
        tap(screen, button)
    assert [each.id for each in campaign.people.kept] == list(campaign.encounters["Fight 1"].people)


def test_foes_who_are_listed_twice_all_stay_when_another_is_added(campaign):
    odds = ui.tool("Odds", campaign=campaign, foes="2 slavers, 3 slavers", fights=10)
    odds.tap("add", side="foes", who="Ape")
    odds.desk.jobs.stop()
    assert odds.foes == "2 Slaver, 3 Slaver, 1 Ape"


def test_applying_no_change_to_a_social_class_leaves_its_money(screen):
    screen.tap("open_tab", tab="social-class")
    tool = screen.desk.tool("social-class")
    tool.tap("roll", d100=90)
    rolled = tool.value
    for _ in range(3):
        assert not tap(screen, "Apply").error and tool.value == rolled
    assert f"{rolled.money} {rolled.coin}" in words(screen)


def test_a_die_that_is_refused_says_what_it_was_for():
    with pytest.raises(GmkitError, match="3D6 for the female group"):
        hominid.tribe(rolls={"female": 99})
    ug = hominid.character(name="Ug", seed=1).ticked("Hide")
    with pytest.raises(GmkitError, match="2D3 for Ug’s Hide"):
        hominid.improve(ug, rolls={"Hide": 100}, gains={"Hide": 9})


def test_an_ended_fight_offers_its_scene_and_goes_on_only_by_its_own_button(campaign, screen, party):
    campaign.pages.write("Pits", "## Hearth\n`fight: 1 ape`\n\n## Ambush\n`fight: 2 slavers`\n\n## Home\n")
    fight = campaign.adventures.fight("Pits", "2 slavers")
    for _ in range(6):  # five take turns
        fight.next_turn()
    fight.end()
    screen.tap("open_tab", tab="encounter")
    assert [each.text.strip() for each in page(screen).select(".turn .main")] == ["Back to the scene"]
    assert not page(screen).select("[aria-keyshortcuts=N]")
    send(screen, "next_turn", tool="encounter")
    assert fight.state.over and "is over" in screen.desk.notice.text
    tap(screen, "Back to the scene")
    assert (screen.desk.tab, screen.desk.tool("adventure").scene) == ("adventure", "Ambush")
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Fight on")
    assert fight.round == 2


def test_sending_to_a_fight_that_is_over_starts_another(campaign, screen, party, fight):
    fight.change(name="fight 1")
    fight.next_turn()
    fight.end()
    before = fight.state
    tap(screen, "Send to the fight")
    assert fight.state == before and sorted(campaign.encounters["Fight 2"].order) == ["Ash", "Birch", "Cedar"]
    assert screen.desk.fight.name == "Fight 2"


def test_links_lead_to_a_kept_village_and_its_people_and_follow_its_name(campaign, screen):
    village = campaign.villages.roll("Human", 30, seed=1)
    smith = village[3].name
    campaign.pages.write("Road", f"[[{village.name}]] has [[{smith}]].")
    screen.desk.tool("adventure").show("Road")
    assert len(page(screen).select(".nowhere")) == 2
    campaign.villages.rename(village.name, "Tinkermarsh")
    campaign.pages.write("Road", f"[[Tinkermarsh]] has [[{smith}]].")
    campaign.villages.rename("Tinkermarsh", "Tinkerfen")
    screen.tap("open_tab", tab="adventure")
    assert campaign.pages["Road"].text == f"[[Tinkerfen]] has [[{smith}]]."
    assert ("villager", smith) in campaign.links.suggestions(smith[:-1])
    for _ in range(2):
        tap(screen, smith)
        [person] = campaign.people.dandanon
        assert (person.name, person.age, person.id) == (smith, village[3].age, screen.desk.person)
    screen.tap("close_person")
    tap(screen, "Tinkerfen")
    assert "30 people" in page(screen).select_one("aside").text
    tap(screen, "Open Tinkerfen")
    assert screen.desk.tab == "social-class" and screen.desk.tool("social-class").saved.name == "Tinkerfen"


def test_someone_made_up_can_be_given_another_species_and_sex(campaign, screen):
    grak = campaign.people.edit(campaign.people.stranger("Grak", seed=1), species="Apeman", sex="male")
    screen.tap("open_person", who="Grak")
    tap(screen, "Save changes", {"Species": "Human", "Sex": "female"})
    assert campaign.people["Grak"] == grak.but(species="Human", sex="female")


def test_the_party_lists_notes_without_their_markup(campaign, screen, party):
    campaign.people.edit(campaign.people.stranger("Grak"), notes="*Hates* [[Ash]] and [[Birch|her kin]].")
    screen.tap("open_tab", tab="party")
    assert "Hates Ash and her kin." in words(screen)


def test_each_of_the_nine_rolls_is_labelled_with_its_dice(screen):
    tool = screen.desk.tool("dandanon-characters")
    tool.tap("roll_nine", pick_two=True)
    for place, total in tool.rolls.items():
        faces = tool.faces[place].split(", ")
        kept = [int(each) for each in faces if each.isdigit()]
        assert (len(faces), len(kept), sum(kept)) == (3, 2, total)
