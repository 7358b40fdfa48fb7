"""A fight's line as it is drawn: who stands together, and how far it is to the next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import PARTY
from gmkit.hominid.labels import kind_and_number
from gmkit.hominid.line import gap


class Marker(NamedTuple):
    label: str
    short: str  # for a narrow screen
    is_party: bool
    is_current: bool
    in_pit: bool
    is_hidden: bool


class Stand(NamedTuple):
    at: int
    gap: int  # from the one before
    markers: tuple[Marker, ...]


def stands(standing: Sequence[Combatant], current: str) -> tuple[Stand, ...]:
    """From one end of the line to the other. There are none while everyone is in one place."""
    short = _shortened(each.label for each in standing)
    found: list[Stand] = []
    for at, group in groupby(sorted(standing, key=lambda each: (each.at, each.side != PARTY)), lambda each: each.at):
        markers = (
            Marker(each.label, short[each.label], each.side == PARTY, each.id == current, each.in_pit, each.hidden)
            for each in group
        )
        found.append(Stand(at, gap(at, found[-1].at) if found else 0, tuple(markers)))
    return tuple(found) if len(found) > 1 else ()


def company(one: Combatant, standing: Iterable[Combatant]) -> list[Combatant]:
    """Someone, and those of their side who stand with them and can move."""
    free = (each for each in standing if each.id != one.id and not each.in_pit)
    return [one, *(each for each in free if (each.side, each.at) == (one.side, one.at))]


def nearest_to(one: Combatant, others: Iterable[Combatant]) -> Combatant | None:
    """Of those who are as near, the first."""
    return min(others, key=lambda each: gap(one.at, each.at), default=None)


def _shortened(labels: Iterable[str]) -> dict[str, str]:
    """ "Slaver 2" is "S2", and "Elkorn" is "El". Any that would then be alike get more letters."""

    def cut(label: str, letters: int) -> str:
        kind, number = kind_and_number(label)
        return f"{kind[: letters - 1]}{number}" if number else label[:letters]

    short = {label: cut(label, 2) for label in labels}
    for letters in (3, 4, 5):
        times = Counter(short.values())
        short = {label: cut(label, letters) if times[words] > 1 else words for label, words in short.items()}
    return short
