"""The Dice tool."""

from typing import TYPE_CHECKING, Any

from gmkit.dice import Dice, Roll
from gmkit.errors import GmkitError
from gmkit.ui.buttons import button
from gmkit.ui.choices import Choice
from gmkit.ui.fields import Typed
from gmkit.ui.tool import Tool

if TYPE_CHECKING:
    import pandas as pd

MOST_COLUMNS = 120
MOST_ROLLS = 12


class DiceTool(Tool):
    """Its value is the last roll."""

    title = "Dice"
    expression = Choice(str, "3D6", lambda tool, text: Dice(text))
    number = Choice[int | None](Typed, None)  # the total to reach
    rolls = Choice[list[Roll]](list[Roll], [])  # newest first

    def shown(self) -> Roll | None:
        return self.rolls[0] if self.rolls else None

    def fingerprint(self, shown: Roll | None) -> object:
        return self.rolls

    @property
    def dice(self) -> Dice:
        return Dice(self.expression or "3D6")

    def _odds(self) -> pd.Series[float]:
        return self.remembered("odds", self.dice, self.dice.odds)

    def view(self) -> dict[str, Any]:
        dice = self.dice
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
            "tallest": columns.max(),
        }

    def frame(self) -> "tuple[str, pd.DataFrame]":
        return "Dice odds", self._odds().reset_index()

    @button
    def roll(self) -> None:
        self.campaign.journal.dice(rolled := self.dice.roll())
        self.rolls = [rolled, *self.rolls][:MOST_ROLLS]
