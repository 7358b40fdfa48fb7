"""What a step of undo calls a deed."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from gmkit import hominid
from gmkit.hominid import Outcome
from gmkit.hominid.skills import made_it
from gmkit.names import has_article, is_someones

STATUSES = {"fled": "flees", "surrendered": "surrenders", "": "is back in the fight"}
DEEDS: dict[Callable[..., Outcome], str] = {
    hominid.roll_skill: "{skill}",
    made_it: "{skill}",
    hominid.roll_attack: "Attack",
    hominid.ceremony: "Ceremony for {skill}",
    hominid.persuade: "Asking to learn {skill}",
    hominid.craft: "Making {item}",
    hominid.make_fire: "Firemaking",
    hominid.heal: "Healing",
    hominid.brew: "Brewing",
    hominid.poison: "Poison taken",
    hominid.give_dose: "Poison taken",
    hominid.coat: "Poisoning a weapon",
}


def deed(rule: Callable[..., Outcome], options: dict[str, Any]) -> str:
    """What a step of undo calls the use of a rule."""
    if wording := DEEDS.get(rule):
        words = defaultdict(str, options)
        if (item := words["item"]) and isinstance(item, str) and not (has_article(item) or is_someones(item)):
            words["item"] = f"the {item}"
        return wording.format_map(words).strip()
    return rule.__name__.replace("_", " ").capitalize()


def marking(changes: Mapping[str, Any]) -> str:
    """What a step of undo calls a change of someone's marks."""
    match changes:
        case {"status": status}:
            return f"{{}} {STATUSES.get(status, STATUSES[''])}"
        case {"hidden": hidden}:
            return "Hide {}" if hidden else "Reveal {}"
        case {"side": side}:
            return f"{{}} joins {side}"
        case {"holds": holds}:
            return "{} holds their ground" if holds else "{} is free to move"
        case {"in_pit": in_pit}:
            return "Put {} in a pit" if in_pit else "Take {} out of the pit"
        case {"arrives": _}:
            return "Set when {} arrives"
    return "Spend {}’s defence" if changes.get("defended") else "Give {} back their defence"
