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
STORY = "in "
END = "~"  # it sorts after every id
_NTH = "SELECT line FROM filed WHERE under = ? AND line BETWEEN ? AND ? ORDER BY line DESC LIMIT 1 OFFSET ?"


def in_fight(fight: str) -> str:
    """What a fight's lines are filed under."""
    return STORY + fight


def id_at(time: datetime) -> str:
    """It sorts before the ids of that moment."""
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
    if among and (oldest := store.query(_NTH, under, first, last, among - 1)):
        [(first,)] = oldest
    sql = """
        SELECT data FROM filed CROSS JOIN records ON kind = 'journal' AND id = line
        WHERE under = ? AND line BETWEEN ? AND ?
            AND json_extract(data, '$.kind') NOT IN (SELECT value FROM json_each(?))
        ORDER BY line DESC LIMIT ?
    """
    rows = store.query(sql, under, first, last, json.dumps(list(without)), -1 if most is None else most)
    return [store.parse(Line, "", data) for (data,) in rows]


def fights(store: Store, most: int, first: str, last: str) -> dict[str, str]:
    """The id of each fight's latest line from `first` to `last`, by the fight's id, newest first."""
    sql = """
        WITH RECURSIVE fights (name) AS (
            SELECT ?1 UNION ALL
            SELECT (SELECT min(under) FROM filed WHERE under > name AND under < ?1 || '~') FROM fights WHERE name > ''
        )
        SELECT name, (SELECT max(line) FROM filed WHERE under = name AND line BETWEEN ?2 AND ?3) AS latest
        FROM fights WHERE name > ?1 ORDER BY latest DESC LIMIT ?4
    """
    return {under.removeprefix(STORY): id for under, id in store.query(sql, STORY, first, last, most) if id}


def latest_before(store: Store, id: str = END) -> str | None:
    found: str | None = store.query("SELECT max(id) FROM records WHERE kind = 'journal' AND id < ?", id)[0][0]
    return found


def _earliest_from(store: Store, id: str) -> str:
    return str(store.query("SELECT min(id) FROM records WHERE kind = 'journal' AND id >= ?", id)[0][0])


def next_id(store: Store) -> str:
    """Lines keep their order, even if the clock is put back a little."""
    id = new_id()
    latest = latest_before(store, id_at(time_of(id) + BREAK))
    if latest is None or latest < id:
        return id
    moment = id_at(time_of(latest) + timedelta(milliseconds=1))
    return moment + id[len(moment) :]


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
