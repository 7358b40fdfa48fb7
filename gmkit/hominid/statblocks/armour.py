"""The armour of a pasted block: its points, and the covering that the rest of its line describes."""

import re

from gmkit.hominid import gear
from gmkit.hominid.statblocks.attacks import known_names
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.text import ASIDE, LETTER, NUMBER, ONE_NUMBER, WORD, is_prose
from gmkit.names import match

_MATERIAL = (
    r"furs?|hides?|skins?|scales?|shell|plates?|leather|feathers|blubber|bristles|pelt|wool|hair|fat|muscle|gristle"
    r"|chitin"
)
_USUAL_WORD = rf"(?:tough|light|thick|heavy|shaggy|scaly|and|of|{_MATERIAL})\b(?![\s:]{{0,2}}(?:attack\s)?\d)"
_NO_NEW_NAME = rf"(?-i:[a-z])|(?:{_USUAL_WORD} ?){{1,6}}(?:\.|$)"  # as Heavy club would be, at the start of a line
_USUAL_COVERING = rf"(?:(?: |\n(?={_NO_NEW_NAME})){_USUAL_WORD}){{0,6}}"
_POINTS = r"[-\s]?(?:points?|pts?\b\.?|ap\b)"
_ARMOUR = (
    r"\b(?:natural\s)?armou?r(?:\spoints)?[\s:=]{0,3}(?:none\b"
    rf"|(?P<points>{ONE_NUMBER})(?:{_POINTS})?(?P<hide>{_USUAL_COVERING})"
    rf"|(?P<first>{WORD}(?: {WORD}){{0,2}}),? (?:\((?P<bracket>{NUMBER})(?:{_POINTS})?\)|(?P<after>{NUMBER}){_POINTS}))"
)
_REST_OF_LINE = re.compile(rf"(?:{LETTER}|[ ,&+/'’-]|\([^\d()\n]{{1,60}}\)){{0,200}}")
_ITS_NUMBERS = re.compile(rf"[ {ASIDE}]*(?::|\(\d+ ?%|\n?(?:attack\s|damage\s)?\d)", re.IGNORECASE)
_WRAPPED_END = re.compile(r"\n[a-z][a-z ,-]{0,60}?(?=\.|\Z|\s[A-Z])")
_CAPITAL = re.compile(r"(?<= )[A-Z]")


def read(draft: Draft) -> None:
    """The points, with any of the usual words for a covering."""
    for found in draft.text.fields(_ARMOUR):
        hide = found["hide"] or found["first"] or ""
        if not is_prose(hide):
            draft.fields["armour"] = int(found["points"] or found["bracket"] or found["after"] or 0)
            draft.fields["hide"] = _tidy(hide)
            draft.text.use(*found.span())
            if found["points"]:
                draft.covering_span = found.span("hide")
            return


def read_covering(draft: Draft) -> None:
    """The rest of the armour's line, once whatever has a label has been claimed."""
    if draft.covering_span is None:
        return
    start, usual_end = draft.covering_span
    covering = draft.text.whole[start : _end_of_covering(draft, start, usual_end)].rstrip()
    draft.fields["hide"] = _tidy(covering)
    draft.text.use(start, start + len(covering))


def _end_of_covering(draft: Draft, start: int, usual_end: int) -> int:
    """It is the end of the line, unless a name or a sentence starts on that line and goes on."""
    left, whole = draft.text.left, draft.text.whole
    rest = _REST_OF_LINE.match(left, usual_end)
    if rest is None:
        return usual_end
    words, end = rest[0], rest.end()
    next_line = left[end + 1 :].partition("\n")[0] if left.startswith("\n", end) else ""
    goes_on = next_line[:1].islower()
    capital = _CAPITAL.search(left, usual_end, end)

    if (name := _wrapped_name(words, next_line, known_names(draft))) is not None:
        return usual_end + name
    if _ITS_NUMBERS.match(left, end) or is_prose("".join(words.split()[-1:])):
        return capital.start() if capital else usual_end
    if capital:
        after_the_covering = _ends_in_a_material(whole[start : capital.start()])
        if goes_on or (after_the_covering and next_line and whole[start : capital.start()].islower()):
            return capital.start()
    wrapped = _WRAPPED_END.match(left, end)
    if wrapped and not is_prose(wrapped[0]) and not _ends_in_a_material(whole[start:end]):
        return wrapped.end()
    return end


def _wrapped_name(words: str, next_line: str, known: list[str]) -> int | None:
    """Where a known name starts among some words, if the next line ends it."""
    below = re.findall(WORD, next_line)[:2]
    endings = [" ".join(below[: count + 1]) for count in range(len(below))]
    for word in list(re.finditer(WORD, words))[-2:]:
        if any(match(f"{words[word.start() :]} {ending}", known) for ending in endings):
            return word.start()
    return None


def _ends_in_a_material(words: str) -> bool:
    return bool(re.search(rf"\b(?:{_MATERIAL})[ ,]*$", words, re.IGNORECASE))


def _tidy(covering: str) -> str:
    words = " ".join(covering.lower().split()).strip(" ,&+/-").removeprefix("of ")
    return re.sub(r"^\(([^()]*)\)$", r"\1", words)


def wear(draft: Draft) -> None:
    """A person's “1 point skins” are the tough skins of the list of goods."""
    fields = draft.fields
    if not (draft.person and fields.get("hide")):
        return
    worn = [row.name for row in draft.rules.rows(gear.Good).values() if row.protection == fields["armour"]]
    if worn and worn[0].lower().endswith(fields["hide"]):
        fields["goods"] = [worn[0], *(each for each in fields.get("goods", []) if each.lower() != worn[0].lower())]
        fields["hide"] = ""
