"""Adding a file of tables: the preview, which says what it will replace and asks what the reader cannot tell."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from gmkit.campaign.arrival import Arrival
from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.names import LONGEST_NAME, count, find, match, tidy, unused
from gmkit.rolltables import RollTable, formats
from gmkit.rolltables.questions import QuestionError
from gmkit.rules.tables import THE_FILE, Answers, OwnTable
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool

MOST_TABLES = 20


class Offered(NamedTuple):
    """A file in the preview."""

    filename: str
    data: bytes
    answers: Answers
    pasted: bool = False


def answer_to(question: QuestionError | None, keyword: str, option: str, dice: str) -> dict[str, Any]:
    """A tap on one of a question's options, or typed dice, as the keyword that the reader takes."""
    if question is None or question.keyword != keyword:
        raise GmkitError("That question has been answered already.")
    if not option and keyword == "dice":
        Dice(dice)
        return {keyword: dice.strip()}
    return {keyword: question.options[find(option, question.options, "answer", exactly=True)]}


def _unknown_links(table: RollTable) -> list[str]:
    unknown = []
    for reference in sorted(table.references):
        try:
            table.others(reference)
        except KeyError:
            unknown.append(reference)
        except GmkitError:  # the table is there, and has a problem of its own
            continue
    return unknown


class NewTable(Tool):
    title = "New table"
    name = Choice(Annotated[str, Field(max_length=LONGEST_NAME - len(".markdown"))], "")
    text = Choice(str, "")
    offered: Offered | None = None

    @property
    def arrival(self) -> Arrival:
        if (new := self.offered) is None:
            raise GmkitError("Preview the table first.")
        library, name = self.campaign.library, self.name.strip()
        return self.remembered(
            "arrival", (new, name), lambda: library.preview(new.filename, new.data, name=name, answers=new.answers)
        )

    def view(self) -> dict[str, Any]:
        view: dict[str, Any] = {"limit": formats.LARGEST_FILE, "arrival": None}
        if self.offered is None:
            return view
        arrival = self.arrival
        tables = sorted(arrival.tables.items(), key=lambda each: each[1].question is None)
        shown = dict(tables[:MOST_TABLES])
        earlier: Answers = {}
        for path in arrival.replaced_files:
            earlier |= self.rules.tables.answers(path)
        read = {name: own.table for name, own in shown.items() if isinstance(own.table, RollTable)}
        return view | {
            "arrival": arrival,
            "tables": shown,
            "links": {name: _unknown_links(table) for name, table in read.items()},
            "unused": next((table.skipped for table in read.values()), ()),
            "earlier": earlier,
            "usable": len(arrival.faults) < len(arrival.tables) + len(arrival.rows),
        }

    def _offer(self, offered: Offered) -> None:
        tidy(offered.filename, "A file's name")
        self.offered = offered

    def reconsider(self, own: OwnTable) -> None:
        """Ask about a table in the campaign again. Its answers stand until the new ones are saved."""
        answers = {key: said for key, said in self.rules.tables.answers(own.path).items() if key not in own.answered}
        self.reset("name")
        self._offer(Offered(self._file(own.path), formats.load(own.path), answers))

    def _file(self, path: Path) -> str:
        return path.relative_to(self.campaign.library.folder).as_posix()

    @button
    def preview(self, filename: str = "", data: bytes = b"") -> None:
        if filename:
            self._offer(Offered(filename, data, self._typed_name(filename)))
        elif self.text.strip():
            free = unused("New table", [path.stem for path in self.rules.tables.own])
            self._offer(Offered(f"{free}.txt", self.text.encode(), {}, pasted=True))
        else:
            raise GmkitError("Paste a table first, or choose a file.")

    def _typed_name(self, filename: str) -> Answers:
        """A file that is uploaded again keeps the name that was typed for its table, so that links still find it."""
        path = self.campaign.library.files.get(filename)
        said = self.rules.tables.answers(path).get(THE_FILE) if path and not self.name.strip() else None
        return {THE_FILE: said} if said else {}

    @button
    def answer_preview(self, about: str, keyword: str, option: str = "", dice: str = "") -> None:
        questions = {own.question.table: own.question for own in self.arrival.tables.values() if own.question}
        said = self.arrival.answers.get(about, {}) | answer_to(questions.get(about), keyword, option, dice)
        self._say({about: said})

    @link
    def take_back(self, about: list[str]) -> None:
        self._say({key: {} for key in about})

    def _say(self, answers: Answers) -> None:
        if self.offered:
            self.offered = self.offered._replace(answers=self.offered.answers | answers)

    @button
    def add(self, replace: bool = False) -> str:
        if self.offered and self.offered.pasted and self.offered.data != self.text.encode():
            self.preview()
        arrival, was_pasted = self.arrival, self.offered and self.offered.pasted
        file = self.campaign.library.accept(arrival, replace=replace)
        tool = self.desk.tool("tables")
        tool.open_table(next(iter(arrival.tables), None) or match(arrival.path.stem, self.rules.tables.lists))
        self.choose({"name": "", "text": "" if was_pasted else self.text})
        if faults := arrival.faults:
            return f"Saved as {file}, but {count(len(faults), 'row' if arrival.rows else 'table')} cannot be used yet."
        return f"Saved as {file}."

    @link
    def close_preview(self) -> None:
        self.offered = None
