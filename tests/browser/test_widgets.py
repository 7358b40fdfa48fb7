"""Tools among stock widgets, in the dashboard notebook."""

from playwright.sync_api import expect
from stage import GM, Server

from gmkit import hominid


def test_the_charts_follow_a_slider_a_background_job_a_tap_and_another_window(browser, campaign, fight):
    campaign.party.add(*[hominid.beast("fisher", typical=True).but(name=name) for name in ("Ug", "Mog", "Tam", "Zil")])
    with Server(campaign.folder, "serve", "dashboard") as server, GM(browser, server.address) as gm:
        side = gm.page.locator(".widget-vbox").last
        hp_chart = side.locator(".widget-output").first.locator("img")
        expect(side).to_contain_text("A likely win", timeout=20_000)

        side.get_by_role("slider").press("ArrowRight")
        expect(side).to_contain_text("They will probably lose", timeout=10_000)

        unhurt = hp_chart.get_attribute("src")
        campaign.people.edit("Ug", hp=3)
        expect(hp_chart).not_to_have_attribute("src", unhurt)
        gm.tap("Undo…")
        expect(hp_chart).to_have_attribute("src", unhurt)
        assert gm.errors == []
