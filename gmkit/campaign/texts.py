"""A text that two have typed in at once."""

from typing import NamedTuple

from gmkit.campaign.deltas import shared_ends


class _Edit(NamedTuple):
    """What stands in place of one stretch of the original."""

    start: int
    end: int
    words: str

    @classmethod
    def between(cls, was: str, now: str) -> "_Edit":
        head, tail = shared_ends(was, now)
        return cls(head, len(was) - tail, now[head : len(now) - tail])


def merged(was: str, mine: str, theirs: str) -> str:
    """Two edits of the same text as one. Where they overlap, both are kept, unless one already holds the other."""
    if theirs in (was, mine):
        return mine
    if mine == was:
        return theirs
    first, second = sorted([_Edit.between(was, theirs), _Edit.between(was, mine)], key=lambda edit: edit.start)
    if first.end < second.start:
        middle = first.words + was[first.end : second.start] + second.words
    elif second.words in first.words or first.words in second.words:
        middle = max(first.words, second.words, key=len)
    else:
        middle = first.words + second.words
    return was[: first.start] + middle + was[max(first.end, second.end) :]
