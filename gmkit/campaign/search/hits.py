"""What a search finds, and which of it comes first."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from gmkit.campaign.search.words import words_of

KINDS = ("person", "tool", "page", "tribe", "village", "beast", "place", "fight", "rule", "table", "row", "journal")
"""Of two hits that fit equally well, the one whose kind is earlier here comes first."""
EXCERPT = 110  # characters
LEAD_IN = 25  # characters of an excerpt before the word that was found


class Hit(NamedTuple):
    kind: str
    title: str
    detail: str
    key: str  # what opens it: the id of a person, village, fight or journal line, a row's table, or else its name
    row: int | None = None  # which of the table's rows it is, from 0


class Findable(NamedTuple):
    """A hit, with the words that find it."""

    hit: Hit
    names: Sequence[str] = ()
    text: str = ""
    standing: int = 0  # lower comes first within its kind


class Fit(IntEnum):
    """How well something fits what was typed, best first."""

    NAME = 0
    START_OF_NAME = 1
    WORDS_OF_NAME = 2
    INSIDE_NAME = 3
    WORDS_OF_TEXT = 4
    NAME_WITH_TYPO = 5
    STARTS_IN_TEXT = 6
    PART_OF_NAME_WITH_TYPO = 7
    TEXT_WITH_TYPO = 8


IN_TEXT = {Fit.WORDS_OF_TEXT, Fit.STARTS_IN_TEXT, Fit.TEXT_WITH_TYPO}
ROWS_FIT = {
    Fit.NAME: Fit.WORDS_OF_NAME,
    Fit.START_OF_NAME: Fit.WORDS_OF_NAME,
    Fit.NAME_WITH_TYPO: Fit.PART_OF_NAME_WITH_TYPO,
}
GUESSES = {Fit.PART_OF_NAME_WITH_TYPO, Fit.TEXT_WITH_TYPO}


class Match(NamedTuple):
    found: Findable
    fit: Fit
    starts: Sequence[str]  # of the words that it was found by

    @property
    def rank(self) -> tuple[Fit, int]:
        """Lists have hundreds of short names, such as Elk, which must not come before Elkorn."""
        kind = self.found.hit.kind
        return ROWS_FIT.get(self.fit, self.fit) if kind == "row" else self.fit, KINDS.index(kind)

    @property
    def hit(self) -> Hit:
        """One that was found by its text shows the place."""
        hit, text = self.found.hit, self.found.text
        if self.fit in IN_TEXT and self.found.names:
            return hit._replace(detail=excerpt(text, self.starts))
        if self.fit in IN_TEXT:
            return hit._replace(title=excerpt(text, self.starts))
        return hit


def best(matches: Iterable[Match], most: int) -> list[Hit]:
    """Best first. Where not all have room, a kind that has had its share gives way to the others."""
    ranked = sorted(matches, key=lambda match: match.rank)
    seen: Counter[str] = Counter()
    claims = []
    for place, match in enumerate(ranked):
        seen[match.found.hit.kind] += 1
        share = max(most // 5 if match.fit in IN_TEXT else most // 2, 1)
        claims.append((match.rank[0] in GUESSES, seen[match.found.hit.kind] > share, place))
    chosen = sorted(place for *_, place in sorted(claims)[:most])
    return [ranked[place].hit for place in chosen]


def excerpt(text: str, starts: Sequence[str] = ()) -> str:
    """A line's worth of a text, round the first word with one of those beginnings."""
    begin = max(_place_of(text, tuple(starts)) - LEAD_IN, 0) if len(text) > EXCERPT // 2 else 0
    piece = text[begin : begin + EXCERPT]
    words = re.sub(r"\[\[|\]\]|[*`#>|]", "", piece).split()  # Markdown's marks
    if begin and not (text[begin - 1].isspace() or text[begin].isspace()):
        words = words[1:] or words
    return ("…" if begin else "") + " ".join(words).strip("· ") + ("…" if begin + EXCERPT < len(text) else "")


def _place_of(text: str, starts: tuple[str, ...]) -> int:
    """A word as it was typed is found quickly in the longest text. One with accents is looked for near the top."""
    lowered = text.lower()
    for start in starts:
        if found := re.search(rf"{re.escape(start)}(?<!\w.{{{len(start)}}})", lowered):
            return found.start()
    for found in re.finditer(r"\S*[^\0-~]\S*", text[:10_000]):
        if any(word.startswith(starts) for word in words_of(found[0])):
            return found.start()
    return 0
