"""The rulebook reads whole, what it points to exists, and the numbers that it quotes are those in play."""

import re
from collections import Counter
from operator import attrgetter

import pytest
from bs4 import BeautifulSoup
from stage import ROOT

import gmkit
import gmkit.campaign
import gmkit.dandanon
from gmkit import GmkitError, HouseRules, Rules, rulebook, ui
from gmkit.hominid.carcass import Carcass
from gmkit.hominid.characters import Species
from gmkit.hominid.gear import Good, Weapon
from gmkit.hominid.skills import Skill
from gmkit.names import fold, match

TOPICS = rulebook.topics()
PAGE = """# A game

An introduction.

## Mishaps

### Falling

A fall *hurts*,
and <b>badly</b>.

- One item.

> **Ruling.** Armour is
> no help.
>
> Water is.

- **Invented by:** gmkit
- **See also:** [Armour](#armour),
  [Death](#death)
- **Python:** `hominid.fall`
"""


def page_of(game):
    return (ROOT / "docs" / "rules" / f"{game.lower()}.md").read_text(encoding="utf-8")


def table_in(name):
    """The rows of a topic's table, with its headings first."""
    rows = BeautifulSoup(TOPICS[name].text_html, "html.parser").select("tr")
    return [[cell.text for cell in row.select("th, td")] for row in rows]


def test_a_topic_is_its_text_its_ruling_and_its_pointers():
    [topic] = rulebook.read("A game", PAGE)
    assert (topic.name, topic.game, topic.subject, topic.invented) == ("Falling", "A game", "Mishaps", True)
    assert topic.text == "A fall *hurts*,\nand <b>badly</b>.\n\n- One item."
    assert topic.summary == "A fall hurts, and <b>badly</b>."
    assert topic.ruling == "Armour is\nno help.\n\nWater is."
    assert (topic.related, topic.functions, topic.tables) == (("Armour", "Death"), ("hominid.fall",), ())
    card = BeautifulSoup(topic._repr_html_(), "html.parser")
    assert card.em.text == "hurts" and not card.b and "Water is." in card.select_one(".ruling").text


def test_a_misspelt_pointer_is_not_passed_over():
    with pytest.raises(GmkitError, match="Did you mean See also"):
        list(rulebook.read("A game", PAGE.replace("See also", "Se also")))


def test_every_heading_is_a_topic_and_no_name_has_two_meanings():
    headings = [name for game in rulebook.GAMES for name in re.findall(r"(?m)^### (.*)", page_of(game))]
    assert headings == list(TOPICS)
    names = Counter(fold(name) for topic in TOPICS.values() for name in (topic.name, *topic.aliases))
    assert [name for name, times in names.items() if times > 1] == []
    assert all(TOPICS[alias] is topic for topic in TOPICS.values() for alias in topic.aliases)


def test_a_topic_is_found_as_a_gm_would_type_it():
    assert [TOPICS[name].name for name in ("parries", "WARPAINT", "dodge")] == ["Parry", "War paint", "Evasion"]
    with pytest.raises(GmkitError, match="Did you mean Evasion"):
        TOPICS["Evasoin"]


@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_what_a_topic_points_to_exists(topic):
    tables = Rules().tables
    assert topic.functions and all(attrgetter(name)(gmkit) for name in topic.functions)
    assert topic.tools and set(topic.tools) <= set(ui.TOOLS)
    assert set(topic.related) <= set(TOPICS) - {topic.name}
    assert all(match(name, [*tables.names, *tables.lists]) for name in topic.tables)
    assert "<a " not in topic.text_html + topic.ruling_html


@pytest.mark.parametrize("game", rulebook.GAMES)
def test_a_link_within_a_page_leads_to_the_topic_that_it_names(game):
    for name, anchor in re.findall(r"\[([^]]+)\]\(#([^)]+)\)", page_of(game)):
        assert (TOPICS[name].game, anchor) == (game, name.lower().replace(" ", "-"))


def test_each_house_rule_has_a_topic_which_the_rules_that_it_changes_point_to():
    switches = {topic.switch: topic for topic in TOPICS.values() if topic.switch}
    assert set(switches) == set(HouseRules.model_fields)
    assert all(topic.name in other.related for topic in switches.values() for other in topic.see_also)


def test_the_weapons_armour_and_species_are_those_of_the_tables():
    rules = Rules()
    weapons = [each for each in rules.rows(Weapon).values() if not each.discovery]
    assert table_in("Weapons")[1:] == [
        [each.name, each.damage, each.hp or "", str(each.value), f"{each.range} m" if each.range else ""]
        for each in weapons
    ]
    armours = [each for each in rules.rows(Good).values() if each.protection]
    assert table_in("Armour")[1:] == [[each.name, str(each.protection), str(each.value)] for each in armours]
    (_, *species), *rows = table_in("Characteristics")
    assert species == list(rules.rows(Species)) and len(rows) == 7
    for key, *dice in rows:
        assert dice == [getattr(each, key) for each in rules.rows(Species).values()]


def test_the_carcasses_are_those_of_the_table():
    rows = Rules().rows(Carcass).values()
    assert table_in("Carcasses")[1:] == [[each.name, str(each.meat), "; ".join(each.goods)] for each in rows]


def test_the_skills_start_where_the_tables_say():
    quoted = {}
    for names, formula in table_in("Skills")[1:] + table_in("Magic skills")[1:]:
        terms = {key: int(times or 1) for times, key in re.findall(r"(?:(\d) × )?([A-Z]{3})", formula)}
        quoted |= dict.fromkeys(names.split(", "), terms)
    skills = [each for each in Rules().rows(Skill).values() if each.kind != "improvised"]
    assert quoted == {each.name: Counter(each.base) for each in skills}
