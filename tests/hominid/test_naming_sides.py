"""Reading who is meant from words such as "Ug and Og, 2 apes at 25 m"."""

from plain_hominids import OG, UG, assert_takes_only, refused

from gmkit.hominid import muster
from gmkit.hominid.gathering import Part, Post, parts, posted


def test_a_post_holds_for_all_since_the_last_post_or_semicolon():
    found = parts("ape, raptor at 5 m, fisher, slaver at 9 m, mammoth; aurochs, t-rex holding")
    assert [str(each.post) for each in found] == [*["at 5 m"] * 2, *["at 9 m"] * 2, "", *["holding"] * 2]


def test_a_block_that_is_one_of_a_kind_does_not_come_in_numbers():
    assert parts("toeskin, 2 sabertooths") == [Part("1", "Toeskin", kind=False), Part("2", "Sabretooth", kind=True)]


def test_a_species_gives_plain_warriors():
    [giant] = muster("a giant", 1)
    assert (giant.species, giant.role, giant.colour) == ("Giant", "Warrior", {})


def test_a_block_is_typical_unless_it_is_to_be_rolled():
    assert muster("mammoth", 1)[0].hp == posted("mammoth", 1)[0][0].hp == 32
    assert muster("mammoth", 1, rolled=True)[0].footnote == ""


def test_a_pair_is_a_person_with_a_post_or_else_two_people():
    assert posted((UG, Post(at=5))) == [(UG, Post(at=5))]
    assert muster((UG, OG)) == [UG, OG]


def test_counts_and_places_have_their_limits():
    assert_takes_only(1, 200, lambda number: parts(f"{number} apes"))
    assert_takes_only(-500, 500, lambda metres: parts(f"ape at {metres} m"))


def test_a_distance_that_cannot_be_read_is_quoted_up_to_eighty_characters():
    with refused("“ape at 5 x{71}”"):
        parts("ape at 5 " + "x" * 99)


def test_a_campaign_s_people_are_told_from_kinds_and_from_each_other(campaign):
    long_name = "Ug and Og and Ig and Ag"
    campaign.party.add(*(UG.but(name=name) for name in ("Apes", "Rose", long_name, f"{long_name} and Eg")))
    rules = campaign.rules
    assert [each.name for each in parts(f"{long_name}, ROSE, apes", rules)] == [long_name, "Rose", "Apes"]
    assert [each.id for each in muster("Rose", rules=rules)] == [campaign.people["Rose"].id]
    with refused("no beast or person called “Roses”"):
        parts("Roses", rules)
    with refused("“Eg”"):  # a name can have four pieces
        parts(f"{long_name} and Eg", rules)
    with refused("no beast called “Rose”"):
        parts("Rose")


def test_outside_the_party_a_person_is_meant_as_spelt_unless_that_is_a_kind_s_very_name(campaign):
    with campaign.action("Meet them"):
        for name in ("Rose", "ROSE", "Apes", "Raptor"):
            campaign.people.keep(campaign.people.enrol(UG.but(name=name)))
    found = parts("Rose, ROSE, Apes, Raptor", campaign.rules)
    assert [(each.name, each.kind) for each in found] == [
        ("Rose", False),
        ("ROSE", False),
        ("Apes", False),
        ("Raptor", True),
    ]
