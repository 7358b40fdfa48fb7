"""The parts of a pasted block that have a label: hit points, armour and goods."""

import re

from gmkit.errors import GmkitError
from gmkit.hominid import gear
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.text import ASIDE, DICE, LOOK_BACK, NUMBER, USED, WORD, is_prose

_ONE_NUMBER = rf"{NUMBER}(?! ?[/%]|-\d)"  # 5/5/6 is a row of hit locations
_UNHURT = r"(?P<full>\d{1,4})/(?P=full)\b(?!/)"
_HP = rf"\b(?:(?:typical|average|total)\s)?(?:hp|hit\s?points)[\s:=]{{0,3}}(?P<hp>{_ONE_NUMBER}|{_UNHURT})"
_COVERING = (
    r"(?:tough|light|thick|heavy|shaggy|scaly|and|of|furs?|hides?|skins?|scales?|shell|plates?|leather|feathers"
    r"|blubber|bristles|pelt|wool|hair|fat|muscle|gristle|chitin)\b(?![\s:]{0,2}(?:attack\s)?\d)"
)
_POINTS = r"[-\s]?(?:points?|pts?\b\.?|ap\b)"
_ARMOUR = (
    r"\b(?:natural\s)?armou?r(?:\spoints)?[\s:=]{0,3}(?:none\b"
    rf"|(?P<points>{_ONE_NUMBER})(?:{_POINTS})?(?P<hide>(?:\s{_COVERING}){{0,6}})"
    rf"|(?P<first>{WORD}(?: {WORD}){{0,2}}),? (?:\((?P<bracket>{NUMBER})(?:{_POINTS})?\)|(?P<after>{NUMBER}){_POINTS}))"
)
_GOODS_LABEL = r"\b(?:goods|equipment|possessions|gear)\s?:\s?"
_WRAPPED_LINE = rf"\n[^.:%\n{USED}{ASIDE}]*(?=\.|$)"
_GOODS = rf"{_GOODS_LABEL}(?P<list>[^.\n{USED}{ASIDE}]*(?:{_WRAPPED_LINE})*)"
_BEFORE_A_WEAPONS_HP = re.compile(rf"(?:(?:%|{DICE})[^\n.{USED}]*|{_GOODS_LABEL}[^.:{USED}]*[^\n]|\()\Z", re.IGNORECASE)
_BEFORE_A_PARTS_HP = re.compile(
    r"\b(?:(?:each|every|per) \w+|head|chest|abdomen|arms?|legs?|wings?|tail|tentacles?)(?: has|:) ?\Z", re.IGNORECASE
)


def read_hp(draft: Draft, *, after_an_attack: bool) -> None:
    """HP that follow an attack's numbers may be the weapon's, so they are looked for last."""
    if "hp" in draft.fields:
        return
    for found in draft.text.fields(_HP):
        before = found.string[max(found.start() - LOOK_BACK, 0) : found.start()]
        if _BEFORE_A_PARTS_HP.search(before):
            continue
        could_be_a_weapons = _BEFORE_A_WEAPONS_HP.search(before)
        if after_an_attack or not could_be_a_weapons or not found[0].lower().startswith("hp"):
            draft.fields["hp"] = int(found["full"] or found["hp"])
            draft.text.use(*found.span())
            return


def read_armour(draft: Draft) -> None:
    for found in draft.text.fields(_ARMOUR):
        hide = " ".join((found["hide"] or found["first"] or "").lower().split())
        if not is_prose(hide):
            draft.fields["armour"] = int(found["points"] or found["bracket"] or found["after"] or 0)
            draft.fields["hide"] = hide.removeprefix("of ")
            draft.text.use(*found.span())
            return


def wear_armour(draft: Draft) -> None:
    """A person's “1 point skins” are the tough skins of the list of goods."""
    fields = draft.fields
    if not (draft.person and fields.get("hide")):
        return
    worn = [row.name for row in draft.rules.rows(gear.Good).values() if row.protection == fields["armour"]]
    if worn and worn[0].lower().endswith(fields["hide"]):
        fields["goods"] = [worn[0], *(each for each in fields.get("goods", []) if each.lower() != worn[0].lower())]
        fields["hide"] = ""


def read_goods(draft: Draft) -> None:
    """A weapon with a chance or damage is left for the reader of attacks."""
    for found in draft.text.fields(_GOODS):
        draft.text.use(found.start(), found.start("list"))
        for piece in re.compile("[^,;]+").finditer(found.string, *found.span("list")):
            written = " ".join(piece[0].split())
            if _is_an_item(written, draft):
                draft.fields.setdefault("goods", []).append(written)
                draft.text.use(*piece.span())


def _is_an_item(written: str, draft: Draft) -> bool:
    if re.search(rf"%|\b{DICE}|^hp\b", written, re.IGNORECASE):
        return False
    try:
        return bool(gear.as_written(written, draft.rules))
    except GmkitError:
        return False
