"""Writing a page in the browser."""

from PIL import Image
from playwright.sync_api import expect
from stage import wait_for

TEXT = "Markdown, saved as you type"


def test_a_page_is_typed_with_suggested_names_while_its_file_changes_and_gets_a_picture(gm, campaign, tmp_path):
    campaign.people.stranger("Old Heron", seed=1)
    campaign.pages.write("Ford", "Mist.\n\nReeds.\n")
    gm.open("Adventure")
    gm.tap("Edit")
    gm.field(TEXT).press("Control+End")
    gm.page.keyboard.type("Here is [[old h")
    (campaign.folder / "pages" / "Ford.md").write_text("Thick mist.\n\nReeds.\n")
    expect(gm.page.get_by_role("option")).to_contain_text("Old Heron")
    gm.page.keyboard.press("Enter")
    wait_for(lambda: "[[Old Heron]]" in campaign.pages["Ford"].text)
    assert campaign.pages["Ford"].text == "Thick mist.\n\nReeds.\nHere is [[Old Heron]]"

    Image.new("RGB", (640, 480), "red").save(tmp_path / "cave.png")
    gm.field("Add a picture").set_input_files(tmp_path / "cave.png")
    expect(gm.main.locator("img")).to_have_js_property("naturalWidth", 640)
    gm.tap("Done")
    gm.tap("Show the picture to the players")
    assert campaign.world.picture == "cave.png"
