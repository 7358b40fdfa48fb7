"""Any input gives tables or a clear error, and no word of it vanishes."""

import random
import re
from contextlib import suppress

import pytest

from gmkit import GmkitError
from gmkit.rolltables import QuestionError
from gmkit.rolltables.reading import parse_tables

STARTS = ["", "", "", "{n}. ", "{n} ", "{n},", "{n}\t", "{n}\n", "|{n}|", "{n}-{n}|", "- ", "   ", "# ", "> ", "70% "]
LINES = ["", "", "|-|-|", "d6", "Roll,Result", "Result,Weight", "low,high", "---", "^id", "%%", "```", "Region,%,Name"]
PIECES = ["@"] * 8 + [
    ",",
    ",",
    ";",
    "\t",
    "|",
    " ",
    " ",
    '"',
    ":",
    "3",
    "25%",
    "1-2",
    "00",
    "2d6",
    "(d4)",
    "**",
    "[[",
    "]]",
]


def some_text(chance):
    """Lines that are mostly of one style, with words that each come once."""
    style, lines = chance.choice(STARTS), []
    shape = [chance.choice(PIECES) for _ in range(chance.randrange(4))]
    for n in range(1, chance.randrange(2, 9)):
        if chance.random() < 0.25:
            lines.append(chance.choice(LINES))
        if chance.random() < 0.25:
            lines.append(chance.choice(STARTS).format(n=n) + "".join(chance.choices(PIECES, k=chance.randrange(5))))
        lines.append(style.format(n=n) + "@" + "".join(shape))
    words = (f" {chance.choice('wW')}{a}{b}z " for a in "abcdefghij" for b in "abcdefghijklmnopqrstuvwxyz")
    return re.sub("@", lambda _: next(words), "\n".join(lines)).replace("\n ", "\n")


def answered(text, filename, chance):
    answers = {}
    for _ in range(9):
        found = parse_tables(text.encode(), filename, answers=answers)
        asked = [each for each in found.values() if isinstance(each, QuestionError)]
        if not asked:
            return found
        for question in asked:
            assert question.keyword not in answers.setdefault(question.table, {})
            answers[question.table][question.keyword] = chance.choice([*question.options.values()] or ["2d6"])
    raise AssertionError("The questions do not end.")


@pytest.mark.sweep
@pytest.mark.parametrize("suffix", [".txt", ".csv", ".md"])
def test_no_word_vanishes_unreported(suffix):
    whole = 0
    for seed in range(1_200):
        chance = random.Random(seed)
        found = answered(text := some_text(chance), f"x{suffix}", chance)
        if any(isinstance(each, GmkitError) for each in found.values()):
            continue
        whole += 1
        seen = repr([(name, each.skipped, [dict(row.cells) for row in each.entries]) for name, each in found.items()])
        assert [word for word in re.findall(r"[wW]\w\wz", text) if word not in seen] == [], text
        for table in found.values():
            with suppress(GmkitError):
                table.draw(2, seed, repeats=False)
    assert whole > 300


@pytest.mark.parametrize("suffix", [".txt", ".json", ".xlsx"])
def test_any_bytes_give_a_table_or_an_error_that_names_the_file(suffix):
    parts = [b"{", b"}", b"[", b"]", b'"results"', b'"range"', b":", b",", b"1", b"null", b"\xff", b"\n", "²٣".encode()]
    for seed in range(500):
        chance = random.Random(seed)
        data = b"".join(chance.choices(parts, k=chance.randrange(14))) if seed % 2 else chance.randbytes(30)
        for table in parse_tables(data, f"x{suffix}").values():
            assert f"x{suffix}" in str(table) if isinstance(table, GmkitError) else table.entries
