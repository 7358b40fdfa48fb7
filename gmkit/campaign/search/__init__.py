"""One search over everything in a campaign. Its indexes are made when first needed, and are never saved."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from gmkit.campaign.search.feeds import Feed, PagesFeed, RecordsFeed, TablesFeed, rules_index
from gmkit.campaign.search.hits import Findable, Hit, best
from gmkit.campaign.search.index import Index
from gmkit.campaign.search.words import words_of
from gmkit.errors import whole

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

__all__ = ["Findable", "Hit", "Index", "Search"]

LONGEST_SEARCH = 200  # characters
MOST_WORDS = 12


class Search:
    def __init__(self, campaign: Campaign) -> None:
        self.store = campaign.store
        self._feeds: Sequence[Feed] = RecordsFeed(campaign), PagesFeed(campaign), TablesFeed(campaign)

    def __call__(self, text: str, most: int = 10, *, also: Iterable[Index] = ()) -> list[Hit]:
        """What has all the words of a text, best first. Case, accents, their order and a typo in each are forgiven.

        Args:
            text: Any text, of which the first 12 words count. A word may be half typed.
            most: How many hits to give at most.
            also: Further things to look among, as the screen has its tools.
        """
        most = whole("The number of hits", most, 0, 1_000_000)
        typed = words_of(str(text).strip()[:LONGEST_SEARCH])[:MOST_WORDS]
        if not typed or not most:
            return []
        with self.store.transaction():
            indexes = [rules_index(), *also]
            for feed in self._feeds:
                feed.look()
                while feed.read_some():
                    pass
                indexes += feed.indexes.values()
            return best((match for index in indexes for match in index.find(typed, most)), most)

    def prepare(self) -> bool:
        """Do a little of what the next search would have to, and say whether there may be more."""
        with self.store.transaction():
            rules_index()
            for feed in self._feeds:
                feed.look()
                if feed.read_some():
                    return True
        return False
