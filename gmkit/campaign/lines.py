"""Finding some of the journal's lines without reading the rest.

The save files each line under everyone whom it is about, and under its fight or else under `STORY`.
"""

import json
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from gmkit.campaign.records import Line, time_of
from gmkit.campaign.store import Store, new_id

BREAK = timedelta(hours=5)  # with no line for this long, an evening is over
SIGNS_OF_PLAY = ("scene", "shown", "travel", "trade", "met")  # kinds of line, beside those of a fight under way
STORY = "in "
END = "~"  # it sorts after every id
_FILED = "subject = (SELECT number FROM subjects WHERE name = ?) AND line BETWEEN ? AND ?"


def in_fight(fight: str) -> str:
    """What a fight's lines are filed under."""
    return STORY + fight


def id_at(time: datetime) -> str:
    """No other id of that moment sorts before it."""
    return f"{max(round(time.timestamp() * 1000), 0):011x}"


def filed(
    store: Store,
    under: str,
    most: int | None = None,
    *,
    first: str = "",
    last: str = END,
    without: Collection[str] = (),
    among: int | None = None,
) -> list[Line]:
    """Up to `most` lines from the id `first` to `last`, newest first, `without` some kinds.

    With `among`, only that many of the newest are looked at.
    """
    nth = f"SELECT line FROM filed WHERE {_FILED} ORDER BY line DESC LIMIT 1 OFFSET ?"
    if among and (oldest := store.query(nth, under, first, last, among - 1)):
        [(first,)] = oldest
    sql = f"""
        SELECT data FROM filed CROSS JOIN records ON kind = 'journal' AND id = line
        WHERE {_FILED} AND json_extract(data, '$.kind') NOT IN (SELECT value FROM json_each(?))
        ORDER BY line DESC LIMIT ?
    """
    rows = store.query(sql, under, first, last, json.dumps(list(without)), -1 if most is None else most)
    return [store.parse(Line, "", data) for (data,) in rows]


def fights(store: Store, most: int, first: str, last: str) -> dict[str, str]:
    """The id of each fight's latest line from `first` to `last`, by the fight's id, newest first."""
    sql = """
        SELECT name, (SELECT max(line) FROM filed WHERE subject = number AND line BETWEEN ? AND ?) AS latest
        FROM subjects WHERE name > ? AND name < ? ORDER BY latest DESC LIMIT ?
    """
    rows = store.query(sql, first, last, STORY, STORY + END, most)
    return {name.removeprefix(STORY): id for name, id in rows if id}


def latest_before(store: Store, id: str = END) -> str | None:
    found: str | None = store.query("SELECT max(id) FROM records WHERE kind = 'journal' AND id < ?", id)[0][0]
    return found


def latest_of_play(store: Store) -> str | None:
    """The last line but for those of a fight before its first round, which preparing it can leave."""
    sql = """
        SELECT id FROM records WHERE kind = 'journal'
        AND (json_extract(data, '$.round') OR json_extract(data, '$.fight') IS NULL) ORDER BY id DESC LIMIT 1
    """
    return next((id for (id,) in store.query(sql)), None)


def _earliest_from(store: Store, id: str) -> str:
    return str(store.query("SELECT min(id) FROM records WHERE kind = 'journal' AND id >= ?", id)[0][0])


def next_id(store: Store) -> str:
    """The time in milliseconds, or just after the last line's. So lines keep their order if the clock is put back."""
    now = time_of(new_id())
    latest = latest_before(store, id_at(now + BREAK))
    return id_at(max(now, time_of(latest) + timedelta(milliseconds=1)) if latest else now)


def is_in_play(store: Store) -> bool:
    """Whether the journal has any sign of play, and not only of preparing, with no break since."""
    since = id_at(time_of(new_id()) - BREAK)
    sql = """
        SELECT 1 FROM records WHERE kind = 'journal' AND id >= ?
        AND (json_extract(data, '$.round') OR json_extract(data, '$.kind') IN (SELECT value FROM json_each(?)))
        LIMIT 1
    """
    return bool(store.query(sql, since, json.dumps(SIGNS_OF_PLAY)))


class Evening(NamedTuple):
    """A stretch of play with no break in it, by the ids of its first line and its last."""

    first: str
    last: str

    @property
    def began(self) -> datetime:
        return time_of(self.first)

    @property
    def ended(self) -> datetime:
        return time_of(self.last)

    @property
    def title(self) -> str:
        return f"{self.began:%A} {self.began.day} {self.began:%B %Y}"


def evening_of(store: Store, id: str) -> Evening:
    """The evening round a line that exists. It is found in strides as long as a break."""
    first = last = id
    while (earlier := _earliest_from(store, id_at(time_of(first) - BREAK))) < first:
        first = earlier
    while (later := latest_before(store, id_at(time_of(last) + BREAK) + END) or last) > last:
        last = later
    return Evening(first, last)
