"""One version of a record, stored as its difference from another. This keeps the steps of undo small."""

import struct
import zlib
from bisect import bisect_left
from typing import AnyStr

_ENDS = struct.Struct("<II")


def _shared[AnyStr: (bytes, str)](a: AnyStr, b: AnyStr) -> int:
    """The length of their common start."""
    lengths = range(1, min(len(a), len(b)) + 1)
    return bisect_left(lengths, True, key=lambda length: a[:length] != b[:length])


def shared_ends[AnyStr: (bytes, str)](a: AnyStr, b: AnyStr) -> tuple[int, int]:
    """How much two versions share at their start, and then at their end."""
    head = _shared(a, b)
    return head, _shared(a[head:][::-1], b[head:][::-1])


def between(here: str | None, other: str | None) -> bytes | None:
    """What it takes to get `other` from `here`. None stands for a record that does not exist."""
    if other is None:
        return None
    have, want = (here or "").encode(), other.encode()
    head, tail = shared_ends(have, want)
    packer = zlib.compressobj(zdict=have[head : len(have) - tail])
    return _ENDS.pack(head, tail) + packer.compress(want[head : len(want) - tail]) + packer.flush()


def apply(here: str | None, delta: bytes | None) -> str | None:
    """The other version. A delta that is damaged raises ValueError."""
    if delta is None:
        return None
    have = (here or "").encode()
    try:
        head, tail = _ENDS.unpack_from(delta)
        unpacker = zlib.decompressobj(zdict=have[head : len(have) - tail])
        middle = unpacker.decompress(delta[_ENDS.size :])
    except (struct.error, zlib.error) as error:
        raise ValueError(error) from error
    if not unpacker.eof:
        raise ValueError("it is cut short")
    return (have[:head] + middle + have[len(have) - tail :]).decode()
