"""The people and beasts of a campaign, of either game. Each is one record, wherever they are seen."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, TypeVar, cast

from gmkit import dandanon, hominid
from gmkit.campaign.deeds import deed
from gmkit.campaign.goods import Goods
from gmkit.campaign.relations import taken_names
from gmkit.campaign.store import new_id
from gmkit.dandanon import Character
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature, Outcome
from gmkit.hominid.creature import of_hominid
from gmkit.hominid.fight import Fight
from gmkit.hominid.gathering import THE_PARTY
from gmkit.hominid.skills import skill_names
from gmkit.hominid.tribes import stranger
from gmkit.names import find, fold, match, plain, unused
from gmkit.person import Person

if TYPE_CHECKING:
    import pandas as pd

    from gmkit.campaign import Campaign

Someone = Person | str
"""Someone who is saved: their record, however old, or their id or name."""
P = TypeVar("P", bound=Person)


def listed(names: Iterable[str]) -> str:
    """Up to three names, and a count of the rest."""
    names = list(names)
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def _listing(ids: tuple[str, ...], id: str, *, present: bool) -> tuple[str, ...]:
    """The ids with one of them added or taken out."""
    if present:
        return ids if id in ids else (*ids, id)
    return tuple(other for other in ids if other != id)


class People(Goods):
    """The settled are those in the party or a tribe, and the kept. Anyone else is saved only for a fight."""

    def __init__(self, campaign: "Campaign") -> None:
        super().__init__(campaign)
        self._known: tuple[object, dict[str, str]] = None, {}

    # Finding people

    def get(self, id: str) -> Person | None:
        return self.store.get(Creature, id) or self.store.get(Character, id)

    def many(self, ids: Iterable[str]) -> list[Person]:
        """Those who exist, in the order asked for."""
        ids = list(ids)
        found: dict[str, Person] = {each.id: each for each in self.store.many(Creature, ids)}
        if others := [id for id in ids if id not in found]:
            found |= {each.id: each for each in self.store.many(Character, others)}
        return [found[id] for id in ids if id in found]

    def __getitem__(self, who: Someone) -> Person:
        """Someone as they now are. A name that several share means the one in the party, or else a settled one."""
        if found := self.get(who if isinstance(who, str) else who.id):
            return found
        if isinstance(who, Person):
            raise GmkitError(f"{who.name} is not in this campaign. Keep them, or add them to the party or a fight.")
        names = self._names()
        return self._one(find(who, names.values(), "person", exactly=True), names)

    def hominid(self, who: Someone) -> Creature:
        """Someone for a rule of Hominid's. A Dandanon character is refused."""
        return of_hominid(self[who])

    def called(self, name: str) -> Person | None:
        """The settled person of that name, if there is one."""
        names = self.settled_names()
        return self._one(found, names) if (found := match(name, names.values(), exactly=True)) else None

    def names(self) -> list[str]:
        """The names of the settled."""
        return list(self.settled_names().values())

    def ids_by_name(self) -> dict[str, str]:
        """The settled whose name nobody else has."""
        names = self.settled_names()
        shared = {name for name, times in Counter(names.values()).items() if times > 1}
        return {name: id for id, name in names.items() if name not in shared}

    def living_party(self) -> list[Person]:
        return self.campaign.party.living

    def matching(self, text: str, most: int = 8) -> list[Person]:
        """Up to `most` settled people whose names contain the `text`, in any case and with or without accents.

        Names that start with it come first, and then members of the party. No text gives the party and the kept.
        """
        most = whole("The number of people", most, 0, 1_000_000)
        party = self.campaign.world.party
        if not (typed := plain(text)):
            return self.many([*party, *self._kept_ids()][:most])
        names = {id: plain(name) for id, name in self.settled_names().items()}
        ids = [id for id, name in names.items() if typed in name]
        ids.sort(key=lambda id: (not names[id].startswith(typed), id not in party, names[id]))
        return self.many(ids[:most])

    def _names(self) -> dict[str, str]:
        sql = "SELECT id, json_extract(data, '$.name') FROM records WHERE kind IN ('person', 'dandanon')"
        return dict(self.store.query(sql))

    def settled_names(self) -> dict[str, str]:
        """By id."""
        known_at, names = self._known
        if (stamp := self.store.stamp) != known_at:
            settled = self.settled()
            self._known = stamp, (names := {id: name for id, name in self._names().items() if id in settled})
        return names

    def _one(self, name: str, names: dict[str, str]) -> Person:
        ids = [id for id, known in names.items() if known == name]
        for preferred in (self.campaign.world.party, self.settled()):
            ids = [id for id in ids if id in preferred] or ids
        if len(ids) > 1:
            raise GmkitError(f"{len(ids)} people are called {name}. Pick one from their tribe or fight.")
        return self[ids[0]]

    def with_magic(self) -> list[Creature]:
        """The living and settled who know a magic skill."""
        magic = skill_names("magic", self.campaign.rules)
        knows = "json_extract(data, ?) IS NOT NULL"
        paths = [f'$.skills."{name}"' for name in magic]
        found = self.store.all(Creature, " OR ".join([knows] * len(paths)) or "0", *paths)
        settled = self.settled()
        return [each for each in found if each.alive and each.id in settled]

    def mending(self) -> list[Creature]:
        """The living whom a day can change: the wounded, the sick, the dosed, the painted and the inspired."""
        marks = ("sick_days", "dosed", "painted", "inspired")  # a save leaves out each that does not apply
        marked = " OR ".join(f"json_extract(data, '$.{mark}') IS NOT NULL" for mark in marks)
        wounded = "json_extract(data, '$.hp') < json_extract(data, '$.max_hp')"
        return self.store.all(Creature, f"json_extract(data, '$.hp') > 0 AND ({marked} OR {wounded})")

    def with_notes(self) -> list[Person]:
        noted = "json_extract(data, '$.notes') IS NOT NULL"
        return [*self.store.all(Creature, noted), *self.store.all(Character, noted)]

    def sick(self) -> list[Creature]:
        """The settled who have the disease, or who have died with it."""
        settled = self.settled()
        found = self.store.all(Creature, "json_extract(data, '$.sick_days') IS NOT NULL")
        return [each for each in found if each.id in settled]

    def to_frame(self) -> "pd.DataFrame":
        """Everyone but a rehearsal's copies. A skill's column has Hominid's percentages and Dandanon's bonuses."""
        import pandas as pd

        with self.store.transaction():
            people: list[Person] = [*self.store.all(Creature), *self.store.all(Character)]
            tribes = {id: saved.tribe.name for saved in self.campaign.tribes.saved for id in saved.members}
            real = self.settled() | self._fighting(rehearsals=False)
        people = sorted((each for each in people if each.id in real), key=lambda each: each.id)
        rows = [(each.name, each.game, tribes.get(each.id, ""), each.hp, each.max_hp, each.notes) for each in people]
        facts = pd.DataFrame(rows, columns=["name", "game", "tribe", "hp", "max_hp", "notes"])
        skills = pd.DataFrame([each.skill_numbers for each in people], index=facts.index)
        skills = skills.rename(columns={name: f"{name} skill" for name in facts.columns})
        return facts.join(skills.sort_index(axis="columns"))

    # Where they belong

    def home_of(self, who: Someone) -> str:
        """Where someone belongs: "The party", their tribe's name, "Kept", or "" if they are only in a fight."""
        id = self[who].id
        if id in self.campaign.world.party:
            return THE_PARTY
        for saved in self.campaign.tribes.saved:
            if id in saved.members:
                return saved.tribe.name
        return "Kept" if id in self._kept_ids() else ""

    def _kept_ids(self) -> list[str]:
        world = self.campaign.world
        characters = {id for (id,) in self.store.query("SELECT id FROM records WHERE kind = 'dandanon'")}
        return sorted(characters.difference(world.passing).union(world.kept).difference(world.party))

    @property
    def kept(self) -> list[Person]:
        """The beasts and people that are kept outside the party, oldest first."""
        return self.many(self._kept_ids())

    def settled(self) -> set[str]:
        """The ids of the party, the kept and the members of tribes."""
        in_tribes = (id for each in self.campaign.tribes.saved for id in each.members)
        return {*self.campaign.world.party, *self._kept_ids(), *in_tribes}

    def _fighting(self, *, rehearsals: bool) -> set[str]:
        """The ids of those in any fight, with or without the copies in rehearsals."""
        sql = """
            SELECT json_extract(value, '$.id') FROM records, json_each(data, '$.combatants')
            WHERE kind = 'fight' AND (? OR json_extract(data, '$.rehearsal') IS NULL)
        """
        return {id for (id,) in self.store.query(sql, rehearsals)}

    def rehearsing(self, ids: Iterable[str]) -> bool:
        """Whether any of these is only a copy in a rehearsal."""
        if not (others := set(ids).difference(self.campaign.world.party)):
            return False
        rehearsals = self.store.all(Fight, "json_extract(data, '$.rehearsal')")
        copies = others.intersection(each.id for fight in rehearsals for each in fight.combatants)
        return bool(copies and copies - self.settled())

    def referenced(self) -> set[str]:
        """The ids of all who belong somewhere, if only in a fight."""
        return self.settled() | self._fighting(rehearsals=True)

    def check(self) -> None:
        """Raise if someone who belongs somewhere has no record."""
        if missing := self.referenced() - self._names().keys():
            raise GmkitError(f"The campaign is not whole: {len(missing)} of its people are missing.")

    # Coming and going

    def enrol(self, person: P) -> P:
        """The saved record of someone, which is made if they are new."""
        if not isinstance(person, Person):
            raise GmkitError(f"{person!r} is not a character or a beast.")
        if person.id and (known := self.get(person.id)):
            return cast(P, known)
        self.store.put(new := person.but(id=new_id()))
        return cast(P, self[new])

    def copy(self, person: P, name: str | None = None) -> P:
        """Save a copy of someone for a rehearsal, under their own name or another. It is not kept."""
        copy = self.enrol(person.but(id="", name=name or person.name))
        self._set_kept(copy, kept=False)
        return copy

    def _set_kept(self, person: Person, *, kept: bool) -> None:
        """The world lists the creatures who are kept, and the Dandanon characters who are not."""
        world = self.campaign.world
        if isinstance(person, Character):
            changed = world.but(passing=_listing(world.passing, person.id, present=not kept))
        else:
            changed = world.but(kept=_listing(world.kept, person.id, present=kept))
        if changed != world:
            self.store.put(changed)

    def keep(self, *people: P) -> list[P]:
        """Save people or beasts who need no tribe, party or fight to stay in the campaign."""
        with self.campaign.action(f"Keep {listed(each.name for each in people)}"):
            saved = []
            for person in people:
                saved.append(self.enrol(self._told_apart(person)))
                self._set_kept(saved[-1], kept=True)
        return saved

    def _told_apart(self, person: P) -> P:
        """Someone new gets a number if their name is taken. Beasts go by their kind."""
        return person if person.id or person.beast else person.but(name=unused(person.name, self.names()))

    def stranger(
        self, name: str | None = None, game: str = "Hominid", seed: Seed = None, *, met: bool = True
    ) -> Person:
        """Make a whole person of a `game` at random, and keep them. A `name` that is taken gets a number.

        The journal says that the party has `met` them, unless they are only being prepared.
        """
        random = rng(seed)
        rules = self.campaign.rules
        taken = taken_names(self.campaign)
        name = (name or "").strip()
        person: Person
        if find(game, [Creature.game, Character.game], "game") == Creature.game:
            person = stranger(random, taken=taken, rules=rules)
            if name:
                person = hominid.edit(person, name=name, rules=rules)  # which drops the old name's meaning
        else:
            person = dandanon.npc(seed=random, rules=rules)
            if name:
                person = person.but(name=name)
        with self.campaign.action(f"Keep {person.name}"):
            [kept] = self.keep(person)
            if met:
                self.campaign.journal.write("met", f"The party meets {kept.name}.", about=[kept])
        return kept

    def let_go(self, who: Someone) -> None:
        """Stop keeping someone. They stay in any fight, tribe or party that they are in."""
        with self.campaign.action(f"Let {self[who].name} go"):
            person = self[who]
            self._set_kept(person, kept=False)
            self.release([person.id])

    def release(self, ids: Iterable[str]) -> None:
        """Delete those of these people who no longer belong anywhere."""
        gone = set(ids) - self.referenced()
        self.store.delete(*self.many(gone))
        world = self.campaign.world
        if not gone.isdisjoint(world.passing):
            self.store.put(world.but(passing=tuple(id for id in world.passing if id not in gone)))

    # Changing them

    def play(self, rule: Callable[..., Outcome], *who: Someone, **options: Any) -> Outcome:
        """Apply a rule to saved people, and save what comes of it, with a line in the journal.

        Args:
            rule: Any function of `hominid` that gives an `Outcome`, such as `hominid.heal`.
            who: The people that the rule takes, in its order.
            options: The rule's keywords.
        """
        with self.store.transaction():
            label = f"{deed(rule, options)} by {self[who[0]].name}"
        with self.campaign.action(label):
            before = [self[each] for each in who]
            outcome = self.apply(rule, *who, **options)
            self.campaign.journal.played(rule, outcome, before, options)
        return outcome

    def apply(self, rule: Callable[..., Outcome], *who: Someone, **options: Any) -> Outcome:
        """As `play`, within an action that writes the line itself."""
        outcome = rule(*map(self.hominid, who), rules=self.campaign.rules, **options)
        self.store.put(*outcome.people)
        return outcome

    def edit(self, who: Someone, **changes: Any) -> Person:
        """Overrule any field, as `hominid.edit` or `dandanon.edit` does. Fights follow a new name or order."""
        with self.campaign.action(f"Edit {self[who].name}"):
            old = self[who]
            rules = self.campaign.rules
            new: Person
            if isinstance(old, Character):
                new = dandanon.edit(old, rules=rules, **changes)
            else:
                new = hominid.edit(of_hominid(old), rules=rules, **changes)
            new = new.but(id=old.id)
            self._replace(old, new)
            for saved in self.campaign.tribes.saved if new.notes != old.notes or new.name != old.name else ():
                if old.id in saved.members and not saved.kept:  # or the next roll would throw the GM's work away
                    self.campaign.tribes.keep(saved.id)
        return new

    def _replace(self, old: Person, new: Person) -> None:
        links = self.campaign.links
        is_linked = new.name != old.name and links.person(old.name) == old.id
        with links.following("person", old.name, new.name) if is_linked else nullcontext():
            self.store.put(new)
        if new.hp is None and self.store.fights_of(new.id):
            raise GmkitError(f"{new.name} is in a fight, and cannot be without HP.")
        self.campaign.journal.mourn([old])
        if new.name != old.name:
            self._refuse_namesake(new)
            self.campaign.tribes.relations.follow_person(old, new)
            self.store.put(*(fight.relabel(new.id, new.name) for fight in self.store.fights_of(new.id)))
        if new.order != old.order:
            self.store.put(*(fight.with_dexterity(new.id, new.order) for fight in self.store.fights_of(new.id)))

    def _refuse_namesake(self, person: Person) -> None:
        tribes = [(saved.tribe.name, saved.members) for saved in self.campaign.tribes.saved]
        party = self.campaign.world.party
        for group, members in [(THE_PARTY, party), ("The campaign", (*party, *self._kept_ids())), *tribes]:
            if person.id in members:
                others = self.many(id for id in members if id != person.id)
                if fold(person.name) in (fold(each.name) for each in others):
                    raise GmkitError(f"{group} already has someone called {person.name}.")

    # Dandanon characters

    @property
    def dandanon(self) -> list[Character]:
        """The Dandanon characters who are kept or in the party."""
        settled = self.settled()
        return [each for each in self.store.all(Character) if each.id in settled]

    def save_dandanon(self, character: Character) -> Character:
        """Save a new Dandanon character, or a changed one."""
        with self.campaign.action(f"Save {character.name}"):
            saved = self._told_apart(character).but(id=character.id or new_id())
            self._replace(self.get(saved.id) or saved, saved)
        return saved
