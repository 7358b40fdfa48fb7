"""The Dice tool's rolls and its chart."""

import pytest

from gmkit import ui


def view(campaign, expression, **choices):
    return ui.tool("Dice", campaign=campaign, expression=expression, **choices).view()


def test_the_last_twelve_rolls_are_listed_and_the_newest_is_the_value(campaign):
    dice = ui.tool("Dice", campaign=campaign)
    with dice.desk.changing():
        for number in range(1, 14):
            dice.tap("roll", expression=f"1D1+{number}")
    assert [each.total for each in dice.rolls] == list(range(14, 2, -1)) and dice.value.total == 14


def test_an_empty_field_means_3d6(campaign):
    assert str(view(campaign, "")["dice"]) == "3D6"


def test_the_chart_has_a_column_for_each_total_and_the_chances_either_side_of_a_number(campaign):
    shown = view(campaign, "2D6", number=10)
    assert shown["columns"] == pytest.approx({total: (6 - abs(total - 7)) / 36 for total in range(2, 13)})
    assert (shown["at_least"], shown["at_most"], shown["tallest"]) == pytest.approx((6 / 36, 33 / 36, 6 / 36))


@pytest.mark.parametrize(
    ("expression", "columns"),
    [
        ("1D2x3", {3: 0.5, 4: 0, 5: 0, 6: 0.5}),
        ("1D120+8", dict.fromkeys(range(9, 129), 1 / 120)),
        ("1D121+8", dict.fromkeys(range(9, 129, 2), 2 / 121) | {129: 1 / 121}),
    ],
)
def test_the_chart_has_gaps_and_at_most_120_columns(campaign, expression, columns):
    assert view(campaign, expression)["columns"] == pytest.approx(columns)


def test_dice_with_too_many_totals_say_so_and_still_roll(campaign):
    dice = ui.tool("Dice", campaign=campaign, expression="1D1000000")
    dice.tap("roll")
    assert dice.value.total >= 1 and dice.view()["problem"] and "At least" not in dice.html
