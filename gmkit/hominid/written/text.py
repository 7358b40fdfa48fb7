"""A text whose parts are claimed by one reader after another, so that what nobody used can be reported.

Spaces are single and every look back is short, so a reader's time grows in step with the text.
"""

import re
import unicodedata
from collections.abc import Iterator

from gmkit.errors import GmkitError

LONGEST = 10_000
USED, ASIDE = "\0", "\1"  # stand for a character that was used, and one that no reader may use
LOOK_BACK = 80

LETTER = r"[^\W\d_]"
WORD = rf"{LETTER}(?:{LETTER}|['’/-]{LETTER}){{0,30}}"
NUMBER = r"\d{1,4}(?!\d|\s?d\d|\.\d)"
ONE_NUMBER = rf"{NUMBER}(?! ?[/%]|-\d)"  # 5/5/6 is a row of hit locations
_DIE = r"\d{0,3}(?:d| d ?|(?<=\d)d )\d{1,3}(?!\d)"
_PLUS = r"(?:\s?\+\s?| ?- ?)"
DICE = rf"(?=\w){_DIE}(?:{_PLUS}(?:{_DIE}|{NUMBER}(?! ?%|/\d| ?[x×]? ?db))){{0,5}}"

_SENTENCE_WORDS = """
    a about after against an are as at be been but by can cannot chance could does down each every for from gains gets
    had has have he her his if into is it its least loses may must only onto or over per reduced she should takes than
    that the their them then there these they this those to under unless until up versus vs was were when where which
    while who will with would you your
"""
SENTENCE_WORDS = frozenset(_SENTENCE_WORDS.split())
JOINING_WORDS = frozenset(["and", "in", "of", "on"])  # which can also be inside a name: Sleight of hand
_CLAUSE = re.compile(rf"(?:{LETTER}|['’/&\s-])*")


class Text:
    """Pasted words, without their Markdown, odd dashes and spacing."""

    def __init__(self, pasted: str, what: str) -> None:
        if len(pasted) > LONGEST:
            raise GmkitError(f"{what} can have at most {LONGEST:,} characters.")
        plain = unicodedata.normalize("NFKC", pasted.replace("½", " 1/2"))
        plain = re.sub(r"[*_#|•\0\1]", " ", re.sub("[−–—‐]", "-", plain))
        lines = (" ".join(line.split()) for line in plain.splitlines())
        self.whole = re.sub(r"(?<=[a-z])[-\xad]\n(?=[a-z])", "", "\n".join(filter(None, lines)))
        self._marked = list(self.whole)

    @property
    def left(self) -> str:
        """The text with what is claimed blotted out. Every character keeps its place."""
        return "".join(self._marked)

    def find(self, pattern: str) -> list[re.Match[str]]:
        return list(re.finditer(pattern, self.left, re.IGNORECASE | re.MULTILINE))

    def fields(self, pattern: str) -> Iterator[re.Match[str]]:
        """The matches that are not part of a sentence."""
        return (found for found in self.find(pattern) if not in_a_sentence(found.string, found.start()))

    def use(self, start: int, end: int) -> None:
        self._marked[start:end] = USED * (end - start)

    def set_aside(self, start: int, end: int) -> None:
        self._marked[start:end] = ASIDE * (end - start)

    def unused(self) -> list[str]:
        """Every stretch that has a letter or a digit and was not used, line by line."""
        kept = ("\n" if mark == USED else letter for mark, letter in zip(self._marked, self.whole, strict=True))
        stretches = (stretch.strip(" .,;:") for stretch in "".join(kept).split("\n"))
        return [stretch for stretch in stretches if re.search(r"\w", stretch)]


def clause_before(text: str, place: int) -> str:
    """The words that lead up to a place, back to the last number, stop or claimed part."""
    backwards = text[max(place - LOOK_BACK, 0) : place][::-1]
    found = _CLAUSE.match(backwards)
    return found[0][::-1] if found else ""


def is_prose(words: str) -> bool:
    return not SENTENCE_WORDS.isdisjoint(words.lower().split())


def in_a_sentence(text: str, place: int) -> bool:
    """Whether a sentence runs up to a place, on its line or from the end of the line above."""
    clause = clause_before(text, place)
    last_word = "".join(clause.split()[-1:])
    return is_prose(clause.rpartition("\n")[2]) or is_prose(last_word) or last_word.lower() == "of"


def compact(dice: str) -> str:
    """Dice in one spelling, so that two can be compared."""
    return re.sub(r"(?<!\d)D", "1D", "".join(dice.upper().split()))
