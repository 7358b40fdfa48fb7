"""The Encounter tool: the tracker."""

from typing import Annotated, Any, NamedTuple

from gmkit.campaign import Encounter
from gmkit.campaign.people import listed
from gmkit.errors import GmkitError
from gmkit.hominid import Creature
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import FOES, PARTY
from gmkit.hominid.gathering import is_the_party
from gmkit.hominid.line import FARTHEST
from gmkit.hominid.lineup import why_no_odds
from gmkit.hominid.magic import why_fearless
from gmkit.hominid.tactics import in_hand
from gmkit.names import unused
from gmkit.person import Person
from gmkit.ui.buttons import Notice, button, link
from gmkit.ui.choices import Choice
from gmkit.ui.connection import Download
from gmkit.ui.fields import D100, Number, Typed, whole_number
from gmkit.ui.tracking import FightTool

LOG_LINES = 25
ATTACKS_FOR_LIVE_ODDS = 400_000  # about, in each round


class Row(NamedTuple):
    """A line of the turn order."""

    combatant: Combatant
    person: Person
    arms: str
    tags: list[str]


def sides_of(fight: Encounter) -> list[str]:
    return list(dict.fromkeys([PARTY, FOES, *(each.side for each in fight.state.combatants)]))


class EncounterTool(FightTool):
    """Its value is the open fight, a `campaign.Encounter`."""

    title, parts = "Encounter", ("attack", "combatant", "ground", "spoils")
    side = Choice(str, FOES)  # of those who are added
    rolled = Choice(bool, False)
    hidden = Choice(bool, False)
    at = Choice(Annotated[int, whole_number(-FARTHEST, FARTHEST, empty=0)], 0)
    drawn = ""  # the id of the fight on show

    def shown(self) -> Encounter | None:
        return self.desk.fight

    def fingerprint(self, shown: Encounter | None) -> object:
        return shown and (shown.state, shown.people)

    @property
    def half_done(self) -> str:
        return str(self.desk.tool("attack").half_done)

    def _rows(self, fight: Encounter) -> list[Row]:
        state, people, house = fight.state, fight.people, self.rules.house
        rows = []
        for each in state.combatants:
            person, arms = people[each.id], []
            if isinstance(person, Creature):
                held = in_hand(person, house)
                arms = [
                    held and f"{held.label} {person.chance(held.name)}%",
                    person.armour and f"armour\N{NO-BREAK SPACE}{person.armour}",
                ]
            tags = [
                each.status,
                each.hidden and "hidden",
                state.is_surprised(each) and "surprised",
                (known := state.seen_as.get(each.id, each.label)) != each.label and f"{known} to the players",
                each.holds and "holds",
                each.in_pit and "in a pit",
                state.waiting(each) and f"arrives in round {each.arrives}",
                each.side not in (PARTY, FOES) and each.side,
                *(condition.label for condition in each.conditions),
                isinstance(person, Creature) and person.modifiers != each.modifiers and "modified in another fight",
            ]
            rows.append(Row(each, person, " · ".join(str(part) for part in arms if part), [str(t) for t in tags if t]))
        return rows

    def view(self) -> dict[str, Any]:
        fight, campaign, rules = self.desk.fight, self.campaign, self.rules
        fights = {each.id: name for name, each in campaign.encounters.items()}
        self.drawn = fight.id if fight else ""
        if fight is None:
            return {"fights": fights, "fight": None}
        self.desk.open_fight(fight)  # from now on, only a tap changes which fight is shown
        state, people = fight.state, fight.people
        fighters = fight.as_fighters()
        runs = ATTACKS_FOR_LIVE_ODDS // max(len(people), 20)
        return {
            "fights": fights,
            "fight": state,
            "rows": self._rows(fight),
            "ids": {each.label: each.id for each in state.combatants},
            "sides": sides_of(fight),
            "standing": fight.standing,
            "winner": fight.winner,
            "can_delay": not state.why_no_delay(fight.alive),
            "frightened": fight.frightened,
            "fearless": [why_fearless(fighters[each.id]) for each in state.facing_paint(fighters)],
            "no_odds": why_no_odds(state, fighters),
            "target": self.desk.tool("attack").open_target(),
            "log": fight.log(LOG_LINES),
            "blocks": list(blocks(rules)),
            "party_missing": bool(fight.absent),
            "origin": campaign.adventures.scene_of(fight) if state.over and "adventure" in self.desk.tabs else None,
            "blank": campaign.world.blank,
            "odds": self.desk.jobs.ask(
                f"live {fight.id}", (state, people, rules), lambda watch: fight.odds(runs, seed=0, watch=watch)
            ),
        }

    def _show(self, fight: Encounter) -> None:
        self.desk.tool("attack").put_away()
        self.desk.open_fight(fight)
        self.desk.person, self.drawn = "", fight.id
        self.reset()

    @button
    def pick_fight(self, fight: str) -> None:
        """By its name or its id."""
        self._show(self.campaign.saved_fight(fight))

    @button
    def new_fight(self, name: str = "") -> None:
        self.desk.tool("attack").put_away()
        names = self.campaign.encounters
        self._show(self.campaign.encounter(unused(name.strip() or f"Fight {len(names) + 1}", names)))

    @button
    def add(self, who: str, arrives: Annotated[int, whole_number(0, 9999, empty=0)] = 0) -> None:
        side = PARTY if self.side == FOES and is_the_party(who) else self.side  # who are not their own foes
        self.fight.add(who, side, rolled=self.rolled, hidden=self.hidden, arrives=arrives, at=self.at)

    @link
    def add_party(self) -> None:
        self.fight.add_party()

    @button
    def add_quick(self, name: str, hp: Number, order: Typed = None, side: str = FOES, hidden: bool = False) -> None:
        self.fight.add_quick(name, hp, 10 if order is None else order, side, hidden=hidden, at=self.at)

    @link
    def next_turn(self) -> str | None:
        if self.fight.state.over:
            raise GmkitError("This fight is over. Tap “Fight on” to go on with it.")
        self.desk.tool("attack").put_away()
        return self.told(self.fight.next_turn)

    @link
    def fight_on(self) -> str | None:
        if not self.fight.state.over:
            raise GmkitError("This fight is not over, so nothing was done.")
        return self.told(self.fight.next_turn)

    @link
    def back_to_scene(self, page: str, scene: str = "") -> None:
        self.desk.tool("adventure").show(page, scene)
        self.desk.go("adventure")

    def _in_turn_of(self, current: str | None) -> Encounter:
        """The fight, with no attack open, if it is still the turn that the tap was meant for."""
        if current not in (None, self.fight.state.current):
            raise GmkitError("The turn has just moved on, so nothing was done.")
        self.desk.tool("attack").put_away()
        return self.fight

    @link
    def delay(self, current: str | None = None) -> str | None:
        return self.told(self._in_turn_of(current).delay)

    @link
    def act_now(self, who: str) -> str | None:
        self.desk.tool("attack").put_away()
        return self.told(lambda: self.fight.act_now(who))

    @link
    def play(self, current: str | None = None, foes: bool = False) -> str | None:
        fight = self._in_turn_of(current)
        return self.told(fight.play_foes if foes else fight.play_turn)

    @button
    def face_paint(self, rolls: dict[str, D100] | None = None) -> str | None:
        return self.told(lambda: self.fight.face_paint(rolls))

    @button
    def change(self, changes: dict[str, str] | None = None) -> None:
        self.fight.change(**changes or {})

    @link
    def rehearse(self) -> str:
        self.desk.tool("attack").put_away()
        self._show(self.fight.rehearse())
        return "This is a rehearsal on copies. Nobody real is harmed."

    @link
    def end(self) -> str:
        self.desk.tool("attack").put_away()
        self.fight.end()
        if self.fight.state.rehearsal:
            return "The rehearsal is over. Nobody real was harmed."
        return "The fight is over. Wounds and ticks stay, and thrown weapons are gathered."

    @link
    def delete(self) -> Notice:
        fight = self.fight
        name, untaken = fight.name, [] if fight.state.rehearsal else fight.untaken
        fight.delete()
        lost = f", and with it the spoils that nobody took: {listed(untaken)}" if untaken else ""
        return self.with_undo(f"{name} is deleted{lost}.")

    @link
    def recap(self) -> Download:
        return Download(f"{self.fight.name}.md", self.fight.recap().encode())
