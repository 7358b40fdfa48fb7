"""A saved fight's log. It is a view of the journal, unless the fight is a rehearsal."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gmkit.campaign import lines
from gmkit.campaign.records import Line, RehearsedLine
from gmkit.campaign.store import Store
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import Fight
from gmkit.hominid.labels import for_players
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

REPEATS = ("death", "outcome")  # the kinds of line that say again what the log has said


def read(store: Store, fight: Fight, last: int | None = None) -> list[Line]:
    """The whole log, or its `last` lines, oldest first."""
    if fight.rehearsal:
        first = 0 if last is None else max(fight.lines - last, 0)
        return [*store.all(RehearsedLine, "id BETWEEN ? AND ?", f"{fight.id}:{first:08}", f"{fight.id}:~")]
    return lines.filed(store, lines.in_fight(fight.id), last, without=REPEATS)[::-1]


def _seen(fight: Fight, about: Sequence[Combatant]) -> bool:
    """The players see nothing before the start, and nothing about someone hidden."""
    return bool(fight.round) and not any(map(fight.secret, about))


def write(
    campaign: "Campaign",
    fight: Fight,
    kind: str,
    text: str,
    public: str,
    about: Sequence[Combatant],
    facts: Mapping[str, Any],
) -> None:
    """Add a line. Its `who` is the first whom it is `about`, unless the facts name another."""
    line = campaign.journal.line(
        kind,
        text,
        public=for_players(fight, public) if _seen(fight, about) else "",
        about=[each.id for each in about],
        fight=fight.id,
        round=fight.round,
        **{"who": about[0].label if about else "", **facts},
    )
    if fight.rehearsal:
        line = RehearsedLine(**dict(line) | {"id": f"{fight.id}:{fight.lines:08}"})
    campaign.store.put(line, fight.but(lines=fight.lines + 1))


def mourn(campaign: "Campaign", fight: Fight, before: Sequence[Person]) -> None:
    """Write a line for each of some combatants who has died since they were as `before`."""
    if fight.rehearsal:
        return
    for person in campaign.journal.dead_among(before):
        fallen = fight[person.id]
        text = f"{fallen.label} dies."
        if person.id in campaign.world.party and not _seen(fight, [fallen]):  # the fight's outcome would not tell it
            campaign.journal.mourn([each for each in before if each.id == person.id])
            continue
        public = for_players(fight, text) if _seen(fight, [fallen]) else ""
        campaign.journal.write(
            "death", text, public=public, about=[person], who=fallen.label, fight=fight.id, round=fight.round
        )
        campaign.years.after_deaths([person])


def hush(store: Store, fight: Fight, combatant: Combatant) -> None:
    """Take every line about someone away from the players for good."""
    told = read(store, fight) if fight.rehearsal else lines.filed(store, lines.in_fight(fight.id))
    store.put(*(line.but(public="") for line in told if combatant.id in line.about))
