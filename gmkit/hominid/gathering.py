"""Gathering people and beasts from words such as "One-eye, 3 slavers at 25 m"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from random import Random
from typing import NoReturn, TypeGuard

from gmkit.dice import Dice, Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid.bestiary import MOST_AT_ONCE, SPELLINGS, blocks, herd
from gmkit.hominid.characters import Species, character
from gmkit.hominid.line import FARTHEST
from gmkit.names import LONGEST_NAME, fold, match, unknown
from gmkit.person import Person
from gmkit.record import Record
from gmkit.rules import BUILT_IN, Rules

THE_PARTY = "The party"
_STANCES = {
    "hidden": "hidden",
    "holds": "holding",
    "surprised": "surprised",
    "in_ambush": "in ambush",
    "in_pit": "in a pit",
}
_POST = re.compile(
    r"(?:^| )(?:(?:at|from) (?P<at>[-−]?\d{1,9}(?:\.\d+)?) ?(?:m|metres?|meters?)?(?: away)?"
    r"|(?P<away>\d{1,9}) ?(?:m|metres?|meters?) away"
    r"|(?P<hidden>hidden)"
    r"|(?P<holds>holding)|(?P<surprised>surprised)|(?P<in_ambush>in ambush)|(?P<in_pit>in (?:a |the )?pit))$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Post:
    """How some begin a fight. As a string, it is words that read back the same."""

    at: int | None = None
    holds: bool = False
    surprised: bool = False  # their side is
    in_ambush: bool = False  # the other side is surprised
    in_pit: bool = False
    hidden: bool = False  # from the players

    def __str__(self) -> str:
        place = [] if self.at is None else [f"at {self.at} m"]
        return " ".join([*place, *(words for name, words in _STANCES.items() if getattr(self, name))])

    def after(self, phrase: str) -> tuple[str, Post]:
        """A phrase without the words for a post that it ends in, and this post with what they say."""
        post = self
        while found := _POST.search(phrase):
            if metres := found["at"] or found["away"]:
                place = ceil(float(metres.replace("−", "-")))
                post = replace(post, at=whole("A place on the line", place, -FARTHEST, FARTHEST))
            else:
                post = replace(post, **{str(found.lastgroup): True})
            phrase = phrase[: found.start()]
        return phrase, post


@dataclass(frozen=True)
class Part:
    """One part of words such as "2 slavers, Elkorn, the party". As a string, it is words that read back the same."""

    count: str  # a number, or dice as they were typed
    name: str
    kind: bool  # a block or a species, which can come in numbers
    post: Post = Post()

    def __str__(self) -> str:
        counted = self.name if self.count == "1" and not self.kind else f"{self.count} {self.name}"
        return f"{counted} {self.post}".strip()


def in_words(listed: Sequence[Part]) -> str:
    """Words that read back as the same parts."""
    return ("; " if any(str(part.post) for part in listed) else ", ").join(map(str, listed))


_SEPARATOR = re.compile(r"([,;&]|\band\b|(?<!\d)\+)")
_COUNTED = re.compile(
    r"(?:(?P<count>-?\d*d\d+(?:[-+]\d+)?|-?\d{1,12})\s*(?:[x×]\s)?|an? )?\s*(?:typical )?(?P<name>.*)", re.IGNORECASE
)
_LONGEST_PHRASE = 2 * LONGEST_NAME  # a name with its count
_MOST_PIECES = 4  # of one name, such as "Ug and Og"


class _Reader:
    """Finds what each phrase names: a kind, or else the party, a person, or a block that is one of a kind."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.blocks = blocks(rules)

    @property
    def party(self) -> list[str]:
        """One of these who is called Ape is meant by "Ape". The beast is then "an ape"."""
        return [each.name for each in self.rules.people.living_party()] if self.rules.people else []

    def read(self, words: str) -> list[Part]:
        """A post holds for all that are named since the last post or semicolon. A pit holds only the last of them."""
        found: list[Part] = []
        first, is_posted = 0, False  # of the group that is being read
        for part, ending, separator in self._phrases(words):
            if part and is_posted:
                first, is_posted = len(found), False
            found += [part] if part else []
            if ending:
                if len(found) == first:
                    raise GmkitError(f"Who is {ending}? Write it like “3 slavers at 25 m”.")
                is_posted = True
                for place in range(first, len(found)):
                    _, post = found[place].post.after(ending)
                    in_pit = post.in_pit and place == len(found) - 1
                    found[place] = replace(found[place], post=replace(post, in_pit=in_pit))
            if separator == ";":
                first, is_posted = len(found), False
        return found

    def _phrases(self, words: str) -> Iterator[tuple[Part | None, str, str]]:
        """Each with what it names, the words for a post that it ends in, and the separator that follows.

        A name can have a separator in it, so the longest stretch that names something is taken first.
        """
        pieces = _SEPARATOR.split(" ".join(words.split()))  # with each separator between its two pieces
        while pieces:
            part, ending, length = None, "", 1
            if pieces[0].strip():
                for length in reversed(range(1, min(len(pieces), 2 * _MOST_PIECES) + 1, 2)):
                    part, ending = self._posted_part("".join(pieces[:length]).strip())
                    if part:
                        break
            if not part and (name := pieces[0].strip().removesuffix(ending).strip()):
                self.refuse(name)
            yield part, ending, "".join(pieces[length : length + 1])
            del pieces[: length + 1]

    def _posted_part(self, phrase: str) -> tuple[Part | None, str]:
        """A name can end in a word for a post, like Gorm the Hidden, so those are taken off one at a time."""
        name, part = phrase, self.part(phrase)
        while part is None and (found := _POST.search(name)):
            name = name[: found.start()]
            part = self.part(name) if 0 < len(name) <= _LONGEST_PHRASE else None
        return part, phrase[len(name) :].strip()

    def part(self, phrase: str) -> Part | None:
        count, name = _counted(phrase)
        namesakes = list(self.rules.people.namesakes(phrase).values()) if self.rules.people else []
        person = match(phrase, namesakes, exactly=True) or next(reversed(namesakes), None)
        is_kind = match(phrase, [*self.blocks, *self.rules.rows(Species), THE_PARTY], exactly=True)
        if person and (not is_kind or person in self.party):
            return Part("1", person, kind=False)
        block = match(name, self.blocks) or SPELLINGS.get(match(name, SPELLINGS) or "")
        if block and not self.blocks[block].unique:
            return Part(_checked(count, name), block, kind=True)
        if not block and (species := match(name, self.rules.rows(Species))):
            return Part(_checked(count, name), species, kind=True)
        if is_the_party(phrase):
            if self.rules.people is None:
                raise GmkitError("Only a campaign has a party. Pass rules=campaign.rules.")
            return Part("1", THE_PARTY, kind=False)
        return Part(_checked(count, name), block, kind=False) if block else None

    def refuse(self, phrase: str) -> NoReturn:
        count, name = _counted(phrase)
        _checked(count, name)
        if re.search(r" (?:at|from) -?\d", name):
            raise GmkitError(f"Cannot read the distance in “{phrase[:80]}”. Give it in metres, like “at 25 m”.")
        people = self.rules.people.names_like(name) if self.rules.people else []
        if not phrase[:1].isdigit():
            name = phrase
        elif person := match(name, people):
            raise GmkitError(f"{person} is one person. Give the name alone, as it is spelt.")
        raise unknown(name, [*self.blocks, *people], "beast or person" if people else "beast")


def is_the_party(phrase: str) -> bool:
    return fold(phrase) in (fold(THE_PARTY), "party")


def _counted(phrase: str) -> tuple[str, str]:
    """The count that a phrase starts with, which is 1 if there is none, and the rest."""
    found = _COUNTED.fullmatch(phrase)
    return (found["count"] or "1", found["name"]) if found else ("1", phrase)


def _checked(count: str, name: str) -> str:
    if "d" in count.lower():
        Dice(count)  # which refuses dice that cannot be rolled
        return count
    return str(whole(f"The number of {name}", int(count), 1, MOST_AT_ONCE))


def parts(words: str, rules: Rules = BUILT_IN) -> list[Part]:
    """What `words` such as "2 slavers, Elkorn, the party" name. People and the party need a campaign's `rules`."""
    return _Reader(rules).read(words)


Who = str | Person | tuple[Person, Post] | Iterable[str | Person | tuple[Person, Post]]
"""Words such as "2 slavers, 1 ape", a person, a person with their post, or a list of any of these."""


def muster(who: Who, seed: Seed = None, *, rolled: bool = False, rules: Rules = BUILT_IN) -> list[Person]:
    """The people and beasts that some words stand for. Nobody who is saved comes twice.

    Args:
        who: Words, people, a tribe, or a list of words and people. A count can be dice. A species gives warriors.
        rolled: Whether each of a block is rolled, and not the typical one.
        rules: With a campaign's, the words can also name its people and "the party".
    """
    return [person for person, _ in posted(who, seed, rolled=rolled, rules=rules)]


def posted(who: Who, seed: Seed = None, *, rolled: bool = False, rules: Rules = BUILT_IN) -> list[tuple[Person, Post]]:
    """As `muster`, with what the words say of how each begins a fight."""
    random = rng(seed)
    found: list[tuple[Person, Post]] = []
    for each in _one_by_one(who):
        if isinstance(each, Person):
            found.append((each, Post()))
        elif _is_posted(each):
            found.append(each)
        elif isinstance(each, str):
            for part in parts(each, rules):
                found += [(person, part.post) for person in _gather(part, random, rolled, rules)]
                if len(found) > MOST_AT_ONCE:
                    raise GmkitError(f"At most {MOST_AT_ONCE} can be gathered at once.")
        else:
            raise GmkitError(f"{each!r} cannot fight. Give words like “2 apes”, or characters and beasts.")
    if not found:
        raise GmkitError("Nobody is named. Try something like “2 slavers, 1 ape”.")
    once = {person.id or place: (person, post) for place, (person, post) in enumerate(found)}
    return list(once.values())


def _is_posted(who: object) -> TypeGuard[tuple[Person, Post]]:
    return isinstance(who, tuple) and len(who) == 2 and isinstance(who[0], Person) and isinstance(who[1], Post)


def _one_by_one(who: object) -> Iterable[object]:
    """Any record can be iterated, but only a tribe gives people."""
    one_record = _is_posted(who) or (isinstance(who, Record) and not hasattr(who, "members"))
    return who if isinstance(who, Iterable) and not isinstance(who, str) and not one_record else [who]


def _gather(part: Part, random: Random, rolled: bool, rules: Rules) -> list[Person]:
    if rules.people and not part.kind and part.count == "1":
        if part.name == THE_PARTY:
            if not (party := rules.people.living_party()):
                raise GmkitError("The party has no living members. Add a character first.")
            return party
        if person := rules.people.called(part.name):
            return [person]
    number = max(Dice(part.count).roll(random).total, 1)
    number = whole(f"The number of {part.name}", number, 1, MOST_AT_ONCE)
    if part.name in blocks(rules):
        return [*herd(part.name, number, random, typical=not rolled, rules=rules)]
    return [
        character(part.name, random, name=part.name, role="Warrior", plain=True, rules=rules) for _ in range(number)
    ]
