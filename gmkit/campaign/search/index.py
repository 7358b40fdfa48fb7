"""Finding things of one kind by their words, with SQLite's FTS5. It is all in memory."""

import sqlite3
import weakref
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from gmkit.campaign.search.hits import Findable, Fit, Match
from gmkit.campaign.search.words import Vocabulary, words_of

SHORTEST_TYPO = 3  # letters. Any shorter word is one typo away from too many.
SHORTEST_INSIDE = 3  # letters, to find a name by its middle or its end
LONGEST_WORD = 40  # letters of a name that are found from inside


class _Name(NamedTuple):
    words: list[str]
    joined: str  # so that "oneeye" is One-eye, and "sabre tooth" a sabretooth


class _Term(NamedTuple):
    """A typed word, as the words and the beginnings of words that will do for it."""

    words: Sequence[str] = ()
    starts: Sequence[str] = ()

    def __str__(self) -> str:
        """In FTS5's language. A word has only letters and digits, so nothing typed can end its quotes."""
        return " OR ".join([*(f'"{word}"' for word in self.words), *(f'"{start}"*' for start in self.starts)])


class Index:
    """Things are put in by their source, such as a person's id or a table's name, and replaced by it."""

    def __init__(self, sources: Mapping[str, Sequence[Findable]] | None = None) -> None:
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._db.close)
        self._db.execute(
            "CREATE VIRTUAL TABLE words USING fts5(name, inside, text, tokenize=ascii, detail=column, prefix='1 2 3')"
        )
        self._vocabulary = Vocabulary()
        self._numbers = count(1)
        self._by_source: dict[str, list[int]] = {}
        self._things: dict[int, Findable] = {}
        self._names: dict[int, list[_Name]] = {}
        self.replace(sources or {})

    def replace(self, sources: Mapping[str, Sequence[Findable]]) -> None:
        """What each source now has. Of texts that fit equally well, the last that was put in comes first."""
        gone = [number for source in sources for number in self._by_source.pop(source, ())]
        for number in gone:
            del self._things[number]
            self._names.pop(number, None)
        rows = []
        for source, things in sources.items():
            for thing in things:
                rows.append(self._add(source, thing))
        self._vocabulary.add(word for _, name, _, text in rows for word in f"{name} {text}".split())
        with self._db:
            self._db.executemany("DELETE FROM words WHERE rowid = ?", [(number,) for number in gone])
            self._db.executemany("INSERT INTO words (rowid, name, inside, text) VALUES (?, ?, ?, ?)", rows)

    def _add(self, source: str, thing: Findable) -> tuple[int, str, str, str]:
        number = next(self._numbers)
        self._by_source.setdefault(source, []).append(number)
        self._things[number] = thing
        text = " ".join(words_of(thing.text))
        if not thing.names:
            return number, "", "", text
        names = self._names[number] = [_Name(words, "".join(words)) for words in map(words_of, thing.names)]
        whole = [word for name in names for word in (*name.words, name.joined)]
        inside = [word[start:] for name in names for word in name.words for start in range(1, len(word[:LONGEST_WORD]))]
        return number, " ".join(whole), " ".join(inside), text

    def find(self, typed: Sequence[str], most: int) -> list[Match]:
        """Up to `most` things that have all the typed words, best first."""
        matches: dict[int, Match] = {}
        for number, fit, terms in self._candidates(typed, most):
            if number not in matches:
                starts = sorted((each for term in terms for each in (*term.words, *term.starts)), key=len, reverse=True)
                matches[number] = Match(self._things[number], fit, starts)
                if len(matches) == most:
                    break
        return list(matches.values())

    def _candidates(self, typed: Sequence[str], most: int) -> Iterator[tuple[int, Fit, Sequence[_Term]]]:
        """Best first, with repeats. The slower questions are asked only if the quick ones leave room."""

        def in_text(fit: Fit, terms: Sequence[_Term]) -> Iterator[tuple[int, Fit, Sequence[_Term]]]:
            return ((number, fit, terms) for number in self._having("name text", terms, 2 * most))

        def in_names(numbers: set[int], fit: Fit) -> Iterator[tuple[int, Fit, Sequence[_Term]]]:
            return ((number, fit, ()) for number in sorted(numbers, key=lambda number: self._order(number, typed)))

        begun = [_Term(starts=[word]) for word in typed]
        named = self._named("name", begun) | self._named("name", [_Term(starts=["".join(typed)])])
        fits = {number: self._fit_of_name(number, typed) for number in named}
        for fit in (Fit.NAME, Fit.START_OF_NAME, Fit.WORDS_OF_NAME):
            yield from in_names({number for number in named if fits[number] == fit}, fit)
        if max(map(len, typed)) >= SHORTEST_INSIDE:
            yield from in_names(self._named("name inside", begun), Fit.INSIDE_NAME)
        yield from in_text(Fit.WORDS_OF_TEXT, [_Term(words=[word]) for word in typed])

        corrected = [self._corrections(word) for word in typed]
        whole = [_Term(each, [word]) for word, each in zip(typed, corrected, strict=True)]
        yield from in_names(self._named("name", whole), Fit.NAME_WITH_TYPO)
        yield from in_text(Fit.STARTS_IN_TEXT, begun)
        partial = [self._half_typed(word, each) for word, each in zip(typed, corrected, strict=True)]
        yield from in_names(self._named("name", partial), Fit.PART_OF_NAME_WITH_TYPO)
        known = [self._vocabulary.has_start(word) for word in typed]
        if any(known) and not all(known):  # the words that are nowhere are the likeliest to be wrong
            fewest = [right if sure else near for right, near, sure in zip(begun, partial, known, strict=True)]
            yield from in_text(Fit.TEXT_WITH_TYPO, fewest)
        yield from in_text(Fit.TEXT_WITH_TYPO, partial)

    def _corrections(self, word: str) -> list[str]:
        """A number is never taken for another."""
        return self._vocabulary.corrections(word) if len(word) >= SHORTEST_TYPO and not word.isdigit() else []

    def _half_typed(self, word: str, corrections: Sequence[str]) -> _Term:
        """Two letters begin too many words, so a correction that short must be a whole one."""
        starts = [each for each in corrections if len(each) >= SHORTEST_TYPO]
        shortest = [each for each in starts if each[:-1] not in starts]
        return _Term([each for each in corrections if each not in starts], [word, *shortest])

    def _having(self, columns: str, terms: Sequence[_Term], most: int = -1) -> list[int]:
        """The things with every term in those columns, last first."""
        wanted = " AND ".join(dict.fromkeys(f"({term})" for term in terms))
        query = f"{{{columns}}}: ({wanted})"
        sql = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT ?"
        return [number for (number,) in self._db.execute(sql, [query, most])]

    def _named(self, columns: str, terms: Sequence[_Term]) -> set[int]:
        return set(self._having(columns, terms)) if self._names else set()

    def _fit_of_name(self, number: int, typed: Sequence[str]) -> Fit:
        joined, names = "".join(typed), self._names[number]
        if any(name.joined == joined or sorted(name.words) == sorted(typed) for name in names):
            return Fit.NAME
        return Fit.START_OF_NAME if any(name.joined.startswith(joined) for name in names) else Fit.WORDS_OF_NAME

    def _order(self, number: int, typed: Sequence[str]) -> tuple[int, int, int, str]:
        """Among names that fit equally well: by fewest typos, by standing, and then the shortest."""
        names = self._names[number]
        words = [word for name in names for word in (*name.words, name.joined)]
        typos = sum(not any(word.startswith(each) for word in words) for each in typed) if len(typed) > 1 else 0
        return typos, self._things[number].standing, len(names[0].joined), names[0].joined
