"""Two tables that triggers keep like the records, so that finding someone never means reading everyone.

`names` has a row for each person, tribe and fight. `members` says who is in which tribe or fight.
"""

PEOPLE = "kind IN ('person', 'dandanon')"
_NAMED = "kind IN ('person', 'dandanon', 'tribe', 'fight')"
_GROUPS = "kind IN ('tribe', 'fight')"
_MARKS = ("sick_days", "dosed", "painted", "inspired")  # a save leaves out each that does not apply


def _data(row: str) -> str:
    """A garbled record counts as empty here. It is for `database.examine` to report."""
    return f"CASE WHEN json_valid({row}.data) THEN {row}.data ELSE '{{}}' END"


def _field(path: str) -> str:
    return f"json_extract(data, '$.{path}')"


def _add_names(row: str, source: str = "") -> str:
    """`key` is the name folded. SQL can fold only plain ASCII as Python does, so any other name has no key."""
    folded = "replace(replace(replace(replace(lower(name), ' ', ''), '-', ''), '_', ''), '`', '''')"
    marked = " OR ".join(f"{_field(mark)} IS NOT NULL" for mark in _MARKS)
    return f"""
        INSERT INTO names
        SELECT kind, id, name, CASE WHEN name NOT GLOB '*[^ -~]*' THEN {folded} END,
            alive, beast, mending, sick, noted
        FROM (
            SELECT kind, id, coalesce({_field("name")}, {_field("tribe.name")}, '') AS name,
                {_field("hp")} IS NOT 0 AS alive,
                {_field("beast")} IS 1 AS beast,
                {_field("hp")} > 0 AND ({_field("hp")} < {_field("max_hp")} OR {marked}) AS mending,
                {_field("sick_days")} IS NOT NULL AS sick,
                {_field("notes")} IS NOT NULL AS noted
            FROM (SELECT {row}.kind AS kind, {row}.id AS id, {_data(row)} AS data {source} LIMIT -1 OFFSET 0)
            LIMIT -1 OFFSET 0
        )
    """  # an OFFSET makes SQLite work a subquery out once, and not again for each use of its columns


def _entries(row: str) -> str:
    return f"json_each({_data(row)}, CASE {row}.kind WHEN 'tribe' THEN '$.members' ELSE '$.combatants' END)"


_PERSON = "CASE type WHEN 'object' THEN json_extract(value, '$.id') ELSE value END"
_WERE_IN, _ARE_IN = (f"SELECT {_PERSON} AS person FROM {_entries(row)}" for row in ("old", "new"))
_JOIN = "INSERT INTO members SELECT DISTINCT person, new.kind, new.id FROM ({}) WHERE person IS NOT NULL;"
_LEAVE = "DELETE FROM members WHERE kind = old.kind AND id = old.id AND person IN ({});"
_NAME = f"{_add_names('new')};"
_UNNAME = "DELETE FROM names WHERE kind = old.kind AND id = old.id;"
_REGROUP = _LEAVE.format(f"{_WERE_IN} EXCEPT {_ARE_IN}") + _JOIN.format(f"{_ARE_IN} EXCEPT {_WERE_IN}")

STATEMENTS = [
    "CREATE TABLE names (kind TEXT, id TEXT, name TEXT, key TEXT, alive, beast, mending, sick, noted,"
    " PRIMARY KEY (kind, id)) WITHOUT ROWID",
    "CREATE INDEX names_by_key ON names (key)",
    *(f"CREATE INDEX names_{mark} ON names (kind, id) WHERE {mark}" for mark in ("mending", "sick", "noted")),
    "CREATE TABLE members (person TEXT, kind TEXT, id TEXT, PRIMARY KEY (person, kind, id)) WITHOUT ROWID",
    f"CREATE TRIGGER add_name AFTER INSERT ON records WHEN new.{_NAMED} BEGIN {_NAME} END",
    f"CREATE TRIGGER change_name AFTER UPDATE ON records WHEN new.{_NAMED} BEGIN {_UNNAME} {_NAME} END",
    f"CREATE TRIGGER drop_name AFTER DELETE ON records WHEN old.{_NAMED} BEGIN {_UNNAME} END",
    f"CREATE TRIGGER add_members AFTER INSERT ON records WHEN new.{_GROUPS} BEGIN {_JOIN.format(_ARE_IN)} END",
    f"CREATE TRIGGER change_members AFTER UPDATE ON records WHEN new.{_GROUPS} BEGIN {_REGROUP} END",
    f"CREATE TRIGGER drop_members AFTER DELETE ON records WHEN old.{_GROUPS} BEGIN {_LEAVE.format(_WERE_IN)} END",
    _add_names("records", f"FROM records WHERE {_NAMED}"),
    f"INSERT OR IGNORE INTO members SELECT {_PERSON}, kind, records.id FROM records, {_entries('records')}"
    f" WHERE {_GROUPS}",
]
"""They make the tables, and fill them from any records that an older save has."""
