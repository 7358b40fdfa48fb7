"""The Beasts tool."""

from typing import TYPE_CHECKING, Annotated, Any

from traitlets import observe

from gmkit import hominid
from gmkit.dice import rng
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Outcome
from gmkit.hominid.bestiary import MOST_AT_ONCE, BeastBlock, Block, blocks
from gmkit.hominid.creature import frame
from gmkit.hominid.statblocks import Kind, Reading
from gmkit.names import match
from gmkit.rules import BUILT_IN
from gmkit.ui.buttons import Notice, button, link, on_paper
from gmkit.ui.choices import Choice
from gmkit.ui.connection import Download
from gmkit.ui.fields import D100, Modifier, Typed, whole_number
from gmkit.ui.tool import Tool, new_seed

if TYPE_CHECKING:
    import pandas as pd


class BeastsTool(Tool):
    """Its value is the creatures on show, as a tuple."""

    title = "Beasts"
    beast = Choice(str, "", lambda tool, name: blocks(tool.rules)[name])
    count = Choice(Annotated[int, whole_number(1, MOST_AT_ONCE, needed=True)], 1)
    seed = Choice[int | None](Typed, None)  # None shows the typical one
    looking_at = Choice(int, 0)  # which of the herd
    pasted = Choice(str, "", lambda tool, text: hominid.read_block(text, rules=tool.rules))  # shown in place of `beast`
    pasted_name = Choice(str, "")
    pasted_kind = Choice[Kind | None](Kind | None, None)  # None leaves it to the block
    sent = Choice[list[str]](list[str], [])  # the ids of those on show, once they are in a fight
    kept = Choice[list[str]](list[str], [])  # the ids of those on show, once they are saved

    @observe("beast")
    def _another_kind(self, change: object) -> None:
        self.pasted, self.pasted_name, self.pasted_kind = "", "", None

    @observe("beast", "count", "seed", "pasted", "pasted_name", "pasted_kind")
    def _another_herd(self, change: object) -> None:
        self.looking_at, self.kept, self.sent = 0, [], []

    @property
    def reading(self) -> Reading | None:
        if not self.pasted:
            return None
        key = self.pasted, self.pasted_name, self.pasted_kind
        return self.remembered("reading", key, lambda: self._read(*key))

    def _read(self, text: str, name: str, kind: Kind | None) -> Reading:
        return hominid.read_block(text, name.strip() or None, kind=kind, rules=self.rules)

    @property
    def replacing(self) -> str:
        """What saving the pasted block would do to another of its name."""
        known = blocks(self.rules)
        if not self.reading or not (name := match(self.block.name, known, exactly=True)):
            return ""
        old = known[name]
        whose = "the built-in" if old == blocks(BUILT_IN).get(name) else "your own"
        if bool(old.species) != bool(self.block.species):
            name += ", who is a person" if old.species else ", which is a beast"
        return f"Saving will replace {whose} {name}. To keep both, give this one another name."

    @property
    def block(self) -> Block:
        if self.reading:
            return self.reading.block
        known = blocks(self.rules)
        try:
            return known[self.beast]
        except KeyError:  # none is chosen yet, or it has left the GM's tables
            return next(iter(known.values()))

    def shown(self) -> tuple[Creature, ...]:
        if saved := self.campaign.store.many(Creature, self.kept):
            return tuple(saved)
        block, rules = self.block, self.rules

        def herd() -> tuple[Creature, ...]:
            random = None if self.seed is None else rng(self.seed)
            return tuple(block.creature(random, rules) for _ in range(self.count))

        return self.remembered("herd", (block, self.count, self.seed), herd)

    @property
    def one(self) -> Creature:
        herd = self.shown()
        return herd[self.looking_at % len(herd)]

    def view(self) -> dict[str, Any]:
        return {
            "blocks": blocks(self.rules),
            "block": self.block,
            "herd": self.shown(),
            "one": self.one,
            "reading": self.reading,
            "house": self.rules.house,
            "kept": self.campaign.people.newest_kept(MOST_AT_ONCE, beasts=True)[0],
        }

    def frame(self) -> "tuple[str, pd.DataFrame]":
        return self.one.name, frame(self.shown())

    @link
    def pick(self, name: str) -> None:
        self.choose({"beast": name, "seed": None, "pasted": ""})

    def _open_form(self, list_name: str, row: str) -> None:
        if "tables" not in self.desk.tabs:
            raise GmkitError("The form is in the Tables tool, which this widget does not have.")
        self.desk.tool("tables").show(list_name)
        editor = self.desk.tool("list-editor")
        editor.open_row(row)
        editor.from_beasts = True
        self.desk.go("tables")

    @link
    def new_beast(self) -> None:
        self._open_form(BeastBlock.file, "")

    @link
    def edit_block(self, name: str) -> None:
        block = blocks(self.rules)[name]
        self._open_form(block.file, block.name)

    @button
    def roll(self) -> None:
        self.seed = new_seed()

    @button
    def roll_skill(self, skill: str, modifier: Modifier = 0, d100: D100 = None) -> Outcome:
        return hominid.roll_skill(self.one, skill, modifier=modifier, roll=d100, rules=self.rules)

    @button
    def roll_attack(self, weapon: str, modifier: Modifier = 0, d100: D100 = None, damage: Typed = None) -> Outcome:
        return hominid.roll_attack(
            self.one, weapon=weapon, modifier=modifier, roll=d100, damage_roll=damage, rules=self.rules
        )

    @button
    def keep(self) -> Notice:
        """If these were just sent to a fight, it is those who are kept, wounds and all."""
        people = self.campaign.people
        self.kept = [each.id for each in people.keep(*(people.many(self.sent) or self.shown()))]
        if self.one.beast:
            return Notice("Kept. They are listed here.")
        return Notice("Kept, under People.", self.desk.way_to("party"))

    @button
    def send_herd(self) -> Notice:
        before = set(self.desk.fight.people) if self.desk.fight else set()
        notice = self.send_to_fight(self.shown(), "foes")
        self.sent = [id for id in (self.desk.fight.people if self.desk.fight else ()) if id not in before]
        return notice

    @link
    def print_herd(self, suffix: str) -> Download:
        herd = self.shown()
        if self.seed is None and not self.kept:
            herd = herd[:1]
        elif len(herd) > 1:
            herd = tuple(each.but(name=f"{each.name[:74]} {number}") for number, each in enumerate(herd, start=1))
        return on_paper(self.one.name, suffix, self.rules.house, *herd)

    @button
    def preview(self, text: str, name: str = "") -> None:
        """A choice of beast or person holds for as long as the block keeps its first line."""
        same_block = text.strip().splitlines()[:1] == self.pasted.strip().splitlines()[:1]
        kind = self.pasted_kind if same_block else None
        self._read(text, name, kind)
        self.pasted, self.pasted_name, self.pasted_kind = text, name, kind

    @button
    def read_as(self, chosen: Kind) -> None:
        if self.pasted:
            self._read(self.pasted, self.pasted_name, chosen)
        self.pasted_kind = chosen

    @button
    def save_block(self, text: str, name: str = "") -> str:
        self.preview(text, name)
        block = self.block
        file = self.campaign.library.save_block(block)
        self.pick(block.name)
        return f"{block.name} is saved in {file}, and can be used everywhere."
