"""The GM's pages, as Markdown files in the campaign's `pages/`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from gmkit.campaign.folder import Folder

if TYPE_CHECKING:
    from gmkit.campaign import Campaign


class Page(NamedTuple):
    name: str
    text: str
    aliases: tuple[str, ...] = ()


class Pages:
    def __init__(self, campaign: "Campaign") -> None:
        self.campaign = campaign
        self.folder = Folder(campaign.store, "pages")
        self._read: dict[str, tuple[object, Page]] = {}

    def __iter__(self) -> Iterator[Page]:
        """A page is the same object until its file changes."""
        for file, signature in self.folder.signatures.items():
            if self._read.get(file, (None,))[0] != signature:
                self._read[file] = signature, Page(file[:-3], (self.folder.path / file).read_text(encoding="utf-8"))
            yield self._read[file][1]

    def write(self, name: str, text: str) -> None:
        with self.campaign.action(f"Write {name}"):
            self.campaign.store.write_file(f"pages/{name}.md", text.encode())
