"""Writing a page in the browser."""

from PIL import Image
from playwright.sync_api import expect
from stage import wait_for

from gmkit import hominid

TEXT = "Markdown, saved as you type"


def test_a_page_is_typed_with_suggested_names_while_its_file_changes_and_gets_a_picture(gm, campaign, tmp_path):
    campaign.people.stranger("Old Heron", seed=1)
    campaign.pages.write("Ford", "Mist.\n\nReeds.\n")
    gm.open("Adventure")
    gm.tap("Edit")
    gm.field(TEXT).press("Control+End")
    gm.page.keyboard.type("Here is [[old h")
    (campaign.folder / "pages" / "Ford.md").write_text("Thick mist.\n\nReeds.\n")
    expect(gm.page.get_by_role("option")).to_have_text(["Old Heronperson"])
    gm.page.keyboard.press("Enter")
    wait_for(lambda: "[[Old Heron]]" in campaign.pages["Ford"].text)
    assert campaign.pages["Ford"].text == "Thick mist.\n\nReeds.\nHere is [[Old Heron]]"

    gm.page.keyboard.press("Control+Home")
    Image.new("RGB", (640, 480), "red").save(tmp_path / "cave.png")
    gm.field("Add a picture").set_input_files(tmp_path / "cave.png")
    expect(gm.main.locator("img")).to_have_js_property("naturalWidth", 640)
    assert campaign.pages["Ford"].text.startswith("Thick mist.\n\n![[cave.png]]\n\nReeds.")
    gm.tap("Done")
    gm.tap("Show the picture to the players")
    assert campaign.world.picture == "cave.png"


def test_typing_goes_on_at_the_caret_through_a_new_name_and_a_change_outside(gm, campaign):
    campaign.pages.write("Bog", "top\n\nmiddle\n")
    gm.open("Adventure")
    gm.tap("Edit")
    gm.field("Name").fill("Bog witch")
    gm.field(TEXT).focus()
    gm.page.keyboard.press("Control+Home")
    gm.page.keyboard.press("End")
    gm.page.keyboard.type(" one")
    wait_for(lambda: "Bog witch" in campaign.pages and "top one" in campaign.pages["Bog witch"].text)
    with (campaign.folder / "pages" / "Bog witch.md").open("a") as file:
        file.write("outside\n")
    gm.page.keyboard.type(" two three four five", delay=120)
    wait_for(lambda: "five" in campaign.pages["Bog witch"].text)
    assert [page.text for page in campaign.pages] == ["top one two three four five\n\nmiddle\noutside\n"]


def test_a_character_half_typed_in_from_paper_is_all_there_after_a_visit_to_another_tool(gm, campaign):
    gm.open("Characters")
    gm.unfold("Type in a character from paper")
    form = gm.main.locator("[data-key=paper]")
    gm.type("Name on the sheet", "Orma")
    gm.choose("Species on the sheet", "Giant")
    for score, key in enumerate(["STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA"], start=8):
        gm.type(key, score, within=form)
    gm.open("Party")
    gm.open("Characters")
    gm.tap("Add from paper")
    orma = campaign.people["Orma"]
    assert (orma.species, orma.characteristics["STR"], orma.characteristics["CHA"]) == ("Giant", 8, 14)


def test_enter_goes_from_die_to_die_and_they_outlast_a_visit_to_another_tool(gm, campaign):
    fisher = hominid.edit(hominid.beast("fisher", typical=True), name="Ash", skills={"See": 60})
    campaign.party.add(fisher.but(ticks=("See",)))
    gm.open("Party")
    form = gm.main.locator("[data-key=end]")
    gm.unfold("Type real dice", form)
    gm.field("Ash: See").click()
    gm.page.keyboard.type("61\n5")
    gm.open("Time")
    gm.open("Party")
    expect(gm.field("and its 2D3")).to_have_value("5")
    gm.tap("End of adventure")
    assert campaign.people["Ash"].skills["See"] == 65


def test_a_half_filled_form_outlasts_a_reload_whole(gm, campaign, fight):
    gm.open("Encounter")
    gm.tap("Fisher 2…")
    for label, text in {"Condition": "limping", "Modifier": "-10", "Rounds": "3"}.items():
        gm.type(label, text)
    gm.unfold("For one skill, until a turn, or in secret")
    gm.field("Kept from their player").check()
    gm.choose("It modifies", "Evasion")
    gm.page.reload()
    expect(gm.field("Rounds")).to_have_value("3")
    gm.tap("Set the condition")
    [limp] = fight.state["Fisher 2"].conditions
    assert (limp.name, limp.modifier, limp.skill, limp.told) == ("limping", -10, "Evasion", False)


def test_an_attacks_die_outlasts_a_reload_and_not_the_turn(gm, campaign, fight):
    fight.next_turn()
    gm.open("Encounter")
    gm.tap("Attack Slaver 1")
    die = gm.main.locator("[name=attack_roll]")
    die.fill("10")
    gm.page.reload()
    expect(die).to_have_value("10")
    gm.tap("Attack Slaver 2")
    gm.tap("Next turn")
    gm.tap("Attack Slaver 1")
    expect(die).to_have_value("")


def test_a_choice_that_the_caret_never_left_is_made_after_a_reload(gm):
    gm.open("Dandanon characters")
    gm.tap("Allocate for me")
    gm.field("Name").fill("Torvald")
    gm.page.reload()
    expect(gm.main.get_by_role("heading", name="Torvald")).to_be_visible()
