"""The parts of a pasted block that have a label: hit points and goods."""

import re

from gmkit.errors import GmkitError
from gmkit.hominid import gear
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.text import ASIDE, DICE, LOOK_BACK, ONE_NUMBER, USED

_UNHURT = r"(?P<full>\d{1,4})/(?P=full)\b(?!/)"
_HP = rf"\b(?:(?:typical|average|total)\s)?(?:hp|hit\s?points)[\s:=]{{0,3}}(?P<hp>{ONE_NUMBER}|{_UNHURT})"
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
