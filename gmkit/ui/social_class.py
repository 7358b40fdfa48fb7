"""The Social class panel."""

from typing import TYPE_CHECKING, Any

from gmkit import dandanon
from gmkit.dandanon.classes import ClassBonus, class_table
from gmkit.dandanon.races import UPBRINGINGS, Race
from gmkit.ui.panel import D100, Panel, Typed, button, chosen, new_seed

if TYPE_CHECKING:
    import pandas as pd


class SocialClassPanel(Panel):
    title = "Social class"
    race: str = "Human"
    player: bool = False
    upbringing: str = "mixed"
    result: dandanon.SocialClass | None = None
    people: int = 100
    village_seed: tuple[str, int, int] | None = None  # with its race and its size

    def view(self) -> dict[str, Any]:
        rules = self.rules
        race = chosen(self.race, rules.rows(Race))
        assert race is not None
        village = self.frame()[1] if self.village_seed and self.village_seed[0] == race.name else None
        return {
            "races": list(rules.rows(Race)),
            "race": race,
            "upbringings": UPBRINGINGS,
            "table": class_table(race, self.upbringing, rules),
            "result": self.result if self.result and self.result.race == race.name else None,
            "rows": list(rules.rows(ClassBonus)),
            "village": village,
            "counts": {} if village is None else village["class"].value_counts().to_dict(),
        }

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        race, people, seed = key = self.village_seed or (self.race, self.people, 0)
        return f"{race} village", self.remembered(
            "village", key, lambda: dandanon.village(race, people, seed=seed, rules=self.rules)
        )

    @button
    def roll(self, d100: D100 = None, counts_as: str = "", money: Typed = None) -> None:
        options = self.model_dump(include={"player", "upbringing"})
        self.result = dandanon.social_class(
            self.race, d100, counts_as=counts_as or None, money=money, rules=self.rules, **options
        )

    @button
    def roll_village(self) -> None:
        key = self.race, self.people, new_seed()
        self.remembered("village", key, lambda: dandanon.village(*key[:2], seed=key[2], rules=self.rules))
        self.village_seed = key
