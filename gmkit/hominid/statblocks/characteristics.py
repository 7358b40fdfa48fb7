"""The characteristics of a pasted block, under any of their names and on either scale."""

import re
from collections import Counter
from dataclasses import dataclass
from math import floor
from statistics import median

from gmkit.dice import Dice, half_up
from gmkit.errors import GmkitError
from gmkit.hominid.characters import Species
from gmkit.hominid.creature import CHARACTERISTICS
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.text import DICE, NUMBER, Text, compact, in_a_sentence

_STAND_INS = {"CHA": "APP", "INT": "INS"}
_KEY = rf"(?:{'|'.join([*CHARACTERISTICS, *_STAND_INS.values()])})"
_TIMES_FIVE = r" ?[x×] ?5\b"
_ROLL = rf"(?:\({DICE}\)|{DICE})(?:{_TIMES_FIVE})?"
_AVERAGE = rf"{NUMBER}(?:-{NUMBER})?(?! ?%)"
_FRACTIONS = r" ?\(\d{1,3}/\d{1,3}\)"
_VALUE = (
    rf"{_ROLL}(?: ?\({_AVERAGE}\)| {_AVERAGE})?"
    rf"|{_AVERAGE}(?: {_ROLL}| ?\({_ROLL}\)|{_FRACTIONS})?"
    r"|-(?!\d)|n/a\b"
)
_NEXT_KEY = re.compile(rf"[\s,;]{{1,2}}{_KEY}\b", re.IGNORECASE)
ANIMAL_INT = "1D4"  # the least that the book gives a beast


@dataclass(frozen=True)
class Score:
    """A characteristic as it is printed: a number, dice, both, or a dash."""

    key: str
    written: str
    spans: tuple[tuple[int, int], ...]

    @property
    def dice(self) -> str:
        found = re.search(DICE, self.written, re.IGNORECASE)
        return compact(found[0]) if found else ""

    @property
    def times_five(self) -> bool:
        return bool(re.search(_TIMES_FIVE, self.written, re.IGNORECASE))

    @property
    def number(self) -> int | None:
        """Of a range such as 10-11, the middle."""
        rest = re.sub(f"{DICE}|{_TIMES_FIVE}|{_FRACTIONS}", " ", self.written, flags=re.IGNORECASE)
        ends = [int(each) for each in re.findall(r"\d+", rest)]
        return half_up(ends[0] + ends[-1]) if ends else None


def read(draft: Draft) -> dict[str, Score]:
    """Of two with one name, the one that stands with the others counts."""
    found = _in_columns(draft.text) or _labelled(draft.text)
    repeated = [key for key, times in Counter(score.key for score in found).items() if times > 1]
    if len(repeated) > 2:
        raise GmkitError(f"{repeated[0]} is there twice. Paste one block at a time.")
    middle = median([score.spans[0][0] for score in found] or [0])
    scores: dict[str, Score] = {}
    for score in sorted(found, key=lambda score: abs(score.spans[0][0] - middle)):
        scores.setdefault(score.key, score)
    for score in scores.values():
        for span in score.spans:
            draft.text.set_aside(*span)  # until it is known to be of use
    needed = [key for key in CHARACTERISTICS if key not in _STAND_INS]
    if missing := [key for key in needed if key not in scores or not re.search(r"\d", scores[key].written)]:
        raise GmkitError(f"The block has no {', '.join(missing)}. Write each like STR 3D6+6 or STR 11.")
    return scores


def _labelled(text: Text) -> list[Score]:
    return [
        Score(found[1].upper(), found[2], (found.span(),))
        for found in text.find(rf"\b({_KEY})[\s:=.]{{0,3}}({_VALUE})")
        if _NEXT_KEY.match(found.string, found.end()) or not in_a_sentence(found.string, found.start())
    ]


def _in_columns(text: Text) -> list[Score]:
    """A line of names above a line of scores."""
    scores = []
    for found in text.find(rf"^({_KEY}(?: [a-z]{{2,4}}){{4,12}})\n(?:[-: ]+\n)?(.+)$"):
        keys = list(re.compile(r"\S+").finditer(found.string, *found.span(1)))
        cells = list(re.compile(r"\S+").finditer(found.string, *found.span(2)))
        if len(keys) == len(cells):
            scores += [
                Score(key[0].upper(), cell[0], (key.span(), cell.span()))
                for key, cell in zip(keys, cells, strict=True)
                if re.fullmatch(rf"{_KEY} (?:{_VALUE})", f"{key[0]} {cell[0]}", re.IGNORECASE)
            ]
    return scores


def given(scores: dict[str, Score]) -> set[str]:
    """The characteristics that are more than a dash or a zero. Instinct is not intelligence, but APP is CHA."""
    return {"CHA" if key == "APP" else key for key, score in scores.items() if score.dice or score.number}


def _out_of_100(draft: Draft, scores: dict[str, Score]) -> bool:
    """A huge beast has great STR and SIZ on either scale, so it is its HP, POW and DEX that tell."""
    if any(score.times_five for score in scores.values()):
        return True
    if any(score.dice for score in scores.values()):
        return False
    numbers = {key: score.number or 0 for key, score in scores.items()}
    wits, bulk = numbers["POW"] + numbers["DEX"], numbers["CON"] + numbers["SIZ"]
    if wits <= 36:
        return False
    if hp := draft.fields.get("hp"):
        return bool(abs(hp - bulk / 10) < abs(hp - bulk / 2))
    return wits >= 70 or all(number % 5 == 0 for number in numbers.values())


def convert(draft: Draft, scores: dict[str, Score]) -> None:
    """Give the block the characteristics that its kind has, on Hominid's scale."""
    scale = 5 if _out_of_100(draft, scores) else 1
    example = ""
    for key in CHARACTERISTICS:
        options = [scores[name] for name in (key, _STAND_INS.get(key)) if name in scores]
        score = next((each for each in options if each.dice or each.number is not None), None)
        if key == "CHA" and not draft.person:
            continue
        if score is None or (key == "CHA" and "CHA" not in given(scores)):
            _supply(draft, key)
            continue
        draft.fields[key] = _notation(score, scale)
        for span in score.spans:
            draft.text.use(*span)
        if score.key != key:
            draft.say(f"{score.key} is read as {key}.")
        if not example and score.number is not None and not score.written.isdigit():
            example = f"{score.key} {score.written} is {draft.fields[key]}"
            draft.say(f"Each characteristic keeps one value, its dice if they fit its average: {example}.")
    if scale > 1:
        example = f"STR {scores['STR'].written} is {draft.fields['STR']}"
        draft.say(f"The scores are on a scale of 100, so each is divided by 5: {example}.")


def _notation(score: Score, scale: int) -> str:
    """The dice, unless a number beside them is not their average, and so is this one's own score."""
    if score.number is None:
        return score.dice
    number = score.number / scale
    if score.dice and abs(Dice(score.dice).mean - number) <= 1:
        return score.dice
    return str(max(floor(number + 0.5), min(score.number, 1)))


def _supply(draft: Draft, key: str) -> None:
    if draft.person:
        species = draft.rules.rows(Species)[draft.fields["species"]]
        draft.fields[key] = str(Dice(getattr(species, key)).typical)
        draft.say(f"The block has no {key}, so it is {draft.fields[key]}, the {species.name} average.")
    else:
        draft.fields[key] = ANIMAL_INT
        draft.say(f"The block has no {key}, so it is {ANIMAL_INT}, the least that the book gives a beast.")
