"""The Dandanon characters panel: making one, and playing those that are saved."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from gmkit import dandanon
from gmkit.dandanon import STATS, Character
from gmkit.dandanon.classes import ClassBonus
from gmkit.dandanon.races import UPBRINGINGS, Race, strains
from gmkit.dandanon.statistics import StatRoll, checked_rolls
from gmkit.errors import GmkitError
from gmkit.hominid import Creature
from gmkit.ui.panel import D100, Download, Notice, Panel, Typed, button, chosen, new_seed, on_paper

if TYPE_CHECKING:
    import pandas as pd

PLACES = [str(place) for place in range(len(STATS))]


class DandanonPanel(Panel):
    title = "Dandanon characters"
    race: str = "Human"
    words: dict[str, str] = {}  # name, strain, upbringing, counts_as, profession, weapon
    typed: dict[str, D100] = {}  # d20, d4, class_roll, money
    pick_two: bool = False
    rolls: dict[str, Typed] = {}  # by place
    dice: list[str] = []  # what each roll's dice showed
    placed: dict[str, str] = {}  # for each statistic, the place of its roll
    in_hand: str = ""
    priority: dict[str, str] = {}
    seed: int = Field(default_factory=new_seed)
    opened: str = ""
    multiplier: int = 3
    crowd_seed: int | None = None

    def _scores(self, placed: dict[str, str]) -> dict[str, int]:
        return {stat: roll for stat, place in placed.items() if (roll := self.rolls.get(place)) is not None}

    def _draft(self) -> Character:
        given: dict[str, Any] = {
            name: value for name, value in {**self.words, **self.typed}.items() if value not in ("", None)
        }
        return dandanon.character(self.race, self._scores(self.placed), seed=self.seed, rules=self.rules, **given)

    def view(self) -> dict[str, Any]:
        rules, draft, problem = self.rules, None, ""
        try:
            draft = self._draft() if len(self.placed) == len(STATS) else None
        except GmkitError as error:
            problem = str(error)
        races = rules.rows(Race)
        return {
            "races": list(races),
            "race": chosen(self.race, races),
            "strains": strains(rules),
            "upbringings": UPBRINGINGS,
            "rows": list(rules.rows(ClassBonus)),
            "stats": STATS,
            "places": PLACES,
            "scores": self._scores(self.placed),
            "draft": draft,
            "problem": problem,
            "saved": self.campaign.people.dandanon,
            "crowd": None if self.crowd_seed is None else self.frame()[1],
        }

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        return "A crowd", self.remembered(
            "crowd", self.crowd_seed, lambda: dandanon.crowd(seed=self.crowd_seed, rules=self.rules)
        )

    @button
    def roll_nine(self) -> None:
        rolls = dandanon.nine_rolls(pick_two=self.pick_two)
        self.rolls = {place: roll.total for place, roll in zip(PLACES, rolls, strict=True)}
        self.dice = [roll.working.partition(" ")[2].strip("[]") for roll in rolls]
        self.placed, self.in_hand, self.seed = {}, "", new_seed()

    def _nine(self) -> list[int]:
        return checked_rolls([roll for place in PLACES if (roll := self.rolls.get(place)) is not None])

    @button
    def place(self, stat: str) -> None:
        """Put the roll in hand on a statistic, or with none in hand, take back the one that is there."""
        self._nine()
        if not self.in_hand and stat not in self.placed:
            raise GmkitError("Tap one of the nine rolls first, and then its statistic.")
        placed = {name: place for name, place in self.placed.items() if name != stat and place != self.in_hand}
        placed |= {stat: self.in_hand} if self.in_hand else {}
        if broken := dandanon.broken_limits(self._scores(placed)):
            raise GmkitError(" ".join(broken))
        self.placed, self.in_hand = placed, ""

    @button
    def allocate(self) -> None:
        if not any(self.rolls.values()):
            self.roll_nine()
        free, placed = list(PLACES), {}
        for stat, roll in dandanon.allocate(
            self._nine(), [stat for _, stat in sorted(self.priority.items()) if stat]
        ).items():
            placed[stat] = free.pop([self.rolls[place] for place in free].index(roll))
        self.placed, self.in_hand = placed, ""

    def _save(self, character: Character) -> str:
        self.opened = self.campaign.people.save_dandanon(character).id
        return f"{character.name} is saved."

    @button
    def save(self) -> str:
        notice = self._save(self._draft())
        self.words, self.typed, self.rolls, self.dice, self.placed, self.seed = {}, {}, {}, [], {}, new_seed()
        return notice

    @button
    def npc(self) -> str:
        return self._save(dandanon.npc(self.race, rules=self.rules))

    @button
    def roll_crowd(self) -> None:
        self.crowd_seed = new_seed()

    def _saved(self, who: str) -> Character:
        if (character := self.campaign.store.get(Character, who)) is None:
            raise GmkitError("That character is no longer in the campaign.")
        return character

    @button
    def stat_roll(self, who: str, stat: str, d100: D100 = None, increase_roll: D100 = None) -> StatRoll:
        with self.campaign.action(f"{stat} roll by {self._saved(who).name}"):
            after, result = self._saved(who).stat_roll(stat, self.multiplier, roll=d100, increase_roll=increase_roll)
            self._save(after)
        return result

    @button
    def change(self, who: str, stat: str, by: int) -> str:
        with self.campaign.action(f"Change {self._saved(who).name}’s {stat}"):
            self._save(after := self._saved(who).change(stat, by))
        return f"{after.name}’s {stat} is now {after.stats[stat]}."

    @button
    def award(self, who: str, skill: str, bonus: int) -> None:
        with self.campaign.action(f"Award {self._saved(who).name} a hobby"):
            self._save(self._saved(who).award(skill, bonus))

    @button
    def rename(self, who: str, changes: dict[str, str] | None = None) -> None:
        with self.campaign.action(f"Edit {self._saved(who).name}"):
            self._save(self._saved(who).but(**changes or {}))

    @button
    def to_fight(self, who: str, hp: int, order: int) -> Notice:
        character = self._saved(who)
        return self.send([Creature.quick(character.name, hp, order)], "party" if character.player else "foes")

    @button
    def delete(self, who: str) -> None:
        self.campaign.people.delete_dandanon(self._saved(who))

    @button
    def print_sheets(self, suffix: str, who: str = "") -> Download:
        characters = [self._saved(who)] if who else self.campaign.people.dandanon
        return on_paper(characters[0].name if who else "Dandanon characters", suffix, *characters)
