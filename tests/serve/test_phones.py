"""The players' own links, and all that their server sends."""

import os
import random
import re
import stat
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import Image
from stage import ask

from gmkit import GmkitError, hominid
from gmkit.serve import network
from gmkit.serve.players import start_players_screen

MARKER = "Zqxj"


@pytest.fixture
def link(campaign):
    """Gives the address, as it now is, of the shared screen or of a member's page."""
    sockets, port = network.listen(0, public=False)
    start_players_screen(campaign.folder, sockets)
    return lambda who=None: f"http://127.0.0.1:{port}{campaign.addresses.keys.path(who.id if who else '')}"


@pytest.fixture
def party(campaign):
    fisher = hominid.beast("fisher", typical=True)
    return campaign.party.add(fisher.but(name="Ash"), fisher.but(name="Elm"))


def put_picture(campaign, name, colour):
    exif = Image.Exif()
    exif[0x010E] = f"{MARKER} in the description"
    (campaign.folder / "pages").mkdir(exist_ok=True)
    Image.new("RGB", (8, 8), colour).save(campaign.folder / "pages" / name, exif=exif)


def pictures_on(address):
    origin = address.rpartition("/")[0]
    return {origin + path for path in re.findall(r'<img src="([^"]+)"', ask(address).read().decode())}


def test_one_link_never_leads_to_another_sheet(campaign, party, link):
    ash, elm = party
    campaign.people.edit(elm, skills={"Whistling": 77})
    assert b"Whistling" in ask(link(elm)).read()
    for address in (link(), link(ash)):
        page = ask(address).read().decode()
        assert not [each for each in ("Whistling", link(elm)[-32:], elm.id) if each in page]
    assert link()[-32:] not in ask(link(ash)).read().decode()


def test_links_are_replaced_singly_or_all_at_once(campaign, party, link):
    old = [link(), *map(link, party)]
    campaign.addresses.replace(party[0].id)
    assert [ask(each).status for each in (*old, link(party[0]))] == [200, 404, 200, 200]
    campaign.addresses.replace_all()
    assert [ask(each).status for each in (*old, link(), *map(link, party))] == [404] * 3 + [200] * 3


def test_leaving_the_party_ends_a_link_and_its_open_page_for_good(campaign, party, link):
    old = link(party[0])
    events = ask(f"{old}/events")
    campaign.party.remove("Ash")
    assert events.read().endswith(b"data: null\n\n")
    campaign.party.add(party[0])
    assert (ask(old).status, ask(link(party[0])).status) == (404, 200)


def test_the_secret_is_in_no_campaign_export_or_backup_and_is_the_gms_alone(campaign, party, link):
    campaign.files.back_up()
    saved = [each.read_bytes() for each in campaign.folder.rglob("*") if each.is_file()]
    everything = b"".join([*saved, campaign.files.export_json()])
    assert campaign.addresses.keys.secret.encode() not in everything and link()[-32:].encode() not in everything
    assert os.name != "posix" or stat.S_IMODE(campaign.addresses.file.stat().st_mode) == 0o600


def test_a_picture_is_served_only_while_it_is_shown_or_handed_out(campaign, link):
    put_picture(campaign, "cave.jpg", "blue")
    campaign.show("cave.jpg")
    [picture] = pictures_on(link())
    campaign.handouts.put_away()
    assert pictures_on(link()) == {picture} and ask(picture).status == 200
    campaign.blank()
    assert ask(picture).status == 404
    campaign.undo()
    campaign.handouts.take_back(campaign.handouts.given[0])
    assert not pictures_on(link()) and ask(picture).status == 404


def plant_secrets(campaign, party):
    for each in party:
        campaign.people.edit(each, notes=MARKER, want=MARKER, quirk=MARKER)
    campaign.pages.write(f"{MARKER} plot", f"[[Ash]] is {MARKER}.\n\n![[{MARKER} unsent.jpg]]")
    put_picture(campaign, f"{MARKER} sent.jpg", "blue")
    put_picture(campaign, f"{MARKER} unsent.jpg", "red")
    fight = campaign.encounter(f"{MARKER} ambush")
    fight.change(notes=MARKER)
    fight.add_party()
    fight.add("3 slavers", seed=0)
    lurker, latecomer = (hominid.beast("slaver", seed=1).but(name=f"{MARKER} {n}") for n in ("lurker", "latecomer"))
    fight.add(lurker, hidden=True)
    fight.add(latecomer, arrives=99)
    campaign.people.edit(fight[lurker.name], max_hp=999)  # with nobody left standing, the latecomer would arrive
    campaign.people.edit(fight["Slaver 1"], notes=MARKER, want=MARKER, quirk=MARKER)
    return fight


def play_at_random(campaign, fight, dice):
    one, other, seed = dice.choice(fight.order), dice.choice(fight.order), dice.randrange(999)
    actions = [
        *[fight.next_turn] * 4,
        *[lambda: fight.attack(one, other, seed=seed)] * 3,
        lambda: fight.play_turn(seed),
        lambda: fight.damage(one, seed % 9),
        lambda: fight.play(hominid.heal, one, other, seed=seed),
        lambda: fight.play(hominid.poison, one, potency=5, seed=seed),
        lambda: fight.condition(one, f"{MARKER} curse", modifier=-5, secret=True),
        lambda: fight.condition(one, "dazed", until=other),
        lambda: fight.mark(dice.choice(["Ash", "Slaver 2"]), status=dice.choice(["", "fled", "surrendered"])),
        lambda: campaign.journal.write("note", f"{MARKER} watches.", about=campaign.party.members),
        lambda: campaign.show(dice.choice([f"{MARKER} sent.jpg", ""])),
        lambda: campaign.journal.recaps.send(next(campaign.journal.evenings())),
        lambda: campaign.journey.next_day(seed=seed),
    ]
    with suppress(GmkitError):
        dice.choice(actions)()


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_no_secret_is_in_any_byte_that_is_sent(campaign, party, link, seed):
    fight, dice = plant_secrets(campaign, party), random.Random(seed)
    planted = len(campaign.store.history(999))
    links = [link(), *map(link, party)]
    streams, sent = [ask(f"{each}/events") for each in links], []
    for step in range(70):
        if step == 62:
            with suppress(GmkitError):
                fight.end()
        elif dice.random() < 0.15 and len(campaign.store.history(999)) > planted:
            campaign.undo()
        else:
            play_at_random(campaign, fight, dice)
        for address in [*links, *pictures_on(links[1])]:
            answer = ask(address)
            sent += [str(answer.headers).encode(), body := answer.read()]
            if "/picture/" in address:
                red, _, blue = Image.open(BytesIO(body)).getpixel((0, 0))[:3]
                assert blue > red
    campaign.addresses.replace_all()
    everything = b"".join([*sent, *(each.read() for each in streams)])
    assert b"Round 1" in everything and b"Listen" in everything
    assert not re.findall(rb"(?i).{0,60}%s.{0,60}" % MARKER.encode(), everything)
