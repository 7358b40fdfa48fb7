"""Names made the book's way: two words worn down into one, as "bear hand" became Berand."""

import re
from collections.abc import Iterable
from random import Random
from typing import Literal

from gmkit.names import fold, unused
from gmkit.rules import Row, Rules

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
    place: Literal["first", "second", "epithet"]  # an epithet goes into a tribe's name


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


def new_name(random: Random, rules: Rules, taken: Iterable[str] = ()) -> tuple[str, str]:
    """A name that is easy to say and not taken, and what it means."""
    firsts = words("first", rules)
    seconds = words("second", rules)
    taken = set(taken)
    plain = {word.lower() for word in (*firsts, *seconds)} | {name.lower() for name in taken}
    for _ in range(100):
        first = random.choice(firsts)
        second = random.choice(seconds)
        name = random.choice(wear_down(first, second))
        if 4 <= len(name) <= 9 and name not in plain and not _HARD_TO_SAY.search(name) and not _RUDE.search(name):
            break
    return unused(name.capitalize(), taken) if name in plain else name.capitalize(), f"{first} {second}".lower()
