"""Looks, wants, quirks and ties, which change as people do."""

from gmkit.hominid.colour import colour
from gmkit.hominid.stages import stage
from gmkit.hominid.ties import MEMBERS_TO_A_TIE, new_tie
from gmkit.hominid.years.annals import Annals


def new_ways(year: Annals) -> None:
    """Newcomers get a look, a want and a quirk. Others change only what they have outgrown."""
    known = year.tribe.living
    before = {each.name: (stage(each), each.role) for each in known}
    for each in year.living:
        changed = year.is_free(each) and before.get(each.name) != (stage(each), each.role)
        if (changed or each.name in year.newcomers) and year.get(each.name) is each:
            year.put(colour(each, year.dice(f"colour {each.name}"), year.rules, unlike=known))


def tie(year: Annals) -> None:
    """A new tie or grudge, while there are fewer than a new tribe has. It is between two who are still there."""
    if len(year.ties) > year.size // MEMBERS_TO_A_TIE or not year.happens("tie", year.life["New tie"]):
        return
    people = [each for each in year.tribe.living if year.is_free(each)]
    new = new_tie(people, year.dice("tie"), year.rules, unlike=year.ties)
    if new and {new.who, new.whom} <= {each.name for each in year.living}:
        year.ties.append(new)
        year.tell("tie", "tie", "New tie", new.who, new.whom, tie=new)
