"""The Magic panel: learning the seven skills, and using them."""

from typing import Any

from gmkit import hominid
from gmkit.hominid import Creature, Item, Outcome, magic
from gmkit.hominid.characters import trainable
from gmkit.hominid.skills import Skill, magic_skills
from gmkit.ui.panel import D100, Modifier, Typed, button, chosen
from gmkit.ui.person import PeoplePanel, lots


class MagicPanel(PeoplePanel):
    title = "Magic"
    pupil: str = ""
    teacher: str = ""
    gifts: list[str] = []
    caster: str = ""

    def _gifts(self, pupil: Creature) -> list[Item]:
        return [item for lot, item in lots(pupil).items() if lot in self.gifts]

    def view(self) -> dict[str, Any]:
        campaign, rules, people = self.campaign, self.rules, self.pickable()
        adepts = {each.id: each for each in campaign.people.with_magic()}
        adepts = dict(sorted(adepts.items(), key=lambda pair: pair[0] not in people))
        teachers = {id: each for id, each in adepts.items() if magic.teachable(each, rules)}
        pupil, teacher, caster = chosen(self.pupil, people), chosen(self.teacher, teachers), chosen(self.caster, adepts)
        return {
            "skills": [row for row in rules.rows(Skill).values() if row.kind == "magic"],
            "adepts": {id: each.name + " (shaman)" * hominid.is_shaman(each, rules) for id, each in adepts.items()},
            "teachers": {id: each.name for id, each in teachers.items()},
            "pupil": pupil,
            "teacher": teacher,
            "caster": caster,
            "lots": lots(pupil) if pupil else {},
            "chance": pupil and magic.persuasion(pupil, self._gifts(pupil)),
            "teaches": magic.teachable(teacher, rules) if teacher else [],
            "knows": magic_skills(caster, rules) if caster else {},
            "wounded": {id: each.name for id, each in people.items() if each.hp < each.max_hp},
            "tasks": trainable(rules),
            "terrain": campaign.journey.modifier,
            "world": campaign.world,
        }

    @button
    def persuade(self, who: str, whom: str, skill: str, d100: D100 = None) -> Outcome:
        outcome = self.campaign.party.persuade(
            who, whom, skill, gifts=self._gifts(self.campaign.people[who]), roll=d100
        )
        self.gifts = []
        return outcome

    @button
    def paint(self, who: str, d100: D100 = None) -> Outcome:
        return self.apply(hominid.war_paint, who, *(each.id for each in self.campaign.party.living), roll=d100)

    @button
    def ceremony(self, who: str, task: str, d100: D100 = None) -> Outcome:
        return self.apply(
            hominid.ceremony, who, *(each.id for each in self.campaign.party.living), skill=task, roll=d100
        )

    @button
    def medicine(self, who: str, patient: str, modifier: Modifier = 0, d100: D100 = None) -> Outcome:
        return self.apply(hominid.medicine, who, patient, modifier=modifier, roll=d100)

    @button
    def brew(self, who: str, potency: Typed = None, d100: D100 = None) -> Outcome:
        return self.apply(hominid.brew, who, potency=potency, roll=d100)
