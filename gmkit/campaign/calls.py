"""A call for one skill from the party. Its rolls are saved together, and a real die can correct any of them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from gmkit.campaign.results import Result, Said
from gmkit.campaign.store import new_id
from gmkit.hominid import Outcome

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

ROLLS = "party rolls"


class SkillCall:
    """`since` is when the `skill` was called for, as an id."""

    def __init__(self, campaign: Campaign, skill: str, since: str) -> None:
        self.campaign, self.skill, self.since = campaign, skill, since

    @property
    def rolled(self) -> dict[str, Said]:
        """The results so far, by id."""
        saved = self.campaign.store.result(ROLLS)
        return {line.who: line for line in saved.lines if saved.title == self.skill and line.at > self.since}

    def roll(self, who: Sequence[str], typed: Mapping[str, int | None], modifier: int = 0) -> None:
        """For some, by id. A d100 that is `typed` for someone who has rolled corrects that roll, tick and line too."""
        party = self.campaign.party
        self._save(lambda: party.roll(self.skill, who=who, modifier=modifier, rolls=typed), who, typed)

    def made_it(self, who: str) -> None:
        self._save(lambda: [self.campaign.party.made_it(self.skill, who)], [who])

    def _save(self, roll: Callable[[], Sequence[Outcome]], who: Sequence[str], typed: Collection[str] = ()) -> None:
        campaign, lines = self.campaign, self.rolled
        names = campaign.people[who[0]].name if len(who) == 1 else "the party"
        with campaign.action(f"{self.skill} by {names}"):
            corrected = [id for id in typed if id in lines]
            for id in corrected:
                self._take_back(lines[id])
            had_tick = {each.id for each in campaign.party.hominids if self.skill in each.ticks}
            for outcome in roll():
                id = outcome.people[0].id
                [written] = campaign.journal.history(id, 1)
                lines[id] = Said(
                    text=f"{outcome.text} This corrects their last roll." if id in corrected else outcome.text,
                    success=outcome.success,
                    who=id,
                    ticked=outcome.success and id not in had_tick,
                    at=new_id(),
                    line=written.id,
                )
            campaign.store.put(Result(id=ROLLS, title=self.skill, lines=tuple(lines.values())))

    def _take_back(self, roll: Said) -> None:
        people, journal = self.campaign.people, self.campaign.journal
        if roll.ticked:
            people.edit(roll.who, ticks=[skill for skill in people.hominid(roll.who).ticks if skill != self.skill])
        if journal.get(roll.line):
            journal.delete(roll.line)
