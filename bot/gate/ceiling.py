"""Keeping a campaign small enough to be exported and imported again."""

from bot.store import Listing, Store
from bot.store.sizes import CEILING, size_of
from rules.campaign import Counters
from rules.common.invariants import MAX_PEOPLE_EVER
from rules.messages import _
from rules.people import Person
from rules.refusal import Refusal, require
from rules.table import Outcome

MEASURE_EVERY = 100
"""Entries. An action that changes as many records is measured too."""

_FULL = _(
    "This campaign is full. Nothing is lost: it can still be read, exported and imported. To play on, start "
    "a new one with /campaign create."
)


class Ceiling:
    """Refuses play that would add to a full campaign. Whatever goes through a pause goes through this."""

    def __init__(self, store: Store) -> None:
        self._database, self._full = store.database, set[int]()

    async def require_room(self, listing: Listing, outcome: Outcome) -> None:
        if not (outcome.is_play and outcome.steps):
            return
        states = outcome.before, outcome.campaign
        were, are = (len(each.records.get(Person.kind, ())) for each in states)
        require(
            are <= max(were, MAX_PEOPLE_EVER),
            _("A campaign holds {most} people, counting the gone.", most=MAX_PEOPLE_EVER),
        )
        last, reached = (each.one(Counters).seq // MEASURE_EVERY for each in states)
        if reached > last or len(outcome.changes) >= MEASURE_EVERY or listing.id in self._full:
            self._full.discard(listing.id)
            if await size_of(self._database, listing) >= CEILING:
                self._full.add(listing.id)
                raise Refusal(_FULL)
