"""Where everyone stands in a saved fight, surprise, and pits."""

from typing import Any

from gmkit.campaign import facts, log
from gmkit.campaign.encounter.saved import SavedFight
from gmkit.dice import Seed
from gmkit.errors import GmkitError, RuleError, whole
from gmkit.hominid import Creature, Outcome, line


class Ground(SavedFight):
    def distance(self, who: str, other: str) -> int:
        """The metres between two combatants."""
        fight = self.state
        return int(line.gap(fight[who].at, fight[other].at))

    def place(self, who: str, at: int, *, takes_turn: bool = False) -> None:
        """Put someone `at` some metres along the line. The GM is not held to their pace.

        If it `takes_turn` and the turn is theirs, the odds and a played turn give them nothing more in it.
        """
        at = whole("A place on the line", at, -line.FARTHEST, line.FARTHEST)
        with self._acting(f"{{}} moves to {at} m", who) as each:
            if at == each.at:
                return
            moved = self.state.change(each.id, at=at, in_pit=False)
            self.store.put(moved.after_deed(each.id) if takes_turn else moved)
            if self.round:
                self._announce(f"{each.label} moves {line.gap(each.at, at)} m.", each)

    def surprise(self, side: str, surprised: bool = True) -> None:
        """A surprised `side` neither acts nor defends in round 1."""
        side = self._side(side)
        with self.campaign.action(f"Surprise {side}" if surprised else f"Warn {side}"):
            fight = self.state
            if surprised and fight.round > 1:
                raise RuleError("Surprise counts only in round 1.", "Surprise")
            others = tuple(each for each in fight.surprised if each != side)
            self.store.put(fight.but(surprised=(*others, side) if surprised else others))

    def fall(self, who: str, *, trap: int | None = None, damage_roll: int | None = None, seed: Seed = None) -> Outcome:
        """Someone falls into a pit where they stand.

        Args:
            trap: The number, from 1, of the party's trap that is the pit. It is then no longer set.
            damage_roll: What the D6s show.
        """
        campaign = self.campaign
        with self._acting("{} falls into a pit", who) as each:
            if each.in_pit:
                raise GmkitError(f"{each.label} is in a pit already.")
            if trap is not None:
                campaign.journey.spring_trap(trap, only_check=self.state.rehearsal)
            before = self[each.id]
            fighter = self.fighter(each.id).but(name=each.label)
            outcome = line.fall(fighter, damage_roll=damage_roll, seed=seed, rules=campaign.rules)
            self.store.put(before.hurt(outcome.amount), self.state.change(each.id, in_pit=True))
            wound: dict[str, Any] = {"kind": "wound", "who": "", "target": each.label, "damage": outcome.amount}
            self.note(outcome.text, each, public=outcome.public_text, **wound)
            log.mourn(campaign, self.state, [before])
        return outcome

    def climb(self, who: str, *, roll: int | None = None, seed: Seed = None) -> Outcome:
        """Someone in a pit tries to get out. In their own turn, it is what they do. `roll` is a typed d100."""
        with self._acting("{} climbs", who) as each:
            if not each.in_pit:
                raise GmkitError(f"{each.label} is not in a pit.")
            fighter = self.fighter(each.id)
            outcome = line.climb(fighter.but(name=each.label), roll=roll, seed=seed, rules=self.campaign.rules)
            if isinstance(self[each.id], Creature):
                self.store.put(outcome.people[0].but(name=fighter.name))
            self.store.put(self.state.change(each.id, in_pit=not outcome.success).after_deed(each.id))
            rolled = facts.of_check(outcome.attempts[0].check)
            self.note(outcome.text, each, public=outcome.public_text, kind="roll", **rolled)
        return outcome
