"""The line in the tracker."""

import pytest
from browserless import change, page, tap, words


@pytest.fixture
def ledge(campaign, screen, party):
    fight = campaign.encounter("Ledge")
    fight.add_party()
    screen.tap("open_tab", tab="encounter")
    assert not page(screen).select(".strip")
    screen.tap("add", who="2 slavers at 18 m")
    return fight


def test_moving_takes_two_taps_and_a_group_moves_in_one_step(campaign, screen, ledge):
    tap(screen, "Move Ash")
    tap(screen, "12 m →")
    assert ledge.distance("Ash", "Slaver 1") == 6
    tap(screen, "Move Birch")
    change(screen, "With 1 more here", True)
    tap(screen, "To Slaver")
    assert [ledge.state[name].at for name in ("Ash", "Birch", "Cedar")] == [12, 18, 18]
    campaign.undo()
    assert ledge.state["Cedar"].at == 0


def test_an_attack_across_a_gap_is_a_throw_unless_it_is_overruled(screen, ledge):
    tap(screen, "Attack Ash")
    assert "To hit 30%" in words(screen)
    tap(screen, "Roll it all", {"To hit 30%": "99"})
    assert "at 18 m" in ledge.log()[-1].text
    tap(screen, "Attack Ash")
    assert "has nothing to throw" in words(screen)
    tap(screen, "Strike anyway")
    tap(screen, "Roll it all", {"To hit 55%": "99"})
    assert ledge.log()[-1].skill == "Large club"


def test_surprise_and_a_pit_are_a_tap_each(screen, ledge):
    tap(screen, "Surprise foes")
    tap(screen, "Move Slaver 1")
    tap(screen, "Into a pit", {"1D6 shows": "4"})
    assert (ledge.state.surprised, ledge["Slaver 1"].hp, ledge.state["Slaver 1"].in_pit) == (("foes",), 9, True)


def test_moving_up_takes_the_turn(screen, ledge):
    tap(screen, "Start the fight")
    mover = ledge.current
    tap(screen, "Attack Slaver 1")
    tap(screen, "Move up")
    tap(screen, "Play this turn")
    assert ledge.state[mover].at == 12 and len(ledge.log()) == 1


def test_foes_who_are_all_hidden_are_revealed_in_one_tap(screen, ledge):
    for label in ("Slaver 1", "Slaver 2"):
        ledge.mark(label, hidden=True)
    tap(screen, "Start the fight")
    tap(screen, "Reveal them")
    assert not any(each.hidden for each in ledge.state.combatants)
