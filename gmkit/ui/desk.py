"""What the tools of one widget share: the campaign, what is open, and the last message."""

import secrets
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gmkit.campaign import Campaign, Encounter, default_folder
from gmkit.campaign.records import Staged
from gmkit.hominid.fight import Fight
from gmkit.ui.buttons import Notice, Offer
from gmkit.ui.jobs import Jobs

Places = Mapping[str, Sequence[str]]
"""The tools of each place, by their slugs."""
RECENT_FIGHTS = 10


class Desk:
    def __init__(self, campaign: Campaign | str | Path | None, kinds: Mapping[str, Any], places: Places) -> None:
        self._campaign = campaign or default_folder()
        self.kinds, self.places = kinds, places
        self.tabs = [slug for place in places.values() for slug in place]
        self.tab = self.tabs[0]
        self.last_tabs: dict[str, str] = {}  # by place
        self.person = ""  # the id of the one who is open
        self.card: tuple[str, str] | None = None  # the kind and the name of what else is open, behind any person
        self.fights: list[str] = []  # those opened here, latest first, so that an undo leads back to the one before
        self.notice = Notice("")
        self.window = secrets.token_hex(4)
        self.tools: dict[str, Any] = {}
        self.lock = threading.RLock()
        self.jobs = Jobs(self.lock)
        self.on_change: Callable[[], object] = lambda: None
        self._depth = 0

    @property
    def campaign(self) -> Campaign:
        """It is opened on first use, so that a drawing can show why it will not open."""
        if not isinstance(self._campaign, Campaign):
            self._campaign = Campaign(self._campaign)
        return self._campaign

    @property
    def folder(self) -> Path:
        given = self._campaign
        return given.folder if isinstance(given, Campaign) else Path(given).expanduser().resolve()

    @property
    def is_open(self) -> bool:
        return isinstance(self._campaign, Campaign)

    def tool(self, slug: str) -> Any:
        if slug not in self.tools:
            self.tools[slug] = self.kinds[slug](self)
        return self.tools[slug]

    @contextmanager
    def changing(self, *, quietly: bool = False) -> Iterator[None]:
        """However much changes inside, `on_change` is called once, at the end."""
        with self.lock:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth and not quietly:
                    self.on_change()

    @property
    def place(self) -> str:
        return next(name for name, slugs in self.places.items() if self.tab in slugs)

    def go(self, tab: str) -> None:
        """Open a tool, if this widget has it."""
        if tab in self.tabs:
            self.tab, self.person, self.card = tab, "", None
            self.last_tabs[self.place] = tab

    def way_to(self, tab: str, label: str = "Open") -> Offer | None:
        return Offer(label, "open_tab", {"tab": tab}) if tab in self.tabs and tab != self.tab else None

    @property
    def fight(self) -> Encounter | None:
        """The fight that was last opened here, or else the one being played, or else the newest of the GM's own."""
        campaign = self.campaign
        for id in (*self.fights, campaign.world.shown):
            if campaign.store.get(Fight, id):
                return Encounter(campaign, id)
        prepared = {each.id for each in campaign.store.all(Staged)}
        return next((each for each in reversed(campaign.encounters.values()) if each.id not in prepared), None)

    def open_fight(self, fight: Encounter) -> None:
        self.fights = list(dict.fromkeys([fight.id, *self.fights]))[:RECENT_FIGHTS]
