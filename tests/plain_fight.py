"""One fight at a time, slowly, from the rulings. It reads creatures' numbers, and uses none of gmkit's rules."""

import re
from dataclasses import dataclass

PACES = {"Ape": 15, "Aurochs": 24, "Sabretooth": 20, "Mammoth": 16, "Raptor": 30, "T-Rex": 18}


class Weapon:
    def __init__(self, item, skill):
        self.name, self.hp, self.skill = item.name, item.hp, skill
        self.range, self.shoots, self.poison = item.range, item.shoots, item.poison
        number, sides, plus = re.fullmatch(r"(\d+)D(\d+)([+-]\d+)?", item.damage).groups()
        self.dice, self.plus = [int(sides)] * int(number), int(plus or 0)
        self.mean = sum(sides + 1 for sides in self.dice) / 2 + self.plus

    def chance_at(self, metres):
        return self.skill - 5 * max(metres - self.range, 0)

    def totals(self):
        ways = {self.plus: 1}
        for sides in self.dice:
            more = {}
            for total, count in ways.items():
                for face in range(1, sides + 1):
                    more[total + face] = more.get(total + face, 0) + count
            ways = more
        return ways


class Body:
    def __init__(self, creature, post, side, house):
        self.creature, self.side, self.scores = creature, side, creature.characteristics
        self.hp, self.at, self.holds, self.in_pit = creature.hp, post.at, post.holds, post.in_pit
        self.weapons = [Weapon(item, creature.skills[item.name]) for item in creature.weapons]
        self.bonus, self.evasion = creature.damage_bonus, creature.skills.get("Evasion")
        if creature.beast and house.beasts_add_bonus:
            self.bonus += (max(self.scores["STR"] - 12, 0) + max(self.scores["SIZ"] - 12, 0) + 1) // 2
        self.fled = self.defended = False

    @property
    def stands(self):
        return self.hp > 0 and not self.fled

    def held(self):
        close = [each for each in self.weapons if not each.shoots]
        return max(close, key=lambda w: (w.name != "Unarmed", w.skill * (w.mean + self.bonus), w.poison > 0))


@dataclass
class PlainFight:
    random: object
    house: object
    defence: str
    targets: str
    throws: str
    morale: str
    surprised: int | None

    def rolls(self, chance):
        return self.random.randint(1, 100) <= self.real(chance)

    def real(self, chance):
        return min(chance, 95 if self.house.high_rolls_fail else 100)

    def d6s(self, number):
        return sum(self.random.randint(1, 6) for _ in range(number))

    def play(self, party, foes):
        """Whether the party won, and everyone as they end."""
        self.bodies = [Body(*each, side, self.house) for side, all_ in enumerate([party, foes]) for each in all_]
        self.began = len(party), len(foes)
        for body in self.bodies:
            body.hp -= self.d6s(body.scores["SIZ"] // 10) if body.in_pit else 0
        painted = {body.side for body in self.bodies if body.creature.painted and body.stands}
        for body in self.bodies:
            if 1 - body.side in painted and not body.creature.beast and body.stands:
                body.fled = not self.rolls(body.scores["POW"] * 5)
        order = sorted(self.bodies, key=lambda body: (-body.scores["DEX"], self.random.random()))
        for number in range(1, 301):
            for body in order:
                body.defended = number == 1 and body.side == self.surprised
            acted = False
            for body in order:
                if self.beaten(0) or self.beaten(1):
                    return not self.beaten(0), self.bodies
                if body.stands and not (number == 1 and body.side == self.surprised):
                    acted |= self.turn(body)
            if not acted and number > 1:
                break
        return self.beaten(1) and not self.beaten(0), self.bodies

    def beaten(self, side):
        breaks = self.morale == "half" or (self.morale == "foes" and side == 1)
        left = sum(body.stands for body in self.bodies if body.side == side)
        return left == 0 or (breaks and 2 * left <= self.began[side])

    def turn(self, body):
        if body.in_pit:
            body.in_pit = not self.rolls(body.creature.skills.get("Climb", 20))
            return True
        foes = [each for each in self.bodies if each.side != body.side and each.stands]
        metres = min(abs(each.at - body.at) for each in foes)
        foes = [each for each in foes if abs(each.at - body.at) == metres]
        if self.targets == "weakest":
            foes = [each for each in foes if each.hp == min(other.hp for other in foes)]
        target = self.random.choice(foes)
        if metres == 0:
            self.attack(body, target, body.held(), 0)
        elif missile := self.missile(body, metres):
            if not missile.shoots:
                body.weapons.remove(missile)
            self.attack(body, target, missile, metres)
        elif body.holds:
            return False
        else:
            pace = PACES[body.creature.species] if body.creature.beast else 12
            body.at += min(pace, metres) * (1 if target.at > body.at else -1)
        return True

    def missile(self, body, metres):
        kept = body.held() if self.throws == "spare" else None
        worth_it = [w for w in body.weapons if w.range and w is not kept and 2 * w.chance_at(metres) >= w.skill]
        if self.throws == "none" or not worth_it:
            return None
        return max(worth_it, key=lambda w: w.chance_at(metres) * (w.mean + body.bonus))

    def attack(self, body, target, weapon, metres):
        if not self.rolls(weapon.chance_at(metres)):
            return
        damage = max(sum(self.random.randint(1, sides) for sides in weapon.dice) + weapon.plus + body.bonus, 0)
        guard = target.held()
        defence = self.choose_defence(target, guard, weapon, body.bonus, metres)
        target.defended |= defence is not None
        if defence == "evade" and self.rolls(target.evasion):
            damage -= target.evasion // 10
        if defence == "parry" and self.rolls((guard.skill + 1) // 2):
            taken = min(damage, guard.hp) if self.house.parry_overflows else damage
            damage -= taken
            guard.hp -= taken
            if guard.hp <= 0:
                target.weapons.remove(guard)
        wound = max(damage - target.creature.armour, 0)
        target.hp -= wound
        if wound and weapon.poison:
            if not self.rolls(50 + 5 * (target.scores["CON"] - weapon.poison)):
                target.hp -= self.d6s(max(weapon.poison // 4, 1))
            weapon.poison = 0

    def choose_defence(self, target, guard, weapon, bonus, metres):
        if target.defended or target.in_pit or self.defence == "none":
            return None
        evade = "evade" if target.evasion is not None else None
        if self.defence == "evade" or metres or target.creature.beast or not guard.hp:
            return evade
        if self.defence == "parry" or not evade:
            return "parry"
        wounds = [(max(total + bonus - target.creature.armour, 0), ways) for total, ways in weapon.totals().items()]
        most = guard.hp if self.house.parry_overflows else 999
        parried = sum(min(wound, most) * ways for wound, ways in wounds) * self.real((guard.skill + 1) // 2)
        evaded = sum(min(wound, target.evasion // 10) * ways for wound, ways in wounds) * self.real(target.evasion)
        return "parry" if parried > evaded else "evade"
