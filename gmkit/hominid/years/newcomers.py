"""Wanderers who come and go, stolen children, and the strangers whom a small tribe takes in."""

from gmkit.dice import Dice
from gmkit.hominid.ages import ages_of, fitting_age
from gmkit.hominid.creature import Creature
from gmkit.hominid.kin import SEXES, with_kin
from gmkit.hominid.years.annals import Annals, listed


def arrive(year: Annals, key: str, person: Creature) -> Creature:
    year.add(person := person.but(age=fitting_age(person, year.dice(f"{key} age"), rules=year.rules)))
    return person


def wanderers(year: Annals) -> None:
    for each in year.free:
        key = f"departure {each.name}"
        unbound = each.group == "wanderer" and each.role != "Leader" and not each.mate
        if unbound and year.happens(key, year.life["Wanderer goes"]):
            year.left.append(each.name)
            year.tell("departure", key, "Slave goes" if each.role == "Slave" else "Wanderer goes", each.name)
    here = sum(each.group == "wanderer" for each in year.tribe.living)
    if here < year.life["Most wanderers"] and year.happens("wanderer", year.life["Wanderer comes"] * year.room):
        new = arrive(year, "wanderer", year.maker("wanderer").wanderer())
        year.tell("arrival", "wanderer", "Slave comes" if new.role == "Slave" else "Wanderer comes", new.name)


def captives(year: Annals) -> None:
    held = sum((each.group, each.role) == ("child", "Slave") for each in year.tribe.living)
    if held < Dice(year.plan.slaves).mean and year.happens("raid", year.life["Raid"] * year.room):
        child = arrive(year, "raid", year.maker("raid").member("child", "Slave", species=year.species("Human")))
        year.tell("arrival", "raid", "Raid", child.name)


def strangers(year: Annals) -> None:
    """A young couple, with up to two children, at a hearth of their own."""
    if year.fullness >= year.life["Too small"] or not year.happens("strangers", year.life["Taking in"]):
        return
    random = year.dice("strangers")
    maker = year.maker("strangers")
    family = [maker.member(sex, "Hunter" if year.want and sex == "male" else year.job(random), sex) for sex in SEXES]
    family += [maker.member("child", "Child") for _ in range(random.randint(0, 2))]
    hearth = year.new_hearth(random)
    adults = ages_of("Adult", year.rules)
    family[0] = family[0].but(age=random.choice(adults[len(adults) // 4 : len(adults) // 2 + 1]))
    family = with_kin([each.but(family=hearth) for each in family], random, rules=year.rules)
    for each in family:
        year.add(each)
    names = [each.name for each in family]
    year.tell("strangers", "strangers", "Strangers", *names, who=listed(names))
