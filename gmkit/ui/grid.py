"""The party's grid: characters by skills. Nobody is rolled for unless the GM asks."""

from collections.abc import Sequence
from typing import Any

from gmkit.campaign.calls import ROLLS, SkillCall
from gmkit.campaign.store import new_id
from gmkit.errors import GmkitError
from gmkit.hominid import Creature
from gmkit.hominid.skills import Skill, chance_at, everyday_skills, skill_names
from gmkit.names import match
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.fields import D100, Modifier
from gmkit.ui.tool import Tool


class GridTool(Tool):
    title = "Grid"
    skill = Choice(str, "")  # the one that is called for
    since = Choice(str, "")  # when it was, as an id
    modifier = Choice(Modifier, 0)

    @property
    def members(self) -> list[Creature]:
        return self.campaign.party.hominids

    @property
    def _call(self) -> SkillCall:
        return SkillCall(self.campaign, self.skill, self.since)

    def _chances(self) -> dict[str, int]:
        """At the skill that is called for, by id, for those who can try."""
        rules = self.rules
        chances = {each.id: chance_at(each, self.skill, rules, self.modifier) for each in self.members}
        return {id: chance for id, chance in chances.items() if chance is not None}

    def view(self) -> dict[str, Any]:
        rules, members = self.rules, self.members
        skills = dict.fromkeys([*everyday_skills(rules), *skill_names("magic", rules), *filter(None, [self.skill])])
        rows = {skill: {each.id: chance_at(each, skill, rules) for each in members} for skill in skills}
        return {
            "members": members,
            "rows": {skill: row for skill, row in rows.items() if any(each is not None for each in row.values())},
            "chances": self._chances() if self.skill else {},
            "rolled": self._call.rolled,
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
        if skill and not self._chances():
            self.reset()
            raise GmkitError(f"Nobody in the party can try {skill}.")

    def _roll(self, who: Sequence[str], rolls: dict[str, int | None] | None) -> None:
        """Dice that are typed for others count too."""
        self._call.roll(list(dict.fromkeys([*who, *_typed(rolls)])), _typed(rolls), self.modifier)

    @button
    def roll_one(self, who: str, skill: str = "", rolls: dict[str, D100] | None = None) -> None:
        self._open(skill)
        self._roll([who], rolls)

    @button
    def roll_typed(self, rolls: dict[str, D100] | None = None) -> None:
        if not _typed(rolls):
            raise GmkitError("Type what a player rolled, or tap Roll.")
        self._roll([], rolls)

    @button
    def roll_all(self, skill: str = "", rolls: dict[str, D100] | None = None) -> None:
        """For those who have not rolled in this call, or if all have, for all again."""
        self._open(skill)
        able, rolled = list(self._chances()), self._call.rolled
        if not able:
            raise GmkitError(f"Nobody in the party can try {self.skill or 'a roll with no skill'}.")
        waiting = [id for id in able if id not in rolled] or able
        self._roll(waiting, rolls)

    @link
    def made_it(self, who: str) -> None:
        self._call.made_it(who)


def _typed(rolls: dict[str, int | None] | None) -> dict[str, int | None]:
    return {who: roll for who, roll in (rolls or {}).items() if roll is not None}
