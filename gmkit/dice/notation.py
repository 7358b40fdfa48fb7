"""Parsing dice notation into a tree of terms, within limits that keep every later step quick."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from gmkit.errors import GmkitError

LONGEST = 200
DEEPEST = 10
MOST_DICE = 1_000
MOST_SIDES = 1_000_000
LARGEST_TOTAL = 10**15
MOST_DICE_TO_KEEP_FROM = 100

_SIGNS = str.maketrans("−–—‐‑－＋×✕✖·⋅∗x（）[]", "------+*******()()")
_TOKEN = re.compile(
    r"""\s*(?: (?P<count>[0-9]*) \s* d \s* (?P<sides>[0-9]+|%)
               (?: (?: \s+ (?=k|d[hl]) )? (?P<pick>[kd][hl]?) (?P<picked>[0-9]*) )?
             | (?P<number>[0-9]+) | (?P<sign>\S) )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Pool:
    """Dice of one kind, of which the highest or lowest few count."""

    count: int
    sides: int
    keep: int
    highest: bool = True

    def __str__(self) -> str:
        keep = "" if self.keep == self.count else f"k{'h' if self.highest else 'l'}{self.keep}"
        return f"{self.count}D{self.sides}{keep}"


@dataclass(frozen=True)
class Sum:
    parts: tuple[tuple[int, Term], ...]  # each with its sign, 1 or -1

    def join(self, texts: list[str], gap: str = "") -> str:
        joined = ""
        for (sign, part), text in zip(self.parts, texts, strict=True):
            mark = "+" if sign > 0 else "−"
            joined += (f"{gap}{mark}{gap}" if joined else mark.strip("+")) + _bracket(part, text)
        return joined

    def __str__(self) -> str:
        return self.join([str(part) for _, part in self.parts])


@dataclass(frozen=True)
class Product:
    left: Term
    right: Term

    def join(self, texts: list[str], gap: str = "") -> str:
        return f"{_bracket(self.left, texts[0])}{gap}×{gap}{_bracket(self.right, texts[1])}"

    def __str__(self) -> str:
        return self.join([str(self.left), str(self.right)])


@dataclass(frozen=True)
class Digits(Sum):
    """D66 or D666: six-sided dice that are read as the digits of one number."""

    @classmethod
    def of(cls, count: int) -> Self:
        die = Pool(1, 6, 1)
        tens = [(1, Product(die, Number(10**power))) for power in range(count - 1, 0, -1)]
        return cls((*tens, (1, die)))

    def __str__(self) -> str:
        return "D" + "6" * len(self.parts)


Term = Number | Pool | Sum | Product


def _bracket(term: Term, text: str) -> str:
    return f"({text})" if isinstance(term, Sum) else text


@lru_cache(maxsize=1024)
def bounds(term: Term) -> tuple[int, int]:
    """The lowest and the highest total."""
    match term:
        case Number(value):
            totals = [value]
        case Pool(_, sides, keep):
            totals = [keep, keep * sides]
        case Sum(parts):
            ends = [[sign * end for end in bounds(part)] for sign, part in parts]
            totals = [sum(map(min, ends)), sum(map(max, ends))]
        case Product(left, right):
            totals = [a * b for a in bounds(left) for b in bounds(right)]
    if max(map(abs, totals)) > LARGEST_TOTAL:
        raise GmkitError(f"A dice total can be at most {LARGEST_TOTAL:,}.")
    return min(totals), max(totals)


@lru_cache(maxsize=1024)
def parse(notation: str) -> Term:
    """The terms of a dice expression."""
    if len(notation) > LONGEST:
        raise GmkitError(f"A dice expression can have at most {LONGEST} characters.")
    parser = _Parser(notation)
    term = parser.sum(depth=0)
    if parser.tokens:
        raise parser.puzzled("+, − or ×")
    bounds(term)
    return term


class _Parser:
    def __init__(self, notation: str) -> None:
        self.notation = notation.strip()
        self.tokens = list(_TOKEN.finditer(notation.lower().replace("times", "*").translate(_SIGNS)))
        self.dice = 0

    def puzzled(self, wanted: str) -> GmkitError:
        found = f"“{self.tokens[0][0].strip()}”" if self.tokens else "nothing"
        return GmkitError(f"Cannot read “{self.notation}” as dice: expected {wanted}, found {found}. Try 3D6+2.")

    def take(self, *signs: str) -> str | None:
        return self.tokens.pop(0)["sign"] if self.tokens and self.tokens[0]["sign"] in signs else None

    def sign(self) -> int:
        sign = 1
        while taken := self.take("+", "-"):
            sign *= -1 if taken == "-" else 1
        return sign

    def sum(self, depth: int) -> Term:
        if depth > DEEPEST:
            raise GmkitError(f"Brackets in dice can nest at most {DEEPEST} deep.")
        parts = [(self.sign(), self.product(depth))]
        while self.tokens and self.tokens[0]["sign"] in ("+", "-"):
            parts.append((self.sign(), self.product(depth)))
        return parts[0][1] if len(parts) == 1 and parts[0][0] > 0 else Sum(tuple(parts))

    def product(self, depth: int) -> Term:
        term = self.factor(depth)
        while self.take("*"):
            sign = self.sign()
            factor = self.factor(depth)
            term = Product(term, factor if sign > 0 else Sum(((-1, factor),)))
        return term

    def factor(self, depth: int) -> Term:
        if self.take("("):
            term = self.sum(depth + 1)
            if not self.take(")"):
                raise self.puzzled("a closing bracket")
            return term
        if not self.tokens or self.tokens[0]["sign"]:
            raise self.puzzled("a number or a die")
        token = self.tokens.pop(0)
        return Number(int(token["number"])) if token["number"] else self.pool(token)

    def pool(self, token: re.Match[str]) -> Pool | Digits:
        if token["sides"] in ("66", "666") and not token["count"] and not token["pick"]:
            return Digits.of(len(token["sides"]))
        count = int(token["count"] or 1)
        sides = 100 if token["sides"] in ("%", "00") else int(token["sides"])
        self.dice += count
        if self.dice > MOST_DICE:
            raise GmkitError(f"One expression can roll at most {MOST_DICE:,} dice.")
        if not 1 <= sides <= MOST_SIDES:
            raise GmkitError(f"A die has from 1 to {MOST_SIDES:,} sides, not {sides:,}.")
        if not token["pick"]:
            return Pool(count, sides, count)
        picked = int(token["picked"] or 1)
        if picked > count:
            raise GmkitError(f"Cannot keep or drop {picked} of {count} dice.")
        keep = picked if token["pick"].startswith("k") else count - picked
        if count and not keep:
            raise GmkitError(f"“{self.notation}” keeps none of its dice. To add dice, write a plus, as in 4D6+1D4.")
        if count > MOST_DICE_TO_KEEP_FROM:
            raise GmkitError(f"Keep and drop work on at most {MOST_DICE_TO_KEEP_FROM} dice.")
        return Pool(count, sides, keep, highest=keep == count or token["pick"] not in ("kl", "dh"))
