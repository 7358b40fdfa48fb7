"""What every panel is made of. A panel's fields are what is chosen or typed in it, and never the game's state."""

import re
from collections.abc import Callable, Sequence
from random import randrange
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PrivateAttr

from gmkit.campaign import Campaign, Encounter
from gmkit.campaign.people import listed
from gmkit.errors import GmkitError
from gmkit.hominid import Creature
from gmkit.render import Card, paper
from gmkit.rolltables.writing import write_frame
from gmkit.rules import Rules
from gmkit.ui.connection import Download as Download

if TYPE_CHECKING:
    import pandas as pd

    from gmkit.ui.screen import Screen

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
BUTTONS: set[Callable[..., Any]] = set()


def _number(text: Any) -> Any:
    return (text.strip().removesuffix("%").replace("−", "-") or None) if isinstance(text, str) else text


def _d100(text: Any) -> Any:
    return 100 if _number(text) == "00" else _number(text)


Typed = Annotated[int | None, BeforeValidator(_number)]
"""A number that may be left empty."""
Modifier = Annotated[int, BeforeValidator(lambda text: _number(text) or 0)]
D100 = Annotated[int | None, BeforeValidator(_d100)]
Rolls = Annotated[
    tuple[int, ...], BeforeValidator(lambda text: [_d100(each) for each in re.findall(r"[^\s,;]+", text)])
]
"""Any count of d100s, typed in one field."""


def button(method: F) -> F:
    """Mark a method as one that a button can call. What it returns is shown to the GM."""
    BUTTONS.add(method)
    return method


def new_seed() -> int:
    return randrange(1_000_000_000)


class Notice(NamedTuple):
    """A message, perhaps with a button to the tab where its result is."""

    text: str
    tab: str = ""
    error: bool = False
    past: Any = ""


class Panel(BaseModel):
    """A tab. Its template is `panels/<slug>.html`, and gets the panel as `p` beside what `view` returns."""

    model_config = ConfigDict(validate_assignment=True, defer_build=True)
    title: ClassVar[str]
    _screen: "Screen" = PrivateAttr()
    _remembered: dict[str, tuple[object, Any]] = PrivateAttr(default_factory=dict)

    @classmethod
    def slug(cls) -> str:
        return cls.title.lower().replace(" ", "-")

    @property
    def screen(self) -> "Screen":
        return self._screen

    @property
    def campaign(self) -> Campaign:
        return self.screen.campaign

    @property
    def rules(self) -> Rules:
        return self.campaign.rules

    @property
    def half_done(self) -> str:
        """What Undo would take back within the panel, if it has anything unsaved of that kind."""
        return ""

    def view(self) -> dict[str, Any]:
        raise NotImplementedError

    def remembered(self, what: str, key: object, make: Callable[[], T]) -> T:
        """Something slow to make, which is made again only when its key or the rules have changed."""
        key = key, self.rules
        if what not in self._remembered or self._remembered[what][0] != key:
            self._remembered[what] = key, make()
        made: T = self._remembered[what][1]
        return made

    def send(self, who: Sequence[Creature], side: str) -> Notice:
        """Put some into the fight that the Encounter tab shows. If there is none, one is made."""
        with self.campaign.action(f"Send {listed(dict.fromkeys(each.name for each in who))} to the fight"):
            fight = self.screen.fight or self.campaign.encounter("Fight 1")
            return Notice(f"{listed(fight.add(who, side))} joined {fight.name}, with the {side}.", "encounter")

    def go_to(self, fight: Encounter) -> str:
        self.screen.fight_id = fight.id
        self.screen.tab = "encounter" if "encounter" in self.screen.kinds else self.screen.tab
        return f"{fight.name} is {'over' if fight.state.over else 'open'}."

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        """The table that the panel shows, and a name for its file."""
        raise GmkitError("There is no table here to download.")

    @button
    def set(self) -> None:
        """Nothing but the fields that come with every tap."""

    @button
    def download_frame(self, suffix: str) -> Download:
        name, frame = self.frame()
        return Download(name + suffix, write_frame(frame, name, suffix))

    @button
    def stop(self) -> None:
        self.screen.jobs.stop()


def on_paper(name: str, suffix: str, *cards: Card) -> Download:
    return Download(name + suffix, paper(*cards, markdown=suffix == ".md").encode())


def chosen(wanted: str, options: dict[str, T]) -> T | None:
    """The option that was chosen, or the first if that one has gone."""
    return options[wanted] if wanted in options else next(iter(options.values()), None)
