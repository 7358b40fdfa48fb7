"""The skills and goods of a character sheet. Whatever cannot be used is refused, and never dropped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.hominid import gear
from gmkit.hominid.creature import Item
from gmkit.hominid.skills import Skill
from gmkit.hominid.written.entries import Entry, entries
from gmkit.hominid.written.text import Text
from gmkit.names import match
from gmkit.rules import Rules


@dataclass
class Sheet:
    skills: dict[str, int] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)

    def learn(self, entry: Entry) -> None:
        if entry.chance is not None and self.skills.setdefault(entry.name, entry.chance) != entry.chance:
            raise GmkitError(f"{entry.name} is there twice, at {self.skills[entry.name]}% and {entry.chance}%.")

    def take_out(self, bonus: int, rules: Rules) -> None:
        """Where a sheet has a listed weapon's damage with the `bonus` added in, that is not counted twice."""
        weapons = rules.rows(gear.Weapon)
        for place, item in enumerate(self.items):
            if item.damage and item.name in weapons:
                listed, written = Dice(weapons[item.name].damage), Dice(item.damage)
                if (written.bare, written.plus) == (listed.bare, listed.plus + bonus):
                    self.items[place] = item.but(damage=str(listed))


def read_sheet(skills: str, goods: Sequence[str] | str, rules: Rules) -> Sheet:
    """A weapon with its numbers can be among the skills or the goods. If it is in both, it is one weapon."""
    sheet = Sheet()
    known = [*rules.rows(Skill), *rules.rows(gear.Weapon)]
    among_skills = _read_skills(sheet, Text(skills, "The skills"), known)
    if isinstance(goods, str):
        goods = re.split(r"[,;\n](?! ?(?:damage|hp|\d+d\d|\d+ ?(?:%|hp)))", goods, flags=re.IGNORECASE)
    for written in filter(str.strip, goods):
        _read_good(sheet, Text(written, "An item"), known, rules)
    for entry in among_skills:
        carried = [each for each in sheet.items if each.name == entry.name]
        if carried:
            sheet.items[sheet.items.index(carried[0])] = _weapon(entry, rules, carried[0])
        elif entry.name != "Unarmed" or entry.hp or entry.damage != rules.rows(gear.Weapon)["Unarmed"].damage:
            sheet.items.append(_weapon(entry, rules))
    return sheet


def _read_skills(sheet: Sheet, text: Text, known: Sequence[str]) -> list[Entry]:
    """The weapons among the skills are returned."""
    found = list(entries(text, known))
    for entry in found:
        sheet.learn(entry)
        entry.use(text)
    _refuse_unused(text, "Write a name and a number for each skill, like Listen 40, Hide 25.")
    return [entry for entry in found if entry.damage or entry.hp is not None]


def _read_good(sheet: Sheet, text: Text, known: Sequence[str], rules: Rules) -> None:
    weapons = [entry for entry in entries(text, known) if entry.percent or entry.damage]
    if not weapons:
        sheet.items += gear.as_written(text.whole, rules)
        return
    for entry in weapons:
        sheet.learn(entry)
        sheet.items.append(_weapon(entry, rules))
        entry.use(text)
    _refuse_unused(text, "Write a weapon like Cudgel 46% 1D6 HP8, with a comma after it.")


def _refuse_unused(text: Text, advice: str) -> None:
    if unused := text.unused():
        raise GmkitError(f"Cannot read “{unused[0][:60]}”. {advice}")


def _weapon(entry: Entry, rules: Rules, carried: Item | None = None) -> Item:
    if entry.bonus == "half":
        raise GmkitError(f"{entry.name} cannot add half the damage bonus. Every attack adds all of it.")
    if carried and carried.damage:
        item = carried
    elif name := match(entry.name, rules.rows(gear.Weapon)):
        item = gear.typical(rules.rows(gear.Weapon)[name])
    elif entry.damage and entry.hp is not None:
        item = Item.of(name=entry.name)
    else:
        raise GmkitError(f"{entry.name} is no listed weapon. Give its damage and HP, like Cudgel 46% 1D6 HP8.")
    hp = item.hp if entry.hp is None else entry.hp
    return item.but(damage=entry.damage or item.damage, hp=hp, max_hp=hp)
