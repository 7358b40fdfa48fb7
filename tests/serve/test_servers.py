import http.client
import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import nbformat
import psutil
import pytest
from stage import Server, is_running, wait_for

from gmkit import GmkitError, hominid
from gmkit.serve import copy_notebooks, network, write_dashboard
from gmkit.serve.players import start_players_screen


def ask(address, method="GET", headers=None):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    connection.request(method, f"{parts.path}?{parts.query}", headers=headers or {})
    return connection.getresponse()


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


def test_other_devices_get_the_interfaces_address_and_a_qr_code(monkeypatch, capsys):
    hosts = {"lo": "127.0.0.1", "docker": "172.17.0.1", "wifi": "192.168.1.9", "unplugged": "192.168.2.2"}
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "unplugged") for name in hosts}
    )
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=host)] for name, host in hosts.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    assert network.announce("Players", "http://127.0.0.1:9/x") == "http://192.168.1.9:9/x"
    assert "█" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "public"), [({}, [False, False]), ({"players": True}, [False, True]), ({"lan": True}, [True, True])]
)
def test_only_what_is_asked_for_is_opened_to_the_network(campaign, monkeypatch, options, public):
    from gmkit import serve
    from gmkit.serve.dashboard import Dashboard

    asked = []
    monkeypatch.setattr(network, "listen", lambda port, public: asked.append(public) or ([], port))
    monkeypatch.setattr(Dashboard, "run", lambda *arguments: None)
    monkeypatch.setattr(serve.os, "environ", {})
    serve.serve("screen", campaign.folder, 1, **{"browser": False, "lan": False, "players": False, **options})
    assert asked == public


def test_lab_never_overwrites_an_edited_notebook(campaign):
    copy_notebooks(campaign)
    mine, other = (campaign.folder / "notebooks" / name for name in ("tribe.ipynb", "dice.ipynb"))
    mine.write_text("edited")
    other.unlink()
    copy_notebooks(campaign)
    assert mine.read_text() == "edited" and other.exists()


def test_a_dashboard_has_no_lesson_and_a_broken_notebook_is_named(campaign, tmp_path):
    copy_notebooks(campaign)
    write_dashboard(source := campaign.folder / "notebooks" / "tribe.ipynb", tmp_path / "copy.ipynb")
    assert [cell.source[-16:] for cell in nbformat.read(tmp_path / "copy.ipynb", 4).cells[1:]] == ['ui.tool("Tribe")']
    source.write_text("{")
    with pytest.raises(GmkitError, match="not a notebook"):
        write_dashboard(source, tmp_path / "copy.ipynb")


@pytest.mark.slow
def test_the_dashboard_needs_its_token_serves_no_files_and_leaves_no_kernel(campaign):
    (campaign.folder / "map.png").write_bytes(b"secret")
    with Server(campaign.folder) as server:
        home, query = server.address.split("?")
        assert {each.laddr.ip for each in server.listening} == {"127.0.0.1"}
        assert ask(home).status == 302 and ask(f"{home}?token=wrong").status == 302
        assert ask(server.address, headers={"Host": "elsewhere.example"}).status == 403
        for name in ("screen.ipynb", "map.png", "campaign.sqlite"):
            assert ask(f"{home}voila/files/{name}?{query}").status in (403, 404)
        page = ask(server.address).read().decode()
        assert "widget-view" in page and "cdn" not in page.lower()
        kernels = wait_for(lambda: len(server.kernels) == 2 and server.kernels)
    assert server.process.returncode == 0 and not any(map(is_running, kernels))
    assert "Traceback" not in server.output
