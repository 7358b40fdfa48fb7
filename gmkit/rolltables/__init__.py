"""Roll tables, and reading and writing their formats."""

from gmkit.rolltables.reading import read_table, read_tables
from gmkit.rolltables.table import Entry, RollTable

__all__ = ["Entry", "RollTable", "read_table", "read_tables"]
