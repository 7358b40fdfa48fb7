"""What the people of both games have in common."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from pydantic import Field

from gmkit.errors import GmkitError, PersonError
from gmkit.record import Name, Record, Text

LARGEST = 9_999  # of any one number in a fight, which lets the simulator work in 16 bits
Points = Annotated[int, Field(ge=0, le=LARGEST)]
KIN = ("mother", "father", "mate")


class Person(Record):
    """One record, whether it is seen in a tribe, the party or a fight. HP is None until the GM types it."""

    game: ClassVar[str]
    id: str = ""  # given by the campaign that saves it
    name: Name
    hp: Points | None = None
    max_hp: Points | None = None
    notes: Text = ""
    age: int | None = Field(None, ge=0, le=100_000)  # in years, or at their death
    mother: str = ""  # each of their kin by name, where it is known
    father: str = ""
    mate: str = ""
    look: Text = ""
    want: Text = ""  # this and the quirk are for the GM alone
    quirk: Text = ""

    if TYPE_CHECKING:  # each is a saved field in one game, and a property in the other

        @property
        def beast(self) -> bool: ...

        @property
        def order(self) -> int:
            """Whoever has more acts earlier in a round."""

    def model_post_init(self, context: object) -> None:
        if self.hp is None and self.max_hp is None:
            return
        if self.hp is None or self.max_hp is None:
            raise GmkitError(f"{self.name} needs both HP and full HP.")
        if self.max_hp < 1:
            raise GmkitError("Full HP must be at least 1.")
        if self.hp > self.max_hp:
            raise GmkitError(f"{self.name} can have at most {self.max_hp} HP. Raise full HP first.")

    def __str__(self) -> str:
        return self.name

    @property
    def about(self) -> str:
        """A short line to go under the name."""
        raise NotImplementedError

    @property
    def skill_numbers(self) -> dict[str, int]:
        """Each skill's number in the person's own game: a percentage in Hominid, and a bonus in Dandanon."""
        raise NotImplementedError

    def to_row(self) -> dict[str, object]:
        """The person as a row of a DataFrame."""
        raise NotImplementedError

    @property
    def life(self) -> dict[str, str]:
        """What is known of their age and kin, each under its label."""
        age = "" if self.age is None else str(self.age)
        known = {"Age": age, "Mother": self.mother, "Father": self.father, "Mate": self.mate}
        return {label: words for label, words in known.items() if words}

    @property
    def colour(self) -> dict[str, str]:
        """The look, want and quirk that they have, each under its label."""
        known = {"Look": self.look, "Want": self.want, "Quirk": self.quirk}
        return {label: words for label, words in known.items() if words}

    def _personal_columns(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("age", *KIN, "look", "want", "quirk")}

    @property
    def alive(self) -> bool:
        return self.hp != 0

    def known_hp(self) -> tuple[int, int]:
        """HP and full HP, for a rule that cannot do without them."""
        if self.hp is None or self.max_hp is None:
            raise PersonError(f"{self.name} has no HP yet. Type it on their sheet first.", self.id)
        return self.hp, self.max_hp

    def hp_within(self, max_hp: int) -> int:
        """Their HP once full HP has changed. Someone who is unhurt stays so."""
        return max_hp if self.hp == self.max_hp else min(self.hp or 0, max_hp)

    def hurt(self, wound: int) -> Self:
        """With `wound` fewer HP, down to 0."""
        hp, _ = self.known_hp()
        return self.but(hp=max(hp - wound, 0)) if wound > 0 else self

    def healed(self, points: int) -> Self:
        """With `points` more HP, up to full."""
        hp, max_hp = self.known_hp()
        return self.but(hp=min(hp + points, max_hp))
