"""A whole campaign as one JSON file. Whatever is exported can be imported, on any system."""

import json
import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import PurePosixPath
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from gmkit.campaign import database
from gmkit.campaign.records import KINDS
from gmkit.campaign.retired import Successors, read_records
from gmkit.campaign.store import Store
from gmkit.errors import GmkitError
from gmkit.record import explain
from gmkit.rolltables.formats import decode

LARGEST = 500_000_000  # bytes
FOLDERS = ("tables", "pages", "notebooks")
LONGEST_NAME = 255  # bytes, on any usual disk
WINDOWS = os.name == "nt"
# Windows allows their full-width forms, and `names.fold` takes those for the same, so references still hold.
_FULL_WIDTH = str.maketrans('<>:"\\|?*', "＜＞：＂＼｜？＊")


class _Heading(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", defer_build=True)
    application: Literal["gmkit"]
    format: int


class Export(_Heading):
    """`records` is by kind, and `files` holds the GM's own in base64."""

    records: dict[str, list[dict[str, Any]]]
    files: dict[str, bytes] = {}

    @classmethod
    def read(cls, data: bytes) -> Export:
        if len(data) > LARGEST:
            raise GmkitError(f"The file is larger than the limit of {LARGEST // 10**6} MB.")
        text = decode(data)
        try:
            if (version := _Heading.model_validate_json(text).format) > database.FORMAT:
                raise database.from_newer_gmkit("This export", f"it is in format {version}")
            return cls.model_validate_json(text)
        except ValidationError as error:
            problem = error.errors()[0]
            if problem["type"] in ("json_invalid", "model_type") or problem["loc"] == ("application",):
                raise GmkitError("This is not a whole gmkit export: it is cut short, or another file.") from error
            raise GmkitError(f"This is not a whole gmkit export. {explain(error)}") from error

    def saved(self) -> Successors:
        rows = [(kind, json.dumps(values)) for kind, each in self.records.items() for values in each]
        try:
            return read_records(rows, "This export", self.format)
        except database.DamagedError as error:
            raise GmkitError(f"This is not a whole gmkit export. {error.reason}") from error

    def write_files(self, store: Store) -> None:
        """Two names that this disk takes for one, such as a.txt and A.txt, are told apart by a number."""
        folder, written = store.files.folder, set[int]()
        for name, data in self.files.items():
            for file in _names_for(store.files.within(name, FOLDERS, spelt=_as_this_system_allows)):
                if not (folder / file).exists() or (folder / file).lstat().st_ino not in written:
                    store.write_file(file, data)
                    written.add((folder / file).lstat().st_ino)
                    break


def _as_this_system_allows(part: str) -> str:
    if WINDOWS:
        part = re.sub(r"[\x00-\x1f]", " ", part).translate(_FULL_WIDTH)
        part = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)|[. ]$", r"\g<0>_", part)
    while len(part.encode()) > LONGEST_NAME:
        name = PurePosixPath(part[:LONGEST_NAME] if len(PurePosixPath(part).suffix) > 20 else part)
        part = name.stem[:LONGEST_NAME][:-1] + name.suffix
    return part


def _names_for(file: str) -> Iterator[str]:
    path = PurePosixPath(file)
    yield file
    for number in count(2):
        yield str(path.with_stem(f"{path.stem[:50]} {number}"))


def export(store: Store) -> bytes:
    with store.transaction():
        records = {
            name: [each.model_dump(mode="json", exclude_defaults=True) for each in store.all(kind)]
            for kind, name in KINDS.items()
        }
        sizes = {file: (store.files.folder / file).stat().st_size for file in store.files.names(*FOLDERS)}
        _refuse_too_large(sum(sizes.values()) * 4 // 3, sizes)
        files: dict[str, bytes] = {}
        for file in sizes:
            as_text = os.fsencode(file).decode(errors="replace")  # a name on Linux can be any bytes
            files[next(name for name in _names_for(as_text) if name not in files)] = store.files.read(file) or b""
    whole = Export(application="gmkit", format=database.FORMAT, records=records, files=files)
    data = whole.model_dump_json(indent=1).encode()
    _refuse_too_large(len(data), sizes)
    return data


def _refuse_too_large(size: int, files: dict[str, int]) -> None:
    if size > LARGEST:
        largest = f" Its largest file is {max(files, key=files.__getitem__)}." if files else ""
        raise GmkitError(
            f"The export would take {size // 10**6:,} MB, and gmkit imports at most {LARGEST // 10**6} MB.{largest} "
            "Move some files out of the campaign, or copy its folder instead."
        )
