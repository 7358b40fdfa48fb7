"""What goes round a tool: replies, faults, and following the campaign between taps."""

import json
import math
import types
from types import SimpleNamespace

import pytest
from browserless import page, send, words

from gmkit import GmkitError, ui
from gmkit.ui import frame
from gmkit.ui.campaign import CampaignTool
from gmkit.ui.finder import Finder

pytestmark = pytest.mark.usefixtures("no_live_odds")


class Loop:
    """It stands for asyncio, and runs a widget's poller a look at a time."""

    def get_running_loop(self):
        return self

    def create_task(self, poller):
        self.poller = poller
        self.first_pause = poller.send(None)

    @types.coroutine
    def sleep(self, seconds):
        yield seconds

    def look(self, times=1):
        """The pauses that follow each look."""
        return [self.poller.send(None) for _ in range(times)]


@pytest.fixture
def loop(monkeypatch):
    monkeypatch.setattr(frame, "asyncio", loop := Loop())
    return loop


@pytest.fixture
def tool(campaign, loop):
    """It is never idle for long enough to load things ahead."""
    tool = ui.tool("Campaign", campaign=campaign)
    tool.desk.jobs.quiet_from = math.inf
    return tool


def beat(tool):
    tool._handle_custom_msg({"kind": "beat", "waiting": None, "checksum": tool.checksum}, [])


def calls_of(monkeypatch, owner, name):
    calls, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *values, **more: calls.append(values) or method(*values, **more))
    return calls


def raising(error):
    def method(*values):
        raise error

    return method


def test_a_change_from_elsewhere_is_drawn_at_the_next_look_and_only_then(campaign, tool, loop, monkeypatch):
    drawings, seen = calls_of(monkeypatch, CampaignTool, "view"), []
    tool.observe(seen.append, "value")
    assert [loop.first_pause, *loop.look(2)] == [0.1] * 3 and not drawings
    campaign.encounter("Ambush")
    loop.look(2)
    assert "Ambush" in tool.html and len(drawings) == len(seen) == 1


def test_the_gms_files_are_looked_at_twice_a_second(campaign, tool, loop, monkeypatch):
    drawings = calls_of(monkeypatch, CampaignTool, "view")
    loop.look()
    (campaign.folder / "pages").mkdir(exist_ok=True)
    (campaign.folder / "pages/Ford.md").write_text("Mist")
    loop.look(4)
    assert not drawings
    loop.look()
    assert len(drawings) == 1


def test_in_a_browser_observers_hear_of_a_change_in_answer_to_a_heartbeat(campaign, tool, loop, monkeypatch):
    sent, seen = calls_of(monkeypatch, tool, "send"), []
    published = calls_of(monkeypatch, CampaignTool, "shown")
    tool.observe(seen.append, "value")
    beat(tool)
    campaign.encounter("Ambush")
    loop.look(1)
    assert ({"kind": "nudge"},) in sent and not seen
    beat(tool)
    beat(tool)
    assert len(seen) == len(published) == 1


def test_a_widget_that_nobody_looks_at_any_more_is_not_drawn(campaign, tool, loop, monkeypatch):
    monkeypatch.setattr(ui.connection, "UNWATCHED", 0)
    beat(tool)
    campaign.encounter("Ambush")
    loop.look()
    assert "Ambush" not in tool.html


def test_an_observer_that_fails_is_logged_and_the_widget_goes_on_following(campaign, tool, loop, caplog):
    tool.observe(raising(ValueError()), "value")
    campaign.encounter("Ambush")
    assert loop.look() == [0.1] and "An observer of Campaign failed" in caplog.text


def test_a_closed_widget_stops_looking(tool, loop):
    tool.close()
    with pytest.raises(StopIteration):
        loop.look()


@pytest.mark.parametrize("is_watched", [True, False])
def test_only_a_watched_widget_looks_after_the_backups(campaign, tool, loop, monkeypatch, is_watched):
    asked = []
    monkeypatch.setattr(campaign.backups, "make_in_the_background", lambda: asked.append(True))
    if is_watched:
        beat(tool)
    loop.look()
    assert any(asked) == is_watched


@pytest.mark.parametrize("is_served", [True, False])
def test_an_idle_screen_loads_its_templates_and_then_prepares_the_search(campaign, loop, monkeypatch, is_served):
    names, loaded, frozen, pieces = list("abcdefghi"), [], [], [True, True, False, False]
    templates = SimpleNamespace(list_templates=lambda endings: names, get_template=loaded.append)
    monkeypatch.setattr(frame, "templates", lambda: templates)
    monkeypatch.setattr(frame, "BUTTONS", {})
    monkeypatch.setattr(frame, "gc", SimpleNamespace(freeze=lambda: frozen.append(True)))
    monkeypatch.setattr(frame, "os", SimpleNamespace(environ={"GMKIT_SERVING": "1"} if is_served else {}))
    monkeypatch.setattr(type(campaign.search), "prepare", lambda search: pieces.pop(0))
    ui.gm_screen(campaign)
    assert loop.look(12) == [0.1] * 8 + [0.005] * 2 + [0.1] * 2
    assert (loaded, pieces) == (names, [False])
    campaign.encounter("Ambush")
    loop.look(2)
    assert (pieces, len(frozen)) == ([], 3 * is_served)


def test_a_tool_by_itself_has_no_search_no_address_and_no_bookmark(campaign):
    tool = ui.tool("Campaign", campaign=campaign)
    reply = send(tool, "dismiss")
    assert (reply["address"], reply["download"]) == ("", None)
    assert not page(tool).select(".finder, aside, [data-do=repair]")
    assert not (campaign.folder / ".bookmark.json").exists()


def test_two_tools_have_an_address_but_no_search(campaign):
    tools = ui.tool("Campaign", "Camp", campaign=campaign)
    assert send(tools, "open_tab", {"tab": "camp"})["address"] == "camp" and not page(tools).select(".finder")


def test_a_tap_is_drawn_once_and_its_download_is_announced(campaign, monkeypatch):
    tool = ui.tool("Campaign", campaign=campaign)
    drawings = calls_of(monkeypatch, CampaignTool, "view")
    assert send(tool, "export")["download"]["name"] == "campaign.json" and len(drawings) == 1


def test_a_link_leaves_fields_alone_and_a_button_is_stopped_by_them(campaign):
    tool, typed = ui.tool("Camp", campaign=campaign), [{"name": "modifier", "value": "lots"}]
    assert send(tool, "start_over", fields=typed)["refused"] == []
    assert send(tool, "set", fields=typed)["refused"] == ["modifier"]


def test_a_value_that_a_button_needs_is_named_when_it_is_missing(campaign):
    tool = ui.tool("Campaign", campaign=campaign)
    with pytest.raises(GmkitError, match="Backup cannot be empty"):
        tool.tap("restore")
    with pytest.raises(GmkitError, match=r"It takes: backup\."):
        tool.tap("restore", file="")


def test_a_fault_in_a_tap_is_shown_as_one(campaign, monkeypatch):
    tool = ui.tool("Campaign", campaign=campaign)
    monkeypatch.setattr(type(campaign.files), "back_up", raising(ValueError("oops")))
    send(tool, "back_up")
    assert tool.desk.notice == ("gmkit has a fault, and nothing was saved: ValueError: oops", None, True)


@pytest.mark.parametrize(("error", "start"), [(GmkitError("No index."), "No index."), (ValueError(), "gmkit has a")])
def test_a_search_that_fails_is_cleared_and_the_rest_still_works(screen, monkeypatch, error, start):
    monkeypatch.setattr(Finder, "hits", raising(error))
    send(screen, "set", {"text": "ash"}, "finder")
    assert screen.desk.notice.error and screen.desk.notice.text.startswith(start)
    assert page(screen).select_one(".finder input")["value"] == "" and "Where shall we begin?" in screen.html


def test_a_folder_that_cannot_be_a_campaign_is_not_called_damaged(tmp_path):
    (tmp_path / "file").write_text("")
    told = words(ui.gm_screen(tmp_path / "file"))
    assert "cannot be shown" in told and "sound backup" not in told


def test_the_browser_can_ask_for_names_and_pictures(campaign):
    campaign.pages.write("The ford", "")
    around = ui.tool("Campaign", campaign=campaign).desk.on_change.__self__
    assert json.loads(around.look_up("links", "the for")) == json.loads(
        json.dumps(campaign.links.suggestions("the for"))
    )
    with pytest.raises(GmkitError, match=r"map\.png"):
        around.look_up("picture", "map.png")
