"""What a search of a campaign says of each thing, and how much it reads at a time."""

from contextlib import closing

import pytest

from gmkit import Campaign, GmkitError, hominid
from gmkit.campaign.records import Debt
from gmkit.campaign.search.changes import Changes
from gmkit.campaign.search.feeds import PagesFeed

FISHER = hominid.beast("Fisher", typical=True)
TRIBE = hominid.Tribe(name="Elks", species="Human", region="Hills", spirit="Elk", camps={}, trouble="", members=())


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """Its tables are slow to index, so the tests share it. Each has words of its own to look for."""
    with closing(Campaign(tmp_path_factory.mktemp("story"))) as campaign:
        (campaign.library.folder / "Zorbs.csv").write_text("d4,Foe\n1,ape\n4,elk")
        (campaign.library.folder / "Zilts.txt").write_text("1. Smoke\n2. Tracks")
        (campaign.library.folder / "beasts.csv").write_text("name,habitat\nMammoth,Zundra")
        yield campaign


def details(campaign, text, kind):
    return {hit.title: hit.detail for hit in campaign.search(text) if hit.kind == kind}


def test_the_party_comes_first_then_the_kept_the_tribes_and_the_dead_as_they_come_and_go(story):
    def homes():
        found = details(story, "quil", "person")
        return [(name, detail.replace(FISHER.about, "…")) for name, detail in found.items()]

    with story.action("Prepare"):
        story.people.keep(FISHER.but(name="Quila", hp=0), FISHER.but(name="Quilc"))
        story.tribes.add(TRIBE.but(members=[FISHER.but(name="Quilb")]))
        story.party.add(FISHER.but(name="Quild"))
    assert homes() == [("Quild", "… · The party"), ("Quilc", "…"), ("Quilb", "… · Elks"), ("Quila", "Dead · …")]
    story.party.remove("Quild")
    story.tribes.edit("Elks", name="Owls")
    assert homes()[:3] == [("Quilc", "…"), ("Quild", "…"), ("Quilb", "… · Owls")]
    story.people.keep(story.people["Quilb"])
    homes()
    story.tribes.delete("Owls")
    assert homes()[0] == ("Quilb", "…")


def test_a_fight_says_who_is_in_it_and_whether_it_is_over(story):
    with story.action("Prepare"):
        for name in ("Vexa", "Vexb"):
            story.encounter(name).add_quick("Boar", 5)
        story.encounter("Vexa").end()
    assert list(details(story, "vex", "fight").items()) == [("Vexb", "Boar"), ("Vexa", "Over · Boar")]


def test_a_page_shows_its_aliases_or_else_its_opening(story):
    story.pages.write("Jarna", "---\naliases: [Wade]\n---\nMist")
    story.pages.write("Jarnb", "Rain")
    assert details(story, "jarn", "page") == {"Jarna": "Also called Wade", "Jarnb": "Rain"}


def test_a_table_counts_its_rows_and_a_list_shows_them_as_they_stand(story):
    assert details(story, "zilts", "table") == {"Zilts": "2 rows"}
    assert details(story, "zorbs", "table") == {"Zorbs": "It cannot be read"}
    assert story.search("mammoth")[0] == ("beast", "Mammoth", "Zundra", "Mammoth", None)
    cudgel = next(hit for hit in story.search("cudgel") if hit.kind == "row")
    assert (cudgel.key, cudgel.row) == ("Weapons", 3)


def test_a_search_gives_ten_hits_unless_told_otherwise(story):
    assert [len(story.search("the", *most)) for most in ([], [0], [1])] == [10, 0, 1]
    assert story.search("zilts", 1_000_000)
    for most in (-1, 1_000_001):
        with pytest.raises(GmkitError, match="The number of hits"):
            story.search("zilts", most)


def test_twelve_words_of_the_first_two_hundred_characters_count(story):
    assert story.search("zilts " * 12 + "qqqq") and not story.search("zilts " * 11 + "qqqq")
    assert story.search("zilts".ljust(200) + "9") and not story.search("zilts".ljust(199) + "9")


def test_pages_are_read_a_hundred_thousand_characters_at_a_time(campaign):
    for size, turns in [(99_999, 1), (100_000, 2)]:
        for name in "AB":
            (campaign.pages.folder.path / f"{name}.md").write_text("\n" * size)
        feed = PagesFeed(campaign)
        feed.look()
        assert len(list(iter(feed.read_some, False))) == turns


def test_only_what_was_touched_since_the_last_look_has_changed(campaign):
    store, changes = campaign.store, Changes(campaign.store)

    def owe(*ids):
        for id in ids:
            with store.action("Owe"):
                store.put(Debt(**dict.fromkeys(Debt.model_fields.keys() - {"secret"}, str(id))))

    def changed():
        return {int(id) for _, id in changes.since_last_look()}

    assert changes.since_last_look() is None
    owe(1, 2)
    assert changed() == {1, 2}
    owe(3)
    assert (changed(), changed()) == ({3}, set())
    campaign.undo()
    owe(4)
    assert changed() == {3, 4}
    owe(*range(5, 60))
    assert changed() == set(range(5, 60))
