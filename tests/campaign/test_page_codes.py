"""The codes on a page: which table a `dice:` means, and which saved fight a `fight:` is tied to."""

import pytest

from gmkit import GmkitError, hominid
from gmkit.campaign.codes import Rolls, meaning, people_in
from gmkit.hominid import Adventure
from gmkit.hominid.adventure import Battle
from gmkit.page import Code


def table(heading, *rows):
    lines = [f"| {number} | {row} |" for number, row in enumerate(rows, start=1)]
    return "\n".join([f"## {heading}", "", f"| d{len(rows)} | Result |", "|---|---|", *lines, "", ""])


def drawn_by(campaign, words):
    draw = meaning(Code("dice", words), campaign)
    return draw.table.name, draw.times, draw.written_on_a_page


@pytest.fixture
def adventures(campaign):
    for name in ("Ford", "Cave"):
        campaign.pages.write(name, "## Dawn\n\nMist.")
    return campaign.adventures


def test_a_table_is_rolled_once_unless_a_number_up_to_100_comes_first(campaign):
    for words, times in [("Meals", 1), ("[[Meals]]", 1), ("1[[Meals]]", 1), ("100 [[meals|Food]]", 100)]:
        assert drawn_by(campaign, words) == ("Meals", times, False)
    for times in (0, 101):
        with pytest.raises(GmkitError, match="from 1 to 100"):
            drawn_by(campaign, f"{times}[[Meals]]")


def test_a_page_with_one_table_stands_for_it_and_one_with_several_needs_a_heading(campaign):
    campaign.pages.write("Hearth", table("Gossip", "a birth", "a theft"))
    campaign.pages.write("Road", table("Tracks", "elk", "boar") + table("Smells", "smoke", "rot"))
    assert drawn_by(campaign, "[[Hearth]]") == ("Gossip", 1, True)
    assert drawn_by(campaign, "2[[Road#Smells]]") == ("Smells", 2, True)
    for unclear in ("[[Road]]", "[[Hearth#Tracks]]", "[[Nowhere]]"):
        with pytest.raises(GmkitError):
            drawn_by(campaign, unclear)


def test_a_table_on_a_page_never_runs_out(campaign):
    campaign.pages.write("Hearth", table("Gossip", "a birth", "a theft"))
    results = Rolls(campaign, "Hearth").roll(Code("dice", "3[[Hearth]]"), seed=1).split("; ")
    assert len(results) == 3 and set(results) <= {"a birth", "a theft"}


def test_a_mistake_quotes_80_characters_of_its_code_and_an_unreadable_page_is_named(campaign):
    code = "dice: " + "x" * 100
    campaign.pages.write("Hearth", f"`{code}`")
    (campaign.folder / "pages" / "Huge.md").write_bytes(b"x" * 1_000_001)
    mistake, unreadable = campaign.pages.problems()
    assert mistake.startswith(f"pages/Hearth.md, line 1, “{code[:80]}”: ")
    assert unreadable == "pages/Huge.md is larger than the limit of 1 MB."


def test_a_fight_names_saved_people_on_either_side_but_not_kinds(campaign):
    fisher = hominid.beast("Fisher", seed=1)
    ug, og, _ = campaign.people.keep(fisher.but(name="Ug"), fisher.but(name="Og"), hominid.beast("Ape", seed=1))
    assert people_in(Battle("", "Ug, 2 apes", "Og"), campaign) == [ug, og]


def test_a_code_finds_only_its_own_fight(campaign, adventures):
    code = Code("fight", "Guards: 1 ape")
    fight = adventures.run("Ford", code, "Dawn")
    assert campaign.store.history(1)[0].label == "Run Guards"
    assert adventures.staged("Ford", code) == fight == adventures.run("Ford", code, "Dawn")
    assert adventures.staged("Ford", code._replace(repeat=1)) is adventures.staged("Cave", code) is None
    assert adventures.run("Ford", code, "Dawn", afresh=True).name == "Guards 2"
    assert adventures.battle_of(fight) == Battle("Guards", "1 ape")
    assert adventures.battle_of(campaign.encounter("Unwritten")) is None


def test_a_reworded_code_keeps_its_fight_if_that_has_its_name(adventures):
    fight = adventures.run("Ford", Code("fight", "Guards: 1 ape"), "Dawn")
    adventures.run("Ford", Code("fight", "1 slaver"), "Dawn").next_turn()
    reworded = Code("fight", "Guards: 2 apes")
    assert adventures.staged("Ford", reworded) == fight
    fight.next_turn()
    assert adventures.staged("Ford", reworded) == fight
    assert adventures.staged("Ford", Code("fight", "Scouts: 2 apes")) is None
    assert adventures.staged("Ford", Code("fight", "2 slavers")) is None
    fight.end()
    assert adventures.staged("Ford", reworded) == fight


def test_the_allies_of_a_page_are_the_same_people_while_they_live(adventures):
    first = adventures.run("Ford", Code("fight", "1 ape; allies: 2 fishers"), "Dawn")
    first.damage("Fisher 1", 11)
    assert adventures.allies("Ford", Battle("", "1 slaver", "2 fishers")) == [first["Fisher 2"]]
    assert adventures.allies("Ford", Battle("", "1 slaver", "3 fishers")) == "3 fishers"
    assert adventures.allies("Cave", Battle("", "1 slaver", "2 fishers")) == "2 fishers"


def test_the_scene_in_play_follows_its_own_page_to_a_new_name(campaign, adventures):
    adventures.begin("Ford", "Dawn")
    campaign.pages.rename("Cave", "Grotto")
    campaign.pages.rename("Ford", "Crossing")
    assert adventures.playing("Crossing", "Dawn")


def test_an_adventure_adds_its_food_to_the_party_s_once(campaign):
    campaign.journey.set_food(3)
    hunt = Adventure.read("Hunt", "## Dawn\n\nMist.", food=5)
    assert [campaign.adventures.add(hunt), campaign.adventures.add(hunt)] == [True, False]
    assert campaign.world.food == 8


def test_a_table_without_a_heading_is_called_after_its_page_in_any_folder(campaign):
    campaign.pages.write("North/Lake/Gossip", "| d2 | Result |\n|---|---|\n| 1 | a birth |\n| 2 | a theft |")
    assert drawn_by(campaign, "[[Gossip]]") == ("Gossip", 1, True)


def test_a_page_of_the_very_name_comes_before_a_table_that_is_only_its_plural(campaign):
    campaign.pages.write("Camp", "| d2 | Camp |\n|---|---|\n| 1 | Dry |\n| 2 | Wet |\n")
    on_the_page, built_in = (meaning(Code("dice", words), campaign).table for words in ("[[Camp]]", "[[Camps]]"))
    assert [entry.text for entry in on_the_page.entries] == ["Dry", "Wet"] and built_in.name == "Camps"


def test_a_pages_rolls_follow_its_name_and_go_with_it(campaign):
    code = Code("dice", "3d1")
    campaign.pages.write("Ford", "`dice: 3d1`")
    Rolls(campaign, "Ford").roll(code)
    campaign.pages.rename("Ford", "Weir")
    assert (Rolls(campaign, "Ford")(code), Rolls(campaign, "Weir")(code)) == ("", "3")
    campaign.pages.delete("Weir")
    assert Rolls(campaign, "Weir")(code) == ""


def test_a_name_can_end_in_a_word_for_a_post(campaign):
    campaign.people.stranger("Gorm the Hidden", seed=1)
    campaign.pages.write("Ford", "`fight: Duel: Gorm the Hidden at 20 m holding`")
    gorm = campaign.adventures.fight("Ford", "Duel").state["Gorm the Hidden"]
    assert (gorm.at, gorm.holds, gorm.hidden) == (20, True, False)


@pytest.mark.parametrize(
    ("edited", "results"),
    [
        ("Days `dice: 5d1`\nWolves `dice: 5d1`\nBears `dice: 5d1`", ["", "5", ""]),
        ("Bears `dice: 5d1`\nWolves `dice: 5d1`", ["", "5"]),
        ("Grey wolves `dice: 5d1`\nBears `dice: 5d1`", ["5", ""]),
        ("Bears `dice: 5d1`", [""]),
    ],
)
def test_a_result_stays_with_its_own_line_among_dice_that_are_alike(campaign, edited, results):
    campaign.pages.write("Ford", "---\ntags: x\n---\nWolves `dice: 5d1`\nBears `dice: 5d1`")
    Rolls(campaign, "Ford").roll(Code("dice", "5d1"))
    campaign.pages.write("Ford", edited)
    assert [Rolls(campaign, "Ford")(Code("dice", "5d1", repeat)) for repeat in range(len(results))] == results
