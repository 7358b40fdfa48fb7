"""What a rule's result puts in a line of the journal, as data."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gmkit import hominid
from gmkit.campaign.records import Rolled
from gmkit.hominid import Outcome
from gmkit.hominid.combat import Blow
from gmkit.hominid.skills import Check, made_it
from gmkit.names import match
from gmkit.person import Person

KINDS: dict[Callable[..., Outcome], str] = {
    hominid.barter: "trade",
    hominid.persuade: "learning",
    hominid.improve: "learning",
}


def of_check(check: Check) -> dict[str, Any]:
    return {"skill": check.what, "chance": check.chance, "roll": check.roll, "success": check.success}


def of_blow(blow: Blow, target: str) -> dict[str, Any]:
    """`target` is their label. The `damage` includes that of any `poison`."""
    more = [Rolled(**of_check(blow.defence), who=target)] if blow.defence else []
    facts = {"kind": "blow", "target": target, "damage": blow.wound + blow.poison_damage, **of_check(blow.attack)}
    if blow.poison:
        more.append(Rolled(**of_check(blow.poison.attempts[0].check), who=target))
        facts["poison"] = blow.poison_damage
    return facts | {"more": more}


def of_outcome(
    rule: Callable[..., Outcome], outcome: Outcome, people: Sequence[Person], options: Mapping[str, Any]
) -> dict[str, Any]:
    """`people` are those whom the rule took, in its order."""
    who = people[0].name
    facts: dict[str, Any] = {"kind": KINDS.get(rule, "roll"), "who": who}
    if outcome.attempts:
        first, *later = outcome.attempts
        facts |= of_check(first.check)
        facts["more"] = [Rolled(**of_check(each.check), who="" if each.who == who else each.who) for each in later]
    if len(people) == 2 and rule is not hominid.coat:
        facts["target"] = people[1].name
    if rule is made_it:
        facts |= {"skill": match(options["skill"], outcome.people[0].skills) or "", "success": True}
    elif rule in (hominid.poison, hominid.give_dose):
        facts |= {"target": who, "damage": outcome.amount}
    elif rule is hominid.roll_attack:
        facts |= {"damage": outcome.amount, "weapon": facts["skill"]}
    return facts
