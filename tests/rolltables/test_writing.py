import csv
import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import Dice, Rules, read_table
from gmkit.rolltables import Entry, RollTable
from gmkit.rolltables.reading import parse_tables, pick
from gmkit.rolltables.writing import write_frame, write_table

SUFFIXES = [".csv", ".xlsx", ".md"]
PIECES = [
    "=1+1",
    "'",
    "-",
    "None",
    "007",
    "1-5",
    "|",
    "*",
    "_",
    "`",
    "<b>",
    "&amp;",
    "\\",
    '"',
    ",",
    ";",
    " ",
    "é",
    "[a](b)",
    "[[x]]",
    "2d6",
    "a\nb",
]
cells = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join).map(str.strip).filter(bool)


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=4))
def test_a_table_reads_back_the_same(suffix, texts):
    entries = tuple(Entry(2 * i + 1, 2 * i + 2, {"Who": a, "Why": b}) for i, (a, b) in enumerate(texts))
    table = RollTable("Mine", Dice(f"d{2 * len(texts)}"), entries)
    assert pick(parse_tables(write_table(table, suffix), f"Mine{suffix}"), "Mine") == table


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_open_ends_and_built_in_tables_read_back_the_same(suffix, tmp_path):
    (tmp_path / "a.csv").write_text("2d6,Mood\n3 or less,Sour\n4-11,Flat\n12+,Sweet")
    for table in (read_table(tmp_path / "a.csv"), Rules().table("Forest encounters")):
        table.save(tmp_path / f"b{suffix}")
        assert read_table(tmp_path / f"b{suffix}") == table


def test_a_cell_that_starts_with_an_equals_sign_stays_text():
    frame = pd.DataFrame({"name": ["=SUM(A1)"], "hp": [-3]})
    sheet = openpyxl.load_workbook(io.BytesIO(write_frame(frame, "x", ".xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("=SUM(A1)", "s"), (-3, "n")]
    assert list(csv.reader(write_frame(frame, "x", ".csv").decode("utf-8-sig").splitlines()))[1] == ["'=SUM(A1)", "-3"]
