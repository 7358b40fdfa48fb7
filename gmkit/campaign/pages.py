"""The GM's pages, as Markdown files in the campaign's `pages/`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from gmkit.campaign.database import explained
from gmkit.campaign.folder import Folder, Signatures
from gmkit.campaign.renaming import following
from gmkit.campaign.texts import merged
from gmkit.errors import GmkitError
from gmkit.names import fold, tidy, unknown, unused
from gmkit.page import Link, Page
from gmkit.person import Person
from gmkit.rolltables.formats import decode
lazy from gmkit.campaign.codes import Rolls, mistakes

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

LARGEST = 1_000_000  # bytes
# Some disks or links cannot have these. Their full-width forms stand in, which `names.fold` takes for the same.
_AWKWARD, _FULL_WIDTH = '<>:"\\|?*#^[]/', "＜＞：＂＼｜？＊＃＾［］／"


def file_name(name: str) -> str:
    """A name as one part of a path, on any disk."""
    name = re.sub(r"[\x00-\x1f]", "", name).translate(str.maketrans(_AWKWARD, _FULL_WIDTH))
    name = re.sub(r"^[.~]|\.$", lambda found: "．" if found[0] == "." else "～", name)
    name = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)  # Windows keeps these for itself
    return name.encode(errors="replace")[:240].decode(errors="ignore")


def _name_of(file: str) -> str:
    """The reverse, for a file's path without its ending."""
    readable = file.encode(errors="replace").decode()
    return readable.rpartition(".")[0].translate(str.maketrans(_FULL_WIDTH + "．～", _AWKWARD + ".~"))


class Pages:
    """A page is given by its name or an alias, with any folders before it. Each change is an action, and can be undone.

    Of two pages with one name, that nearer the top keeps it. The other's name has its folders.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.folder = Folder(campaign.store, "pages")
        self._signatures: Signatures = {}
        self._pages: dict[str, Page] = {}  # by file
        self._known: dict[str, Page] = {}  # by each name that it answers to, folded
        self._moved: dict[str, str] = {}  # the new name for each old one

    def _follow(self) -> None:
        """Read whatever has changed on the disk."""
        signatures = self.folder.signatures
        if signatures is self._signatures:
            return
        files = sorted((file for file in signatures if file.lower().endswith(".md")), key=nearest_first)
        pages: dict[str, Page] = {}
        known: dict[str, Page] = {}
        for file in files:
            name = _name_of(file.rpartition("/")[2])
            name = _name_of(file) if fold(name) in known else name
            name = unused(name, known) if fold(name) in known else name
            old = self._pages.get(file)
            is_current = old and old.name == name and self._signatures[file] == signatures[file]
            pages[file] = known[fold(name)] = old if old and is_current else self._read(name, file)
        for page in pages.values():
            for name in (*endings(_name_of(page.file)), *page.aliases):
                known.setdefault(fold(name), page)
        gone = {page.text: page.name for file, page in self._pages.items() if file not in pages}
        come = (page for file, page in pages.items() if file not in self._pages and page.text in gone)
        self._moved |= {gone[page.text]: page.name for page in come}
        self._signatures, self._pages, self._known = signatures, pages, known

    def now_called(self, name: str) -> str:
        """The name of a page that may have been renamed or moved, here or outside, since it was last looked at."""
        self._follow()
        for _ in self._moved:
            name = name if fold(name) in self._known else self._moved.get(name, name)
        return name

    def _read(self, name: str, file: str) -> Page:
        try:
            return Page(name, decode(self.folder.read(file, LARGEST)), file)
        except GmkitError as error:
            return Page(name, "", file, fault=str(error))

    def __iter__(self) -> Iterator[Page]:
        """A page is the same object until its file changes."""
        self._follow()
        return iter(self._pages.values())

    def __len__(self) -> int:
        return len(self.names)

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __repr__(self) -> str:
        return f"<Pages: {len(self)}>"

    @property
    def names(self) -> list[str]:
        return [page.name for page in self]

    @property
    def known(self) -> dict[str, Page]:
        """The pages by every name that they answer to, folded."""
        self._follow()
        return self._known

    def get(self, name: str) -> Page | None:
        return self.known.get(fold(name)) or self.known.get(fold(name.removeprefix("/").removesuffix(".md")))

    def __getitem__(self, name: str) -> Page:
        if (page := self.get(name)) is None:
            raise unknown(name, self.names, "page")
        return page

    def mentioning(self, name: str | Person) -> list[str]:
        """The names of the pages that link to someone or something."""
        links = self.campaign.links
        with self.campaign.store.transaction():
            return links.mentioning(links.target(Link(str(name))))

    def problems(self) -> list[str]:
        """Each mistake in a code, each picture that is missing, and each page that cannot be read."""
        with self.campaign.store.transaction():
            return [found for page in self for found in mistakes(page, self.campaign)]

    # Changing them

    def _own(self, name: str) -> Page | None:
        """The page that is really called so, where an alias is not enough."""
        page = self.get(name)
        names = [page.name, *endings(_name_of(page.file))] if page else []
        return page if fold(name.removesuffix(".md")) in map(fold, names) else None

    def _new_file(self, name: str) -> str:
        *folders, last = (part.strip() for part in name.removesuffix(".md").replace("\\", "/").split("/"))
        if {"", ".", ".."} & set(folders) or last in (".", ".."):
            raise GmkitError(f"“{name[:80]}” would lie outside the campaign's pages.")
        file = "/".join(file_name(tidy(part, "A page's name")) for part in [*folders, last]) + ".md"
        self.folder.check_inside(file)
        return file

    def _save(self, file: str, data: bytes | None) -> None:
        if data and len(data) > LARGEST:
            raise GmkitError(f"A page can have at most {LARGEST // 10**6} MB of text. Split it in two.")
        with explained(self.folder.path):
            self.campaign.store.write_file(f"pages/{file}", data)

    def write(self, name: str, text: str, *, was: str | None = None) -> Page:
        """Make or replace a page. Folders can come before its `name`, as in "People/Ug".

        `was` is the text from which the writer began. What has been changed in the file since then is kept as well.
        """
        with self.campaign.action(f"Write {tidy(name.rpartition('/')[2], 'The name of a page')}"):
            old = self._own(name if was is None else self.now_called(name))
            if old and was is not None:
                text = merged(was, text, readable(old).text)
            file = old.file if old else self._new_file(name)
            if not old or old.fault or text != old.text:
                self._save(file, text.encode(errors="replace"))
                if old:
                    Rolls(self.campaign, old.name).follow(old, self._at(file))
            return self._at(file)

    def _at(self, file: str) -> Page:
        self._follow()
        return self._pages.get(file) or self[_name_of(file)]  # a disk may spell a folder as it already had it

    def new(self, name: str, text: str = "") -> Page:
        """Make a page. If its name is taken, it gets a number."""
        with self.campaign.action(f"New page: {tidy(name, 'The name of a page')}"):
            return self.write(unused(name, self.known), text)

    def copy(self, name: str) -> Page:
        with self.campaign.action(f"Copy {self[name].name}"):
            page = readable(self[name])
            free = unused(_name_of(page.file.rpartition("/")[2]), self.known)
            self._save(file := str(PurePosixPath(page.folder, f"{file_name(free)}.md")), page.text.encode())
            return self._at(file)

    def rename(self, name: str, new_name: str) -> Page:
        """Links follow, and so do its fights and rolls. It stays in its folder, unless the new name has folders."""
        with self.campaign.action(f"Rename {self[name].name}"):
            old = readable(self[name])
            file = self._new_file(new_name)
            file = file if "/" in file else str(PurePosixPath(old.folder, file))
            if file == old.file:
                return old
            if self._own(_name_of(file.rpartition("/")[2] if "/" not in new_name else file)) not in (None, old):
                raise GmkitError(f"There is already a page called {new_name}.")
            with following(self.campaign, "page", old.name, file.removesuffix(".md")):
                data = self.folder.read(old.file, LARGEST)
                self._save(old.file, None)
                self._save(file, data)
                self.campaign.adventures.moved(old.name, self._at(file).name)
                Rolls(self.campaign, old.name).move_to(self._at(file).name)
            return self._at(file)

    def follow_person(self, old: str, new: str) -> None:
        """Someone's own page takes their new name, unless another has it."""
        if (own := self.get(old)) and own.name == old and new not in self:
            self.rename(old, file_name(new))

    def delete(self, name: str) -> None:
        """Its pictures and its fights stay."""
        with self.campaign.action(f"Delete {self[name].name}"):
            page = self[name]
            self._save(page.file, None)
            self.campaign.adventures.moved(page.name, None)
            Rolls(self.campaign, page.name).move_to(None)


def readable(page: Page) -> Page:
    if page.fault:
        raise GmkitError(page.fault)
    return page


def nearest_first(file: str) -> tuple[int, str]:
    return file.count("/"), file.casefold()


def endings(path: str) -> list[str]:
    """ "a/b/c", "b/c" and "c"."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]
