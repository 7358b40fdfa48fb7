"""The stages of a life, by which the tables say whom a row suits."""

from typing import Annotated

from pydantic import AfterValidator

from gmkit.hominid.creature import Creature
from gmkit.names import find
from gmkit.rules import Words

STAGES = ("baby", "child", "adult", "old")
BABY_UNTIL = 4
CHILD_UNTIL = 14  # for someone who is in no tribe's group
OLD_FROM = 48

Stages = Annotated[Words, AfterValidator(lambda words: tuple(find(word, STAGES, "age") for word in words))]


def stage(person: Creature) -> str:
    """Without an age, a tribe's children are past being babies, and its elders are old."""
    if person.age is None:
        if person.group == "child":
            return "child"
        return "old" if person.role == "Elder" else "adult"
    if person.age < BABY_UNTIL:
        return "baby"
    if person.group == "child" or (not person.group and person.age < CHILD_UNTIL):
        return "child"
    return "old" if person.age >= OLD_FROM else "adult"
