"""What a GM must be able to rely on: other tabs, reloads, lost connections and the keyboard."""

import nbformat
import psutil
from playwright.sync_api import expect
from stage import GM, Server, is_running, wait_for


def test_two_dashboards_and_a_script_see_each_other_and_typing_survives(browser, server, gm, fight):
    gm.open("Encounter")
    gm.tap("Slaver 1…")
    gm.unfold("Edit")
    gm.field("Role").press_sequentially("Has a limp and")
    with GM(browser, server.address, tab="encounter") as other:
        other.tap("Start the fight")
        fight.damage("Slaver 1", 4)
        for each in (gm, other):
            expect(each.row("Slaver 1")).to_contain_text("9 / 13 HP")
            expect(each.main).to_contain_text("Round 1")
        kernels = server.kernels
    gm.page.keyboard.type(" a cough")
    gm.tap("Fisher 1…", gm.row("Fisher 1"))  # closing a sheet keeps what was typed in it
    gm.tap("Slaver 1…")
    gm.tap("Save changes")
    assert (fight["Slaver 1"].role, fight["Slaver 1"].hp, fight.current) == ("Has a limp and a cough", 9, "Fisher 1")
    assert wait_for(lambda: not all(map(is_running, kernels)))  # the closed tab's kernel has gone


def test_a_whole_turn_by_keyboard(gm, fight):
    gm.open("Encounter")
    for key in ("n", "t", "5", "Enter", "9", "9", "Enter", "8", "Enter"):
        gm.press(key)
    assert fight["Slaver 1"].hp == 13 - 7
    for key in ("w", "4", "Enter", "h", "1", "Enter", "u", "Shift+U"):
        gm.press(key)
    assert fight["Fisher 1"].hp == 11 - 4 + 1
    gm.press("?")
    expect(gm.main.get_by_text("Attack a target")).to_be_visible()
    gm.unfold("Add to the fight")
    gm.field("Who").press_sequentially("nnuu")
    assert (fight.current, fight["Fisher 1"].hp) == ("Fisher 1", 8)


def test_the_page_follows_the_turn_down_a_long_order(gm, fight):
    fight.add("20 aurochs")
    gm.open("Encounter")
    for _ in range(20):
        gm.press("n")
    expect(gm.row(fight.current)).to_be_in_viewport(ratio=1)


def test_a_dead_kernel_says_so_and_returns_to_the_same_fight(server, gm, campaign, fight):
    campaign.encounter("Newer")
    gm.open("Encounter")
    gm.choose("Open fight", "Ambush")
    gm.tap("Attack Slaver 1")
    gm.type("To hit 55%", 12, "Enter")
    wait_for(lambda: len(server.kernels) == 2)
    server.kernels[0].kill()
    expect(gm.page.get_by_text("The connection to gmkit is lost")).to_be_visible(timeout=15_000)
    expect(gm.page.get_by_text("The connection to gmkit is lost")).to_be_hidden(timeout=15_000)
    gm.settle()
    expect(gm.main).to_contain_text("Fisher 1 hits")
    gm.tap("No defence")
    gm.type("1D8 shows", 5, "Enter")
    assert (fight["Slaver 1"].hp, len(fight.log())) == (9, 1)


def test_after_a_sleep_a_queued_tap_is_not_replayed(server, gm, fight):
    gm.open("Encounter")
    expect(gm.main).to_contain_text("Ambush")
    (sleeper := psutil.Process(server.process.pid)).suspend()
    try:
        gm.page.get_by_role("button", name="Start the fight").click()
        expect(gm.page.get_by_text("The connection to gmkit is lost")).to_be_visible(timeout=15_000)
        gm.page.wait_for_timeout(4000)
    finally:
        sleeper.resume()
    expect(gm.page.get_by_text("The connection to gmkit is lost")).to_be_hidden(timeout=15_000)
    gm.settle()
    assert fight.round == 0
    gm.tap("Start the fight")
    assert fight.round == 1


def test_a_quiet_screen_keeps_its_connection(browser, tmp_path):
    with Server(tmp_path) as server, GM(browser, server.address) as gm:
        reconnections = []
        gm.page.on("websocket", reconnections.append)
        gm.page.wait_for_timeout(35_000)  # past the server's first ping, which comes at 30 s
        assert reconnections == [] and "websocket" not in server.output.lower()


def test_what_a_short_drop_swallows_is_made_good(gm, fight):
    swallow = {}

    def relay(route):
        def passing(send):
            return lambda message: (
                any(swallow.pop(each) for each in [*swallow] if each in str(message)) or send(message)
            )

        kernel = route.connect_to_server()
        route.on_message(passing(kernel.send))
        kernel.on_message(passing(route.send))

    gm.page.route_web_socket("**/channels*", relay)
    gm.page.reload()
    gm.settle()
    gm.open("Encounter")
    swallow["next_turn"] = True  # the tap
    gm.tap("Start the fight")
    assert (fight.round, swallow) == (0, {}) and "never arrived" in gm.notice.inner_text()
    swallow["Round 1"] = True  # its answer
    gm.tap("Start the fight")
    expect(gm.main).to_contain_text("Round 1")
    assert (fight.current, swallow) == ("Fisher 1", {}) and "never arrived" not in gm.notice.inner_text()
    swallow["dazzled"] = True  # a change made elsewhere
    fight.condition("Slaver 1", "dazzled")
    expect(gm.row("Slaver 1")).to_contain_text("dazzled")
    assert swallow == {}


def test_one_tool_is_served_without_its_lesson(browser, tmp_path):
    with Server(tmp_path, "serve", "social class") as server, GM(browser, server.address) as gm:
        gm.tap("Roll the class")
        expect(gm.main).to_contain_text("Skill bonuses")
        assert "The same in Python" not in gm.page.content() and not gm.page.locator("nav").count()


def test_a_notebook_of_the_gms_own_is_served_from_its_folder(browser, tmp_path):
    (tmp_path / "tool.txt").write_text("Dice")
    cell = nbformat.v4.new_code_cell("from gmkit import ui\nui.tool(open('tool.txt').read())")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "my own.ipynb")
    with Server(tmp_path / "c", "serve", str(tmp_path / "my own.ipynb")) as server, GM(browser, server.address) as gm:
        expect(gm.main).to_contain_text("Exact odds of 3D6")


def write_and_roll_by_keys(gm, campaign):
    keyboard = gm.page.keyboard
    campaign.pages.write("Ford", "")
    gm.open("Adventure")
    gm.main.get_by_role("button", name="Edit", exact=True).press("Enter")
    gm.field("Markdown, saved as you type").click()
    keyboard.type("one\ntwo")
    for key in ("Shift+Enter", "3", "ArrowLeft", "x", "Control+z"):
        keyboard.press(key)
    wait_for(lambda: campaign.pages["Ford"].text == "one\ntwo\n3")
    gm.open("Dice")
    gm.type("Dice", "7d1", then="Enter", within=gm.main)
    assert campaign.store.history(1)[0].label == "Roll dice"
    expect(gm.main).to_contain_text("7D1")
    gm.open("Encounter")


def test_jupyterlab_shares_the_campaign_and_its_keys_work_only_outside_the_tool(browser, campaign, fight):
    with Server(campaign.folder, "lab") as server, GM(browser, server.address) as gm:
        page = gm.page
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=60_000)
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        gm.settle()
        cells = page.locator(".jp-Cell").count()
        gm.tap("Encounter")
        gm.tap("Start the fight")
        for key in ("n", "p", "u", "a", "d", "Escape", "t", "Escape", "Escape", "n"):
            gm.press(key)
        assert (fight.current, page.locator(".jp-Cell").count()) == ("Slaver 1", cells)
        write_and_roll_by_keys(gm, campaign)
        page.locator(".jp-InputPrompt").first.click()
        page.keyboard.press("b")  # JupyterLab's key for a new cell
        expect(page.locator(".jp-Cell")).to_have_count(cells + 1)
        fight.damage("Fisher 1", 3)
        expect(gm.row("Fisher 1")).to_contain_text("8 / 11 HP")
        assert [url for url in gm.requests if url.startswith("http") and "//127.0.0.1:" not in url] == []
        kernels = server.kernels
    assert kernels and wait_for(lambda: not any(map(is_running, kernels)))
