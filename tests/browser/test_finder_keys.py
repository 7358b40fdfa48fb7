"""The search box under the keyboard, and a screen that follows the GM's files."""

from playwright.sync_api import expect


def test_arrows_move_through_the_hits_and_a_letter_goes_back_to_the_box(gm, campaign):
    for name in ("Kurba", "Kurbel", "Kurbington"):
        campaign.people.stranger(name, seed=1)
    hits = gm.page.locator(".found .person-hit")
    gm.press("/")
    gm.page.keyboard.type("kurb")
    expect(hits).to_have_count(3)
    gm.settle()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        gm.press(key)
    expect(gm.person.locator("h2")).to_contain_text("Kurbel")

    gm.press("/")
    gm.page.keyboard.type("kurb")
    expect(hits).to_have_count(3)
    gm.press("ArrowDown")
    gm.page.keyboard.type("ing")
    expect(gm.field("Search")).to_have_value("kurbing")
    gm.press("ArrowDown")
    gm.press("Escape")
    expect(gm.page.locator(".found")).to_have_count(0)


def test_a_row_is_scrolled_to_and_a_tap_elsewhere_closes_the_list(gm, campaign):
    campaign.library.add("Loot.csv", "\n".join(["Roll,Find", *(f"{n},bead {n}" for n in range(1, 101))]))
    gm.type("Search", "bead 77", "Enter")
    expect(gm.main.locator("tr", has_text="bead 77")).to_be_in_viewport()
    gm.field("Search").fill("bead")
    gm.settle()
    gm.open("World")
    expect(gm.page.locator(".found")).to_have_count(0)


def test_an_open_list_follows_files_that_are_written_outside(gm, campaign):
    gm.field("Search").fill("xylophone")
    expect(gm.page.locator(".found")).to_contain_text("Nothing matches")
    (campaign.folder / "pages").mkdir(exist_ok=True)
    (campaign.folder / "pages" / "Music.md").write_text("A xylophone of ribs.")
    expect(gm.page.locator(".found .page-hit")).to_contain_text("Music")
    (campaign.folder / "tables" / "Sounds.txt").write_text("1 xylophone\n2 drum")
    expect(gm.page.locator(".found .row-hit")).to_contain_text("Sounds")
