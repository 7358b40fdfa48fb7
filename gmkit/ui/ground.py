"""The line of the open fight: moving, holding, surprise and pits."""

from typing import Annotated, Any, NamedTuple

from markupsafe import Markup

from gmkit.campaign.people import listed
from gmkit.hominid import line
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import PARTY
from gmkit.hominid.stands import company, nearest_to, stands
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.drawing import templates
from gmkit.ui.fields import D100, Typed, whole_number
from gmkit.ui.tracking import FightTool

Place = Annotated[int, whole_number(-line.FARTHEST, line.FARTHEST, needed=True)]


class Move(NamedTuple):
    words: str
    at: int
    is_usual: bool = False  # it is what a played turn would do


class GroundTool(FightTool):
    title = "Ground"
    moving = Choice(str, "")  # the id of the one whose marker was tapped
    together = Choice(bool, False)  # whether those of their side who stand with them go too

    def view(self) -> dict[str, Any]:
        fight = self.fight
        standing = {each.id: each for each in fight.standing}
        mover, current = None if self.desk.person else standing.get(self.moving), standing.get(fight.state.current)
        is_climbing = current and current.in_pit and not fight.state.struck
        return {
            "stands": stands(list(standing.values()), fight.state.current),
            "ids": {each.label: each.id for each in standing.values()},
            "mover": mover,
            "climber": current if is_climbing else None,
            "climb_chance": line.climb_chance(fight.fighter(current.id), self.rules) if current else 0,
            "unseen": self._unseen(),
        }

    def _unseen(self) -> list[Combatant]:
        """The party's foes, if the fight is under way and every one of them is hidden."""
        foes = [each for each in self.fight.standing if each.side != PARTY]
        return foes if self.fight.round and all(each.hidden for each in foes) else []

    def controls(self, who: str) -> Markup:
        """Where someone can go, and what else concerns their place."""
        fight, rules = self.fight, self.rules
        combatant = fight.state[who]
        macros: Any = templates().get_template("ground_controls.html").module
        return Markup(
            macros.controls(
                combatant,
                self._moves(combatant),
                company=len(company(combatant, fight.standing)) - 1,
                together=self.together,
                fall_dice=line.fall_dice(fight.fighter(who), rules),
                climb_chance=line.climb_chance(fight.fighter(who), rules),
                traps=self.campaign.journey.pits,
            )
        )

    def _going_with(self, who: str) -> list[Combatant]:
        """Someone, and their company if that is to go too."""
        one = self.fight.state[who]
        return company(one, self.fight.standing) if self.together else [one]

    def _moves(self, mover: Combatant) -> list[Move]:
        """A turn's pace either way, and each place where others stand, from one end of the line to the other."""
        fight = self.fight
        pace = line.pace(fight.fighter(mover.id), self.rules)
        moves = {mover.at - pace: f"← {pace} m", mover.at + pace: f"{pace} m →"}
        for stand in stands(fight.standing, ""):
            if stand.at != mover.at:
                others = " and others" if len(stand.markers) > 1 else ""
                moves[stand.at] = f"To {stand.markers[0].label}{others}, {line.gap(mover.at, stand.at)} m"
        foe = nearest_to(mover, fight.foes_of(mover.id))
        usual = line.step(mover.at, foe.at, pace) if foe else None
        return [Move(words, at, at == usual) for at, words in sorted(moves.items()) if abs(at) <= line.FARTHEST]

    @link
    def pick_marker(self, who: str = "") -> None:
        self.moving, self.together = "" if who == self.moving and not self.desk.person else who, False
        self.desk.person = ""

    @button
    def move_to(self, who: str, at: Place) -> None:
        fight = self.fight
        self.desk.tool("attack").put_away()
        movers = self._going_with(who)
        with self.campaign.action(f"Move {listed(each.label for each in movers)} to {at} m"):
            for each in movers:
                fight.place(each.id, at, takes_turn=True)
        self.reset()

    @link
    def move_up(self, who: str, toward: str) -> str | None:
        """One turn's move toward someone."""
        fight = self.fight
        self.desk.tool("attack").put_away()
        at = line.step(fight.state[who].at, fight.state[toward].at, line.pace(fight.fighter(who), self.rules))
        return self.told(lambda: fight.place(who, at, takes_turn=True))

    @link
    def hold(self, who: str, holds: bool) -> None:
        fight = self.fight
        holders = self._going_with(who)
        with self.campaign.action(f"{'Hold' if holds else 'Free'} {listed(each.label for each in holders)}"):
            for each in holders:
                fight.mark(each.id, holds=holds)

    @link
    def reveal_all(self) -> None:
        with self.campaign.action("Reveal the hidden"):
            for each in self._unseen():
                self.fight.mark(each.id, hidden=False)

    @link
    def surprise(self, side: str, surprised: bool) -> None:
        self.fight.surprise(side, surprised)

    @button
    def fall(self, who: str, trap: Typed = None, damage_roll: Typed = None) -> str:
        outcome = self.fight.fall(who, trap=trap, damage_roll=damage_roll)
        self.reset()
        return outcome.text

    @button
    def climb(self, who: str, d100: D100 = None) -> str:
        return self.fight.climb(who, roll=d100).text

    @link
    def lift_out(self, who: str) -> None:
        self.fight.mark(who, in_pit=False)
