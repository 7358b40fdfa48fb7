"""From a saved fight to a `Matchup` that can be tried out, and back."""

from typing import TYPE_CHECKING, Any

from gmkit.campaign.encounter import Encounter
from gmkit.dice import Seed, rng
from gmkit.hominid import Creature
from gmkit.hominid.fight import FOES, PARTY
from gmkit.hominid.matchup import OURS, THEIRS, Matchup
from gmkit.names import unused

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

EARNED = ("gear", "armour", "skills", "painted", "inspired")  # what a real person gets only in play


def matchup_of(fight: Encounter) -> Matchup:
    """Those who stand in a fight, as they now are."""
    fighters, began = fight.fighters()
    state = fight.state
    ours, theirs = (began[side] - sum(each.side == side for each in fighters) for side in (OURS, THEIRS))
    return Matchup(tuple(fighters), state.tactics, (ours, theirs), fight.fallen, begun=state.round > 0)


def _earned(creature: Creature) -> dict[str, Any]:
    return {name: getattr(creature, name) for name in EARNED}


def flattered(campaign: "Campaign", matchup: Matchup) -> list[str]:
    """The names of the campaign's own people who have gear, paint or a ceremony in a matchup that they really lack."""
    settled = campaign.people.settled_among(each.creature.id for each in matchup.fighters)
    own = [each.creature for each in matchup.fighters if each.creature.id in settled]
    return [each.name for each in own if _earned(each) != _earned(campaign.people.hominid(each.id))]


def prepare(campaign: "Campaign", matchup: Matchup, source: Encounter | None = None, seed: Seed = None) -> Encounter:
    """Make a fight of a matchup, or bring the `source` that it came from into line with it.

    If anyone is `flattered`, it is a rehearsal, so that nobody real gets anything for nothing.
    """
    random = rng(seed)
    on_copies = bool(flattered(campaign, matchup))
    name = source.name if source else f"Fight {len(campaign.encounters) + 1}"
    with campaign.action(f"Prepare {name}"):
        if source:
            fight = source.rehearse() if on_copies else source
        else:
            fight = campaign.encounter(unused(f"{name} (rehearsal)" if on_copies else name, campaign.encounters))
            campaign.store.put(fight.state.but(rehearsal=on_copies))
        known = {each.id: each for each in source.state.combatants} if source else {}
        for number, usual in [(OURS, PARTY), (THEIRS, FOES)]:
            members = matchup.side(number)
            side = known[members[0].creature.id].side if source else usual
            for each in members:
                if each.creature.id in known:
                    label = known[each.creature.id].label
                else:
                    [label] = fight.add([each.creature], side, at=each.at, hidden=each.hidden, seed=random)
                campaign.store.put(fight[label].but(**_earned(each.creature), wields=each.creature.wields))
                fight.place(label, each.at)
                if each.holds != fight.state[label].holds:
                    fight.mark(label, holds=each.holds)
                if each.in_pit and not fight.state[label].in_pit:
                    trap = next(iter(campaign.journey.pits), None) if side != PARTY else None
                    fight.fall(label, trap=trap, seed=random)
            if not matchup.begun:
                fight.surprise(side, matchup.is_surprised(number))
        fight.change(**matchup.tactics.model_dump())
    return fight
