"""The party's grid: characters by skills. Nobody is rolled for unless the GM asks."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from gmkit.campaign.results import Result, Said
from gmkit.campaign.store import new_id
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Outcome
from gmkit.hominid.skills import Skill, chance_at, skill_names
from gmkit.names import match
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.fields import D100, Modifier
from gmkit.ui.tool import Tool

ROLLS = "party rolls"


class GridTool(Tool):
    title = "Grid"
    skill = Choice(str, "")  # the one that is called for
    since = Choice(str, "")  # when it was, as an id
    modifier = Choice(Modifier, 0)

    @property
    def members(self) -> list[Creature]:
        return self.campaign.party.hominids

    def _chances(self, skill: str) -> dict[str, int]:
        """By id, for those who can try."""
        rules = self.rules
        chances = {each.id: chance_at(each, skill, rules) for each in self.members}
        return {id: chance for id, chance in chances.items() if chance is not None}

    def _rolled(self) -> dict[str, Said]:
        """The results so far of the call that is open."""
        saved = self.result(ROLLS)
        return {line.who: line for line in saved.lines if saved.title == self.skill and line.at > self.since}

    def view(self) -> dict[str, Any]:
        rules, members = self.rules, self.members
        everyday = sorted([*skill_names("ordinary", rules), *skill_names("improvised", rules)])
        skills = dict.fromkeys([*everyday, *skill_names("magic", rules), *filter(None, [self.skill])])
        rows = {skill: {each.id: chance_at(each, skill, rules) for each in members} for skill in skills}
        return {
            "members": members,
            "rows": {skill: row for skill, row in rows.items() if any(each is not None for each in row.values())},
            "rolled": self._rolled(),
            "last": self.result(ROLLS),
            "ids": {each.name: each.id for each in members},
        }

    def _open(self, skill: str) -> None:
        known = [*self.rules.rows(Skill), *(name for each in self.members for name in each.skills)]
        if skill and (skill := match(skill, known) or skill) != self.skill:
            self.skill, self.since, self.modifier = skill, new_id(), 0

    @link
    def call(self, skill: str) -> None:
        """Call for a skill, which brings up the fields for real dice."""
        self.reset()
        self._open(skill)
        if skill and not self._chances(self.skill):
            self.reset()
            raise GmkitError(f"Nobody in the party can try {skill}.")

    def _save(self, roll: Callable[[], Sequence[Outcome]], who: Sequence[str], typed: Collection[str] = ()) -> None:
        """A die that is `typed` for someone who has rolled in this call corrects that roll, tick and line too."""
        people, journal, lines = self.campaign.people, self.campaign.journal, self._rolled()
        names = people[who[0]].name if len(who) == 1 else "the party"
        with self.campaign.action(f"{self.skill} by {names}"):
            corrected = [id for id in typed if id in lines]
            for id in (id for id in corrected if lines[id].ticked):
                people.edit(id, ticks=[skill for skill in people.hominid(id).ticks if skill != self.skill])
            for id in (id for id in corrected if journal.get(lines[id].line)):
                journal.delete(lines[id].line)
            had_tick = {each.id for each in self.members if self.skill in each.ticks}
            for outcome in roll():
                id = outcome.people[0].id
                text = f"{outcome.text} This corrects their last roll." if id in corrected else outcome.text
                ticked = outcome.success and id not in had_tick
                [written] = journal.history(id, 1)
                lines[id] = Said(
                    text=text, success=outcome.success, who=id, ticked=ticked, at=new_id(), line=written.id
                )
            self.campaign.store.put(Result(id=ROLLS, title=self.skill, lines=tuple(lines.values())))

    def _roll(self, who: Sequence[str], rolls: dict[str, int | None]) -> None:
        party = self.campaign.party
        self._save(lambda: party.roll(self.skill, who=who, modifier=self.modifier, rolls=rolls), who, typed=rolls)

    @button
    def roll_one(self, who: str, skill: str = "", rolls: dict[str, D100] | None = None) -> None:
        """Dice that are typed for others count too."""
        self._open(skill)
        self._roll(list(dict.fromkeys([who, *_typed(rolls)])), _typed(rolls))

    @button
    def roll_typed(self, rolls: dict[str, D100] | None = None) -> None:
        if not _typed(rolls):
            raise GmkitError("Type what a player rolled, or tap Roll.")
        self._roll(list(_typed(rolls)), _typed(rolls))

    @button
    def roll_all(self, skill: str = "", rolls: dict[str, D100] | None = None) -> None:
        """For those who have not rolled in this call, or if all have, for all again."""
        self._open(skill)
        able, rolled = list(self._chances(self.skill)), self._rolled()
        if not able:
            raise GmkitError(f"Nobody in the party can try {self.skill or 'a roll with no skill'}.")
        waiting = [id for id in able if id not in rolled] or able
        self._roll(list(dict.fromkeys([*waiting, *_typed(rolls)])), _typed(rolls))

    @link
    def made_it(self, who: str) -> None:
        self._save(lambda: [self.campaign.party.made_it(self.skill, who)], [who])


def _typed(rolls: dict[str, int | None] | None) -> dict[str, int | None]:
    return {who: roll for who, roll in (rolls or {}).items() if roll is not None}
