"""Which roll cost the most."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import cast

from rules.campaign import Campaign
from rules.common.distances import changes_in
from rules.common.epilogue import CostlyRoll, shift
from rules.common.rolls import OpenRoll, Settlement
from rules.log import Entry
from rules.secrets import as_read, for_players, readable

Summary = Callable[[OpenRoll], CostlyRoll | None]
"""Sums a roll up, with the points that were paid for it as its cost, if it is one that may be named."""


def costliest_roll(view: Campaign, entries: Sequence[Entry], summary: Summary) -> CostlyRoll | None:
    """Return the roll that cost the most, or the later of equals.

    In the Wastes it is the one with the most points paid. The Haunted Everyday names no price, so there it is the
    one that added the most Distances, and then the one with the lowest total.
    """
    public = for_players(view)
    priced: defaultdict[int, list[int]] = defaultdict(list)  # Places in the log, since it is too long to hold.
    added: Counter[int] = Counter()
    rolls: list[tuple[int, int, int, int]] = []
    for nth, whole in enumerate(entries):
        if whole.undone or not (entry := as_read(public, whole)):
            continue
        if prices := [each for each in changes_in(entry) if each.is_price]:
            priced[entry.card].append(nth)
            added[entry.card] += sum(
                each.cause != "price" and cast("int", each.new) - cast("int", each.old) for each in prices
            )
        if roll := _summed_up(entry, summary):
            rolls.append((roll.cost, 0 if roll.cost else -roll.result, nth, entry.card))
    if not rolls:
        return None
    paid, _, nth, card = max(rolls, key=lambda each: (each[0] + added[each[3]], each[1:]))
    entry, *paying = readable(public, (entries[each] for each in (nth, *priced[card])))
    price = tuple(shift(each.key, each.old, each.new) for one in paying for each in changes_in(one) if each.is_price)
    roll = _summed_up(entry, summary)
    return roll and roll.but(session=max(entry.session, 1), cost=paid + added[card], price=price)


def _summed_up(entry: Entry, summary: Summary) -> CostlyRoll | None:
    return next((summary(event.roll) for event in entry.events if isinstance(event, Settlement)), None)
