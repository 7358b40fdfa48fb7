"""The journal as a DataFrame."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

lazy import pandas as pd

from gmkit.campaign.records import Line

COLUMNS = ["time", "date", "kind", "who", "target", "skill", "chance", "roll", "success", "damage", "text"]
COLUMNS += ["weapon", "food", "fight", "round", "place", "season", "day", "title", "public", "about", "id"]
NUMBERS = ["chance", "roll", "damage", "food", "round", "season", "day"]


def _renamed(line: Line, people: Mapping[str, str]) -> Line:
    """With today's names, so that someone who has been renamed is still one group."""
    then, now = list(filter(None, [line.who, line.target])), [people.get(id) for id in line.about]
    names = {old: new for old, new in zip(then, now, strict=False) if new and old not in now}
    if not names:
        return line
    more = tuple(each._replace(who=names.get(each.who, each.who)) for each in line.more)
    return line.but(who=names.get(line.who, line.who), target=names.get(line.target, line.target), more=more)


def _rows(line: Line, fights: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    shared = {
        "time": line.time.replace(tzinfo=None),
        "date": line.date,
        "fight": fights.get(line.fight, line.fight),
        "round": line.round if line.fight else None,
    }
    row = {**line.facts, **{name: getattr(line, name, None) for name in COLUMNS if name != "weapon"}, **shared}
    yield row | {"weapon": line.skill} if line.kind == "blow" else row
    for each in line.more:
        text = f"{each.skill} {each.chance}%, rolled {each.roll}"
        further = row | each._asdict() | {"who": each.who or line.who, "damage": None, "text": text, "public": ""}
        yield further | {"kind": "defence", "target": line.who} if line.kind == "blow" else further


def of_lines(lines: Sequence[Line], fights: Mapping[str, str], people: Mapping[str, str]) -> pd.DataFrame:
    """`fights` and `people` have today's names, by id. Whatever does not apply to a row is missing."""
    names = {line.fight: line.title for line in lines if line.kind == "outcome"} | dict(fights)
    rows = [
        {name: None if value == "" else value for name, value in row.items()}
        for line in lines
        for row in _rows(_renamed(line, people), names)
    ]
    others = sorted({name for line in lines for name in line.facts}.difference(COLUMNS))
    frame = pd.DataFrame(rows, columns=[*COLUMNS, *others])
    return frame.astype({"time": "datetime64[ms]", "success": "boolean"} | dict.fromkeys(NUMBERS, "Int64"))
