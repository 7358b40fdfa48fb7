"""The attacks and skills of a pasted block, in running lists or in a table of weapons."""

import re
from bisect import bisect

from gmkit.hominid import gear
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.skills import Skill
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.entries import DAMAGE, Entry, entries, share_of_bonus
from gmkit.hominid.written.text import LETTER, NUMBER, compact, is_prose
from gmkit.names import fold, match

_CHANCE_COLUMN = r"(?:attack|att|atk|skill|chance|base) ?%?|a?%"
_HP_COLUMN = r"(?:ap/)?hp|pts|points"
_OTHER_COLUMN = r"sr|(?:parry|par|p) ?%|parry|ap|enc|rate"
_COLUMN = rf"(?P<chance>{_CHANCE_COLUMN})|(?P<hp>{_HP_COLUMN})|(?P<other>{_OTHER_COLUMN})"
_TABLE = r"^(?:(?:melee |missile )?weapons?|attacks?)\b(?P<columns>[^\d\n:,]{0,70}\b(?:damage|dmg)\b[^\d\n:,]{0,50})$"
_USED_COLUMN = re.compile(
    rf"(?<!\S)(?:{_CHANCE_COLUMN}|{_HP_COLUMN}|weapons?|attacks?|damage|dmg)(?!\S)", re.IGNORECASE
)
_SIZE_AND_REACH = r"(?: (?:[TSMLHE-]|VL|BE)){0,3}"
_ROW = re.compile(rf"\n(?:[-: ]+\n)?(?:[12]H )?(?P<name>{LETTER}[^\d\n:]{{0,50}}?){_SIZE_AND_REACH} (?P<cells>\d.*)")
_CELL = re.compile(rf"{DAMAGE}|(?:\d{{1,3}}/)?(?P<number>{NUMBER})(?P<percent> ?%)?|(?<= )-(?!\S)", re.IGNORECASE)
_STYLE = r"\bcombat\sstyles?\b(?P<weapons>[^%\d\0\1]{0,120})(?P<chance>\d{1,3}) ?%"
_SECTION = (
    r"\b(?:(?P<wanted>skills?|attacks?|weapons?|combat)|passions?|spells?|(?:folk |spirit |rune )?magic|runes?)"
    r"(?: ?:|$)"
)


def _known_names(draft: Draft) -> list[str]:
    printed = [skill for block in blocks(draft.rules).values() for skill in block.skills]
    return [*draft.rules.rows(Skill), *draft.rules.rows(gear.Weapon), *printed, "Bite", "Claw"]


def read_tables(draft: Draft) -> None:
    """The rows under a heading such as “Weapon SR Attack% Damage Pts”. They are used once they have a chance."""
    for heading in draft.text.find(_TABLE):
        if is_prose(heading["columns"].lower().replace("chance", "")):
            continue
        found = re.finditer(rf"(?<!\S)(?:{_COLUMN})(?!\S)", heading["columns"], re.IGNORECASE)
        columns = [column.lastgroup for column in found]
        end = heading.end()
        while (row := _ROW.match(heading.string, end)) and (attack := _row(row, columns)):
            attack.name = match(attack.name, draft.rules.rows(gear.Weapon)) or attack.name.capitalize()
            draft.attacks.append(attack)
            end = row.end()
        draft.text.set_aside(heading.start(), end)
        if "ap/hp" in heading["columns"].lower():
            draft.say("Of a weapon’s AP/HP, only the HP are kept.")
        if end > heading.end():
            for word in _USED_COLUMN.finditer(heading.string, *heading.span()):
                draft.text.use(*word.span())


def _row(row: re.Match[str], columns: list[str | None]) -> Entry | None:
    """A bare number is taken only if its column is certain."""
    cells = list(_CELL.finditer(row.string, *row.span("cells")))
    damage = next((cell for cell in cells if cell["damage"]), None)
    if damage is None or is_prose(row["name"]):
        return None
    attack = Entry(row["name"], damage=compact(damage["damage"]), bonus=share_of_bonus(damage), percent=True)
    attack.spans = [row.span("name"), damage.span()]
    numbers = [cell for cell in cells if not cell["damage"]]
    if len(numbers) > len(columns):
        numbers = [cell for cell in numbers if cell["number"]]
    by_column = dict(zip(columns, numbers, strict=False))
    if len(numbers) != len(columns):
        by_column = {"chance": numbers[0]} if numbers and columns[:1] == ["chance"] else {}
    chance = next((cell for cell in numbers if cell["percent"]), by_column.get("chance"))
    if chance and chance["number"]:
        attack.chance = int(chance["number"])
        attack.spans.append(chance.span())
    if (hp := by_column.get("hp")) and hp["number"]:
        attack.hp = int(hp["number"])
        attack.spans.append(hp.span())
    return attack


def read(draft: Draft) -> None:
    """Entries under Passions or Spells are no skills, and a chance needs its % unless it is under Skills."""
    text = draft.text
    styles = text.find(_STYLE)
    for style in styles:
        text.set_aside(*style.span())
    sections = list(text.fields(_SECTION))
    sections = [each for each in sections if each[0].endswith(":") or each.string[each.start() - 1] == "\n"]
    starts = [section.start() for section in sections]
    for label in sections:
        claim = text.use if label["wanted"] else text.set_aside
        claim(*label.span())

    skills: dict[str, int] = {}
    candidates, draft.attacks = draft.attacks, []
    for entry in entries(text, _known_names(draft)):
        place = bisect(starts, entry.start)
        section = sections[place - 1][0].lower() if place else ""
        if entry.damage or (entry.percent and entry.hp and match(entry.name, draft.rules.rows(gear.Weapon))):
            candidates.append(entry)
        elif place and not sections[place - 1]["wanted"]:
            continue
        elif entry.chance is not None and (entry.percent or section.startswith("skill")) and entry.name not in skills:
            skills[entry.name] = entry.chance
            _use(draft, entry if entry.hp is None else _without_hp(entry))
    draft.fields["skills"] = skills
    _keep_attacks(draft, candidates, styles)


def _without_hp(skill: Entry) -> Entry:
    """HP after a skill are not the skill's."""
    skill.spans = sorted(skill.spans)[:2]
    return skill


def _keep_attacks(draft: Draft, candidates: list[Entry], styles: list[re.Match[str]]) -> None:
    """One name has one chance, so a second attack of a name is used only if it is another weapon like the first."""
    chances: dict[str, int | None] = {}
    for attack in candidates:
        if attack.chance is None:
            _borrow_chance(draft, attack, styles)
        again = attack.name in chances and (attack.hp is None or chances[attack.name] != attack.chance)
        if attack.chance is None or attack.chance < 0 or again or not (attack.damage or draft.person):
            continue
        chances[attack.name] = attack.chance
        draft.attacks.append(attack)
        _use(draft, attack)
        if attack.name in draft.fields.get("goods", []) and match(attack.name, draft.rules.rows(gear.Weapon)):
            draft.fields["goods"].remove(attack.name)  # the attack brings its weapon
        if draft.fields["skills"].pop(attack.name, attack.chance) != attack.chance:
            draft.say(f"{attack.name} has two chances. The attack’s {attack.chance}% is kept.")


def _borrow_chance(draft: Draft, attack: Entry, styles: list[re.Match[str]]) -> None:
    """From the skill of its name, or else from a combat style that names it or is the only one."""
    naming = [style for style in styles if fold(attack.name) in fold(style["weapons"])]
    if attack.name in draft.fields["skills"]:
        attack.chance = draft.fields["skills"][attack.name]
    elif naming or (len(styles) == 1 and attack.percent):
        style = (naming or styles)[0]
        attack.chance = int(style["chance"])
        attack.spans.append(style.span())
        draft.say(f"{attack.name} takes its chance from “{' '.join(style[0].split())}”.")


def _use(draft: Draft, entry: Entry) -> None:
    entry.use(draft.text)
    if entry.fractions:
        draft.say("The half and fifth after a chance are left out, as Hominid has no use for them.")
