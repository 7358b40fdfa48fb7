"""A link leads to the same thing after that is renamed."""

import pytest

from gmkit import GmkitError
from gmkit.page import Link

WOLF = "name,STR,CON,SIZ,INT,POW,DEX,attacks\nWolf,9,9,8,3,9,16,Bite 45% 1D8\n"


def text(campaign):
    return campaign.pages["Ford"].text


@pytest.mark.parametrize("way", ["form", "text"])
def test_links_and_fights_follow_a_beast(campaign, way):
    campaign.library.add("beasts.csv", WOLF)
    before = "[[Wolf]], [[wolves|the pack]], [[Ape]], a wolf. `fight: 1D3 wolves at 20 m; a wolf, 1 ape`"
    campaign.pages.write("Ford", before)
    ug = campaign.people.edit(campaign.people.stranger("Ug", seed=1), notes="Fears the [[wolf]].")
    if way == "form":
        campaign.library.save_row("beasts", {"name": "Warg"}, was="Wolf")
    else:
        campaign.library.edit("beasts.csv", WOLF.replace("Wolf", "Warg"))
    assert text(campaign) == "[[Warg]], [[Wargs|the pack]], [[Ape]], a wolf. `fight: 1D3 wargs at 20 m; a warg, 1 ape`"
    assert campaign.people[ug].notes == "Fears the [[Warg]]." and campaign.pages.problems() == []
    campaign.undo()
    assert text(campaign) == before and campaign.library.contents("beasts.csv") == ["Wolf"]


def test_another_beast_in_the_place_of_one_takes_none_of_its_links(campaign):
    campaign.library.add("beasts.csv", WOLF)
    campaign.pages.write("Ford", "[[Wolf]]")
    campaign.library.edit("beasts.csv", WOLF.replace("Wolf,9,9,8", "Bear,20,14,22"))
    assert text(campaign) == "[[Wolf]]"


def test_links_the_party_and_its_traps_follow_a_place(campaign):
    campaign.library.save_row("places", {"name": "Old cave", "within": "Woodland"})
    campaign.journey.move("Old cave")
    campaign.journey.set_trap(campaign.people.stranger("Ug", seed=1), roll=1)
    campaign.pages.write("Ford", "To the [[old cave]].")
    campaign.library.save_row("places", {"name": "Bear cave"}, was="Old cave")
    assert text(campaign) == "To the [[Bear cave]]." and campaign.problems() == []
    assert campaign.world.place == campaign.world.traps[0].place == "Bear cave"


def test_links_dice_and_other_tables_follow_a_table(campaign):
    campaign.library.add("mine.md", "# Gossip\n\n1. Smoke\n2. Tracks\n\n# Sights\n\n1. A heron\n2. [[Gossip]]\n")
    campaign.library.add("Talk.txt", "1. They say: [[gossip]]\n")
    campaign.pages.write("Ford", "[[Gossip]] `dice: 2[[Gossip]]` `dice: gossip` `dice: [[Sights]]`")
    campaign.library.edit("mine.md", campaign.library.text("mine.md").replace("# Gossip", "# Hearsay"))
    assert text(campaign) == "[[Hearsay]] `dice: 2[[Hearsay]]` `dice: Hearsay` `dice: [[Sights]]`"
    assert [campaign.rules.table(name).references for name in ("Talk", "Sights")] == [{"Hearsay"}] * 2


def test_a_page_that_takes_a_persons_name_keeps_its_links_and_takes_none_of_theirs(campaign):
    ug = campaign.people.stranger("Ug", seed=1)
    campaign.pages.write("The hermit", "## Cave")
    campaign.pages.write("Ford", "[[The hermit#Cave]] and [[Ug]]")
    campaign.pages.rename("The hermit", "Ug")
    assert text(campaign) == "[[/Ug#Cave]] and [[Ug]]"
    assert [campaign.links.target(Link(name)).kind for name in ("/Ug", "Ug")] == ["page", "person"]
    campaign.people.edit(ug, name="Og")
    assert text(campaign) == "[[/Og#Cave]] and [[Og]]"
    campaign.pages.rename("Og", "The hermit")
    assert text(campaign) == "[[The hermit#Cave]] and [[Og]]"


def test_a_name_that_would_lead_the_links_elsewhere_is_refused(campaign, fight):
    campaign.people.stranger("Ug", seed=1)
    campaign.pages.write("Ford", "[[Ambush]]")
    with pytest.raises(GmkitError, match="links to Ambush would lead to the person"):
        fight.change(name="Ug")
    assert (fight.name, text(campaign)) == ("Ambush", "[[Ambush]]")
    campaign.pages.delete("Ford")
    fight.change(name="Ug")
    assert fight.name == "Ug"
