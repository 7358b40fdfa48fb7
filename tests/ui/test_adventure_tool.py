"""Which page and scene are on show, and making, changing and printing pages."""

from base64 import b64encode
from io import BytesIO

import pytest
from browserless import page, tap
from PIL import Image

from gmkit import GmkitError, hominid, ui

FORD = "## The bank\nMist. `roll: See`\n\n## The water\nCold.\n\n## The far side\nDry.\n"


@pytest.fixture
def tool(campaign):
    campaign.pages.write("The ford", FORD)
    campaign.pages.write("Lore", "## The water\nDeep. `dice: 1D4`\n\n## The sky\nHigh.\n")
    return ui.tool("Adventure", campaign=campaign)


def listed(tool):
    return [each.b.text for each in page(tool).select(".pages button")]


def test_with_nothing_chosen_the_scene_in_play_shows_or_else_the_list(campaign, tool):
    assert tool.value is None and listed(tool) == ["Lore", "The ford"]
    with pytest.raises(GmkitError, match="No page is open"):
        tool.tap("edit")
    tool.tap("begin", name="The ford", scene="The water")
    assert (tool.page.name, tool.value.name) == ("The ford", "The water") and "Being played" in tool.html
    tool.tap("open_scene", scene="The bank")
    assert "Being played" not in tool.html
    tool.tap("open_page", name="Lore")
    assert tool.value == campaign.pages["Lore"]


def test_a_page_opens_at_the_scene_that_is_asked_for_if_it_has_it(tool):
    tool.show("The ford", "the far side")
    assert tool.value.name == "The far side"
    tool.show("The ford", "Nowhere")
    assert tool.value.name == "The bank"


def test_a_scene_that_has_gone_is_not_mistaken_for_one_like_it(campaign, tool):
    tool.show("The ford", "The water")
    campaign.pages.write("The ford", FORD.replace("The water", "The waters"))
    assert tool.value.name == "The bank"


def test_the_list_takes_the_place_of_the_editor(tool):
    tool.show("Lore", editing=True)
    tool.tap("list_pages")
    assert listed(tool) == ["Lore", "The ford"] and not tool.editing


def test_a_party_of_one_has_its_grid(campaign, tool):
    campaign.party.add(hominid.beast("fisher", typical=True))
    tool.tap("set")
    assert "Who makes it?" in tool.html


def test_a_new_page_opens_for_writing_and_a_copy_for_reading(campaign, tool):
    for name, made in [(" ", "New page"), (" Hill ", "Hill")]:
        tool.tap("new_page", name=name)
        assert (tool.page.name, tool.editing) == (made, True)
    tool.tap("copy", name="The ford")
    assert tool.page.name != "The ford" and (tool.page.text, tool.editing) == (FORD, False)


def test_each_stay_in_the_editor_is_a_new_sitting_on_the_page_in_play(campaign, tool):
    campaign.adventures.begin("The ford", "The water")
    tool.tap("edit")
    first = tool.sitting
    assert (tool.adventure, tool.editing) == ("The ford", True)
    tool.tap("edit", editing=False)
    assert (tool.sitting, tool.editing) == (first, False)
    tool.tap("edit")
    assert tool.sitting != first


def test_deleting_a_page_leaves_the_editor(campaign, tool):
    tool.show("Lore", editing=True)
    assert tool.tap("delete", name="Lore").text == "Lore is deleted."
    assert (campaign.pages.names, tool.editing) == (["The ford"], False)


@pytest.fixture
def typed_in(tool):
    tool.show("The ford")
    tool.tap("write", page="The ford", text=FORD + "Herons.\n", was=FORD)
    return tool


def test_typing_that_is_undone_is_not_said_to_be_overwritten(typed_in):
    typed_in.tap("undo")
    assert typed_in.page.text == FORD and "has been replaced" not in typed_in.html


def test_all_that_was_typed_can_be_put_back(campaign, typed_in):
    typed_in.tap("write", page="The ford", text=FORD + "Herons.\nAn otter.\n", was=FORD + "Herons.\n")
    (campaign.folder / "pages/The ford.md").write_text(FORD)
    typed_in.tap("put_back")
    assert typed_in.page.text == FORD + "Herons.\nAn otter.\n"


def test_overwritten_typing_is_offered_back_through_further_typing_until_it_is_let_go(campaign, typed_in):
    (campaign.folder / "pages/The ford.md").write_text(FORD)
    typed_in.tap("write", page="The ford", text="Title\n" + FORD, was=FORD)
    assert "Herons." in page(typed_in).select_one("[data-key=overwritten]").text
    tap(typed_in, "Let it go")
    assert typed_in.page.text == "Title\n" + FORD and "has been replaced" not in typed_in.html


def test_a_picture_goes_after_the_carets_paragraph_and_into_the_printout(campaign, tool):
    Image.new("RGB", (2, 2)).save(picture := BytesIO(), "PNG")
    tool.show("The ford")
    told = tool.tap("add_picture", filename="map.png", data=picture.getvalue(), line=1)
    file = told.removesuffix(" is in the page.")
    assert f"`roll: See`\n\n![[{file}]]\n" in tool.page.text
    assert tool.tap("print_page", name="The ford", suffix=".md") == ("The ford.md", tool.page.text.encode())
    assert b64encode(campaign.pictures.webp(file)) in tool.tap("print_page", name="The ford", suffix=".html").data


def test_the_disease_says_whether_it_was_added(campaign, tool, monkeypatch):
    campaign.pages.write("The Disease", "")
    monkeypatch.setattr(hominid, "the_disease", lambda **options: None)
    for added, told in [(True, "is ready"), (False, "is here already")]:
        monkeypatch.setattr(type(campaign.adventures), "add", lambda adventures, adventure, added=added: added)
        assert told in tool.tap("add_disease")
