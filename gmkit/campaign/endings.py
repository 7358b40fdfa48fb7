"""How a fight stands or ended, in a sentence."""

from collections.abc import Callable, Container, Sequence
from typing import TYPE_CHECKING

from gmkit.campaign import lines, log
from gmkit.campaign.people import in_prose
from gmkit.campaign.records import Line
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.crowds import by_kind
from gmkit.hominid.fight import FOES, PARTY, Fight
from gmkit.hominid.labels import for_players
from gmkit.names import count, joined

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

AFTERMATH = 50  # how many lines of tending wounds may follow an ending, before it is no longer looked for
WINNERS = {PARTY: "The party wins", FOES: "The foes win"}


def _names(combatants: Sequence[Combatant]) -> str:
    return in_prose(each.label for each in combatants)


def _sentence(
    fight: Fight,
    among: Sequence[Combatant],
    alive: Container[str],
    rounds: int,
    names: Callable[[Sequence[Combatant]], str] = _names,
) -> str:
    """As it looks to someone who knows only of those `among` the combatants."""
    standing = {each.side for each in among if fight.stands(each, alive)}
    if not fight.over:
        standing |= {each.side for each in among if fight.waiting(each)}
    if len(standing) == 1 and len({each.side for each in among}) > 1:
        [side] = standing
        verdict = WINNERS.get(side, f"The side of {side} wins") + (f" in {count(rounds, 'round')}" if rounds else "")
    elif fight.over:
        verdict = "It ends with no winner" + (f" after {count(rounds, 'round')}" if rounds else "")
    else:
        verdict = f"It stands undecided in round {rounds}" if rounds else "It has not begun"
    fates = {
        "dead": [each for each in among if each.id not in alive],
        "fled": [each for each in among if each.id in alive and each.status == "fled"],
        "surrendered": [each for each in among if each.id in alive and each.status == "surrendered"],
    }
    toll = [f"{names(who)} {fate}" for fate, who in fates.items() if who]
    if len(toll) > 1:
        toll[-1] = f"and {toll[-1]}"
    return f"{verdict}, with {', '.join(toll)}." if toll else f"{verdict}."


def _story(fight: Fight, seen: Sequence[Combatant], alive: Container[str], rounds: int, kinds: Container[str]) -> str:
    """For the players, who remember what they fought and not how it was numbered."""
    foes = [each.label for each in seen if each.side != PARTY]
    if not foes or not rounds:
        return ""

    def names(who: Sequence[Combatant]) -> str:
        others = [each.label for each in who if each.side != PARTY]
        ours = [each.label for each in who if each.side == PARTY]
        all_foes = len(foes) > 1 and others == foes
        return joined([*ours, *(["every foe"] if all_foes else by_kind(others, kinds, met=foes))])

    return f"A fight with {joined(by_kind(foes, kinds))}. {_sentence(fight, seen, alive, rounds, names)}"


def _as_it_stands(campaign: Campaign, fight: Fight) -> Line:
    """It is not saved. The players' words leave out the hidden, and the fight's name, which they never see."""
    alive = {each.id for each in campaign.people.many(each.id for each in fight.combatants) if each.alive}
    everyone = [*fight.combatants, *(each for each in fight.left if each.fell)]
    everyone.sort(key=lambda each: (each.side != PARTY, each.id))
    rounds = fight.round or max((each.round for each in log.read(campaign.store, fight, 1)), default=0)
    seen = [each for each in everyone if not fight.secret(each)]
    public = _story(fight, seen, alive, rounds, blocks(campaign.rules))
    return Line(
        id=fight.id,
        kind="outcome",
        text=_sentence(fight, everyone, alive, rounds),
        public=for_players(fight, public),
        about=tuple(each.id for each in seen),
        fight=fight.id,
        round=rounds,
        title=fight.name,
    )


def _written(campaign: Campaign, fight: str, last: str) -> Line | None:
    """The ending that was saved by the line `last`, unless the fight has started again since."""
    for most in (1, AFTERMATH):
        for line in lines.filed(campaign.store, lines.in_fight(fight), most, last=last):
            if line.kind == "outcome" or line.round:
                return line if line.kind == "outcome" else None
    return None


def summary(campaign: "Campaign", fight: str, last: str = lines.END) -> Line:
    """The line that a fight folds to: its ending by the line `last` if it had one, and else how it stands."""
    if last != lines.END and (ending := _written(campaign, fight, last)):
        return ending
    state = campaign.store.get(Fight, fight)
    if (state is None or state.over) and (ending := _written(campaign, fight, lines.END)):
        return ending.but(title=state.name) if state else ending
    if state:
        return _as_it_stands(campaign, state)
    return Line(id=last, kind="outcome", text="Its outcome is not recorded.", fight=fight, title="A fight")


def write(campaign: "Campaign", fight: Fight) -> None:
    """Save the ending of a fight that was played, straight after its last line, unless it has one there."""
    for last in lines.filed(campaign.store, lines.in_fight(fight.id), 1):
        ending = _written(campaign, fight.id, lines.END) if fight.over else None
        if ending is None:
            ending = _as_it_stands(campaign, fight.but(over=True))
            campaign.store.put(ending.but(id=f"{last.id}.", season=last.season, day=last.day))


def take_back(campaign: "Campaign", fight: Fight) -> None:
    """A fight that goes on has not ended after all."""
    told = lines.filed(campaign.store, lines.in_fight(fight.id))
    campaign.store.delete(*(line for line in told if line.kind == "outcome"))
