"""Keeping links and codes whole when what they name is renamed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from gmkit.campaign.links import Target, linkable
from gmkit.errors import GmkitError
from gmkit.hominid.adventure import Battle
from gmkit.hominid.creature import Creature
from gmkit.hominid.labels import kind_and_number, relabel
from gmkit.names import LONGEST_NAME, fold, match, plural
from gmkit.page import Code, Link
from gmkit.page.links import links_in, relinked

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

IN_CODES = ("person", "beast", "table")  # the kinds that a code can name with no link

# A fight names its people and beasts with no brackets, between these.
_BEFORE = r"^|[,;&+] ?|\band "
_NUMBER = r"(?:-?\d*d\d+(?:[-+]\d+)?|\d+) ?(?:[x×] )?|an? "
_AFTER = r"$| ?[,;&+]| (?:and|at|from|holding|hidden|surprised|in)\b"


@contextmanager
def following(campaign: "Campaign", kind: str, old: str, new: str) -> Iterator[None]:
    """Something is renamed inside. The links that led to it still do so afterwards, in pages and in notes.

    A page's `new` name has its folders.
    """
    if old == new:
        yield
        return
    leading = _links_to(campaign, Target(kind, old))
    yield
    name = _way_to(campaign, kind, old, new) if leading else new
    recode = partial(_recoded, kind=kind, old=old, new=new)
    plurals = {each for each in leading if kind == "beast" and fold(each) != fold(old)}
    several = plural(name) if plurals and campaign.links.target(Link(plural(new))).kind == kind else name

    def follow(text: str) -> str:
        text = relinked(text, lambda link: link.name in leading - plurals, name, recode)
        return relinked(text, lambda link: link.name in plurals, several, lambda code: code) if plurals else text

    for page in list(campaign.pages):
        could_change = any(link.name in leading for link in page.links) or (kind in IN_CODES and "`" in page.text)
        if could_change and (text := follow(page.text)) != page.text:
            campaign.pages.write(page.name, text)
    for person in campaign.people.with_notes():
        if (notes := follow(person.notes)) != person.notes:
            campaign.store.put(person.but(notes=notes))
    campaign.adventures.reworded(lambda words: recode(Code("fight", words)).words)
    if kind == "person":
        campaign.pages.follow_person(old, new)
    elif kind == "beast":
        _rename_in_prepared_fights(campaign, old, new)


def _rename_in_prepared_fights(campaign: Campaign, old: str, new: str) -> None:
    """A fight that has begun keeps the names that its log and the players have."""
    people = campaign.people
    for fight in campaign.store.prepared_fights():
        ids = [each.id for each in fight.combatants]
        settled = people.settled_among(ids)
        renamed = fight
        for person in people.many(id for id in ids if id not in settled):
            kind, number = (old, 0) if person.name == old else kind_and_number(person.name)
            if kind == old and isinstance(person, Creature):
                renamed = relabel(renamed, person.id, f"{new[: LONGEST_NAME - 6]} {number}" if number else new)
                species = new if person.beast else person.species
                campaign.store.put(person.but(name=renamed[person.id].label, species=species), renamed)


def _links_to(campaign: Campaign, target: Target) -> set[str]:
    """Each way in which a link to something is spelt. One by an alias needs no change, and is left out."""
    links = {link for page in campaign.pages for link in page.links}
    links.update(link for person in campaign.people.with_notes() for link in links_in(person.notes))
    own = [target.name.rpartition("/")[2], target.name]
    alike = (link for link in links if match(link.short_name, own) or match(link.name, own))
    return {link.name for link in alike if _is_the_same(campaign.links.target(link), target)}


def _is_the_same(one: Target, other: Target) -> bool:
    return (one.kind, fold(one.name)) == (other.kind, fold(other.name))


def _way_to(campaign: Campaign, kind: str, old: str, new: str) -> str:
    """What a link must say to lead to the renamed thing. Only a page can be told apart from a namesake."""
    if kind == "page":
        short, whole = Link(new.rpartition("/")[2]), Link(f"/{new}")
        return linkable(short.name if campaign.links.target(short) == campaign.links.target(whole) else whole.name)
    found = campaign.links.target(Link(new))
    if kind != "person" and found.kind != kind:
        raise GmkitError(f"The links to {old} would lead to the {found.kind} called {new}. Choose another name.")
    return linkable(new)


def with_table_renamed(text: str, old: str, new: str) -> str:
    """In a table's row or in a `dice:` code, a link means a table before anything else of that name."""
    return relinked(text, lambda link: bool(match(link.name, [old])) and not link.heading, linkable(new), lambda it: it)


def _recoded(code: Code, kind: str, old: str, new: str) -> Code:
    if (code.kind, kind) == ("dice", "table"):
        return code._replace(words=new if match(code.words, [old]) else with_table_renamed(code.words, old, new))
    if code.kind != "fight" or kind not in ("person", "beast"):
        return code
    battle = Battle.read(code.words)
    rename = _with_person if kind == "person" else _with_beast
    foes, allies = (rename(side, old, new.replace(":", "：")) for side in (battle.foes, battle.allies))
    return code if (foes, allies) == battle[1:] else code._replace(words=str(Battle(battle.name, foes, allies)))


def _with_person(side: str, old: str, new: str) -> str:
    return re.sub(rf"(?i)({_BEFORE}){re.escape(old)}(?={_AFTER})", lambda found: found[1] + new, side)


def _several(beast: str) -> str:
    """Its plural, unless a fight's line would not know it by that, as with "oxen"."""
    return plural(beast) if match(plural(beast), [beast]) else beast


def _with_beast(side: str, old: str, new: str) -> str:
    """It can have a number before it, and be in the plural."""

    def renamed(found: re.Match[str]) -> str:
        if not match(found["name"], [old]):
            return found[0]
        name = new if fold(found["name"]) == fold(old) else _several(new)
        article = r"\1n " if new.lower().startswith(tuple("aeiou")) else r"\1 "
        start = re.sub(r"(?i)\b(a)n? $", article, found["start"])
        return start + (name[0].lower() + name[1:] if found["name"].islower() and name[1:].islower() else name)

    phrase = rf"(?i)(?P<start>(?:{_BEFORE})(?:{_NUMBER})?(?:typical )?)(?P<name>[^,;&+]+?)(?={_AFTER})"
    return re.sub(phrase, renamed, _with_person(side, old, new))
