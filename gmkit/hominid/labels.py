"""What combatants are called: by the GM, and by the players, who must not learn of anyone hidden."""

import re

from gmkit.hominid.fight import Fight
from gmkit.names import LONGEST_NAME, fold


def kind_and_number(label: str) -> tuple[str, int]:
    """ "Slaver 2" is the second of its kind, and a label with no number comes before any that has one."""
    kind, _, number = label.rpartition(" ")
    return (kind, int(number)) if kind and number.isdecimal() else (label, 0)


def new_label(fight: Fight, name: str, *, numbered: bool) -> str:
    """One that the fight has never given. Unless it must be `numbered`, it is the name itself if that is free."""
    taken = {fold(label) for label in fight.labels}
    stem = name[: LONGEST_NAME - 6]
    options = [] if numbered else [name]
    options += [f"{stem} {n}" for n in range(1 if numbered else 2, len(taken) + 3)]
    return next(label for label in options if fold(label) not in taken)


def relabel(fight: Fight, who: str, name: str) -> Fight:
    """With someone under a new name."""
    old = fight[who]
    if name == old.label:
        return fight
    others = tuple(each.label for each in fight.combatants if each.id != old.id)
    label = new_label(fight.but(labels=others), name, numbered=False)
    seen = dict(fight.seen_as)
    once = tuple(each for each in (*fight.once_seen_as, seen.pop(old.id, "")) if each not in ("", label))
    return fight.change(who, label=label).but(labels=(*fight.labels, label), seen_as=seen, once_seen_as=once)


def as_seen(fight: Fight) -> Fight:
    """With a label for the players for each whom they now see for the first time.

    It is the lowest of that kind that they have not seen, so that no gap tells of someone hidden.
    """
    new = [each for each in fight.combatants if not fight.secret(each) and each.id not in fight.seen_as]
    if not fight.round or not new:
        return fight
    seen = dict(fight.seen_as)
    for each in sorted(new, key=lambda each: kind_and_number(each.label)):
        kind, _ = kind_and_number(each.label)
        of_that_kind = {label for label in fight.labels if kind_and_number(label)[0] == kind}
        free = of_that_kind.difference(seen.values(), fight.once_seen_as)
        seen[each.id] = min(free, key=kind_and_number, default=each.label)
    return fight.but(seen_as=seen)


def for_players(fight: Fight, text: str) -> str:
    """The text with the labels that the players know."""
    theirs = {each.label: fight.seen_as.get(each.id, each.label) for each in (*fight.left, *fight.combatants)}
    if all(label == known for label, known in theirs.items()):
        return text
    labels = "|".join(map(re.escape, sorted(theirs, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{labels})(?!\w)", lambda found: theirs[found[0]], text)
