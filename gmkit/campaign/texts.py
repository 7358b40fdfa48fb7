"""A text that two have typed in at once."""

from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from gmkit.campaign.deltas import shared_ends


class _Edit(NamedTuple):
    """What stands in place of one stretch of the original."""

    start: int
    end: int
    words: str

    @classmethod
    def between(cls, was: str, now: str) -> _Edit:
        head, tail = shared_ends(was, now)
        return cls(head, len(was) - tail, now[head : len(now) - tail])


class Typed(NamedTuple):
    """A text before and after someone's typing."""

    before: str
    after: str

    def lost_from(self, text: str) -> list[str]:
        """The lines that the typing added, if a later `text` has nothing of the kind in their place."""
        old, now = set(self.before.splitlines()), set(text.splitlines())
        missing = [line for line in self.after.splitlines() if line.strip() and line not in old and line not in now]
        newer = list(now - old - set(self.after.splitlines()))[:50]
        return [line for line in missing if not get_close_matches(line[:500], [each[:500] for each in newer], 1)]


def merged(was: str, mine: str, theirs: str) -> str:
    """Two edits of the same text as one. Where they overlap, both are kept, unless one already holds the other."""
    if theirs in (was, mine) or mine == was:
        return _merged_stretch(was, mine, theirs)
    versions = [text.splitlines(keepends=True) for text in (was, mine, theirs)]
    in_mine, in_theirs = (_kept_lines(versions[0], other) for other in versions[1:])
    untouched = [(line, in_mine[line], in_theirs[line]) for line in in_mine if line in in_theirs]
    pieces = []
    starts: tuple[int, ...] = (0, 0, 0)
    for ends in [*untouched, tuple(map(len, versions))]:
        stretches = ("".join(lines[start:end]) for lines, start, end in zip(versions, starts, ends, strict=True))
        pieces += [_merged_stretch(*stretches), *versions[0][ends[0] : ends[0] + 1]]
        starts = tuple(end + 1 for end in ends)
    return "".join(pieces)


def _kept_lines(was: list[str], now: list[str]) -> dict[int, int]:
    """Where each line that has not changed now is. A blank one could be any other, and so does not count."""
    blocks = SequenceMatcher(None, was, now).get_matching_blocks()
    return {old + step: new + step for old, new, size in blocks for step in range(size) if was[old + step].strip()}


def _merged_stretch(was: str, mine: str, theirs: str) -> str:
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
