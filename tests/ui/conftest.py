import pytest

from gmkit import hominid, ui


@pytest.fixture
def screen(campaign):
    screen = ui.gm_screen(campaign)
    yield screen
    screen.desk.jobs.stop()


@pytest.fixture
def party(campaign, screen):
    """Three typical Fishers, with See 60%."""
    fisher = hominid.beast("fisher", typical=True)
    campaign.party.add(*(hominid.edit(fisher, name=name) for name in ("Ash", "Birch", "Cedar")))
    screen.tap("open_tab", tab="party")
    return campaign.party
