"""Which names are easy to mix up, found by looking up their marks and never by comparing each pair."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

MOST_NEAR = 80  # only the latest of the near names are compared as such
MOST_COMPARED = 400  # older names than these are only kept from being repeated
LETTERS_COMPARED = 10
SAME = 1_000  # the likeness of a name that is taken
TWIN = 4
NEAR_TWIN = 16
_SAME_SOUNDS = {"ck": "k", "c": "k", "q": "k", "ph": "f", "wh": "w", "y": "i", "z": "s", "ea": "e"}


@lru_cache(maxsize=2**13)
def _sound(name: str) -> str:
    """The name as it is heard: without double letters or a silent e, and with one spelling for each sound."""
    letters = re.sub(r"[\W\d]", "", name.lower())
    for spelling, sound in _SAME_SOUNDS.items():
        letters = letters.replace(spelling, sound)
    return re.sub(r"(.)\1+", r"\1", letters).removesuffix("e")[:LETTERS_COMPARED]


@lru_cache(maxsize=2**11)
def _twin_marks(name: str) -> frozenset[str]:
    """Twins share four first letters or all their consonants, or match when a letter or two is left out of each."""
    sound = _sound(name)
    shortest = max(len(sound) - (2 if len(sound) > 5 else 1), 1)
    parts = ("".join(kept) for size in range(shortest, len(sound) + 1) for kept in combinations(sound, size))
    return frozenset([f"{sound[:4]}-", re.sub("[aeiou]+", "*", sound), *parts])


@lru_cache(maxsize=2**13)
def _echo_marks(name: str) -> frozenset[str]:
    """Echoes start with the same two letters, or with the same letter and vowel, or they rhyme."""
    sound = _sound(name)
    vowel = next((letter for letter in sound[1:] if letter in "aeiou"), "")
    return frozenset([f"{sound[:2]}-", f"{sound[:1]}*{vowel}", f"-{sound[-3:]}"])


class Names:
    """Names that are taken. The `near` are heard together, as in one tribe or the party, and must differ most."""

    def __init__(self, near: Iterable[str] = (), far: Iterable[str] = ()) -> None:
        near = [*(far.near if isinstance(far, Names) else ()), *filter(None, near)]
        self._all = [*far, *near[:-MOST_NEAR]]
        self._exact = set(map(str.lower, self._all))
        self._twins = set[str]().union(*map(_twin_marks, self._all[-MOST_COMPARED:]))
        self.near: list[str] = []
        self._near_twins: set[str] = set()
        self._echoes: set[str] = set()
        for name in near[-MOST_NEAR:]:
            self.add(name)

    @classmethod
    def of(cls, taken: Iterable[str]) -> Names:
        """The same index if it is one already, and else one in which all are near."""
        return taken if isinstance(taken, Names) else cls(taken)

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._exact)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._exact

    def add(self, name: str) -> None:
        """Take a name, as a near one."""
        self._all.append(name)
        self._exact.add(name.lower())
        self.near.append(name)
        self._near_twins |= _twin_marks(name)
        self._echoes |= _echo_marks(name)

    def likeness(self, name: str) -> int:
        """0 for a name that is like no other. Each echo of a near name adds 1, a twin more, and a near twin most."""
        if name in self:
            return SAME
        marks = _twin_marks(name)
        twin = 0 if marks.isdisjoint(self._twins) else TWIN
        near_twin = 0 if marks.isdisjoint(self._near_twins) else NEAR_TWIN
        return near_twin + twin + len(_echo_marks(name) & self._echoes)
