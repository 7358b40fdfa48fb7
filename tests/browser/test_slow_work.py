"""Slow work finishes, or says that it failed, and typed text is never dropped."""

import json
import random
import sqlite3
from contextlib import closing

from playwright.sync_api import expect
from stage import wait_for


def test_a_tap_that_waits_for_a_lock_shows_progress_and_finishes(gm, campaign, fight):
    gm.open("Encounter")
    reloads = []
    gm.page.on("load", reloads.append)
    with closing(sqlite3.connect(campaign.store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        gm.page.get_by_role("button", name="Start the fight").click()
        expect(gm.page.get_by_text("Working… 9 s")).to_be_visible(timeout=15_000)
    gm.settle()
    assert (fight.round, reloads) == (1, [])
    expect(gm.page.locator(".working")).to_be_hidden()


def test_a_file_too_large_for_one_message_goes_up_and_comes_down_whole(gm, campaign, tmp_path):
    (campaign.folder / "notebooks").mkdir(exist_ok=True)
    (pdf := campaign.folder / "notebooks" / "rules.pdf").write_bytes(content := random.Random(1).randbytes(9_000_000))
    gm.open("Campaign")
    (tmp_path / "export.json").write_bytes(export := gm.download("Export the campaign"))
    assert len(export) > 11 * 2**20 and json.loads(export)["application"] == "gmkit"
    pdf.unlink()
    gm.field("Replace this campaign with an export").set_input_files(tmp_path / "export.json")
    expect(gm.notice).to_contain_text("is imported", timeout=30_000)
    assert pdf.read_bytes() == content
    pdf.unlink()


def test_typed_text_outlasts_a_reload(gm, campaign):
    gm.open("Adventure")
    gm.tap("Write an adventure…")
    gm.field("Markdown, saved as you type").fill(text := "Mist. " * 5000)
    gm.page.reload()
    gm.settle()
    assert wait_for(lambda: campaign.pages["New adventure"].text == text)
