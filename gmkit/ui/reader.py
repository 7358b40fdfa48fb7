"""Markdown with its links, dice, rolls, fights, quotes and pictures as things to tap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from gmkit import hominid
from gmkit.campaign import Encounter, codes
from gmkit.errors import GmkitError
from gmkit.hominid import Odds
from gmkit.hominid.adventure import Battle, Call
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import PARTY
from gmkit.hominid.forecast import Watch
from gmkit.hominid.labels import kind_and_number
from gmkit.names import plural
from gmkit.page import Code, Link, Page, Section
from gmkit.person import Person
from gmkit.ui.buttons import link
from gmkit.ui.drawing import templates
from gmkit.ui.jobs import Job
from gmkit.ui.tool import Tool

FIGHTS = 20_000  # for the odds of each


class Spot(NamedTuple):
    """Where something is written: on a page and perhaps in a scene, or in the notes of the person with that id."""

    where: str
    scene: str = ""


class _Look:
    """It draws the parts of one section, with the macros in reader.html."""

    on_paper = False

    def __init__(self, tool: ReaderTool, spot: Spot, page: Page) -> None:
        self.tool, self.campaign, self.spot, self.page = tool, tool.campaign, spot, page
        self.macros: Any = templates().get_template("reader.html").module
        self.rolls = codes.Rolls(self.campaign, spot.where)
        self.world = self.campaign.world

    def rolled(self, code: Code) -> str:
        return self.rolls(code)

    def link(self, link: Link) -> Any:
        if link.is_picture:
            return self.picture(link)
        target = self.campaign.links.target(link if link.name else Link(self.page.name))
        return self.macros.link(link, target)

    def picture(self, link: Link) -> Any:
        pictures = self.campaign.pictures
        if (file := pictures.get(link.name, self.page.folder)) is None:
            return self.macros.mistake(link.name, "There is no picture of that name in the campaign’s pages.")
        return self.macros.picture(link, file, pictures.version(file), file == self.world.picture, self.spot)

    def quote(self, words: str, line: int) -> Any:
        return self.macros.quote(words, line, words == self.world.read_aloud, self.spot)

    def code(self, code: Code) -> Any:
        try:
            meant = codes.meaning(code, self.campaign)
        except GmkitError as error:
            return self.macros.mistake(str(code), str(error))
        if isinstance(meant, Call):
            return self.macros.call(meant, self.spot)
        if isinstance(meant, Battle):
            fight = self.campaign.adventures.staged(self.spot.where, code)
            odds = self.tool.odds(self.spot, code, meant, fight)
            is_open = fight is not None and not fight.state.over
            sides = _sides_in_words(fight) if fight and is_open else ""
            differs = fight and is_open and self.campaign.adventures.differs(fight, meant)
            return self.macros.fight(code, meant, fight, odds, self.spot, sides, differs)
        label = meant.table.name if isinstance(meant, codes.Draw) else code.words.partition("|")[0]
        return self.macros.dice(code, label, self.rolls(code), self.spot)


def _try(rolls: codes.Rolls, code: Code) -> str:
    """A mistake is shown in its place already."""
    try:
        return rolls.roll(code)
    except GmkitError:
        return ""


def _in_words(combatants: Iterable[Combatant]) -> str:
    """Such as "2 Raptors at 5 m, Gorm (hidden)"."""
    groups = defaultdict(list)
    for each in combatants:
        groups[kind_and_number(each.label)[0], each.at, each.hidden, each.arrives].append(each.label)
    told = []
    for (kind, at, hidden, arrives), labels in groups.items():
        words = [
            labels[0] if len(labels) == 1 else f"{len(labels)} {plural(kind)}",
            f"at {at} m" if at else "",
            f"from round {arrives}" if arrives else "",
            "(hidden)" if hidden else "",
        ]
        told.append(" ".join(filter(None, words)))
    return ", ".join(told)


def _sides_in_words(fight: Encounter) -> str:
    """Who is in a fight, apart from the party."""
    party = fight.campaign.world.party
    everyone = sorted(fight.state.combatants, key=lambda each: each.id)
    foes = _in_words(each for each in everyone if each.side != PARTY) or "no foes"
    allies = _in_words(each for each in everyone if each.side == PARTY and each.id not in party)
    return f"{foes} · {allies} to help" if allies else foes


def _odds_as_it_stands(fight: Encounter, party: list[Person], watch: Watch) -> Odds:
    return fight.odds(FIGHTS, joining=party, seed=0, watch=watch)


class ReaderTool(Tool):
    title = "Reader"

    def html_of(self, page: Page, section: Section, where: str = "") -> Markup:
        """`where` is the id of a person, if the page is their notes."""
        return section.html(_Look(self, Spot(where or page.name, section.name), page))

    def notes_of(self, person: Person) -> Markup:
        """Someone's notes, unless they read the same as they are typed."""
        page = self.remembered("notes", (person.name, person.notes), lambda: Page(person.name, person.notes))
        if len(page.sections) == 1 and page.sections[0].is_plain:
            return Markup()
        macros: Any = templates().get_template("reader.html").module
        return Markup(macros.whole(self, page, person.id))

    def odds(self, spot: Spot, code: Code, battle: Battle, fight: Encounter | None) -> Job | None:
        """For the party as it now is. A fight that is over has none."""
        campaign, rules = self.campaign, self.rules
        party, place = campaign.party.living, f"{spot.where} {code.repeat} {code.words}"
        if not party or (fight and fight.state.over):
            return None
        if fight:
            key = party, fight.state, fight.people, rules
            return self.desk.jobs.ask(place, key, partial(_odds_as_it_stands, fight, party))
        allies = campaign.adventures.allies(spot.where, battle)
        ours = [*party, *([allies] if isinstance(allies, str) else allies)]
        named = codes.people_in(battle, campaign)
        return self.desk.jobs.ask(
            place,
            (ours, named, rules),
            lambda watch: hominid.odds(ours, battle.foes, FIGHTS, seed=0, watch=watch, rules=rules),
        )

    @contextmanager
    def _playing(self, spot: Spot, label: str) -> Iterator[None]:
        """Whatever is first done in a scene begins it."""
        with self.campaign.action(label):
            page = self.campaign.pages.get(spot.where)
            if page and spot.scene in page.scenes:
                self.campaign.adventures.begin(*spot)
            yield

    @link
    def roll_code(self, spot: Spot, words: str, repeat: int = 0) -> None:
        """Dice are also rolled while preparing, so this begins no scene."""
        code = Code("dice", words, repeat)
        codes.Rolls(self.campaign, spot.where).roll(code)

    @link
    def call_for(self, spot: Spot, skill: str, modifier: int = 0) -> None:
        grid = self.desk.tool("grid")
        with self._playing(spot, f"Begin {spot.scene}"):
            grid.call(skill)
        grid.modifier = modifier
        self.desk.person, self.desk.card = "", None
        if "grid" not in self.desk.tool(self.desk.tab).parts:
            self.desk.go("adventure")

    @link
    def run(self, spot: Spot, words: str, repeat: int = 0, afresh: bool = False) -> str:
        """A fight is also opened to prepare it, so its scene begins only with its first turn."""
        campaign, code = self.campaign, Code("fight", words, repeat)
        title = spot.scene or getattr(campaign.people.get(spot.where), "name", spot.where)
        last = campaign.adventures.staged(spot.where, code)
        if last and last.state.over and not afresh:
            return self.go_to(last)
        told = self.go_to(campaign.adventures.run(spot.where, code, title, afresh=afresh))
        return f"{told} {last.name} is still among the fights." if afresh and last and not last.state.over else told

    @link
    def send_quote(self, spot: Spot, line: int, text: str) -> str | None:
        """Any dice in it that have not been rolled are rolled now. `text` is the quote as the GM saw it."""
        person = self.campaign.people.get(spot.where)
        page = Page(person.name, person.notes) if person else self.campaign.pages[spot.where]
        section = page.scene(spot.scene) if spot.scene else page.sections[0]
        rolls = codes.Rolls(self.campaign, spot.where)
        if section.quote(line, rolls) != text:
            raise GmkitError("That quote has just changed, so nothing was sent.")
        with self._playing(spot, "Show text to the players"):
            self.campaign.read_aloud(section.quote(line, lambda code: rolls(code) or _try(rolls, code)))
        return self.if_blank("The text")

    @link
    def send_picture(self, spot: Spot, file: str) -> str | None:
        with self._playing(spot, "Show a picture to the players"):
            self.campaign.show(file)
        return self.if_blank("The picture")

    @link
    def clear_picture(self) -> None:
        self.campaign.show("")
