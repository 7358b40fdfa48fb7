import datetime
import io
import json
import zipfile

import openpyxl
import pytest

from gmkit import GmkitError, read_table
from gmkit.rolltables.reading import parse_tables, pick

ROWS = [(1, 2, "Flint"), (3, 5, "Café, cold"), (6, 6, "None")]


def read(data, filename="loot.txt", name=None):
    found = parse_tables(data.encode() if isinstance(data, str) else data, filename)
    return pick(found, name or next(iter(found)))


def rows(table):
    return [(entry.low, entry.high, entry.text) for entry in table.entries]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for number, lines in enumerate(sheets):
        sheet = book.create_sheet(f"Part {number + 1}")
        for line in lines:
            sheet.append(line)
    book.save(data := io.BytesIO())
    return data.getvalue()


def foundry(key, formula="1d6", wrap="{}"):
    results = [{"range": [low, high], "weight": 1, key: wrap.format(text)} for low, high, text in ROWS]
    return json.dumps({"name": "Loot", "formula": formula, "results": results})


CSV = 'd6,Find\n1-2,Flint\n3-5,"Café, cold"\n6,None\n'
SAME = {
    "commas.csv": CSV,
    "semicolons.csv": "Roll;Find\r\n1-2;Flint\r\n3-5;Café, cold\r\n6;None",
    "tabs.csv": "01-02\tFlint\n03–05\tCafé, cold\n06\tNone",
    "marked.csv": CSV.encode("utf-8-sig"),
    "windows.csv": CSV.replace("-", "–").encode("cp1252"),
    "unicode.txt": CSV.replace(",F", "\tF").replace(',"', '\t"').replace(",N", "\tN").encode("utf-16"),
    "old mac.csv": CSV.replace("\n", "\r"),
    "titled.csv": 'Things in caves,,\n,,\n D6 , Find ,\n 1 - 2 , Flint ,\n,,\n3-5,"Café, cold",\n6,None,\n,,\n',
    "low and high.csv": 'Find,low,high\nFlint,1,2\n"Café, cold",3,5\nNone,6,6',
    "weights.csv": 'Find,Weight\nFlint,2\n"Café, cold",3\nNone,1',
    "total.csv": 'What,How often\nFind,Weight\nFlint,2\n"Café, cold",3\nNone,1\nTotal,6',
    "halves.csv": 'd6,Find,d6,Find\n1-2,Flint,6,None\n3-5,"Café, cold",,',
    "numbered.txt": "Loot\n1-2. Flint\n3-5. Café, cold\n6. None",
    "spaced.txt": "1-2 Flint\n3-5 Café, cold\n6 None",
    "note.md": "---\na: b\n---\n# Loot\nSome prose.\n\n| `dice: 1d6` | Find |\n|:-:|---|\n"
    "| **1-2** | Flint |\n| **3-5** | [Café](x.md), *cold* |\n| **6** | None |\n| | |\n\nMore.",
    "bare.md": "Roll | Find\n---|---\n1–2 | Flint\n3–5 | Café, cold\n6 | None",
    "book.xlsx": workbook([["Loot"], [], ["d6", "Find"], ["1-2", "Flint"], ["3-5", "Café, cold"], [6, "None"]]),
    "rolls last.csv": 'Flint,1-2\n"Café, cold",3-5\nNone,6',
    "faces.md": "|d6|Find|\n|-|-|\n|1, 2|Flint|\n|3, 4, 5|Café, cold|\n|6|None|",
    "no rule.txt": "| d6 | Find |\n| 1-2 | Flint |\n| 3-5 | Café, cold |\n| 6 | None |",
    "two to a line.txt": "1-2 Flint     6 None\n3-5 Café, cold",
    "wrapped.txt": "1-2. Flint\n3-5. Café,\n     cold\n6. None",
    "v12.json": foundry("text"),
    "points.json": foundry("text").replace("[1, 2]", "[1.0, 2.0]"),
    "v13 name.json": foundry("name", formula=""),
    "v13 description.json": foundry("description", wrap="<p><b>{}</b></p>"),
}


@pytest.mark.parametrize("filename", SAME)
def test_one_table_reads_the_same_however_it_is_written(filename, tmp_path):
    data = SAME[filename]
    (tmp_path / filename).write_bytes(data.encode() if isinstance(data, str) else data)
    table = read_table(tmp_path / filename)
    assert (rows(table), str(table.dice)) == (ROWS, "1D6")


@pytest.mark.parametrize(
    ("text", "dice", "lookups"),
    [
        ("01-95,Dust\n96–00,Gold", "1D100", {95: "Dust", 100: "Gold"}),
        ("2-6,Low\n7,Mid\n8-12,High", "2D6", {2: "Low", 12: "High"}),
        ("d12,Mood\n1-11,Calm\n12+,Wild", "1D12", {12: "Wild", 40: "Wild"}),
        ("1d6-4,Mood\n-3--1,Sour\n0,Flat\n1-2,Sweet", "1D6−4", {-2: "Sour", 0: "Flat"}),
        ("None\nN/A\n007", "1D3", {1: "None", 2: "N/A", 3: "007"}),
        ("d4 Who is there\n3 wolves\na bear\nnobody\n2 apes", "1D4", {1: "3 wolves", 4: "2 apes"}),
        ("Weather\n- Rain\n- Sun", "1D2", {1: "Rain"}),
        ("Weather\n=======\nRain\nSun", "1D2", {1: "Rain"}),
        ("d2,Monster,Min,Max\n1,Wolf,2,8\n2,Bear,1,2", "1D2", {2: "Bear · 1 · 2"}),
        ("2d6,Move\n6-,Miss\n7-9,Weak\n10+,Strong", "2D6", {2: "Miss"}),
        ("d10,Who\n0-4,Ug\n5-9,Og", "1D10−1", {0: "Ug"}),
        ("%,Who\n70%,Ug\n30%,Og", "1D100", {70: "Ug", 71: "Og"}),
        ("Monster,Frequency\nRat,Common\nElk,Rare", "1D2", {2: "Elk · Rare"}),
        ("|d2|A|\n|-|-|\n|1|See [[Loot|this]] now|\n|2|a|b|", "1D2", {1: "See [[Loot|this]] now", 2: "a | b"}),
        *((f"{headings}\n2-7,a\n8,b", "2D4", {8: "b"}) for headings in ("Wurf,Fund", "#,Find", ",Result")),
        ("- Rain\n- Sun, at last", "1D2", {2: "Sun, at last"}),
        ("d2,Who,Why\n1,Ug,Hunger\n2,Og,007", "1D2", {2: "Og · 007"}),
    ],
)
def test_ranges_dice_and_results_as_people_write_them(text, dice, lookups):
    table = read(text)
    assert (str(table.dice), {roll: table.lookup(roll).text for roll in lookups}) == (dice, lookups)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("d6,A\n1-2,a\n4-6,b", r"loot.txt.*gap.*rows 2 \(1–2\) and 3 \(4–6\)"),
        ("d6,A\n1-3,a\n3-6,b", r"overlap.*rows 2 \(1–3\) and 3 \(3–6\)"),
        ("d8,A\n1-3,a\n4-6,b", "gap.*7–8"),
        ("d6,A\n05-Jan,a\n6,b", "Row 2.*date"),
        (workbook([["d6", "A"], [datetime.datetime(2020, 1, 5), "a"], [6, "b"]]), "Row 2.*date"),
        ("d6,A\n5-1,a\n6,b", "backwards"),
        ("4-6,a\n7-9,b", "names no dice"),
        ("A,Weight\na,2\nb,lots", "Row 3.*weight"),
        ("1-2 Wolves\n3-5 Rats\n6Dragon", "Row 3.*not a roll"),
        ("Nothing,5\nWolves,3\nBear,1", "is Column 2 the odds"),
        *((f"{first},Flint\n2-7,a\n8,b", "mistyped roll") for first in ("1*", "l", "about 1", "Roll,Find\none")),
        *((f"{first} Flint\n2. a\n3. b\n4-8. c", "mistyped roll") for first in ("1*", "l.")),
        ("", "no table"),
        ('{"results": 3}', "not a Foundry"),
        (b"PK\x03\x04 broken", "not a readable"),
        (b"a" * 5_000_001, "larger than the limit"),
        ("a\n" * 100_002, "100,000 rows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_and_never_guessed_at(data, message):
    with pytest.raises(GmkitError, match=message):
        read(data)


def test_a_workbook_that_unpacks_too_large_is_refused():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/big.xml", bytes(51_000_000))
    with pytest.raises(GmkitError, match="unpacked"):
        read(data.getvalue(), "big.xlsx")


def test_one_bad_table_does_not_stop_the_others(tmp_path):
    path = tmp_path / "notes.md"
    path.write_text(
        "## Caves\n|d2|A|\n|-|-|\n|1|bat|\n|2|[[Pools]]|\n\n## Broken\n|d4|A|\n|-|-|\n|1|x|\n\n"
        "## Pools\n|d1|A|\n|-|-|\n|1|2d1 eels|"
    )
    assert read_table(path, name="caves").roll(roll=2).text == "2 eels"
    assert read_table(path, name="caves").lookup(2).text == "[[Pools]]"
    with pytest.raises(GmkitError, match=r"notes\.md, table “Broken”.*gap"):
        read_table(path, name="Broken")
    with pytest.raises(GmkitError, match=r"several tables.*Caves, Broken, Pools"):
        read_table(path)


def test_stacked_tables_and_sheets_are_told_apart():
    assert rows(read("Food\nd2,A\n1,nut\n2,egg\n\nDrink\nd2,A\n1,dew\n2,sap", "x.csv", "Drink")) == [
        (1, 1, "dew"),
        (2, 2, "sap"),
    ]
    assert read(workbook([[1, "a"], [2, "b"]], [[1, "c"], [2, "d"]]), "x.xlsx", "Part 2").lookup(2).text == "d"


def test_a_reference_finds_the_file_beside_it(tmp_path):
    (tmp_path / "a.txt").write_text("1. A [[Gems]] and 3d1+1 beads")
    (tmp_path / "gems.csv").write_text("d1,Gem\n1,ruby")
    assert read_table(tmp_path / "a.txt").roll(seed=1).text == "A ruby and 4 beads"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1. again [[loot]]", "loop"), ("1. " + "d6 " * 1001, "runs away")],
)
def test_a_loop_or_a_runaway_ends_in_an_error(text, cause):
    with pytest.raises(GmkitError, match=cause):
        read(text).roll(seed=1)


def test_dice_keep_their_plus_before_a_unit_and_bold_lines_name_tables():
    note = "**Rope**\n\n|d1|A|\n|-|-|\n|1|2d1+3ft|\n\n**Pole**\n\n|d1|A|\n|-|-|\n|1|1d1 x 10ft|"
    assert [read(note, "x.md", name).roll().text for name in ("Rope", "Pole")] == ["5ft", "10ft"]
