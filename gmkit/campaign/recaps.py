"""An evening in a few sentences for the players. Only a line's `public` words go into it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from textwrap import shorten
from typing import TYPE_CHECKING

lazy from markdown_it import MarkdownIt

from gmkit.campaign.lines import BREAK, END, Evening, id_at
from gmkit.campaign.records import Line, Recap
from gmkit.campaign.texts import merged
from gmkit.errors import GmkitError
from gmkit.hominid.world import SEASONS, travel_number
from gmkit.names import count, joined
from gmkit.render import escape_markdown
from gmkit.rules import Rules

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

DETAIL = ("roll", "dice", "table", "food", "recap")  # the kinds of line that no summary has
MOST_LINES = 300  # that a summary reads
AMONG = 5_000  # of an evening's last lines outside fights
MOST_SENTENCES = 40
MOST_QUOTES = 3
QUOTE = 160  # characters
LOOK_BACK = 30  # evenings, for one at which the players were


def highlights(campaign: "Campaign", evening: Evening) -> list[Line]:
    """An evening's lines, oldest first, with fights folded and without the detail."""
    return _spoils_last(campaign.journal.folded(evening, MOST_LINES, without=DETAIL, among=AMONG)[::-1])


def _spoils_last(story: Sequence[Line]) -> list[Line]:
    """A fight stands at its latest line, which can be later than its spoils. They are told after it even so."""
    fights = {line.title: line.id for line in reversed(story) if line.kind == "outcome"}

    def place(line: Line) -> tuple[str, bool]:
        is_spoils = line.kind == "spoils"
        return max(line.id, fights.get(line.title, "")) if is_spoils else line.id, is_spoils

    return sorted(story, key=place)


def journey(steps: Sequence[Line]) -> str:
    """Days of travel in a row, as one sentence."""
    *way, goal = [place for place, _ in groupby(line.place for line in steps)]
    through = joined(place for place in dict.fromkeys(way) if place != goal)
    return f"The party travels through {through} to {goal}." if through else steps[-1].public


def time_passing(days: int, rules: Rules) -> str:
    """A sentence. A year or more is told to the nearest season."""
    length = travel_number("Days in a season", rules)
    if days < length * len(SEASONS):
        return "A day passes." if days == 1 else f"{days} days pass."
    years, seasons = divmod(round(days / length), len(SEASONS))
    span = "a year" if years == 1 else count(years, "year")
    if seasons:
        span += f" and {'a season' if seasons == 1 else count(seasons, 'season')}"
    verb = "passes" if (years, seasons) == (1, 0) else "pass"
    return f"{'about ' if days % length else ''}{span} {verb}.".capitalize()


def _days_of(rest: Line) -> int:
    return int(rest.facts.get("days") or 0)


def rested(rests: Sequence[Line], rules: Rules) -> str:
    """Rests in a row, as one sentence."""
    days = sum(map(_days_of, rests))
    return time_passing(days, rules) if len(rests) > 1 else rests[0].public


def _shares(spoils: Sequence[Line]) -> Iterator[str]:
    """What each one took goes together, so that sharing out a big haul does not crowd out the evening."""
    for who in dict.fromkeys(line.who for line in spoils):
        yield " ".join(line.public for line in spoils if line.who == who)


def _sentences(told: Sequence[Line], rules: Rules) -> Iterator[str]:
    quotes = [line.id for line in told if line.kind == "shown"][-MOST_QUOTES:]
    for kind, run in groupby(told, key=lambda line: line.kind):
        if kind == "travel":
            yield journey(list(run))
        elif kind == "shown":
            yield from (f"“{_opening(line.public)}”" for line in run if line.id in quotes)
        elif kind == "spoils":
            yield from _shares(list(run))
        elif kind == "rest":
            yield rested(list(run), rules)
        else:
            yield from (line.public for line in run)


def _at_its_start(line: Line, rules: Rules) -> Line:
    """A rest is dated by its end."""
    if line.kind != "rest" or line.season is None or line.day is None:
        return line
    length = travel_number("Days in a season", rules)
    season, day = divmod(max(line.season * length + line.day - 1 - _days_of(line), 0), length)
    return line.but(season=season, day=day + 1)


def _dates(told: Sequence[Line], rules: Rules) -> str:
    """The game's dates from the first line to the last, if they have any."""
    if not (dated := [line for line in told if line.date]):
        return ""
    first, last = _at_its_start(dated[0], rules), dated[-1]
    if first.date == last.date:
        return last.date
    return f"{f'Day {first.day}' if first.season == last.season else first.date} to {last.date.lower()}"


def _opening(text: str) -> str:
    return shorten(text[: 2 * QUOTE], QUOTE, placeholder="…")


def _bullets(sentences: Sequence[str]) -> str:
    return "".join(f"- {escape_markdown(each)}\n" for each in sentences)


def _new(now: Sequence[str], before: Sequence[str]) -> list[str]:
    return list((Counter(now) - Counter(before)).elements())


def _followed_by(text: str, news: str) -> str:
    return f"{text.rstrip()}\n{news}" if news.strip() else text


def as_plain_text(markdown: str) -> str:
    """For the players' screen, which shows text as it is. A list keeps its marks, and a heading stands apart."""
    paragraphs, mark = [], ""
    for token in MarkdownIt("commonmark", {"html": False}).parse(markdown):
        pieces = ("\n" if each.type.endswith("break") else each.content for each in token.children or [token])
        if words := "".join(pieces):
            paragraphs.append(mark + words)
            mark = ""
        elif token.type == "list_item_open":
            mark = f"{token.info}. " if token.info else "• "
        elif token.type == "list_item_close":
            mark = ""
        elif token.type == "heading_close":
            paragraphs.append("")
    return "\n".join(paragraphs).strip("\n")


class Recaps:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = campaign.store

    def _told(self, evening: Evening) -> list[Line]:
        return [line for line in highlights(self.campaign, evening) if line.public]

    def last_evening(self) -> Evening | None:
        """The last at which the players saw anything, since preparing leaves lines too. Failing that, the last."""
        evenings = list(islice(self.campaign.journal.evenings(), LOOK_BACK))
        return next(filter(self._told, evenings), evenings[0] if evenings else None)

    def edited(self, evening: Evening) -> Recap | None:
        """It is looked for a little beyond the evening's ends, whose lines may have been deleted."""
        span = id_at(evening.began - BREAK / 2), id_at(evening.ended + BREAK / 2) + END
        return next(iter(self.store.all(Recap, "id BETWEEN ? AND ?", *span)), None)

    def text(self, evening: Evening) -> str:
        """What the GM has edited stays, and whatever has happened since comes after it."""
        told = self._told(evening)
        sentences = list(_sentences(told, self.campaign.rules))[-MOST_SENTENCES:]
        if edited := self.edited(evening):
            return _followed_by(edited.text, _bullets(_new(sentences, edited.covers)))
        if not told:
            return ""
        return f"# {_dates(told, self.campaign.rules) or evening.title}\n\n{_bullets(sentences)}"

    def edit(self, evening: Evening, text: str, *, was: str | None = None, run: str = "") -> None:
        """Save the GM's own `text` for an evening.

        `was` is the recap from which the typing began, so that whatever has come since is kept. `run` is as for
        `campaign.action`.
        """
        with self.campaign.action("Edit the recap", run=run):
            edited, saved = self.edited(evening), self.text(evening)
            if was is not None and edited:
                text = merged(was, text, saved)
            elif was is not None:
                _, *bullets = saved.splitlines(keepends=True) or [""]  # the heading's dates move as days pass
                text = _followed_by(text, "".join(_new(bullets, was.splitlines(keepends=True))))
            covers = tuple(_sentences(self._told(evening), self.campaign.rules))
            self.store.put(Recap.of(id=edited.id if edited else evening.first, text=text, covers=covers))

    def start_again(self, evening: Evening) -> None:
        """Drop the GM's edits."""
        with self.campaign.action("Write the recap afresh"):
            if edited := self.edited(evening):
                self.store.delete(edited)

    def send(self, evening: Evening) -> None:
        """Put it on the players' screen. What was sent stays in the journal, as a line of the kind "recap"."""
        with self.campaign.action("Send the recap"):
            if not (text := as_plain_text(self.text(evening))).strip():
                raise GmkitError("The recap is empty. Write something in it first.")
            self.campaign.handouts.show_recap(text, evening.first)
            self.campaign.journal.write("recap", f"The recap of {evening.title} is sent.", public=text)
