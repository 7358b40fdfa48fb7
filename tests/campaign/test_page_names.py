"""The names of pages and their files, where links lead, and what is suggested for one."""

import pytest

from gmkit import GmkitError, hominid
from gmkit.campaign.links import Target
from gmkit.campaign.pages import file_name
from gmkit.campaign.texts import Typed, merged
from gmkit.page import Link

FISHER = hominid.beast("Fisher", typical=True)


def put(campaign, files):
    for file, text in files.items():
        path = campaign.folder / "pages" / file
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "file"),
    [(".Ford.", "．Ford．"), ("~Ford", "～Ford"), ("nul", "nul_"), ("z" * 241, "z" * 240)],
    ids=range(4),
)
def test_a_name_is_made_fit_for_any_disk(name, file):
    assert file_name(name) == file


def test_pages_whose_names_fold_alike_are_all_reached(campaign):
    put(campaign, {"Old ford.md": "A", "Old-ford.md": "B", "North/Old ford.md": "C"})
    pages = campaign.pages
    assert {page.name: page.text for page in pages} == {"Old ford": "A", "Old-ford 2": "B", "North/Old ford": "C"}
    first = pages["Old ford.md"]
    assert pages.write("Old-ford 2", "D").file == "Old-ford.md" and pages["Old ford"] is first


def test_a_page_can_have_a_megabyte_and_must_lie_in_the_campaign(campaign):
    assert campaign.pages.write("Saga", "z" * 1_000_000).fault == ""
    with pytest.raises(GmkitError, match="at most 1 MB"):
        campaign.pages.write("Saga", "z" * 1_000_001)
    with pytest.raises(GmkitError, match=f"“../{'z' * 77}” would lie outside"):
        campaign.pages.write(f"../{'z' * 78}", "")


def test_suggestions_start_with_what_is_typed_and_then_go_by_kind(campaign):
    put(campaign, {"Old zun.md": "", "Zunmoor.md": "", "Zunka.md": "", "maps/zun.png": ""})
    campaign.people.keep(FISHER.but(name="Zunka"))
    campaign.encounter("Zun #1")
    assert campaign.links.suggestions("zun") == [
        ("person", "Zunka"),
        ("page", "Zunmoor"),
        ("picture", "zun.png"),
        ("fight", "Zun ＃1"),
        ("page", "Old zun"),
    ]
    assert len(campaign.links.suggestions("")) == 8


def test_a_link_means_a_person_in_any_spelling_and_a_beast_in_the_plural(campaign):
    links = campaign.links
    with campaign.action("Two of a name"):
        first, second = campaign.people.keep(*(campaign.people.copy(FISHER, name) for name in ("Ross", "ROSS")))
    assert [links.target(Link(name)).name for name in ("Ross", "ROSS")] == ["Ross", "ROSS"]
    assert [links.person(name) for name in ("Ross", "ROSS", "Rose")] == [first.id, second.id, None]
    put(campaign, {"Herd.md": "[[Mammoths]]", "Hunt.md": "[[Raptors]] [[far/Ape]]", "Camp.md": "[[far/Ross]]"})
    assert links.mentioning(Target("beast", "Mammoth")) == ["Herd"]
    assert links.mentioning(Target("page", "Mammoth")) == []
    assert links.pages_about(first) == ["Camp"]


def test_a_fights_code_follows_a_person_and_is_otherwise_left_as_typed(campaign):
    [ug] = campaign.people.keep(FISHER.but(name="Ug"))
    untouched = "`fight:Ford:1 ape`  `dice: Ug` `fight: Ugly`"
    put(campaign, {"Ford.md": f"`fight: Ford: 1 ape and ug at 5 m` {untouched}"})
    campaign.people.edit(ug, name="Og")
    assert campaign.pages["Ford"].text == f"`fight: Ford: 1 ape and Og at 5 m` {untouched}"


def test_links_stay_when_a_namesake_whom_they_do_not_mean_is_renamed(campaign):
    with campaign.action("Two of a name"):
        _, second = campaign.people.keep(*(campaign.people.copy(FISHER, "Ug") for _ in range(2)))
    put(campaign, {"Ford.md": "[[Ug]]"})
    campaign.people.edit(second, name="Og")
    assert campaign.pages["Ford"].text == "[[Ug]]"


def test_lines_that_one_writer_adds_at_the_top_shift_nothing_of_the_others():
    was = "Ford\nLake\nHill\nCave\n"
    assert merged(was, f"Fen\nBog\n{was}", was.replace("Cave", "Den")) == "Fen\nBog\nFord\nLake\nHill\nDen\n"


def test_a_typed_line_is_lost_only_if_nothing_like_it_has_taken_its_place():
    typed = Typed("Ford\n", "Ford\n\nA grey heron\nTwo wolves\nRain\n")
    assert typed.lost_from("Ford\nA gray heron\nRain\n") == ["Two wolves"]
