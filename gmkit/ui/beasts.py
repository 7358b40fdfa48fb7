"""The Beasts panel."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pydantic import Field

from gmkit import hominid
from gmkit.hominid import Creature, Outcome
from gmkit.hominid.bestiary import MOST_AT_ONCE, blocks
from gmkit.hominid.creature import frame
from gmkit.hominid.statblocks import Reading
from gmkit.ui.panel import Download, Notice, button, new_seed, on_paper
from gmkit.ui.person import PeoplePanel

if TYPE_CHECKING:
    import pandas as pd

UNSAVED = "herd"  # stands for the beast on the card, which has no id yet


class BeastsPanel(PeoplePanel):
    title = "Beasts"
    beast: str = ""
    count: int = Field(1, ge=1, le=MOST_AT_ONCE)
    seed: int | None = None  # None shows the typical one
    looking_at: int = 0
    pasted: str = ""
    pasted_name: str = ""

    @property
    def herd(self) -> list[Creature]:
        rules = self.rules
        name = self.beast if self.beast in blocks(rules) else next(iter(blocks(rules)))
        key = name, self.count, self.seed
        return self.remembered("herd", key, lambda: hominid.herd(*key, typical=self.seed is None, rules=rules))

    @property
    def shown(self) -> Creature:
        return self.herd[self.looking_at % self.count]

    @property
    def reading(self) -> Reading:
        return hominid.read_block(self.pasted, self.pasted_name.strip() or None, rules=self.rules)

    def view(self) -> dict[str, Any]:
        known, reading = blocks(self.rules), self.remembered("reading", (self.pasted, self.pasted_name), self._preview)
        view = {"blocks": known, "herd": self.herd, "shown": self.shown, "unsaved": UNSAVED}
        return view | {"kept": self.campaign.people.kept, "reading": reading}

    def _preview(self) -> Reading | None:
        return self.reading if self.pasted else None

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        return self.shown.name, frame(self.herd)

    def apply(self, rule: Callable[..., Outcome], *who: str, **options: Any) -> Outcome:
        return (
            rule(self.shown, rules=self.rules, **options) if who == (UNSAVED,) else super().apply(rule, *who, **options)
        )

    @button
    def pick(self, name: str) -> None:
        self.beast, self.seed, self.looking_at = blocks(self.rules)[name].name, None, 0

    @button
    def roll(self) -> None:
        self.seed, self.looking_at = new_seed(), 0

    @button
    def keep(self) -> str:
        self.campaign.people.keep(*self.herd)
        return "Kept. They are listed below."

    @button
    def let_go(self, who: str) -> None:
        self.campaign.people.let_go(who)

    @button
    def send_herd(self) -> Notice:
        return self.send(self.herd, "foes")

    @button
    def print_herd(self, suffix: str) -> Download:
        return on_paper(self.shown.name, suffix, *(self.herd[:1] if self.seed is None else self.herd))

    @button
    def preview(self, text: str, name: str = "") -> None:
        hominid.read_block(text, name.strip() or None, rules=self.rules)
        self.pasted, self.pasted_name = text, name

    @button
    def save_block(self, text: str, name: str = "") -> str:
        self.preview(text, name)
        block = self.reading.block
        file = self.campaign.library.save_block(block)
        self.pasted, self.pasted_name = "", ""
        self.pick(block.name)
        return f"{block.name} is saved in {file}, and can be used everywhere."
