"""Hominid: characters, beasts, tribes, combat and its odds, magic, barter and the world."""

from gmkit.hominid import carcass as carcass
from gmkit.hominid import kin as kin
from gmkit.hominid import spoils as spoils
from gmkit.hominid import years as years
from gmkit.hominid.adventure import Adventure, Scene
from gmkit.hominid.advice import Advice, advice
from gmkit.hominid.barter import Deal, barter, fair_offer, haggle
from gmkit.hominid.bestiary import beast, herd
from gmkit.hominid.camp import craft, disarm_trap, forage, make_fire
from gmkit.hominid.characters import character, edit, from_paper
from gmkit.hominid.combat import roll_attack, strike
from gmkit.hominid.creature import CHARACTERISTICS, Attack, Creature, Item, damage_bonus, hit_points
from gmkit.hominid.disease import the_disease
from gmkit.hominid.doses import coat, give_dose
from gmkit.hominid.forecast import Odds, odds
from gmkit.hominid.gathering import muster
from gmkit.hominid.gear import drop, give, item
from gmkit.hominid.health import heal, poison
from gmkit.hominid.ladder import how_many
from gmkit.hominid.magic import brew, ceremony, medicine, persuade, war_paint
from gmkit.hominid.skills import Outcome, improve, is_shaman, roll_skill
from gmkit.hominid.statblocks import read_block
from gmkit.hominid.tactics import Tactics
from gmkit.hominid.tribes import Tribe, tribe
from gmkit.hominid.years import Year, give_past, pass_year

__all__ = [
    "CHARACTERISTICS",
    "Adventure",
    "Advice",
    "Attack",
    "Creature",
    "Deal",
    "Item",
    "Odds",
    "Outcome",
    "Scene",
    "Tactics",
    "Tribe",
    "Year",
    "advice",
    "barter",
    "beast",
    "brew",
    "ceremony",
    "character",
    "coat",
    "craft",
    "damage_bonus",
    "disarm_trap",
    "drop",
    "edit",
    "fair_offer",
    "forage",
    "from_paper",
    "give",
    "give_dose",
    "give_past",
    "haggle",
    "heal",
    "herd",
    "hit_points",
    "how_many",
    "improve",
    "is_shaman",
    "item",
    "make_fire",
    "medicine",
    "muster",
    "odds",
    "pass_year",
    "persuade",
    "poison",
    "read_block",
    "roll_attack",
    "roll_skill",
    "strike",
    "the_disease",
    "tribe",
    "war_paint",
]  # fmt: skip
