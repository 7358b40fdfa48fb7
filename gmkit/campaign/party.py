"""The player characters."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from gmkit import hominid
from gmkit.campaign.people import Someone, listed
from gmkit.campaign.records import SavedTribe
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Item, Outcome, skills
from gmkit.hominid.creature import frame
from gmkit.names import find, match, unused
from gmkit.person import Person

if TYPE_CHECKING:
    import pandas as pd

    from gmkit.campaign import Campaign

Typed = Mapping[str, Mapping[str, int | None]]
"""Typed rolls, by a member's id or name and then by skill."""


class Party:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = campaign.store
        self.people = campaign.people

    @property
    def members(self) -> list[Person]:
        return self.people.many(self.campaign.world.party)

    @property
    def living(self) -> list[Person]:
        return [each for each in self.members if each.alive]

    @property
    def hominids(self) -> list[Creature]:
        """The living members to whom Hominid's rules apply, which leaves out Dandanon characters."""
        return [each for each in self.living if isinstance(each, Creature)]

    def __iter__(self) -> Iterator[Person]:
        return iter(self.members)

    def __len__(self) -> int:
        return len(self.campaign.world.party)

    def __getitem__(self, name: str) -> Person:
        members = {each.name: each for each in self.members}
        return members[find(name, members, "member of the party", exactly=True)]

    def __repr__(self) -> str:
        return f"<Party: {listed(each.name for each in self) or 'nobody'}>"

    def to_frame(self) -> "pd.DataFrame":
        return frame(self.members)

    def add(self, *who: Someone) -> list[Person]:
        """New characters, or saved people. A tribe member stays in the tribe too, and a namesake gets a number."""
        people = [self.people[each] if isinstance(each, str) else each for each in who]
        with self.campaign.action(f"Add {listed(each.name for each in people)} to the party"):
            saved = []
            for person in people:
                member = self.people.enrol(person)
                party = self.campaign.world.party
                if member.id not in party:
                    if (name := unused(member.name, [each.name for each in self])) != member.name:
                        member = self.people.edit(member, name=name)
                    self.campaign.change_world("", party=(*party, member.id))
                saved.append(member)
        return saved

    def remove(self, who: Someone) -> None:
        """Someone who has no tribe to go back to is kept. Their link ends for good, even if they return."""
        with self.campaign.action(f"{self.people[who].name} leaves the party"):
            person = self.people[who]
            world = self.campaign.world
            self.store.put(world.but(party=tuple(id for id in world.party if id != person.id)))
            if not any(each.kept for each in self.store.groups_of(SavedTribe, person.id)):
                self.people.keep(person)
            self.campaign.addresses.replace(person.id)

    def roll(
        self,
        skill: str,
        *,
        who: Someone | Sequence[Someone] | None = None,
        modifier: int = 0,
        rolls: Mapping[str, int | None] | None = None,
        seed: Seed = None,
    ) -> list[Outcome]:
        """Roll a skill for some of the party, or for all.

        Args:
            who: Those who roll. Without it, those who have a typed roll, or if there is none everyone who can.
            modifier: Added to each chance.
            rolls: Typed d100s, by id or name.
        """
        random = rng(seed)
        typed = {self.people[each].id: roll for each, roll in (rolls or {}).items() if roll is not None}
        named = [who] if isinstance(who, str | Person) else who
        if named is None and not typed:
            rollers = self._able(skill)
            label = "the party"
        else:
            ids = typed if named is None else dict.fromkeys(self.people[each].id for each in named)
            rollers = [self.people.hominid(id) for id in ids]
            label = listed(each.name for each in rollers)
        if not rollers:
            raise GmkitError("Nobody is chosen to roll.")
        with self.campaign.action(f"{skill} by {label}"):
            return [
                self.people.play(
                    hominid.roll_skill, each, skill=skill, modifier=modifier, roll=typed.get(each.id), seed=random
                )
                for each in rollers
            ]

    def _able(self, skill: str) -> list[Creature]:
        rules = self.campaign.rules
        if not (hominids := self.hominids):
            raise GmkitError("The party has nobody to roll. Add a Hominid character first.")
        able = [each for each in hominids if skills.chance_at(each, skill, rules) is not None]
        if not able and match(skill, skills.skill_names("magic", rules)):
            raise GmkitError(f"Nobody in the party has learned {skill}.")
        return able or hominids  # whose first roll then says what is wrong with the skill

    def made_it(self, skill: str, who: Someone) -> Outcome:
        """Record that someone succeeded at a skill, with no die typed. It earns the tick."""
        return self.people.play(skills.made_it, who, skill=skill)

    def end_adventure(
        self, *, rolls: Typed | None = None, gains: Typed | None = None, seed: Seed = None
    ) -> list[Outcome]:
        """Roll every tick, and clear them. `rolls` has typed d100s, and `gains` what each 2D3 showed."""
        random = rng(seed)
        d100s = {self.people[who].id: typed for who, typed in (rolls or {}).items()}
        d3s = {self.people[who].id: typed for who, typed in (gains or {}).items()}
        with self.campaign.action("End the adventure"):
            return [
                self.people.play(hominid.improve, each, rolls=d100s.get(each.id), gains=d3s.get(each.id), seed=random)
                for each in self.hominids
            ]

    def persuade(
        self,
        pupil: Someone,
        teacher: Someone,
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
