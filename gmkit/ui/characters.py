"""The Characters tool: making a Hominid character, or typing one in from paper."""

from typing import Any

from gmkit import hominid
from gmkit.campaign.relations import taken_names
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Item, gear
from gmkit.hominid.characters import (
    Role,
    Species,
    budget,
    check_experience,
    check_goods,
    cost_of,
    experienced,
    roles,
    trainable,
)
from gmkit.hominid.colour import colour
from gmkit.hominid.skills import base
from gmkit.names import match
from gmkit.ui.buttons import Notice, button, link
from gmkit.ui.choices import Choice, a_row_of
from gmkit.ui.fields import Number, Typed
from gmkit.ui.tool import Tool, new_seed

ROLLED = ("scores", "experience", "goods", "weapon_hp", "seed")


class CharactersTool(Tool):
    """Its value is the `hominid.Creature` in the making, once it has a characteristic."""

    title = "Characters"
    name = Choice(str, "")
    species = Choice(str, "Human", a_row_of(Species))
    role = Choice(str, "Hunter", a_row_of(Role))
    scores = Choice[dict[str, int | None]](dict[str, Typed], {})
    experience = Choice[dict[str, int | None]](dict[str, Typed], {})  # the chosen skills, each with any typed 2D4
    goods = Choice[list[str]](list[str], [])
    weapon_hp = Choice[dict[str, int | None]](dict[str, Typed], {})  # by place among the goods
    seed = Choice[int | None](Typed, None)

    @property
    def kind(self) -> Species:
        kinds = self.rules.rows(Species)
        return kinds[match(self.species, kinds) or next(iter(kinds))]

    def _seed(self) -> int:
        if self.seed is None:
            self.seed = new_seed()
        return self.seed

    def _items(self) -> list[Item]:
        return [
            gear.item(name, self._seed() + place, hp=self.weapon_hp.get(str(place)), rules=self.rules)
            for place, name in enumerate(self.goods)
        ]

    def _carry(self, items: list[Item]) -> None:
        self.goods = [each.name for each in items]
        self.weapon_hp = {str(place): each.hp for place, each in enumerate(items)}

    def _draft(self, goods: list[Item] | None) -> Creature:
        return hominid.character(
            self.kind.name,
            self._seed(),
            name=self.name.strip() or None,
            role=self.role,
            characteristics=self.scores,
            experience=self.experience,
            goods=goods,
            taken=taken_names(self.campaign),
            plain=True,
            rules=self.rules,
        )

    def _draft_or_problem(self) -> tuple[Creature | None, str]:
        try:
            return self._draft(self._items()) if any(self.scores.values()) else None, ""
        except GmkitError as error:
            return None, str(error)

    def shown(self) -> Creature | None:
        return self._draft_or_problem()[0]

    def view(self) -> dict[str, Any]:
        rules, wares = self.rules, gear.wares(self.rules)
        draft, problem = self._draft_or_problem()
        scores = draft.characteristics if draft else {key: score or 0 for key, score in self.scores.items()}
        allowed = budget(scores.get("POW", 0))
        spent = cost_of(wares[name] for name in self.goods if name in wares)
        return {
            "kinds": list(rules.rows(Species)),
            "kind": self.kind,
            "roles": roles("adult", rules),
            "keys": hominid.CHARACTERISTICS,
            "bases": {skill: base(skill, scores, rules) for skill in trainable(rules)},
            "wares": wares,
            "budget": allowed,
            "spent": spent,
            "left": allowed - spent,
            "draft": draft,
            "problem": problem,
        }

    @link
    def roll_scores(self) -> None:
        self.scores = dict(self.kind.roll())

    @button
    def one_tap(self) -> None:
        """Fill in whatever is empty."""
        made = self._draft(self._items() or None)
        self.scores = dict(made.characteristics)
        self.experience = dict.fromkeys(experienced(made, self.rules)) | self.experience
        self._carry(list(made.gear))

    @link
    def another(self) -> None:
        self.reset(*ROLLED)
        self.one_tap()

    @button
    def train(self, skill: str) -> None:
        chosen = [each for each in self.experience if each != skill]
        if skill not in self.experience:
            chosen.append(skill)
        self.experience = {each: self.experience.get(each) for each in check_experience(chosen, self.rules)}

    @button
    def buy(self, item: str) -> None:
        if not any(self.scores.values()):
            raise GmkitError("Roll or type the characteristics first. The budget is half of POW.")
        items = [*self._items(), gear.item(item, rules=self.rules)]
        check_goods(items, self._draft([]).characteristics["POW"])
        self._carry(items)

    @link
    def put_back(self, place: int) -> None:
        kept = [(name, self.weapon_hp.get(str(i))) for i, name in enumerate(self.goods) if i != place]
        self.goods = [name for name, _ in kept]
        self.weapon_hp = {str(i): hp for i, (_, hp) in enumerate(kept)}

    def _saved(self, person: Creature, party: bool) -> Notice:
        [saved] = self.campaign.party.add(person) if party else self.campaign.people.keep(person)
        return Notice(f"{saved.name} is {'in the party' if party else 'kept'}.", self.desk.way_to("party"))

    @button
    def add(self, party: bool = True) -> Notice:
        if not any(self.scores.values()):
            raise GmkitError("Roll or type the characteristics first.")
        person = self._draft(self._items())
        if not party:  # a player chooses their own look, want and quirk
            person = colour(person, self._seed(), self.rules)
        notice = self._saved(person, party)
        self.reset("name", *ROLLED)
        return notice

    @button
    def from_paper(
        self, paper: dict[str, str], characteristics: dict[str, Number], numbers: dict[str, Typed]
    ) -> Notice:
        given: dict[str, Any] = {**paper, **{name: number for name, number in numbers.items() if number is not None}}
        person = hominid.from_paper(characteristics=characteristics, rules=self.rules, **given)
        notice = self._saved(person, party=True)
        if not person.gear:
            return notice
        goods = ", ".join(dict.fromkeys(self._as_read(item, person) for item in person.gear))
        return notice._replace(text=f"{notice.text} The goods were read as: {goods}.")

    def _as_read(self, item: Item, person: Creature) -> str:
        number = person.gear.count(item)
        name = f"{number} × {item.name}" if number > 1 else item.name
        if item.damage:
            return f"{name} ({person.chance(item.name)}%, {item.damage}, {item.hp or 'no'} HP)"
        listed = item.name in gear.catalogue(self.rules)
        return f"{name} ({'' if listed else 'a keepsake, '}value {item.value})"
