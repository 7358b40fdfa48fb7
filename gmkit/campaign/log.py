"""A saved fight's log."""

from gmkit.campaign.records import Line
from gmkit.campaign.store import Store
from gmkit.hominid.fight import Combatant, Fight


def read(store: Store, fight: Fight, last: int | None = None) -> list[Line]:
    """The whole log, or its `last` lines, oldest first."""
    first = 0 if last is None else max(fight.lines - last, 0)
    return store.all(Line, "id BETWEEN ? AND ?", f"{fight.id}:{first:08}", f"{fight.id}:~")


def write(store: Store, fight: Fight, text: str, public: str, about: list[Combatant]) -> None:
    """Add a line. The players get the `public` words, unless it is before the start or `about` someone hidden."""
    private = not fight.round or any(map(fight.secret, about))
    line = Line(
        id=f"{fight.id}:{fight.lines:08}",
        round=fight.round,
        text=text,
        public="" if private else public,
        about=tuple(each.id for each in about),
    )
    store.put(line, fight.but(lines=fight.lines + 1))


def hush(store: Store, fight: Fight, combatant: Combatant) -> None:
    """Take every line about someone away from the players for good."""
    store.put(*(line.but(public="") for line in read(store, fight) if combatant.id in line.about))
