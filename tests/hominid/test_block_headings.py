"""The name, species and description above a pasted block's numbers."""

import pytest

from gmkit import hominid

SCORES = "STR 14 CON 12 SIZ 14 INT 4 POW 10 DEX 12"


def block_under(heading, **options):
    return hominid.read_block(f"{heading}\n{SCORES}", **options).block


@pytest.mark.parametrize(
    ("heading", "name", "habits"),
    [
        ("", "Unnamed", ""),
        ("CAVE BEAR\nSleeps all winter.", "Cave Bear", "Sleeps all winter."),
        ("one-eyed bear, a loner", "One-Eyed Bear", "a loner"),
        ("Bear of McTavish", "Bear of McTavish", ""),
        ("Great grey cave bear", "Great grey cave bear", ""),
        ("Stalkers hunt alone by night", "Stalkers", "hunt alone by night"),
        ("STALKERS HUNT ALONE BY NIGHT", "Stalkers", "HUNT ALONE BY NIGHT"),
        ("CAVE BEAR Sleeps all winter long", "Cave Bear", "Sleeps all winter long"),
        ("Stalkers These hunt", "Stalkers", "These hunt"),
        ("Herds of woolly mammoths roam here", "Mammoth", "Herds of woolly mammoths roam here"),
        ("Hunters here often chase mammoths", "Hunters", "here often chase mammoths"),
        ("Typical stalker", "Stalker", ""),
    ],
)
def test_a_name_is_told_from_the_description_that_follows_it(heading, name, habits):
    block = block_under(heading)
    assert (block.name, block.habits) == (name, habits)


@pytest.mark.parametrize(
    ("heading", "species", "sex"),
    [
        ("Ug\nGiant", "Giant", ""),
        ("Ug, giant", "Giant", ""),
        ("Ug (Giant, female)", "Giant", "female"),
        ("Ug Giant Male", "Giant", "male"),
        ("Ug female giant", "Giant", "female"),
        ("Typical raider Giant", "Giant", ""),
        ("Ug, who lives by the lake. Giant", "Giant", ""),
        ("Ug\nHe lives by the lake\nGiant", "Giant", ""),
        ("Ug\nHe lives by the lake\nHunter\ngiant", "Giant", ""),
        ("Hill Giant", "", ""),
        ("Stalker\nIt will follow a lone\nhuman", "", ""),
        ("Stalker\nIt will follow a Human female", "", ""),
    ],
)
def test_a_species_counts_if_it_stands_by_itself_at_the_end(heading, species, sex):
    block = block_under(heading)
    assert (block.species, block.sex) == (species, sex)


def test_a_person_is_one_of_a_kind_unless_typical():
    assert [block_under(heading).unique for heading in ("Ug\nGiant", "Typical raider\nGiant")] == [True, False]


def test_a_block_that_is_made_a_beast_gives_up_its_species_and_sex():
    reading = hominid.read_block(f"Ug\nGiant male\n{SCORES}", kind="beast")
    block = reading.block
    assert (block.species, block.sex, block.unique, reading.unread) == ("", "", False, ("Giant male",))


@pytest.mark.parametrize(("name", "species"), [("Hill Giant", "Giant"), ("Bane of Giants", "Human")])
def test_a_block_that_is_made_a_person_takes_any_species_in_its_name(name, species):
    assert block_under(name, kind="person").species == species
