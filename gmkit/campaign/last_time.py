"""What the GM needs to be reminded of after a break."""

from datetime import UTC, datetime
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from gmkit.campaign import lines, recaps
from gmkit.campaign.lines import BREAK, Evening
from gmkit.campaign.players import health_in_words
from gmkit.campaign.records import Debt, Line, time_of
from gmkit.hominid.bestiary import blocks
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

MEETINGS = ("met", "trade", "learning", "debt")
WEIGHTY = ("outcome", "death", "note")
MOST = 6  # of what happened
LOOK_BACK = 20  # lines of someone's history, for an earlier meeting
GRAVE = ("badly hurt", "near death")


class LastTime(NamedTuple):
    evening: Evening
    happened: list[Line]  # what matters most, oldest first
    met: list[Person]
    debts: list[Debt]
    untold: int  # how many more things happened
    hurt: list[tuple[Person, str]]  # those of the party who are gravely so, and how


def break_since(campaign: "Campaign") -> str | None:
    """The id of the journal's last line, if a break has followed it."""
    latest = lines.latest_of_play(campaign.store)
    return latest if latest and datetime.now(UTC) - time_of(latest) > BREAK else None


def _met(campaign: Campaign, evening: Evening, found: list[Line]) -> list[Person]:
    """Those whom the party dealt with, and anyone with a name of their own whom it first saw, as in a fight."""
    party = campaign.world.party
    dealt_with = {id for line in found if line.kind in MEETINGS for id in line.about}
    seen = dict.fromkeys(id for line in found if _is_a_meeting(line) for id in line.about if id not in party)
    settled, in_the_book = campaign.people.settled_among(seen), blocks(campaign.rules)

    def is_new(person: Person) -> bool:
        if person.beast or not (person.id in settled or person.name in in_the_book):
            return False
        earlier = campaign.journal.history(person, LOOK_BACK, last=evening.first)
        return not any(_is_a_meeting(line) for line in earlier if line.id != evening.first)

    return [each for each in campaign.people.many(seen) if each.id in dealt_with or is_new(each)]


def _is_a_meeting(line: Line) -> bool:
    return line.kind in MEETINGS or bool(line.public)


def last_time(campaign: "Campaign") -> LastTime | None:
    """The last evening of play, for the GM's eyes."""
    if (evening := campaign.journal.recaps.last_evening()) is None:
        return None
    found = recaps.highlights(campaign, evening)
    story = [line for line in found if line.kind not in ("met", "debt", "camp", "encounter", "shown")]
    story = [line for line in story if line.public or line.kind != "learning"]  # and not each failed roll to improve
    waiting = {each.id for each in campaign.store.prepared_fights()}
    story = [line for line in story if line.fight not in waiting]
    happened = []
    for kind, run in groupby(story, key=lambda line: line.kind):
        same = list(run)
        if kind == "travel":
            same = [same[-1].but(text=recaps.journey(same) or same[-1].text)]
        elif kind == "rest" and len(same) > 1:
            same = [same[-1].but(text=recaps.rested(same, campaign.rules))]
        happened += same
    last_scene = [line for line in happened if line.kind == "scene"][-1:]

    def weight(line: Line) -> tuple[bool, bool, str]:
        """Of the scenes, only the one in which play stopped is weighty."""
        return line.kind in WEIGHTY or line in last_scene, bool(line.public) and line.kind != "scene", line.id

    by_weight = sorted(happened or found, key=weight)
    weightiest = {line.id for line in by_weight[-MOST:]}
    chosen = [line for line in happened or found if line.id in weightiest]
    hurt = [(each, health) for each in campaign.party if (health := health_in_words(each)) in GRAVE]
    untold = len(by_weight) - len(chosen)
    return LastTime(evening, chosen, _met(campaign, evening, found), campaign.debts.open, untold, hurt)
