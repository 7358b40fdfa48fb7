"""Conditions, such as stunned, in a saved fight."""

from collections.abc import Sequence

from gmkit.campaign.encounter.saved import SavedFight, Several
from gmkit.errors import GmkitError, whole
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.skills import skill_names
from gmkit.names import find, fold, tidy


class Conditions(SavedFight):
    def condition(
        self,
        who: Several,
        name: str,
        *,
        modifier: int = 0,
        skill: str | None = None,
        rounds: int | None = None,
        until: str | None = None,
        edge: str = "start",
        secret: bool = False,
    ) -> None:
        """Give someone, or each of a list, a condition. It replaces one of the same name, and lasts until cleared.

        Args:
            modifier: Added to the chance of their skills while it lasts.
            skill: The only skill that it modifies.
            rounds: How long it lasts.
            until: Or else, at whose turn it ends.
            edge: Whether at the "start" or the "end" of that turn.
            secret: Whether a member of the party is kept from seeing it on their own sheet.
        """
        name = tidy(name, "A condition")
        modifier = whole("A modifier", modifier, -999, 999)
        if skill and not modifier:
            raise GmkitError(f"Give a modifier for {skill}, such as -20.")
        if rounds is not None and until is not None:
            raise GmkitError("A condition lasts some rounds, or until someone's turn. Give one of the two.")
        if rounds is not None:
            rounds = whole("Rounds", rounds, 1, 9999)
        with self._acting_on(f"{{}} is {name}", who, several=f"{{}} are {name}") as targets:
            skill = find(skill, self._skills_of(targets), "skill") if skill else ""
            new = self.state.condition(name, rounds, until, edge).but(modifier=modifier, skill=skill, told=not secret)
            for each in targets:
                others = [old for old in each.conditions if fold(old.name) != fold(name)]
                self.store.put(self.state.change(each.id, conditions=(*others, new)))
                self.note(f"{each.label} is {new.label}.", each)

    def _skills_of(self, combatants: Sequence[Combatant]) -> list[str]:
        """Those that any of them has, or that anyone may try."""
        rules = self.campaign.rules
        known = [skill for each in combatants for skill in self.fighter(each.id).skills]
        return [*known, *skill_names("ordinary", rules), *skill_names("improvised", rules)]

    def clear_condition(self, who: str, name: str) -> None:
        with self._acting(f"{{}} is no longer {name}", who) as each:
            name = find(name, [c.name for c in each.conditions], f"condition of {each.label}’s", exactly=True)
            self.store.put(self.state.change(each.id, conditions=tuple(c for c in each.conditions if c.name != name)))
