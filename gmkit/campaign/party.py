"""The player characters."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from gmkit import hominid
from gmkit.campaign.people import Person, listed
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Item, Outcome
from gmkit.hominid.creature import frame
from gmkit.names import find, match, unused

if TYPE_CHECKING:
    import pandas as pd

    from gmkit.campaign import Campaign

Typed = Mapping[str, Mapping[str, int | None]]
"""Typed rolls, by a member's id or name and then by skill."""


class Party:
    def __init__(self, campaign: "Campaign") -> None:
        self.campaign, self.store, self.people = campaign, campaign.store, campaign.people

    @property
    def members(self) -> list[Creature]:
        return self.store.many(Creature, self.campaign.world.party)

    @property
    def living(self) -> list[Creature]:
        return [each for each in self.members if each.alive]

    def __iter__(self) -> Iterator[Creature]:
        return iter(self.members)

    def __len__(self) -> int:
        return len(self.campaign.world.party)

    def __getitem__(self, name: str) -> Creature:
        members = {each.name: each for each in self.members}
        return members[find(name, members, "member of the party")]

    def __repr__(self) -> str:
        return f"<Party: {listed(each.name for each in self) or 'nobody'}>"

    def to_frame(self) -> "pd.DataFrame":
        return frame(self.members)

    def add(self, *who: Person) -> list[Creature]:
        """New characters, or saved people. A tribe member stays in the tribe too, and a new namesake gets a number."""
        people = [self.people[each] if isinstance(each, str) else each for each in who]
        with self.campaign.action(f"Add {listed(each.name for each in people)} to the party"):
            saved = []
            for person in people:
                names = [each.name for each in self]
                saved.append(self.people.enrol(person if person.id else person.but(name=unused(person.name, names))))
                self.campaign.change_world("", party=tuple(dict.fromkeys([*self.campaign.world.party, saved[-1].id])))
        return saved

    def remove(self, who: Person) -> None:
        """Someone who has no tribe to go back to is kept, with the beasts."""
        with self.campaign.action(f"{self.people[who].name} leaves the party"):
            person, world = self.people[who], self.campaign.world
            self.store.put(world.but(party=tuple(id for id in world.party if id != person.id)))
            if not any(person.id in each.members for each in self.campaign.tribes.saved if each.kept):
                self.people.keep(person)

    def roll(
        self, skill: str, *, modifier: int = 0, rolls: Mapping[str, int | None] | None = None, seed: Seed = None
    ) -> list[Outcome]:
        """Everyone who can rolls a skill. Typed `rolls` are by id or name."""
        random, typed = rng(seed), {self.people[who].id: roll for who, roll in (rolls or {}).items()}
        with self.campaign.action(f"{skill} by the party"):
            if not (living := self.living):
                raise GmkitError("The party has nobody to roll. Add a character first.")
            able = [each for each in living if match(skill, each.skills)]
            improvised = match(skill, hominid.skills.skill_names("improvised", self.campaign.rules))
            if not able and match(skill, hominid.skills.skill_names("magic", self.campaign.rules)):
                raise GmkitError(f"Nobody in the party has learned {skill}.")
            return [
                self.people.play(
                    hominid.roll_skill, each, skill=skill, modifier=modifier, roll=typed.get(each.id), seed=random
                )
                for each in (living if improvised or not able else able)
            ]

    def end_adventure(
        self, *, rolls: Typed | None = None, gains: Typed | None = None, seed: Seed = None
    ) -> list[Outcome]:
        """Roll every tick, and clear them. `gains` is what each 2D3 showed."""
        random = rng(seed)
        d100s, d3s = ({self.people[who].id: typed for who, typed in (each or {}).items()} for each in (rolls, gains))
        with self.campaign.action("End the adventure"):
            return [
                self.people.play(hominid.improve, each, rolls=d100s.get(each.id), gains=d3s.get(each.id), seed=random)
                for each in self.living
            ]

    def persuade(
        self,
        pupil: Person,
        teacher: Person,
        skill: str,
        *,
        gifts: Sequence[Item | str] = (),
        roll: int | None = None,
        seed: Seed = None,
    ) -> Outcome:
        """Ask a shaman to teach a magic skill, which each pupil can do once in the campaign's season."""
        season = self.campaign.world.season
        return self.people.play(
            hominid.persuade, pupil, teacher, skill=skill, season=season, gifts=gifts, roll=roll, seed=seed
        )
