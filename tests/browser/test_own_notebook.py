"""A GM's own notebook, under `gmkit serve`."""

import base64

import nbformat
import pytest
from playwright.sync_api import expect
from stage import GM, LAPTOP, PHONE, Server

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1500" height="50"><rect width="1500" height="50"/></svg>'
PROSE = """
# The valley

![Map](art/the%20map.svg) ![Outside](../named.svg) ![Attached](attachment:cave.svg)
![On the web](https://elsewhere.example/map.png)
"""
WIDGETS = """
import ipywidgets as widgets
import pandas as pd
from gmkit import ui

display(pd.DataFrame({f"column {number}": [number] for number in range(15)}))
widgets.interact(lambda fighters: print(fighters, "fight"), fighters=(0, 10))
display(widgets.HBox([widgets.Button(description=name) for name in "ABCDEF"]))
display(widgets.HBox([ui.tool("Dice"), ui.tool("Time")]))
widgets.Tab([ui.tool("Tribe"), ui.tool("Beasts")], titles=["First", "Second"])
"""
STYLE = "(element, name) => getComputedStyle(element)[name]"


@pytest.fixture(scope="module")
def own(browser, tmp_path_factory):
    outside = tmp_path_factory.mktemp("own")
    (outside / "book" / "art").mkdir(parents=True)
    for name in ("named.svg", "unnamed.svg", "book/art/the map.svg", "book/unnamed.svg"):
        (outside / name).write_text(SVG)
    attachments = {"cave.svg": {"image/svg+xml": base64.b64encode(SVG.encode()).decode()}}
    cells = [nbformat.v4.new_markdown_cell(PROSE, attachments=attachments), nbformat.v4.new_code_cell(WIDGETS)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), notebook := outside / "book" / "mine.ipynb")
    with Server(outside / "campaign", "serve", str(notebook)) as server, GM(browser, server.address) as gm:
        expect(gm.main).to_have_count(4, timeout=60_000)
        yield gm
        assert gm.errors == []


def tool(gm, name):
    return gm.page.locator(f".gm-screen:has([data-tool={name}])")


def test_its_pictures_show_and_nothing_comes_from_another_host(own):
    widths = own.page.locator(".jp-MarkdownCell img").evaluate_all("(all) => all.map((each) => each.naturalWidth)")
    assert widths == [1500] * 3
    assert [url for url in own.requests if "//127.0.0.1:" not in url] == []


def test_only_its_pictures_are_served_and_only_with_the_token(own, browser):
    home = own.page.url.partition("/?")[0]
    picture = home + own.page.get_by_alt_text("Map").get_attribute("src")
    answer = own.context.request.get(picture)
    assert answer.text() == SVG and "sandbox" in answer.headers["content-security-policy"]
    with browser.new_context() as stranger:
        assert stranger.request.get(picture, max_redirects=0).status == 302
    for route in ("", "voila/files/", "gmkit/pictures/"):
        for name in ("unnamed.svg", "mine.ipynb", "..%2Funnamed.svg", "..%2Fcampaign%2Fcampaign.sqlite"):
            assert own.context.request.get(f"{home}/{route}{name}").status in (403, 404)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_has_the_colours_of_the_tools(own, scheme):
    own.page.emulate_media(color_scheme=scheme)
    dice, heading = tool(own, "dice"), own.page.locator(".jp-MarkdownCell h1")
    assert heading.inner_text() == "The valley"
    assert heading.evaluate(STYLE, "color") == dice.locator("button.main").first.evaluate(STYLE, "backgroundColor")
    assert own.page.locator("body").evaluate(STYLE, "backgroundColor") == dice.evaluate(STYLE, "backgroundColor")
    assert own.page.locator(".dataframe").evaluate(STYLE, "color") == dice.evaluate(STYLE, "color")


def test_a_slider_is_dragged_by_its_handle(own):
    handle = own.page.locator(".noUi-handle")
    assert min(handle.bounding_box()[side] for side in ("width", "height")) > 16
    handle.drag_to(own.page.locator(".widget-readout"))
    expect(own.page.get_by_text("10 fight")).to_be_visible()


def test_tools_lie_side_by_side_on_a_laptop_and_nothing_is_too_wide_for_a_phone(own):
    for (width, height), side_by_side in [(PHONE, False), (LAPTOP, True)]:
        own.page.set_viewport_size({"width": width, "height": height})
        dice, time = (tool(own, name).bounding_box() for name in ("dice", "time"))
        assert (dice["y"] == time["y"]) == side_by_side
        assert dice["width"] > 340 and not own.too_wide()


def test_a_tab_shows_one_tool_at_a_time(own):
    own.page.get_by_role("tab", name="Second").click()
    expect(tool(own, "beasts")).to_be_visible()
    expect(tool(own, "tribe")).to_be_hidden()


def test_the_gms_screen_alone_fills_the_page(gm):
    box = gm.page.locator(".gm-screen").bounding_box()
    assert (box["x"], box["y"], box["width"]) == (0, 0, LAPTOP[0])
    assert gm.page.evaluate("document.documentElement.scrollHeight") == round(box["height"]) >= LAPTOP[1]
