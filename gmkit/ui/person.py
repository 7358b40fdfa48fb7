"""A person of either game, opened beside whatever tool named them."""

from typing import Any, Literal

from markupsafe import Markup

from gmkit.campaign import Encounter
from gmkit.campaign.texts import merged
from gmkit.errors import GmkitError
from gmkit.hominid import Creature
from gmkit.person import Person
from gmkit.ui.buttons import Notice, button, link, on_paper
from gmkit.ui.choices import Choice
from gmkit.ui.connection import Download
from gmkit.ui.tool import Tool

Activity = Literal["", "barter", "magic", "camp"]


class PersonTool(Tool):
    title = "Person"
    activity = Choice[Activity](Activity, "")  # the tool that is open in place of their sheet
    begun = Choice[dict[str, str]](dict[str, str], {})  # whom each activity was last opened from, and is set up for
    just_met = Choice(bool, False)  # then what the GM types next is a note

    def show(self, who: str, *, just_met: bool = False) -> None:
        self.desk.person, self.activity, self.just_met = who, "", just_met
        self.desk.tool("combatant").reset()

    def shown(self) -> Person | None:
        try:
            person: Person = self.campaign.people[self.desk.person]
        except GmkitError:  # an undo has taken them away, and a redo would bring them back
            return None
        return person

    @property
    def fight(self) -> Encounter | None:
        """The fight on show, if they are in it."""
        fight = self.desk.fight if self.desk.tab == "encounter" else None
        return fight if fight and self.desk.person in fight.people else None

    def draw(self) -> Markup:
        return super().draw() if self.shown() else Markup()

    def view(self) -> dict[str, Any]:
        campaign, who = self.campaign, self.desk.person
        person = campaign.people[who]
        tribe = campaign.tribes.of(who)
        return {
            "person": person,
            "is_hominid": isinstance(person, Creature),
            "home": campaign.people.home_of(who),
            "in_party": who in campaign.world.party,
            "is_kept": campaign.people.is_kept(who),
            "is_a_copy": campaign.people.rehearsing([who]),
            "tribe": tribe.id if tribe else "",
            "mentions": campaign.links.pages_about(person),
            "fighting": self.fight is not None,
        }

    @link
    def begin(self, activity: Activity) -> None:
        self.activity = activity
        if activity and self.begun.get(activity) != self.desk.person:
            self.begun = self.begun | {activity: self.desk.person}
            tool = self.desk.tool(activity)
            tool.choose({"typing": {}, "fresh_starts": tool.fresh_starts + 1})
            tool.begin_with(self.campaign.people[self.desk.person])

    @button
    def note(self, who: str, text: str, was: str | None = None) -> None:
        """`was` is the note as this window last knew it."""
        people = self.campaign.people
        with self.campaign.action(f"Notes on {people[who].name}", run=f"{self.desk.window} {who}"):
            saved = people[who].notes
            people.edit(who, notes=merged(saved if was is None else was, text, saved))

    @link
    def join_party(self, who: str) -> str:
        return f"{self.campaign.party.add(who)[0].name} is in the party."

    @link
    def leave_party(self, who: str) -> None:
        self.campaign.party.remove(who)

    @link
    def keep(self, who: str) -> str:
        [person] = self.campaign.people.keep(self.campaign.people[who])
        return f"{person.name} is kept, under {'Beasts' if person.beast else 'People'}."

    @link
    def let_go(self, who: str) -> None:
        self.campaign.people.let_go(who)

    @link
    def to_fight(self, who: str, side: str = "foes") -> Notice:
        return self.send_to_fight([self.campaign.people[who]], side)

    @link
    def lock(self, who: str, locked: bool) -> None:
        with self.campaign.action(f"{'Lock' if locked else 'Unlock'} {self.campaign.people[who].name}"):
            self.campaign.people.edit(who, locked=locked)

    @link
    def reroll(self, tribe: str, who: str) -> str:
        old = self.campaign.people[who]
        new = self.campaign.tribes.reroll(tribe, old.id)
        self.show(new.id)
        return f"{new.name} takes {old.name}’s place."

    @link
    def print_person(self, who: str, suffix: str) -> Download:
        person = self.campaign.people[who]
        return on_paper(person.name, suffix, self.rules.house, person)
