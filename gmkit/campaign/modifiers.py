"""A person's `modifiers` are those of their conditions, in every fight that they are in, and nothing else.

The store asks here whenever it saves a person or a fight, so no action has to remember it.
"""

from typing import TYPE_CHECKING

from gmkit.hominid import Creature
from gmkit.hominid.fight import Fight

if TYPE_CHECKING:
    from gmkit.campaign.store import Store


def _from_the_fights(store: Store, person: Creature) -> Creature:
    fights = store.fights_of(person.id)
    return person.but(modifiers=tuple(modifier for fight in fights for modifier in fight[person.id].modifiers))


def corrected(store: "Store", person: Creature) -> Creature:
    """Someone who is about to be saved. They may be a copy, or have been read before a condition changed."""
    saved = store.get(Creature, person.id)
    is_in_step = person.modifiers == (saved.modifiers if saved else ())
    return person if is_in_step else _from_the_fights(store, person)


def affected(store: "Store", before: Fight | None, after: Fight | None) -> list[Creature]:
    """Those whose modifiers a change to a fight has changed, as they must now be saved."""

    def modified(fight: Fight | None) -> set[tuple[str, object]]:
        return {(each.id, each.modifiers) for each in fight.combatants if each.conditions} if fight else set()

    ids = {id for id, _ in modified(before) ^ modified(after)}
    return [_from_the_fights(store, person) for person in store.many(Creature, ids)] if ids else []
