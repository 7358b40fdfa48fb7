"""The Odds panel."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from gmkit import hominid
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Odds
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.characters import trainable
from gmkit.hominid.forecast import MOST_A_SIDE, Watch
from gmkit.ui.panel import Modifier, button
from gmkit.ui.person import PeoplePanel

if TYPE_CHECKING:
    import pandas as pd

WHOLE_PARTY = "The party"
Side = dict[str, Annotated[int, Field(ge=1, le=MOST_A_SIDE)]]
"""How many there are of each block. A saved person is there by id."""


class OddsPanel(PeoplePanel):
    title = "Odds"
    party: Side | None = None  # until it is chosen: the party, or four Fishers
    foes: Side = {"Slaver": 2}
    tactics: dict[str, str] = {}
    war_paint: str = ""
    ceremony: str = ""
    bonus: Modifier = 15
    fights: int = 20_000
    risk: int = Field(10, ge=0, le=100)

    def _side(self, side: str) -> dict[str, int]:
        """Without those who have left the campaign."""
        entries: dict[str, int] | None = getattr(self, side)
        if entries is None:
            entries = {WHOLE_PARTY: 1} if self.campaign.party.living else {"Fisher": 4}
        known = {WHOLE_PARTY, *blocks(self.rules), *(each.id for each in self.campaign.store.many(Creature, entries))}
        return {who: count for who, count in entries.items() if who in known}

    def _muster(self, who: str) -> list[Creature]:
        if who == WHOLE_PARTY:
            return self.campaign.party.living
        return [
            hominid.beast(who, typical=True, rules=self.rules)
            if who in blocks(self.rules)
            else self.campaign.people[who]
        ]

    def view(self) -> dict[str, Any]:
        rules, entries = self.rules, {side: self._side(side) for side in ("party", "foes")}
        found = {who: self._muster(who) for side in entries.values() for who in side}
        party, foes = ([each for who, n in side.items() for each in found[who] * n] for side in entries.values())
        ceremony = (self.ceremony, self.bonus) if self.ceremony else None
        options = {**self.tactics, "war_paint": self.war_paint, "ceremony": ceremony, "seed": 0, "rules": rules}
        fights, ask = self.fights, self.screen.jobs.ask

        def odds(watch: Watch) -> Odds:
            return hominid.odds(party, foes, fights, watch=watch, **options)  # type: ignore[arg-type]

        def ladder(watch: Watch) -> object:
            return hominid.how_many(party, foes[:1], 4_000, watch=watch, **options)  # type: ignore[arg-type]

        return {
            "entries": entries,
            "names": {who: who if who == WHOLE_PARTY else each[0].name for who, each in found.items()},
            "blocks": list(blocks(rules)),
            "whole_party": WHOLE_PARTY,
            "skills": [skill for skill in trainable(rules) if any(skill in each.skills for each in party)],
            "odds": ask("odds", (party, foes, options, fights), odds),
            "ladder": ask("ladder", (party, foes[:1], options), ladder),
        }

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        job = self.screen.jobs.by_place.get("odds")
        if job is None or not job.done or job.result is None:
            raise GmkitError("The odds are not ready yet.")
        return "Odds", job.result.to_frame()

    @button
    def count(self, side: Literal["party", "foes"], who: str, count: int = 1) -> None:
        """Set how many there are of someone. 0 takes them out."""
        if who:
            setattr(self, side, {name: n for name, n in (self._side(side) | {who: count}).items() if n})

    @button
    def again(self) -> None:
        for place in ("odds", "ladder"):
            if job := self.screen.jobs.by_place.get(place):
                job.key = None
