"""The entries of the latest cards, so that pressing one reads nothing from the disk."""

from cachetools import LRUCache

from rules.campaign import Counters
from rules.log import Entry, Undone
from rules.table import Outcome

CACHED_EVENTS = 2000
"""Over all campaigns. A roll's card has about five."""


class RecentCards:
    """Holds a card only from its first entry on, so that what it has of one is all of it."""

    def __init__(self) -> None:
        self._cards: LRUCache[tuple[int, int], tuple[Entry, ...]] = LRUCache(CACHED_EVENTS, _size)

    def get(self, campaign_id: int, card: int) -> list[Entry]:
        """Return a card's entries, oldest first, or none if it is not held."""
        return list(self._cards.get((campaign_id, card), ()))

    def add(self, campaign_id: int, outcome: Outcome) -> None:
        """Note the entries of an action that has been committed."""
        last_id, cards = outcome.before.one(Counters).id, {entry.card for entry in outcome.entries}
        for card in cards:
            earlier = self._cards.pop((campaign_id, card), ())
            entries = (*earlier, *(entry for entry in outcome.entries if entry.card == card))
            undid = any(type(event) is Undone for entry in entries for event in entry.events)  # It marked one.
            if (earlier or card > last_id) and not undid and _size(entries) <= CACHED_EVENTS:
                self._cards[campaign_id, card] = entries

    def forget(self, campaign_id: int) -> None:
        """Drop the cards of a campaign whose log has been rewritten."""
        for key in [key for key in self._cards if key[0] == campaign_id]:
            del self._cards[key]


def _size(entries: tuple[Entry, ...]) -> int:
    return sum(len(entry.events) for entry in entries)
