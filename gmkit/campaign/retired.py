"""The kinds of record that older formats had, and what each becomes in a save, a backup or an export."""

import json
from collections.abc import Callable, Container, Iterable
from typing import Any, NamedTuple

from pydantic import ValidationError

from gmkit.campaign import ages, database
from gmkit.campaign.pages import file_name
from gmkit.campaign.records import KINDS, Line, RehearsedLine, Saved, Staged
from gmkit.hominid import Adventure


class Successors(NamedTuple):
    """What takes an old record's place. `files` is by path within the campaign."""

    records: tuple[Saved, ...] = ()
    files: dict[str, bytes] = {}


def _adventure_as_a_page(saved: dict[str, Any]) -> Successors:
    """Its notes go into their scenes, and its fights stay tied to it."""
    old = Adventure.model_validate(saved["adventure"])
    notes, fights = saved.get("notes", {}), saved.get("fights", {})
    new = old.but(scenes=[scene.but(notes=notes.get(scene.name, "")) for scene in old.scenes])
    battles = {battle.name: battle for scene in old.scenes for battle in scene.battles}
    staged = (Staged(id=id, page=old.name, words=str(battles[name])) for name, id in fights.items())
    return Successors(tuple(staged), {f"pages/{file_name(old.name)}.md": new.text.encode()})


def _log_line(values: dict[str, Any]) -> Successors:
    """It keeps its id, so its real time is that at which its fight was made."""
    fight, _, _ = str(values.get("id")).partition(":")
    return Successors((Line.model_validate(values | {"kind": "log", "fight": fight}),))


RETIRED: dict[str, Callable[[dict[str, Any]], Successors]] = {"adventure": _adventure_as_a_page, "line": _log_line}
"""By the old kind's name. Each takes the record's values, and gives the same for the same."""


def rehearsals_among(fights: Iterable[str | None]) -> set[str]:
    """The ids of the rehearsals, from the JSON of some fights."""
    return {str(values.get("id")) for values in map(json.loads, filter(None, fights)) if values.get("rehearsal")}


def successors(kind: str, data: str | None, rehearsals: Container[str] = ()) -> Successors:
    """An old line does not say whether its fight is one of the `rehearsals`, which stay out of the journal."""
    found = Successors() if data is None else RETIRED[kind](json.loads(data))
    match found.records:
        case [Line() as line] if line.fight in rehearsals:
            return Successors((RehearsedLine(**dict(line)),))
    return found


def read_records(rows: Iterable[tuple[str, str]], source: str, format: int) -> Successors:
    """Today's records, from the kind and JSON of each in some `format`. `source` is what a message calls the file."""
    kinds = {name: kind for kind, name in KINDS.items()}
    records: list[Saved] = []
    files: dict[str, bytes] = {}
    rows = list(rows)
    rehearsals = rehearsals_among(data for name, data in rows if name == "fight")
    for name, data in rows:
        if name not in kinds and name not in RETIRED:
            raise database.from_newer_gmkit(source, f"this one does not know its records of “{name[:40]}”")
        try:
            if name in RETIRED:
                found = successors(name, data, rehearsals)
            else:
                found = Successors((kinds[name].model_validate_json(data),))
        except ValidationError as error:
            raise database.unreadable(source, error) from error
        records += found.records
        files |= found.files
    gained = ages.gains(records) if format < 3 else {}
    grown = (each.but(**new) if (new := gained.get((type(each), each.id))) else each for each in records)
    return Successors(tuple(grown), files)
