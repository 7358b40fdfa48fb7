"""The magic skills: learning them, and those that do more than a plain roll."""

from collections.abc import Sequence

from gmkit.dice import Dice, Seed, rng
from gmkit.errors import GmkitError, RuleError, whole
from gmkit.hominid import gear
from gmkit.hominid.creature import MOST_POTENCY, Creature, Item, same, why_dead
from gmkit.hominid.health import why_no_care
from gmkit.hominid.skills import Outcome, Skill, base, check, magic_skills, skill_names, use, why_cannot_try
from gmkit.names import find
from gmkit.rules import BUILT_IN, Rules


def teachable(teacher: Creature, rules: Rules = BUILT_IN) -> list[str]:
    """A magic skill can be taught from 75%."""
    return [skill for skill, score in magic_skills(teacher, rules).items() if score >= 75]


def persuasion(pupil: Creature, gifts: Sequence[Item]) -> int:
    """INT + POW + CHA, and 5% for each full 2 points of gifts."""
    charm = sum(pupil.characteristics.get(key, 0) for key in ("INT", "POW", "CHA"))
    worth = sum(gift.worth for gift in gifts)
    return charm + worth // 2 * 5


def persuade(
    pupil: Creature,
    teacher: Creature,
    *,
    skill: str,
    season: int,
    gifts: Sequence[Item | str] = (),
    roll: int | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """Ask to be taught a magic skill at its base, once a season.

    Args:
        season: The number of the present season, which the pupil's record remembers.
        gifts: Items that the pupil carries, or their names. They are spent either way.
        roll: A typed d100.
    """
    if reason := why_dead(pupil) or why_dead(teacher):
        raise reason
    if pupil.beast:
        raise RuleError(f"{pupil.name} is a beast, and cannot be taught magic.", "Beasts")
    skill = find(skill, skill_names("magic", rules), "magic skill")
    given = gear.carried(pupil, gifts)
    if skill in pupil.skills:
        raise GmkitError(f"{pupil.name} knows {skill} already. From here it improves only by experience.")
    if skill not in teachable(teacher, rules):
        raise GmkitError(
            f"A teacher needs {skill} at 75% or more, and {teacher.name} has {teacher.skills.get(skill, 0)}%."
        )
    if pupil.asked_in == season:
        raise GmkitError(f"A shaman can be asked once a season, and {pupil.name} has asked in this one.")
    result = check("Persuasion", persuasion(pupil, given), roll, seed, rules)
    learned = {skill: base(skill, pupil.characteristics, rules)} if result.success else {}
    pupil = gear.drop(pupil, *given).but(asked_in=season, skills=pupil.skills | learned)
    answer = f"teaches {pupil.name} {skill} at {learned[skill]}%" if learned else f"turns {pupil.name} away"
    return Outcome.of(f"{teacher.name} {answer}", result, pupil, gear.give(teacher, *given, rules=rules))


def why_no_ceremony(shaman: Creature, *onlookers: Creature, rules: Rules = BUILT_IN) -> RuleError | None:
    if reason := why_cannot_try(shaman, "Ceremony", rules):
        return reason
    if not _watching(shaman, onlookers):
        return RuleError("A ceremony helps only its onlookers, and there are none.", "Ceremony")
    return None


def _watching(shaman: Creature, onlookers: Sequence[Creature]) -> list[Creature]:
    return [each for each in onlookers if each.alive and not same(each, shaman)]


def ceremony_bonus(skill: int) -> int:
    return (skill + 3) // 4


def ceremony(
    shaman: Creature,
    *onlookers: Creature,
    skill: str,
    roll: int | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """Those who watch add a quarter of the Ceremony skill, rounded up, to one `skill`. It does not stack."""
    if reason := why_no_ceremony(shaman, *onlookers, rules=rules):
        raise reason
    watching = _watching(shaman, onlookers)
    their_skills = [known for each in watching for known in each.skills]
    skill = find(skill, [*rules.rows(Skill), *rules.rows(gear.Weapon), *their_skills], "skill")
    shaman, result = use(shaman, "Ceremony", roll, seed, rules)
    if not result.success:
        return Outcome.of(f"{shaman.name}’s ceremony moves nobody", result, shaman)
    bonus = ceremony_bonus(shaman.skills["Ceremony"])
    inspired = [each.but(inspired=(skill, bonus)) for each in watching]
    deed = f"{shaman.name}’s ceremony gives the onlookers +{bonus}% {skill}"
    return Outcome.of(deed, result, shaman, *inspired, amount=bonus)


def war_paint(
    artist: Creature, *fighters: Creature, roll: int | None = None, seed: Seed = None, rules: Rules = BUILT_IN
) -> Outcome:
    """One Art roll paints the fighters for their next battle."""
    after, result = use(artist, "Art", roll, seed, rules)
    if not result.success:
        return Outcome.of(f"{artist.name}’s war paint frightens nobody", result, after)
    after = after.but(painted=True) if not fighters or any(same(artist, each) for each in fighters) else after
    painted = [each.but(painted=True) for each in fighters if not same(artist, each)]
    return Outcome.of(f"{artist.name} paints them for battle", result, after, *painted)


def why_fearless(creature: Creature) -> RuleError | None:
    """Why someone makes no roll against war paint."""
    if creature.beast:
        return RuleError("Beasts ignore war paint.", "War paint")
    if "POW" not in creature.characteristics:
        return RuleError(f"{creature.name} has no POW to face the war paint with.", "Quick combatants")
    return None


def nerve(creature: Creature) -> int | None:
    """The chance to stand before war paint, POW × 5. Only hominids are moved by it."""
    return None if why_fearless(creature) else creature.characteristics["POW"] * 5


def medicine(
    healer: Creature,
    patient: Creature,
    *,
    modifier: int = 0,
    roll: int | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """Find a plant that heals 1D3 HP the next day. The modifier is for terrain and season."""
    if reason := why_no_care(patient):
        raise reason
    if patient.dosed:
        raise GmkitError(f"{patient.name} has had medicine today. It takes effect tomorrow.")
    after, result = use(healer, "Medicines", roll, seed, rules, modifier)
    dosed = (after if same(healer, patient) else patient).but(dosed=result.success)
    found = f"finds a plant, and {patient.name} will heal 1D3 tomorrow" if result.success else "finds no useful plant"
    people = [dosed] if same(healer, patient) else [after, dosed]
    return Outcome.of(f"{healer.name} {found}", result, *people)


def brew(
    brewer: Creature, *, potency: int | None = None, roll: int | None = None, seed: Seed = None, rules: Rules = BUILT_IN
) -> Outcome:
    """Make a dose of poison, of the potency that the GM sets or else 2D6."""
    random = rng(seed)
    potency = Dice("2D6").roll(random).total if potency is None else whole("Potency", potency, 1, MOST_POTENCY)
    brewer, result = use(brewer, "Poisons", roll, random, rules)
    if not result.success:
        return Outcome.of(f"{brewer.name}’s brew is harmless", result, brewer)
    brewer = gear.give(brewer, Item(name=f"Poison of potency {potency}", poison=potency), rules=rules)
    return Outcome.of(f"{brewer.name} brews a poison of potency {potency}", result, brewer, amount=potency)
