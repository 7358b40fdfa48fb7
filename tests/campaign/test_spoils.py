"""What a fight leaves is taken once and as it is, and any item can be handed over."""

import pytest

from gmkit import Campaign, GmkitError, hominid
from gmkit.hominid import carcass
from gmkit.rules import BUILT_IN

WOLF = b"name,STR,CON,SIZ,INT,POW,DEX,attacks\nWolf,9,9,8,3,9,16,Bite 45% 1D8"


@pytest.fixture
def hunt(campaign):
    """Ash and Birch, who are typical Fishers, over a dead mammoth and two dead Slavers."""
    fisher = hominid.beast("fisher", typical=True)
    campaign.party.add(*(hominid.edit(fisher, name=name) for name in ("Ash", "Birch")))
    fight = campaign.encounter("Hunt")
    fight.add_party()
    foes = fight.add("1 mammoth, 2 slavers")
    fight.next_turn()
    for label in foes:
        fight.damage(label, 99)
    fight.end()
    return fight


def names(person):
    return [each.name for each in person.gear]


def on_offer(fight):
    return {(pile.source.name, pile.top.item.label): len(pile) for pile in fight.spoils}


def dead(name, rules=BUILT_IN):
    return hominid.beast(name, typical=True, rules=rules).hurt(999)


@pytest.mark.parametrize(("name", "meals"), [("mammoth", 400), ("aurochs", 174), ("ape", 16), ("slaver", 0)])
def test_meals_grow_with_the_square_of_siz_and_a_hominid_gives_none(name, meals):
    """SIZ is 50, 38 and 14: 16 × 25, 12 × 14.44 and 8 × 1.96."""
    assert carcass.meals(dead(name)) == meals
    assert bool(carcass.goods(dead(name))) == bool(meals)


def test_a_living_beast_gives_nothing():
    mammoth = hominid.beast("mammoth", typical=True)
    assert (carcass.meals(mammoth), carcass.goods(mammoth)) == (0, [])


def test_a_homebrew_beast_has_the_default_carcass_until_it_gets_a_row(campaign):
    campaign.library.add("beasts.csv", WOLF)
    wolf = dead("wolf", campaign.rules)
    assert carcass.meals(wolf, campaign.rules) == 7  # 10 × 0.64
    assert [each.name for each in carcass.goods(wolf, campaign.rules)] == ["Raw hide", "Sinew"]

    campaign.library.save_row("carcasses", {"name": "Wolf", "goods": "2 Fang (1); Light furs"})
    goods = [(each.name, each.value, each.protection) for each in carcass.goods(wolf, campaign.rules)]
    assert goods == [("Fang", 1, 0), ("Fang", 1, 0), ("Light furs", 6, 2)]
    assert carcass.meals(wolf, campaign.rules) == 7


def test_a_carcass_that_could_not_be_used_is_refused(campaign):
    with pytest.raises(GmkitError, match="number of Fang"):
        campaign.library.save_row("carcasses", {"name": "Wolf", "goods": "500 Fang"})
    with pytest.raises(GmkitError):
        campaign.library.remove_row("carcasses", "Any other beast")


def test_what_is_alike_lies_in_one_pile_with_the_least_worn_on_top(campaign, hunt):
    campaign.people.edit_item(hunt["Slaver 1"], "Large club", hp=4)
    campaign.people.edit_item(hunt["Slaver 1"], "Rock", hp=0)
    assert on_offer(hunt) == {
        ("CARCASS", "Mammoth hide"): 1,
        ("CARCASS", "Tusk"): 2,
        ("CARCASS", "Sinew"): 4,
        ("FALLEN", "Tough skins"): 2,
        ("FALLEN", "Large club"): 2,
        ("FALLEN", "Rock"): 1,
        ("FALLEN", "Broken rock"): 1,
    }
    assert hunt.take("large club", "Ash") == "Ash takes the large club from Slaver 2."
    hunt.take("large club", "Birch")
    assert [hunt[name].weapon("Large club").hp for name in ("Ash", "Birch")] == [10, 4]
    assert hunt["Ash"].skills["Large club"] == 11 + 11 + 13
    assert "Large club" not in names(hunt["Slaver 1"]) + names(hunt["Slaver 2"])


def test_only_one_armour_counts_however_many_are_taken(hunt):
    hunt.take("tough skins", "Ash", number=2)
    assert (hunt["Ash"].armour, hunt["Slaver 1"].armour, names(hunt["Ash"]).count("Tough skins")) == (1, 0, 2)


def test_an_offer_that_another_window_has_taken_does_not_take_the_next_one(campaign, hunt):
    [tusks] = [pile for pile in hunt.spoils if pile.top.item.name == "Tusk"]
    other = Campaign(campaign.folder)
    other.encounter("Hunt").take(tusks, "Birch")
    other.close()
    with pytest.raises(GmkitError, match="no longer there"):
        hunt.take(tusks, "Ash")
    assert on_offer(hunt)["CARCASS", "Tusk"] == 1 and "Tusk" not in names(hunt["Ash"])


def test_a_carcass_is_cut_once_though_the_fight_goes_on_or_the_beast_dies_again_elsewhere(campaign, hunt):
    assert hunt.take_meals() == "The party cuts 400 meals from Mammoth 1."
    hunt.take("tusk", "Ash", number=2)
    hunt.heal("Mammoth 1", 5)
    assert not any(source == "CARCASS" for source, _ in on_offer(hunt))
    hunt.next_turn()
    hunt.damage("Mammoth 1", 99)
    hunt.end()
    again = campaign.encounter("Again")
    again.add([hunt["Mammoth 1"]])
    for fight in (hunt, again):
        assert fight.meat == {} and ("CARCASS", "Tusk") not in on_offer(fight)
        assert on_offer(fight)["CARCASS", "Sinew"] == 4
        with pytest.raises(GmkitError, match="no meat"):
            fight.take_meals("Mammoth 1")
    assert campaign.world.food == 400


def test_one_undo_puts_a_thing_back_and_takes_its_line_away(campaign, hunt):
    before = on_offer(hunt), hunt.meat, hunt.people, len(campaign.journal.to_frame())
    for take in (hunt.take_meals, lambda: hunt.take("rock", "Ash", number=2)):
        take()
        campaign.undo()
        assert (on_offer(hunt), hunt.meat, hunt.people, len(campaign.journal.to_frame())) == before
    assert campaign.world.food == 0


def test_the_fled_leave_what_they_threw_and_the_surrendered_and_our_dead_all_they_have(campaign, fight):
    fight.next_turn()
    fight.attack("Slaver 1", "Fisher 1", weapon="rock", distance=5, attack_roll=99)
    fight.attack("Fisher 1", "Slaver 1", distance=5, attack_roll=99)
    fight.mark("Slaver 1", status="fled")
    fight.mark("Slaver 2", status="surrendered")
    fight.damage("Fisher 2", 99)
    fight.end()
    assert list(on_offer(fight)) == [
        *[("SURRENDERED", name) for name in ("Tough skins", "Large club", "Rock")],
        ("FLED", "Rock"),
        *[("OWN_DEAD", name) for name in ("Wood spear", "Wood knife")],
    ]
    fight.take("rock", "Fisher 1", owner="Slaver 1")
    assert all(each.ready for each in fight["Fisher 1"].gear) and "Rock" not in names(fight["Slaver 1"])
    with pytest.raises(GmkitError, match="Fisher 2 is dead"):
        fight.take("rock", "Fisher 2")


def test_a_rehearsal_gives_nothing_real(campaign, hunt):
    before = on_offer(hunt), hunt.meat, campaign.party.members, len(campaign.journal.to_frame())
    rehearsal = hunt.rehearse()
    rehearsal.take_meals()
    rehearsal.take("tusk", "Ash")
    assert "Tusk" in names(rehearsal["Ash"])
    for cheat in (
        lambda: rehearsal.take("tusk", campaign.party["Ash"]),
        lambda: hunt.take("tusk", rehearsal["Ash"]),
        lambda: campaign.people.hand_over(rehearsal["Ash"], "tusk", campaign.party["Birch"]),
    ):
        with pytest.raises(GmkitError, match="rehearsal"):
            cheat()
    assert (on_offer(hunt), hunt.meat, campaign.party.members, len(campaign.journal.to_frame())) == before
    assert campaign.world.food == 0


def test_the_recap_tells_what_each_took_and_names_nobody_hidden(campaign, hunt):
    hunt.mark("Slaver 2", hidden=True)
    hunt.take("tusk", "Ash", number=2)
    hunt.take("rock", "Birch", owner="Slaver 2")
    hunt.take("mammoth hide", "Ash")
    assert campaign.journal.recap().splitlines()[-2:] == [
        "- Ash takes 2 × tusk from Mammoth 1. Ash takes the mammoth hide from Mammoth 1.",
        "- Birch takes the rock.",
    ]
    assert campaign.journal.history("Birch")[0].text == "Birch takes the rock from Slaver 2."


def test_an_item_is_handed_over_just_as_it_is(campaign, hunt):
    people = campaign.people
    people.edit_item("Ash", "Wood spear", hp=2, poison=12)
    spear = people["Ash"].weapon("Wood spear")
    assert people.hand_over("Ash", "wood spear", "Birch") == "Ash gives Birch the poisoned wood spear."
    assert people["Birch"].gear[-1] == spear and names(people["Ash"]) == ["Wood knife"]
    assert people["Birch"].skills["Wood spear"] == 55
    assert campaign.journal.history("Birch")[0].public == "Ash gives Birch the poisoned wood spear."


@pytest.mark.parametrize(
    ("item", "receiver", "cause"),
    [("wood spear", "Ash", "already"), ("tusk", "Birch", "no item"), ("wood spear", "Mammoth 1", "a beast")],
)
def test_a_handing_over_that_cannot_be_loses_nothing(campaign, hunt, item, receiver, cause):
    before = hunt.people
    with pytest.raises(GmkitError, match=cause):
        campaign.people.hand_over("Ash", item, receiver)
    assert hunt.people == before


def test_a_new_item_can_have_any_name_and_one_from_the_lists_is_the_real_thing(campaign, hunt):
    people = campaign.people
    assert people.give_new("Ash", " One-eye's  tooth", 6) == "Ash gets One-eye's tooth."
    people.give_new("Ash", "thick furs")
    assert [(each.name, each.value) for each in people["Ash"].gear[2:]] == [("One-eye's tooth", 6), ("Thick furs", 7)]
    assert people["Ash"].armour == 3
    for name, value, cause in [(" ", 1, "empty"), ("Tusk", -1, "value"), ("Bow", None, "discovery")]:
        with pytest.raises(GmkitError, match=cause):
            people.give_new("Ash", name, value)


def test_a_copper_axe_can_be_made_once_metals_are_discovered(campaign, hunt):
    campaign.journey.discover("Metals")
    campaign.people.give("Ash", "Stone core")
    campaign.people.play(hominid.craft, "Ash", item="Copper axe", roll=10, hp=11)
    assert campaign.people["Ash"].weapon("Copper axe").hp == 11 and "Stone core" not in names(campaign.people["Ash"])


def test_the_dead_who_are_removed_leave_their_spoils_until_the_fight_is_deleted(campaign, hunt):
    before, mammoth = on_offer(hunt), hunt["Mammoth 1"]
    for label in ("Mammoth 1", "Slaver 1", "Slaver 2"):
        hunt.remove(label)
    again = Campaign(campaign.folder).encounters["Hunt"]
    assert set(again.order) == {"Ash", "Birch"} and on_offer(again) == before and again.meat == {"Mammoth 1": 400}
    assert hunt.take("Tusk", "Ash", owner="Mammoth 1") == "Ash takes the tusk from Mammoth 1."
    hunt.take_meals("Mammoth 1")
    assert campaign.world.food == 400 and hunt.meat == {} and "Tusk" in names(campaign.people["Ash"])
    hunt.delete()
    assert campaign.people.get(mammoth.id) is None


def test_a_rehearsals_dead_are_still_copies_once_they_are_removed(campaign, hunt):
    rehearsal = hunt.rehearse()
    copy = rehearsal["Slaver 1"]
    rehearsal.remove("Slaver 1")
    with pytest.raises(GmkitError, match="Nothing passes"):
        campaign.people.hand_over(copy, copy.gear[0], campaign.party["Ash"])
