"""The Encounter panel: the tracker."""

from collections.abc import Callable
from typing import Any

from gmkit import hominid
from gmkit.campaign import Encounter
from gmkit.dice import roll
from gmkit.errors import GmkitError
from gmkit.hominid import Outcome
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.fight import FOES, PARTY
from gmkit.hominid.tactics import in_hand
from gmkit.names import unused
from gmkit.ui.attack import AttackPanel
from gmkit.ui.panel import D100, Download, Modifier, Typed, button

LOG_LINES = 25


class EncounterPanel(AttackPanel):
    title = "Encounter"
    side: str = FOES  # of those who are added
    rolled: bool = False
    hidden: bool = False
    healing: bool = False  # whether Enter in the field for HP heals

    def view(self) -> dict[str, Any]:
        fight, campaign, rules = self.screen.fight, self.campaign, self.rules
        view = {"fights": {each.id: name for name, each in campaign.encounters.items()}, "fight": None}
        if fight is None:
            return view
        if fight.id != self.screen.fight_id:  # from now on, only a tap changes which fight is shown
            self.screen.fight_id, self.attack = fight.id, None
        state, people, world = fight.state, fight.people, campaign.world
        fights = 400_000 // max(len(people), 20)
        key = state, people, rules
        return view | {
            "fight": state,
            "people": people,
            "held": {id: in_hand(person, rules.house) for id, person in people.items()},
            "sides": list(dict.fromkeys([PARTY, FOES, *(each.side for each in state.combatants)])),
            "standing": list(dict.fromkeys(each.side for each in fight.standing)),
            "out": list(people.keys() - {each.id for each in fight.standing}),
            "frightened": fight.frightened,
            "attacking": self.attack_view(fight),
            "log": fight.log(LOG_LINES),
            "blocks": list(blocks(rules)),
            "party_missing": bool(fight.absent),
            "blank": world.blank,
            "odds": self.screen.jobs.ask(
                f"live {fight.id}", key, lambda watch: fight.odds(fights, seed=0, watch=watch)
            ),
        }

    def apply(self, rule: Callable[..., Outcome], *who: str, **options: Any) -> Outcome:
        return self.fight.play(rule, *who, **options)

    def _show(self, fight: Encounter) -> None:
        self.screen.fight_id, self.attack, self.opened, self.hidden = fight.id, None, "", False

    def _told(self, action: Callable[[], object]) -> str | None:
        """Do something, and return what it adds to the log."""
        lines = self.fight.state.lines
        action()
        return "\n".join(line.text for line in self.fight.log(self.fight.state.lines - lines)) or None

    def tasks(self, who: str) -> list[str]:
        """The skills that a ceremony could raise on someone's side, with their weapons first."""
        fight = self.fight
        side = [fight[each.id] for each in fight.standing if each.side == fight.state[who].side and each.id != who]
        weapons = [item.name for person in side for item in person.weapons]
        return list(dict.fromkeys([*weapons, *sorted(skill for person in side for skill in person.skills)]))

    @button
    def pick_fight(self, fight: str) -> None:
        self._show(Encounter(self.campaign, fight))

    @button
    def new_fight(self, name: str = "") -> None:
        names = self.campaign.encounters
        self._show(self.campaign.encounter(unused(name.strip() or f"Fight {len(names) + 1}", names)))

    @button
    def add(self, who: str, arrives: Modifier = 0) -> None:
        self.fight.add(who, self.side, rolled=self.rolled, hidden=self.hidden, arrives=arrives)

    @button
    def add_party(self) -> None:
        self.fight.add_party()

    @button
    def add_quick(self, name: str, hp: int, order: Typed = None) -> None:
        self.fight.add_quick(name, hp, 10 if order is None else order, self.side, hidden=self.hidden)

    @button
    def next_turn(self) -> str | None:
        self.close()
        return self._told(self.fight.next_turn)

    @button
    def play(self, current: str | None = None, foes: bool = False) -> str | None:
        fight = self.fight
        if current not in (None, fight.state.current):
            raise GmkitError("The turn has just moved on, so nothing was done.")
        self.close()
        return self._told(fight.play_foes if foes else fight.play_turn)

    @button
    def face_paint(self, rolls: dict[str, D100] | None = None) -> str | None:
        return self._told(lambda: self.fight.face_paint(rolls))

    @button
    def unfold(self, who: str) -> None:
        again = self.opened == who
        self.close()
        self.opened, self.healing = "" if again else who, False

    @button
    def begin_wound(self, healing: bool) -> None:
        """Go to the field for HP, of whoever is open or aimed at, or else of the one whose turn it is."""
        state = self.fight.state
        first = state.combatants[0].id if state.combatants else ""
        who = self.opened or (self.attack and self.attack.target) or state.current or first
        self.close()
        self.opened, self.healing = who, healing

    @button
    def wound(self, who: str, hp: str, healing: bool = False) -> str | None:
        if not hp.strip():
            raise GmkitError("Type how many HP, as a number or as dice.")
        told = self._told(lambda: (self.fight.heal if healing else self.fight.damage)(who, roll(hp).total))
        self.opened = ""
        return told

    @button
    def mark(self, who: str, marks: dict[str, Any]) -> None:
        self.fight.mark(who, **marks)

    @button
    def slay(self, who: str) -> str | None:
        return self._told(lambda: self.fight.damage(who, self.fight[who].hp))

    @button
    def move(self, who: str, by: int) -> None:
        self.fight.move(who, by)

    @button
    def remove(self, who: str) -> None:
        self.fight.remove(who)

    @button
    def condition(self, who: str, name: str, rounds: Typed = None, until: str = "") -> None:
        edge, _, anchor = until.partition(" ")
        self.fight.condition(who, name, rounds=rounds, until=anchor or None, edge=edge or "start")

    @button
    def clear_condition(self, who: str, name: str) -> None:
        self.fight.clear_condition(who, name)

    @button
    def wield(self, who: str, weapon: str) -> None:
        self.fight.wield(who, weapon)

    @button
    def pick_up(self, who: str, weapon: str) -> None:
        self.fight.pick_up(who, weapon)

    @button
    def rite(self, who: str, skill: str = "", paint: bool = False, d100: D100 = None) -> Outcome:
        """A ceremony or war paint, for the whole of their side."""
        side = [each.id for each in self.fight.standing if each.side == self.fight.state[who].side]
        if paint:
            return self.apply(hominid.war_paint, who, *side, roll=d100)
        return self.apply(hominid.ceremony, who, *side, skill=skill, roll=d100)

    @button
    def change(self, changes: dict[str, str] | None = None) -> None:
        self.fight.change(**changes or {})

    @button
    def rehearse(self) -> str:
        self._show(self.fight.rehearse())
        return "This is a rehearsal on copies. Nobody real is harmed."

    @button
    def end(self) -> str:
        self.fight.end()
        return "The fight is over. Wounds and ticks stay, and thrown weapons are gathered."

    @button
    def delete(self) -> None:
        self.fight.delete()

    @button
    def recap(self) -> Download:
        return Download(f"{self.fight.name}.md", self.fight.recap().encode())
