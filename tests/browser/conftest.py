import pytest
from stage import GM, Server

from gmkit import Campaign


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(folder := tmp_path_factory.mktemp("served")) as server:
        server.campaign = Campaign(folder)
        server.empty = server.campaign.files.export_json()
        yield server


@pytest.fixture
def campaign(server):
    """The campaign that is being served, emptied."""
    server.campaign.files.import_json(server.empty)
    for name in server.campaign.pages.names:  # an import only adds files
        server.campaign.pages.delete(name)
    return server.campaign


@pytest.fixture
def gm(browser, server, campaign):
    with GM(browser, server.address) as gm:
        yield gm
        assert gm.errors == [] and "has a fault" not in gm.notice.inner_text()
        assert [url for url in gm.requests if "//127.0.0.1:" not in url] == []
