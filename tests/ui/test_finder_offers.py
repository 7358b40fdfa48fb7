"""What the search box makes of what is typed, and the strangers that it makes up."""

import pytest

from gmkit import dandanon, hominid, ui


@pytest.fixture
def finder(campaign):
    return ui.tool("Campaign", campaign=campaign).desk.tool("finder")


def mossa():
    return hominid.edit(hominid.beast("fisher", typical=True), name="Mossa")


def test_only_what_could_be_a_new_name_is_offered_as_one(campaign, finder):
    def is_offered(text):
        finder.text = text
        return finder.view()["is_new"]

    campaign.party.add(mossa())
    names = ["Mossas", "x" * 80, "Ug of the hill", "Mammoth"]
    others = ["mossa", "x" * 81, "Ug of the far hill", "2d6", "42", ""]
    assert list(filter(is_offered, names + others)) == names


def test_dice_are_offered_in_place_of_hits(campaign, finder):
    campaign.pages.write("Loot", "2d6")
    finder.text = "2d6"
    assert (str(finder.view()["dice"]), finder.view()["hits"]) == ("2D6", [])
    finder.text = ""
    assert (finder.view()["dice"], finder.view()["hits"]) == (None, [])


@pytest.mark.parametrize(
    ("party", "kept", "game"),
    [
        ([], [], "Hominid"),
        (["Odo"], ["Mossa"], "Dandanon"),
        ([], ["Odo"], "Dandanon"),
        (["Odo", "Mossa"], [], "Hominid"),
    ],
)
def test_a_stranger_is_of_the_partys_game_or_else_of_those_who_are_kept(campaign, finder, party, kept, game):
    people = {"Odo": dandanon.character(name="Odo", seed=1), "Mossa": mossa()}
    for name in party:
        campaign.party.add(people[name])
    for name in kept:
        campaign.people.keep(people[name])
    finder.tap("stranger", text="Una")
    assert campaign.people["Una"].game == game
    assert finder.desk.tool("person").just_met
