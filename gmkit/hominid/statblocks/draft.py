"""What the readers of a stat block have found so far."""

from dataclasses import dataclass, field
from typing import Any

from gmkit.hominid.bestiary import Block
from gmkit.hominid.characters import Species
from gmkit.hominid.written.entries import Entry
from gmkit.hominid.written.text import Text
from gmkit.names import match
from gmkit.rules import Rules


@dataclass
class Draft:
    text: Text
    rules: Rules
    fields: dict[str, Any] = field(default_factory=dict)  # of the block
    attacks: list[Entry] = field(default_factory=list)
    converted: list[str] = field(default_factory=list)
    bonus: str | None = None  # as printed, with its sign
    bonus_included: bool = False  # the block says that its damage has the bonus in it
    covering_span: tuple[int, int] | None = None  # the usual words after the armour's points, which may be none
    species_span: tuple[int, int] | None = None

    @property
    def person(self) -> bool:
        return "species" in self.fields

    def say(self, sentence: str) -> None:
        if sentence not in self.converted:
            self.converted.append(sentence)

    def make_a(self, kind: str) -> None:
        if kind == "beast":
            for key in ("species", "sex", "unique"):
                self.fields.pop(key, None)
        elif self.species_span:
            self.text.use(*self.species_span)
        else:
            in_name = (match(word, self.rules.rows(Species), exactly=True) for word in self.fields["name"].split())
            species = self.fields["species"] = next(filter(None, in_name), "Human")
            self.say(f"The block has no line for its species, so that is taken to be {species}.")

    def block(self, name: str | None) -> Block:
        attacks = [_in_the_books_style(attack) for attack in self.attacks]
        return Block.of(**self.fields | {"attacks": attacks, "name": name or self.fields["name"]})


def _in_the_books_style(attack: Entry) -> str:
    hp = "" if attack.hp is None else f"HP{attack.hp}"
    return " ".join(filter(None, [attack.name, f"{attack.chance}%", attack.damage, hp]))
