"""What a tribe remembers of its years."""

from collections.abc import Sequence

from gmkit.record import Record

LONGEST = 500  # lines, which is about 80 years in full
LANDMARKS = ("succession", "split")


class Memory(Record):
    year: int  # the chronicle's first is 1
    kind: str
    text: str


def remembered(lines: Sequence[Memory]) -> tuple[Memory, ...]:
    """At most `LONGEST` lines. The oldest are forgotten first, and leaders and splits last of all."""
    if len(lines) <= LONGEST:
        return tuple(lines)
    first_to_go = sorted(range(len(lines)), key=lambda place: lines[place].kind in LANDMARKS)
    forgotten = set(first_to_go[: len(lines) - LONGEST])
    return tuple(line for place, line in enumerate(lines) if place not in forgotten)
