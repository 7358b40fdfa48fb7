"""Names made the book's way: two words worn down into one, as "bear hand" became Berand."""

import re
from collections.abc import Iterable
from itertools import chain, count
from random import Random
from typing import Literal

from gmkit.hominid.likeness import Names
from gmkit.names import fold
from gmkit.rules import Row, Rules

TRIES = 24
TRIES_TO_AN_ECHO = 8  # after each so many, a name may have one more echo of another
_SYLLABLE = re.compile(r"(?P<onset>[^aeiou]*)(?P<vowel>[aeiou]+)(?P<coda>[^aeiou]?)(?P<rest>.*)")
_WORN_VOWELS = {"ea": "e", "oa": "o", "ai": "a", "ie": "i"}
_HARD_TO_SAY = re.compile(
    r"[^aeiouy]{4}|[aeiou]{3}|(.)\1\1|[aeiou][^aeiouylrnms][^aeiouyhlrk][^aeiouylr]|[wxh][^aeiouyln]|ii|uu"
)
_RUDE = re.compile(
    "nig|fag|fuc|shit|cunt|coon|rape|anus|arse|piss|tit|cock|dick|slut|twat|wank|turd|poo|pee|fart|moron|hore|homo|boner|dago|gook|spic"
)


class NameWord(Row):
    file = "name-words"
    what = "name word"
    # An epithet goes into a tribe's name. Spare words are for when a name comes out too like another.
    place: Literal["first", "second", "epithet", "spare first", "spare second"]


def words(place: str, rules: Rules) -> list[str]:
    return [word.name for word in rules.rows(NameWord).values() if word.place == place] or ["Stone"]


def wear_down(first: str, second: str) -> list[str]:
    """The ways in which two words can run together."""
    a = _SYLLABLE.match(fold(first))
    b = _SYLLABLE.match(fold(second))
    if not a or not b:
        return [fold(first + second)]
    ending = b["vowel"] + b["coda"] + b["rest"]
    vowel = _WORN_VOWELS.get(a["vowel"], a["vowel"])
    return [
        a["onset"] + vowel + a["coda"] + ending,  # horse leg: Horeg
        a["onset"] + vowel + b[0],  # toad skin: Toskin
        *([a["onset"] + ending] if len(a["onset"]) > 1 else []),  # snake fang: Snang
    ]


def _sayable(random: Random, firsts: list[str], seconds: list[str], plain: set[str]) -> tuple[str, str]:
    for _ in range(100):
        first = random.choice(firsts)
        second = random.choice(seconds)
        name = random.choice(wear_down(first, second))
        if 4 <= len(name) <= 9 and name not in plain and not _HARD_TO_SAY.search(name) and not _RUDE.search(name):
            break
    return name.capitalize(), f"{first} {second}".lower()


def new_name(random: Random, rules: Rules, taken: Iterable[str] = ()) -> tuple[str, str]:
    """A name that is easy to say and to tell from those `taken`, and what it means.

    It is the first of a few tries that is like no other, or else the least alike. Only the first try draws on
    `random`, so what is rolled after the name does not depend on what is taken.
    """
    names = Names.of(taken)
    firsts = words("first", rules)
    seconds = words("second", rules)
    plain = {word.lower() for word in (*firsts, *seconds)}
    best = _sayable(random, firsts, seconds, plain)
    if not (least := names.likeness(best[0])):
        return best
    again = Random(f"{best} {len(names)}")
    rows = rules.rows(NameWord).values()
    firsts += [word.name for word in rows if word.place == "spare first"]
    seconds += [word.name for word in rows if word.place == "spare second"]
    plain = {word.name.lower() for word in rows}
    for tried in range(TRIES):
        other = _sayable(again, firsts, seconds, plain)
        if (likeness := names.likeness(other[0])) < least:
            best, least = other, likeness
        if least <= tried // TRIES_TO_AN_ECHO:
            break
    name, meaning = best
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in names), meaning
