"""The simulator's yardstick: four Fishers against four Slavers, evading, in as tight a loop as plain Python allows."""

import random
import time

SIDE = [0] * 4 + [1] * 4  # in order of DEX
#         HP, armour, chance, die, bonus, Evasion
FISHER, SLAVER = (11, 0, 55, 8, 0, 40), (13, 1, 55, 8, 3, 45)
FULL_HP, ARMOUR, CHANCE, DIE, BONUS, EVASION = zip(*[FISHER] * 4, *[SLAVER] * 4, strict=True)


def attacks_a_second(fights=20_000):
    uniform, attacks, began = random.Random(1).random, 0, time.perf_counter()
    turns = list(zip(range(8), SIDE, CHANCE, DIE, BONUS, strict=True))
    for _ in range(fights):
        hp, foes_of = list(FULL_HP), ([4, 5, 6, 7], [0, 1, 2, 3])
        while all(foes_of):
            may_evade = [True] * 8
            for who, side, chance, die, bonus in turns:
                if hp[who] > 0 and (foes := foes_of[side]):
                    attacks += 1
                    target = foes[int(uniform() * len(foes))]
                    if int(uniform() * 100) >= chance:
                        continue
                    wound = 1 + int(uniform() * die) + bonus - ARMOUR[target]
                    if may_evade[target]:
                        may_evade[target] = False
                        wound -= EVASION[target] // 10 if int(uniform() * 100) < EVASION[target] else 0
                    hp[target] -= max(wound, 0)
                    if hp[target] <= 0:
                        foes.remove(target)
    return attacks / (time.perf_counter() - began)
