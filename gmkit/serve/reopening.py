"""Following a campaign whose folder is replaced while it is served."""

from gmkit.campaign import Campaign, database
from gmkit.errors import GmkitError


def reopen(campaign: Campaign) -> Campaign:
    """Close a campaign, and return the one that is in its folder. If there is none, none is made."""
    if not (campaign.folder / database.FILE).exists():
        raise GmkitError(f"The campaign is no longer in {campaign.folder}.")
    fresh = Campaign(campaign.folder)
    campaign.close()
    return fresh
