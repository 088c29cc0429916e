"""Which roll cost the most."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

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
from rules.secrets import as_read, for_players
from rules.wastes.roll import SpaceRoll


class _Candidate(NamedTuple):
    paid: int
    total: int
    nth: int
    card: int


def costliest_roll(view: Campaign, entries: Sequence[Entry]) -> CostlyRoll | None:
    """Return the roll that cost the most, or the later of equals.

    In the Wastes it is the one with the most points paid. The Haunted Everyday names no price, so there it is the
    one that added the most Distances, and then the one with the lowest total.
    """
    public = for_players(view)
    priced: defaultdict[int, list[int]] = defaultdict(list)  # Places in the log, since it is too long to hold.
    added: Counter[int] = Counter()
    rolls: list[_Candidate] = []
    for nth, whole in enumerate(entries):
        if whole.undone or not (entry := as_read(public, whole)):
            continue
        if prices := list(filter(_is_a_price, changes_in(entry))):
            priced[entry.card].append(nth)
            added[entry.card] += sum(each.new - each.old for each in prices if isinstance(each, CountChanged))
        for roll in _rolls_in(entry):
            if isinstance(roll, SpaceRoll) and roll.payments:
                rolls.append(_Candidate(len(roll.payments), 0, nth, entry.card))
            elif isinstance(roll, MoveRoll) and not roll.adult:
                rolls.append(_Candidate(0, roll.total, nth, entry.card))
    if not rolls:
        return None
    best = max(rolls, key=lambda each: (each.paid + added[each.card], -each.total, each.nth))
    entry, *paying = standing(view, (entries[nth] for nth in (best.nth, *priced[best.card])))
    roll, cost = _rolls_in(entry)[0], best.paid + added[best.card]
    price = [change for each in paying for change in changes_in(each) if _is_a_price(change)]
    return CostlyRoll(
        pc=roll.pc,
        session=max(entry.session, 1),
        title=_title(view, roll),
        version=roll.call.version if isinstance(roll, MoveRoll) else 0,
        dice=roll.dice,
        result=roll.raw if isinstance(roll, SpaceRoll) else roll.total,
        cost=cost,
        price=tuple(shift(subject_of(change), change.old, change.new) for change in price),
    )


def _rolls_in(entry: Entry) -> list[SpaceRoll | MoveRoll]:
    rolls = (event.roll for event in entry.events if isinstance(event, Settlement))
    return [roll for roll in rolls if isinstance(roll, SpaceRoll | MoveRoll)]


def _title(view: Campaign, roll: SpaceRoll | MoveRoll) -> str:
    if isinstance(roll, SpaceRoll):
        return f"{roll.aim.stat.title()} space"
    return "a homebrew move" if roll.call.version else title_of(view, roll.call)


def _is_a_price(change: Change) -> bool:
    return change.new > change.old if isinstance(change, CountChanged) else change.cause == "paid"
