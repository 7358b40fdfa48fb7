"""Markdown as Obsidian writes it."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from gmkit import hominid
from gmkit.campaign.texts import merged
from gmkit.hominid.adventure import Battle, Call
from gmkit.page import Code, Link, Page

PIECES = ["[[", "]]", "![[a.png]]", "`", "`dice: 1d4`", "`fight: x`", "> ", "[!note]", "## ", "\n", "\n\n", "---\n"]
PIECES += ["|", "- ", "[ ] ", "[a](", ")", "![", "](b.png)", "<img src=x>", "javascript:x", "```", "%%", "a: [", "Ug"]


def drawn(text):
    return BeautifulSoup(Page("Ford", text)._repr_html_(), "html.parser").select_one(".card")


@pytest.mark.parametrize(
    ("inside", "link"),
    [
        ("Ug", Link("Ug")),
        ("People/Ug.md#Youth|the boy", Link("People/Ug", "Youth", "the boy")),
        ("Ug\\|he", Link("Ug", "", "he")),
        ("Omens^table", Link("Omens", "^table")),
        ("#Dusk", Link("", "Dusk")),
    ],
)
def test_a_link_is_read_in_each_of_its_forms(inside, link):
    assert Page("Ford", f"See [[{inside}]].").links == {link}


def test_a_link_in_code_is_none_unless_the_code_is_one_of_ours():
    text = "`[[A]]`\n\n```\n[[B]]\n```\n\n`dice: [[C]]` [d](D%20E.md) [web](https://example.org/F.md)"
    assert {link.name for link in Page("Ford", text).links} == {"C", "D E"}


def test_only_second_level_headings_begin_scenes():
    text = "---\na: b\n---\n# Ford\nIntro\n## *One*\n### Sub\n```\n## No\n```\n> ## Nor\n\nNot\n---\n## One\nEnd"
    page = Page("Ford", text)
    assert list(page.scenes) == ["One", "One (2)"]
    assert page.source(page.sections[0]) == ["# Ford", "Intro"] and page.source(page.scene("one (2)")) == ["End"]


def test_codes_know_their_lines_and_tell_twins_apart():
    page = Page("Ford", "---\na: b\n---\n`dice: 1D4`\nand `Dice:1D4`\n\n- `roll: See`\n`print(1)`")
    assert page.sections[0].codes == {Code("dice", "1D4"): 3, Code("dice", "1D4", 1): 4, Code("roll", "See"): 6}


def test_a_quote_is_read_aloud_without_what_is_the_gms():
    text = (
        "> **Mist**, and [[One-eye|a giant]] %%he is lame%% `roll: See` waits. ^abc\n>\n"
        "> > [!secret] Twist\n> > He is her father.\n>\n> Go <!-- slowly --> on.\n\n"
        "> [!warning] No quote\n> A trap.\n\n> [!quote] For later\n> Dawn."
    )
    assert Page("Ford", text).sections[0].quotes == ["Mist, and a giant waits.\n\nGo on.", "Dawn."]


def test_a_line_just_under_a_quote_is_no_part_of_it():
    assert Page("Ford", "> Quiet.\n> - Still\nIt is a trap.").sections[0].quotes == ["Quiet.\n\nStill"]


def test_a_vaults_page_reads_well_and_what_is_unknown_stays_text():
    text = "---\naliases:\n  - The crossing\ntags: [river]\n---\n> [!tip]- Hint\n> Wade.\n\n- [x] done\n\n"
    text += "| Who |\n|-|\n| [[Ug\\|he]] |\n\n$$x$$ ==lit== [^1]\n\n[^1]: Footnote\n\n```dataview\nLIST\n```"
    card = drawn(text)
    assert Page("Ford", text).aliases == ("The crossing",)
    assert card.summary.text == "Hint" and card.td.text == "he"
    assert Page("Ford", text).sections[0].tokens[0].meta["callout"].folded
    assert card.details.has_attr("open")  # a card is also for paper, where nothing can be unfolded
    assert all(words in card.text for words in ("river", "☑ done", "$$x$$ ==lit== [^1]", "[^1]: Footnote", "LIST"))


@pytest.mark.parametrize("front", ["just: words: here", "a line of prose", "- a\n- b", "a: " + "[" * 5000])
def test_front_matter_that_is_no_mapping_stays_text(front):
    assert front[:15].replace("- a\n- ", "") in drawn(f"---\n{front}\n---\nBody").text


def test_html_stays_text_and_only_the_web_is_linked_and_nothing_fetched():
    card = drawn(
        '<script>x</script> <b onclick="x">b</b> [a](javascript:alert(1)) [b](JaVaScRiPt:x) <javascript:x> '
        "[c](data:text/html,x) [d](file:///etc/passwd) [e](//example.org) ![f](https://example.org/f.png) "
        "[g](https://example.org/)"
    )
    assert "<script>x</script>" in card.text and not card.select("script, img, [onclick]")
    assert [each["href"] for each in card.select("a")] == ["https://example.org/f.png", "https://example.org/"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_a_page_with_no_markup_of_its_own(text):
    card = drawn(text)
    assert not card.select("img, script") and all(each["href"].startswith("http") for each in card.select("a"))
    assert hominid.Adventure.read("Ford", text).text == text


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("See", ("See", 0)),
        ("See -20", ("See", -20)),
        ("Scent foe at −5%", ("Scent foe", -5)),
        ("Stone-tipped spear+10", ("Stone-tipped spear", 10)),
        ("Hide (+10%)", ("Hide", 10)),
    ],
)
def test_a_call_is_a_skill_and_a_modifier(words, call):
    assert Call.read(words) == call


def test_a_fight_can_have_a_name_and_allies():
    assert Battle.read("2 slavers + 1 ape") == ("", "2 slavers + 1 ape", "")
    assert Battle.read("Dusk: 2 slavers; allies: Ug, 1 fisher") == ("Dusk", "2 slavers", "Ug, 1 fisher")


def test_scenes_that_are_given_as_fields_come_back_from_their_page():
    scene = hominid.Scene(
        name="The den",
        place="Hills",
        read_aloud="Bones.\n\nWind.",
        secrets="Two cubs.",
        rolls=["Sneak: reach it"],
        fights=["She: 1 sabretooth + 2 fishers"],
        notes="## Not a scene\n\n```",
    )
    adventure = hominid.Adventure(name="Cat", summary="Short.", scenes=[scene, hominid.Scene(name="Home")])
    again = hominid.Adventure.read("Cat", adventure.text)
    assert (again.summary, again.scenes) == ("Short.", adventure.scenes)
    assert "Lair" in again.but(scenes=[scene.but(name="Lair")]).text


def test_edits_in_different_lines_each_stay_in_their_place():
    was = "one\n\ntwo\n\nthree\n\nfour\n\nfive\n"
    mine, theirs = was.replace("three", "three, typed"), was.replace("one", "ONE").replace("five", "FIVE")
    assert merged(was, mine, theirs) == "ONE\n\ntwo\n\nthree, typed\n\nfour\n\nFIVE\n"


@settings(max_examples=200, derandomize=True)
@given(st.data())
def test_no_word_that_either_has_added_is_lost(data):
    was = [f"w{number}{data.draw(st.sampled_from([' ', chr(10), chr(10) * 2]))}" for number in range(8)]

    def edited(mark):
        places = data.draw(st.sets(st.integers(0, 7), max_size=3))
        text = "".join(f"<{mark}{place}> " * (place in places) + word for place, word in enumerate(was))
        return text, [f"{mark}{place}" for place in places]

    (mine, my_words), (theirs, their_words) = edited("m"), edited("t")
    result = merged("".join(was), mine, theirs)
    assert all(word in result for word in [*my_words, *their_words, *map(str.strip, was)])


@pytest.mark.parametrize(
    ("line", "before"),
    [(0, "> Mist"), (3, "> Mist"), (4, "```"), (5, "```"), (6, "```"), (9, "End"), (12, None), (None, None)],
)
def test_a_new_paragraph_never_splits_the_front_matter_a_quote_or_code(line, before):
    text = "---\nplace: Lake\n---\n## One\n> Mist\n> rises.\n\n```\na\n\nb\n```\nEnd"
    fresh = Page("Ford", text).with_paragraph("NEW", line)
    assert fresh.split()[:4] == ["---", "place:", "Lake", "---"] and "> Mist\n> rises." in fresh
    assert f"\n\nNEW\n\n{before}" in fresh if before else fresh.endswith("End\n\nNEW\n")


def test_no_scene_is_lost_to_a_heading_that_looks_like_a_numbered_repeat():
    page = Page("Ford", "## Camp\nDusk\n## Camp\nNight\n## Camp (2)\nDawn")
    assert {name: page.source(scene) for name, scene in page.scenes.items()} == {
        "Camp": ["Dusk"],
        "Camp (2)": ["Night"],
        "Camp (2) (2)": ["Dawn"],
    }


def test_a_page_cannot_be_spoilt_through_its_parts():
    page = Page("Ford", "---\nplace: Fen\n---\n> Cold [[Ug]]\n\n## Bank\n`dice: 1d4` eels")
    before = page._repr_html_()
    with pytest.raises(TypeError):
        page.property_lines.clear()
    page.properties["place"].clear()
    page.scenes.clear()
    for section in (*page.sections, *page.property_lines.values()):
        for block in section.tokens:
            for token in [*(block.children or []), block]:
                token.content = token.tag = "spoilt"
                token.meta.clear()
                token.attrs["id"] = "spoilt"
    assert page._repr_html_() == before and page.sections[0].quotes == ["Cold Ug"]
