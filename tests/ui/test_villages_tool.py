"""Villages in the Social class tool, and what is saved of them."""

import pytest
from browserless import NASTY, change, page, tap, words

from gmkit import Campaign, dandanon
from gmkit.campaign.results import Result


@pytest.fixture
def tool(screen):
    screen.tap("open_tab", tab="social-class")
    return screen.desk.tool("social-class")


def test_a_roll_replaces_only_a_village_that_is_not_kept(campaign, screen, tool):
    tap(screen, "Roll a village")
    tap(screen, "Roll a village", {"People": "30"})
    [first] = campaign.villages.names
    tap(screen, "Keep this village")
    tap(screen, "Roll a village", {"People": "20", "Dwarf %": "25"})
    tap(screen, "Rename", {"Name of the village": NASTY})
    assert campaign.villages.names == [first, NASTY] and not page(screen).find("x-bad")
    assert campaign.villages[NASTY].races == {"Human": 15, "Dwarf": 5}
    assert tap(screen, "Rename", {"Name of the village": first}).error
    assert "120%" in tap(screen, "Roll a village", {"Dwarf %": "60", "High Elf %": "60"}).text
    tap(screen, "Delete the village")
    assert campaign.villages.names == [first]
    campaign.undo()
    assert len(campaign.villages[NASTY]) == 20


def test_a_tap_keeps_a_villager_and_a_second_opens_them_with_their_edits(campaign, screen, tool):
    tap(screen, "Roll a village")
    notable = campaign.villages[tool.saved.id].notables[0]
    tap(screen, notable.name)
    [person] = campaign.people.kept
    assert (screen.desk.person, person.profession, tool.saved.kept) == (person.id, notable.trade, True)
    campaign.people.edit(person, name="Xanthe", money=7)
    change(screen, "Find a villager", "xanthe")
    assert "1 villager found" in words(screen)
    screen.tap("meet", id=tool.saved.id, number=notable.number)
    assert [each.id for each in campaign.people.kept] == [screen.desk.person] == [person.id]
    assert tool.frame()[1].loc[notable.number, ["name", "money"]].tolist() == ["Xanthe", 7]


def test_editing_the_tables_changes_nobody_even_after_an_export(campaign):
    village = campaign.villages.roll(["dwarf", "half elf"], 20, seed=1)
    before = [village.character(number) for number in range(20)]
    campaign.library.save_row("races", {"PSTR": "9", "bonuses": "Swim 5"}, was="Dwarf")
    campaign.library.save_row("class-bonuses", {"bonuses": "Swim 5"}, was="Artisan")
    other = Campaign.scratch()
    other.files.import_json(campaign.files.export_json())
    assert [other.villages.meet(village.name, number).but(id="") for number in range(20)] == before


def test_the_pages_show_everyone_once_and_the_sheet_has_them_all(campaign, screen, tool):
    village = campaign.villages.roll("human", 150, seed=1)
    screen.tap("set")
    seen = []
    while not seen or tool.page > 1:
        seen += [each.text for each in page(screen).select(".households b")]
        tap(screen, "Next page")
    assert seen == [each.name for each in village]
    for suffix in (".html", ".md"):
        sheet = screen.tap("print_village", suffix=suffix)[1].decode()
        assert all(name in sheet for name in seen)


def test_the_search_finds_a_kept_village_and_its_people(campaign, screen, tool):
    village = campaign.villages.add(dandanon.found_village("human", 200, name="Zennor", seed=1))
    campaign.villages.roll("ork", 5, seed=1)
    assert campaign.search("Zennor")[0].kind == "village"
    screen.tap("open_best", text=village[150].name)
    assert [each.text for each in page(screen).select(".households b")] == [village[150].name]


def test_a_village_of_only_classes_and_money_still_opens(campaign, screen, tool):
    headings = ("roll", "class", "money", "coin", "read_write")
    with campaign.action("Roll a village"):
        campaign.store.put(
            Result(id="village", title="Ork village", headings=headings, rows=[(3, "Hermit", 9, "Gp", 0)])
        )
    screen.tap("set")
    assert "Ork village" in words(screen) and tool.frame()[1]["money"].tolist() == [9]
    tap(screen, "Roll a village")
    assert campaign.store.get(Result, "village") is None


@pytest.fixture
def village(campaign):
    return campaign.villages.add(dandanon.found_village("human", 100, name="Ford", seed=1))


def test_villagers_grow_older_alike_whether_or_not_they_have_been_opened(campaign, village):
    campaign.villages.meet("Ford", 0)
    campaign.journey.rest(2 * 360)
    newer = campaign.villages.add(dandanon.found_village("human", 5, name="Mill", seed=2))
    assert [each.age for each in Campaign(campaign.folder).villages["Ford"]] == [each.age + 2 for each in village]
    assert campaign.villages.meet("Ford", 1).age == village[1].age + 2
    assert list(newer) == list(dandanon.found_village("human", 5, name="Mill", seed=2))


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_villagers_kin_follow_a_new_name(campaign, village, is_deleted):
    child = next(each for each in village if each.mother and each.father)
    numbers = {each.name: each.number for each in village}
    family = child.name, child.mother, child.father
    child, mother, father = (campaign.villages.meet("Ford", numbers[each]) for each in family)
    if is_deleted:
        campaign.villages.delete("Ford")
    campaign.people.edit(mother, name="Greta")
    assert campaign.people[father].mate == campaign.people[child].mother == "Greta"
    assert campaign.people[child].father == father.name


def test_a_villager_who_gets_a_number_on_being_opened_is_still_their_mates(campaign, village):
    head = next(each for each in village if each.mate)
    mate = campaign.villages.meet("Ford", head.number + 1)
    stranger = campaign.people.stranger(head.name, "Dandanon", seed=1)
    campaign.people.edit(stranger, name="Somebody else")
    assert campaign.people[mate].mate == head.name
    campaign.people.stranger(head.name, "Dandanon", seed=2)
    assert campaign.villages.meet("Ford", head.number).name == campaign.people[mate].mate == f"{head.name} 2"


def test_a_childs_numbers_are_put_by_until_they_are_grown(campaign, screen, tool, village):
    baby = min(village, key=lambda each: each.age)
    tool.search = baby.name
    assert f"{baby.money} {baby.coin}" not in words(screen)
    tool.tap("meet", id=campaign.villages.record("Ford").id, number=baby.number)
    assert page(screen).select_one("[data-do=stat_roll]").find_parent("details")
    campaign.people.edit(baby.name, age=18)
    screen.tap("dismiss")
    assert not page(screen).select_one("[data-do=stat_roll]").find_parent("details")
    assert f"{baby.money} {baby.coin}" in words(screen) and "grown" not in words(screen)
