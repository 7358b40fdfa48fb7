"""What a party could do about a fight, and has not done yet. `advice` measures each of these."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median_low
from typing import Any

from gmkit.dice import Seed
from gmkit.hominid import gear, line, magic, tactics
from gmkit.hominid.blow import at_least_zero
from gmkit.hominid.creature import Creature, Item
from gmkit.hominid.forecast import MOST_A_SIDE, Odds, Watch
from gmkit.hominid.gathering import Who
from gmkit.hominid.matchup import OURS, THEIRS, Matchup
from gmkit.names import fold
from gmkit.rules import Rules
lazy from gmkit.dice.odds import odds

USUAL_CEREMONY = 60  # the skill of a shaman who has yet to be found
SPARES = 2  # the missiles that each can carry beside their arms
CLEARLY_BETTER = 1.1  # times the worth of the weapon in hand, with which they may well parry better
_FOES_TOO = ", as the foes then will"


@dataclass(frozen=True)
class Change:
    """One thing to do. Those of one `kind` are ways to do the same, of which only the best is advised."""

    kind: str
    name: str
    after: Matchup
    needs: str = ""  # what the odds take for granted


def changes(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    """All that is open to the party. It is too late to prepare once the fight has begun."""
    ideas = [] if matchup.begun else [_strike_first, _pit, _war_paint, _ceremony, _better_armour]
    ideas += [_one_more_hunter, _other_tactics, _other_stance, _another_weapon_in_hand]
    ideas += [] if matchup.begun else [_better_weapons, _throw]  # the slowest to work out come last
    for idea in ideas:
        yield from idea(matchup, rules)


def applying(names: Iterable[str], matchup: Matchup, rules: Rules) -> list[Change]:
    """The named changes, each on top of the last. One that is not open by then is passed over."""
    made = []
    for name in names:
        if found := next((each for each in changes(matchup, rules) if fold(each.name) == fold(name)), None):
            made.append(found)
            matchup = found.after
    return made


def odds_after(
    names: Iterable[str],
    party: Who,
    foes: Who,
    fights: int,
    *,
    seed: Seed,
    watch: Watch | None,
    rules: Rules,
    **options: Any,
) -> Odds:
    """As `odds`, once those of the named changes are made that are open against these foes."""
    matchup = Matchup.of(party, foes, seed, rules, **options)
    made = applying(names, matchup, rules)
    return (made[-1].after if made else matchup).odds(fights, seed, rules, watch)


# Tactics


def _other_tactics(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    """Tactics hold for both sides. So none is offered that would make the foes fight worse."""
    now, party, foes = matchup.tactics, matchup.creatures(OURS), matchup.creatures(THEIRS)

    def defences(side: Sequence[Creature], defence: str) -> list[set[str]]:
        return [_defences_used(each, defence, rules) for each in side]

    for defence, name in {"best": "Pick the best defence", "evade": "Evade", "parry": "Parry"}.items():
        foes_too = defences(foes, defence) != defences(foes, now.defence)
        if defences(party, defence) != defences(party, now.defence) and (defence == "best" or not foes_too):
            yield Change(defence, name + _FOES_TOO if foes_too else name, matchup.with_tactics(defence=defence))
    if len(foes) > 1 and now.targets == "random":
        name = "Attack the weakest first"
        yield Change("targets", name + _FOES_TOO if len(party) > 1 else name, matchup.with_tactics(targets="weakest"))
    if len(foes) > 1 and now.targets == "weakest" and len(party) == 1:
        yield Change("targets", "Attack at random", matchup.with_tactics(targets="random"))
    if now.morale == "half" and len(party) > 1:
        yield Change("morale", "Fight to the last", matchup.with_tactics(morale="foes"))


def _defences_used(creature: Creature, defence: str, rules: Rules) -> set[str]:
    open_ = set(tactics.defences(creature, tactics.in_hand(creature, rules.house)))
    return open_ if defence == "best" else {tactics.as_told(defence, open_)} - {"none"}


def _missiles(side: Sequence[Creature], throws: str, rules: Rules) -> list[Item]:
    """What a side would let go of."""
    return [item for each in side for item in tactics.may_throw(each, throws, rules.house)]


def _ways_to_throw(matchup: Matchup, rules: Rules) -> list[str]:
    """The tactics for throwing that differ for the party, and leave the foes as they are. The present one is first."""
    party, foes, now = matchup.creatures(OURS), matchup.creatures(THEIRS), matchup.tactics.throws
    ways: dict[int, str] = {}
    for throws in (now, "spare", "all", "none"):
        if _missiles(foes, throws, rules) == _missiles(foes, now, rules):
            ways.setdefault(len(_missiles(party, throws, rules)), throws)
    return list(ways.values())


def _other_stance(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    """For a party that stands apart from its foes."""
    if not matchup.gap:
        return
    names = {"spare": "Throw only what is spare", "all": "Throw the weapons in hand too", "none": "Throw nothing"}
    for throws in _ways_to_throw(matchup, rules)[1:]:
        yield Change(names[throws], names[throws], matchup.with_tactics(throws=throws))
    if any(each.holds for each in matchup.side(OURS)):
        yield Change("close", "Close in", matchup.marking(OURS, holds=False))
    if _will_come(matchup) and not all(each.holds for each in matchup.side(OURS)):
        yield Change("hold", "Hold, and let them come", matchup.marking(OURS, holds=True))


def _will_come(matchup: Matchup) -> bool:
    return not any(each.holds or each.in_pit for each in matchup.side(THEIRS))


# The ground


def _strike_first(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    if matchup.is_surprised(OURS):
        after = matchup.surprising(OURS, surprised=False)
        yield Change("watch", "Spot the ambush", after, "Needs a good roll of See or Listen.")
    elif not matchup.is_surprised(THEIRS):
        after = matchup.surprising(THEIRS)
        yield Change("surprise", "Strike first", after, "Needs surprise, by Sneak or Hide.")


def _pit(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    foes = matchup.side(THEIRS)
    if not matchup.is_surprised(OURS) and not any(each.in_pit for each in foes):
        needs = f"Needs a trap that is set here, or a Traps roll, and {foes[0].label} to walk into it."
        yield Change("pit", "Dig a pit", matchup.dropping(foes[0]), needs)


def _throw(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    """With what they have, and with more. A party that is surprised does not choose where it stands."""
    if not matchup.is_surprised(OURS):
        for throws in _ways_to_throw(matchup, rules):
            name = "Throw all they have" if throws == "all" else "Throw"
            for metres, after in _standing_back(matchup.with_tactics(throws=throws), rules):
                yield Change("throw", f"{name} from {metres} m", after)

    def armed(creature: Creature) -> Creature:
        return gear.give(creature, *_spares(creature, matchup, rules), rules=rules)

    laden = matchup.with_party(armed)
    if laden == matchup or matchup.tactics.throws == "none":
        return
    needs = _goods_needed(matchup, laden)
    further = [] if matchup.is_surprised(OURS) else list(_standing_back(laden, rules))
    for metres, after in further:
        yield Change("spares", f"Bring spare missiles, and throw from {metres} m", after, needs)
    if matchup.gap and not further:
        yield Change("spares", "Bring spare missiles", laden, needs)


def _standing_back(matchup: Matchup, rules: Rules) -> Iterator[tuple[int, Matchup]]:
    """At half the range of their missiles, at the range, and a little beyond it, unless they are that far off."""
    ranges = [item.range for item in _missiles(matchup.creatures(OURS), matchup.tactics.throws, rules)]
    if not ranges or matchup.gap >= (reach := median_low(ranges)):
        return
    places = [each.at for each in matchup.side(THEIRS)]
    behind = matchup.side(OURS)[0].at > min(places)
    for metres in (reach // 2, reach, reach + 5):
        at = max(places) + metres if behind else min(places) - metres
        if metres > matchup.gap and abs(at) <= line.FARTHEST:
            yield metres, matchup.marking(OURS, at=at, holds=_will_come(matchup))


def _spares(creature: Creature, matchup: Matchup, rules: Rules) -> list[Item]:
    """The missiles that someone lacks, of the kind that they would do most with."""
    have = _missiles([creature], "spare", rules)
    missiles = [item for item in _weapons(rules) if item.range]
    if creature.beast or not missiles or any(item.shoots for item in have):
        return []
    best = max(missiles, key=lambda item: _worth(creature, item, matchup, rules))
    return [best] if best.shoots else [best] * (SPARES - len(have))


# Magic


def _best_at(skill: str, matchup: Matchup) -> Creature | None:
    able = [each for each in matchup.creatures(OURS) if skill in each.skills]
    return max(able, key=lambda each: each.skills[skill], default=None)


def _roll_needed(skill: str, who: Creature) -> str:
    return f"Needs {who.name}’s {skill} roll, at {who.skills[skill]}%."


def _war_paint(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    fearless = all(magic.why_fearless(each) for each in matchup.creatures(THEIRS))
    if not fearless and not any(each.painted for each in matchup.creatures(OURS)):
        artist = _best_at("Art", matchup)
        needs = _roll_needed("Art", artist) if artist else "Needs a shaman with Art, which none of them has."
        yield Change("paint", "Wear war paint", matchup.painted(), needs)


def _ceremony(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    """For any of the three weapons in hand that wound most, or for Evasion. The one who leads it gains nothing."""
    shaman = _best_at("Ceremony", matchup)
    onlookers = [each for each in matchup.creatures(OURS) if each is not shaman and not each.beast]
    if not onlookers or any(each.inspired for each in onlookers):
        return
    bonus = magic.ceremony_bonus(shaman.skills["Ceremony"] if shaman else USUAL_CEREMONY)
    needs = f"Needs a shaman with Ceremony {USUAL_CEREMONY}%, which none of them has."
    needs = _roll_needed("Ceremony", shaman) if shaman else needs
    wounds: dict[str, float] = {}  # by each hit, which is what a better chance multiplies
    for each in onlookers:
        if item := tactics.in_hand(each, rules.house):
            mean_wound = _worth(each, item, matchup, rules) / max(each.score(item.name), 1)
            wounds[item.name] = wounds.get(item.name, 0) + mean_wound
    for skill in [*sorted(wounds, key=lambda name: (-wounds[name], name))[:3], "Evasion"]:

        def inspired(each: Creature, skill: str = skill) -> Creature:
            return each.but(inspired=(skill, bonus)) if each in onlookers else each

        yield Change("ceremony", f"Hold a ceremony for {skill}, +{bonus}%", matchup.with_party(inspired), needs)


# Gear, and help


def _weapons(rules: Rules) -> list[Item]:
    return [gear.typical(row) for row in gear.wares(rules).values() if isinstance(row, gear.Weapon)]


def _worth(creature: Creature, item: Item | None, matchup: Matchup, rules: Rules) -> float:
    """Their own chance with a weapon, times the mean wound that it makes through these foes' armour."""
    if item is None:
        return 0
    skill = creature.score(item.name) if item.name in creature.skills else gear.first_skill(creature, rules)
    armour = median_low(each.armour for each in matchup.creatures(THEIRS))
    totals, chances = odds(item.dice.term)
    return skill * float(at_least_zero(totals + creature.bonus(rules.house) - armour) @ chances)


def _rearmed(matchup: Matchup, on_offer: Callable[[Creature], Sequence[Item]], rules: Rules) -> Matchup:
    """Each takes in hand the best weapon on offer to them, if it is better than the one that they hold."""

    def rearmed(creature: Creature) -> Creature:
        held = tactics.in_hand(creature, rules.house)
        worth = partial(_worth, creature, matchup=matchup, rules=rules)
        best = max(on_offer(creature), key=worth, default=None)
        if creature.beast or best is None or worth(best) <= CLEARLY_BETTER * worth(held):
            return creature
        if not any(item.name == best.name and item.ready for item in creature.weapons):
            creature = gear.give(creature, best, rules=rules)
        return creature.but(wields=best.name)

    return matchup.with_party(rearmed)


def _goods_needed(before: Matchup, after: Matchup) -> str:
    def goods(matchup: Matchup) -> Counter[str]:
        return Counter(item.name for each in matchup.creatures(OURS) for item in each.gear)

    new = goods(after) - goods(before)
    return f"Needs {', '.join(f'{number} × {name}' for name, number in new.items())}." if new else ""


def _another_weapon_in_hand(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    after = _rearmed(matchup, lambda each: tactics.arms(each, rules.house), rules)
    if after != matchup:
        yield Change("wield", "Take in hand the weapon that suits these foes", after)


def _better_weapons(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    weapons = [item for item in _weapons(rules) if not item.shoots]
    after = _rearmed(matchup, lambda each: weapons, rules)
    if needs := _goods_needed(matchup, after):
        yield Change("weapons", "Carry better weapons", after, needs)


def _better_armour(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    goods = [gear.typical(row) for row in gear.wares(rules).values() if isinstance(row, gear.Good)]
    if not goods:
        return
    best = max(goods, key=lambda item: item.protection)

    def clad(creature: Creature) -> Creature:
        has_enough = creature.beast or creature.armour >= best.protection
        return creature if has_enough else gear.give(creature, best, rules=rules)

    if needs := _goods_needed(matchup, after := matchup.with_party(clad)):
        yield Change("armour", f"Wear {best.name.lower()}", after, needs)


def _one_more_hunter(matchup: Matchup, rules: Rules) -> Iterator[Change]:
    """Someone like the middling one of them, but unhurt."""

    def worth(creature: Creature) -> float:
        return creature.max_hp * _worth(creature, tactics.in_hand(creature, rules.house), matchup, rules)

    party = matchup.side(OURS)
    hominids = sorted((each for each in party if not each.creature.beast), key=lambda each: worth(each.creature))
    if hominids and len(party) < MOST_A_SIDE:
        model = hominids[(len(hominids) - 1) // 2]
        needs = f"Needs someone as able, and as well armed, as {model.label}."
        yield Change("hunter", "Bring one more hunter", matchup.joined_by_one_like(model), needs)
