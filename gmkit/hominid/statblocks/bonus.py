"""The damage bonus of a pasted block, which must count exactly once.

A person's is a number that is added to every attack, so it is taken out of their printed damage. A beast's printed
damage is final, so its bonus is put in.
"""

import re

from gmkit.dice import Dice, half_up
from gmkit.hominid import gear
from gmkit.hominid.creature import damage_bonus
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.entries import BONUS, Entry
from gmkit.hominid.written.text import DICE, NUMBER, compact
from gmkit.names import match

_AMOUNT = rf"[-+]?\s?(?:{DICE}|{NUMBER})|none\b"
_LABELLED = rf"\b(?:(?:average|typical)\s)?{BONUS}(?: \(db\))?[\s:=.]{{0,3}}(?P<bonus>{_AMOUNT})"
_ADDED = re.compile(r"(?:\+|plus|1/2|half)\s?\Z", re.IGNORECASE)
_THE_BONUS = rf"(?:the\s)?(?:{BONUS}|bonus)"
_INCLUDED = (
    rf"\((?:already\s)?incl(?:uded|udes|uding|\.)?(?:\s(?:{_THE_BONUS}|above|below|in\sdamage))?\)"
    rf"|\b{_THE_BONUS}\s(?:is\s)?(?:already\s)?included"
    rf"|\b(?:already\s)?includ(?:es|ing)\s{_THE_BONUS}"
    r"|\balready\sincluded"
)
_LAST_DICE = re.compile(r"(?<=\d)[-+]\d+D\d+$")


def read(draft: Draft) -> None:
    for found in draft.text.fields(_LABELLED):
        if not _ADDED.search(found.string, max(found.start() - 6, 0), found.start()):
            printed = compact(found["bonus"]).replace("NONE", "0")
            draft.bonus = printed if printed[0] in "+-" else f"+{printed}"
            draft.text.use(*found.span())
            break
    for found in draft.text.find(_INCLUDED):
        draft.bonus_included = True
        draft.text.use(*found.span())


def count_once(draft: Draft) -> None:
    strength, size = (Dice(draft.fields[key]).typical for key in ("STR", "SIZ"))
    by_the_book = damage_bonus(strength, size)
    if draft.person:
        _take_out(draft, by_the_book)
    else:
        _put_in(draft, by_the_book)


def _take_out(draft: Draft, by_the_book: int) -> None:
    bonus = by_the_book
    if draft.bonus and "D" in draft.bonus:
        draft.say(f"The damage bonus of {draft.bonus} becomes Hominid’s {bonus:+}, from STR and SIZ.")
    elif draft.bonus:
        bonus = draft.fields["damage_bonus"] = int(draft.bonus)
    for attack in draft.attacks:
        if attack.bonus:
            draft.say(f"{attack.name} adds the whole damage bonus of {bonus:+}, once, as every attack does.")
        elif attack.damage and (own := _own_damage(draft, attack, bonus)) != attack.damage:
            draft.say(f"{attack.name}’s {attack.damage} has a bonus in it, so it is read as {own}, before {bonus:+}.")
            attack.damage = own


def _own_damage(draft: Draft, attack: Entry, bonus: int) -> str:
    """Further dice are a bonus, unless the block has another. A number is one if the block or the list shows it."""
    last = _LAST_DICE.search(attack.damage)
    if last and (draft.bonus is None or last[0] in (draft.bonus, _half(draft.bonus))):
        return _LAST_DICE.sub("", attack.damage)
    if draft.bonus and "D" in draft.bonus:
        return re.sub(rf"(?<=\d){re.escape(draft.bonus)}(?!\d)", "", attack.damage, count=1)
    if not bonus or "D" not in attack.damage:
        return attack.damage
    dice = Dice(attack.damage)
    without = f"{dice.bare}{dice.plus - bonus:+}".removesuffix("+0")
    weapons = draft.rules.rows(gear.Weapon)
    listed = match(attack.name, weapons)
    return without if draft.bonus_included or (listed and weapons[listed].damage == without) else attack.damage


def _put_in(draft: Draft, by_the_book: int) -> None:
    """Where some attacks show the bonus, the others are meant to be without it."""
    bonus = draft.bonus or f"{by_the_book:+}"
    in_dice = "D" in bonus
    having = [each for each in draft.attacks if in_dice and re.search(rf"\d{re.escape(bonus)}(?!\d)", each.damage)]
    wanting = [each for each in draft.attacks if each.bonus]
    if draft.bonus and (having or draft.bonus_included):
        draft.say(f"The damage bonus of {bonus} is already in the printed damage, and is not added again.")
    elif in_dice and not wanting:
        wanting = draft.attacks
    elif draft.bonus and not wanting:
        draft.fields["damage_bonus"] = int(bonus)
    if wanting and draft.bonus is None:
        draft.say(f"The block gives no damage bonus, so it is Hominid’s {bonus}, from STR and SIZ.")
    for attack in wanting:
        added = _half(bonus) if attack.bonus == "half" else bonus
        if added[1:] != "0":
            attack.damage += added
        draft.say(f"{attack.name} has the damage bonus of {added} put into its damage: {attack.damage}.")


def _half(bonus: str) -> str:
    """Dice with half the sides, or half the number, rounded up."""
    return re.sub(r"\d+(?![\dD])", lambda number: str(half_up(int(number[0]))), bonus)
