"""The Odds tool."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from gmkit import hominid
from gmkit.errors import GmkitError
from gmkit.hominid import Odds
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.characters import trainable
from gmkit.hominid.forecast import MOST_A_SIDE, MOST_FIGHTS
from gmkit.hominid.gathering import Part, muster, parts
from gmkit.hominid.tactics import Defence
from gmkit.names import match
from gmkit.person import Person
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.fields import whole_number
from gmkit.ui.jobs import Job
from gmkit.ui.tool import Tool

if TYPE_CHECKING:
    import pandas as pd

Side = Literal["party", "foes"]
FIGHTS_A_RUNG = 4_000


def _words(tool: Tool, words: str) -> object:
    return parts(words, tool.rules)


class OddsTool(Tool):
    """Its value is the `hominid.Odds`, or None while they are worked out."""

    title = "Odds"
    party = Choice[str | None](str | None, None, _words)  # until it is chosen: the party, or four Fishers
    foes = Choice(str, "2 Slavers", _words)
    defence = Choice(Defence, "best")
    targets = Choice(Literal["random", "weakest"], "random")
    throws = Choice(Literal["spare", "all", "none"], "spare")
    morale = Choice(Literal["last", "half", "foes"], "last")
    war_paint = Choice(Literal["", "party", "foes", "both"], "")
    ceremony = Choice(str, "")  # the skill that it raises
    bonus = Choice(Annotated[int, whole_number(0, 999, empty=0)], 15)
    fights = Choice(Annotated[int, whole_number(1, MOST_FIGHTS, needed=True)], 20_000)
    varied = Choice(str, "")  # the kind of foe of which more and more are tried
    risk = Choice(Annotated[int, whole_number(0, 100, needed=True)], 10)

    def words(self, side: Side) -> str:
        if side == "party" and self.party is None:
            return "The party" if self.campaign.party.living else "4 Fishers"
        return str(getattr(self, side))

    def _parts(self, side: Side) -> list[Part]:
        words = self.words(side)
        return self.remembered(side, (words, self.campaign.store.stamp), lambda: parts(words, self.rules))

    def _muster(self, words: str, what: str) -> list[Person]:
        key = words, self.campaign.store.stamp
        return self.remembered(
            f"gathered {what}", key, lambda: muster(words, 0, rules=self.rules) if words.strip() else []
        )

    def _skills(self, party: list[Person]) -> list[str]:
        return [skill for skill in trainable(self.rules) if any(skill in each.skill_numbers for each in party)]

    def _options(self, party: list[Person]) -> dict[str, Any]:
        """A ceremony for a skill that nobody has is not on show, and so does not count."""
        skill = match(self.ceremony, self._skills(party))
        rules = replace(self.rules, people=None)  # everyone is gathered already, so a job has no need of the save
        chosen = {name: getattr(self, name) for name in ("defence", "targets", "morale", "war_paint")}
        return chosen | {"ceremony": (skill, self.bonus) if skill else None, "seed": 0, "rules": rules}

    def _odds(self) -> Job:
        party, foes = self._muster(self.words("party"), "party"), self._muster(self.foes, "foes")
        if not party or not foes:
            raise GmkitError("Add someone to each side.")
        options, fights = self._options(party), self.fights
        key = party, foes, options, fights
        return self.desk.jobs.ask("odds", key, lambda watch: hominid.odds(party, foes, fights, watch=watch, **options))

    def _ladder(self, varied: str) -> Job:
        party = self._muster(self.words("party"), "party")
        beside = self._muster(", ".join(str(part) for part in self._parts("foes") if part.name != varied), "beside")
        options: dict[str, Any] = self._options(party) | {"beside": beside}
        return self.desk.jobs.ask(
            "ladder",
            (party, varied, options),
            lambda watch: hominid.how_many(party, varied, FIGHTS_A_RUNG, watch=watch, **options),
        )

    def shown(self) -> Odds | None:
        try:
            job = self._odds()
        except GmkitError:  # the drawing says why
            return None
        odds: Odds | None = job.result if job.done else None
        return odds

    def view(self) -> dict[str, Any]:
        view: dict[str, Any] = {"sides": {"party": [], "foes": []}, "skills": [], "odds": None, "ladder": None}
        view |= {"blocks": list(blocks(self.rules)), "has_party": bool(self.campaign.party.living), "problem": ""}
        view["ids"] = {each.name: each.id for each in self.campaign.party}
        try:
            view["sides"] = {"party": self._parts("party"), "foes": self._parts("foes")}
            view["skills"] = self._skills(self._muster(self.words("party"), "party"))
            view["odds"] = self._odds()
        except GmkitError as error:
            return view | {"problem": str(error)}
        kinds = [part.name for part in view["sides"]["foes"] if part.kind]
        if kinds:
            varied = match(self.varied, kinds) or kinds[0]
            view |= {"kinds": kinds, "varied": varied, "ladder": self._ladder(varied)}
        return view

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        if (odds := self.shown()) is None:
            raise GmkitError("The odds are not ready yet.")
        return "Odds", odds.to_frame()

    def _named(self, side: Side, who: str) -> Part:
        """What is listed under that name, or else what it names."""
        listed = [part for part in self._parts(side) if part.name == who]
        return (listed or parts(who, self.rules))[0]

    @button
    def count(self, side: Side, who: str, count: Annotated[int, whole_number(0, MOST_A_SIDE, needed=True)]) -> None:
        """Set how many there are of someone. 0 takes them out."""
        named = self._named(side, who)
        listed = self._parts(side)
        place = next((i for i, part in enumerate(listed) if part.name == named.name), len(listed))
        listed = [part for part in listed if part.name != named.name]
        if count:
            listed.insert(place, replace(named, count=str(count)))
        setattr(self, side, ", ".join(map(str, listed)))

    @link
    def add(self, side: Side, who: str, more: int = 1) -> None:
        """More or fewer of a kind, or someone who is not there yet."""
        named = self._named(side, who)
        there = [str(part) for part in self._parts(side) if part.name == named.name and part.kind]
        total = len(self._muster(", ".join(there), "counted")) + more
        self.count(side, who, min(max(total, 0), MOST_A_SIDE))

    @link
    def again(self) -> None:
        self.desk.jobs.forget()
