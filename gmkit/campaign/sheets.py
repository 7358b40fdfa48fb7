"""What one player may see of their own character. Like the shared view, it is built field by field."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from gmkit.campaign.players import as_seen_by, fight_on_show
from gmkit.campaign.records import Line
from gmkit.dandanon import Character
from gmkit.hominid import Creature
from gmkit.hominid.combatant import Condition
from gmkit.hominid.fight import Fight
from gmkit.hominid.health import stage
from gmkit.hominid.skills import chance_at, everyday_skills
from gmkit.hominid.tactics import defences, in_hand
from gmkit.person import Person
from gmkit.render import signed
from gmkit.rules import Rules

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

HISTORY, LOOKED_AT = 30, 300  # lines


class Score(NamedTuple):
    name: str
    number: str
    ticked: bool = False


class Arm(NamedTuple):
    skill: Score
    damage: str
    marks: tuple[str, ...]
    hp: int | None
    max_hp: int | None


class Deed(NamedTuple):
    date: str
    text: str


@dataclass(frozen=True)
class Sheet:
    name: str
    about: str
    hp: int | None
    max_hp: int | None
    characteristics: tuple[tuple[str, int], ...] = ()
    skills: tuple[Score, ...] = ()
    weapons: tuple[Arm, ...] = ()
    parry: str = ""  # its chance, with the weapon in hand
    armour: int = 0
    goods: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    debts: tuple[str, ...] = ()
    history: tuple[Deed, ...] = ()  # newest first
    label: str = ""  # by which the fight on show names them, if they are in it


def sheet_of(campaign: "Campaign", who: str) -> Sheet | None:
    """The sheet of the party's member with that id. There is none while the players' screen is blank."""
    with campaign.store.transaction():
        world = campaign.world
        if world.blank or who not in world.party:
            return None
        person, fight = campaign.people[who], fight_on_show(campaign)
        is_fighting = fight and any(each.id == who for each in fight.combatants)
        parts = [each[who] for each in campaign.store.fights_of(who) if each.round and not each.rehearsal]
        felt = list({each.name: each for part in parts for each in part.conditions if each.told}.values())
        sheet = _numbers(person, felt, campaign.rules)
        return replace(
            sheet,
            conditions=(*sheet.conditions, *(["in a pit"] if any(part.in_pit for part in parts) else [])),
            debts=tuple(repr(debt) for debt in campaign.debts.of(who) if not debt.secret),
            history=_history(campaign, person),
            label=as_seen_by(fight, who).seen_as.get(who, "") if fight and is_fighting else "",
        )


def _numbers(person: Person, felt: list[Condition], rules: Rules) -> Sheet:
    labels = tuple(each.label for each in felt)
    sheet = Sheet(person.name, person.about, person.hp, person.max_hp, conditions=labels)
    if isinstance(person, Creature):
        known = tuple((each.skill, each.modifier) for each in felt)  # a secret condition must not show in a chance
        return _of_hominid(sheet, person.but(modifiers=known), rules)
    if isinstance(person, Character):
        rank = person.social_class
        return replace(
            sheet,
            characteristics=tuple(person.stats.items()),
            skills=tuple(Score(name, signed(bonus)) for name, bonus in person.skill_bonuses.items()),
            goods=(f"{rank.money} {rank.coin}",),
        )
    return sheet


def _of_hominid(sheet: Sheet, person: Creature, rules: Rules) -> Sheet:
    def score(skill: str, chance: int) -> Score:
        return Score(skill, f"{chance}%", skill in person.ticks)

    everyday = {
        skill: chance_at(person, skill, rules) for skill in everyday_skills(rules) if skill not in person.skills
    }
    chances = everyday | {skill: person.chance(skill) for skill in person.other_skills}
    weapons = []
    for attack in person.attacks(rules.house):
        item = attack.item
        marks = {"broken": item.broken, "thrown": item.thrown, "poisoned": item.coated}
        skill = score(item.name, person.chance(item.name))
        weapons.append(Arm(skill, attack.damage, tuple(filter(marks.get, marks)), item.hp, item.max_hp))
    parry = defences(person, in_hand(person, rules.house)).get("parry")
    sickness = stage(person, rules)
    felt = [
        sickness.name.lower() if sickness else "",
        "war paint" if person.painted else "",
        f"ceremony: {person.inspired[0]} {signed(person.inspired[1])}" if person.inspired else "",
    ]
    return replace(
        sheet,
        characteristics=tuple(person.characteristics.items()),
        skills=tuple(score(skill, chance) for skill, chance in sorted(chances.items()) if chance is not None),
        weapons=tuple(weapons),
        parry="" if parry is None else f"{parry}%",
        armour=person.armour,
        goods=tuple(item.label for item in person.gear if not item.damage),
        conditions=(*sheet.conditions, *filter(None, felt)),
    )


def _history(campaign: Campaign, person: Person) -> tuple[Deed, ...]:
    """A line about someone else who is hidden just now is left out, as it is from the fight's log."""
    told = [line for line in campaign.journal.history(person, LOOKED_AT) if line.public]
    told = [line for line in told if not (line.fight and line.kind == "death")]  # the blow's own line says so
    fights = campaign.store.many(Fight, {line.fight for line in told if line.fight})
    hidden = {(fight.id, each.id) for fight in fights for each in fight.combatants if fight.secret(each)}

    def is_open(line: Line) -> bool:
        return not any((line.fight, id) in hidden for id in line.about if id != person.id)

    return tuple(Deed(line.date, line.public) for line in filter(is_open, told))[:HISTORY]
