"""The open person's age, kin, look, want and quirk."""

from typing import Any

from gmkit.campaign.traits import TRAITS, kin_of, roll_traits
from gmkit.ui.buttons import link
from gmkit.ui.tool import Tool


class TraitsTool(Tool):
    title = "Traits"

    def view(self) -> dict[str, Any]:
        person = self.campaign.people[self.desk.person]
        return {
            "person": person,
            "kin": kin_of(self.campaign, person),
            "missing": [trait for trait in TRAITS if not getattr(person, trait)],
        }

    @link
    def roll(self, who: str, traits: list[str]) -> None:
        roll_traits(self.campaign, who, traits)
