"""What a GM saves: people, tribes, fights and the world, with undo."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from gmkit.campaign import backups, check, database
from gmkit.campaign.addresses import Addresses
from gmkit.campaign.adventures import Adventures
from gmkit.campaign.backups import Backups
from gmkit.campaign.bargain import Bargain
from gmkit.campaign.debts import Debts
from gmkit.campaign.disk import visible_files
from gmkit.campaign.encounter import Encounter
from gmkit.campaign.files import Files
from gmkit.campaign.handouts import Handouts
from gmkit.campaign.journal import Journal
from gmkit.campaign.journey import Journey
from gmkit.campaign.library import Library
from gmkit.campaign.links import Links
from gmkit.campaign.pages import Pages
from gmkit.campaign.party import Party
from gmkit.campaign.people import People, Someone
from gmkit.campaign.pictures import Pictures
from gmkit.campaign.records import World
from gmkit.campaign.savefile import gone
from gmkit.campaign.search import Search
from gmkit.campaign.store import Store, new_id
from gmkit.campaign.tribes import Tribes
from gmkit.campaign.villages import Villages
from gmkit.campaign.years import Years
from gmkit.errors import GmkitError
from gmkit.hominid.fight import Fight
from gmkit.names import find, fold, tidy
from gmkit.rules import Rules, Tables

__all__ = ["Bargain", "Campaign", "Encounter", "default_folder", "problems_in", "tables_in"]


def default_folder() -> Path:
    """`GMKIT_CAMPAIGN`, or else `gmkit-campaign` in the home folder."""
    return Path(os.environ.get("GMKIT_CAMPAIGN") or "~/gmkit-campaign").expanduser()


class Campaign:
    """A folder with a campaign in it, which is made if need be. Every action is saved before it returns."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = (default_folder() if folder is None else Path(folder).expanduser()).resolve()
        with database.explained(self.folder):
            self.store = _open_store(self.folder)
            weakref.finalize(self, self.store.close)
            self.backups = Backups(self.store)
            self.backups.upgrade()
            if self.store.files.unfinished():
                with self.store.changing():  # which puts back the files of a program that was killed
                    pass
            for own in ("tables", "pages"):
                (self.folder / own).mkdir(exist_ok=True)
        self.files = Files(self)
        self.library = Library(self)
        self.pages = Pages(self)
        self.pictures = Pictures(self)
        self.handouts = Handouts(self)
        self.addresses = Addresses(self.folder)
        self.links = Links(self)
        self.people = People(self)
        self.party = Party(self)
        self.tribes = Tribes(self)
        self.years = Years(self)
        self.villages = Villages(self)
        self.journey = Journey(self)
        self.journal = Journal(self)
        self.debts = Debts(self)
        self.adventures = Adventures(self)
        self.search = Search(self)

    @classmethod
    def scratch(cls) -> Self:
        """A campaign for trying things out, which is deleted afterwards."""
        campaign = cls(tempfile.mkdtemp(prefix="gmkit-"))
        weakref.finalize(campaign, _discard, campaign.store, campaign.folder)
        return campaign

    def __repr__(self) -> str:
        return f"<Campaign {self.folder.name}: {self.world.date}>"

    def close(self) -> None:
        """Let go of the file. Nothing is lost without this."""
        self.store.close()

    @contextmanager
    def action(self, label: str, *, run: str = "") -> Iterator[None]:
        """Whatever is done inside is saved together, and is one step of undo.

        `run` names a text that is being typed. Actions of the same run that follow each other closely are one step.
        """
        if not self.store.in_transaction:
            self.backups.make_before_an_action()
        with self.store.action(label, run):
            yield

    def undo(self, expect: int | None = None, *, keep_files: bool = False) -> str:
        """Take back the last action, and say what it was.

        It refuses if `expect` is not that action's id, or if a file of the action's has since changed outside gmkit.
        With `keep_files`, such a file is left as it is, and the rest is undone.
        """
        return self.store.step(redo=False, expect=expect, keep_files=keep_files)

    def redo(self, expect: int | None = None, *, keep_files: bool = False) -> str:
        """Bring back the action that was last undone. It takes the options of `undo`."""
        return self.store.step(redo=True, expect=expect, keep_files=keep_files)

    @property
    def warnings(self) -> list[str]:
        """What the GM should know at once about the save, though play can go on."""
        if damage := self.store.damage():
            return [f"The campaign’s save is damaged ({damage}), and what you do now may not last."]
        found = []
        if self.backups.failure:
            found.append(f"Your actions are saved, but no backup could be made. {self.backups.failure}")
        if self.store.reopened:
            found.append("The campaign’s folder was replaced while it was open. This is the one that is there now.")
        return found

    def problems(self) -> list[str]:
        """Everything that is wrong with the GM's tables, or that the campaign no longer finds in them."""
        return [*self.library.problems(), *self.journey.problems()]

    @property
    def world(self) -> World:
        return self.store.get(World, "world") or World()

    def change_world(self, label: str, /, **changes: Any) -> None:
        with self.action(label):
            self.store.put(self.world.but(**changes))

    @property
    def rules(self) -> Rules:
        """The games with the GM's tables, house rules, discoveries and people, as they are at this moment."""
        world = self.world
        return Rules(self.library.tables, world.house, frozenset(world.discoveries), self.people)

    def house_rules(self, **switches: bool) -> None:
        """Turn any of high_rolls_fail, parry_overflows and beasts_add_bonus on or off."""
        with self.action("Change the house rules"):
            self.store.put(self.world.but(house=self.world.house.but(**switches)))

    def read_aloud(self, text: str) -> None:
        """Put text on the players' screen, or with "" take it off."""
        self.handouts.show_text(text)

    def show(self, picture: str) -> None:
        """Put a picture from `pages/` on the players' screen, or with "" take the one on show back."""
        self.handouts.show_picture(picture)

    def blank(self, blank: bool = True) -> None:
        """Blank the players' screen, or show it again."""
        self.change_world(f"{'Blank' if blank else 'Show'} the players' screen", blank=blank)

    def deal(self, buyer: Someone, seller: Someone) -> Bargain:
        """The barter between two people. The `buyer` is the one who haggles."""
        return Bargain(self, buyer, seller)

    @property
    def encounters(self) -> dict[str, Encounter]:
        """Every fight by name, oldest first."""
        return {name: Encounter(self, id) for id, name in self.store.names(Fight).items()}

    def saved_fight(self, fight: str) -> Encounter:
        """A fight that exists, by its name or its id."""
        fights = self.encounters
        by_id = (each for each in fights.values() if each.id == fight)
        return next(by_id, None) or fights[find(fight, fights, "fight", exactly=True)]

    def encounter(self, name: str) -> Encounter:
        """The fight of that name, which is made if there is none."""
        name = tidy(name, "A fight's name")
        with self.action(f"New fight: {name}"):
            for known, encounter in self.encounters.items():
                if fold(known) == fold(name):
                    return encounter
            self.store.put(fight := Fight(id=new_id(), name=name))
        return Encounter(self, fight.id)


def tables_in(folder: Path | None = None) -> Tables:
    """A campaign's tables, without opening its save or making its folder."""
    if folder and not folder.expanduser().is_dir():
        raise GmkitError(f"There is no campaign at {folder}.")
    return Tables(visible_files((folder or default_folder()).expanduser() / "tables"))


def problems_in(folder: Path | None = None) -> list[str]:
    """Everything that is wrong with a campaign's save, tables and pages. A damaged save does not hide the rest."""
    folder = (folder or default_folder()).expanduser()
    found = list(dict.fromkeys(check.problems(Rules(tables_in(folder)))))
    if (folder / database.FILE).exists() or backups.paths_in(folder) or visible_files(folder / "pages"):
        try:
            with closing(Campaign(folder)) as campaign:
                campaign.store.read_everything()
                campaign.people.check()
                found += [*campaign.journey.problems(), *campaign.pages.problems()]
        except GmkitError as error:
            found.insert(0, str(error))
    return found


def _open_store(folder: Path) -> Store:
    """A save is made only where there has never been one."""
    path = folder / database.FILE
    backed_up = bool(backups.paths_in(folder))
    if not path.exists():
        if backed_up:
            raise database.DamagedError(path, "it is missing")
        if os.environ.get("GMKIT_SERVING") == str(folder):
            raise gone(folder)
        folder.mkdir(parents=True, exist_ok=True)
    return Store(path, may_be_new=not backed_up)


def _discard(store: Store, folder: Path) -> None:
    store.close()
    shutil.rmtree(folder, ignore_errors=True)
