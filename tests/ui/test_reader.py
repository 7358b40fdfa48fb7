"""What the parts of a page show, and what a tap on each does."""

import json
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from by_hand import finish, fishers, opened, text_of
from PIL import Image

from gmkit import GmkitError, hominid, ui


@pytest.fixture
def reader(campaign):
    campaign.party.add(*fishers("Ash"))
    return opened(campaign, "reader", "Adventure", "Party", "Encounter")


def read(reader, text):
    """Write the page Ford, and look at its last section."""
    page = reader.campaign.pages.write("Ford", text)
    return BeautifulSoup(reader.html_of(page, page.sections[-1]), "html.parser")


def values_of(button):
    return json.loads(button["data-with"])


def press(reader, button):
    return reader.tap(button["data-do"], **values_of(button))


def test_a_link_leads_to_what_it_names_and_a_heading_alone_to_its_own_page(reader):
    links = map(values_of, read(reader, "[[Lake]] and [[#Later]]").select("button"))
    assert [(each["what"], each["name"]) for each in links] == [("place", "Lake"), ("page", "Ford")]


def test_a_picture_is_shown_and_taken_back_and_a_missing_one_is_a_mistake(campaign, reader):
    Image.new("RGB", (2, 2)).save(picture := BytesIO(), "PNG")
    file = campaign.pictures.add("map.png", picture.getvalue())
    text = f"![[{file}]] ![[lost.png]]"
    page = read(reader, text)
    assert page.img["data-picture"] == file and "lost.png" in page.select_one(".mistake").text
    assert press(reader, page.button) is None and campaign.world.picture == file
    assert read(reader, text).button["data-do"] == "clear_picture"
    reader.tap("clear_picture")
    assert campaign.world.picture == ""
    campaign.change_world("Blank", blank=True)
    assert "you have blanked" in press(reader, page.button)


def test_dice_are_labelled_without_their_options_and_the_first_is_rolled_unless_another_is_named(reader):
    text = "`dice: 1D1+4|form` and `dice: 1D1+4|form`"
    assert text_of(read(reader, text).button) == "1D1+4"
    reader.tap("roll_code", spot=("Ford", ""), words="1D1+4|form")
    assert text_of(read(reader, text)) == "1D1+4 5 and 1D1+4"


def test_a_quote_above_the_scenes_is_sent_despite_a_mistake_in_it_but_not_once_it_has_changed(campaign, reader):
    page = campaign.pages.write("Ford", "> Mist, and `dice: 7` herons. `dice: 1d`\n\n## Later\n\n> Night.")
    button = BeautifulSoup(reader.html_of(page, page.sections[0]), "html.parser").find(attrs={"data-do": "send_quote"})
    press(reader, button)
    assert campaign.world.read_aloud.startswith("Mist, and 7 herons.")
    campaign.pages.write("Ford", "> Rain.")
    with pytest.raises(GmkitError, match="just changed"):
        press(reader, button)


@pytest.mark.parametrize(
    ("notes", "is_drawn"), [("Limps.", False), ("From [[Lake]].", True), ("A.\n\n## B\n\nC.", True)]
)
def test_notes_are_drawn_only_if_they_read_differently_from_how_they_are_typed(campaign, reader, notes, is_drawn):
    assert bool(reader.notes_of(campaign.people.edit("Ash", notes=notes))) == is_drawn


def test_dice_in_notes_belong_to_the_person(campaign, reader):
    ash = campaign.people.edit("Ash", notes="`dice: 1D4`")
    assert values_of(BeautifulSoup(reader.notes_of(ash), "html.parser").button)["spot"] == [ash.id, ""]


@pytest.mark.parametrize(("tab", "then"), [("dice", "adventure"), ("party", "party")])
def test_a_roll_is_called_where_there_is_a_grid(reader, tab, then):
    reader.desk.go(tab)
    reader.tap("call_for", spot=("Ford", ""), skill="See")
    assert (reader.desk.tab, reader.desk.tool("grid").modifier) == (then, 0)


def test_a_fight_has_odds_for_the_party_and_its_allies_until_it_is_over(campaign, reader):
    text, jobs = "`fight: Ambush: 1 ape; allies: 1 slaver`", reader.desk.jobs.by_place
    read(reader, text)
    odds = finish(jobs.popitem()[1])
    assert odds.fights == 20_000 and len(odds.to_frame().query("side == 'party'")) == 2
    assert reader.tap("run", spot=("Ford", ""), words="Ambush: 1 ape; allies: 1 slaver") == "Ambush is open."
    assert campaign.store.history(1)[0].label == "Run Ambush"
    page = read(reader, text)
    assert finish(jobs.popitem()[1]).fights == 20_000
    fight = campaign.encounters["Ambush"]
    fight.next_turn()
    fight.end()
    assert fight.outcome in text_of(read(reader, text)) and not jobs
    assert press(reader, page.button) == "Ambush is over." and len(campaign.encounters) == 1
    assert reader.tap("run", **values_of(page.button), afresh=True).endswith("is open.")


def test_a_fight_has_no_odds_without_a_party(campaign, reader):
    campaign.party.remove("Ash")
    assert "once there is a party" in text_of(read(reader, "`fight: 1 ape`"))


def test_a_fight_that_is_reworded_after_it_began_says_what_it_goes_on_with(campaign, reader):
    press(reader, read(reader, "`fight: Ambush: 1 ape`").button)
    campaign.encounters["Ambush"].next_turn()
    assert "says otherwise" not in text_of(read(reader, "`fight: Ambush: 1 ape`"))
    shown = text_of(read(reader, "`fight: Ambush: 2 apes`"))
    assert "Under way with Ape" in shown and "The page says otherwise: 2 apes" in shown


def test_punctuation_stays_on_the_line_of_the_link_before_it(campaign):
    [ash] = campaign.party.add(
        hominid.beast("fisher", 1).but(notes="Knows [[Ape]] and [[Raptor]]’s lair, and [[Lake]].")
    )
    party = ui.tool("Party", campaign=campaign)
    party.tap("open_person", who=ash.id)
    assert [each.text for each in BeautifulSoup(party.html, "html.parser").select(".prose .unbroken")] == [
        "Raptor’s",
        "Lake.",
    ]
