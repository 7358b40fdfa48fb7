"""What a campaign's people carry: giving, dropping and handing over."""

from typing import TYPE_CHECKING, Any

from gmkit.dice import Seed
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Item, gear

if TYPE_CHECKING:
    from gmkit.campaign import Campaign
    from gmkit.campaign.people import Someone


class Goods:
    """The part of `campaign.people` that deals with items."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = campaign.store

    def _owner(self, who: Someone) -> Creature:
        return self.campaign.people.hominid(who)

    def _tell(self, text: str, *about: Creature, secret: bool = False, **facts: Any) -> str:
        """The players know of whatever passes through the party's hands."""
        ours = not secret and any(each.id in self.campaign.world.party for each in about)
        self.campaign.journal.write("goods", text, public=text if ours else "", about=about, **facts)
        return text

    def give(self, who: "Someone", item: str | Item, *, hp: int | None = None, seed: Seed = None) -> None:
        """Give someone an `item`, or a new one of that name. `hp` is what a new weapon's dice showed."""
        rules = self.campaign.rules
        item = gear.item(item, seed, hp=hp, rules=rules) if isinstance(item, str) else item
        with self.campaign.action(f"Give {self._owner(who).name} {item.name.lower()}"):
            self.store.put(gear.give(self._owner(who), item, rules=rules))

    def give_new(self, who: "Someone", name: str, value: int | None = None, *, seed: Seed = None) -> str:
        """Give someone an item of any `name`, such as a tusk, with any `value`. It returns the journal's sentence."""
        rules = self.campaign.rules
        item = gear.called(name, value, seed, rules=rules)
        with self.campaign.action(f"Give {self._owner(who).name} {gear.in_words(item)}"):
            self.store.put(owner := gear.receive(self._owner(who), item, rules))
            return self._tell(f"{owner.name} gets {gear.in_words(item)}.", owner, item=item.name)

    def hand_over(self, giver: "Someone", item: str | Item, receiver: "Someone", *, secret: bool = False) -> str:
        """Move an `item` that the `giver` carries, or one of that name, as it is. It returns the journal's sentence.

        If it is `secret`, as a theft is, the players are told nothing, though their sheets follow.
        """
        with self.campaign.action(f"{self._owner(giver).name} hands {self._owner(receiver).name} an item"):
            giver, receiver = self._owner(giver), self._owner(receiver)
            if self.campaign.people.rehearsing([giver.id]) != self.campaign.people.rehearsing([receiver.id]):
                raise GmkitError("Nothing passes between a rehearsal's copies and real people.")
            [item] = gear.carried(giver, [item])
            self.store.put(*gear.hand_over(giver, item, receiver, rules=self.campaign.rules))
            if giver.alive:
                text = f"{giver.name} gives {receiver.name} {gear.in_words(item)}."
                return self._tell(text, giver, receiver, secret=secret, target=receiver.name, item=item.name)
            text = f"{receiver.name} takes {gear.in_words(item)} from {giver.name}."
            return self._tell(text, receiver, giver, secret=secret, target=giver.name, item=item.name)

    def drop(self, who: "Someone", item: str | Item) -> None:
        """Take away an `item` that someone carries, or one of that name."""
        with self.campaign.action(f"{self._owner(who).name} drops an item"):
            self.store.put(gear.drop(self._owner(who), item))

    def edit_item(self, who: "Someone", item: str | Item, **changes: Any) -> None:
        """Overrule a number of something that is carried, such as a weapon's `hp`."""
        with self.campaign.action(f"Edit an item of {self._owner(who).name}’s"):
            owner = self._owner(who)
            [old] = gear.carried(owner, [item])
            new = old.but(**changes)
            if new.max_hp and new.hp and new.hp > new.max_hp:
                new = new.but(max_hp=new.hp)
            self.store.put(owner.with_item(old, new))
