"""Which of a page's `fight:` codes each saved fight belongs to, however the page has been edited since."""

from collections.abc import Container, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from gmkit.campaign.records import Staged
from gmkit.hominid.adventure import Battle
from gmkit.page import Code, Page


class Written(NamedTuple):
    """A `fight:` code where it stands. Its scene is "" above the first, and None if it is not on the page."""

    code: Code
    scene: str | None
    battle: Battle


def fights_on(page: Page) -> list[Written]:
    return [
        Written(code, section.name, Battle.read(code.plain_words))
        for section in page.sections
        for code in section.codes
        if code.kind == "fight"
    ]


def _claim(staged: Staged, written: Written, scenes: Container[str], *, is_over: bool) -> int:
    """How surely a code is the one that a fight was made from. With 0 it is not."""
    was, now = Battle.read(staged.words), written.battle
    is_same_repeat = staged.repeat == written.code.repeat
    is_same_scene = staged.scene is not None and staged.scene == written.scene
    if was == now and is_same_repeat and is_same_scene:
        return 4
    if (written.scene, str(now)) in staged.beside:
        return 0
    if was == now and is_same_repeat:
        return 3
    if was.name and was.name == now.name and is_same_repeat:
        return 2
    is_scene_gone = staged.scene is not None and staged.scene not in scenes
    could_be_reworded = is_same_scene or (is_scene_gone and written.scene is not None)
    return int(could_be_reworded and (not is_over or was.foes == now.foes))


def paired(
    fights: Sequence[Staged], codes: Sequence[Written], scenes: Container[str], over: Container[str]
) -> dict[Code, Staged]:
    """Each fight goes to one code at most: the surest, then the most alike. Of equal fights, the last is taken."""
    claims = []
    for age, staged in enumerate(fights):
        for written in codes:
            if claim := _claim(staged, written, scenes, is_over=staged.id in over):
                likeness = SequenceMatcher(None, staged.words, str(written.battle)).ratio() if claim < 3 else 1
                claims.append(((claim, likeness, age), written.code, staged))
    pairs: dict[Code, Staged] = {}
    taken = set()
    for _, code, staged in sorted(claims, key=lambda each: each[0], reverse=True):
        if code not in pairs and staged.id not in taken:
            pairs[code] = staged
            taken.add(staged.id)
    return pairs
