"""Roll tables, and reading and writing their formats."""

from gmkit.rolltables.entry import Entry
from gmkit.rolltables.questions import QuestionError
from gmkit.rolltables.reading import read_table, read_tables
from gmkit.rolltables.table import RollTable

__all__ = ["Entry", "QuestionError", "RollTable", "read_table", "read_tables"]
