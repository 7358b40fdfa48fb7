"""Printed sheets, as PDF."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from gmkit import dandanon, hominid, ui
from gmkit.render import paper

WIDTHS = {"A4": 595, "Letter": 612}  # points


@pytest.fixture(params=WIDTHS)
def printed(request, browser):
    """Turns a sheet into the words on each of its pages, without their spaces."""

    def pages_of(sheet):
        page.set_content(sheet if isinstance(sheet, str) else sheet.data.decode())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        pages = PdfReader(BytesIO(page.pdf(format=request.param))).pages
        assert all(abs(each.mediabox.width - WIDTHS[request.param]) < 2 for each in pages)
        return [squeezed(each.extract_text()) for each in pages]

    between_margins = int((WIDTHS[request.param] / 72 - 28 / 25.4) * 96)
    with browser.new_page(color_scheme="dark", viewport={"width": between_margins, "height": 900}) as page:
        page.emulate_media(media="print")
        yield pages_of


def squeezed(text):
    return "".join(text.split()).replace("ﬁ", "fi").replace("ﬂ", "fl").replace("ﬀ", "ff")


def test_each_character_has_one_page(printed):
    people = [hominid.character(seed=seed) for seed in range(8)]
    people += [dandanon.character(race, seed=seed) for seed, race in enumerate(["hill elf", "dwarf", "goblin"])]
    pages = printed(paper(*people))
    assert all(squeezed(person.name) in page for person, page in zip(people, pages, strict=True))


def test_no_beast_is_split_between_pages(printed):
    pages = printed(paper(*[hominid.beast("raptor", seed) for seed in range(9)]))
    assert len(pages) > 1 and sum(page.count("Raptor") for page in pages) == 9
    assert all(page.count("Raptor") == page.count("Sneak") for page in pages)


def test_a_roster_has_everyone(printed):
    tribe, village = hominid.tribe(seed=1), dandanon.found_village("human", 60, seed=1)
    for crowd, names in [(tribe, tribe.to_frame()["name"]), (village, village.to_frame()["name"])]:
        words = "".join(printed(paper(crowd)))
        assert len(names) > 20 and [name for name in names if squeezed(name) not in words] == []


def test_a_folded_callout_is_printed_open(printed, campaign):
    campaign.pages.write("Ford", "> [!note]- Secret\n> The eel lies.\n")
    [page] = printed(ui.tool("Adventure", campaign=campaign).print_page("Ford", ".html"))
    assert "Theeellies." in page
