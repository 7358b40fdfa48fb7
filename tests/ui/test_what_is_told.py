"""What is shown follows undo and other screens, and answers and messages are about what was asked."""

import re
from contextlib import closing

import pytest
from browserless import as_drawn, change, enter, field_called, page, tap, use, words
from stage import wait_for

from gmkit import Campaign, hominid, ui


def undo(screen):
    use(screen, page(screen).select_one("[data-do=undo]"))
    return screen.desk.notice.text


def once_ready(screen, pattern):
    """Wait until work in the background has put some words on the screen."""
    return wait_for(lambda: re.search(pattern, words(screen)))


def haggle(screen):
    """Ash haggles over Birch's furs. It returns the words on their button, before and after."""
    screen.campaign.people.edit("Ash", skills={"Trading": 80})
    screen.campaign.people.give("Birch", "Thick furs")
    screen.tap("open_person", who="Ash")
    tap(screen, "Barter")
    change(screen, "Seller", "Birch")
    tap(screen, "Thick furs")
    before = price_of_the_furs(screen)
    tap(screen, "Haggle: thick furs", {"d100": "30"})
    assert price_of_the_furs(screen) < before
    return before


def price_of_the_furs(screen):
    return int(re.search(r"Thick furs\D*(\d+)", page(screen).select_one("[data-key=seller]").get_text(" "))[1])


def test_a_haggled_price_and_an_adjustment_stay_with_those_two_traders(screen, party):
    full_price = haggle(screen)
    use(screen, field_called(screen, "Adjustment"), lambda field: "5")
    change(screen, "Buyer", "Cedar")
    assert (price_of_the_furs(screen), as_drawn(field_called(screen, "Adjustment"))) == (full_price, "")


def test_undoing_a_haggle_restores_the_price_and_the_next_haggle_is_a_step(screen, party):
    full_price = haggle(screen)
    for _ in range(2):
        assert undo(screen).startswith("Undone: Haggle") and price_of_the_furs(screen) == full_price
        tap(screen, "Haggle: thick furs", {"d100": "30"})


def test_undo_takes_back_the_news_of_a_death(campaign, screen):
    campaign.adventures.add(hominid.the_disease())
    screen.tap("open_tab", tab="time")
    tap(screen, "Next season")
    assert re.search(r"\b(dies|died|dead)\b", words(screen))
    undo(screen)
    assert not re.search(r"\b(dies|died|dead)\b|What has happened", words(screen))


def test_undo_takes_back_the_results_of_experience(screen, party):
    party.made_it("See", "Ash")
    screen.tap("dismiss")
    tap(screen, "End of adventure", {"Ash: See": "99"})
    assert page(screen).select("[data-key=end] .lines li")
    undo(screen)
    assert not page(screen).select("[data-key=end] .lines li") and party["Ash"].skills["See"] == 60


def test_undo_takes_back_a_scenes_rolls(screen):
    tap(screen, "Add The Disease")
    tap(screen, "The rescue")
    tap(screen, "Call for Sneak")
    tap(screen, "Roll for all")
    assert page(screen).select(".call p")
    undo(screen)
    assert not page(screen).select(".call p")


def test_a_tables_result_goes_when_the_table_is_edited(campaign, screen):
    campaign.library.add("Omens.txt", b"A crow\nA crow again")
    screen.tap("open_tab", tab="tables")
    tap(screen, "Omens")
    use(screen, page(screen).main.select_one("[data-do=roll]"))
    assert "crow" in page(screen).select_one("[data-key=table] .note").text
    tap(screen, "Edit")
    tap(screen, "Save the file", {"The file": "An owl\nA bat"})
    assert "crow" not in page(screen).main.text


def test_a_second_screens_odds_follow_an_undo(campaign, screen, fight):
    def odds():
        wait_for(lambda: screen.tap("dismiss") or screen.desk.tool("encounter").view()["odds"].done)
        screen.tap("dismiss")
        return page(screen).select_one("[data-key=odds]").text

    screen.tap("open_tab", tab="encounter")
    before = odds()
    with closing(Campaign(campaign.folder)) as other:
        other.encounters["Ambush"].damage("Slaver 1", 99)
        assert odds() != before
        other.undo()
    assert odds() == before


def test_undoing_a_mistyped_damage_roll_reopens_the_attack_at_its_damage(screen, fight):
    screen.tap("open_tab", tab="encounter")
    full = fight.fighter("Slaver 1").hp
    tap(screen, "Attack Slaver 1")
    enter(screen, "attack_roll", "20")
    enter(screen, "defence_roll", "99")
    enter(screen, "damage_roll", "6")
    mistyped = fight.fighter("Slaver 1").hp
    undo(screen)
    assert fight.fighter("Slaver 1").hp == full and "Fisher 1 hits" in words(screen)
    enter(screen, "damage_roll", "5")
    assert fight.fighter("Slaver 1").hp == mistyped + 1


def test_undoing_a_rehearsal_returns_to_the_fight_that_was_rehearsed(campaign, screen, fight):
    campaign.encounter("A newer fight")
    screen.tap("open_tab", tab="encounter")
    change(screen, "Open fight", fight.id)
    tap(screen, "Rehearse")
    undo(screen)
    assert page(screen).main.h2.text == "Ambush"


def test_text_that_arrives_after_its_page_was_left_is_saved(campaign, screen):
    tap(screen, "Write an adventure")
    text = field_called(screen, "Markdown, saved as you type")
    screen.tap("open_tab", tab="encounter")
    use(screen, text, lambda field: "They bribed the guard")
    assert campaign.pages["New adventure"].text == "They bribed the guard"


def test_a_social_class_roll_is_saved(campaign, screen):
    screen.tap("open_tab", tab="social-class")
    tap(screen, "Roll the class", {"d100": "42"})
    assert ui.tool("Social class", campaign=campaign).value.roll == 42


def test_with_the_house_rule_the_mammoths_button_says_what_it_rolls(campaign, screen):
    campaign.house_rules(beasts_add_bonus=True)
    screen.tap("open_tab", tab="beasts")
    tap(screen, "Mammoth")
    [button] = [each for each in page(screen).select("[data-do=roll_attack]") if "6D6" in each.text]
    use(screen, button, lambda field: {"d100": "20", "damage": "10"}.get(field["name"]))
    assert "6D6+34" in button.text and "44" in screen.desk.notice.text


def test_a_half_done_attack_ends_when_its_attacker_dies(screen, fight):
    screen.tap("open_tab", tab="encounter")
    full = fight.fighter("Slaver 1").hp
    tap(screen, "Attack Slaver 1")
    enter(screen, "attack_roll", "20")
    tap(screen, "No defence")
    fight.damage("Fisher 1", 99)
    assert tap(screen, "Deal the damage").error
    assert fight.fighter("Slaver 1").hp == full and "Deal the damage" not in words(screen)


def test_a_kept_beast_goes_to_the_fight_itself(campaign, screen):
    screen.tap("open_tab", tab="beasts")
    tap(screen, "Mammoth")
    tap(screen, "Keep")
    tap(screen, "Send to the fight")
    [kept] = campaign.people.kept
    campaign.encounters["Fight 1"].damage("Mammoth 1", 5)
    assert campaign.people[kept.id].hp == kept.hp - 5


def test_the_gm_picks_which_foe_varies_and_the_rest_stay(screen):
    screen.tap("open_tab", tab="odds")
    change(screen, "Fights", "200")
    change(screen, "The party’s side", "2 fishers")
    change(screen, "The foes", "3 mammoths, 1 slaver")
    once_ready(screen, "The foe that varies")
    change(screen, "The foe that varies", "Slaver")
    assert once_ready(screen, "Not even one Slaver beside the rest")


def test_an_answer_that_is_only_the_end_of_the_chart_says_so(screen):
    screen.tap("open_tab", tab="odds")
    change(screen, "Fights", "200")
    change(screen, "The party’s side", "1 fisher")
    once_ready(screen, "How many can they take")
    assert "where the chart ends" not in words(screen)
    change(screen, "Risk, in %", "100")
    assert "where the chart ends" in words(screen)


def test_adding_a_listed_foe_again_makes_one_more(screen):
    screen.tap("open_tab", tab="odds")
    change(screen, "The foes", "3 slavers")
    tap(screen, "+ Slaver")
    assert "4 × Slaver" in words(screen)


def test_someone_beside_the_party_counts_once_and_on_one_side(screen, party):
    def odds(side):
        change(screen, "The party’s side", side)
        return wait_for(lambda: screen.desk.tool("odds").value).to_frame()

    screen.tap("open_tab", tab="odds")
    change(screen, "Fights", "200")
    assert odds("The party, Ash").equals(odds("The party"))
    change(screen, "The foes", "Ash")
    assert once_ready(screen, "Ash cannot be on both sides")
    assert not page(screen).select(".tool [data-key=odds]")


@pytest.mark.parametrize(
    ("opening", "button", "label", "typed"),
    [
        ("See", "Use the dice", "Ash’s d100", "x"),
        ("World", "Meals", "Typed roll", "x"),
        ("Ash", "Save changes", "Full HP", ""),
        ("Ash", "Save changes", "STR", "1.5"),
    ],
)
def test_a_refusal_names_the_field_by_its_label(screen, party, opening, button, label, typed):
    tap(screen, opening)
    assert re.match(f"{label} (must|cannot) be", tap(screen, button, {label: typed}).text)


def test_a_missing_template_is_not_blamed_on_the_save(screen, monkeypatch):
    templates = ui.drawing.templates()
    load = templates.get_template
    monkeypatch.setattr(templates, "get_template", lambda name, *more: load(name.replace("dice.", "gone."), *more))
    screen.tap("open_tab", tab="dice")
    assert "gone.html" in words(screen) and "sqlite" not in words(screen)


def test_curing_when_the_sick_are_dead_does_not_say_that_nobody_was_sick(campaign, screen):
    tap(screen, "Add The Disease")
    campaign.journey.next_season()
    assert tap(screen, "Cure them").text == "None of the living is sick."


def test_the_end_of_a_rehearsal_does_not_say_that_wounds_stay(screen, fight):
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Rehearse")
    tap(screen, "Start the fight")
    told = tap(screen, "End the fight").text
    assert "rehearsal" in told and "stay" not in told


def test_a_phone_offers_letters_for_dice_and_corrects_no_name(screen, fight):
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Slaver 1")
    soup = page(screen)
    for field in (soup.select_one("[data-key^=wound] input"), field_called(screen, "Dice to roll")):
        assert field.get("inputmode", "text") == "text"
    assert {field_called(screen, label)["autocorrect"] for label in ("Who", "Name", "Search")} == {"off"}
