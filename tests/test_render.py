import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

import gmkit
from gmkit import dandanon, hominid
from gmkit.render import paper, percent

NASTY = "<img src=x onerror=1> | *Ug*"


def test_every_result_has_a_card_and_a_short_repr(fight):
    ape, rules = hominid.beast("ape", seed=1), gmkit.Rules()
    results = {
        "3D6": [gmkit.roll("3d6"), gmkit.Dice("3d6")],
        "Bear": [rules.table("Spirits"), rules.table("Spirits").lookup(1)],
        "Ape": [
            ape,
            hominid.roll_skill(ape, "Climb"),
            hominid.strike(ape, ape),
            hominid.how_many("1 fisher", "ape", 50),
        ],
        "Fisher": [fight, hominid.odds("1 fisher", "1 ape", 50), hominid.tribe(preset="Fishers")],
        "Dwarf": [dandanon.race("dwarf"), dandanon.social_class("dwarf"), dandanon.character("dwarf")],
        "The rescue": [hominid.the_disease()],
    }
    for words, each in results.items():
        for result in each:
            assert words in BeautifulSoup(result._repr_html_(), "html.parser").div.get_text()
            assert len(repr(result)) < 200


@pytest.mark.parametrize(
    "thing",
    [hominid.character(name=NASTY), dandanon.character(name=NASTY), hominid.tribe(seed=1).but(name=NASTY)],
    ids=["hominid", "dandanon", "tribe"],
)
def test_a_name_stays_text_on_cards_and_paper(thing):
    markdown = MarkdownIt().enable("table").render(gmkit.paper(thing, markdown=True))
    for html in (thing._repr_html_(), gmkit.paper(thing), markdown):
        page = BeautifulSoup(html, "html.parser")
        assert NASTY in page.get_text()
        assert not page.select("img, script, link, em")


def test_a_markdown_sheet_has_the_numbers_in_a_table():
    text = gmkit.paper(hominid.beast("slaver", typical=True), markdown=True)
    page = BeautifulSoup(MarkdownIt().enable("table").render(text), "html.parser")
    assert [cell.text for cell in page.select("td")] == ["14", "10", "16", "7", "9", "8", "9", "13 / 13", "+3", "1"]
    assert "Large club 55%, 1D8+3, HP 10 / 10" in [line.text for line in page.select("li")]


def test_a_chance_shows_as_certain_only_if_it_is():
    assert [percent(each) for each in (0, 0.0004, 0.5, 0.8084, 0.9996, 1)] == [
        "0%",
        "<0.1%",
        "50%",
        "80.8%",
        ">99.9%",
        "100%",
    ]


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize(
    "person", [hominid.beast("fisher", 1), dandanon.character(seed=1)], ids=["hominid", "dandanon"]
)
def test_printed_notes_have_the_words_of_their_links(person, markdown):
    notes = "Knows [[Gorm the Red]], fears [[Dire fox|the fox]] and [the cave](Cave.md)."
    assert "Knows Gorm the Red, fears the fox and the cave." in paper(person.but(notes=notes), markdown=markdown)


@pytest.mark.parametrize("markdown", [False, True])
def test_printed_goods_that_are_alike_are_counted(markdown):
    fangs = (hominid.creature.Item(name="Ape fang", value=1),) * 2
    printed = paper(hominid.beast("fisher", 1).but(gear=fangs), markdown=markdown)
    assert "2 × Ape fang" in printed and printed.count("Ape fang") == 1


def test_a_players_profession_is_on_their_card():
    smith = dandanon.character("human", seed=1, profession="Smith")
    assert smith.player and f"Human · {smith.social_class.name} · Smith" in paper(smith)
