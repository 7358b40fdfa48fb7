"""The GM's copies of gmkit's notebooks."""

import json
from pathlib import Path

from gmkit.campaign import Campaign
from gmkit.campaign.disk import digest_of, write_whole
from gmkit.rules import shipped

EDITIONS = Path(__file__).with_name("editions.txt")  # the `edition` of each notebook that gmkit has ever shipped


def edition(notebook: bytes) -> str | None:
    """A digest of what the cells say, which running them does not change. A damaged notebook has none."""
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]
    except ValueError, LookupError, TypeError:
        return None
    digest = digest_of(json.dumps([each for each in cells if each]).encode())
    return digest and digest[:16]


def copy_notebooks(campaign: Campaign) -> None:
    """Give the campaign each notebook that it lacks, or has in an older edition. An edited one is left alone."""
    editions = set(EDITIONS.read_text(encoding="ascii").split())
    for source in shipped("notebooks").glob("*.ipynb"):
        copy, new = campaign.folder / "notebooks" / source.name, source.read_bytes()
        if not copy.exists() or (copy.is_file() and edition(copy.read_bytes()) in editions - {edition(new)}):
            write_whole(copy, new)
