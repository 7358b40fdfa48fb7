"""Matching names as people type them: in any case, with or without spaces, hyphens or a plural."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

from gmkit.errors import GmkitError, UnknownNameError
from gmkit.frozen import FrozenDict

LONGEST_NAME = 80
PLURALS = (  # the endings of a singular and its plural; the first that fits counts
    (r"(?i)\b(human|shaman|caiman)$", r"\1s"),
    (r"(?i)([^siu]s|deer|sheep|fish|bison|moose|elk|folk|people)$", r"\1"),
    (r"(?i)(m)an$", r"\1en"),
    (r"(?i)(child)$", r"\1ren"),
    (r"(?i)\b(ox)$", r"\1en"),
    (r"(?i)(wol|el|cal|thie|dwar)f$", r"\1ves"),
    (r"(?i)(kni|wi)fe$", r"\1ves"),
    (r"(?i)([^aeiou])y$", r"\1ies"),
    (r"(?i)(s|x|z|ch|sh)$", r"\1es"),
    (r"$", "s"),
)


@lru_cache(maxsize=2**15)
def fold(name: str) -> str:
    """The name without case, spaces or hyphens, and with one kind of apostrophe. Names that fold alike are the same."""
    straight = re.sub("[’‘ʼ`´]", "'", name)
    return re.sub(r"[\s_\-‐–]+", "", unicodedata.normalize("NFKC", straight).casefold())


@lru_cache(maxsize=2**15)
def plain(name: str) -> str:
    """The name folded and without accents, for finding it by a part that is typed."""
    letters = unicodedata.normalize("NFKD", fold(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def _stem(name: str) -> str:
    """What a singular and its plural share: "knife" and "knives" both give "knif"."""
    stem = re.sub(r"(?<=..)[se]{1,6}$", "", fold(name))
    for plural, singular in [("v", "f"), ("i", "y"), ("men", "man"), ("teeth", "tooth"), ("children", "child")]:
        if stem.endswith(plural):
            return stem.removesuffix(plural) + singular
    return stem


def match(name: str, names: Iterable[str], *, exactly: bool = False) -> str | None:
    """The one of the names that is meant, if any. A plural counts only where it leaves no doubt.

    Names that a GM gives, as to people and fights, must match `exactly`, with no plural: Ross is not Rose.
    """
    names = list(names)
    if name in names:
        return name
    for key in [fold] if exactly else [fold, _stem]:
        found = {known for known in names if key(known) == key(str(name))}
        if len(found) == 1:
            return found.pop()
    return None


def find(name: str, names: Iterable[str], what: str, *, exactly: bool = False) -> str:
    """The one of the names that is meant. A miss suggests the nearest."""
    names = list(names)
    if (found := match(name, names, exactly=exactly)) is not None:
        return found
    raise unknown(name, names, what)


def unknown(name: str, names: list[str], what: str) -> UnknownNameError:
    """The error for a name that is none of the names."""
    name = str(name)[:LONGEST_NAME]
    if re.fullmatch("[0-9a-f]{21}", name):  # an id, from a page that was out of date
        return UnknownNameError(f"That {what} is no longer there, so nothing was done.")
    folded = {fold(known): known for known in names}
    if near := get_close_matches(fold(name), folded, n=1):
        hint = f" Did you mean {folded[near[0]]}?"
    else:
        hint = f" Choose from {', '.join(names[:20])}{', …' if len(names) > 20 else '.'}" if names else ""
    return UnknownNameError(f"There is no {what} called “{name}”.{hint}")


def tidy(name: str, what: str = "A name") -> str:
    """A typed name on one line, with single spaces. Empty and endless names are refused."""
    name = " ".join(str(name).split())
    if not name:
        raise GmkitError(f"{what} cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise GmkitError(f"{what} can have at most {LONGEST_NAME} characters.")
    return name


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, else the name with the first free number from 2."""
    folded = {fold(other) for other in taken}
    return unused_by(name, lambda option: fold(option) in folded)


def unused_by(name: str, is_taken: Callable[[str], bool]) -> str:
    """As `unused`, where there are too many names to list."""
    options = (f"{name[: LONGEST_NAME - 5]} {n}" if n > 1 else name for n in itertools.count(1))
    return next(option for option in options if not is_taken(option))


class Numbering:
    """Tells apart the headings of one file. One that comes again gets a number, and one that is empty the `default`."""

    def __init__(self, default: str) -> None:
        self.default = default
        self.seen: Counter[str] = Counter()

    def next(self, name: str) -> str:
        name = (name or self.default)[:LONGEST_NAME]
        self.seen[fold(name)] += 1
        number = self.seen[fold(name)]
        return name if number == 1 else self.next(f"{name[: LONGEST_NAME - 10]} ({number})")


class Named[T](FrozenDict[T]):
    """A frozen dict whose square brackets match names loosely. `in` and `get` stay exact."""

    what = "entry"
    spellings: Mapping[str, str] = {}

    def __missing__(self, name: str) -> T:
        other = None if match(name, self) else match(name, self.spellings)
        return self[find(self.spellings[other] if other else name, self, self.what)]


def named[T](
    what: str, items: Iterable[tuple[str, T]] | dict[str, T], spellings: Mapping[str, str] | None = None
) -> Named[T]:
    """A `Named` whose misses say what kind of thing was looked for, and which may know other spellings."""
    result: Named[T] = Named(items)
    result.what = what
    result.spellings = spellings or {}
    return result


def phrases_in(text: str) -> list[str]:
    """What could be a name in a sentence: up to three words, of which the first has a capital."""
    words = re.findall(r"\w+(?:-\w+)*", text)[:200]
    starts = [place for place, word in enumerate(words) if word[0].isupper()]
    return list(dict.fromkeys(" ".join(words[start : start + length]) for start in starts for length in (1, 2, 3)))


def joined(names: Iterable[str]) -> str:
    """All of them, for a sentence: "Ash, Birch and Cedar"."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def tallied(names: Iterable[str]) -> list[str]:
    """Each name once, and those that come again like "2 × Ape fang"."""
    return [name if number == 1 else f"{number} × {name}" for name, number in Counter(names).items()]


def has_article(name: str) -> bool:
    return bool(re.match(r"(?i)(the|an?) \S", name))


def is_someones(name: str) -> bool:
    """Whether a name is like "Ug's club"."""
    return name.partition(" ")[0].endswith(("'s", "’s"))


def the(name: str, article: str = "the") -> str:
    """A thing in a sentence: "the wood spear". One that has an owner or an article of its own gets no other.

    An `article` with a capital begins the sentence.
    """
    if is_someones(name):
        return name
    if has_article(name):
        return name.capitalize() if article.istitle() else name.lower()
    return f"{article} {name.lower()}"


def plural(noun: str) -> str:
    """ "Dire foxes" or "Cave wolves"."""
    ending, instead = next(each for each in PLURALS if re.search(each[0], noun))
    return re.sub(ending, instead, noun)


def count(number: int, noun: str) -> str:
    """ "1 meal" or "3 meals"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
