"""The Dandanon characters tool: making one, step by step or in a tap."""

from typing import Annotated, Any

from traitlets import observe

from gmkit import dandanon
from gmkit.dandanon import STATS, Character
from gmkit.dandanon.classes import ClassBonus
from gmkit.dandanon.races import strains
from gmkit.dandanon.statistics import checked_rolls
from gmkit.errors import GmkitError
from gmkit.names import find
from gmkit.ui.buttons import button, link, on_paper
from gmkit.ui.choices import Choice, a_row_of
from gmkit.ui.connection import Download
from gmkit.ui.fields import D100, Typed, whole_number
from gmkit.ui.social_class import DandanonTool
from gmkit.ui.tool import new_seed

PLACES = [str(place) for place in range(len(STATS))]
MOST_LISTED = 40
WORDS = ("name", "strain", "counts_as", "profession", "weapon")
NUMBERS = ("d20", "d4", "class_roll", "money")


class DandanonCharactersTool(DandanonTool):
    """Its value is the `dandanon.Character` in the making, once all nine rolls are placed."""

    title = "Dandanon characters"
    name = Choice(str, "")
    strain = Choice(str, "", lambda tool, name: find(name, strains(tool.rules), "strain"))
    counts_as = Choice(str, "", a_row_of(ClassBonus))
    profession = Choice(str, "")
    weapon = Choice(str, "")
    d20 = Choice[int | None](Annotated[int | None, whole_number(1, 20)], None)
    d4 = Choice[int | None](Annotated[int | None, whole_number(1, 4)], None)
    class_roll = Choice[int | None](D100, None)
    money = Choice[int | None](Typed, None)
    pick_two = Choice(bool, False)
    rolls = Choice[dict[str, int | None]](dict[str, Annotated[int | None, whole_number(2, 20)]], {})  # by place
    faces = Choice[dict[str, str]](dict[str, str], {})  # what each roll's dice showed
    placed = Choice[dict[str, str]](dict[str, str], {})  # for each statistic, the place of its roll
    in_hand = Choice(str, "")
    priority = Choice[dict[str, str]](dict[str, str], {})
    seed = Choice[int | None](Typed, None)

    @observe("race", "upbringing", "class_roll")
    def _another_class(self, change: object) -> None:
        self.counts_as = ""

    def _scores(self, placed: dict[str, str]) -> dict[str, int]:
        return {stat: roll for stat, place in placed.items() if (roll := self.rolls.get(place)) is not None}

    def _draft(self, *, player: bool = True) -> Character:
        if self.seed is None:
            self.seed = new_seed()
        given: dict[str, Any] = {name: getattr(self, name).strip() for name in WORDS if getattr(self, name).strip()}
        given |= {name: getattr(self, name) for name in (*NUMBERS, "upbringing", "seed", "rules")}
        given["taken"] = self.campaign.people.names()
        return dandanon.character(self.kind.name, self._scores(self.placed), player=player, **given)

    def _draft_or_problem(self) -> tuple[Character | None, str]:
        try:
            return self._draft() if len(self.placed) == len(STATS) else None, ""
        except GmkitError as error:
            return None, str(error)

    def shown(self) -> Character | None:
        return self._draft_or_problem()[0]

    def view(self) -> dict[str, Any]:
        draft, problem = self._draft_or_problem()
        return super().view() | {
            "strains": strains(self.rules),
            "stats": STATS,
            "places": PLACES,
            "scores": self._scores(self.placed),
            "draft": draft,
            "problem": problem,
            "saved": self.campaign.people.dandanon[: -MOST_LISTED - 1 : -1],
        }

    def _roll(self, places: list[str]) -> None:
        rolled = dict(zip(places, dandanon.nine_rolls(pick_two=self.pick_two), strict=False))
        self.rolls = self.rolls | {place: roll.total for place, roll in rolled.items()}
        self.faces = self.faces | {place: ", ".join(map(str, roll.faces)) for place, roll in rolled.items()}

    @button
    def roll_nine(self) -> None:
        self._roll(PLACES)
        self.reset("placed", "in_hand")

    def _nine(self) -> list[int]:
        return checked_rolls([roll for place in PLACES if (roll := self.rolls.get(place)) is not None])

    @button
    def place(self, stat: str) -> None:
        """Put the roll in hand on a statistic, or with none in hand, take back the one that is there."""
        self._nine()
        if not self.in_hand and stat not in self.placed:
            raise GmkitError("Tap one of the nine rolls first, and then its statistic.")
        placed = {name: place for name, place in self.placed.items() if name != stat and place != self.in_hand}
        if self.in_hand:
            placed[stat] = self.in_hand
        if broken := dandanon.broken_limits(self._scores(placed)):
            raise GmkitError(" ".join(broken))
        self.placed, self.in_hand = placed, ""

    @button
    def allocate(self) -> None:
        """Roll what is empty, and place what is not placed."""
        self._roll([place for place in PLACES if self.rolls.get(place) is None])
        priority = [stat for _, stat in sorted(self.priority.items()) if stat]
        placed = {} if len(self.placed) == len(STATS) else dict(self.placed)
        for stat, roll in dandanon.allocate(self._nine(), priority, placed=self._scores(placed)).items():
            if stat not in placed:
                placed[stat] = next(each for each in PLACES if self.rolls[each] == roll and each not in placed.values())
        self.placed, self.in_hand = placed, ""

    def _save(self, character: Character) -> str:
        self.desk.tool("person").show(self.campaign.people.save_dandanon(character).id)
        self.reset(*(name for name in self.choices if name not in ("race", "upbringing", "strain", "pick_two")))
        return f"{character.name} is saved."

    @button
    def save(self) -> str:
        return self._save(self._draft())

    @button
    def npc(self) -> str:
        """A non-player character, with all that has been chosen and the rest rolled."""
        if not any(self.rolls.values()):
            priority = [stat for _, stat in sorted(self.priority.items()) if stat]
            rolls = dandanon.character(priority=priority, pick_two=self.pick_two).rolls
            self.rolls, self.placed = (
                dict(zip(PLACES, rolls.values(), strict=True)),
                dict(zip(rolls, PLACES, strict=True)),
            )
        elif len(self.placed) < len(STATS):
            self.allocate()
        return self._save(self._draft(player=False))

    @link
    def print_sheets(self, suffix: str) -> Download:
        return on_paper("Dandanon characters", suffix, self.rules.house, *self.campaign.people.dandanon)
