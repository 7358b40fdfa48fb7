"""Every tab, unfolded: readable, reachable, and no wider than the screen."""

from axe_playwright_python.sync_playwright import Axe
from stage import LAPTOP, PHONE, TABLET, TOUR, furnish

from gmkit import ui

TARGETS = "button:not(.name), summary, select, label.check, input:not([type=checkbox])"  # all but names in a sentence
SMALL = """(targets) => [...document.querySelectorAll(targets)]
    .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 100))"""
SERIOUS = """async () => (await axe.run(".gm", { resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .flatMap((each) => each.nodes.slice(0, 3).map((node) => `${each.id}: ${node.html.slice(0, 100)}`))"""
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true)), scrollTo(0, 0)"


def faults_of(gm, name):
    """At each of three widths, in both themes."""
    page, faults = gm.page, {}
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for width, height in (PHONE, TABLET, LAPTOP):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(UNFOLD)
        faults[name, width] = ["too wide"] * gm.too_wide()
        faults[name, width] += page.evaluate(SMALL, TARGETS) if width == PHONE[0] else []
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            faults[name, width, theme] = page.evaluate(SERIOUS)
    return {where: found for where, found in faults.items() if found}


def test_every_tab_passes_axe_fits_the_width_and_has_large_targets(gm, server, campaign):
    assert list(TOUR) == [title for title, kind in ui.TOOLS.items() if not kind.opens_from_a_person]
    furnish(campaign)
    gm.page.reload()
    gm.settle()
    faults = {}
    for tab, taps in TOUR.items():
        gm.open(tab)
        for words in taps:
            gm.tap(words)
        faults |= faults_of(gm, tab)
    for name, address in [("shared", server.players), ("phone", server.link_of(campaign, campaign.people["Mossa"]))]:
        gm.page.goto(address)
        faults |= faults_of(gm, name)
    assert faults == {}
    gm.page.goto(server.address)
    gm.settle()


def test_a_laptop_shows_fourteen_combatants_and_nothing_of_other_fights(gm, campaign, fight):
    campaign.encounter("Elsewhere")
    fight.add("10 apes")
    fight.next_turn()
    gm.open("Encounter")
    footer = gm.page.locator(".gm footer").bounding_box()
    last = gm.row(fight.order[13]).bounding_box()
    assert last["y"] + last["height"] <= footer["y"] and gm.page.evaluate("scrollY") == 0
    assert "Elsewhere" not in gm.main.inner_text()
