"""The tribes of a campaign."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gmkit import hominid
from gmkit.campaign.people import Someone
from gmkit.campaign.records import SavedTribe
from gmkit.campaign.relations import Relations, taken_names
from gmkit.campaign.renaming import following
from gmkit.campaign.store import new_id
from gmkit.dice import Seed
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Tribe
from gmkit.hominid.tribes import Preset
from gmkit.hominid.years import Year
from gmkit.names import find, fold, unused
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign


class Tribes:
    """A tribe is given by its name or its id."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = campaign.store
        self.people = campaign.people
        self.relations = Relations(campaign)

    @property
    def saved(self) -> list[SavedTribe]:
        return self.store.all(SavedTribe)

    @property
    def names(self) -> list[str]:
        return list(self.store.names(SavedTribe).values())

    @property
    def newest(self) -> SavedTribe | None:
        ids = list(self.store.names(SavedTribe))
        return self.record(ids[-1]) if ids else None

    def of(self, person_id: str) -> SavedTribe | None:
        """The tribe that someone is a member of."""
        return next(iter(self.store.groups_of(SavedTribe, person_id)), None)

    def record(self, tribe: str) -> SavedTribe:
        if found := self.store.get(SavedTribe, tribe):
            return found
        ids = {name: id for id, name in self.store.names(SavedTribe).items()}
        return self.record(ids[find(tribe, ids, "tribe", exactly=True)])

    def __getitem__(self, tribe: str) -> Tribe:
        """A tribe with its members as they now are."""
        saved = self.record(tribe)
        return saved.tribe.but(members=tuple(self.store.many(Creature, saved.members)))

    def add(self, tribe: Tribe, *, kept: bool = True) -> Tribe:
        """Save a tribe. If its name is taken, it gets a number."""
        with self.campaign.action(f"Add {tribe.name}"):
            members = tuple(self.people.enrol(each).id for each in tribe.members)
            rest = self.relations.introduce(tribe.but(name=unused(tribe.name, self.names), members=()))
            year = self.campaign.world.years_gone
            self.store.put(saved := SavedTribe(id=new_id(), tribe=rest, members=members, kept=kept, lived_to=year))
            return self[saved.id]

    def meet(self, tribe: Tribe) -> Tribe:
        """Keep a notable tribe. If the campaign has that one already, it is the one, and no second is added."""
        with self.campaign.action(f"Meet {tribe.name}"):
            met = [each for each in self.saved if tribe.preset and each.tribe.preset == tribe.preset]
            if not met:
                return self.add(tribe)
            self.keep(met[0].id)
            return self[met[0].id]

    def roll(
        self,
        species: str | None = None,
        region: str | None = None,
        seed: Seed = None,
        *,
        preset: str | None = None,
        rolls: Mapping[str, int | None] | None = None,
    ) -> Tribe:
        """Save a new `hominid.tribe`. Until it is kept, the next roll replaces it, apart from its locked members."""
        with self.campaign.action("Roll a tribe"):
            drafts = []
            for saved in [each for each in self.saved if not each.kept]:
                if self._is_linked(saved):
                    self.keep(saved.id)
                else:
                    drafts.append(saved)
            old = [member for draft in drafts for member in self[draft.id].members]
            if preset:
                self._refuse_second(preset)
            locked = [each for each in old if each.locked]
            self.store.delete(*drafts)  # first, so that their names are free again
            for draft in drafts:
                self.relations.follow_tribe(draft.tribe.name, None)
            taken = taken_names(self.campaign)
            new = hominid.tribe(
                species, region, seed, preset=preset, rolls=rolls, keep=locked, taken=taken, rules=self.campaign.rules
            )
            new = self.add(new, kept=False)
            self.people.release(each.id for each in old)
        return new

    def _is_linked(self, draft: SavedTribe) -> bool:
        """Whether a page links to it, or to a member who would go with it."""
        linked = {fold(link.name) for page in self.campaign.pages for link in page.links}
        tribe = self[draft.id]
        names = [tribe.name, *(each.name for each in tribe.members if not each.locked)]
        return not linked.isdisjoint(map(fold, names))

    def _refuse_second(self, preset: str) -> None:
        """There is only one of each person whom the book names, and so only one of their tribe."""
        plan = self.campaign.rules.rows(Preset)[preset]
        for saved in self.saved:
            if saved.kept and saved.tribe.preset == plan.name and (person := plan.leader or plan.shaman):
                raise GmkitError(
                    f"The campaign has {saved.tribe.name} already, with {person}. Delete it to roll again."
                )

    def keep(self, tribe: str) -> None:
        with self.campaign.action(f"Keep {self.record(tribe).tribe.name}"):
            if not (saved := self.record(tribe)).kept:
                self.store.put(saved.but(kept=True, lived_to=self.campaign.world.years_gone))

    def edit(self, tribe: str, **changes: Any) -> None:
        """Change its name, spirit, trouble or description. A tribe that has been worked on is kept."""
        with self.campaign.action(f"Edit {self.record(tribe).tribe.name}"):
            self.keep(tribe)
            saved = self.record(tribe)
            new = saved.tribe.but(**changes)
            if unused(new.name, [each.tribe.name for each in self.saved if each.id != saved.id]) != new.name:
                raise GmkitError(f"There is already a tribe called {new.name}.")
            with following(self.campaign, "tribe", saved.tribe.name, new.name):
                self.store.put(saved.but(tribe=new))
            self.relations.follow_tribe(saved.tribe.name, new.name)

    def reroll(self, tribe: str, member: Someone, seed: Seed = None) -> Creature:
        """Put someone new in one member's place."""
        with self.campaign.action("Roll a member again"):
            saved = self.record(tribe)
            whole = self[tribe]
            id = member if isinstance(member, str) else member.id
            old = next((each for each in whole.members if each.id == id), None) or whole[str(member)]
            taken = taken_names(self.campaign)
            rolled = whole.reroll(old, seed, taken=taken, rules=self.campaign.rules).members[whole.members.index(old)]
            new = self.people.enrol(rolled)
            self.store.put(saved.but(members=tuple(new.id if id == old.id else id for id in saved.members)))
            self.rename_kin(new.but(name=old.name), new.name)
            self.relations.forget_person(saved.id, old.name)
            self.store.put(old.but(mother="", father="", mate=""))  # if they stay, in the party or a fight
            self.people.release([old.id])
        return new

    def pass_year(self, tribe: str, seed: Seed = None) -> Year:
        """Save a `hominid.pass_year`, in which the party and the locked only grow older."""
        return self.campaign.years.accept(tribe, seed)

    def camp(self, tribe: str) -> str:
        """Where it is in this season."""
        return self.record(tribe).tribe.camps.get(self.campaign.world.season_name, "")

    def rename_kin(self, old: Person, name: str) -> None:
        """Someone has a new name, which their kin in the tribe now use."""
        if saved := self.of(old.id):
            before = self[saved.id]
            after = before.kin_renamed(old.name, name)
            changed = (each for each in after.members if each not in before.members)
            self.store.put(*changed, saved.but(tribe=after.but(members=())))

    def delete(self, tribe: str) -> None:
        """Members who are in the party or a fight stay there."""
        with self.campaign.action(f"Delete {self.record(tribe).tribe.name}"):
            self.store.delete(saved := self.record(tribe))
            self.relations.follow_tribe(saved.tribe.name, None)
            self.people.release(saved.members)
