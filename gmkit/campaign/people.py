"""The people and beasts of a campaign. Each is one record, wherever they are seen."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from gmkit import hominid
from gmkit.campaign.records import SavedTribe
from gmkit.campaign.store import new_id
from gmkit.dandanon import Character
from gmkit.dice import Seed
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Item, Outcome, gear
from gmkit.hominid.fight import Fight
from gmkit.hominid.skills import skill_names
from gmkit.names import find, fold, match

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

Person = Creature | str
"""Someone who is saved: their record, however old, or their id or name."""


def listed(names: Iterable[str]) -> str:
    """Up to three names, and a count of the rest."""
    names = list(names)
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


class People:
    def __init__(self, campaign: "Campaign") -> None:
        self.campaign, self.store = campaign, campaign.store

    def __getitem__(self, who: Person) -> Creature:
        """Someone as they now are. A name that several share means the one in the party, or else in a tribe."""
        if found := self.store.get(Creature, who if isinstance(who, str) else who.id):
            return found
        if isinstance(who, Creature):
            raise GmkitError(f"{who.name} is not in this campaign. Keep them, or add them to the party or a fight.")
        names = self._names()
        return self._one(find(who, names.values(), "person"), names)

    def called(self, name: str) -> Creature | None:
        """The settled person of that name, if there is one."""
        settled = self.settled()
        names = {id: known for id, known in self._names().items() if id in settled}
        return self._one(found, names) if (found := match(name, names.values())) else None

    def _names(self) -> dict[str, str]:
        return dict(self.store.query("SELECT id, json_extract(data, '$.name') FROM records WHERE kind = 'person'"))

    def _one(self, name: str, names: dict[str, str]) -> Creature:
        ids = [id for id, known in names.items() if known == name]
        for preferred in (self.campaign.world.party, self.settled()):
            ids = [id for id in ids if id in preferred] or ids
        if len(ids) > 1:
            raise GmkitError(f"{len(ids)} people are called {name}. Pick one from their tribe or fight.")
        return self[ids[0]]

    def enrol(self, creature: Creature) -> Creature:
        """The saved record of a creature, which is made if they are new."""
        if not isinstance(creature, Creature):
            raise GmkitError(f"{creature!r} is not a Hominid character or beast. See `save_dandanon` and `add_quick`.")
        if creature.id and (known := self.store.get(Creature, creature.id)):
            return known
        self.store.put(new := creature.but(id=new_id()))
        return new

    def play(self, rule: Callable[..., Outcome], *who: Person, **options: Any) -> Outcome:
        """Apply any rule of `hominid` that gives an `Outcome` to saved people, and save what comes of it."""
        with self.store.transaction():
            label = f"{options.get('skill') or rule.__name__.replace('_', ' ').capitalize()} by {self[who[0]].name}"
        with self.campaign.action(label):
            outcome = rule(*(self[each] for each in who), rules=self.campaign.rules, **options)
            self.store.put(*outcome.people)
        return outcome

    def edit(self, who: Person, **changes: Any) -> Creature:
        """Overrule any field. What follows from a characteristic moves with it, and labels follow a new name."""
        with self.campaign.action(f"Edit {self[who].name}"):
            old = self[who]
            self.store.put(new := hominid.edit(old, rules=self.campaign.rules, **changes).but(id=old.id))
            if new.name != old.name:
                self._renamed(new)
            if (dexterity := new.characteristics.get("DEX", 0)) != old.characteristics.get("DEX", 0):
                self.store.put(*(fight.with_dexterity(new.id, dexterity) for fight in self._fights_of(new)))
        return new

    def _renamed(self, person: Creature) -> None:
        for saved in self.store.all(SavedTribe, "instr(data, ?)", person.id):
            others = self.store.many(Creature, (id for id in saved.members if id != person.id))
            if fold(person.name) in (fold(each.name) for each in others):
                raise GmkitError(f"{saved.tribe.name} already has someone called {person.name}.")
        self.store.put(*(fight.relabel(person.id, person.name) for fight in self._fights_of(person)))

    def _fights_of(self, person: Creature) -> list[Fight]:
        return [fight for fight in self.store.all(Fight, "instr(data, ?)", person.id) if fight.has(person.id, "")]

    def give(self, who: Person, item: str | Item, *, hp: int | None = None, seed: Seed = None) -> None:
        rules = self.campaign.rules
        item = gear.item(item, seed, hp=hp, rules=rules) if isinstance(item, str) else item
        with self.campaign.action(f"Give {self[who].name} {item.name.lower()}"):
            self.store.put(gear.give(self[who], item, rules=rules))

    def drop(self, who: Person, item: str | Item) -> None:
        with self.campaign.action(f"{self[who].name} drops an item"):
            self.store.put(gear.drop(self[who], item))

    def edit_item(self, who: Person, item: str | Item, **changes: Any) -> None:
        """Overrule a number of something that is carried, such as a weapon's `hp`."""
        with self.campaign.action(f"Edit an item of {self[who].name}’s"):
            [old] = gear.carried(self[who], [item])
            new = old.but(**changes)
            self.store.put(self[who].with_item(old, new.but(max_hp=new.max_hp and max(new.max_hp, new.hp or 0))))

    @property
    def kept(self) -> list[Creature]:
        """The beasts and people that are kept outside any tribe."""
        return self.store.many(Creature, self.campaign.world.kept)

    def keep(self, *creatures: Creature) -> list[Creature]:
        with self.campaign.action(f"Keep {listed(each.name for each in creatures)}"):
            saved, world = [self.enrol(each) for each in creatures], self.campaign.world
            self.store.put(world.but(kept=tuple(dict.fromkeys([*world.kept, *(each.id for each in saved)]))))
        return saved

    def let_go(self, who: Person) -> None:
        """Stop keeping someone. They stay in any fight, tribe or party that they are in."""
        with self.campaign.action(f"Let {self[who].name} go"):
            gone, world = self[who].id, self.campaign.world
            self.store.put(world.but(kept=tuple(id for id in world.kept if id != gone)))
            self.release([gone])

    def settled(self) -> set[str]:
        """The ids of the party, the kept and the members of tribes."""
        world = self.campaign.world
        return {*world.party, *world.kept, *(id for each in self.campaign.tribes.saved for id in each.members)}

    def referenced(self) -> set[str]:
        """The ids of all who belong somewhere, if only in a fight."""
        sql = "SELECT json_extract(value, '$.id') FROM records, json_each(data, '$.combatants') WHERE kind = 'fight'"
        return self.settled() | {id for (id,) in self.store.query(sql)}

    def check(self) -> None:
        """Raise if someone who belongs somewhere has no record."""
        if missing := self.referenced() - self._names().keys():
            raise GmkitError(f"The campaign is not whole: {len(missing)} of its people are missing.")

    def release(self, ids: Iterable[str]) -> None:
        """Delete those of these people who no longer belong anywhere."""
        self.store.delete(*self.store.many(Creature, set(ids) - self.referenced()))

    def with_magic(self) -> list[Creature]:
        """The living and settled who know a magic skill."""
        skills = [f'"{name}":' for name in skill_names("magic", self.campaign.rules)]
        found = self.store.all(Creature, " OR ".join(["instr(data, ?)"] * len(skills)), *skills)
        settled = self.settled()
        return [each for each in found if each.alive and each.id in settled]

    def mending(self) -> list[Creature]:
        """The living whom a day can change: the wounded, the sick, the dosed, the painted and the inspired."""
        marked = " OR ".join(
            f"""instr(data, '"{field}":')""" for field in ("sick_days", "dosed", "painted", "inspired")
        )
        wounded = "json_extract(data, '$.hp') BETWEEN 1 AND json_extract(data, '$.max_hp') - 1"
        return [each for each in self.store.all(Creature, f"{marked} OR {wounded}") if each.alive]

    def sick(self) -> list[Creature]:
        """The settled who have the disease, or who have died with it."""
        settled = self.settled()
        return [each for each in self.store.all(Creature, "instr(data, ?)", '"sick_days":') if each.id in settled]

    @property
    def dandanon(self) -> list[Character]:
        """The saved Dandanon characters."""
        return self.store.all(Character)

    def save_dandanon(self, character: Character) -> Character:
        """Save a new Dandanon character, or a changed one."""
        with self.campaign.action(f"Save {character.name}"):
            self.store.put(saved := character.but(id=character.id or new_id()))
        return saved

    def delete_dandanon(self, character: Character) -> None:
        with self.campaign.action(f"Delete {character.name}"):
            self.store.delete(character)
