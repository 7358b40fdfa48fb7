"""A short evening in each browser that is not Chromium."""

import os

import pytest
from other_browsers import ENGINES, OtherGM, lacking
from stage import Server

from gmkit import Campaign


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium, of its own WebKit driver
@pytest.mark.parametrize("engine", ENGINES)
def test_an_evening(engine, tmp_path, tmp_path_factory):
    if lacking(engine):
        why = f"{engine} is not tested, for lack of {' and '.join(lacking(engine))}."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    campaign, downloads = Campaign(tmp_path), tmp_path_factory.mktemp("downloads")
    with Server(tmp_path) as server, ENGINES[engine](downloads) as driver:
        gm = OtherGM(driver, downloads)
        gm.visit(server.address)
        gm.tap("Add The Disease")
        gm.tap("Show it to the players")
        assert campaign.world.read_aloud.startswith("The coughing")

        gm.tap("The rescue")
        gm.tap("Run The children's guards")
        gm.tap("Start the fight")
        fight = campaign.encounter("The children's guards")
        gm.tap("Attack Slaver 1")
        gm.enter("To hit", 1)
        gm.tap("No defence")
        gm.enter("1D4 shows", 4)
        wounded = fight["Slaver 1"].hp
        assert wounded < 13
        gm.tap("Undo")
        assert fight["Slaver 1"].hp == 13
        gm.tap("Redo")

        driver.refresh()
        gm.settle()
        gm.sees(f"{wounded} / 13 HP")
        name, recap = gm.download("↓ Recap")
        assert name.endswith(".md") and "hits Slaver 1" in recap

        gm.enter("Search", "mammoth")
        gm.sees("Stomp")

        driver.get(server.link_of(campaign, campaign.people["Mossa"]))
        gm.sees("hits Slaver 1")
        campaign.people.edit("Mossa", hp=2)
        gm.sees("2 / 15 HP")
