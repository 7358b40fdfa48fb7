import json
import os
import signal
import socket
import sys
import time
from contextlib import closing
from urllib.parse import urlsplit

import nbformat
import pytest
from stage import ROOT, Server, ask, is_running, wait_for

from gmkit import Campaign, GmkitError, hominid, serve
from gmkit.campaign.players import PlayersView
from gmkit.serve import lessons, network, write_dashboard
from gmkit.serve.adapters import Adapter, Kind
from gmkit.serve.dashboard import Dashboard
from gmkit.serve.lessons import copy_notebooks
from gmkit.serve.players import Table, start_players_screen


@pytest.fixture
def players(campaign):
    sockets, port = network.listen(0, public=False)
    return f"http://127.0.0.1:{port}" + start_players_screen(campaign.folder, sockets)


def test_the_players_screen_answers_only_get_under_its_path(players):
    assert ask(players).status == 200 and len(urlsplit(players).path) > 30
    assert [ask(players, method).status for method in ("POST", "PUT", "DELETE")] == [405] * 3
    assert [ask(address).status for address in (players[:-1], players.rpartition("/")[0] + "/")] == [404] * 2


def test_the_players_screen_follows_the_fight_and_sends_no_secret(campaign, fight, players):
    events, sent = ask(f"{players}/events"), []

    def until(words):
        while not (sent and words in sent[-1]):
            sent.append(events.readline().decode())

    campaign.adventures.add(hominid.the_disease())
    fight.add("1 sabretooth", hidden=True)
    fight.add_quick("<i>Ug", hp=4321)
    fight.next_turn()
    until("Round 1")
    fight.attack("Sabretooth 1", "Fisher 1", attack_roll=1, defence="none", damage_roll=4)
    until("<b>7</b>")
    scene = campaign.adventures.scene("The Disease", "The rescue")
    campaign.read_aloud(scene.read_aloud)
    until("The ash is warm")
    everything = "".join(sent) + ask(players).read().decode()
    assert "&lt;i&gt;Ug" in everything
    assert not [secret for secret in ("Sabre", "4321", "Ambush", scene.secrets[:30], "<i>Ug") if secret in everything]


def test_a_port_in_use_gets_the_next_free_one():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        [other], port = network.listen(taken.getsockname()[1], public=False)
        with other:
            assert port > taken.getsockname()[1] and other.getsockname() == ("127.0.0.1", port)


@pytest.fixture
def environment(monkeypatch):
    """What the kernels would be told, with no port opened and no server run."""
    monkeypatch.setattr(network, "listen", lambda port, public: ([], port))
    monkeypatch.setattr(Dashboard, "run", lambda *arguments: None)
    monkeypatch.setattr(serve.os, "environ", {})
    return serve.os.environ


def run_serve(campaign, **options):
    serve.serve("screen", campaign.folder, 1, **{"browser": False, "lan": False, "players": False, **options})


@pytest.mark.parametrize(
    ("options", "public"), [({}, [False, False]), ({"players": True}, [False, True]), ({"lan": True}, [True, True])]
)
def test_only_what_is_asked_for_is_opened_to_the_network(campaign, environment, monkeypatch, options, public):
    asked = []
    monkeypatch.setattr(network, "listen", lambda port, public: asked.append(public) or ([], port))
    run_serve(campaign, **options)
    assert asked == public


def test_kernels_are_told_the_folder_and_each_of_the_players_addresses(campaign, environment, monkeypatch):
    adapters = [Adapter("Wi-Fi", "192.168.1.9", Kind.REAL), Adapter("tun0", "10.8.0.2", Kind.DOUBTFUL)]
    monkeypatch.setattr(network, "likely_adapters", lambda: adapters)
    run_serve(campaign, players=True)
    assert [urlsplit(each).hostname for each in environment["GMKIT_PLAYERS"].split(" ")] == ["192.168.1.9", "10.8.0.2"]
    assert environment["GMKIT_SERVING"] == environment["GMKIT_CAMPAIGN"] == str(campaign.folder)


def fail_as_if_moved(campaign, monkeypatch):
    def refuse(*query):
        raise GmkitError("The file has been moved.")

    monkeypatch.setattr(campaign.store, "query", refuse)


def test_the_players_screen_follows_a_folder_that_is_replaced_and_makes_none(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr("gmkit.serve.players.RETRY", 0)
    campaign.read_aloud("Before")
    table = Table(campaign)
    table.look()
    with closing(Campaign(tmp_path / "copy")) as copy:
        copy.read_aloud("After")
    campaign.folder.rename(tmp_path / "old")
    fail_as_if_moved(campaign, monkeypatch)
    table.look()
    assert table.view == PlayersView() and not campaign.folder.exists()
    copy.folder.rename(campaign.folder)
    table.look()
    table.look()
    assert table.view.read_aloud == "After"


def test_a_folder_that_was_replaced_is_still_backed_up_on_stopping(campaign, monkeypatch):
    stamp = campaign.store.stamp
    campaign.encounter("Ford")
    fail_as_if_moved(campaign, monkeypatch)
    serve.back_up_if_changed(campaign, stamp)
    assert list((campaign.folder / "backups").iterdir())


def test_the_backup_made_on_stopping_is_automatic_so_that_it_is_thinned_in_time(campaign):
    stamp = campaign.store.stamp
    campaign.encounter("Ford")
    serve.back_up_if_changed(campaign, stamp)
    newest = next(iter(campaign.backups))
    assert (newest.why, newest.revision) == ("automatic", campaign.store.revision)


def test_lab_never_overwrites_an_edited_notebook(campaign):
    copy_notebooks(campaign)
    mine, other = (campaign.folder / "notebooks" / name for name in ("tribe.ipynb", "dice.ipynb"))
    mine.write_text("edited")
    other.unlink()
    copy_notebooks(campaign)
    assert mine.read_text() == "edited" and other.exists()


def test_lab_brings_an_old_copy_up_to_date_unless_its_cells_were_edited(campaign, tmp_path, monkeypatch):
    old = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 + 1")])
    monkeypatch.setattr(lessons, "EDITIONS", editions := tmp_path / "editions.txt")
    editions.write_text(lessons.edition(nbformat.writes(old).encode()))
    copy_notebooks(campaign)
    only_run, edited = (campaign.folder / "notebooks" / name for name in ("tribe.ipynb", "dice.ipynb"))
    new = only_run.read_bytes()
    old.cells[0].execution_count = 1
    old.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(old, only_run)
    old.cells[1].source = "my_own_work()"
    nbformat.write(old, edited)
    copy_notebooks(campaign)
    assert only_run.read_bytes() == new and "my_own_work" in edited.read_text()


def test_every_shipped_notebook_is_among_the_editions():
    """If one is not, run tests/refresh_notebooks.py."""
    shipped = {lessons.edition(path.read_bytes()) for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert shipped and shipped <= set(lessons.EDITIONS.read_text().split())


def test_a_dashboard_has_no_lesson_and_a_broken_notebook_is_named(campaign, tmp_path):
    copy_notebooks(campaign)
    write_dashboard(source := campaign.folder / "notebooks" / "tribe.ipynb", tmp_path / "copy.ipynb")
    assert [cell.source[-16:] for cell in nbformat.read(tmp_path / "copy.ipynb", 4).cells[1:]] == ['ui.tool("Tribe")']
    source.write_text("{")
    with pytest.raises(GmkitError, match="not a notebook"):
        write_dashboard(source, tmp_path / "copy.ipynb")


@pytest.fixture
def careless(tmp_path):
    """Options for a server whose current folder, Jupyter config and environment all switch its guards off."""
    unguarded = {"allow_remote_access": True, "disable_check_xsrf": True, "allow_origin": "*"}
    server = {"token": "", "ip": "127.0.0.2", "root_dir": str(tmp_path), "tornado_settings": unguarded}
    config = {
        "Voila": server,
        "ServerApp": server | unguarded,
        "NotebookApp": unguarded,
        "IdentityProvider": {"token": ""},
        "ContentsManager": {"allow_hidden": True},
        "VoilaConfiguration": {"file_allowlist": [".*"], "file_denylist": []},
    }
    for name in ("voila", "jupyter_config", "jupyter_server_config", "jupyter_lab_config", "jupyter_notebook_config"):
        (tmp_path / f"{name}.json").write_text(json.dumps(config))
        (tmp_path / f"{name}.py").write_text("print('A config file ran.', flush=True)")
    variables = {
        "JUPYTER_CONFIG_PATH": str(tmp_path),
        "JUPYTER_TOKEN": "known",
        "JUPYTER_SERVER_ALLOW_UNAUTHENTICATED_ACCESS": "true",
    }
    command = (sys.executable, "-P", "-m", "gmkit")  # as the gmkit command does, import nothing from the current folder
    return {"command": command, "cwd": tmp_path, "env": os.environ | variables}


def assert_guarded(server, page, action):
    """`page` is a path to get, and `action` one to post to."""
    home, token = f"http://127.0.0.1:{server.port}", urlsplit(server.address).query
    assert {each.laddr.ip for each in server.listening} == {"127.0.0.1"}
    assert [ask(f"{home}{page}?{query}").status for query in ("", "token=wrong", "token=known")] == [302] * 3
    assert ask(server.address, headers={"Host": "elsewhere.example"}).status == 403
    answer = ask(f"{home}{page}?{token}")
    assert answer.status == 200 and not answer.getheader("Access-Control-Allow-Origin")
    cookies = "; ".join(each.partition(";")[0] for each in answer.headers.get_all("Set-Cookie"))
    refusal = ask(f"{home}{action}", "POST", {"Cookie": cookies})
    assert refusal.status == 403 and b"_xsrf" in refusal.read()
    assert "A config file ran" not in server.output
    return answer.read().decode()


@pytest.mark.slow
def test_whatever_the_config_the_dashboard_needs_its_token_serves_no_files_and_leaves_no_kernel(campaign, careless):
    (campaign.folder / "map.png").write_bytes(b"secret")
    with Server(campaign.folder, **careless) as server:
        page = assert_guarded(server, "/", "/gmkit/kernels/any")
        assert "widget-view" in page and "cdn" not in page.lower()
        home, query = server.address.split("?")
        for name in ("screen.ipynb", "map.png", "campaign.sqlite", "voila.json"):
            assert ask(f"{home}voila/files/{name}?{query}").status in (403, 404)
        kernels = wait_for(lambda: len(server.kernels) == 2 and server.kernels)
    assert server.process.returncode == 0 and not any(map(is_running, kernels))
    assert "Traceback" not in server.output


@pytest.mark.slow
def test_whatever_the_config_jupyterlab_needs_its_token_and_runs_its_own_kernels_on_the_campaign(campaign, careless):
    (campaign.folder / ".hidden").write_text("secret")
    with socket.socket() as gateway:
        gateway.bind(("127.0.0.1", 0))
        careless["env"]["JUPYTER_GATEWAY_URL"] = f"http://127.0.0.1:{gateway.getsockname()[1]}"
        with Server(campaign.folder, "lab", **careless) as server:
            assert_guarded(server, "/lab", "/api/kernels")
            home, query = f"http://127.0.0.1:{server.port}", urlsplit(server.address).query
            files = [ask(f"{home}/files/{name}?{query}").status for name in ("notebooks/dice.ipynb", ".hidden")]
            assert files == [200, 404]
            assert ask(f"{home}/voila/files/campaign.sqlite?{query}").status == 404
            assert ask(f"{home}/api/kernels?{query}", "POST").status == 201
            assert server.kernels[0].environ()["GMKIT_SERVING"] == str(campaign.folder)


@pytest.mark.slow
@pytest.mark.parametrize(("verb", "path"), [("serve", "/gmkit/kernels/old"), ("lab", "/api/kernels")])
def test_a_tab_from_the_last_run_is_refused_without_a_word_in_the_terminal(campaign, verb, path):
    with Server(campaign.folder, verb) as server:
        home, token = f"http://127.0.0.1:{server.port}", urlsplit(server.address).query
        channel = f"{home}/api/kernels/0-0-0-0-0/channels"
        upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
        upgrade["Sec-WebSocket-Key"] = "b2xkIHRhYiBvZiBnbWtpdA=="
        assert [ask(home + path, method).status for method in ("GET", "POST")] == [403, 403]
        assert ask(channel, headers=upgrade).status == 403
        assert ask(f"{channel}?{token}", headers=upgrade).status == 404  # once the new address has been opened
        assert server.output.splitlines()[-1].startswith(("Press Ctrl-C", "JupyterLab:")), server.output


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Only there can a test send Ctrl-C.")
def test_a_doubled_ctrl_c_stops_cleanly_with_a_backup(campaign):
    with Server(campaign.folder) as server:
        wait_for(lambda: server.kernels)
        campaign.encounter("Ford")
        for _ in range(3):
            server.process.send_signal(signal.SIGINT)
            time.sleep(0.02)
        server.process.wait(60)
        assert "Traceback" not in server.output
    assert next(iter(campaign.backups)).revision == campaign.store.revision
