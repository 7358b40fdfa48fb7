"""What the GM needs to be reminded of after a break."""

from datetime import UTC, datetime
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from gmkit.campaign import lines, recaps
from gmkit.campaign.lines import BREAK, Evening
from gmkit.campaign.records import Debt, Line, time_of
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

MEETINGS = ("met", "trade", "learning", "debt")
WEIGHTY = ("outcome", "death", "note", "scene")
MOST = 6  # of what happened


class LastTime(NamedTuple):
    evening: Evening
    happened: list[Line]  # what matters most, oldest first
    met: list[Person]
    debts: list[Debt]


def break_since(campaign: "Campaign") -> str | None:
    """The id of the journal's last line, if a break has followed it."""
    latest = lines.latest_before(campaign.store)
    return latest if latest and datetime.now(UTC) - time_of(latest) > BREAK else None


def last_time(campaign: "Campaign") -> LastTime | None:
    """The last evening of play, for the GM's eyes."""
    if (evening := campaign.journal.recaps.last_evening()) is None:
        return None
    found = recaps.highlights(campaign, evening)
    party = campaign.world.party
    met = dict.fromkeys(id for line in found if line.kind in MEETINGS for id in line.about if id not in party)
    story = [line for line in found if line.kind not in ("met", "debt", "camp", "encounter", "shown")]
    story = [line for line in story if line.public or line.kind != "learning"]  # and not each failed roll to improve
    happened = []
    for kind, run in groupby(story, key=lambda line: line.kind):
        same = list(run)
        happened += [same[-1].but(text=recaps.journey(same) or same[-1].text)] if kind == "travel" else same
    by_weight = sorted(happened or found, key=lambda line: (line.kind in WEIGHTY, bool(line.public), line.id))
    chosen = sorted(by_weight[-MOST:], key=lambda line: line.id)
    return LastTime(evening, chosen, campaign.people.many(met), campaign.debts.open)
