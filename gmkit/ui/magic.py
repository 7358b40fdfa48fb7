"""The Magic tool: learning the seven skills, and using them."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from traitlets import observe

from gmkit import hominid
from gmkit.hominid import Creature, Item, Outcome, magic
from gmkit.hominid.characters import trainable
from gmkit.hominid.skills import Skill, magic_skills
from gmkit.person import Person
from gmkit.ui.activity import MOST_SUGGESTED, Activity
from gmkit.ui.buttons import button
from gmkit.ui.choices import Choice, a_hominid
from gmkit.ui.fields import D100, Modifier, Typed
from gmkit.ui.hominid_sheet import lots
from gmkit.ui.poisoning import Poisoning, doses_of, weapons_to_coat


class MagicTool(Activity, Poisoning):
    """Its value is the one whose magic skills are on show."""

    title = "Magic"
    pupil = Choice(str, "", a_hominid)
    teacher = Choice(str, "", a_hominid)
    caster = Choice(str, "", a_hominid)
    victim = Choice(str, "", a_hominid)
    owner = Choice(str, "", a_hominid)  # of the weapon to coat
    gifts = Choice[list[str]](list[str], [])

    @observe("pupil")
    def _new_pupil(self, change: object) -> None:
        self.gifts = []

    def begin_with(self, person: Person) -> None:
        assert isinstance(person, Creature)
        parts = [part for part in ("caster", "teacher") if self.suits(part, person)]
        parts.append("owner")
        self.choose(dict.fromkeys(parts if "teacher" in parts else [*parts, "pupil", "victim"], person.id))

    def suits(self, choice: str, person: Creature) -> bool:
        if choice == "teacher":
            return bool(magic.teachable(person, self.rules))
        return choice != "caster" or bool(magic_skills(person, self.rules))

    def candidates(self, choice: str) -> Sequence[Person]:
        if choice not in ("teacher", "caster"):
            return super().candidates(choice)
        typed = self.typing.get(choice, "")
        adepts = (each for each in self.campaign.people.with_magic(typed) if self._fit(choice, [each]))
        key = typed, self.campaign.store.stamp, self.rules.tables
        return self.remembered(choice, key, lambda: list(islice(adepts, MOST_SUGGESTED)))

    def shown(self) -> Creature | None:
        return self.playing("caster")

    def _gifts(self, pupil: Person) -> list[Item]:
        return [item for lot, item in lots(pupil).items() if lot in self.gifts] if isinstance(pupil, Creature) else []

    def view(self) -> dict[str, Any]:
        rules = self.rules
        pupil, teacher, caster = self.playing("pupil"), self.playing("teacher"), self.shown()
        victim, owner = self.playing("victim"), self.playing("owner")
        return {
            "skills": [row for row in rules.rows(Skill).values() if row.kind == "magic"],
            "pupil": pupil,
            "teacher": teacher,
            "caster": caster,
            "victim": victim,
            "owner": owner,
            "to_coat": weapons_to_coat(owner),
            "doses": doses_of([*self.campaign.party.living, *filter(None, [caster, owner, victim])]),
            "lots": lots(pupil) if pupil else {},
            "chance": pupil and magic.persuasion(pupil, self._gifts(pupil)),
            "teaches": magic.teachable(teacher, rules) if teacher else [],
            "knows": magic_skills(caster, rules) if caster else {},
            "wounded": self.wounded(),
            "tasks": trainable(rules),
            "terrain": self.campaign.journey.modifier,
            "world": self.campaign.world,
        }

    @property
    def _onlookers(self) -> list[str]:
        return [each.id for each in self.campaign.party.hominids]

    @button
    def persuade(self, who: str, whom: str, skill: str, d100: D100 = None) -> Outcome:
        gifts = self._gifts(self.campaign.people[who])
        outcome = self.campaign.party.persuade(who, whom, skill, gifts=gifts, roll=d100)
        self.gifts = []
        return outcome

    @button
    def roll_skill(self, who: str, skill: str, modifier: Modifier = 0, d100: D100 = None) -> Outcome:
        return self.campaign.people.play(hominid.roll_skill, who, skill=skill, modifier=modifier, roll=d100)

    @button
    def paint(self, who: str, d100: D100 = None) -> Outcome:
        return self.campaign.people.play(hominid.war_paint, who, *self._onlookers, roll=d100)

    @button
    def ceremony(self, who: str, task: str, d100: D100 = None) -> Outcome:
        return self.campaign.people.play(hominid.ceremony, who, *self._onlookers, skill=task, roll=d100)

    @button
    def medicine(self, who: str, patient: str, modifier: Modifier = 0, d100: D100 = None) -> Outcome:
        return self.campaign.people.play(hominid.medicine, who, patient, modifier=modifier, roll=d100)

    @button
    def brew(self, who: str, potency: Typed = None, d100: D100 = None) -> Outcome:
        return self.campaign.people.play(hominid.brew, who, potency=potency, roll=d100)
