"""Matings and births."""

from gmkit.hominid.creature import Creature
from gmkit.hominid.kin import SEXES, close_kin
from gmkit.hominid.years.annals import Annals, age


def births(year: Annals) -> None:
    life = year.life
    chance = life["Birth"] * year.room * (life["Births in hunger"] / 100 if year.hungry else 1)
    nursing = {each.mother for each in year.living if age(each) < life["Years between births"]}
    free = {each.name: each for each in year.free if each.group != "child" and age(each) >= life["Youngest parent"]}
    parents = year.tribe.parents
    for mother in free.values():
        father = free.get(mother.mate)
        if mother.sex != "female" or age(mother) > life["Oldest mother"] or mother.name in nursing:
            continue
        if not father or father.sex != "male" or age(father) > life["Oldest father"]:
            continue
        key = f"birth {mother.name}"
        if not close_kin(mother.name, father.name, parents) and year.happens(key, chance):
            baby = year.maker(key).member("child", "Child", species=year.species(mother.species))
            year.add(baby.but(age=0, mother=mother.name, father=father.name, family=mother.family))
            child = "son" if baby.sex == "male" else "daughter"
            names = (baby.name, mother.name, father.name)
            year.tell("birth", key, "Birth", *names, mother=mother.name, father=father.name, child=child)


def matings(year: Annals) -> None:
    life = year.life
    singles = _singles(year)
    men = [each for each in singles if each.sex == "male"]
    parents = year.tribe.parents
    for woman in (each for each in singles if each.sex == "female"):
        key = f"mating {woman.name}"
        if not year.rolls(key, life["Mating" if age(woman) <= life["Oldest mother"] else "Late mating"]):
            continue
        suitors = [
            man
            for man in men
            if abs(age(man) - age(woman)) <= life["Years between mates"]
            and (man.group in SEXES or woman.group in SEXES)
            and not close_kin(man.name, woman.name, parents)
        ]
        if suitors:
            man = max(suitors, key=lambda each: year.dice(f"{key} {each.name}").random())
            men.remove(man)  # even if it is struck out, so that the other matings stand
            if key not in year.struck:
                _join(year, key, woman, man)


def _singles(year: Annals) -> list[Creature]:
    """Shamen and slaves take no mates. A mate whom the tribe has never known is taken to be alive somewhere."""
    lost = {*year.tribe.gone, *(each.name for each in year.members if not each.alive), ""}
    claimed = {each.mate for each in year.living}
    return [
        each
        for each in year.free
        if each.group in (*SEXES, "wanderer")
        and each.role != "Slave"
        and age(each) >= year.life["Youngest parent"]
        and each.mate in lost
        and each.name not in claimed
    ]


def _join(year: Annals, key: str, woman: Creature, man: Creature) -> None:
    """They live at her hearth, or his, or if there is no room at a new one. Their young children come too."""
    random = year.dice(key)
    hearth = woman.family or man.family
    more = ""
    if not hearth or sum(each.family == hearth for each in year.tribe.living) >= year.life["Full hearth"]:
        hearth = year.new_hearth(random)
        more = year.words(key, "New hearth", hearth=hearth)
    for one, other in ((woman, man), (man, woman)):
        role = year.job(random) if one.group == "wanderer" and one.role != "Leader" else one.role
        year.change(one.name, mate=other.name, family=hearth, group=one.sex, role=role)
    for child in year.free:
        if child.group == "child" and {child.mother, child.father} & {woman.name, man.name}:
            year.change(child.name, family=hearth)
    first, second = (man, woman) if man.group == "wanderer" else (woman, man)
    wording = "Wanderer mates" if first.group == "wanderer" else "Mating"
    year.tell("mating", key, wording, first.name, second.name, mate=second.name, more=more)
