"""The errors that a user can cause, and the check that most numbers need."""

from numbers import Integral


class GmkitError(Exception):
    """Base of every error that a user can cause. Its text is fit to show to a GM."""


class UnknownNameError(GmkitError, KeyError):
    """A name that matches nothing."""

    __str__ = GmkitError.__str__  # KeyError would put the message in quotes


class PersonError(GmkitError):
    """A refusal that can be put right on the sheet of the person whose id is `who`."""

    def __init__(self, message: str, who: str = "") -> None:
        super().__init__(message)
        self.who = who


class RuleError(GmkitError):
    """Why the game's rules withhold something. `rule` names the topic of the rulebook that explains it.

    A function called `why_…` returns one, or None if nothing is in the way. The rule and the screen both ask it.
    """

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


def whole(what: str, value: object, low: int, high: int) -> int:
    """The value, if it is a whole number from low to high."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise GmkitError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return int(value)
