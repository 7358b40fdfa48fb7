"""The Characters panel: making a Hominid character, or typing one in from paper."""

from typing import Any

from pydantic import Field

from gmkit import hominid
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Item, gear
from gmkit.hominid.characters import Species, budget, check_experience, check_goods, roles, trainable
from gmkit.hominid.skills import base
from gmkit.ui.panel import Notice, Panel, Typed, button, new_seed


class CharactersPanel(Panel):
    title = "Characters"
    name: str = ""
    species: str = "Human"
    role: str = "Hunter"
    scores: dict[str, Typed] = {}
    experience: dict[str, Typed] = {}  # the chosen skills, each with its 2D4 if that was typed
    goods: list[str] = []
    weapon_hp: dict[str, Typed] = {}  # by place among the goods
    seed: int = Field(default_factory=new_seed)

    def _items(self, goods: list[str]) -> list[Item]:
        return [
            gear.item(name, self.seed + i, hp=self.weapon_hp.get(str(i)), rules=self.rules)
            for i, name in enumerate(goods)
        ]

    def _draft(self, goods: list[Item] | None) -> Creature:
        choices = self.model_dump(include={"species", "seed", "role", "experience"})
        return hominid.character(
            name=self.name.strip() or None, characteristics=self.scores, goods=goods, rules=self.rules, **choices
        )

    def view(self) -> dict[str, Any]:
        rules, draft, problem = self.rules, None, ""
        try:
            draft = self._draft(self._items(self.goods)) if any(self.scores.values()) else None
        except GmkitError as error:
            problem = str(error)
        scores = draft.characteristics if draft else {key: score or 0 for key, score in self.scores.items()}
        wares = gear.wares(rules)
        return {
            "kinds": rules.rows(Species),
            "roles": roles("adult", rules),
            "keys": hominid.CHARACTERISTICS,
            "bases": {skill: base(skill, scores, rules) for skill in trainable(rules)},
            "wares": wares,
            "budget": budget(scores.get("POW", 0)),
            "spent": sum(wares[name].value for name in self.goods if name in wares),
            "draft": draft,
            "problem": problem,
        }

    @button
    def roll_scores(self) -> None:
        self.seed = new_seed()
        self.scores = dict(self.rules.rows(Species)[self.species].roll(self.seed))

    @button
    def one_tap(self) -> None:
        self.experience, self.weapon_hp = {}, {}
        typed = {} if all(self.scores.get(key) for key in hominid.CHARACTERISTICS) else self.scores
        self.seed = new_seed()
        self.scores = dict(self.rules.rows(Species)[self.species].roll(self.seed, typed))
        made = self._draft(None)
        self.goods = [each.name for each in made.gear]
        self.experience = {
            name: None for name, score in made.skills.items() if score > base(name, made.characteristics, self.rules)
        }

    @button
    def train(self, skill: str) -> None:
        skills = [each for each in self.experience if each != skill] + [skill] * (skill not in self.experience)
        self.experience = {each: self.experience.get(each) for each in check_experience(skills, self.rules)}

    @button
    def buy(self, item: str) -> None:
        if not any(self.scores.values()):
            raise GmkitError("Roll or type the characteristics first. The budget is half of POW.")
        check_goods(self._items([*self.goods, item]), self._draft([]).characteristics["POW"])
        self.goods = [*self.goods, item]

    @button
    def put_back(self, place: int) -> None:
        kept = [(name, self.weapon_hp.get(str(i))) for i, name in enumerate(self.goods) if i != place]
        self.goods, self.weapon_hp = [name for name, _ in kept], {str(i): hp for i, (_, hp) in enumerate(kept)}

    def _added(self, person: Creature) -> Notice:
        return Notice(f"{self.campaign.party.add(person)[0].name} is in the party.", "party")

    @button
    def add(self) -> Notice:
        notice = self._added(self._draft(self._items(self.goods)))
        self.name, self.scores, self.experience, self.goods, self.weapon_hp, self.seed = "", {}, {}, [], {}, new_seed()
        return notice

    @button
    def from_paper(self, paper: dict[str, str], characteristics: dict[str, int], numbers: dict[str, Typed]) -> Notice:
        given: dict[str, Any] = {**paper, **{name: number for name, number in numbers.items() if number is not None}}
        return self._added(hominid.from_paper(characteristics=characteristics, rules=self.rules, **given))
