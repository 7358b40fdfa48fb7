"""A screen used as the browser would use it, but through its HTML alone."""

import json

from bs4 import BeautifulSoup

from gmkit import Campaign, dandanon, hominid

NASTY = '<x-bad a="1">\'{}'


def page(screen):
    return BeautifulSoup(screen.html, "html.parser")


def words(screen):
    return " ".join(page(screen).get_text(" ").split())


def tool_of(control):
    return control.get("data-tool") or control.find_parent(attrs={"data-tool": True})["data-tool"]


def label_of(field):
    return field.get("aria-label") or field.find_parent("label").span.get_text().strip()


def field_called(screen, label):
    return [each for each in page(screen).select("[name]") if label_of(each) == label][-1]


def as_drawn(field):
    if field.name == "select":
        options = field.select("option[selected]") or field.select("option")
        return options[0]["value"] if options else ""
    if field.get("type") == "checkbox":
        return field.has_attr("checked")
    return field.get("value", field.text.removeprefix("\n"))


def fields_of(control):
    if control.has_attr("data-set"):
        return [control]
    form = control.find_parent("form")
    return form.select("[name]") if form else []


def send(screen, action, values=None, tool="", fields=(), **more):
    """The reply to a message. The screen's notice says what came of it."""
    message = {"kind": "tap", "tap": "1", "tool": tool, "action": action, "values": values or {}, "fields": fields}
    screen._handle_custom_msg(message | more, [])
    return screen.reply


def use(screen, control, typed=lambda field: None):
    """Tap a button, or change a live field. `typed` gives what is typed in a field, or None to leave it."""
    fields, form = [], control.find_parent("form")
    for field in fields_of(control):
        value = as_drawn(field) if (new := typed(field)) is None else new
        edited = value != as_drawn(field)
        if field["name"].endswith("[]"):
            value = [field["value"]] if value else []
        if edited or field is control or not form.has_attr("data-changes"):
            fields.append({"name": field["name"], "label": label_of(field), "value": value, "edited": edited})
    action = control.get("data-do") or control["data-set"] or "set"
    return send(screen, action, json.loads(control.get("data-with", "{}")), tool_of(control), fields)


def button_called(screen, name):
    """The last whose words start so."""
    buttons = page(screen).select("button[data-do]")
    return [each for each in buttons if (each.get("aria-label") or " ".join(each.text.split())).startswith(name)][-1]


def tap(screen, name, typed=None):
    """Tap a button, having typed in some fields of its form, by their labels."""
    button = button_called(screen, name)
    assert set(typed or {}) <= {label_of(field) for field in fields_of(button)}
    use(screen, button, lambda field: (typed or {}).get(label_of(field)))
    return screen.desk.notice


def enter(screen, name, text):
    """Type in the field of that name, and press Enter."""
    field = page(screen).find(attrs={"name": name})
    use(screen, field.find_parent("form").find(type="submit"), lambda each: text if each is field else None)
    return screen.desk.notice


def change(screen, label, value):
    """Change a field that acts by itself."""
    [field] = [each for each in page(screen).select("[data-set]") if label_of(each) == label]
    use(screen, field, lambda field: value)
    return screen.desk.notice


def an_awkward_campaign():
    """As an export: a campaign in mid-play, in which everything that can have a name has markup in it."""
    campaign = Campaign.scratch()
    toeskin = hominid.beast("Toeskin", typical=True)
    [shaman] = campaign.party.add(hominid.edit(toeskin, name=NASTY, hp=5, skills={"Ceremony": 80, "Poisons": 80}))
    campaign.adventures.add(hominid.the_disease())
    campaign.party.add(*campaign.people.kept[:2])
    campaign.party.add(dandanon.character(name=f"D{NASTY}", seed=1).but(hp=9, max_hp=9))
    for name in ("Fishers", "Slavers"):
        campaign.tribes.delete(name)
    campaign.tribes.edit("Home tribe", name=f"T{NASTY}")
    campaign.journey.set_trap(shaman, roll=1)
    campaign.library.add("Mine.txt", f"{NASTY}\ntwo".encode())
    fight = campaign.adventures.fight("The Disease", "The pursuers")
    fight.change(name=NASTY)
    fight.next_turn()
    return campaign.files.export_json()
