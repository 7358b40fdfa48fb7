import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gmkit
from gmkit import Dice, GmkitError


@pytest.mark.parametrize(
    ("notation", "low", "high", "mean"),
    [
        ("3D6+6", 9, 24, 16.5),
        ("d%", 1, 100, 50.5),
        (" 1 d 8 − 1 ", 0, 7, 3.5),
        ("2D4 times 5", 10, 40, 25),
        ("2d4x5", 10, 40, 25),
        ("3×1D4", 3, 12, 7.5),
        ("1d10+-3", -2, 7, 2.5),
        ("-d6", -6, -1, -3.5),
        ("(1d4+1)*(1d2)", 2, 10, 5.25),
        ("2d6kh1", 1, 6, 161 / 36),
        ("2d6kl1", 1, 6, 91 / 36),
        ("4d6d1", 3, 18, 15869 / 1296),
        ("0d6+2", 2, 2, 2),
    ],
)
def test_dice_as_people_type_them(notation, low, high, mean):
    dice = Dice(notation)
    assert (dice.min, dice.max, dice.mean) == (low, high, pytest.approx(mean))


@st.composite
def pools(draw):
    count, sides = draw(st.integers(1, 4)), draw(st.integers(1, 8))
    keep, die = draw(st.integers(1, count)), icepool.d(sides)
    return draw(
        st.sampled_from(
            [
                (f"{count}D{sides}", count @ die),
                (f"{count}d{sides}kh{keep}", die.highest(count, keep)),
                (f"{count}d{sides}kl{keep}", die.lowest(count, keep)),
                (f"{count}d{sides}d{count - keep}", die.highest(count, keep)),
                (str(sides), icepool.Die([sides])),
            ]
        )
    )


def joined(parts):
    (a, x), sign, (b, y) = parts
    return f"({a}{sign}{b})", {"+": x + y, "−": x - y, "×": x * y}[sign]


expressions = st.recursive(
    pools(), lambda inner: st.tuples(inner, st.sampled_from("+−×"), inner).map(joined), max_leaves=3
)


@given(expressions)
def test_exact_odds_agree_with_icepool(expression):
    dice, oracle = Dice(expression[0]), expression[1]
    expected = {total: ways / oracle.denominator() for total, ways in oracle.items()}
    assert dice.odds().to_dict() == pytest.approx(expected)
    assert (dice.min, dice.max, dice.mean) == (min(expected), max(expected), pytest.approx(float(oracle.mean())))
    assert Dice(str(dice)).odds().to_dict() == pytest.approx(expected)


@pytest.mark.sweep
@given(expressions)
def test_single_and_bulk_rolls_follow_the_odds(expression):
    dice, oracle = Dice(expression[0]), expression[1]
    for rolls in (dice.sample(4000, seed=1), np.array([dice.roll(seed).total for seed in range(200)])):
        assert set(rolls.tolist()) <= set(oracle.outcomes())
        assert abs(rolls.mean() - float(oracle.mean())) <= 5 * oracle.standard_deviation() / len(rolls) ** 0.5


def test_a_roll_shows_its_dice_and_a_seed_repeats_it():
    roll = gmkit.roll("3D6+6", seed=1)
    faces = [int(face) for face in roll.working.split("[")[1].split("]")[0].split(",")]
    assert len(faces) == 3 and roll.total == sum(faces) + 6
    assert roll == gmkit.roll("3D6+6", seed=1)


def test_a_typed_roll_is_what_the_dice_show_before_the_plus():
    assert Dice("1D8+2").roll(shown=8).total == 10
    with pytest.raises(GmkitError, match="from 1 to 8"):
        Dice("1D8+2").roll(shown=9)


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("", "Cannot read"),
        ("3d", "Cannot read"),
        ("(1d6", "closing bracket"),
        ("1d0", "sides"),
        ("1d1000001", "sides"),
        ("1001d6", "at most 1,000 dice"),
        ("2d6kh3", "keep or drop"),
        ("1+" * 101, "200 characters"),
        ("(" * 12 + "1" + ")" * 12, "nest"),
        ("9" * 30, "at most"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(notation, cause):
    with pytest.raises(GmkitError, match=cause):
        Dice(notation)


def test_odds_past_the_limit_are_refused_but_the_dice_still_roll():
    with pytest.raises(GmkitError, match="Exact odds are limited"):
        Dice("1000d1000").odds()
    assert 1000 <= gmkit.roll("1000d1000").total <= 1_000_000


@given(st.text("0123456789dDkhl%+-*() x", max_size=12) | st.text(max_size=8))
def test_any_text_gives_dice_or_a_clear_error(text):
    try:
        dice = Dice(text)
    except GmkitError:
        return
    assert dice.min <= dice.roll(1).total <= dice.max


@pytest.mark.parametrize(
    ("notation", "total"), [("200d1 × 200d1", 40_000), ("1d1 + 40000", 40_001), ("1d1 - 40000", -39_999)]
)
def test_bulk_rolls_do_not_overflow_their_dice(notation, total):
    assert Dice(notation).sample(3).tolist() == [total] * 3


@pytest.mark.parametrize("name", ["min", "max", "term", "mean"])
def test_dice_cannot_be_changed(name):
    dice = Dice("3d6")
    with pytest.raises(AttributeError):
        setattr(dice, name, 99)
    with pytest.raises(AttributeError):
        delattr(dice, name)
    assert (dice.min, dice.max, dice.mean) == (3, 18, 10.5) and dice in {Dice("3D6")}
