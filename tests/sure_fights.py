"""Fighters who never miss and always do the same damage, so that a fight can be worked out on paper."""

from gmkit import hominid
from gmkit.hominid.creature import Creature, Item
from gmkit.hominid.forecast import Fate, Odds
from gmkit.hominid.gathering import Post
from gmkit.hominid.tactics import Tactics

SURE = 200  # even half of it cannot fail, as in a parry or a throw from 20 m beyond the range


def weapon(name, damage, hp=9, **more):
    return Item(name=name, damage=str(damage), hp=hp, max_hp=hp, **more)


def fighter(name, *gear, hp=10, damage=1, skills=None, scores=None, dex=10, **more):
    """Someone whose fist does `damage`. They have no Evasion unless it is in `skills`."""
    return Creature.of(
        name=name,
        hp=hp,
        max_hp=hp,
        characteristics={"DEX": dex} | (scores or {}),
        skills={"Unarmed": 100} | {item.name: SURE for item in gear} | (skills or {}),
        natural=(Item(name="Unarmed", damage=str(damage)),),
        gear=gear,
        **more,
    )


def hero(*gear, **more):
    """They act early, and do 5 damage."""
    return fighter("Hero", *gear, **{"damage": 5, "dex": 20} | more)


def foe(*gear, **more):
    """They act after a hero, do 1 damage, and fall to one of a hero's blows."""
    return fighter("Foe", *gear, **{"hp": 5} | more)


def holding(creature, at):
    return creature, Post(at, holds=True)


def ending(party, foes, **options):
    """How a fight that leaves nothing to chance ends, in which round, and with what HP."""
    odds = hominid.odds(party, foes, 16, seed=1, **options)
    result = {(1, 0): "won", (0, 1): "drawn", (0, 0): "lost"}[odds.win, odds.draw]
    return result, odds.rounds, [fate.hp_left for fate in odds.fates]


def stated_odds(win, any_death=0.0, *, fights=100, draw=0.0, foes_hp=0.0, **more):
    """Odds that were never played."""
    fates = Fate("Hero", 0, any_death, 20 - foes_hp), Fate("Foe", 1, win, foes_hp)
    return Odds(fights, 0, win, draw, any_death, 0.0, 3.0, 8.0, {}, fates, Tactics(), **more)
