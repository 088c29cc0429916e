"""Which roll cost the most."""

from collections import defaultdict
from collections.abc import Sequence

from bot.maps.reading.distances import standing
from bot.maps.reading.journey import shift
from bot.maps.reading.subjects import Change, changes_in, subject_of
from rules.campaign import Campaign
from rules.common.epilogue import CostlyRoll
from rules.common.rolls import Settlement
from rules.haunted.distances import CountChanged
from rules.haunted.moves import title_of
from rules.haunted.roll import MoveRoll
from rules.log import Entry
from rules.wastes.roll import SpaceRoll


def costliest_roll(view: Campaign, entries: Sequence[Entry]) -> CostlyRoll | None:
    """Return the roll that cost the most, or the later of equals.

    In the Wastes it is the one with the most points paid. The Haunted Everyday names no price, so there it is the
    one that added the most Distances, and then the one with the lowest total.
    """
    entries = standing(view, entries)
    prices: defaultdict[int, list[Change]] = defaultdict(list)
    for entry in entries:
        prices[entry.card] += filter(_is_a_price, changes_in(entry))
    settled = [(entry, event.roll) for entry in entries for event in entry.events if isinstance(event, Settlement)]
    ranked: list[tuple[tuple[int, int, int], Entry, SpaceRoll | MoveRoll]] = []
    for entry, roll in settled:
        if isinstance(roll, SpaceRoll) and roll.payments:
            ranked.append(((len(roll.payments), 0, entry.seq), entry, roll))
        elif isinstance(roll, MoveRoll) and not roll.adult:
            added = sum(change.new - change.old for change in prices[entry.card] if isinstance(change, CountChanged))
            ranked.append(((added, -roll.total, entry.seq), entry, roll))
    if not ranked:
        return None
    (cost, _, _), entry, roll = max(ranked, key=lambda each: each[0])
    return CostlyRoll(
        pc=roll.pc,
        session=max(entry.session, 1),
        title=_title(view, roll),
        version=roll.call.version if isinstance(roll, MoveRoll) else 0,
        dice=roll.dice,
        result=roll.raw if isinstance(roll, SpaceRoll) else roll.total,
        cost=cost,
        price=tuple(shift(subject_of(change), change.old, change.new) for change in prices[entry.card]),
    )


def _title(view: Campaign, roll: SpaceRoll | MoveRoll) -> str:
    if isinstance(roll, SpaceRoll):
        return f"{roll.aim.stat.title()} space"
    return "a homebrew move" if roll.call.version else title_of(view, roll.call)


def _is_a_price(change: Change) -> bool:
    return change.new > change.old if isinstance(change, CountChanged) else change.cause == "paid"
