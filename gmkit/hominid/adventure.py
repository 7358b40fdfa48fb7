"""An adventure: a page whose `##` headings are scenes, with the tribes and ready characters that it needs."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from gmkit.errors import GmkitError, whole
from gmkit.hominid.creature import Creature
from gmkit.hominid.tribes import Tribe
from gmkit.names import LONGEST_NAME
from gmkit.page import Page, Section
from gmkit.record import Name, Record, Text
from gmkit.render import Card
from gmkit.rules import Words

NOTES = "> [!note] Notes"
_PLACE = re.compile(r"Place: \[\[(.+)\]\]")
_LISTED_CODE = re.compile(r"[-*] `(?:roll|fight):[^`]*`(.*)")


class Call(NamedTuple):
    """A roll that a page calls for."""

    skill: str
    modifier: int = 0

    @classmethod
    def read(cls, words: str) -> Self:
        """From words such as "See -20"."""
        found = re.fullmatch(r"(.*?)(?:,? (?:at )?| ?)\(?([-+−–]) ?(\d{1,9}) ?%?\)?", words)
        if not found:
            return cls(words)
        size = whole("A modifier", int(found[3]), 0, 999)
        return cls(found[1], size if found[2] == "+" else -size)


class Battle(NamedTuple):
    """A fight on a page, with its sides in words. It need not have a name."""

    name: str
    foes: str
    allies: str = ""

    @classmethod
    def read(cls, words: str) -> Self:
        """From words such as "The guards: 2 slavers; allies: 2 fishers"."""
        rest, *allies = re.split(r"[;,]? ?\ball(?:ies|y) ?:", words, maxsplit=1, flags=re.IGNORECASE)
        name, _, foes = rest.rpartition(":")
        return cls(name.strip()[:LONGEST_NAME], foes.strip(), "".join(allies).strip())

    def __str__(self) -> str:
        name = f"{self.name}: " if self.name else ""
        return name + self.foes + (f"; allies: {self.allies}" if self.allies else "")


class Scene(Record):
    """What a `##` heading begins."""

    name: Name
    place: str = ""
    read_aloud: Text = ""
    secrets: Text = ""
    rolls: Words = ()  # each like "Tracking: find the bull"
    fights: Words = ()  # each like "The guards: 2 slavers", with any allies after a plus
    notes: Text = ""

    def model_post_init(self, context: object) -> None:
        if any(":" not in each for each in (*self.rolls, *self.fights)):
            raise GmkitError("Write a roll like “Tracking: find the bull”, and a fight like “The guards: 2 slavers”.")

    @property
    def battles(self) -> list[Battle]:
        battles = []
        for fight in self.fights:
            name, _, sides = fight.partition(":")
            foes, _, allies = sides.partition(" + ")
            battles.append(Battle(name.strip(), foes.strip(), allies.strip()))
        return battles

    @classmethod
    def read(cls, page: Page, section: Section) -> Self:
        lines, notes = without_notes(page.source(section))
        place = _PLACE.fullmatch(next(filter(None, lines), ""))
        written = page.text.split("\n")
        rolls, fights = [], []
        for code, line in section.codes.items():
            if code.kind == "roll":
                listed = _LISTED_CODE.fullmatch(written[line])
                rolls.append(f"{code.plain_words}: {listed[1].strip() if listed else ''}")
            elif code.kind == "fight":
                name, foes, allies = Battle.read(code.plain_words)
                fights.append(f"{name or section.name}: {' + '.join(filter(None, [foes, allies]))}")
        told = [line for line in lines if line.startswith(">") or _LISTED_CODE.fullmatch(line)]
        secrets = "\n".join(line for line in lines if line not in told and not (place and line == place[0]))
        return cls(
            name=section.name,
            place=place[1] if place else "",
            read_aloud="\n\n".join(section.quotes),
            secrets=re.sub(r"\n{3,}", "\n\n", secrets).strip(),
            rolls=tuple(rolls),
            fights=tuple(fights),
            notes=notes,
        )

    @property
    def markdown(self) -> str:
        rolls = [f"- `roll: {skill.strip()}` {why.strip()}" for skill, why in (it.split(":", 1) for it in self.rolls)]
        fights = [f"- `fight: {battle}`" for battle in self.battles]
        blocks = [
            f"## {self.name}",
            self.place and f"Place: [[{self.place}]]",
            _quoted(_contained(self.read_aloud)),
            _contained(self.secrets),
            "\n".join([*rolls, *fights]),
            as_notes(self.notes),
        ]
        return "\n\n".join(filter(None, blocks))


def _contained(text: str) -> str:
    """Words that cannot begin another scene, or swallow the next."""
    return re.sub(r"(?m)^ {0,3}(?=##? |```|~~~)", r"\\", text.strip())


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.splitlines())


def as_notes(text: str) -> str:
    return f"{NOTES}\n{_quoted(text)}" if text.strip() else ""


def without_notes(lines: Sequence[str]) -> tuple[list[str], str]:
    """A scene's lines without the callout that holds the GM's notes, and those notes."""
    if NOTES not in lines:
        return list(lines), ""
    start = lines.index(NOTES)
    end = next((place for place in range(start, len(lines)) if not lines[place].startswith(">")), len(lines))
    return [*lines[:start], *lines[end:]], "\n".join(line[1:].removeprefix(" ") for line in lines[start + 1 : end])


class Adventure(Record, Card):
    """Give it `scenes`, or read it from a page's text with `Adventure.read`."""

    card = "adventure"
    name: Name
    summary: Text = ""
    scenes: tuple[Scene, ...]
    tribes: tuple[Tribe, ...] = ()
    party: tuple[Creature, ...] = ()
    food: int = 0  # meals that the party sets out with
    written: Text = ""  # the text that it was read from

    @classmethod
    def read(cls, name: str, text: str, **needs: Any) -> Self:
        """The adventure on a page. `needs` are any `tribes`, `party` and `food`."""
        page = Page(name, text)
        summary = "\n".join(page.source(page.sections[0])).strip()
        scenes = tuple(Scene.read(page, each) for each in page.scenes.values())
        return cls.of(name=name, summary=summary, scenes=scenes, written=text, **needs)

    @property
    def text(self) -> str:
        """Its page: as it was written, unless its summary or scenes have been changed since."""
        as_read = self.read(self.name, self.written)
        if (as_read.summary, as_read.scenes) == (self.summary, self.scenes):
            return self.written
        return "\n\n".join(filter(None, [_contained(self.summary), *(each.markdown for each in self.scenes)])) + "\n"

    def __repr__(self) -> str:
        return f"<Adventure {self.name}: {len(self.scenes)} scenes>"
