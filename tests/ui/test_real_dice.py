"""Every field for a real die is typed in, by its label, and the die has to count."""

import re

import pytest
from browserless import page, tap

from gmkit import Campaign, dandanon, hominid, ui

pytestmark = pytest.mark.usefixtures("no_live_odds")
MAGIC = dict.fromkeys(["Art", "Ceremony", "Poisons", "Medicines"], 80)


@pytest.fixture(scope="module")
def in_mid_play(tmp_path_factory):
    """Ash is a shaman with a trap, Birch is wounded and has a tick, and both face a Slaver."""
    campaign = Campaign(tmp_path_factory.mktemp("dice"))
    fisher = hominid.beast("fisher", typical=True)
    campaign.party.add(hominid.edit(fisher, name="Ash", skills=MAGIC), hominid.edit(fisher, name="Birch", hp=5))
    campaign.people.save_dandanon(dandanon.character(name="Odo", seed=1))
    campaign.journey.set_trap("Ash", roll=1)
    campaign.people.edit("Ash", ticks=[])
    campaign.party.made_it("See", "Birch")
    fight = campaign.encounter("Ambush")
    fight.add_party()
    fight.add("1 slaver")
    fight.move("Ash", -9)
    fight.next_turn()
    yield campaign
    campaign.close()


@pytest.fixture
def campaign(in_mid_play):
    [start] = in_mid_play.store.history(1)
    yield in_mid_play
    while in_mid_play.store.history(1)[0].id != start.id:
        in_mid_play.undo()


@pytest.fixture
def fight(campaign):
    return campaign.encounters["Ambush"]


def opened(campaign, title, who=None, **choices):
    tool = ui.tool(title, campaign=campaign, **choices)
    if who:
        tool.tap("open_person", who=who)
    return tool


def assert_it_counts(tool, button, label, others=None):
    """A d100 of 83 is told back. No chance in this campaign is 83%."""
    notice = tap(tool, button, {label: "83"} | (others or {}))
    assert not notice.error and re.search(r"rolled 83\b", re.sub("<[^>]*>", " ", tool.html)), notice.text


def assert_it_is_checked(tool, button, label, others=None):
    """None of the small dice can show 77, and only a rule that is given the roll can know that."""
    before = tool.campaign.store.revision
    notice = tap(tool, button, {label: "77"} | (others or {}))
    assert notice.error and "77" in notice.text and tool.campaign.store.revision == before, notice.text


@pytest.mark.parametrize(
    ("title", "who", "button", "label"),
    [
        ("Camp", None, "Forage", "Each hour’s d100"),
        ("Camp", None, "Make fire", "Each try’s d100"),
        ("Camp", None, "Make it", "d100"),
        ("Camp", None, "Set a trap", "d100"),
        ("Camp", None, "Disarm it", "d100"),
        ("Camp", None, "Tend the wound", "d100"),
        ("Magic", None, "Hold the ceremony", "d100"),
        ("Beasts", None, "Listen", "d100"),
        ("Party", "Odo", "Roll PSTR", "d100"),
        ("Encounter", "Birch", "Tend the wound", "d100"),
        ("Encounter", "Ash", "Hold the ceremony", "d100"),
        ("Encounter", "Ash", "Paint their side", "Art d100"),
    ],
)
def test_a_typed_d100_is_the_roll(campaign, title, who, button, label):
    assert_it_counts(opened(campaign, title, who), button, label)


@pytest.mark.parametrize(
    ("title", "who", "button", "label", "others"),
    [
        ("Camp", None, "Make it", "HP 2D6", {}),
        ("Party", "Ash", "Wood spear 55%", "Damage dice", {"d100": "20"}),
        ("Party", "Ash", "Give", "Its HP", {"Add": "Wood spear"}),
        ("Encounter", "Ash", "Into a pit", "1D6 shows", {}),
        ("Time", None, "A week of rest", "Rest 1D3", {}),
        ("World", None, "Next day", "Weather 1D8", {}),
        ("World", None, "Meals", "Typed roll", {}),
    ],
)
def test_a_roll_that_its_dice_cannot_show_is_refused(campaign, title, who, button, label, others):
    assert_it_is_checked(opened(campaign, title, who), button, label, others)


def test_each_die_of_a_poisoned_blow(campaign, fight):
    coated = [item.but(poison=8) for item in campaign.people["Ash"].gear]
    campaign.people.edit("Ash", gear=coated)
    tracker = opened(campaign, "Encounter")
    tracker.tap("aim_at", target="Slaver 1")
    tap(tracker, "Roll to hit", {"To hit 55%": "41"})
    tap(tracker, "Evade", {"Defence d100": "83"})
    told = tap(tracker, "Deal the damage", {"1D8 shows": "2", "Resist poison": "97", "Poison 2D6": "11"}).text
    assert re.findall(r"rolled (\d+)", told) == ["41", "83", "97"]
    assert fight["Slaver 1"].hp == 13 - (2 - 1) - 11


def test_each_die_of_a_poison_that_is_treated(campaign):
    typed = {"Potency": "8", "Treated by": campaign.people["Ash"].id, "Resist d100": "97", "Medicines": "83"}
    told = tap(opened(campaign, "Magic", victim="Ash"), "Poison", typed | {"Damage dice": "2"}).text
    assert sorted(re.findall(r"rolled (\d+)", told)) == ["83", "97"]
    assert campaign.people["Ash"].hp == 11 - 2


def test_the_potency_of_a_brew(campaign):
    tap(opened(campaign, "Magic"), "Brew", {"Potency": "17", "d100": "20"})
    assert hominid.doses.potencies(campaign.people["Ash"]) == [17]


def test_the_die_of_a_pupil(campaign):
    magic = opened(campaign, "Magic", pupil="Birch", teacher="Ash")
    assert_it_counts(magic, "Ask to be taught", f"d100, {11 + 8 + 12}%")


def test_the_die_of_a_haggle(campaign):
    barter = opened(campaign, "Barter", buyer="Ash", seller="Birch")
    tap(barter, "Wood spear")
    assert_it_counts(barter, "Haggle", "d100")


def test_the_die_of_a_call_for_a_skill(campaign):
    party = opened(campaign, "Party")
    party.desk.tool("grid").tap("call", skill="Hide")
    assert_it_counts(party, "Roll for Birch", "Birch’s d100")


def test_the_die_of_a_climb(campaign, fight):
    fight.mark("Ash", in_pit=True)
    assert_it_counts(opened(campaign, "Encounter"), "Ash climbs", "Climb d100")


def test_the_die_of_one_who_faces_war_paint(campaign, fight):
    fight.play(hominid.war_paint, "Ash", "Ash", "Birch", roll=1)
    assert_it_counts(opened(campaign, "Encounter"), "Face the paint", "Slaver 1")


def test_the_dice_of_experience(campaign):
    assert_it_is_checked(party := opened(campaign, "Party"), "End of adventure", "and its 2D3", {"Birch: See": "99"})
    assert_it_counts(party, "End of adventure", "Birch: See")


def test_the_die_for_the_increase_of_a_statistic(campaign):
    assert_it_counts(opened(campaign, "Party", "Odo"), "Roll PSTR", "Increase d100", {"d100": "1", "Multiplier": "1"})


def test_the_dice_of_medicine_and_the_disease(campaign):
    campaign.people.edit("Birch", dosed=True, sick_days=12)
    time = opened(campaign, "Time")
    for label in ("Medicine", "Disease 1D2"):
        assert_it_is_checked(time, "A day passes", label)


def test_the_die_of_a_trap(campaign, monkeypatch):
    rolls = []
    monkeypatch.setattr(hominid.camp.Trap, "catches", lambda trap, random, rules, roll=None: rolls.append(roll))
    tap(opened(campaign, "Time"), "A day passes", {"d100": "83"})
    assert rolls == [83]


def test_the_die_of_a_meeting(campaign):
    """Woodland's last row is for winter, so in another season only a typed roll gives it."""
    tap(opened(campaign, "World"), "Next day", {"Meeting d100": "00"})
    assert campaign.world.season_name != "Winter" and "snowbank" in campaign.world.today.encounter


def test_the_die_of_a_social_class(campaign):
    tap(classes := opened(campaign, "Social class"), "Roll the class", {"d100": "83"})
    assert classes.value.roll == 83


@pytest.mark.parametrize("sides", [90, 100])
def test_the_die_of_a_table(campaign, sides):
    campaign.library.add("Omens.csv", f"roll,omen\n1-82,A crow\n83,An owl\n84-{sides},A bat".encode())
    tables = opened(campaign, "Tables", table="Omens")
    tap(tables, "Roll", {f"1D{sides}": "83"})
    assert page(tables).select_one(".rolled").text.split() == ["83", "An", "owl"]


def test_the_dice_of_a_tribes_numbers(campaign):
    tribes = opened(campaign, "Tribe")
    labels = [each.text for each in page(tribes).select("[data-dice] label > span")]
    assert labels
    for label in labels:
        assert_it_is_checked(tribes, "Roll a tribe", label)


def test_the_dice_of_a_hominid_character(campaign):
    maker = opened(campaign, "Characters", scores={"POW": 18}, experience={"Swim": None}, goods=["Wood spear"])
    assert not tap(maker, "Add to the party", {"STR": "18", "Swim 2D4": "8", "HP 2D6": "12", "Name": "Ug"}).error
    made = campaign.party["Ug"]
    assert (made.characteristics["STR"], made.gear[0].hp) == (18, 12)
    assert made.skills["Swim"] == hominid.skills.base("Swim", made.characteristics, campaign.rules) + 8 * 5


def test_the_dice_of_a_dandanon_character(campaign):
    maker = opened(campaign, "Dandanon characters", race="Human", seed=1)
    typed = {f"Roll {number}": "11" for number in range(1, 10)}
    tap(maker, "Allocate for me", typed | {"Hand D20": "3", "Hand D4": "3", "Class d100": "83", "Money": "77"})
    made = maker.value
    assert set(made.rolls.values()) == {11} and made.handedness.lower() == "ambidextrous"
    assert (made.social_class.roll, made.social_class.money, maker.d20, maker.d4) == (83, 77, 3, 3)


def test_the_dice_of_each_forager_on_a_journey(campaign):
    world = opened(campaign, "World", place="Lake")
    campaign.people.edit("Birch", ticks=[])
    notice = tap(world, "Next day: on to", {"Ash’s Foraging": "1 2", "Birch’s Foraging": "98, 99"})
    assert not notice.error, notice.text
    rolled = [
        re.search(r"rolled (.*)\)", campaign.journal.history(campaign.people[who], 1)[0].text)[1]
        for who in ("Ash", "Birch")
    ]
    assert rolled == ["1, 2", "98, 99"] and "Foraging brings in 2 meals." in campaign.world.today.news
    assert [campaign.people[who].ticks for who in ("Ash", "Birch")] == [("Foraging",), ()]


def test_nobody_has_foraging_dice_while_forage_is_off(campaign):
    assert not page(opened(campaign, "World", forage=False)).select("[name^=foraging]")
