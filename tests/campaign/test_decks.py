"""What a deck remembers, and what it writes in the journal."""

import pytest


@pytest.fixture
def deck(campaign):
    campaign.library.add("Omens.txt", "crow\nowl\nbat")
    return campaign.library.deck("Omens")


def newest(campaign):
    [line] = campaign.journal.folded(next(campaign.journal.evenings()), 1)
    return line


def test_a_single_roll_is_in_the_journal_with_its_number(campaign, deck):
    deck.take(2)
    assert (newest(campaign).text, newest(campaign).roll) == ("Omens: owl", 2)
    deck.draw(2, repeats=True)
    assert newest(campaign).roll is None


def test_the_journal_lists_100_results_and_counts_the_rest(campaign, deck):
    results = [entry.text for entry in deck.draw(100, repeats=True)]
    assert newest(campaign).text == f"Omens: {'; '.join(results)}"
    results = [entry.text for entry in deck.draw(101, repeats=True)]
    assert newest(campaign).text == f"Omens: {'; '.join(results[:100])}; and 1 more"


def test_the_journal_has_5000_characters_of_a_result(campaign):
    campaign.library.add("Sagas.txt", "x" * 5001 + "\nshort")
    campaign.library.deck("Sagas").take(1)
    assert newest(campaign).text == "Sagas: " + "x" * 5000


def test_undo_tells_rolling_from_drawing(campaign, deck):
    deck.take(1)
    deck.allow_repeats(False)
    deck.take(2)
    deck.allow_repeats(True)
    steps = [each.label for each in campaign.store.history(4)]
    assert steps == ["Allow repeats on Omens", "Draw from Omens", "Stop repeats on Omens", "Roll on Omens"]
    assert deck.drawn == {2}


def test_the_last_roll_belongs_to_its_own_table_even_if_another_has_that_row(campaign, deck):
    campaign.library.add("Birds.txt", "crow\nwren")
    deck.take(1)
    assert (deck.last, campaign.library.deck("Birds").last) == ([(1, "crow")], [])


def test_drawn_rows_stay_out_when_they_move_and_a_twin_stays_in(campaign, deck):
    deck.allow_repeats(False)
    deck.take(1)
    campaign.library.edit("Omens.txt", "crow\nowl\ncrow")
    assert campaign.library.deck("Omens").drawn == {1}
    campaign.library.edit("Omens.txt", "owl\nbat\ncrow")
    assert campaign.library.deck("Omens").drawn == {3}


def test_a_drawn_row_stays_out_when_the_table_gets_shorter_than_its_place(campaign, deck):
    deck.draw(3, repeats=False)
    campaign.library.edit("Omens.txt", "bat\nmoth")
    assert campaign.library.deck("Omens").drawn == {1}
