"""Settings for the tests and the notebooks alike."""

import os
import tempfile

import pytest
from hypothesis import settings

import gmkit

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

# Set before anything runs, and inherited by every kernel and server, so that no test finds a real campaign.
ELSEWHERE = tempfile.TemporaryDirectory(prefix="gmkit-tests-", ignore_cleanup_errors=True)
os.environ["GMKIT_CAMPAIGN"] = ELSEWHERE.name
os.environ["XDG_STATE_HOME"] = (KEYS := tempfile.TemporaryDirectory(prefix="gmkit-keys-")).name

# nbval compares the words and numbers of an output. Styles, drawings and markup can change without failing a lesson.
NOT_COMPARED = {
    r"(?s)<(style|svg)\b.*?</\1>": " ",
    r'</?[a-z][a-z0-9]*(\s+[\w-]+="[^"]*")*\s*/?>': " ",
    r"<Figure size .*>": "<Figure>",
    r"\s+": " ",
    r"^ | $": "",
}


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.parent.sanitize_patterns.update(NOT_COMPARED)
        in_a_browser = "browser" in getattr(item, "fixturenames", ())
        if item.path.suffix == ".ipynb" or in_a_browser or item.get_closest_marker("sweep"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def campaign(tmp_path):
    campaign = gmkit.Campaign(tmp_path / "campaign")
    yield campaign
    campaign.close()


@pytest.fixture
def fight(campaign):
    """Two Fishers (DEX 13) and two Slavers (DEX 8), in the order of their numbers."""
    fight = campaign.encounter("Ambush")
    with campaign.action("Prepare"):
        fight.add("2 fishers", side="party")
        fight.add("2 slavers", side="foes")
        for label in ["Slaver 2", "Slaver 1", "Fisher 2", "Fisher 1"]:
            fight.move(label, -9)
    return fight


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright
    from stage import NO_BROWSER, chromium

    with sync_playwright() as playwright:
        if (found := chromium(playwright)) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
        yield found
        found.close()
