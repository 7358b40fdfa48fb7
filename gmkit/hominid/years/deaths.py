"""Who dies, and of what."""

from pydantic import Field

from gmkit.hominid import gear
from gmkit.hominid.creature import Creature
from gmkit.hominid.years.annals import Annals, age
from gmkit.rules import Row, Words


class Mortality(Row):
    """The dangers of an age, for everyone or for those of one role."""

    file = "deaths"
    what = "time of life"
    from_age: int = Field(ge=0)
    chance: float = Field(ge=0, le=100)  # % a year
    hardship: float = Field(0, ge=0, le=100)  # % more in a hungry year, and as much again in a hard winter
    role: str = ""
    causes: Words = ("dies",)


def deaths(year: Annals) -> None:
    rows = sorted(year.rules.rows(Mortality).values(), key=lambda row: (row.from_age, row.role), reverse=True)
    for person in year.free:
        row = next((row for row in rows if age(person) >= row.from_age and row.role in ("", person.role)), None)
        key = f"death {person.name}"
        if row and key not in year.struck and (wording := _fate(year, key, person, row)):
            _bury(year, person.name)
            cause = year.dice(f"{key} cause").choice(row.causes)
            year.tell("death", key, wording, person.name, age=f"aged {person.age}", cause=cause)


def _fate(year: Annals, key: str, person: Creature, row: Mortality) -> str:
    """The wording of their death, if they die. Each danger has its own roll, so removing one leaves the others."""
    weak = person.characteristics.get("CON", 0) <= year.life["Weak CON"]
    hardship = row.hardship * (2 if weak else 1)
    mercy = year.life["Deaths in a good winter"] / 100 if year.winter == "Good winter" else 1
    dangers = {
        "Death": row.chance * mercy,
        "Death by hunger": hardship if year.hungry else 0,
        "Death by cold": hardship if year.winter == "Hard winter" else 0,
    }
    random = year.dice(key)
    return next((wording for wording, chance in dangers.items() if random.random() * 100 < chance), "")


def _bury(year: Annals, name: str) -> None:
    """Their goods are buried with them, but for the wares that a leader holds for the tribe."""
    person = year.members[year.places[name]]
    goods = [item for item in person.gear if person.role != "Leader" or item.name not in year.plan.wares]
    year.put(gear.drop(person, *goods).but(hp=0))
    year.leave_single(person)
