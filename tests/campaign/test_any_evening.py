"""Random play, against what must always hold."""

from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gmkit import Campaign, GmkitError, hominid
from gmkit.campaign.players import players_view

places, small = st.integers(0, 9), st.integers(0, 14)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.campaign = Campaign.scratch()
        self.campaign.store.query("PRAGMA synchronous = OFF")
        self.start = self.campaign.files.export_json()
        self.fight = self.campaign.encounter("Brawl")
        self.fight.add("2 fishers", "party", seed=0)
        self.fight.add("1 slaver, 1 ape", seed=0)
        self.turns = []

    def label(self, place):
        order = self.fight.order or ["nobody"]
        return order[place % len(order)]

    @rule(
        who=st.sampled_from(["ape", "slaver", "fisher", "aurochs"]),
        side=st.sampled_from(["party", "foes"]),
        hidden=st.booleans(),
        arrives=st.integers(0, 3),
        seed=small,
    )
    def add(self, who, side, hidden, arrives, seed):
        self.fight.add(who, side, hidden=hidden, arrives=arrives, seed=seed)

    @rule(what=st.integers(0, 11), a=places, b=places, n=small)
    def act(self, what, a, b, n):
        fight, a, b = self.fight, self.label(a), self.label(b)
        actions = [
            lambda: fight.attack(a, b, seed=n),
            lambda: fight.attack(a, b, distance=n, defence="parry", seed=n),
            lambda: fight.damage(a, n),
            lambda: fight.heal(a, n),
            lambda: fight.remove(a),
            lambda: fight.move(a, n - 7),
            lambda: fight.mark(a, status=["", "fled"][n % 2], hidden=n > 9),
            lambda: fight.condition(a, "dazed", until=b, edge=["start", "end"][n % 2]),
            lambda: fight.play(hominid.heal, a, b, seed=n),
            lambda: fight.play(hominid.poison, a, potency=n + 1, seed=n),
            lambda: fight.play_turn(n),
            lambda: self.campaign.journey.rest(n + 1, seed=n),
        ]
        with suppress(GmkitError):
            actions[what]()

    @rule()
    def next_turn(self):
        with suppress(GmkitError):
            self.fight.next_turn()

    @invariant()
    def nobody_acts_twice_in_a_round(self):
        turn = self.fight.round, self.fight.current
        if turn[1] and [turn] != self.turns[-1:]:
            assert turn not in self.turns
            self.turns.append(turn)

    @invariant()
    def hp_is_within_bounds_and_labels_are_unique(self):
        assert all(0 <= each.hp <= each.max_hp for each in self.fight.people.values())
        assert len(set(self.fight.order)) == len(self.fight.order) == len(self.fight.people)

    @invariant()
    def the_hidden_stay_hidden(self):
        view, fight = players_view(self.campaign), self.fight.state
        in_view = [each for each in fight.combatants if not each.hidden and each.arrives <= fight.round]
        assert len({each.label for each in view.order}) == len(view.order) == (len(in_view) if fight.round else 0)
        seen = repr(view).replace("'", " ").replace(".", " ")
        once_seen = [fight.seen_as[each.id] for each in fight.combatants if each.hidden and each.id in fight.seen_as]
        assert not [label for label in once_seen if f"{label} " in seen]

    def teardown(self):
        end, steps = self.campaign.files.export_json(), len(self.campaign.store.history(9999))
        for _ in range(steps):
            self.campaign.undo()
        assert self.campaign.files.export_json() == self.start
        for _ in range(steps):
            self.campaign.redo()
        assert self.campaign.files.export_json() == end


pytestmark = pytest.mark.sweep
TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=50)
