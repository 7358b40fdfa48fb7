"""Where a table can be read in two ways, the GM is asked. The answers are kept beside its file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gmkit.errors import GmkitError

KEYWORDS = ("headings", "odds", "group", "wrapped", "dice")
EVERY_TABLE = ""
Answers = Mapping[str, Mapping[str, Any]]
"""For each table of a file, or for `EVERY_TABLE`, an answer by keyword."""


class QuestionError(GmkitError):
    """A table that cannot be read until a `question` is answered. `options` has each answer, by its words."""

    def __init__(self, where: str, table: str, keyword: str, question: str, options: Mapping[str, Any]) -> None:
        self.table, self.keyword, self.question, self.options = table, keyword, question, dict(options)
        ways = " or ".join(f"{keyword}={answer!r}" for answer in options.values()) or f"{keyword}='2D6'"
        super().__init__(f"{where}: {question} Answer in the Tables tool, or give {ways}.")


@dataclass(frozen=True)
class Asker:
    """The answers for one table."""

    where: str  # the file and the table, for a message
    table: str
    answers: Mapping[str, Any]

    def given(self, keyword: str) -> Any:
        """The answer, or None. It counts even where nothing would be asked."""
        return self.answers.get(keyword)

    def ask(self, keyword: str, question: str, options: Mapping[str, Any]) -> Any:
        if self.given(keyword) is None:
            raise QuestionError(self.where, self.table, keyword, question, options)
        return self.given(keyword)


def answers_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.answers")


def saved_answers(path: Path) -> dict[str, dict[str, Any]]:
    """The answers that are kept for a file. If they are missing or spoilt, the questions are asked again."""
    try:
        saved = json.loads(answers_path(path).read_bytes())
        return {table: dict(answers) for table, answers in saved.items()}
    except OSError, ValueError, TypeError, AttributeError, RecursionError:
        return {}
