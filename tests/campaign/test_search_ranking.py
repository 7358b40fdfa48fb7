"""The order of a search's hits, how they share the room, and the excerpts that they show."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from gmkit.campaign.search import Findable, Hit, Index
from gmkit.campaign.search.hits import best, excerpt
from gmkit.campaign.search.words import words_of


def named(name, text="", kind="page"):
    return Findable(Hit(kind, name, "its own detail", name), [name], text)


def index_of(*things):
    return Index({"source": things})


def titles(typed, *things, most=20):
    return [hit.title for hit in best(index_of(*things).find(typed.split(), most), most)]


def test_a_better_fit_comes_first_whatever_its_kind():
    best_first = [
        named("Heron", kind="journal"),
        named("Heronry", kind="table"),
        named("Grey heron", kind="rule"),
        named("Nightheron", kind="fight"),
        named("Lake", "a heron", kind="place"),
        named("Huron", kind="beast"),
        named("Marsh", "a heronry", kind="village"),
        named("Huronian", kind="tribe"),
        named("Fen", "a huron", kind="person"),
    ]
    matches = [match for thing in reversed(best_first) for match in index_of(thing).find(["heron"], 9)]
    assert [hit.title for hit in best(matches, 9)] == [thing.hit.title for thing in best_first]


@pytest.mark.parametrize("typed", ["grey heron", "heron grey", "greyheron"])
def test_a_whole_name_can_be_typed_in_any_order_or_as_one_word(typed):
    things = named("Grey heron"), named(f"{typed} chick", kind="person")
    assert titles(typed, *things) == ["Grey heron", f"{typed} chick"]


def test_a_name_with_fewer_typos_comes_before_a_shorter_one():
    assert titles("grey heron", named("Gray huron"), named("Old grey huron")) == ["Old grey huron", "Gray huron"]


def test_one_word_finds_the_shortest_name_first():
    assert titles("heron", named("Big old heron"), named("Old heron")) == ["Old heron", "Big old heron"]
    assert titles("eron", named("Heronry"), named("Heron")) == ["Heron", "Heronry"]


def test_the_word_that_is_nowhere_is_taken_for_the_typo_first():
    things = named("Right", "grey heron"), named("Wrong", "gray heron")
    assert titles("grey hwron", *things) == ["Right", "Wrong"]


@pytest.mark.parametrize(
    ("typed", "name", "is_found"),
    [("elj", "Elk", True), ("oy", "Ox", False), ("124", "123", False), ("ron", "Heron", True), ("on", "Heron", False)],
)
def test_three_letters_are_needed_for_a_typo_or_the_end_of_a_name(typed, name, is_found):
    assert titles(typed, named(name)) == [name] * is_found


def test_a_long_name_is_found_from_inside_its_first_forty_letters():
    assert [bool(titles("xyz", named("a" * letters + "xyz"))) for letters in (39, 40)] == [True, False]


def test_an_index_gives_no_more_than_is_asked_for_on_any_thread():
    index = index_of(*(named(f"Heron {number}") for number in range(5)))
    with ThreadPoolExecutor(1) as other_thread:
        assert len(other_thread.submit(index.find, ["heron"], 3).result()) == 3


@pytest.mark.parametrize(
    ("most", "in_text", "share"),
    [(10, False, 5), (9, False, 4), (10, True, 2), (9, True, 1), (14, True, 2), (4, True, 1)],
)
def test_a_kind_has_half_the_room_for_names_and_a_fifth_for_text(most, in_text, share):
    others = ["page", "tribe", "village", "beast", "place", "fight", "rule", "table"]
    matches = []
    for kind in ["person", *others]:
        thing = named("Lake", "a heron", kind) if in_text else named("Heron", kind=kind)
        matches += index_of(thing).find(["heron"], 1) * (most if kind == "person" else 2)
    assert Counter(hit.kind for hit in best(matches, most))["person"] == share


def test_a_hit_keeps_its_detail_unless_it_was_found_by_its_text():
    index = index_of(named("Lake", "a heron"), Findable(Hit("journal", "all of it", "", "1"), text="a pike"))
    shown = [best(index.find([word], 1), 1)[0][1:3] for word in ("lake", "heron", "pike")]
    assert shown == [("Lake", "its own detail"), ("Lake", "a heron"), ("a pike", "")]


def test_an_excerpt_is_round_the_longest_word_that_was_typed():
    [hit] = best(index_of(named("Lake", f"ox {'reed ' * 40}heron")).find(["ox", "heron"], 1), 1)
    assert hit.detail == f"…{'reed ' * 5}heron"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("reed " * 10 + "heron", "reed " * 10 + "heron"),
        ("reed " * 10 + "herons", "…" + "reed " * 5 + "herons"),
        ("bulrush " * 10 + "a heron", "…" + "bulrush " * 2 + "a heron"),
        ("rushes " * 10 + "heron", "…" + "rushes " * 3 + "heron"),
        ("-" * 60 + "heron", "…" + "-" * 25 + "heron"),
        ("café " + "reed " * 10 + "héron", "…" + "reed " * 5 + "héron"),
        ("heron " + "z" * 104, "heron " + "z" * 104),
        ("heron " + "z" * 105, "heron " + "z" * 104 + "…"),
        ("z" * 111, "z" * 110 + "…"),
        ("# A **[[heron]]**", "A heron"),
    ],
    ids=range(10),
)
def test_an_excerpt_starts_at_a_whole_word_a_little_before_what_was_found(text, shown):
    assert excerpt(text, ["heron"]) == shown


def test_letters_that_a_keyboard_lacks_are_spelt_out():
    assert words_of("Bjørn Ælfþryð, O’Łan") == ["bjorn", "aelfthryd", "olan"]
