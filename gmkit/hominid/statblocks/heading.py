"""The name, species and description, from what stands above a block's numbers."""

import re

from gmkit.hominid.bestiary import blocks
from gmkit.hominid.characters import Species
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.text import ASIDE, DICE, USED, is_prose
from gmkit.names import match

_ATTACK_LINE = rf"\n[^\n\d]{{1,30}}\d{{1,3}} ?%,? (?:damage )?{DICE}"
_LONGEST_NAME = 4  # in words, where it has no line of its own


def read(draft: Draft) -> None:
    head = re.split(f"[{USED}{ASIDE}]|{_ATTACK_LINE}", draft.text.left, maxsplit=1, flags=re.IGNORECASE)[0]
    typical = re.match(r"typical\s", head, re.IGNORECASE)
    draft.fields["unique"] = not typical
    if species := _species(head, bool(typical), draft):
        draft.fields["species"] = draft.rules.rows(Species)[species["species"]].name
        draft.fields["sex"] = (species["sex"] or species["sex_first"] or "").lower()
        draft.species_span = species.span()
        draft.text.set_aside(*species.span())
        head = head[: species.start()]
    draft.text.use(0, len(head))
    head = head[typical.end() if typical else 0 :].strip()
    name = _name(head, draft)
    about = head[len(name) :] if head.lower().startswith(name.lower()) else head
    draft.fields["habits"] = " ".join(about.split()).lstrip(" .,:").rstrip(" ,")
    draft.fields["name"] = _with_capitals(name) or "Unnamed"


def _species(head: str, typical: bool, draft: Draft) -> re.Match[str] | None:
    """A species that ends the heading and stands by itself. The “lone human” of a description is not one."""
    names = "|".join(map(re.escape, draft.rules.rows(Species)))
    sexes = "male|female"
    pattern = rf"(?<=[\s.,(])(?:(?P<sex_first>{sexes})\s)?(?P<species>{names})(?:,?\s(?P<sex>{sexes}))?[\s.)]*\Z"
    if not (found := re.search(pattern, head, re.IGNORECASE)):
        return None
    lead = re.split(r"[.,(]", head[: found.start()])[-1]
    last_line = lead.rstrip("\n").rpartition("\n")[2]
    if is_prose(last_line) and (found["species"].islower() or not lead.endswith("\n")):
        return None
    alone = not lead.strip() or lead.endswith("\n")
    return found if alone or typical or found["sex"] or found["sex_first"] else None


def _name(head: str, draft: Draft) -> str:
    name = re.split(r"[\n.,:(]", head)[0].strip()
    words = head.split()
    run_on = len(name.split()) > _LONGEST_NAME or re.search(r"\b(these|this)\b", name, re.IGNORECASE)
    if not run_on and name.lower() not in ("a", "an", "the"):
        return name
    if capitals := re.match(r"(?:[A-Z][-A-Z'’]+ )+", name if not name.isupper() else ""):
        return capitals[0].strip()
    printed = (match(word, blocks(draft.rules)) for word in words[:_LONGEST_NAME])
    return next(filter(None, printed), words[0])


def _with_capitals(name: str) -> str:
    if not (name.isupper() or name.islower()):
        return name
    return re.sub(r"[^\s-]+", lambda word: word[0].capitalize(), name)
