"""What a tribe thinks of the party and of other tribes."""

from gmkit.dice import Seed, rng
from gmkit.rules import Row, Rules

PARTY = "The party"  # among the names of the tribes toward which one has an attitude


class Attitude(Row):
    """Its name is its words. With a `tribe`, it is that notable tribe's own, `toward` another or the party."""

    file = "attitudes"
    what = "attitude"
    tribe: str = ""
    toward: str = ""


def written_attitudes(preset: str, rules: Rules) -> dict[str, str]:
    """A notable tribe's, by whom they are toward."""
    rows = rules.rows(Attitude).values() if preset else ()
    return {row.toward: row.name for row in rows if row.toward and row.tribe == preset}


def roll_attitude(seed: Seed, rules: Rules, *, unlike: str = "") -> str:
    rows = [row.name for row in rules.rows(Attitude).values() if not row.tribe and row.name != unlike]
    return rng(seed).choice(rows or [unlike or "Wary"])


def first_attitudes(preset: str, seed: Seed, rules: Rules) -> dict[str, str]:
    """A new tribe's: one toward the party, and any that are written for it."""
    return {PARTY: roll_attitude(seed, rules)} | written_attitudes(preset, rules)
