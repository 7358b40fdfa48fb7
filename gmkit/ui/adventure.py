"""The Adventure tool: the campaign's pages, to read, play and write, with the party's grid beside them."""

from base64 import b64encode
from itertools import groupby
from pathlib import Path
from typing import Any

from gmkit import hominid, render
from gmkit.campaign import pictures
from gmkit.campaign.pages import file_name, readable
from gmkit.campaign.relations import taken_names
from gmkit.campaign.store import new_id
from gmkit.campaign.texts import Typed
from gmkit.errors import GmkitError
from gmkit.hominid import Scene
from gmkit.hominid.health import stage
from gmkit.names import find, match
from gmkit.page import Page, Section
from gmkit.ui.buttons import Notice, button, link
from gmkit.ui.choices import Choice
from gmkit.ui.connection import Download
from gmkit.ui.tool import Tool


class AdventureTool(Tool):
    """Its value is the `hominid.Scene` on show, or the page if all of that is."""

    title, parts = "Adventure", ("grid", "reader")
    adventure = Choice(str, "", lambda tool, name: tool.campaign.pages[name].name, bookmark=True)  # a page
    scene = Choice(str, "", bookmark=True)
    whole = Choice(bool, False, bookmark=True)
    editing = Choice(bool, False)
    listing = Choice(bool, False)
    sitting = Choice(str, "")  # it names one stay in the editor, whatever the page comes to be called
    typed: Typed | None = None

    def choose(self, values: Any) -> None:
        """A scene must be on the page that is chosen with it."""
        if scene := values.get("scene"):
            page = self.campaign.pages[values["adventure"]] if values.get("adventure") else self.page
            values = {**values, "scene": find(scene, page.scenes if page else [], "scene")}
        super().choose(values)

    @property
    def page(self) -> Page | None:
        """The one that is chosen, or else the one being played, or else the only one."""
        pages, playing = self.campaign.pages, self.campaign.world.scene
        if self.adventure and (chosen := pages.get(pages.now_called(self.adventure))):
            return chosen
        if playing and playing[0] in pages:
            return pages[playing[0]]
        return next(iter(pages)) if len(pages) == 1 else None

    @property
    def section(self) -> Section | None:
        """A page with rolls or fights is stepped through. Any other shows whole, until a scene is chosen."""
        if (page := self.page) is None or self.whole:
            return None
        playing = self.campaign.world.scene
        if name := match(self.scene, page.scenes, exactly=True):
            return page.scenes[name]
        if playing and playing[0] == page.name and playing[1] in page.scenes:
            return page.scenes[playing[1]]
        is_played = any(code.kind != "dice" for each in page.scenes.values() for code in each.codes)
        return page.sections[1] if is_played else None

    def shown(self) -> Scene | Page | None:
        page, section = self.page, self.section
        return Scene.read(page, section) if page and section else page

    def fingerprint(self, shown: object) -> object:
        return self.page, self.section and self.section.name

    def view(self) -> dict[str, Any]:
        campaign, rules = self.campaign, self.rules
        page, section = self.page, self.section
        listed = sorted(campaign.pages, key=lambda each: each.folder) if self.listing or not page else []
        return {
            "page": None if self.listing else page,
            "section": section,
            "folders": {folder: list(pages) for folder, pages in groupby(listed, lambda each: each.folder)},
            "has_disease": "The Disease" in campaign.pages,
            "is_playing": page and section and campaign.adventures.playing(page.name, section.name),
            "mentions": self.mentions("page", page.name) if page else [],
            "sick": [(each, stage(each, rules)) for each in campaign.people.sick()],
            "overwritten": self._overwritten(page),
            "has_party": len(campaign.party) > 0,
            "largest_picture": pictures.LARGEST,
        }

    def _overwritten(self, page: Page | None) -> list[str]:
        """The lines that were typed here and have since gone from the file, other than by undo."""
        if not page or not self.typed or self.campaign.store.history(1, undone=True):
            return []
        return self.typed.lost_from(page.text)

    def show(self, name: str, scene: str = "", *, editing: bool = False) -> None:
        """Open a page, at a scene if it has that one."""
        with self.desk.changing(), self.campaign.store.transaction():
            page = self.campaign.pages[name]
            scene = (match(scene, page.scenes) or "") if scene else ""
            self.choose({"adventure": page.name, "scene": scene, "whole": False, "editing": editing, "listing": False})
            self.sitting, self.typed = new_id(), None

    # Going about

    @link
    def open_page(self, name: str) -> None:
        self.show(name)

    @link
    def open_scene(self, scene: str) -> None:
        """With "" the whole page shows."""
        self.choose({"adventure": self._open().name, "scene": scene, "whole": not scene})
        self.desk.tool("grid").reset()

    @link
    def list_pages(self) -> None:
        self.listing, self.editing = True, False

    @link
    def begin(self, name: str, scene: str) -> None:
        self.campaign.adventures.begin(name, scene)

    @link
    def cure(self) -> str:
        cured = [each.name for each in self.campaign.journey.cure() if each.alive]
        return f"Cured: {', '.join(cured)}." if cured else "None of the living is sick."

    def _open(self) -> Page:
        if (page := self.page) is None:
            raise GmkitError("No page is open.")
        return page

    # Making pages

    @link
    def add_disease(self) -> str:
        disease = hominid.the_disease(taken=taken_names(self.campaign), rules=self.rules)
        added = self.campaign.adventures.add(disease)
        self.show("The Disease")
        return f"The Disease is {'ready, with its tribes and characters' if added else 'here already'}."

    @button
    def new_page(self, name: str = "") -> None:
        self.show(self.campaign.pages.new(name.strip() or "New page").name, editing=True)

    @button
    def new_adventure(self, name: str = "") -> None:
        outline = Path(__file__).with_name("outline.md").read_text(encoding="utf-8")
        self.show(self.campaign.pages.new(name.strip() or "New adventure", outline).name, editing=True)

    @link
    def copy(self, name: str) -> str:
        self.show(self.campaign.pages.copy(name).name)
        return f"This is the copy, {self.adventure}."

    # Changing them

    @link
    def edit(self, editing: bool = True) -> None:
        page = readable(self._open()) if editing else self.page
        self.choose({"adventure": page.name if page else "", "editing": editing})
        if editing:
            self.sitting = new_id()

    @button
    def write(self, page: str, text: str, was: str | None = None) -> None:
        """`was` is the text as this window last knew it."""
        with self.campaign.action(f"Write {page}", run=f"{self.desk.window} {page}"):
            theirs = self.page.text if self.page else ""
            saved = self.campaign.pages.write(page, text, was=was)
        if was is not None and not (self.typed and self.typed.lost_from(theirs)):
            self.typed = Typed(self.typed.before if self.typed else was, saved.text)

    @link
    def put_back(self, wanted: bool = True) -> None:
        """Bring back what was typed here, after an editor with an older copy has saved over it."""
        if wanted and self.typed:
            self.campaign.pages.write(self._open().name, self.typed.after, was=self.typed.before)
        self.typed = None

    @button
    def rename(self, old: str, name: str) -> None:
        self.adventure = self.campaign.pages.rename(old, name).name

    @button
    def add_picture(self, filename: str, data: bytes, line: int | None = None) -> str:
        """It goes after the paragraph in the caret's line, or else at the end of the page."""
        with self.campaign.action(f"Add a picture to {self._open().name}"):
            file = self.campaign.pictures.add(filename, data)
            page = readable(self._open())
            self.campaign.pages.write(page.name, page.with_paragraph(f"![[{file}]]", line))
        return f"{file} is in the page."

    @link
    def delete(self, name: str) -> Notice:
        self.campaign.pages.delete(name)
        self.editing = False
        return self.with_undo(f"{name} is deleted.")

    @link
    def print_page(self, name: str, suffix: str) -> Download:
        page, store = readable(self.campaign.pages[name]), self.campaign.pictures
        filename = file_name(page.name) + suffix
        if suffix == ".md":
            return Download(filename, page.text.encode())
        files = {link.name: store.get(link.name, page.folder) for each in page.sections for link in each.pictures}
        sources = {name: b64encode(store.webp(file)).decode() for name, file in files.items() if file}
        return Download(filename, render.draw("paper.html", cards=[page], options={"sources": sources}).encode())
