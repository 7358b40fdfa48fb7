"""Skills and attacks: each is a name, and then its chance, damage and HP in any order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gmkit.hominid.written.text import (
    ASIDE,
    DICE,
    JOINING_WORDS,
    LETTER,
    LOOK_BACK,
    NUMBER,
    SENTENCE_WORDS,
    Text,
    clause_before,
    compact,
    in_a_sentence,
    is_prose,
)
from gmkit.names import match

BONUS = r"(?:d(?:amage|mg\.?|am\.?)\s?(?:bonus|modifier|mod)|db|dm)\b"
DAMAGE = rf"(?P<damage>{DICE})(?P<plus>\s?(?:\+|plus)\s?(?P<half>1/2\s?|half\s)?{BONUS}(?: ?\(\+?{DICE}\))?)?"
_DETAILS = [
    r"(?:attack[\s:]{1,2})?(?P<chance>\d{1,3})\s?%(?P<fractions>\s?\(\d{1,3}%?\s?/\s?\d{1,3}%?\))?",
    rf"(?:(?:damage|dmg)[\s:.]{{1,3}})?{DAMAGE}(?:\s(?:damage|dmg)\b(?!\s?(?:bonus|mod)))?",
    rf"(?:damage|dmg)[\s:]{{1,2}}(?P<fixed>{NUMBER})",
    rf"(?:hp|hit points)[\s:]{{0,2}}(?P<hp>{NUMBER})(?!/)",
    rf"(?P<hp_first>{NUMBER}) ?hp\b(?![ :]*\d)",
    r"(?P<aside>parry:? \d{1,3} ?%(?=[ ,]*(?:damage|hp|\d))|\([^()\n]{0,40}\)(?=,? (?:damage|\d+d\d|\d+%)))",
    rf"(?P<bare>[-+]?{NUMBER})%?",
]
_DETAIL = re.compile(rf"[\s,:({ASIDE}]{{0,20}}?(?:- )?(?:{'|'.join(_DETAILS)})\)?", re.IGNORECASE)
_NAME_END = re.compile(rf"(?<!\d){LETTER}(?!{LETTER})(?P<kind> ?\((?:{LETTER}|[\s,/'’-]){{1,40}}\))?")
_WORDS_AFTER = re.compile(rf" (?P<first>{LETTER}+)(?:{LETTER}|[\s'’/-])*(?P<numbers>[\d(:])?")
_NO_NAMES = ("damage", "dmg", "hp", "range", "chance")
_FAMILIES = ("fighting", "firearms", "melee")  # Fighting (Brawl) is Brawl
_LONGEST_NAME = 3  # in words, unless it is known or joined


@dataclass
class Entry:
    """A skill, or with damage or HP an attack."""

    name: str = ""
    chance: int | None = None
    damage: str = ""
    hp: int | None = None
    bonus: str = ""  # "whole" or "half", if the damage says to add it
    percent: bool = False  # the chance had its sign
    fractions: bool = False  # a half and a fifth followed the chance
    spans: list[tuple[int, int]] = field(default_factory=list)

    @property
    def start(self) -> int:
        return min(self.spans)[0]

    def use(self, text: Text) -> None:
        for span in self.spans:
            text.use(*span)

    def add(self, detail: re.Match[str]) -> bool:
        """Take a detail, unless the entry has one of its kind."""
        chance = detail["chance"] or detail["bare"]
        damage = detail["damage"] or detail["fixed"]
        hp = detail["hp"] or detail["hp_first"]
        if chance and self.chance is None and not (detail["bare"] and self.damage):
            self.chance = int(chance)
            self.percent = bool(detail["chance"])
            self.fractions = bool(detail["fractions"])
        elif damage and not self.damage:
            self.damage = compact(damage)
            self.bonus = share_of_bonus(detail)
        elif hp and self.hp is None:
            self.hp = int(hp)
        else:
            return False
        return True


def share_of_bonus(damage: re.Match[str]) -> str:
    if not damage["plus"]:
        return ""
    return "half" if damage["half"] else "whole"


def entries(text: Text, known: Sequence[str]) -> Iterator[Entry]:
    """Every name with numbers that is not part of a sentence. The caller uses those that it wants."""
    left, done = text.left, 0
    for name_end in _NAME_END.finditer(left):
        if name_end.start() < done or not _DETAIL.match(left, name_end.end()):
            continue
        entry, end = _details(left, name_end.end())
        last = name_end.start() + 1
        clause = clause_before(left, last)[-(last - done) :]
        written = _name(clause, known)
        start = last - len(written)
        if not written or not entry.spans or (entry.chance is None and not entry.damage):
            continue
        entry.name = _spelt(written, name_end["kind"] or "", known)
        if _runs_on(left, end) and not (entry.name in known or (entry.percent and entry.damage)):
            continue
        if in_a_sentence(left, start) and not _stands_out(clause, written, known):
            continue
        entry.spans.append((start, name_end.end()))
        done = end
        yield entry


def _details(left: str, place: int) -> tuple[Entry, int]:
    entry = Entry()
    for _ in _DETAILS:
        detail = _DETAIL.match(left, place)
        if detail is None or not (detail["aside"] or entry.add(detail)):
            break
        if not detail["aside"]:
            entry.spans += _around_asides(detail)
        place = detail.end()
    return entry, place


def _around_asides(detail: re.Match[str]) -> list[tuple[int, int]]:
    parts = re.compile(f"[^{ASIDE}]+").finditer(detail.string, *detail.span())
    return [part.span() for part in parts]


def _runs_on(left: str, place: int) -> bool:
    """Whether a sentence goes on from the numbers, as in “asleep 30% of the time”."""
    found = _WORDS_AFTER.match(left, place, place + LOOK_BACK)
    if found is None or not found["first"].islower():
        return False
    return not found["numbers"] or found["first"] in SENTENCE_WORDS | JOINING_WORDS - {"and"}


def _stands_out(clause: str, written: str, known: Sequence[str]) -> bool:
    """Whether a known name with a capital follows a sentence that merely lacks its full stop."""
    word_before = "".join(clause.removesuffix(written).split()[-1:])
    return written[0].isupper() and bool(match(_without_attack(written), known)) and not is_prose(word_before)


def _without_attack(written: str) -> str:
    return re.sub(r"\s+attack$", "", written, flags=re.IGNORECASE)


def _name(clause: str, known: Sequence[str]) -> str:
    """The end of a clause that is a name: its last line if that is short, or a known name even if it is wrapped."""
    core = _without_attack(clause)
    starts = [word.start() for word in re.finditer(rf"(?<!\S){LETTER}(?!\s|$)", core)]  # a lone letter starts none
    if not starts or core[starts[-1] :].lower() in _NO_NAMES or is_prose(core[starts[-1] :]):
        return ""
    options = [start for start in starts[-_LONGEST_NAME:] if match(core[start:], known)]
    line = [start for start in starts if start > core.rfind("\n")]
    if len(line) > 1 and core[line[0] :].lower().startswith("and "):
        del line[0]
    words = set(core[line[0] :].lower().split()) if line else set()
    if line and len(words - JOINING_WORDS) <= _LONGEST_NAME and not words & SENTENCE_WORDS:
        options.append(line[0])
    after_a_comma = core.startswith(" ") and len(starts) == 2
    starts_afresh = core[starts[0]].islower() and core[starts[-1]].isupper()  # as after “Move 8 flying”
    if after_a_comma and not starts_afresh and not is_prose(core) and not match(core[starts[-1] :], known):
        options.append(starts[0])  # two words of a list, wrapped between them
    return clause[min(options, default=starts[-1]) :]


def _spelt(written: str, kind: str, known: Sequence[str]) -> str:
    name, kind = " ".join(_without_attack(written).split()), " ".join(kind.split())
    if kind and name.lower() in _FAMILIES:
        name, kind = kind.strip("()"), ""
    if name.lower() == "scent":
        name = "Scent foe"
    name = f"{name} {kind}".strip()
    return match(name, known) or name.capitalize()
