"""How a tribe gets new shamen and elders."""

from gmkit.hominid.ages import ages_of
from gmkit.hominid.creature import Creature
from gmkit.hominid.kin import SEXES
from gmkit.hominid.skills import base, skill_names
from gmkit.hominid.years.annals import Annals, age
from gmkit.hominid.years.newcomers import arrive


def shamen(year: Annals) -> None:
    circle = [each for each in year.living if each.group == "shaman"]
    masters = [each for each in circle if each.role != "Apprentice"]
    if not circle:
        if year.happens("shaman", year.life["Shaman comes"]):
            shaman = arrive(year, "shaman", year.maker("shaman").member("shaman", "Shaman"))
            year.tell("arrival", "shaman", "Shaman comes", shaman.name)
    elif len(masters) < len(circle):
        for pupil in (each for each in year.free if each.role == "Apprentice"):
            _initiate(year, pupil, year.life["Initiation"] if masters else 100)
    elif len(masters) < year.life["Enough shamen"] and year.happens("apprentice", year.life["Apprentice"]):
        _take_apprentice(year, masters[0])


def _take_apprentice(year: Annals, master: Creature) -> None:
    """The single youth with the most POW leaves their hearth, and starts on the master's best magic."""
    youths = [
        each
        for each in year.free
        if each.group in SEXES and each.role != "Leader" and not each.mate
        if age(each) <= year.life["Oldest apprentice"]
    ]
    if not youths:
        return
    pupil = max(youths, key=lambda each: each.characteristics.get("POW", 0))
    best = sorted(skill_names("magic", year.rules), key=master.score, reverse=True)[:1]
    skills = {skill: base(skill, pupil.characteristics, year.rules) for skill in best} | pupil.skills
    year.change(pupil.name, group="shaman", role="Apprentice", family="", skills=skills)
    year.tell("apprentice", "apprentice", "Apprentice", pupil.name, master.name, shaman=master.name)


def _initiate(year: Annals, pupil: Creature, chance: int) -> None:
    key = f"initiation {pupil.name}"
    if year.happens(key, chance):
        magic = year.maker(key).magic(pupil, year.dice(key))
        learned = {skill: max(score, pupil.skills.get(skill, 0)) for skill, score in magic.items()}
        year.change(pupil.name, role="Shaman", skills=pupil.skills | learned)
        year.tell("initiation", key, "Initiation", pupil.name)


def elders(year: Annals) -> None:
    if sum(each.role == "Elder" for each in year.living) >= year.life["Enough elders"]:
        return
    adults = [each for each in year.free if each.group in SEXES and each.role not in ("Leader", "Elder")]
    oldest = max(adults, key=age, default=None)
    if oldest and age(oldest) >= ages_of("Elder", year.rules).start and year.happens("elder"):
        year.change(oldest.name, role="Elder")
        year.tell("elder", "elder", "Elder", oldest.name, age=oldest.age)
