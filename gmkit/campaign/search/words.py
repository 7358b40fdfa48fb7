"""The words of a text as a search compares them, and the words that a typo could stand for."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator

_WORD = re.compile(r"[^\W_]+")
_MARKS = re.compile("[\u0300-\u036f'’‘ʼ]")  # accents and apostrophes
_LETTERS = {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
_LAST = chr(0x10FFFF)  # it sorts after any letter


def words_of(text: str) -> list[str]:
    """In lower case, and without accents or apostrophes."""
    if text.isascii():
        return _WORD.findall(text.lower().replace("'", ""))
    text = _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    for letter, plain in _LETTERS.items():
        text = text.replace(letter, plain)
    return _WORD.findall(text)


class Vocabulary:
    """Every word that has been seen, in order, so that those with one beginning lie together."""

    def __init__(self) -> None:
        self._known: set[str] = set()
        self._sorted: list[str] = []

    def add(self, words: Iterable[str]) -> None:
        if new := set(words) - self._known:
            self._known |= new
            self._sorted += new
            self._sorted.sort()

    def has_start(self, start: str) -> bool:
        place = bisect_left(self._sorted, start)
        return place < len(self._sorted) and self._sorted[place].startswith(start)

    def _letters_after(self, start: str) -> Iterator[str]:
        place = bisect_left(self._sorted, start + "\0")
        while place < len(self._sorted) and self._sorted[place].startswith(start):
            letter = self._sorted[place][len(start)]
            yield letter
            place = bisect_left(self._sorted, start + letter + _LAST, place)

    def corrections(self, typed: str) -> list[str]:
        """The beginnings of words that differ from what is typed by a wrong, missing, extra or swapped letter."""
        tries = set()
        for place in range(len(typed)):
            before, rest = typed[:place], typed[place:]
            if not self.has_start(before):
                break
            tries.add(before + rest[1:])
            tries.add(before + rest[1:2] + rest[0] + rest[2:])
            for letter in self._letters_after(before):
                tries.add(before + letter + rest[1:])
                tries.add(before + letter + rest)
        return sorted(filter(self.has_start, tries))
