"""Reading a stat block that is written in the book's style, whatever its case, spacing and line breaks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gmkit.errors import GmkitError
from gmkit.hominid import gear
from gmkit.hominid.bestiary import Block, blocks
from gmkit.hominid.characters import Species
from gmkit.hominid.creature import CHARACTERISTICS, Creature
from gmkit.hominid.skills import Skill
from gmkit.names import match
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Rules

LONGEST = 10_000
_READ = "\0"  # stands where something has been understood
_DICE = r"\d*\s?d\s?\d+(?:\s?[-+−–]\s?(?:\d*d)?\d+)*"
_LABEL = r"(?P<label>[^\W\d_](?:[^\W\d_]|[-'’\s]){0,60}?)[\s:]*"
_CHANCE = r"(?P<chance>\d{1,3})\s?%"
_COVERING = r"(?:tough|light|thick|and|furs?|hides?|skins?|scales?|shell|plates?|leather|feathers|blubber|bristles)"


@dataclass(frozen=True, repr=False)
class Reading(Card):
    """A pasted block, the typical creature that it gives, and the words that were not understood."""

    block: Block
    creature: Creature
    unread: tuple[str, ...]
    card = "reading"

    def __repr__(self) -> str:
        return repr(self.creature) + (f", not understood: {'; '.join(self.unread)}" if self.unread else "")


class _Text:
    """Text from which each understood part is struck out."""

    def __init__(self, text: str) -> None:
        self.left = re.sub(r"[^\S\n]+", " ", re.sub(r"\s*\n\s*", "\n", re.sub(r"[*_#|\0]", " ", text))).strip()

    def take(self, pattern: str) -> Iterator[re.Match[str]]:
        while found := re.search(pattern, self.left, re.IGNORECASE):
            self.left = self.left[: found.start()] + _READ + self.left[found.end() :]
            yield found

    def first(self, pattern: str) -> re.Match[str] | None:
        return next(self.take(pattern), None)


def read_block(text: str, name: str | None = None, *, rules: Rules = BUILT_IN) -> Reading:
    """A beast or a person from a pasted stat block. One with a species or with CHA is a person."""
    if len(text) > LONGEST:
        raise GmkitError(f"A stat block can have at most {LONGEST:,} characters.")
    words, unread = _Text(text), list[str]()
    fields: dict[str, Any] = {}
    for found in words.take(rf"\b({'|'.join(CHARACTERISTICS)})[\s:=]*({_DICE}|\d+)"):
        if found[1].upper() in fields:
            raise GmkitError(f"{found[1].upper()} is there twice. Paste one block at a time.")
        fields[found[1].upper()] = found[2]
    if missing := [key for key in CHARACTERISTICS[:6] if key not in fields]:
        raise GmkitError(f"The block has no {', '.join(missing)}. Write each like STR 3D6+6 or STR 11.")
    head, _, body = words.left.partition(_READ)
    words.left = body

    if hp := words.first(r"\b(?:typical\s*hp|(?:typical\s)?hit\s*points)[\s:]*(\d+)"):
        fields["hp"] = hp[1]
    if bonus := words.first(r"\bdamage\s*bonus[\s:]*(?:none|\+?\s?(-?\d+)(?!\s?d\d|\d))"):
        fields["damage_bonus"] = bonus[1] or 0
    if armour := words.first(
        rf"\barmou?r[\s:]*(?:none|(\d+)[-\s]*(?:points?)?((?:\s{_COVERING}\b(?![\s:]*(?:attack\s)?\d))*))"
    ):
        fields["armour"], fields["hide"] = armour[1] or 0, " ".join((armour[2] or "").lower().split())
    if goods := words.first(r"\bgoods\s?:([^.\0]*)"):
        fields["goods"] = " ".join(goods[1].split()).replace(",", ";")

    known = [
        *rules.rows(Skill),
        *rules.rows(gear.Weapon),
        *(skill for row in blocks(rules).values() for skill in row.skills),
    ]

    def label(found: re.Match[str]) -> str:
        """The last words before a chance. Any before those were not understood."""
        lines = re.sub(r"\s+attack\s*$", "", found["label"], flags=re.IGNORECASE).strip().split("\n")
        parts = " ".join(lines).split()
        size = next((n for n in (3, 2, 1) if match(" ".join(parts[-n:]), known)), 0)
        size = max(size, len(lines[-1].split()) if len(lines[-1].split()) <= 3 else 0) or 1
        unread.append(" ".join(parts[:-size]))
        written = " ".join(parts[-size:])
        return "Scent foe" if written.lower() == "scent" else match(written, known) or written.capitalize()

    attack = rf"{_LABEL}{_CHANCE}[\s,]*(?P<dice>{_DICE})(?:\s*damage\b(?!\s*bonus))?(?:[\s,(]*hp[\s:]*(?P<hp>\d+)\)?)?"
    if "CHA" not in fields and "hp" not in fields and (hp := words.first(r"\bhp[\s:]*(\d+)")):  # a beast has no weapons
        fields["hp"] = hp[1]
    fields["attacks"] = [
        f"{label(found)} {found['chance']}% {''.join(found['dice'].split())}"
        + (f" HP{found['hp']}" if found["hp"] else "")
        for found in words.take(attack)
    ]
    if "hp" not in fields and (hp := words.first(r"\bhp[\s:]*(\d+)")):  # only now, when the weapons' HP are gone
        fields["hp"] = hp[1]
    fields["skills"] = {label(found): found["chance"] for found in words.take(_LABEL + _CHANCE)}
    unread += [" ".join(part.split()).strip(" .,;:") for part in words.left.split(_READ)]

    fields |= _heading(head, "CHA" in fields, rules)
    if fields.get("species") and fields.get("hide"):
        worn = [row.name for row in rules.rows(gear.Good).values() if row.protection == int(fields["armour"])]
        if worn and worn[0].lower().endswith(fields["hide"]):
            fields["goods"], fields["hide"] = f"{worn[0]}; {fields.get('goods', '')}", ""
    block = Block.of(**fields | ({"name": name} if name else {}))
    return Reading(block, block.creature(None, rules), tuple(filter(None, unread)))


def _heading(head: str, has_charisma: bool, rules: Rules) -> dict[str, Any]:
    """The name, species and description, from what stands above the characteristics."""
    fields: dict[str, Any] = {}
    typical = re.match(r"typical\s", head, re.IGNORECASE)
    head = head[typical.end() if typical else 0 :].strip()
    species = "|".join(map(re.escape, rules.rows(Species)))
    if found := re.search(rf"(?<=[\s.,])({species})(?:\s(male|female))?[\s.]*$", head, re.IGNORECASE):
        fields = {"species": rules.rows(Species)[found[1]].name, "sex": (found[2] or "").lower(), "unique": not typical}
        head = head[: found.start()].strip()
    elif has_charisma:
        fields = {"species": "Human", "unique": not typical}
    name = re.split(r"[\n.,:(]", head)[0].strip()
    words = head.split()
    run_on = len(name.split()) > 4 or bool(re.search(r"\b(these|this)\b", name, re.IGNORECASE))
    if run_on or name.lower() in ("a", "an", "the", "these", "this"):  # no heading, or the description follows it
        capitals = re.match(r"(?:[A-Z][-A-Z']+ )+(?=.*[a-z])", name)
        printed = next(filter(None, (match(word, blocks(rules)) for word in words[:4])), None)
        name = capitals[0].strip() if capitals else printed or words[0]
    about = head[len(name) :] if head.lower().startswith(name.lower()) else head
    fields["habits"] = " ".join(about.split()).lstrip(" .,:")
    fields["name"] = (name.title() if name.isupper() or name.islower() else name) or "Unnamed"
    return fields
