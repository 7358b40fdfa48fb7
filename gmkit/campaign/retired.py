"""The kinds of record that older formats had, and what each becomes in a save, a backup or an export."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pydantic import ValidationError

from gmkit.campaign import database
from gmkit.campaign.pages import file_name
from gmkit.campaign.records import KINDS, Saved, Staged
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


RETIRED: dict[str, Callable[[dict[str, Any]], Successors]] = {"adventure": _adventure_as_a_page}
"""By the old kind's name. Each takes the record's values, and gives the same for the same."""


def successors(kind: str, data: str | None) -> Successors:
    return Successors() if data is None else RETIRED[kind](json.loads(data))


def read_records(rows: Iterable[tuple[str, str]], source: str) -> Successors:
    """Today's records, from the kind and the JSON of each of any format. `source` is what a message calls the file."""
    kinds = {name: kind for kind, name in KINDS.items()}
    records: list[Saved] = []
    files: dict[str, bytes] = {}
    for name, data in rows:
        if name not in kinds and name not in RETIRED:
            raise database.from_newer_gmkit(source, f"this one does not know its records of “{name[:40]}”")
        try:
            found = successors(name, data) if name in RETIRED else Successors((kinds[name].model_validate_json(data),))
        except ValidationError as error:
            raise database.unreadable(source, error) from error
        records += found.records
        files |= found.files
    return Successors(tuple(records), files)
