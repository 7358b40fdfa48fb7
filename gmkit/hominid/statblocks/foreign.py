"""What other games print and Hominid has no use for. It is set aside, so that no number is taken from it."""

from gmkit.hominid.written.text import DICE, NUMBER, Text

_SIDE = r"(?:right|left|[rl][fh]?\.?|fore|front|hind|rear|back|upper|lower|mid|middle|centre|center)[ -]?"
_PART = r"(?:head|neck|chest|thorax|torso|abdomen|body|arm|leg|wing|tail|quarter|[fh]q|tentacle|fin|limb)s?\b"
_ROLL = r"\d{1,2} ?- ?\d{1,2}"
_POINTS = rf"(?:(?:ap|hp|armou?r|hit points)[ :]{{0,2}})?{NUMBER}(?! ?%|\s{DICE}|\s\d+ ?%)\)?"
_PLACE = rf"(?:{_ROLL} )?(?:{_SIDE}){{0,3}}{_PART}"
_LOCATION = (
    rf"\b{_PLACE}(?:[ :,(/-]{{1,3}}{_POINTS}){{1,8}}"
    rf"|^{_PLACE}(?:[\s:,(/-]{{1,3}}{_POINTS}){{1,8}}"  # with each cell on a line of its own
)
_COLUMNS = (
    r"\b(?:attributes )?(?:1?d20 )?(?:hit )?locations?"
    r"(?: (?:1?d20|melee|missile|armou?r|ap|hp|points|ap/hp)\b)+(?:/hp)?"
    r"|\b(?:char\.?|characteristics?)(?: (?:averages?|rolls?|attributes)\b)+"
    r"|\battributes$"
)
_LABELS = [
    "edu", "san", "sanity(?: points| loss)?", "luck(?: points)?", "build", "mov(?:e|ement)?(?: rate)?",
    "mp", "(?:magic|power|action|fatigue|rune) points", "fatigue", "enc", "ap(?:/hp)?", "(?:dex |siz |base )?sr",
    "strike rank", "initiative(?: bonus)?", "major wound", "attacks per round", "range", "pot",
    "effort", "stamina", "idea", "agility", "charisma", "know", "(?:str|con|siz|int|pow|dex|cha|app) ?[x×] ?\\d",
]  # fmt: skip
_VALUE = rf"[-+]?(?:{DICE}|{NUMBER}(?! ?% ?,? (?:damage )?{DICE}))"
_NUMBER = rf"\b(?:average )?(?:{'|'.join(_LABELS)})(?: roll)?[ :]{{0,2}}{_VALUE}(?:/{_VALUE}){{0,3}}(?: ?%|m\b)?"


def set_aside_locations(text: Text) -> None:
    for found in text.fields(f"{_LOCATION}|{_COLUMNS}"):
        text.set_aside(*found.span())


def set_aside_numbers(text: Text) -> None:
    for found in text.fields(_NUMBER):
        text.set_aside(*found.span())
