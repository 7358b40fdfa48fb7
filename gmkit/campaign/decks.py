"""Roll tables as decks: which rows have been drawn is saved, until the GM reshuffles."""

from typing import TYPE_CHECKING

from gmkit.campaign.results import Result, Said
from gmkit.dice import Seed
from gmkit.names import fold
from gmkit.rolltables import Entry

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

LAST_ROLL = "table roll"
MOST_RESULTS = 100  # in a line of the journal
LONGEST_RESULT = 5_000  # characters


class Deck:
    """A roll table in a campaign. A row is saved with its words, so one that has been edited since counts as new."""

    def __init__(self, campaign: Campaign, name: str) -> None:
        self.campaign = campaign
        self.table = campaign.rules.table(name)
        self._id = f"deck {fold(self.table.name)}"
        self._words = {entry.low: entry.text for entry in self.table.entries}

    @property
    def repeats(self) -> bool:
        saved = self.campaign.store.get(Result, self._id)
        return saved.repeats if saved else self.table.repeats

    @property
    def drawn(self) -> set[int]:
        """The lowest roll of each row that is out."""
        saved = self.campaign.store.get(Result, self._id)
        if saved is None:
            return set(self.table.drawn)
        rows = set(saved.rows)
        unmoved = {low for low, words in self._words.items() if (low, words) in rows}
        moved = {words for low, words in rows if low not in unmoved or self._words[int(low or 0)] != words}
        return unmoved | {low for low, words in self._words.items() if words in moved}

    @property
    def last(self) -> list[tuple[int, str]]:
        """The last rolls with their results, if they were on this table and their rows have not been edited since."""
        result = self.campaign.store.get(Result, LAST_ROLL)
        if result is None or result.title != self.table.name or result.headings != ("roll", "low", "words"):
            return []
        rolls = []
        for (roll, low, words), line in zip(result.rows, result.lines, strict=True):
            if isinstance(roll, int) and isinstance(low, int) and self._words.get(low) == words:
                rolls.append((roll, line.text))
        return rolls

    def draw(self, times: int = 1, seed: Seed = None, *, repeats: bool) -> list[Entry]:
        return self._keep(self.table.draw(times, seed, repeats=repeats, drawn=self.drawn), repeats)

    def take(self, roll: int) -> list[Entry]:
        """The row for a roll of real dice. It stands even if that row is out."""
        return self._keep([self.table.roll(roll=roll)], self.repeats)

    def allow_repeats(self, repeats: bool) -> None:
        with self.campaign.action(f"{'Allow' if repeats else 'Stop'} repeats on {self.table.name}"):
            self._save(self.drawn, repeats)

    def reshuffle(self) -> None:
        with self.campaign.action(f"Reshuffle {self.table.name}"):
            self._save(set(), self.repeats)

    def _keep(self, entries: list[Entry], repeats: bool) -> list[Entry]:
        result = Result(
            id=LAST_ROLL,
            title=self.table.name,
            lines=tuple(Said(text=entry.as_written) for entry in entries),
            headings=("roll", "low", "words"),
            rows=tuple((entry.rolled, entry.low, self._words.get(entry.low)) for entry in entries),
        )
        with self.campaign.action(f"{'Roll on' if repeats else 'Draw from'} {self.table.name}"):
            self.campaign.store.put(result)
            self._note(entries)
            if not repeats:
                self._save(self.drawn | {entry.low for entry in entries}, repeats)
        return entries

    def _note(self, entries: list[Entry]) -> None:
        """One line of the journal, however many were drawn."""
        results = "; ".join(entry.as_written[:LONGEST_RESULT] for entry in entries[:MOST_RESULTS])
        rest = f"; and {len(entries) - MOST_RESULTS} more" if len(entries) > MOST_RESULTS else ""
        roll = entries[0].rolled if len(entries) == 1 else None
        self.campaign.journal.write("table", f"{self.table.name}: {results}{rest}", title=self.table.name, roll=roll)

    def _save(self, drawn: set[int], repeats: bool) -> None:
        rows = tuple((low, words) for low, words in self._words.items() if low in drawn)
        self.campaign.store.put(Result(id=self._id, title=self.table.name, rows=rows, repeats=repeats))
