import pytest
from stage import wait_for

from gmkit import hominid, ui
from gmkit.ui.jobs import Job, Jobs


@pytest.fixture(autouse=True)
def no_job_outlives_the_campaign(campaign, monkeypatch):
    asked, ask = set(), Jobs.ask
    monkeypatch.setattr(Jobs, "ask", lambda jobs, *what: asked.add(jobs) or ask(jobs, *what))
    yield
    wait_for(lambda: not any(jobs.stop() or jobs.working for jobs in list(asked)))


@pytest.fixture
def no_live_odds(monkeypatch):
    """Slow work is asked for as usual, but never begun. These are the jobs, in order."""
    asked = []
    monkeypatch.setattr(Jobs, "ask", lambda jobs, place, key, work: asked.append(Job(key, work)) or asked[-1])
    return asked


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
