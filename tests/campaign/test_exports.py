"""The limits of an export, and the names that its files get."""

import base64
import json
import os

import pytest

from gmkit import GmkitError
from gmkit.campaign import exports


def export_with(files):
    encoded = {name: base64.b64encode(data).decode() for name, data in files.items()}
    return json.dumps({"application": "gmkit", "format": 3, "records": {}, "files": encoded}).encode()


class Claiming(bytes):
    """A file that has a size without taking the memory."""

    def __len__(self):
        return self.size


def test_an_import_can_have_500_mb(campaign):
    data = Claiming(export_with({"pages/Ford.md": b"Mist"}))
    data.size = 500_000_001
    with pytest.raises(GmkitError, match=r"larger than the limit of 500 MB\."):
        campaign.files.import_json(data)
    data.size -= 1
    campaign.files.import_json(data)
    assert campaign.pages["Ford"].text == "Mist"


def test_an_export_that_would_be_too_large_says_by_how_much_without_reading_its_files(campaign, monkeypatch):
    monkeypatch.setattr(campaign.store.files, "read", lambda file: pytest.fail(f"{file} was read"))
    (film := campaign.folder / "pages" / "film.mp4").touch()
    os.truncate(film, 450_300_000)  # base64 takes a third more
    with pytest.raises(GmkitError, match=r"would take 600 MB, and gmkit imports at most 500 MB\..*pages/film\.mp4"):
        campaign.files.export_json()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"application": "gmkit", "form', "cut short, or another file"),
        (b"[1, 2]", "cut short, or another file"),
        (b'{"application": "other"}', "cut short, or another file"),
        (b'{"application": "gmkit", "format": 3}', r"export\. .*[Rr]ecords"),
    ],
)
def test_another_file_is_told_from_an_export_with_a_part_missing(data, message):
    with pytest.raises(GmkitError, match=message):
        exports.Export.read(data)


def test_fields_from_a_newer_gmkit_are_refused_by_40_characters_of_the_first():
    export = exports.Export(application="gmkit", format=3, records={"world": [{"m" * 50: 1, "moon": 2}]})
    with pytest.raises(GmkitError, match=f"its field “{'m' * 40}”"):
        export.saved()


def test_a_name_that_is_too_long_for_a_disk_is_cut_to_255_bytes_and_keeps_a_real_ending(campaign):
    names = {
        "a" * 252 + ".md": "a" * 252 + ".md",
        "b" * 253 + ".md": "b" * 252 + ".md",
        "c" * 300 + "." + "x" * 19: "c" * 235 + "." + "x" * 19,
        "d" * 250 + "." + "x" * 20: "d" * 249 + "." + "x" * 4,
    }
    campaign.files.import_json(export_with({f"notebooks/{name}": b"" for name in names}))
    found = sorted(path.name for path in (campaign.folder / "notebooks").iterdir())
    assert found == list(names.values())


def test_two_names_that_become_one_are_told_apart_by_a_number(campaign):
    files = {f"notebooks/{'a' * length}.md": str(length).encode() for length in (300, 301, 302)}
    campaign.files.import_json(export_with(files))
    assert {path.stem: path.read_text() for path in (campaign.folder / "notebooks").iterdir()} == {
        "a" * 252: "300",
        "a" * 50 + " 2": "301",
        "a" * 50 + " 3": "302",
    }


@pytest.mark.parametrize("name", ["pages", "elsewhere/" + "x" * 100])
def test_a_file_that_is_in_none_of_the_campaign_s_folders_is_refused(campaign, name):
    with pytest.raises(GmkitError, match=f"“{name[:80]}” lies outside"):
        campaign.files.import_json(export_with({name: b"Mist"}))
