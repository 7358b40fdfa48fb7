"""Records cannot be changed in place, all the way down."""

import copy
import json
import pickle

import pandas as pd
import pytest

import gmkit
from gmkit import dandanon, hominid
from gmkit.campaign.records import Line
from gmkit.hominid.bestiary import BeastBlock

DICTS = {
    "skills": lambda: hominid.beast("Fisher").skills,
    "camps": lambda: hominid.tribe(seed=1).camps,
    "racial bonuses": lambda: dandanon.character("wood elf", seed=1).racial_bonuses,
    "one source's bonuses": lambda: dandanon.character("wood elf", seed=1).racial_bonuses["Elves"],
    "a default": lambda: dandanon.character(seed=1).hobbies,
    "facts": lambda: Line(id="0" * 11, kind="note", text="Rain").facts,
    "cells": lambda: gmkit.Rules().table("Meals").lookup(3).cells,
    "a row's skills": lambda: gmkit.Rules().rows(BeastBlock)["ape"].skills,
}


@pytest.mark.parametrize("make", DICTS.values(), ids=DICTS)
def test_a_record_s_dict_refuses_changes_and_reads_like_any_other(make):
    frozen = make()
    plain = dict(frozen)
    for each in (frozen, copy.copy(frozen), copy.deepcopy(frozen), pickle.loads(pickle.dumps(frozen))):
        with pytest.raises(TypeError):
            each["Wood spear"] = 99
        for change in (each.clear, each.popitem, each.update):
            with pytest.raises(TypeError):
                change()
        each |= {"Wood spear": 99}
        assert each == plain | {"Wood spear": 99}
    assert frozen == plain == json.loads(json.dumps(frozen)) == pd.Series(frozen).to_dict()


def test_the_rows_of_a_list_cannot_be_changed():
    with pytest.raises(TypeError):
        del gmkit.Rules().rows(BeastBlock)["Ape"]


def test_a_copy_still_matches_names_loosely():
    fisher = hominid.beast("Fisher")
    assert pickle.loads(pickle.dumps(fisher)).skills["wood spears"] == fisher.skills["Wood spear"]


def test_iterating_a_tribe_gives_its_members():
    tribe = hominid.tribe(seed=1)
    assert tuple(tribe) == tribe.members == tuple(hominid.muster(tribe))
    assert copy.deepcopy(tribe) == pickle.loads(pickle.dumps(tribe)) == tribe
