"""The attacks and skills of a pasted block, from its running lists and any table of weapons."""

import re
from bisect import bisect

from gmkit.hominid import gear
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.skills import Skill
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.entries import Entry, entries
from gmkit.names import fold, match

_STYLE = r"\bcombat\sstyles?\b(?P<weapons>[^%\d\0\1]{0,120})(?P<chance>\d{1,3}) ?%"
_SECTION = (
    r"\b(?:(?P<wanted>skills?|attacks?|weapons?|combat)|passions?|spells?|(?:folk |spirit |rune )?magic|runes?)"
    r"(?: ?:|$)"
)


def known_names(draft: Draft) -> list[str]:
    printed = [skill for block in blocks(draft.rules).values() for skill in block.skills]
    return [*draft.rules.rows(Skill), *draft.rules.rows(gear.Weapon), *printed]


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
    for entry in entries(text, known_names(draft)):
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
        for span in attack.spans:
            draft.text.set_aside(*span)  # or the HP of a weapon that is not used would be taken for its owner's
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
