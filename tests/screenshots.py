"""Regenerate the pictures in docs/images: `uv run python tests/screenshots.py`."""

import tempfile

from playwright.sync_api import expect, sync_playwright
from stage import GM, LAPTOP, ROOT, Server, chromium, furnish

from gmkit import Campaign

PICTURES = [  # the tab, whether it is dark, the taps, and words to wait for
    ("Encounter", False, ["Next turn", "Attack Slaver 1"], "any death"),
    ("Adventure", False, ["The rescue", "Call for Sneak", "Roll for Mossa"], "Mossa"),
    ("World", False, ["The Islands"], "holy islets"),
    ("Odds", True, [], "How many can they take?"),
]


def in_jupyterlab(browser, folder):
    with Server(folder, "lab") as server, GM(browser, server.address.replace("screen.", "beasts.")) as gm:
        gm.page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=60_000)
        gm.page.locator(".jp-CodeCell .cm-content").first.click()
        gm.page.keyboard.press("Control+Enter")
        gm.settle()
        gm.tap("Mammoth")
        gm.page.add_style_tag(content=".Toastify { display: none }")  # JupyterLab's offer of news
        gm.page.locator(".jp-CodeCell").first.evaluate("(cell) => cell.scrollIntoView()")
        gm.page.screenshot(path=ROOT / "docs" / "images" / "notebook.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, Server(folder) as server:
        furnish(Campaign(folder))
        browser = chromium(playwright)
        for tab, dark, taps, words in PICTURES:
            with GM(browser, server.address, LAPTOP, dark, tab) as gm:
                for each in taps:
                    gm.tap(each)
                expect(gm.main).to_contain_text(words)
                gm.page.evaluate("scrollTo(0, 0)")
                gm.page.screenshot(path=ROOT / "docs" / "images" / f"{tab.lower()}.png")
        in_jupyterlab(browser, folder)
