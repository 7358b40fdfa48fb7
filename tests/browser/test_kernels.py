"""A page load ends in a working screen, and a kernel lasts as long as its page."""

import sys
from contextlib import suppress

import nbformat
import pytest
from playwright.sync_api import Error, expect
from stage import Server, is_running, wait_for

SCREEN = ".gm .frame:not([aria-busy]) main"
# gmkit, with Jupyter's pings hurried so that a few seconds stand for minutes.
HURRIED = """
import jupyter_server.base.websocket
from gmkit.cli import app
jupyter_server.base.websocket.WS_PING_INTERVAL = 700
app()
"""
# A button that keeps its kernel busy for longer than a ping may go unanswered.
SLOW_BUTTON = """
import time, ipywidgets
button = ipywidgets.Button(description="Work")
button.on_click(lambda _: (time.sleep(4), setattr(button, "description", "Done")))
button
"""
# Has a new kernel send 100 MB as a widget would, and gives the size of the message that arrives.
DOWNLOAD = """async (token) => {
    const kernel = await (await fetch(`/api/kernels?${token}`, { method: "POST" })).json();
    const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernel.id}/channels?session_id=1&${token}`);
    const header = { msg_id: "1", msg_type: "execute_request", session: "1", username: "", version: "5.3" };
    const content = { code: "import comm; comm.create_comm().send(buffers=[bytes(100_000_000)])", silent: false };
    const request = { channel: "shell", header, parent_header: {}, metadata: {}, content };
    socket.onopen = () => socket.send(JSON.stringify(request));
    return new Promise((resolve) => {
        socket.onmessage = ({ data }) => data instanceof Blob && resolve(data.size);
        socket.onclose = () => resolve(0);
        setTimeout(socket.onclose, 60_000);
    });
}"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        yield page
        for each in context.pages:
            each.goto("about:blank")


def test_dead_kernels_at_each_stage_of_a_load_still_end_in_a_screen(server, page):
    [spare] = wait_for(lambda: server.kernels)
    spare.kill()
    scripts = []
    page.route("**/voila-style.js*", lambda route: scripts.append(route), times=1)
    page.goto(server.address, wait_until="commit")
    wait_for(lambda: page.wait_for_timeout(50) or scripts, 60)
    (handed_out := server.kernels[0]).kill()
    scripts[0].continue_()
    page.wait_for_selector(SCREEN)
    assert spare != handed_out and not is_running(handed_out)


def test_quick_reloads_leave_no_kernel_behind_and_spare_an_open_page(server, page):
    page.goto(server.address)
    page.wait_for_selector(SCREEN)
    kernel = page.evaluate("document.documentElement.dataset.kernel")
    other, counts = page.context.new_page(), []
    other.goto(server.address)
    other.wait_for_selector(SCREEN)
    for _ in range(8):
        with suppress(Error):  # the page that waits for a kernel may be reloading itself too
            other.reload(wait_until="commit")
        other.wait_for_timeout(300)
        counts.append(len(server.kernels))
    other.wait_for_selector(SCREEN)
    assert max(counts) <= 4 and wait_for(lambda: len(server.kernels) == 3, 5)
    assert page.evaluate("async (kernel) => (await fetch(kernel)).status", kernel) == 204


def test_a_busy_kernel_keeps_its_connection(page, tmp_path):
    notebook = tmp_path / "slow.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SLOW_BUTTON)]), notebook)
    with Server(tmp_path / "campaign", "serve", str(notebook), command=(sys.executable, "-c", HURRIED)) as server:
        sockets = []
        page.on("websocket", lambda socket: sockets.append(socket))
        page.goto(server.address)
        page.get_by_role("button", name="Work").click()
        expect(page.get_by_role("button", name="Done")).to_be_visible(timeout=60_000)
        assert len(sockets) == 1


def test_a_download_of_100_mb_is_not_bound_by_the_limit_on_messages(page, tmp_path):
    with Server(tmp_path, "lab") as server:
        token = server.address.partition("?")[2]
        page.goto(f"http://127.0.0.1:{server.port}/logout")
        assert page.evaluate(DOWNLOAD, token) > 100_000_000
