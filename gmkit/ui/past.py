"""The open person's debts and history."""

from itertools import groupby
from typing import Any

from gmkit.campaign import endings
from gmkit.campaign.lines import END
from gmkit.errors import GmkitError
from gmkit.person import Person
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.journal import Stretch
from gmkit.ui.tool import Tool

LINES = 40


class PastTool(Tool):
    title = "Past"
    history_from = Choice[dict[str, str]](dict[str, str], {})  # by person, the id from which the list goes back
    indebted = Choice(str, "")  # the person on whose card a debt is being recorded
    other = Choice(str, "")

    def view(self) -> dict[str, Any]:
        campaign, who = self.campaign, self.desk.person
        history = Stretch.of(campaign.journal.history(who, LINES + 1, last=self.history_from.get(who) or END), LINES)
        runs = []
        for (fight, _), run in groupby(history.lines, key=lambda line: (line.fight, line.date)):
            found = list(run)
            summary = endings.summary(campaign, fight, found[0].id) if fight else None
            runs.append((summary, found))
        return {
            "person": campaign.people[who],
            "debts": campaign.debts.of(who),
            "runs": runs,
            "earlier": history.earlier,
            "other": campaign.people.get(self.other) if self.other != who else None,
        }

    def suggestions(self, choice: str) -> list[Person]:
        return [each for each in super().suggestions(choice) if each.id != self.desk.person]

    @link
    def turn_to(self, who: str, line: str = "") -> None:
        self.history_from = {who: line}

    @link
    def begin_debt(self, who: str = "") -> None:
        self.reset("other", "typing")
        self.indebted = who

    @button
    def record_debt(self, who: str, what: str = "", *, owes: bool = True, secret: bool = False) -> str:
        """`who` either `owes` the other person, or is owed by them."""
        if not self.other:
            raise GmkitError("First pick the other person.")
        debtor, creditor = (who, self.other) if owes else (self.other, who)
        debt = self.campaign.debts.add(debtor, creditor, what, secret=secret)
        self.begin_debt()
        return repr(debt)

    @link
    def settle(self, debt: str) -> str:
        self.campaign.debts.settle(debt)
        return "The debt is settled."
