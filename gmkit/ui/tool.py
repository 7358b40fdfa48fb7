"""What every tool is made of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from random import randrange
from typing import TYPE_CHECKING, Any, ClassVar

import anywidget
import ipywidgets
import traitlets
from markupsafe import Markup

from gmkit.campaign import Campaign, Encounter
from gmkit.campaign.links import Target
from gmkit.campaign.people import listed
from gmkit.campaign.results import Result
from gmkit.errors import GmkitError
from gmkit.names import find, fold
from gmkit.person import Person
from gmkit.render import style
from gmkit.rolltables.writing import write_frame
from gmkit.rules import Rules
from gmkit.ui.buttons import BUTTONS, Button, Notice, Offer, button, link
from gmkit.ui.choices import Choice, Shown
from gmkit.ui.connection import Download, script
from gmkit.ui.desk import Desk
from gmkit.ui.drawing import draw

if TYPE_CHECKING:
    import pandas as pd

SHEETS = (
    "base",
    "cards",
    "controls",
    "tools",
    "frame",
    "finder",
    "prose",
    "story",
    "journal",
    "strip",
    "odds",
    "village",
    "tree",
    "map",
    "players",
)
_UNSEEN = object()


def new_seed() -> int:
    return randrange(1_000_000_000)


class Tool(anywidget.AnyWidget, ipywidgets.ValueWidget):  # type: ignore[misc]
    """One job, as a widget. Its template has its module's name, and gets it as `tool` beside what `view` returns.

    A tool can also be drawn inside another. Only the outermost is connected to the browser, by a `Frame`.
    """

    title: ClassVar[str]
    parts: ClassVar[tuple[str, ...]] = ()  # the tools that it draws inside itself, whose buttons `tap` also finds
    opens_from_a_person: ClassVar[bool] = False  # so on the GM's screen it has a tab only while it is open

    value = Shown()
    typing = Choice[dict[str, str]](dict[str, str], {})  # in each field that finds a person

    _esm = traitlets.Unicode(script()).tag(sync=True)
    _css = traitlets.Unicode(style(*SHEETS)).tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)
    checksum = traitlets.Int().tag(sync=True)  # of the HTML; it gives away a browser that has missed a drawing
    reply: Any = traitlets.Dict().tag(sync=True)
    memory = traitlets.Unicode().tag(sync=True)  # the name under which the browser keeps things through a reload

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._published: tuple[object, Any] = _UNSEEN, None
        self._remembered: dict[str, tuple[object, Any]] = {}
        super().__init__()
        self.observe(self._on_choice, list(self.choices))

    def __repr__(self) -> str:
        return f"<gmkit tool: {self.title}>"

    def open(self) -> None:
        """ipywidgets calls this for every widget. A tool waits until a `Frame` has given it a name in the browser."""
        if self.memory:
            super().open()

    @classmethod
    def slug(cls) -> str:
        return cls.title.lower().replace(" ", "-")

    @property
    def campaign(self) -> Campaign:
        return self.desk.campaign

    @property
    def rules(self) -> Rules:
        return self.campaign.rules

    # Choices

    @property
    def choices(self) -> dict[str, Choice[Any]]:
        return dict(self.traits(choice=True))

    def choose(self, values: Mapping[str, Any]) -> None:
        """Set some choices, or none of them if any is wrong."""
        choices = self.choices
        for name in values:
            if name not in choices:
                meant = find(name, choices, f"choice of {self.title}")
                raise GmkitError(f"{self.title} has no choice called “{name}”. Did you mean {meant}?")
        checked = {name: choices[name].validate(self, value) for name, value in values.items()}
        with self.desk.changing():
            for name, value in {name: value for name, value in checked.items() if value != getattr(self, name)}.items():
                setattr(self, name, value)

    def chosen(self, **metadata: bool) -> dict[str, Any]:
        """The choices that are not at their defaults, as JSON takes them."""
        return {
            name: choice.adapter.dump_python(getattr(self, name), mode="json")
            for name, choice in self.traits(choice=True, **metadata).items()
            if getattr(self, name) != choice.default_value
        }

    def reset(self, *names: str) -> None:
        """Put some choices, or all, back to their defaults."""
        self.choose({name: self.choices[name].default_value for name in names or self.choices})

    def _on_choice(self, change: object) -> None:
        with self.desk.changing():
            pass

    # The value

    def shown(self) -> Any:
        """The tool's value."""
        return None

    def fingerprint(self, shown: Any) -> object:
        """What tells one value from the next."""
        return shown

    def publish(self) -> Any:
        """The value, having told its observers if it has changed."""
        with self.desk.changing(quietly=True), self.campaign.store.transaction():
            new = self.shown()
            (known, old), fingerprint = self._published, self.fingerprint(new)
            if known is not _UNSEEN and known == fingerprint:
                return old
            self._published = fingerprint, new
        if known is not _UNSEEN:
            self.notify_change(traitlets.Bunch(name="value", old=old, new=new, owner=self, type="change"))
        return new

    # Drawing

    def view(self) -> dict[str, Any]:
        return {}

    @property
    def draft_key(self) -> str:
        """The browser keeps what is typed in the tool under this."""
        return self.slug()

    def draw(self) -> Markup:
        html = draw(f"{self.slug().replace('-', '_')}.html", tool=self, desk=self.desk, **self.view())
        wrapper = Markup('<div class="tool" data-tool="{}" data-key="{}">{}</div>')
        return wrapper.format(self.slug(), self.draft_key, html)

    def remembered[T](self, what: str, key: object, make: Callable[[], T]) -> T:
        """Something slow to make, which is made again only when its key or the rules have changed."""
        key = key, self.rules
        if what not in self._remembered or self._remembered[what][0] != key:
            self._remembered[what] = key, make()
        made: T = self._remembered[what][1]
        return made

    @property
    def half_done(self) -> str:
        """What Undo would take back within the tool, if it has anything unsaved of that kind."""
        return ""

    # Taps

    def _within_reach(self) -> Iterator[Tool]:
        yield self
        yield from map(self.desk.tool, (*self.parts, "bar", "finder"))

    def find_button(self, action: str) -> tuple[Tool, Button]:
        for tool in self._within_reach():
            method = getattr(type(tool), action, None)
            if callable(method) and method in BUTTONS:
                return tool, BUTTONS[method]
        raise GmkitError(f"{self.title} has no button called “{action}”.")

    def tap(self, action: str, /, **values: Any) -> Any:
        """Do what a button does, and return its result. Errors are raised here, where a button would show them.

        Each of `values` is something that the button takes, or else one of the tool's choices, which is set first.
        """
        with self.desk.changing():
            self.desk.notice = Notice("")
            tool, pressed = self.find_button(action)
            if wrong := values.keys() - {*pressed.takes, *tool.choices}:
                known = ", ".join([*pressed.takes, *(name for name in tool.choices if name != "typing")])
                raise GmkitError(f"“{action}” takes no {min(wrong)}. It takes: {known or 'nothing'}.")
            tool.choose({name: tool._added(name, value) for name, value in values.items() if name not in pressed.takes})
            result = pressed(tool, {name: value for name, value in values.items() if name in pressed.takes})
            if result is not None and not isinstance(result, Download):
                self.desk.notice = result if isinstance(result, Notice) else Notice(str(result))
            return result

    def _added(self, name: str, value: Any) -> Any:
        """A field such as `scores.STR` changes only its own part of a choice."""
        old = getattr(self, name)
        return old | value if isinstance(old, dict) and isinstance(value, dict) else value

    @button
    def set(self) -> None:
        """Nothing but the choices that come with any tap."""

    @link
    def start_over(self) -> None:
        self.reset()

    # What several tools do

    def suggestions(self, choice: str) -> Sequence[Person]:
        """Those who could be meant by what is typed in a field that finds a person."""
        return self.campaign.people.matching(self.typing.get(choice, ""), most=6)

    @button
    def pick_person(self, choice: str, who: str = "") -> None:
        found = [who] if who else [each.id for each in self.suggestions(choice)]
        if not found:
            raise GmkitError(f"Nobody who could be chosen here is called “{self.typing.get(choice, '')}”.")
        self.choose({choice: found[0], "typing": {}})

    def someone(self, who: str) -> Person | None:
        """The living person whom a choice names, unless they have gone."""
        try:
            person: Person = self.campaign.people[who]
        except GmkitError:
            return None
        return person if person.alive else None

    def mentions(self, kind: str, name: str) -> list[str]:
        """The pages that link to what the tool shows."""
        return self.campaign.links.mentioning(Target(kind, name))

    def if_blank(self, sent: str) -> str | None:
        """A reminder, if the players cannot see what has just been `sent`."""
        return f"{sent} is sent, but you have blanked the players’ screen." if self.campaign.world.blank else None

    def with_undo(self, text: str) -> Notice:
        """A message about the action just taken, with a button that takes it back."""
        return Notice(text, Offer("Undo", "undo", {"expect": self.campaign.store.history(1)[0].id}))

    def result(self, id: str) -> Result:
        return self.campaign.store.result(id)

    def send_to_fight(self, who: Sequence[Person], side: str) -> Notice:
        """Put some into the open fight. If there is none, or it is over, one is made."""
        with self.campaign.action(f"Send {listed(dict.fromkeys(each.name for each in who))} to the fight"):
            fight = self.desk.fight
            if fight is None or fight.state.over:
                taken = set(map(fold, self.campaign.encounters))
                names = (f"Fight {number}" for number in count(1))
                fight = self.campaign.encounter(next(name for name in names if fold(name) not in taken))
            labels = fight.add(who, side)
        self.desk.open_fight(fight)
        return Notice(f"{listed(labels)} joined {fight.name}, with the {side}.", self.desk.way_to("encounter"))

    def go_to(self, fight: Encounter) -> str:
        self.desk.open_fight(fight)
        self.desk.go("encounter")
        return f"{fight.name} is {'over' if fight.state.over else 'open'}."

    def frame(self) -> "tuple[str, pd.DataFrame]":
        """The table that the tool shows, and a name for its file."""
        raise GmkitError("There is no table here to download.")

    @link
    def download_frame(self, suffix: str) -> Download:
        name, frame = self.frame()
        return Download(name + suffix, write_frame(frame, name, suffix))
