"""Rolling a class or a village, and paging through its households."""

import pytest
from by_hand import opened

from gmkit import GmkitError
from gmkit.dandanon.races import UPBRINGINGS


@pytest.fixture
def tool(campaign):
    return opened(campaign, "social-class")


def test_a_typed_roll_gives_its_class_which_can_count_as_another_and_shows_only_for_its_race(tool):
    assert not tool.player and tool.view()["upbringings"] == UPBRINGINGS
    tool.tap("roll", d100=5, counts_as="Hermit", money=12)
    assert (tool.value.name, tool.value.counts_as) == ("Beggar", "Hermit")
    tool.race = "Dwarf"
    assert tool.value is None


def test_if_no_race_can_be_used_the_first_reason_is_given(campaign, tool):
    rows = "".join(f"{name},Lost\n" for name in tool.races)
    (campaign.library.folder / "races.csv").write_text("name,classes\n" + rows)
    with pytest.raises(GmkitError, match=r"No race can be used\. Human is left out") as error:
        tool.tap("roll")
    assert str(error.value).count("is left out") == 1


def test_the_chosen_race_has_the_share_that_the_others_leave(campaign, tool):
    tool.tap("set", people=10, others={"Human": 50, "Dwarf": 100, "Ork": 0, "Goblin": "", "Unheard of": 5})
    assert tool.minorities == {"Dwarf": 100}
    tool.tap("roll_village")
    assert set(tool.frame()[1].race) == {"Dwarf"}
    with pytest.raises(GmkitError, match="add up to 101%"):
        tool.tap("roll_village", others={"Ork": 1})
    with pytest.raises(GmkitError, match="from 0 to 100,"):
        tool.tap("set", others={"Ork": 101})


def test_there_is_no_sheet_without_a_village(tool):
    with pytest.raises(GmkitError, match="Roll a village first"):
        tool.tap("download_frame", suffix=".csv")


def test_households_come_twelve_to_a_page_and_a_search_begins_at_the_first(campaign, tool):
    households = len({each.household for each in campaign.villages.roll("Human", 140, seed=1).people})
    full, rest = divmod(households, 12)
    assert full >= 2 and rest
    for number, page, shown in [(1, 1, 12), (2, 2, 12), (99, full + 1, rest)]:
        tool.tap("turn_to", number=number)
        listing = tool.view()["listing"]
        assert (listing["page"], listing["pages"], len(listing["households"])) == (page, full + 1, shown)
    tool.search = "zzzz"
    listing = tool.view()["listing"]
    assert (tool.page, listing["page"], listing["pages"], listing["found"]) == (1, 1, 1, 0)


def test_a_village_is_opened_at_what_was_sought_only_if_that_is_some_of_its_people(campaign, tool):
    village = campaign.villages.roll("Human", 10, seed=1)
    campaign.villages.rename(village.name, "Human End")
    name = village.people[0].name
    for sought, search in [(name, name), ("human", ""), ("zzzz", "")]:
        tool.show("Human End", sought)
        assert tool.search == search
