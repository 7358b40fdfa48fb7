"""The Players tool: their links, what has been sent to them, and their pages as they see them."""

import os
from functools import lru_cache
from typing import Any

import segno
from markupsafe import Markup

from gmkit.campaign.addresses import SHARED
from gmkit.campaign.players import PlayersView, own_view, pictures_in_view, players_view
from gmkit.campaign.sheets import Sheet, sheet_of
from gmkit.render import players_parts
from gmkit.ui.buttons import link
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool


@lru_cache(maxsize=64)
def _qr_code(address: str) -> str:
    return str(segno.make(address, error="l").png_data_uri(scale=5, light="#fff"))


def _servers() -> list[str]:
    """Where `gmkit serve` has said that the players' pages are, likeliest first."""
    return os.environ.get("GMKIT_PLAYERS", "").split()


class PlayersTool(Tool):
    """Its value is what the shared screen shows, or the sheet of the member who is chosen."""

    title = "Players"
    member = Choice(str, SHARED, lambda tool, who: tool.campaign.people[who].id)
    server = Choice(str, "")  # one of several networks' addresses

    def _sheet(self) -> Sheet | None:
        return sheet_of(self.campaign, self.member)

    def shown(self) -> Sheet | PlayersView:
        return self._sheet() or players_view(self.campaign)

    def view(self) -> dict[str, Any]:
        campaign, servers = self.campaign, _servers()
        server = self.server if self.server in servers else next(iter(servers), "")
        member = self.member if self.member in campaign.world.party else SHARED
        address = server and server + campaign.addresses.keys.path(member)
        files = pictures_in_view(campaign)

        def image(ending: str) -> Markup:
            return Markup('<img data-key="{}" data-picture="{}" alt="A picture">').format(ending, files[ending])

        return {
            "world": campaign.world,
            "party": campaign.party.members,
            "member": member and campaign.people[member],
            "servers": servers,
            "server": server,
            "address": address,
            "qr_code": address and _qr_code(address),
            "pictures": campaign.pictures.files,
            "handouts": campaign.handouts.given,
            "drawn": players_parts(own_view(campaign, players_view(campaign), member), self._sheet(), image=image),
        }

    @link
    def replace_link(self, who: str) -> str:
        name = self.campaign.people[who].name
        self.campaign.addresses.replace(self.campaign.people[who].id)
        return f"{name}’s old link has ended. This is their new one."

    @link
    def replace_all_links(self) -> str:
        self.campaign.addresses.replace_all()
        return "Every old link has ended, the shared screen’s too. Show each player their new one."

    @link
    def put_away(self) -> None:
        self.campaign.handouts.put_away()

    @link
    def take_back(self, handout: str) -> None:
        self.campaign.handouts.take_back(handout)
