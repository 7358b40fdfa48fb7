"""Combatants in a story, where those who are only numbered go by their kind: "Gorm, 2 dire foxes and an ape"."""

import re
from collections import Counter
from collections.abc import Container, Iterable

from gmkit.hominid.labels import kind_and_number
from gmkit.names import has_article, is_someones, plural


def _several(number: int, noun: str) -> str:
    if not re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*", noun) or re.search(r" (of|the|with|in) ", noun):
        return f"{number} × {noun}"
    return f"{number} {plural(noun)}"


def _kinds(labels: Iterable[str], known: Container[str]) -> Counter[tuple[str, bool]]:
    """How many there are of each name, and whether that is a kind's."""
    found: Counter[tuple[str, bool]] = Counter()
    for label in labels:
        kind, number = kind_and_number(label)
        is_kind = bool(number) and kind in known and not (has_article(kind) or is_someones(kind))
        found[kind if is_kind else label, is_kind] += 1
    return found


def by_kind(labels: Iterable[str], known: Container[str], met: Iterable[str] = ()) -> list[str]:
    """`known` has the names of the stat blocks. All who were `met` of a kind are "the ape" or "the 2 apes"."""
    all_met = _kinds(met, known)
    phrases = []
    for (name, is_kind), number in _kinds(labels, known).items():
        noun = name.lower() if name == name.capitalize() else name
        if not is_kind:
            phrases.append(name)
        elif number == all_met[name, is_kind]:
            phrases.append(f"the {_several(number, noun) if number > 1 else noun}")
        elif number > 1:
            phrases.append(_several(number, noun))
        else:
            phrases.append(f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}")
    return phrases
