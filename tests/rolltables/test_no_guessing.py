"""What GMs really have reads right, and what could be read in two ways gets a question."""

import datetime
import io
import itertools
import json
import zipfile
from collections import Counter

import openpyxl
import pytest

import gmkit
from gmkit import GmkitError, read_table
from gmkit.rolltables import QuestionError, read_tables
from gmkit.rolltables.questions import answers_path


@pytest.fixture
def saved(tmp_path):
    def save(data, filename="finds.txt"):
        (path := tmp_path / filename).write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


def outline(found):
    """Each table as its dice and its rows."""
    return {
        name: " | ".join([str(table.dice), *(f"{entry.span} {entry.text}" for entry in table.entries)])
        for name, table in found.items()
    }


MATS = "1D6 | 1–3 Reed mat | 4–5 Bone awl | 6 Amber bead"
ODDS = "1D100 | 1–70 Wolves | 71–95 Bear | 96–100 Mammoth"
FEN_AND_RIDGE = {"Fen": "1D6 | 1–4 Herons | 5–6 Eels", "Ridge": "1D4 | 1 Goats | 2–4 Eagles"}
CLEAR = [
    ("1-3\nReed mat\n4-5\nBone awl\n6\nAmber bead", MATS),
    ("d6\nResult\n1-3\nReed\nmat\n4-5\nBone\nawl\n6\nAmber bead", MATS),
    ("1-3\n4-5\n6\nReed mat\nBone awl\nAmber bead", MATS),
    ("1-3 Reed\nmat\n\n41\n\n4-5 Bone\n\nawl\n6 Amber\nbead", MATS),
    ("01-03|Reed mat\n04-05|Bone awl\n06|Amber bead", MATS),
    ("Reed mat 1-3\nBone awl 4-5\nAmber bead 6", MATS),
    ("Find,Chance\nReed mat,1-3\nBone awl,4-5\nAmber bead,6", MATS),
    ("Find,Odds\nReed mat,3 in 6\nBone awl,2 in 6\nAmber bead,1 in 6", MATS),
    (
        "1. A pit that is\n20 feet deep\n2. A hut of\nOld Marra's\n3. Crows",
        "1D3 | 1 A pit that is 20 feet deep | 2 A hut of Old Marra's | 3 Crows",
    ),
    ("Encounter,Chance (%)\nWolves,70\nBear,25\nMammoth,5", ODDS),
    ("100 gold\n500 gold", "1D2 | 1 100 gold | 2 500 gold"),
    ("3 wolves\n1 ape", "1D2 | 1 3 wolves | 2 1 ape"),
    ("```csv\nFind,Weight\nReed mat,3\nBone awl,2\nAmber bead,1\n```", MATS),
    ("#,Beast,Chance\n1,Wolves,70%\n2,Bear,25%\n3,Mammoth,5%", ODDS),
    ("1-3 Reed mat 6 Amber bead\n4-5 Bone awl", MATS),
    ("1, 2, 3 Reed mat\n4 or 5: Bone awl\n6 ....... Amber bead", MATS),
    ("d6,Find,,Note to self\n1-3,Reed mat,,\n4-5,Bone awl,,ask Ug\n6,Amber bead,,", MATS),
    ("d6 Finds\n1-3 Reed mat\n42\nCHAPTER 3\n\nd6 Finds\n4-5 Bone awl\n6 Amber bead", {"Finds": MATS}),
    ("Roll,1,2,3,4\nSky,Rain,Snow,Fog,Sun", "1D4 | 1 Rain | 2 Snow | 3 Fog | 4 Sun"),
    ("2 things\n1. Rope\n2. Net", {"2 things": "1D2 | 1 Rope | 2 Net"}),
    ("2d6\n6- Miss\n7-9 Weak\n10+ Strong", "2D6 | 6 or less Miss | 7–9 Weak | 10+ Strong"),
    ("A bear\n2 wolves\nElk", "1D3 | 1 A bear | 2 2 wolves | 3 Elk"),
    ("2 wolves\nA bear\n3 apes", "1D3 | 1 2 wolves | 2 A bear | 3 3 apes"),
    ("%,Encounter\n70,Wolves\n25,Bear\n5,Mammoth", ODDS),
    ("Wolves,70%\nBear,25%\nMammoth,5%", ODDS),
    ("70% Wolves\n25% Bear\n5% Mammoth", ODDS),
    ("- Wolves (70%)\n- Bear (25%)\n- Mammoth (5%)", ODDS),
    ("01-70% Wolves\n71-95% Bear\n96-00% Mammoth", ODDS),
    ("Weight,Result\n0.5,Hail\n1,Sleet\n2,Mist", "1D7 | 1 Hail | 2–3 Sleet | 4–7 Mist"),
    ("Item,Weight (kg)\nKnife,1\nTusk,40", "1D2 | 1 Knife · 1 | 2 Tusk · 40"),
    ("Region,d6,Find\nFen,1-4,Herons\n,5-6,Eels\nRidge,1,Goats\n,2-4,Eagles".replace("d6", "Roll"), FEN_AND_RIDGE),
    ("Find,Fen,Ridge\nHerons,1-4,—\nEels,5-6,\nGoats,-,1\nEagles,,2-4", FEN_AND_RIDGE),
    (
        "Region,Chance,Find\nFen,60,Herons\nFen,40,Eels\nRidge,70,Goats\nRidge,30,Eagles",
        {"Fen": "1D100 | 1–60 Herons | 61–100 Eels", "Ridge": "1D100 | 1–70 Goats | 71–100 Eagles"},
    ),
]
NOTES = [
    ("| Bird |\n|---|\n| Heron |\n| Crane |\n^birds", "1D2 | 1 Heron | 2 Crane"),
    ("1. Sun\n2. Rain\n3-6. Fog", "1D6 | 1 Sun | 2 Rain | 3–6 Fog"),
    ("1. Sun %%too kind?%%\n%%\n9. Snow\n%%\n2. Rain\n   - heavy", "1D2 | 1 Sun | 2 Rain - heavy"),
    ("# Sky\n**Lasts 1d6 hours**\n\n|#|Sky|\n|-|-|\n|1-4|Clear|\n|5-10|Mist|", {"Sky": "1D10 | 1–4 Clear | 5–10 Mist"}),
    ("## Kit\n- Sling (d4)\n- Rope", {"Kit": "1D2 | 1 Sling (d4) | 2 Rope"}),
    (
        "## Fen\n1-4 Herons\n5-6 Eels\n\n## Ridge\n1. Goats\n\n2-4. Eagles",
        FEN_AND_RIDGE,
    ),
    ("|`dice: 1d2|nodice`|A|\n|-|-|\n|1|`dice: 2d6|form|render` eels|\n|2|b|", "1D2 | 1 2d6 eels | 2 b"),
]


@pytest.mark.parametrize(("text", "right", "suffix"), [*((*c, ".txt") for c in CLEAR), *((*c, ".md") for c in NOTES)])
def test_an_ordinary_file_needs_no_question(saved, text, right, suffix):
    assert outline(read_tables(saved(text, f"finds{suffix}"))) == (
        right if isinstance(right, dict) else {"finds": right}
    )


@pytest.mark.parametrize(
    ("text", "keyword", "readings"),
    [
        (
            "Wolf,Hungry\nBear,Sleepy",
            "headings",
            {True: "1D1 | 1 Bear · Sleepy", False: "1D2 | 1 Wolf · Hungry | 2 Bear · Sleepy"},
        ),
        ("1d2 wolves\nElk\nBoar", "headings", {False: "1D3 | 1 1d2 wolves | 2 Elk | 3 Boar"}),
        ("Sling (d4)\nRope", "headings", {False: "1D2 | 1 Sling (d4) | 2 Rope"}),
        (
            "Fen\nHerons\nEels\n\nRidge\nGoats\nAdders",
            "headings",
            {True: {"Fen": "1D2 | 1 Herons | 2 Eels", "Ridge": "1D2 | 1 Goats | 2 Adders"}},
        ),
        (
            "Item,Weight,Value\nKnife,1,4\nTusk,3,9",
            "odds",
            {"Weight": "1D4 | 1 Knife · 4 | 2–4 Tusk · 9", False: "1D2 | 1 Knife · 1 · 4 | 2 Tusk · 3 · 9"},
        ),
        ("Tier,Gewicht\nWolf,3\nElch,1", "odds", {True: "1D4 | 1–3 Wolf | 4 Elch"}),
        (
            "3,Wolves\n2,Bear\n1,Elk",
            "odds",
            {1: "1D6 | 1–3 Wolves | 4–5 Bear | 6 Elk", False: "1D3 | 1 Elk | 2 Bear | 3 Wolves"},
        ),
        ("Wolves\n2 b\n3 c\n4 d", "odds", {False: "1D4 | 1 Wolves | 2 2 b | 3 3 c | 4 4 d"}),
        ("d4\nWolves\n2 b\n3 c\n4 d", "odds", {False: "1D4 | 1 Wolves | 2 2 b | 3 3 c | 4 4 d"}),
        ("Wolves\n2 Elk\nBoar\n4 Apes", "odds", {False: "1D4 | 1 Wolves | 2 2 Elk | 3 Boar | 4 4 Apes"}),
        ("- Wolves\n- 2 b\n- 3 c", "odds", {False: "1D3 | 1 Wolves | 2 2 b | 3 3 c"}),
        ("Wolves ^3\nBear ^1", "odds", {True: "1D4 | 1–3 Wolves | 4 Bear"}),
        ("Wolves\nBear\nMammoth (5%)", "odds", {False: "1D3 | 1 Wolves | 2 Bear | 3 Mammoth (5%)"}),
        ("Find,%\nWolves,7\nBear,2", "odds", {"%": "1D9 | 1–7 Wolves | 8–9 Bear"}),
        (
            "Region,Weight,Find\nFen,4,Herons\nFen,2,Eels\nRidge,1,Goats\nRidge,3,Eagles",
            "group",
            {"Region": FEN_AND_RIDGE},
        ),
        (
            "1. Crows\n2. The hut of\nOld Marra",
            "wrapped",
            {True: "1D2 | 1 Crows | 2 The hut of Old Marra", False: "1D2 | 1 Crows | 2 The hut of"},
        ),
        ("4-6,Low\n7-9,High", "dice", {"1D6+3": "1D6+3 | 4–6 Low | 7–9 High"}),
        ("Sky (d6)\n1-4 Clear\n5-10 Mist", "dice", {"d10": {"Sky": "1D10 | 1–4 Clear | 5–10 Mist"}}),
    ],
)
def test_two_readings_get_a_question_and_each_answer_gives_its_own(saved, text, keyword, readings):
    with pytest.raises(QuestionError, match=rf"(?i)(line|rows?) \d.*{keyword}=") as asked:
        read_table(path := saved(text))
    for answer, right in readings.items():
        right = right if isinstance(right, dict) else {"finds": right}
        assert outline(read_tables(path, **{keyword: answer})) == right
        answers_path(path).write_text(json.dumps({asked.value.table: {keyword: answer}}))
        assert outline(read_tables(path)) == right


def test_what_is_in_no_table_is_listed(saved):
    note = "Some advice.\n\n## Finds\n|Find|Weight|\n|-|-|\n|Mat|1|\n|Bead|0|\n\n%%mine%%\n- See also the fen"
    skipped = read_table(saved(note, "x.md")).skipped
    assert skipped == ((1, "Some advice."), (7, "Bead · 0"), (9, "%%mine%%"), (10, "- See also the fen"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("!import-table --Finds --show\n!import-table-item --Finds --Mat --3 --", "Line 1.*Roll20"),
        ("1 wolf\n2 bears\nA ghost", "roll or a count"),
        ("d6,Find", "no rows"),
        ("Ana, Bo, Cy, Dag", "line of its own"),
        ("On a 1-2, rain.\nOn a 3-6, snow.", "seems to have a roll"),
        ("[table]\n[tr][td]1-3[/td][td]Rain[/td][/tr]", "another tool"),
        ("1 Sun\n2 Rain\n4 Fog\n5 Hail", "gap"),
        ("1 Sun\n2 Rain\n2 Fog\n3 Hail", "overlap"),
        (b"PK\x03\x04" + bytes(26) + b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "Save As"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(saved, data, message):
    with pytest.raises(GmkitError, match=message):
        read_table(saved(data))


@pytest.mark.parametrize("digits", [2, 3])
def test_d66_and_d666_are_digits_in_a_heading_and_in_a_roll(saved, digits):
    totals = [int("".join(faces)) for faces in itertools.product("123456", repeat=digits)]
    die = "d" + "6" * digits
    numbered = read_table(saved(f"{die},Sign\n" + "\n".join(f"{total},x{total}y" for total in totals)))
    listed = read_table(saved(f"{die} Signs\n" + "\n".join(f"x{total}y" for total in totals)))
    assert [(entry.low, entry.text) for entry in listed.entries] == [(total, f"x{total}y") for total in totals]
    assert numbered.dice == listed.dice == gmkit.Dice(die) == gmkit.Dice(str(listed.dice))
    assert list(listed.dice.odds().index) == totals and gmkit.roll(die, seed=1).total in totals


def book(rows, change=lambda sheet: None, title="Foglio1"):
    workbook = openpyxl.Workbook()
    workbook.active.title = title
    for row in rows:
        workbook.active.append(row)
    change(workbook.active)
    workbook.create_sheet("Secrets").append(["a hidden row"])
    workbook["Secrets"].sheet_state = "hidden"
    workbook.save(data := io.BytesIO())
    return data.getvalue()


def test_a_workbook_is_read_as_it_is_shown(saved):
    def dress(sheet):
        sheet.merge_cells("B2:B3")
        sheet["C2"].number_format = "0%"

    rows = [["d2", "Place", "Risk"], [1, "Fen", 0.25], [2, None, "high_x000D_\nor low"]]
    found = read_tables(saved(book(rows, dress), "finds.xlsx"))
    assert outline(found) == {"finds": "1D2 | 1 Fen · 25% | 2 Fen · high\nor low"}
    assert found["finds"].skipped == ((0, "The hidden sheet Secrets"),)
    both = book([["d2", "Find"], [1, "Mat"], [None, "Awl"], [2, "Bead"]], lambda sheet: sheet.merge_cells("A2:A3"))
    assert read_table(saved(both, "finds.xlsx")).lookup(1).text == "Mat; Awl"


@pytest.mark.parametrize(
    ("cell", "message"), [("=A2*2", "no saved value"), (datetime.date(2027, 1, 4), "is a date"), ("#REF!", "#REF!")]
)
def test_a_cell_that_the_spreadsheet_has_spoilt_is_reported(saved, cell, message):
    with pytest.raises(GmkitError, match=f"Row 2.*{message}"):
        read_table(saved(book([["d2", "Find"], [1, cell], [2, "Bead"]]), "finds.xlsx"))


def test_a_merge_over_a_whole_sheet_costs_nothing(saved):
    with (
        zipfile.ZipFile(io.BytesIO(book([["d1", "Find"], [1, "Mat"]]))) as old,
        zipfile.ZipFile(new := io.BytesIO(), "w") as out,
    ):
        merge = b'</sheetData><mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>'
        for name in old.namelist():
            out.writestr(name, old.read(name).replace(b"</sheetData>", merge))
    assert read_table(saved(new.getvalue(), "finds.xlsx")).lookup(1).text == "Mat"


def foundry(results, **fields):
    return json.dumps({"name": "Loot", **fields, "results": [{"range": span, "text": text} for span, text in results]})


def test_foundrys_results_that_share_a_roll_all_come_up_and_its_d66_has_66_sides(saved):
    table = read_table(saved(foundry([([1, 66], "Mat"), ([60, 66], "Awl")], formula="1d66"), "x.json"))
    assert outline({"": table}) == {"": "1D66 | 1–59 Mat | 60–66 Mat; Awl"}
    assert (table.dice.min, len(table.dice.odds())) == (1, 66)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("[[/r 2d6]]{2d6} eels", "2d6 eels"),
        ("[[/roll 1d4[fire] ]]{a burn}", "a burn (1d4 fire)"),
        ("[[1d4]] days", "1d4 days"),
        ("@UUID[Actor.a1B2c3D4e5F6g7H8]{Old Marra}", "Old Marra"),
        ("@UUID[Compendium.world.gear.Item.Flint axe]", "Flint axe"),
        ("<p>Falls &amp;Reference[condition=prone]</p>", "Falls prone"),
        ("[[/save ability=dex dc=15]]", "dex DC 15 save"),
    ],
)
def test_foundrys_links_and_rolls_become_words(saved, written, read):
    assert read_table(saved(foundry([([1, 1], written)]), "x.json")).lookup(1).text == read


@pytest.mark.parametrize(
    ("written", "shown", "text"),
    [
        ("Flint axe (d1)", "Flint axe (d1 [1])", "Flint axe (1)"),
        ("(2d1+1) × 10 shells", "(2d1+1) × 10 [30] shells", "30 shells"),
        ("10 + 2d1 paces", "10 + 2d1 [12] paces", "12 paces"),
        ("Level 3 - 2d1 rats", "Level 3 - 2d1 [2] rats", "Level 3 - 2 rats"),
        ("1d1-3 bears", "1d1-3 [0] bears", "0 bears"),
        *((same, same, same) for same in ("1d6/2 days", "1d6+STR", "1d6 × level", "1d6*1.5", "9999d6", "3 + 4 men")),
        ("[[Old Marra]] and [[people/Ug|her son]]", "Old Marra and her son", "Old Marra and her son"),
        ("2d1[[Beads]]", "2d1 [2] of Beads: Amber, Amber", "Amber, Amber"),
        ("`dice: [[finds#^beads]]`, [[old/finds^beads]], [[finds#Beads|one]]", *["Amber, Amber, Amber"] * 2),
    ],
)
def test_a_result_keeps_its_words(saved, written, shown, text):
    note = f"# Main\n|d1|A|\n|-|-|\n|1|{written}|\n\n# Beads\n|d1|A|\n|-|-|\n|1|Amber|\n\n^beads"
    entry = read_table(saved(note, "finds.md"), "Main").roll()
    assert (repr(entry), entry.text) == (f"1: {shown}", text) and shown in entry._repr_html_()


def test_a_result_has_its_columns_names(saved):
    entry = read_table(saved("d1,shells,beads\n1,,7d1")).roll()
    assert (entry.as_written, entry.text) == ("beads: 7d1 [7]", "7 beads")


def test_drawing_without_repeats_keeps_the_odds_and_ends(saved):
    table = read_table(saved("2d6,A\n2,Rare\n3-6,Low\n7-12,High"))
    draws = [[entry.text for entry in table.draw(3, seed, repeats=False)] for seed in range(2_000)]
    assert all(sorted(draw) == ["High", "Low", "Rare"] for draw in draws)
    firsts = Counter(draw[0] for draw in draws)
    assert [firsts[text] / 2_000 for text in ("Rare", "Low")] == pytest.approx([1 / 36, 14 / 36], abs=0.03)
    with pytest.raises(GmkitError, match="1 row left"):
        table.draw(2, repeats=False, drawn=[2, 3])


def test_a_foundry_table_without_replacement_draws_what_is_left(saved):
    results = [{"range": [n, n], "text": f"No. {n}", "drawn": n == 1} for n in (1, 2, 3)]
    table = read_table(saved(json.dumps({"formula": "1d3", "replacement": False, "results": results}), "x.json"))
    assert all({entry.text for entry in table.draw(2, seed)} == {"No. 2", "No. 3"} for seed in range(9))
