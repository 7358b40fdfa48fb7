"""The Odds tool."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from gmkit import hominid
from gmkit.campaign import Encounter
from gmkit.campaign.encounter import staging
from gmkit.campaign.people import listed
from gmkit.errors import GmkitError
from gmkit.hominid import Odds
from gmkit.hominid.advice import Advice, advise
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.changes import Change, applying, changes, odds_after
from gmkit.hominid.characters import Species, trainable
from gmkit.hominid.fight import Fight
from gmkit.hominid.forecast import MOST_FIGHTS
from gmkit.hominid.gathering import in_words
from gmkit.hominid.line import FARTHEST
from gmkit.hominid.matchup import OURS, THEIRS, Matchup
from gmkit.hominid.tactics import Defence, Throws
from gmkit.names import find, match, unknown
from gmkit.rules import Rules
from gmkit.ui.buttons import Notice, link
from gmkit.ui.choices import Choice
from gmkit.ui.fields import whole_number
from gmkit.ui.jobs import Job
from gmkit.ui.sides import SidesTool
from gmkit.ui.tool import Tool

if TYPE_CHECKING:
    import pandas as pd

FIGHTS_A_RUNG = 4_000
OPTIONS = ("defence", "targets", "morale", "throws", "war_paint", "distance", "surprised", "holds", "pit")
OneSide = Literal["", "party", "foes"]
EitherOrBoth = Literal["", "party", "foes", "both"]


def _a_skill(tool: Tool, skill: str) -> str:
    return find(skill, trainable(tool.rules), "skill")


def _a_kind(tool: Tool, kind: str) -> str:
    return find(kind, [*blocks(tool.rules), *tool.rules.rows(Species)], "kind of foe")


class OddsTool(SidesTool):
    """Its value is the `hominid.Odds`, or None while they are worked out."""

    title = "Odds"
    defence = Choice(Defence, "best")
    targets = Choice(Literal["random", "weakest"], "random")
    morale = Choice(Literal["last", "half", "foes"], "last")
    throws = Choice(Throws, "spare")
    distance = Choice(Annotated[int, whole_number(0, FARTHEST, empty=0)], 0)
    surprised = Choice(OneSide, "")
    holds = Choice(EitherOrBoth, "")
    pit = Choice(OneSide, "")
    war_paint = Choice(EitherOrBoth, "")
    ceremony = Choice(str, "", _a_skill)  # the skill that it raises
    bonus = Choice(Annotated[int, whole_number(0, 999, empty=0)], 15)
    fights = Choice(Annotated[int, whole_number(1, MOST_FIGHTS, needed=True)], 20_000)
    varied = Choice(str, "", _a_kind)  # the kind of foe of which more and more are tried
    risk = Choice(Annotated[int, whole_number(0, 100, needed=True)], 10)
    fight = Choice(str, "", lambda tool, fight: tool.campaign.saved_fight(fight).id)  # in place of the typed sides
    applied = Choice[tuple[str, ...]](tuple[str, ...], ())  # the names of the changes that are being tried

    # The fight that is being sized

    @property
    def source(self) -> Encounter | None:
        return Encounter(self.campaign, self.fight) if self.campaign.store.get(Fight, self.fight) else None

    @property
    def _bare_rules(self) -> Rules:
        """Everyone is gathered already, so a job has no need of the save."""
        return replace(self.rules, people=None)

    def _skills(self) -> list[str]:
        party = [person for person, _ in self.gathered(self.words("party"), "party")]
        return [skill for skill in trainable(self.rules) if any(skill in each.skill_numbers for each in party)]

    def _options(self) -> dict[str, Any]:
        """A ceremony for a skill that nobody has is not on show, and so does not count."""
        skill = match(self.ceremony, self._skills())
        return {name: getattr(self, name) for name in OPTIONS} | {"ceremony": (skill, self.bonus) if skill else None}

    def _as_set(self) -> Matchup:
        """Before any advice is applied."""
        if source := self.source:
            return self.remembered("saved", (source.id, self.campaign.store.stamp), lambda: staging.matchup_of(source))
        party, foes = self.gathered(self.words("party"), "party"), self.gathered(self.foes, "foes")
        if not party or not foes:
            raise GmkitError("Add someone to each side.")
        options = self._options()
        return self.remembered(
            "typed", (party, foes, options), lambda: Matchup.of(party, foes, 0, self.rules, **options)
        )

    def _made(self) -> list[Change]:
        matchup = self._as_set()
        return self.remembered("made", (matchup, self.applied), lambda: applying(self.applied, matchup, self.rules))

    def _matchup(self) -> Matchup:
        return made[-1].after if (made := self._made()) else self._as_set()

    # Its jobs, in the order in which they run

    def _odds(self) -> Job:
        matchup, fights, rules = self._matchup(), self.fights, self._bare_rules
        return self.desk.jobs.ask("odds", (matchup, fights, rules), lambda watch: matchup.odds(fights, 0, rules, watch))

    def _advice(self) -> Job:
        matchup, rules = self._matchup(), self._bare_rules
        return self.desk.jobs.ask(
            "advice", (matchup, rules), lambda watch: advise(matchup, seed=0, watch=watch, rules=rules)
        )

    def _ladder(self, varied: str) -> Job:
        party, foes = self.gathered(self.words("party"), "party"), self.listed("foes")
        one = str(replace(next(part for part in foes if part.name == varied), count="1"))
        beside = self.gathered(in_words([part for part in foes if part.name != varied]), "beside")
        options: dict[str, Any] = self._options() | {"beside": beside, "seed": 0, "rules": self._bare_rules}
        applied = [each.name for each in self._made()]
        advised = partial(odds_after, applied)
        return self.desk.jobs.ask(
            "ladder",
            (party, one, options, applied),
            lambda watch: hominid.how_many(party, one, FIGHTS_A_RUNG, watch=watch, odds_of=advised, **options),
        )

    def shown(self) -> Odds | None:
        try:
            job = self._odds()
        except GmkitError:  # the drawing says why
            return None
        odds: Odds | None = job.result if job.done else None
        return odds

    @property
    def advice(self) -> Advice | None:
        """What would help, on top of what is applied, or None while it is worked out."""
        with self.desk.lock:
            job = self._advice()
        advice: Advice | None = job.result if job.done else None
        return advice

    def view(self) -> dict[str, Any]:
        view: dict[str, Any] = {"sides": {"party": [], "foes": []}, "skills": [], "odds": None, "ladder": None}
        view |= {"blocks": list(blocks(self.rules)), "has_party": bool(self.campaign.party.living), "problem": ""}
        view |= {"ids": {each.name: each.id for each in self.campaign.party}, "source": self.source, "standing": []}
        try:
            if not self.source:
                view |= {"sides": {"party": self.listed("party"), "foes": self.listed("foes")}}
                view["skills"] = self._skills()
            view |= {"odds": self._odds(), "advice": self._advice(), "made": self._made()}
        except GmkitError as error:
            return view | {"problem": str(error)}
        matchup = self._matchup()
        view["matchup"] = matchup
        view["standing"] = [matchup.side(OURS), matchup.side(THEIRS)]
        view["flattered"] = listed(staging.flattered(self.campaign, matchup))
        if kinds := list(dict.fromkeys(part.name for part in view["sides"]["foes"] if part.kind)):
            varied = match(self.varied, kinds) or kinds[0]
            view |= {"kinds": kinds, "varied": varied, "ladder": self._ladder(varied)}
        return view

    def frame(self) -> "tuple[str, pd.DataFrame]":
        if (odds := self.shown()) is None:
            raise GmkitError("The odds are not ready yet.")
        return "Odds", odds.to_frame()

    # Buttons

    @link
    def again(self) -> None:
        self.desk.jobs.forget()

    @link
    def apply(self, change: str | list[str]) -> None:
        """Try a change that the advice names, or several. Nothing is saved."""
        names, matchup = [each.name for each in self._made()], self._matchup()
        for name in [change] if isinstance(change, str) else change:
            if not (made := applying([name], matchup, self.rules)):
                raise unknown(name, [each.name for each in changes(matchup, self.rules)], "change to try")
            names.append(made[0].name)
            matchup = made[0].after
        self.applied = tuple(names)

    @link
    def take_back(self, change: str) -> None:
        names = [each.name for each in reversed(self._made())]
        names.remove(find(change, names, "change that is applied", exactly=True))
        self.applied = tuple(reversed(names))

    @link
    def size_up(self, fight: str = "") -> None:
        """Show a saved fight as it stands, or with none go back to the typed sides."""
        self.choose({"fight": fight, "applied": ()})
        self.desk.go("odds")

    @link
    def prepare(self) -> Notice:
        """Put what is on show into the tracker."""
        matchup, source = self._matchup(), self.source
        flattered = staging.flattered(self.campaign, matchup)
        fight = staging.prepare(self.campaign, matchup, source)
        if fight == source:
            self.reset("applied")  # the fight now has them
        self.go_to(fight)
        told = [f"{fight.name} is ready."]
        if flattered:
            told.append(f"It is on copies, so nothing has changed for {listed(flattered)}.")
        if matchup.has_a_fall:
            told.append("The fall into the pit is rolled, and the odds from here count it.")
        return Notice(" ".join(told))
