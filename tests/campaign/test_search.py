"""One search over the whole campaign."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmkit import Campaign, hominid, rulebook
from gmkit.campaign.search import sources
from gmkit.campaign.search.changes import REMEMBERED
from gmkit.campaign.search.hits import excerpt
from gmkit.campaign.search.words import Vocabulary
from gmkit.rules import tables


def someone(name, **changes):
    return hominid.edit(hominid.beast("fisher", typical=True), name=name, **changes)


def found(campaign, text, most=10):
    return [(hit.kind, hit.title) for hit in campaign.search(text, most)]


def titles(campaign, text, kind):
    return [hit.title for hit in campaign.search(text, 1000) if hit.kind == kind]


@pytest.fixture(scope="module")
def story():
    campaign = Campaign.scratch()
    campaign.people.keep(someone("Zoë Bjørnsdóttir", notes="She hid the obsidian under the alder."), someone("One-eye"))
    campaign.tribes.add(hominid.tribe(seed=1).but(name="Heron folk"))
    campaign.encounter("Ambush at dawn").add("2 apes")
    campaign.pages.write("The ford", "Mist lies on the water. " * 20 + "A **kingfisher** dives.")
    campaign.library.add("Gossip", "1 A comet was seen\n2 The salmon are late")
    campaign.journal.write("note", "They promised a necklace to the ferryman.")
    return campaign


@pytest.mark.parametrize(
    ("text", "kind", "title"),
    [
        ("ZOE bjornsdottir", "person", "Zoë Bjørnsdóttir"),
        ("björn zo", "person", "Zoë Bjørnsdóttir"),
        ("alder obsidian", "person", "Zoë Bjørnsdóttir"),
        ("oneeye", "person", "One-eye"),
        ("eye one", "person", "One-eye"),
        ("heron folk", "tribe", "Heron folk"),
        ("mammoth", "beast", "Mammoth"),
        ("sabre tooth", "beast", "Sabretooth"),
        ("bretooth", "beast", "Sabretooth"),
        ("wetlands", "place", "Wetlands"),
        ("dawn ambush", "fight", "Ambush at dawn"),
        ("the ford", "page", "The ford"),
        ("kingfisher dives", "page", "The ford"),
        ("gossip", "table", "Gossip"),
        ("salmon late", "row", "The salmon are late"),
        ("cudgel", "row", "Cudgel"),
        ("ferryman", "journal", "…a necklace to the ferryman."),
    ],
)
def test_each_kind_of_thing_is_found_first_by_its_own_words(story, text, kind, title):
    [best] = story.search(text, 1)
    assert best.kind == kind and best.title.endswith(title.lstrip("…"))


def test_every_rule_is_found_by_its_name(story):
    assert [name for name in rulebook.topics() if ("rule", name) not in found(story, name, 4)] == []


def test_a_hit_in_a_long_text_shows_the_place(story):
    assert "A kingfisher dives." in story.search("kingfisher dives")[0].detail


def slips(word):
    for place in range(len(word)):
        before, letter, after = word[:place], word[place], word[place + 1 :]
        yield from (before + after, before + "q" + after, before + "q" + letter + after)
        yield before + after[:1] + letter + after[1:]


@pytest.mark.parametrize(("word", "kind"), [("bjornsdottir", "person"), ("bjorns", "person"), ("ferrym", "journal")])
def test_any_one_typo_is_forgiven_in_a_word_that_is_whole_or_half_typed(story, word, kind):
    [meant] = [hit.key for hit in story.search(word) if hit.kind == kind]
    assert [slip for slip in slips(word) if meant not in [hit.key for hit in story.search(slip)]] == []


def test_two_typos_in_one_word_or_a_word_that_is_nowhere_find_nothing(story):
    assert found(story, "bjqrnsdqttir") == found(story, "xyzzy ford") == []


def distance(a, b):
    """Damerau's, by its definition."""
    if not a or not b:
        return len(a + b)
    swapped = [1 + distance(a[2:], b[2:])] if len(a) > 1 and a[:2] == b[1::-1] else []
    return min((a[0] != b[0]) + distance(a[1:], b[1:]), 1 + distance(a[1:], b), 1 + distance(a, b[1:]), *swapped)


@given(st.lists(st.text("abc", min_size=1, max_size=5), max_size=6), st.text("abc", min_size=2, max_size=4))
@settings(deadline=None)
def test_corrections_lead_to_just_the_words_that_begin_one_typo_away(words, typed):
    vocabulary = Vocabulary()
    vocabulary.add(words)
    starts = tuple(vocabulary.corrections(typed))
    for word in words:
        near = any(distance(typed, word[:length]) <= 1 for length in range(len(word) + 1))
        assert word.startswith(starts) == near


def test_hits_come_in_the_order_that_a_gm_expects(campaign):
    campaign.people.keep(someone("Korb"), someone("Ug", notes="Fears Kurb."), someone("Old Kurb"), someone("Akurb"))
    campaign.people.keep(someone("Kurba"), someone("Kurb"))
    campaign.party.add(someone("Kurbington"))
    assert titles(campaign, "kurb", "person") == ["Kurb", "Kurbington", "Kurba", "Old Kurb", "Akurb", "Ug", "Korb"]


def test_a_persons_name_that_is_half_typed_comes_before_a_whole_name_in_a_list(campaign):
    campaign.people.keep(someone("Cudgelhand"))
    assert found(campaign, "cudgel")[:2] == [("person", "Cudgelhand"), ("row", "Cudgel")]


@pytest.mark.parametrize("text", ["kurbin", "kurbington", "kubrington"])
def test_a_flood_of_journal_lines_crowds_nothing_out_and_the_newest_come_first(campaign, text):
    campaign.people.keep(someone("Kurbington"))
    campaign.pages.write("Debts", "Kurbington owes a spear.")
    campaign.library.add("Gossip", "1 Kurbington snores\n2 Nothing")
    with campaign.action("Play"):
        for number in range(500):
            campaign.journal.write("note", f"Kurbington {number}")
    assert found(campaign, text, 5) == [
        ("person", "Kurbington"),
        ("page", "Debts"),
        ("row", "Kurbington snores"),
        ("journal", "Kurbington 499"),
        ("journal", "Kurbington 498"),
    ]


def test_a_flood_of_names_leaves_room_for_other_kinds(campaign):
    campaign.people.keep(*(someone(f"Kurb {number}") for number in range(30)))
    campaign.journal.write("note", "Met Kurb")
    assert found(campaign, "kurb")[-1] == ("journal", "Met Kurb")


@pytest.mark.parametrize("text", ['"ford', "ford*", "^ford:", "(ford", "-ford", "{ford}", "ford\0", "\ud800ford"])
def test_what_means_something_to_sqlite_is_only_text(story, text):
    assert found(story, text)[0] == ("page", "The ford")


@pytest.mark.parametrize("text", ["", "  ", "?!*\"'", "x" * 10_000, "xyzzy OR ford", "xyzzy " * 2000])
def test_text_without_a_word_to_find_finds_nothing(story, text):
    assert found(story, text) == []


@given(st.text())
@settings(deadline=None)
def test_any_text_can_be_searched_for(story, text):
    assert len(story.search(text, 3)) <= 3


def test_a_search_saves_nothing(story):
    before = story.store.stamp
    story.search("ford")
    assert story.store.stamp == before


def test_neither_a_rehearsals_lines_nor_its_copies_are_found(campaign):
    campaign.party.add(someone("Kurbington"))
    fight = campaign.encounter("Brawl")
    fight.add_party()
    fight.add("1 ape")
    before = campaign.search("kurbington", 100)
    fight.rehearse().damage("Kurbington", 1)
    assert [hit for hit in campaign.search("kurbington", 100) if hit not in before and hit.kind != "fight"] == []
    fight.damage("Kurbington", 1)
    assert [hit.kind for hit in campaign.search("kurbington", 100) if hit not in before].count("journal") == 1


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_here_or_elsewhere_it_finds_what_a_fresh_search_does(campaign, seed):
    dice, other = random.Random(seed), Campaign(campaign.folder)
    campaign.people.keep(someone("Kurb"))
    backup = campaign.files.back_up()
    changes = [
        lambda it, n: it.people.keep(someone(f"Kurb {n}")),
        lambda it, n: it.people.edit("Kurb", notes=f"Kurb {n}"),
        lambda it, n: it.party.add(someone(f"Kurb {n}")),
        lambda it, n: it.journal.write("note", f"Kurb {n}"),
        lambda it, n: it.pages.write(f"Page {n % 3}", f"Kurb {n}"),
        lambda it, n: it.library.add(f"Table {n % 3}", f"1 Kurb {n}\n2 Nothing", replace=True),
        lambda it, n: it.encounter(f"Kurb {n}"),
        lambda it, n: it.files.restore(backup.name),
        lambda it, n: it.store.history(1, undone=True) and it.redo(),
        *[lambda it, n: len(it.store.history(2)) == 2 and it.undo()] * 4,
    ]
    for number in range(80):
        dice.choice(changes)(dice.choice([campaign, other]), number)
        if dice.random() < 0.2:
            campaign.search.prepare()
        if dice.random() < 0.2:
            assert set(campaign.search("kurb", 999)) == set(Campaign(campaign.folder).search("kurb", 999))


def test_it_follows_more_undos_than_it_remembers(campaign):
    for number in range(REMEMBERED + 5):
        campaign.journal.write("note", f"Kurb {number}")
    assert len(titles(campaign, "kurb", "journal")) == REMEMBERED + 5
    for _ in range(REMEMBERED + 4):
        campaign.undo()
    campaign.journal.write("note", "Kurb again")
    assert titles(campaign, "kurb", "journal") == ["Kurb again", "Kurb 0"]


def test_it_sees_into_an_open_action_and_forgets_one_that_fails(campaign):
    campaign.search("kurb")
    with pytest.raises(ZeroDivisionError), campaign.action("Try"):
        campaign.people.keep(someone("Kurb"))
        assert titles(campaign, "kurb", "person") == ["Kurb"]
        raise ZeroDivisionError
    assert titles(campaign, "kurb", "person") == []


def test_files_that_are_edited_or_deleted_outside_are_followed_at_once(campaign):
    campaign.pages.write("Notes", "xylophone")
    campaign.library.add("Gossip.txt", "1 xylophone\n2 drum")
    assert len(found(campaign, "xylophone")) == 2
    (campaign.folder / "pages" / "Notes.md").write_text("zither")
    (campaign.folder / "tables" / "Gossip.txt").unlink()
    assert (found(campaign, "xylophone"), found(campaign, "zither")[0]) == ([], ("page", "Notes"))


def calls_of(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *values, **options: calls.append(values) or function(*values, **options))
    return calls


def test_only_what_has_changed_is_read_again(campaign, monkeypatch):
    for name in ("Ash", "Birch", "Cedar"):
        campaign.people.keep(someone(name))
        campaign.journal.write("note", name)
        campaign.pages.write(name, "Text")
        campaign.library.add(f"{name}.txt", "1 one\n2 two")
    while campaign.search.prepare():
        pass
    read = [calls_of(monkeypatch, sources, name) for name in ("person", "line", "page", "table")]
    read.append(calls_of(monkeypatch, tables, "parse_tables"))
    campaign.people.edit("Ash", notes="New")
    campaign.journal.write("note", "New")
    campaign.pages.write("Ash", "New")
    (campaign.folder / "tables" / "Ash.txt").write_text("1 new\n2 two\n3 three")
    campaign.search("new")
    campaign.problems()
    assert [len(calls) for calls in read] == [1] * 5


def test_a_table_that_was_not_read_again_rolls_on_the_new_version_of_another(campaign):
    campaign.library.add("Outer.txt", "1 [[Inner]]\n2 [[Inner]]")
    campaign.library.add("Inner.txt", "1 old\n2 old")
    before = campaign.rules
    assert before.roll("Outer").text == "old"
    (campaign.folder / "tables" / "Inner.txt").write_text("1 newer\n2 newer")
    assert (campaign.rules.roll("Outer").text, before.roll("Outer").text) == ("newer", "old")


def test_an_excerpt_that_begins_at_a_space_keeps_the_next_word():
    assert excerpt("reeds " * 10 + "heron", ["heron"]) == "…" + "reeds " * 4 + "heron"


def test_a_village_is_found_by_the_name_that_a_villager_has_now(campaign):
    def villages(text):
        return [hit.title for hit in campaign.search(text) if hit.kind == "village"]

    village = campaign.villages.roll("human", 20, seed=1)
    met = campaign.villages.meet(village.name, 0)
    campaign.people.edit(met, name="Quillon")
    assert villages("Quillon") == [village.name]
    campaign.people.edit(met, name="Zebulon")
    assert (villages("Quillon"), villages("Zebulon")) == ([], [village.name])
    campaign.undo()
    assert (villages("Quillon"), villages("Zebulon")) == ([village.name], [])
