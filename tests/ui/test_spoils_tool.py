"""The spoils' buttons, and handing over from a sheet."""

import pytest
from browserless import NASTY, button_called, enter, page, tap, use, words


@pytest.fixture
def won(campaign, screen, party):
    fight = campaign.encounter("Hunt")
    fight.add_party()
    foes = fight.add("1 aurochs, 3 slavers")
    fight.next_turn()
    for label in foes:
        fight.damage(label, 99)
    screen.tap("open_tab", tab="encounter")
    return fight


def names(person):
    return [each.name for each in person.gear]


def test_the_spoils_show_once_the_fight_is_over_and_each_tap_saves_its_share(campaign, screen, won):
    assert "End it for the spoils: 174 meals" in words(screen) and not page(screen).select(".spoils")
    tap(screen, "End the fight")
    tap(screen, "Horn to Ash")
    tap(screen, "Give to Cedar")
    tap(screen, "All 3: Rock to Cedar")
    tap(screen, "174 meals")
    tap(screen, "Give it", {"Something else": NASTY, "Its value": "3"})
    assert names(won["Ash"])[2:] == ["Horn"] and names(won["Cedar"])[2:] == ["Rock", "Rock", "Rock", NASTY]
    assert (campaign.world.food, won["Cedar"].gear[-1].value) == (174, 3)
    assert "174 meals to" not in words(screen) and not page(screen).find("x-bad")


@pytest.mark.parametrize("hint", ["Horn to Ash", "Large club to Ash", "All 3: Sinew to Ash"])
def test_a_stale_button_takes_nothing_more(screen, won, hint):
    tap(screen, "End the fight")
    button = button_called(screen, hint)
    use(screen, button)
    after_one = won.people
    use(screen, button)
    assert screen.desk.notice.error and won.people == after_one and len(won["Ash"].gear) > 2


def test_a_sheet_hands_an_item_over_once_and_names_a_new_one(campaign, screen, party):
    campaign.people.give("Ash", party["Ash"].weapon("Wood knife"))
    screen.tap("open_person", who=party["Ash"].id)
    enter(screen, "typing.receiver", "ced")
    button = page(screen).find("button", attrs={"aria-label": "Hand over Wood knife to Cedar"})
    use(screen, button)
    use(screen, button)
    tap(screen, "Add it", {"Or name a new item": "tusk", "Its value": "8"})
    assert names(party["Ash"]) == ["Wood spear", "Wood knife", "Tusk"]
    assert names(party["Cedar"]) == ["Wood spear", "Wood knife", "Wood knife"]


def test_deleting_a_fight_names_the_spoils_that_go_with_it_and_offers_them_back(campaign, screen, won):
    tap(screen, "End the fight")
    notice = tap(screen, "Delete this fight")
    assert "174 meals" in notice.text and not campaign.encounters
    use(screen, page(screen).select_one(".notice [data-do=undo]"))
    assert campaign.encounters["Hunt"].meat == {"Aurochs 1": 174}


def test_removing_a_prisoner_names_the_spoils_that_go_with_them(campaign, screen, won):
    won.heal("Slaver 1", 1)
    won.mark("Slaver 1", status="surrendered")
    weapon = won["Slaver 1"].gear[0].label
    screen.tap("open_person", who=won["Slaver 1"].id)
    assert weapon in tap(screen, "Remove").text and "Slaver 1" not in won
    screen.tap("open_person", who=won["Slaver 2"].id)
    assert not tap(screen, "Remove").text and "Slaver 2" not in won


def test_the_removed_dead_are_among_the_spoils(campaign, screen, won):
    won.remove("Aurochs 1")
    tap(screen, "End the fight")
    tap(screen, "174 meals")
    assert campaign.world.food == 174
