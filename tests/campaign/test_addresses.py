"""How the addresses of the players' pages are kept."""

import hashlib
import hmac
import json
import os

import pytest

from gmkit import GmkitError
from gmkit.campaign.addresses import Addresses


@pytest.mark.skipif(os.name != "posix", reason="It needs the permissions of POSIX.")
def test_the_players_addresses_are_kept_where_only_the_gm_can_read_them(tmp_path):
    addresses = Addresses(tmp_path)
    addresses.file = tmp_path / "state" / "players" / "keys.json"
    addresses.keep_port(65535)
    assert addresses.keys.port == 65535
    assert [path.stat().st_mode & 0o777 for path in (addresses.file.parent, addresses.file)] == [0o700, 0o600]


def test_addresses_that_cannot_be_kept_say_where(tmp_path):
    (tmp_path / "state").touch()
    addresses = Addresses(tmp_path)
    addresses.file = tmp_path / "state" / "players" / "keys.json"
    with pytest.raises(GmkitError, match=r"Cannot keep the players' addresses in .*players"):
        addresses.keep_port(8000)


def test_a_link_that_was_given_out_stays_the_same_until_it_is_replaced(tmp_path):
    def link(secret, message):
        return "/" + hmac.digest(secret.encode(), message, "sha256").hex()[:32]

    addresses = Addresses(tmp_path)
    secret = addresses.keys.secret
    assert addresses.file.stem == hashlib.sha256(os.fsencode(tmp_path)).hexdigest()[:32]
    assert addresses.keys.path("ug") == link(secret, b"ug 0")
    addresses.replace("ug")
    assert (addresses.keys.path("ug"), addresses.keys.path("og")) == (link(secret, b"ug 1"), link(secret, b"og 0"))


@pytest.mark.parametrize(
    ("length", "port", "is_kept"), [(64, 1, True), (63, 1, False), (64, 0, False), (64, 65536, False)]
)
def test_saved_addresses_with_a_short_secret_or_an_impossible_port_are_made_afresh(tmp_path, length, port, is_kept):
    addresses = Addresses(tmp_path)
    addresses.file = tmp_path / "keys.json"
    addresses.file.write_text(json.dumps({"secret": "a" * length, "port": port}))
    assert (addresses.keys.secret == "a" * length) == is_kept
