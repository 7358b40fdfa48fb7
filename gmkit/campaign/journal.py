"""The journal: whatever happens in play, a line at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gmkit import hominid
from gmkit.campaign import endings, facts, frames, lines
from gmkit.campaign.lines import END, STORY, Evening
from gmkit.campaign.people import Someone
from gmkit.campaign.recaps import Recaps
from gmkit.campaign.records import Line
from gmkit.dice import Roll
from gmkit.errors import GmkitError
from gmkit.hominid import Outcome
from gmkit.hominid.skills import made_it
from gmkit.person import Person

if TYPE_CHECKING:
    import pandas as pd

    from gmkit.campaign import Campaign

# The GM can roll these without telling anyone.
MAYBE_SECRET = (hominid.roll_skill, made_it, hominid.roll_attack, hominid.poison)


class Journal:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = campaign.store
        self.recaps = Recaps(campaign)

    # Writing

    def line(self, kind: str, text: str, **known: Any) -> Line:
        """A line of this moment, not yet saved. One outside a fight also has the party's place and food."""
        world = self.campaign.world
        values: dict[str, Any] = {"id": lines.next_id(self.store), "season": world.season, "day": world.day}
        if not known.get("fight"):
            values |= {"place": world.place, "food": world.food}
        values |= {name: value for name, value in known.items() if name in Line.model_fields}
        others = {name: value for name, value in known.items() if name not in values and value is not None}
        return Line.of(**values | {"kind": kind, "text": text, "facts": others})

    def write(self, kind: str, text: str, *, public: str = "", about: Iterable[Person] = (), **facts: Any) -> Line:
        """Add a line, as one action or as part of the open one. Nothing about a rehearsal's copies is saved.

        Args:
            kind: A word to group by, such as "note".
            text: The GM's sentence.
            public: What the players saw, or may be told. Without it they never get the line.
            about: The saved people in whose history it goes. The first is its `who`, unless that is given.
            facts: Fields of `Line`, such as `roll`, or any other numbers and words. Each is a column of `to_frame`.
        """
        if not text.strip():
            raise GmkitError("A line of the journal cannot be empty.")
        people = [self.campaign.people[each] for each in about]
        ids = list(dict.fromkeys(each.id for each in people))
        with self.campaign.action("Write in the journal"):
            facts = {"who": people[0].name if people else ""} | facts
            line = self.line(kind, text, public=public, about=ids, **facts)
            if line.fight or not self.campaign.people.rehearsing(ids):
                self.store.put(line)
        return line

    def dice(self, roll: Roll) -> None:
        """Rolls that follow each other are one step of undo, so that they do not bury the last real action."""
        with self.campaign.action("Roll dice", run="dice"):
            self.write("dice", repr(roll), roll=roll.total)

    def played(
        self,
        rule: Callable[..., Outcome],
        outcome: Outcome,
        before: Sequence[Person],
        options: Mapping[str, Any] | None = None,
    ) -> None:
        """Write what came of a rule outside a fight. `before` has its people as it took them."""
        ours = any(each.id in self.campaign.world.party for each in before)
        public = outcome.public_text if ours and rule not in MAYBE_SECRET else ""
        known = facts.of_outcome(rule, outcome, before, options or {})
        if rule is hominid.improve:
            old, new = before[0].skill_numbers, outcome.people[0].skills
            gains = ", ".join(skill for skill in new if new[skill] != old[skill])
            public = f"{before[0].name} gets better at {gains}." if ours and gains else ""
        self.write(text=outcome.text, public=public, about=before, **known)
        self.mourn(before)

    def dead_among(self, before: Iterable[Person]) -> list[Person]:
        """Those who have died since they were as `before`."""
        now = self.campaign.people.many(dict.fromkeys(each.id for each in before if each.alive))
        return [each for each in now if not each.alive]

    def mourn(self, before: Iterable[Person], cause: str = "") -> None:
        """Write a line for each who has died since they were as `before`. The players know of the party's dead."""
        for person in self.dead_among(before):
            text = f"{person.name} dies{cause}."
            self.write("death", text, public=text if person.id in self.campaign.world.party else "", about=[person])
            self.campaign.years.after_deaths([person])

    def correct(self, id: str, text: str, *, public: str | None = None) -> None:
        """Change a line's words, and any `public` ones. Its facts stay."""
        if not text.strip():
            raise GmkitError("A line of the journal cannot be empty. Delete it instead.")
        with self.campaign.action("Correct a line of the journal"):
            line = self[id]
            self.store.put(line.but(text=text, public=line.public if public is None else public))

    def delete(self, id: str) -> None:
        """Take a line out. Whatever it tells of has still happened."""
        with self.campaign.action("Delete a line of the journal"):
            self.store.delete(self[id])

    # Reading

    def get(self, id: str) -> Line | None:
        return self.store.get(Line, id)

    def __getitem__(self, id: str) -> Line:
        if (line := self.get(id)) is None:
            raise GmkitError("That line is no longer in the journal.")
        return line

    def history(self, who: Someone, most: int | None = 50, *, last: str = END) -> list[Line]:
        """Up to `most` lines about someone, newest first, from the id `last` back."""
        return lines.filed(self.store, self.campaign.people[who].id, most, last=last)

    def evenings(self, before: str = END) -> Iterator[Evening]:
        """Each stretch of play, newest first. A break of five hours ends one, and midnight does not."""
        while latest := lines.latest_before(self.store, before):
            yield (evening := lines.evening_of(self.store, latest))
            before = evening.first

    def folded(self, evening: Evening, most: int, **only: Any) -> list[Line]:
        """An evening's last `most` lines, newest first, with each fight as one. `only` is as for `lines.filed`.

        A fight's one line has the id of its last.
        """
        found = lines.filed(self.store, STORY, most, first=evening.first, last=evening.last, **only)
        first = found[-1].id if len(found) == most else evening.first
        for fight, last in lines.fights(self.store, most, first, evening.last).items():
            latest = self[last]
            summary = endings.summary(self.campaign, fight, last)
            found.append(summary.but(id=last, season=latest.season, day=latest.day))
        return sorted(found, key=lambda line: line.id, reverse=True)[:most]

    def recap(self, evening: Evening | None = None) -> str:
        """An evening as Markdown that is fit for the players, with the GM's edits. By default it is the last one."""
        with self.store.transaction():
            evening = evening or self.recaps.last_evening()
            return self.recaps.text(evening) if evening else ""

    def to_frame(self) -> "pd.DataFrame":
        """Every line, oldest first. A line with several d100s has a further row for each after the first."""
        with self.store.transaction():
            names = {each.id: name for name, each in self.campaign.encounters.items()}
            return frames.of_lines(self.store.all(Line), names, self.campaign.people.settled_names())
