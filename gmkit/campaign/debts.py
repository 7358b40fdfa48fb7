"""What people owe each other."""

from typing import TYPE_CHECKING

from gmkit.campaign.people import Someone
from gmkit.campaign.records import Debt, SavedTribe
from gmkit.campaign.store import new_id
from gmkit.errors import GmkitError

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

LONGEST = 500  # characters


class Debts:
    """Each debt is one record, which shows on both people until it is settled."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = campaign.store
        self.people = campaign.people

    @property
    def open(self) -> list[Debt]:
        """Oldest first."""
        return self._named(self.store.all(Debt))

    def of(self, who: Someone) -> list[Debt]:
        """What someone owes, and is owed."""
        theirs = "? IN (json_extract(data, '$.debtor'), json_extract(data, '$.creditor'))"
        return self._named(self.store.all(Debt, theirs, self.people[who].id))

    def _named(self, debts: list[Debt]) -> list[Debt]:
        """With today's names."""
        ids = {id for each in debts for id in (each.debtor, each.creditor)}
        names = {each.id: each.name for each in self.people.many(ids)}
        return [
            each.but(
                debtor_name=names.get(each.debtor, each.debtor_name),
                creditor_name=names.get(each.creditor, each.creditor_name),
            )
            for each in debts
        ]

    def add(self, debtor: Someone, creditor: Someone, what: str, *, secret: bool = False) -> Debt:
        """Record that the `debtor` owes the `creditor` something. `what` is in words, such as "two hides".

        A `secret` debt is on no player's sheet, and in no recap.
        """
        what = " ".join(what.split()).rstrip(".")
        if not what:
            raise GmkitError("Say what is owed, such as “two hides”.")
        if len(what) > LONGEST:
            raise GmkitError(f"What is owed can have at most {LONGEST} characters, not {len(what):,}.")
        with self.campaign.action(f"A debt of {self.people[debtor].name}’s"):
            debtor, creditor = self.people[debtor], self.people[creditor]
            if debtor.id == creditor.id:
                raise GmkitError("A debt takes two people.")
            if self.people.rehearsing([debtor.id, creditor.id]):
                raise GmkitError("A rehearsal’s copy can have no debt. Open the real person.")
            debt = Debt(
                id=new_id(),
                debtor=debtor.id,
                creditor=creditor.id,
                debtor_name=debtor.name,
                creditor_name=creditor.name,
                what=what,
                since=self.campaign.world.date,
                secret=secret,
            )
            self.store.put(debt)
            self._note(debt, repr(debt))
            for saved in self.store.groups_of(SavedTribe, debtor.id, creditor.id):
                if not saved.kept:  # or the next roll would replace it
                    self.campaign.tribes.keep(saved.id)
        return debt

    def settle(self, debt: Debt | str) -> None:
        """A debt, or the one with that id, is paid or forgiven."""
        with self.campaign.action("Settle a debt"):
            saved = self.store.get(Debt, debt if isinstance(debt, str) else debt.id)
            if saved is None:
                raise GmkitError("That debt is no longer open.")
            [saved] = self._named([saved])
            self.store.delete(saved)
            self._note(saved, f"{saved.debtor_name} no longer owes {saved.creditor_name} {saved.what}.")

    def _note(self, debt: Debt, text: str) -> None:
        ids = [debt.debtor, debt.creditor]
        ours = any(id in self.campaign.world.party for id in ids)
        self.campaign.journal.write(
            "debt",
            text,
            public=text if ours and not debt.secret else "",
            about=self.people.many(ids),
            who=debt.debtor_name,
            target=debt.creditor_name,
        )
