"""Which roll cost the most."""

from collections.abc import Callable, Iterable

from rules.campaign import Campaign
from rules.common.distances import changes_in
from rules.common.epilogue import CostlyRoll, shift
from rules.common.rolls import OpenRoll, Settlement
from rules.log import Entry
from rules.secrets import each_readable, for_players

Summary = Callable[[OpenRoll], CostlyRoll | None]
"""Sums a roll up, if any points were paid for it."""


def costliest_roll(view: Campaign, entries: Iterable[Entry], summary: Summary) -> CostlyRoll | None:
    """Return the roll with the most points paid, or the later of equals."""
    found = None
    for entry in each_readable(for_players(view), (each for each in entries if not each.undone)):
        settled = (summary(event.roll) for event in entry.events if isinstance(event, Settlement))
        if (roll := next(settled, None)) and roll.cost >= (found.cost if found else 0):
            price = tuple(shift(each.key, each.old, each.new) for each in changes_in(entry) if each.is_price)
            found = roll.but(session=max(entry.session, 1), price=price)
    return found
