"""The reminder at the top of the GM's screen after a break. It goes when it is dismissed, or when play goes on."""

from typing import Any

from markupsafe import Markup

from gmkit.campaign.last_time import break_since, last_time
from gmkit.ui.buttons import link
from gmkit.ui.choices import Choice
from gmkit.ui.tool import Tool


class LastTimeTool(Tool):
    title = "Last time"
    dismissed = Choice(str, "", bookmark=True)  # the id of the line that was then the last

    def draw(self) -> Markup:
        since = break_since(self.campaign)
        return super().draw() if since and since > self.dismissed else Markup()

    def view(self) -> dict[str, Any]:
        campaign = self.campaign
        last = self.remembered("last", campaign.store.stamp, lambda: last_time(campaign))
        return {"last": last, "world": campaign.world, "place": campaign.journey.place}

    @link
    def put_away(self) -> None:
        self.dismissed = break_since(self.campaign) or ""

    @link
    def read_on(self, line: str) -> None:
        self.put_away()
        self.desk.tool("journal").look_back(line)
        self.desk.go("journal")
