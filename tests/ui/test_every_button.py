"""Every button of every tool is pressed, with good input and with bad, and every form that turns up is checked."""

import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from browserless import NASTY, an_awkward_campaign, page, tool_of, use
from jinja2 import nodes

from gmkit import ui
from gmkit.ui.buttons import BUTTONS

TYPED = ["", "", "", "1", "3", "12", "00", "0", "101", "-5", "1.5", "9" * 30, NASTY, "2d6", "ape", "Hide", " "]
# Where to look: the tool, the person who is open, and how many taps it takes to meet most of what is there.
SCENES = [(kind.slug(), "", 40 if kind.title == "Encounter" else 16) for kind in ui.TOOLS.values()]
SCENES += [("encounter", NASTY, 30), ("party", NASTY, 25), ("party", f"D{NASTY}", 12)]


@pytest.fixture(scope="module")
def awkward():
    return an_awkward_campaign()


def action_of(control):
    return control.get("data-do") or control["data-set"] or "set"


def is_button(node):
    return node.name == "button" and node.has_attr("data-do")


def taken_by(screen, control):
    """The names of the fields that a control's method or tool reads. It raises if there is no such button."""
    tool, button = screen.desk.tool(tool_of(control)).find_button(action_of(control))
    known = {*button.takes, *tool.choices}
    assert json.loads(control.get("data-with", "{}")).keys() <= known, control
    return known if button.reads_fields else set()


def whereabouts(field):
    """By which the browser remembers what was typed there."""
    keys = [each["data-key"] for each in field.parents if each.has_attr("data-key")]
    return (field["name"], field.get("type") == "checkbox" and field["value"], *keys)


def letters(text):
    return re.sub(r"\W", "", text.lower())


def check_forms(screen, soup):
    places = Counter(whereabouts(field) for field in soup.find_all(attrs={"name": True, "data-set": False}))
    assert [place for place, fields in places.items() if fields > 1] == []
    for field in soup.find_all(attrs={"name": True}):
        sender = field if field.has_attr("data-set") else None
        buttons = [sender] if sender else (each for each in field.find_parent("form").descendants if is_button(each))
        assert any(re.split(r"[.\[]", field["name"])[0] in taken_by(screen, each) for each in buttons), field
    for control in {action_of(each): each for each in soup.find_all(attrs={"data-do": True})}.values():
        taken_by(screen, control)
    for button in soup.select("button[aria-label]"):  # someone who steers by voice says the words that they see
        assert letters(button.text) in letters(button["aria-label"]) or len(letters(button.text)) < 2, button
    for form in soup.find_all("form"):
        entered, highlighted = form.find(type="submit"), form.find(class_="main")
        assert not (entered and highlighted) or entered is highlighted, form


def monkey(screen, tab, person, taps, seed):
    """Press buttons and change fields at random, with a liking for those not yet tried."""
    chance, tried = random.Random(seed), set()

    def typed(field):
        if field is not control and chance.random() > 0.25:
            return None
        if field.name == "select":
            return chance.choice([each["value"] for each in field.select("option")] or [""])
        return chance.random() < 0.5 if field.get("type") == "checkbox" else chance.choice(TYPED)

    for _ in range(taps):
        if screen.tab != tab:
            screen.tap("open_tab", tab=tab)
        if person and screen.desk.person != person and screen.campaign.people.get(person):
            screen.tap("open_person", who=person)
        soup = page(screen)
        assert "cannot be shown" not in screen.html and not soup.find("x-bad")
        check_forms(screen, soup)
        part, by_action = (person and soup.aside) or soup.main, {}
        for control in [*part.select("button[data-do], [data-set]"), *soup.footer.select("[data-with]")]:
            by_action.setdefault((tool_of(control), action_of(control), control.get("name", "")), []).append(control)
        tried.add(action := chance.choice(sorted(by_action.keys() - tried or by_action)))
        use(screen, control := chance.choice(by_action[action]), typed)
        assert not re.search("has a fault|no button|takes no|1[0-9a-f]{20}", screen.desk.notice.text), action


@pytest.mark.sweep
@pytest.mark.parametrize(("tab", "person", "taps"), SCENES)
def test_every_field_is_taken_and_no_tap_gives_a_traceback_or_lets_markup_through(campaign, awkward, tab, person, taps):
    screen = ui.gm_screen(campaign)
    monkey(screen, tab, "", 3, seed=1)
    campaign.files.import_json(awkward)
    monkey(screen, tab, person and campaign.party[person].id, taps, seed=2)
    screen.desk.jobs.stop()


def test_every_action_that_a_template_names_exists():
    """This also covers the corners of the templates that no monkey comes to."""
    named = set()
    for template in Path(ui.__file__).parent.glob("*.html"):
        for call in ui.drawing.templates().parse(template.read_text(encoding="utf-8")).find_all(nodes.Call):
            actions = call.args[1:2] if getattr(call.node, "attr", "") in ("button", "file") else []
            actions += [keyword.value for keyword in call.kwargs if keyword.key == "live"]
            named |= {each.value for each in actions if isinstance(each, nodes.Const) and each.value is not True}
    assert len(named) > 80 and named <= {each.__name__ for each in BUTTONS}
