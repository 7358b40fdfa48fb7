"""Sums over finished fights."""

from dataclasses import dataclass

import numpy as np

from gmkit.hominid.targets import Array

MOST_ROUNDS = 300  # a fight that lasts longer is a draw


@dataclass
class Tally:
    rounds: Array  # how many fights took each number of rounds
    deaths: Array  # for each row
    hp: Array  # for each row
    fights: int = 0
    wins: int = 0
    draws: int = 0
    any_death: int = 0
    wipe_outs: int = 0
    attacks: int = 0  # that were rolled
    party_hp_squared: float = 0

    @classmethod
    def empty(cls, fighters: int) -> Tally:
        return cls(np.zeros(MOST_ROUNDS + 1, int), np.zeros(fighters, int), np.zeros(fighters, int))

    def add(self, hp: Array, party: slice, party_holds: Array, foes_hold: Array) -> None:
        """Some fights, by the HP that each fighter ended with and whether each side was still in it."""
        dead = hp == 0
        self.fights += hp.shape[1]
        self.wins += int(np.count_nonzero(party_holds & ~foes_hold))
        self.draws += int(np.count_nonzero(party_holds == foes_hold))
        self.any_death += int(np.count_nonzero(dead[party].any(axis=0)))
        self.wipe_outs += int(np.count_nonzero(dead[party].all(axis=0)))
        self.deaths += [np.count_nonzero(row) for row in dead]
        self.hp += hp.sum(axis=1, dtype=np.int32)
        self.party_hp_squared += float(np.square(hp[party].sum(axis=0, dtype=np.int32), dtype=float).sum())
