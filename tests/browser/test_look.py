"""Every tab, unfolded: readable, reachable, and no wider than the screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from stage import GM, LAPTOP, PHONE, TABLET, TOUR, furnish

from gmkit import ui

TARGETS = "button:not(.name), summary, select, label.check, input:not([type=checkbox])"  # all but names in a sentence
SMALL = """(targets) => [...document.querySelectorAll(targets)]
    .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 100))"""


def findings(page):
    violations = Axe().run(page, context=".gm").response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    return [(each["id"], node["html"][:100]) for each in serious for node in each["nodes"][:3]]


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
@pytest.mark.parametrize("size", [LAPTOP, TABLET, PHONE], ids=["laptop", "tablet", "phone"])
def test_every_tab_passes_axe_fits_the_width_and_has_large_targets(browser, server, campaign, size, dark):
    assert list(TOUR) == [title for title, kind in ui.TOOLS.items() if not kind.opens_from_a_person]
    furnish(campaign)
    faults = {}
    with GM(browser, server.address, size, dark) as gm:
        for tab, taps in TOUR.items():
            gm.open(tab)
            for words in taps:
                gm.tap(words)
            gm.page.evaluate(
                "document.querySelectorAll('details').forEach((each) => (each.open = true)), scrollTo(0, 0)"
            )
            faults[tab] = findings(gm.page) + ["too wide"] * gm.too_wide()
            faults[tab] += gm.page.evaluate(SMALL, TARGETS) if size == PHONE else []
        gm.page.goto(server.players)
        faults["Players"] = findings(gm.page) + ["too wide"] * gm.too_wide()
    assert {tab: found for tab, found in faults.items() if found} == {}


def test_a_laptop_shows_fourteen_combatants_and_nothing_of_other_fights(gm, campaign, fight):
    campaign.encounter("Elsewhere")
    fight.add("10 apes")
    fight.next_turn()
    gm.open("Encounter")
    footer = gm.page.locator(".gm footer").bounding_box()
    last = gm.row(fight.order[13]).bounding_box()
    assert last["y"] + last["height"] <= footer["y"] and gm.page.evaluate("scrollY") == 0
    assert "Elsewhere" not in gm.main.inner_text()
