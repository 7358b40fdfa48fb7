"""Small made-up tribes, changed lists, and dice that show what a test says."""

from random import Random
from unittest.mock import patch

from gmkit import Rules, hominid
from gmkit.hominid.ages import LifeNumber
from gmkit.hominid.characters import bare
from gmkit.hominid.years import annals
from gmkit.names import named
from gmkit.rules import BUILT_IN

LOWEST, HIGHEST = 0, 99.9999
AVERAGE = dict.fromkeys(hominid.CHARACTERISTICS, 10)
ANYONE = bare("Anyone", "Human", AVERAGE, BUILT_IN)


class Loaded(Random):
    """Every roll and pick falls `percent` of the way from the lowest to the highest. Shuffles are left alone."""

    getrandbits = Random.getrandbits

    def __init__(self, percent):
        super().__init__(0)
        self.share = percent / 100

    def random(self):
        return self.share

    def choice(self, options):
        return options[int(self.share * len(options))]

    def randint(self, low, high):
        return self.choice(range(low, high + 1))


def with_lists(lists):
    """The rules, with other rows in place of some lists."""
    own = {kind: named(kind.what, {row.name: row for row in rows}) for kind, rows in lists.items()}

    class Changed(Rules):
        def rows(self, kind):
            return own[kind] if kind in own else BUILT_IN.rows(kind)

    return Changed(BUILT_IN.tables)


def someone(name, **details):
    scores = {key: details.pop(key, score) for key, score in AVERAGE.items()}
    return ANYONE.but(name=name, characteristics=scores, **details)


def man(name, turns=30, **details):
    """`turns` is the age that he reaches in the coming year."""
    return someone(name, **{"age": turns - 1, "sex": "male", "group": "male", "role": "Crafter"} | details)


def woman(name, turns=30, **details):
    return man(name, turns, **{"sex": "female", "group": "female"} | details)


def child(name, turns=8, **details):
    return man(name, turns, **{"group": "child", "role": "Child"} | details)


def men(count, called="Man", **details):
    return [man(f"{called} {number}", **details) for number in range(1, count + 1)]


def leaderless(*members, **details):
    lore = {"region": "Woodland", "spirit": "Elk", "camps": {"Winter": "the cave"}, "trouble": ""}
    return hominid.Tribe(name="Elks", species="Human", members=members, **lore | details)


def band(*members, **details):
    """The members, and a locked leader besides."""
    return leaderless(*members, man("Chief", role="Leader", family="High", locked=True), **details)


def live(tribe, rolls=None, *, life=None, lists=None, struck=(), **choices):
    """A year of a tribe of its usual size, in which only what is certain happens unless `rolls` has a % for its key.

    Each event is told in the first of its wordings.
    """
    rolls = {"winter": 50} | (rolls or {})

    def dice(part):
        if (key := part.removesuffix(" chance")) in rolls:
            return Loaded(rolls[key])
        if part.endswith((" words", " cause")):
            return Loaded(LOWEST)
        return Loaded(HIGHEST) if part.endswith(" chance") or part.startswith("death ") else Random(part)

    numbers = {"Usual size": len(tribe)} | (life or {})
    rows = [LifeNumber(name=name, number=number) for name, number in numbers.items()]
    rules = with_lists({LifeNumber: rows} | (lists or {}))
    unasked = {"hunger", "wanderer"} - rolls.keys()  # which are certain in many a tiny tribe
    with patch.object(annals, "streams", lambda seed: dice):
        return hominid.pass_year(tribe, struck=[*struck, *unasked], rules=rules, **choices)


def told(year, kind):
    return [event.text for event in year.events if event.kind == kind]


def happens(key, tribe, rolls=None, **choices):
    """Whether it does on the lowest roll, unless `rolls` has another."""
    return key in [event.key for event in live(tribe, {key: LOWEST} | (rolls or {}), **choices).events]


def has_chance(percent, key, tribe, rolls=None, **choices):
    under, over = ({key: percent + by} | (rolls or {}) for by in (-0.001, 0.001))
    return happens(key, tribe, under, **choices) and not happens(key, tribe, over, **choices)
