"""How a fight opens, from the sides and options that `odds` and `advice` take."""

from dataclasses import replace

from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid.creature import Creature
from gmkit.hominid.fight import FOES, PARTY
from gmkit.hominid.gathering import Post, Who, posted
from gmkit.hominid.line import FARTHEST
from gmkit.hominid.lineup import Fighter, Side, able_to_fight, fresh_line_up
from gmkit.hominid.tactics import Tactics
from gmkit.names import find
from gmkit.rules import Rules


def opening(
    party: Who,
    foes: Who,
    seed: Seed,
    rules: Rules,
    *,
    distance: int | None = 0,
    surprised: str | None = None,
    holds: str | None = None,
    pit: str | None = None,
    war_paint: str | None = None,
    ceremony: tuple[str, int] | None = None,
    **chosen: str,
) -> tuple[list[Fighter], Tactics]:
    random = rng(seed)
    for name in chosen:
        find(name, Tactics.model_fields, "option", exactly=True)
    tactics = Tactics.of(**{name: str(choice).lower() for name, choice in chosen.items()})
    places = {PARTY: 0, FOES: whole("The distance", distance or 0, 0, FARTHEST)}
    caught = _sides(surprised, "to surprise")
    holding = _sides(holds, "to hold its ground", both=True)
    trapped = _sides(pit, "for the pit")
    painted = _sides(war_paint, "to paint", both=True)

    sides: dict[str, Side] = {PARTY: _side(party, random, rules), FOES: _side(foes, random, rules)}
    if not all(sides.values()):
        raise GmkitError("Each side needs a living fighter.")
    saved = {each.id for each, _ in sides[PARTY] if each.id}
    if twice := [each.name for each, _ in sides[FOES] if each.id in saved]:
        raise GmkitError(f"{twice[0]} cannot be on both sides.")
    if ceremony:
        skill, bonus = ceremony
        skill = find(skill, [known for each, _ in sides[PARTY] for known in each.skills], "skill of the party’s")
        inspired = skill, whole("A ceremony's bonus", bonus, 0, 999)
        sides[PARTY] = [(each.but(inspired=inspired), post) for each, post in sides[PARTY]]
    for name in painted:
        sides[name] = [(each.but(painted=True), post) for each, post in sides[name]]
    ours, theirs = (
        _take_posts(side, places[name], surprised=name in caught, holds=name in holding, pit=name in trapped)
        for name, side in sides.items()
    )
    return fresh_line_up(ours, theirs), tactics


def _sides(option: str | None, what: str, *, both: bool = False) -> tuple[str, ...]:
    """The sides that an option names."""
    if option is None or option == "":
        return ()
    side = find(str(option), (PARTY, FOES, "both") if both else (PARTY, FOES), f"side {what}")
    return (PARTY, FOES) if side == "both" else (side,)


def _side(who: Who, seed: Seed, rules: Rules) -> list[tuple[Creature, Post]]:
    return [(able_to_fight(each, each.name), post) for each, post in posted(who, seed, rules=rules) if each.alive]


def _take_posts(side: Side, at: int, *, surprised: bool, holds: bool, pit: bool) -> Side:
    """What the options of `odds` add to a side's own posts. The pit takes its first member."""
    return [
        (
            creature,
            replace(
                post,
                at=at if post.at is None else whole("A place on the line", post.at, -FARTHEST, FARTHEST),
                surprised=post.surprised or surprised,
                holds=post.holds or holds,
                in_pit=post.in_pit or (pit and number == 0),
            ),
        )
        for number, (creature, post) in enumerate(side)
    ]
