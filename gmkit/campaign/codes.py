"""What the codes on a page mean in a campaign, what is wrong with them, and rolling a `dice:` code."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from gmkit.campaign.results import Result, Said
from gmkit.dice import Dice, Seed
from gmkit.errors import GmkitError, UnknownNameError, whole
from gmkit.hominid.adventure import Battle, Call
from gmkit.hominid.gathering import parts
from gmkit.hominid.gear import Weapon
from gmkit.hominid.skills import Skill
from gmkit.names import find, fold, match
from gmkit.page import Code, Page
from gmkit.person import Person
from gmkit.rolltables import RollTable
from gmkit.rolltables.inline import Link as TableLink
from gmkit.rolltables.reading import find_table, parse_tables, pick

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

_TABLE = re.compile(r"(?P<times>\d{1,9})? ?\[\[(?P<target>[^\[\]|]+)(?:\|.*)?\]\]")
EXAMPLES = {"dice": "dice: 2D6", "roll": "roll: See -20", "fight": "fight: 3 slavers"}


class Draw(NamedTuple):
    """Rolls on a table. One that is `written_on_a_page` has no deck."""

    table: RollTable
    times: int = 1
    written_on_a_page: bool = False


def meaning(code: Code, campaign: "Campaign") -> Dice | Draw | Call | Battle:
    """A mistake in the code is raised."""
    if not code.words:
        raise GmkitError(f"It needs something after the colon, as in “{EXAMPLES[code.kind]}”.")
    if code.kind == "dice":
        return _dice(code.words, campaign)
    if code.kind == "roll":
        rules, call = campaign.rules, Call.read(code.plain_words)
        own = [skill for each in campaign.party.hominids for skill in each.skills]
        return call._replace(skill=find(call.skill, [*rules.rows(Skill), *rules.rows(Weapon), *own], "skill"))
    battle = Battle.read(code.plain_words)
    if not parts(battle.foes, campaign.rules):
        raise GmkitError(f"It names no foes. Write it like “{EXAMPLES[code.kind]}”.")
    parts(battle.allies, campaign.rules)
    return battle


def people_in(battle: Battle, campaign: "Campaign") -> list[Person]:
    """The saved people whom a fight names, as they now are."""
    named = (part.name for part in parts(f"{battle.foes}; {battle.allies}", campaign.rules) if not part.kind)
    return list(filter(None, map(campaign.people.called, named)))


def _dice(words: str, campaign: Campaign) -> Dice | Draw:
    if found := _TABLE.match(words):
        return _draw(found["target"], whole("The number of rolls", int(found["times"] or 1), 1, 100), campaign)
    if match(words, campaign.rules.tables.names):
        return _draw(words, 1, campaign)
    return Dice(words.partition("|")[0])  # after a bar, Obsidian's dice roller takes options for the look


def _draw(target: str, times: int, campaign: Campaign) -> Draw:
    name = TableLink(target, "", None).table
    page = campaign.pages.get(re.split("[#^]", target)[0])
    try:
        table = campaign.rules.table(name)
        is_only_alike = match(name, [table.name]) and fold(name) != fold(table.name)  # as Camps is to a page Camp
        if not (page and is_only_alike):
            return Draw(table, times)
    except UnknownNameError:
        if not page:
            raise
    found = parse_tables(page.text.encode(), page.file.rpartition("/")[2], campaign.rules.table)
    only = next(iter(found)) if len(found) == 1 and not re.search("[#^]", target) else name
    return Draw(pick(found, find_table(found, name) or only), times, written_on_a_page=True)


def mistakes(page: Page, campaign: "Campaign") -> Iterator[str]:
    if page.fault:
        yield f"pages/{page.fault}" if page.fault.startswith(page.file) else page.fault
    for section in page.sections:
        for code, line in section.codes.items():
            try:
                meaning(code, campaign)
            except GmkitError as error:
                yield f"pages/{page.file}, line {line + 1}, “{str(code)[:80]}”: {error}"
        for link, line in section.pictures.items():
            if not campaign.pictures.get(link.name, page.folder):
                yield f"pages/{page.file}, line {line + 1}: There is no picture called “{link.name}”."


def _dice_lines(page: Page) -> dict[str, list[str]]:
    """For the words of each `dice:` code, the lines that have it, in order."""
    lines, found = re.split(r"\r\n?|\n", page.text), defaultdict(list)
    for section in page.sections:
        for code, line in section.codes.items():
            if code.kind == "dice":
                found[code.words].append(lines[line])
    return found


def _pairs(before: list[str], after: list[str]) -> list[tuple[int, int]]:
    """The places of each line before an edit and after it. Those that have changed are paired in order."""
    places = defaultdict(list)
    for place, line in reversed(list(enumerate(after))):
        places[line].append(place)
    same = {was: places[line].pop() for was, line in enumerate(before) if places[line]}
    changed = [was for was in range(len(before)) if was not in same]
    return [*same.items(), *zip(changed, sorted(chain(*places.values())), strict=False)]


class Rolls:
    """The last result of each `dice:` code on a page, or in someone's notes. `where` is its name, or their id."""

    def __init__(self, campaign: Campaign, where: str) -> None:
        self.campaign, self._id = campaign, f"dice on {fold(where)}"
        self._results = {line.who: line.text for line in campaign.store.result(self._id).lines}

    def __call__(self, code: Code) -> str:
        return self._results.get(f"{code.repeat} {code.words}", "")

    def roll(self, code: Code, seed: Seed = None) -> str:
        campaign = self.campaign
        with campaign.action(f"Roll {code.plain_words}"):
            match meaning(code, campaign):
                case Dice() as dice:
                    campaign.journal.dice(rolled := dice.roll(seed))
                    result = str(rolled.total)
                case Draw(table, times, written_on_a_page=True):
                    result = "; ".join(entry.text for entry in table.draw(times, seed, repeats=True))
                    campaign.journal.write("table", f"{table.name}: {result}", title=table.name)
                case Draw(table, times):
                    deck = campaign.library.deck(table.name)
                    result = "; ".join(entry.text for entry in deck.draw(times, seed, repeats=deck.repeats))
                case _:
                    raise GmkitError(f"“{code}” has no dice to roll.")
            self._save(self._results | {f"{code.repeat} {code.words}": result})
        return result

    def follow(self, old: Page, new: Page) -> None:
        """Their page has been edited. Of codes that are written alike, each result stays with its own line."""
        if not self._results:
            return
        before, after = _dice_lines(old), _dice_lines(new)
        results = dict(self._results)
        for words in before.keys() & after.keys():
            had = [results.pop(f"{repeat} {words}", "") for repeat in range(len(before[words]))]
            results |= {f"{now} {words}": had[was] for was, now in _pairs(before[words], after[words]) if had[was]}
        if results != self._results:
            self._save(results)

    def _save(self, results: dict[str, str]) -> None:
        self._results = results
        lines = tuple(Said(who=key, text=text) for key, text in results.items())
        self.campaign.store.put(Result(id=self._id, lines=lines))

    def move_to(self, page: str | None) -> None:
        """Their page has another name, or with None is gone."""
        store = self.campaign.store
        if result := store.get(Result, self._id):
            store.delete(result)
            if page:
                store.put(result.but(id=Rolls(self.campaign, page)._id))
