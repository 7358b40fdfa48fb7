"""The Dice panel."""

from typing import TYPE_CHECKING, Any

from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.ui.panel import Panel, Typed, button

if TYPE_CHECKING:
    import pandas as pd

MOST_COLUMNS = 120


class DicePanel(Panel):
    title = "Dice"
    expression: str = "3D6"
    number: Typed = None
    rolls: list[tuple[int, str]] = []  # newest first

    def _odds(self) -> "pd.Series[float]":
        return self.remembered("odds", self.expression, Dice(self.expression).odds)

    def view(self) -> dict[str, Any]:
        dice = Dice(self.expression)
        try:
            odds = self._odds()
        except GmkitError as error:
            return {"dice": dice, "problem": str(error)}
        number = round(dice.mean) if self.number is None else self.number
        width = (dice.max - dice.min) // MOST_COLUMNS + 1
        columns = odds.groupby((odds.index - dice.min) // width).sum()
        return {
            "dice": dice,
            "problem": "",
            "number": number,
            "at_least": odds[odds.index >= number].sum(),
            "at_most": odds[odds.index <= number].sum(),
            "columns": {dice.min + place * width: columns.get(place, 0) for place in range(columns.index[-1] + 1)},
        }

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        return "Dice odds", self._odds().reset_index()

    @button
    def roll(self, expression: str) -> None:
        roll = Dice(expression).roll()
        self.expression, self.rolls = expression, [(roll.total, roll.working), *self.rolls[:7]]
