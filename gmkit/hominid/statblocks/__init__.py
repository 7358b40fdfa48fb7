"""Reading a pasted stat block, of Hominid or of one of its relatives.

Each reader claims its own parts of the text, and says what it converted. Whatever is left is reported.
"""

from dataclasses import dataclass
from typing import Literal

from gmkit.hominid.bestiary import Block
from gmkit.hominid.creature import Creature
from gmkit.hominid.statblocks import armour, attacks, bonus, characteristics, foreign, heading, labelled, weapon_table
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.text import Text
from gmkit.names import find
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Rules

Kind = Literal["beast", "person"]


@dataclass(frozen=True, repr=False)
class Reading(Card):
    """A pasted block, its typical creature, the words that were not used, and a sentence for each conversion."""

    block: Block
    creature: Creature
    unread: tuple[str, ...]
    converted: tuple[str, ...] = ()
    card = "reading"

    def __repr__(self) -> str:
        unread = f", not used: {'; '.join(self.unread)}" if self.unread else ""
        return " ".join([repr(self.creature) + unread, *self.converted])


def read_block(text: str, name: str | None = None, *, kind: Kind | None = None, rules: Rules = BUILT_IN) -> Reading:
    """A beast or a person from a pasted stat block.

    Args:
        kind: "beast" or "person". Without it, a block with a species, or with both INT and CHA, is a person.
    """
    draft = Draft(Text(text, "A stat block"), rules)
    foreign.set_aside_locations(draft.text)
    scores = characteristics.read(draft)
    armour.read(draft)
    bonus.read(draft)
    weapon_table.read(draft)
    foreign.set_aside_numbers(draft.text)
    labelled.read_hp(draft, after_an_attack=False)
    armour.read_covering(draft)
    heading.read(draft)

    likely = draft.person or {"INT", "CHA"} <= characteristics.given(scores)
    draft.make_a(find(kind, ["beast", "person"], "kind of block") if kind else "person" if likely else "beast")
    if draft.person:
        labelled.read_goods(draft)
    else:
        labelled.read_hp(draft, after_an_attack=True)  # a beast has no weapon that it could belong to
    attacks.read(draft)
    labelled.read_hp(draft, after_an_attack=True)

    characteristics.convert(draft, scores)
    bonus.count_once(draft)
    armour.wear(draft)
    block = draft.block(name)
    return Reading(block, block.creature(None, rules), tuple(draft.text.unused()), tuple(draft.converted))
