"""Fitting the starts and the ending to the rolls that are left. `python -m benchmarks.ending` measures each fit."""

from fractions import Fraction
from itertools import count
from math import ceil
from typing import NamedTuple

from rules.campaign import Campaign, Counters
from rules.common.characters import Joined, StatusChanged
from rules.common.distances import DistanceChanged
from rules.common.npcs import MadeClose
from rules.common.sessions import Ending, require_in_play
from rules.lengths.length import Length
from rules.lengths.parsing import parse_length
from rules.log import Event
from rules.messages import _
from rules.people import living_pcs
from rules.refusal import require
from rules.settings import SettingChanged
from rules.table import Table
from rules.wastes.ending import doublings_to, progress, steps_to
from rules.wastes.state import (
    ENDS_FAR_METRIC,
    USUAL_DISTANCES,
    Hometown,
    HometownAdded,
    HometownMoved,
    HometownRemoved,
    Pace,
    Social,
    WastesSettings,
    party_pairs,
)
from rules.wastes.travel import Travelled

EVENING = 25
"""Rolls."""
_PAYMENTS_A_ROLL = Fraction(9, EVENING)
"""How many payments of each kind the ending may ask for each roll that is left."""
_LEAST_PAYMENTS = 1
_CHANGES_THE_FIT = (Joined, MadeClose, Travelled, StatusChanged, HometownAdded, HometownRemoved, SettingChanged)


class Fit(NamedTuple):
    """One evening for one size of table."""

    doublings: int
    """From a Hometown's start to the ending."""
    start: int
    ending: int
    pairs: int
    """How many pairs of PCs must reach the ending, or 0 for all. An evening has too few payments for 10 or 15."""


FITS = {
    1: Fit(doublings=8, start=2, ending=10, pairs=0),
    2: Fit(doublings=4, start=1, ending=10, pairs=0),
    3: Fit(doublings=2, start=3, ending=6, pairs=0),
    4: Fit(doublings=2, start=4, ending=6, pairs=3),
    5: Fit(doublings=1, start=4, ending=5, pairs=8),
    6: Fit(doublings=1, start=4, ending=5, pairs=9),
}


class PaceSet(Event):
    """The starts and the ending were fitted to the rolls that are left, or put back."""

    pace: Pace
    ending: Social
    far: Length | None = None


def coming_pace(campaign: Campaign) -> Pace:
    """Return the starts that the `one-evening` setting asks for, with the ending that goes with them."""
    settings, pace = campaign.one(WastesSettings), campaign.one(Pace)
    usual = _usual_pace(campaign)
    if not settings.one_evening:
        return usual if pace.pcs or (not pace.rolls and usual.is_metric != pace.is_metric) else pace
    size = min(len(living_pcs(campaign)), max(FITS)) if party_pairs(campaign) else 2
    size = size if living_pcs(campaign) else pace.pcs or size
    fit = FITS[size]
    far = settings.ending_distance if settings.ending_distance != pace.far else usual.far
    start, rolls = far.times(Fraction(1, 2**fit.doublings)), pace.rolls or EVENING
    start = start.but(amount=Fraction(ceil(start.amount))) if size == 1 and start.amount > 1 else start
    return Pace(pcs=size, distance=start, social=fit.start, pairs=fit.pairs, apart=fit.ending, rolls=rolls)


def _usual_pace(campaign: Campaign) -> Pace:
    """Return the starts of a game of full length: in kilometres, if all that anyone has chosen is metric."""
    ending, towns = campaign.one(WastesSettings).ending_distance, campaign.all(Hometown)
    chosen = [ending] if ending != campaign.one(Pace).far else [each.distance for each in towns if not each.suggested]
    if chosen and all(each.is_metric for each in chosen):
        return Pace(distance=parse_length(USUAL_DISTANCES[1]), far=parse_length(ENDS_FAR_METRIC))
    return Pace()


def fit_to_the_table(table: Table) -> None:
    """After a change of cast or of set-up, fit again. What play has moved, or someone chose, is left as it is."""
    now = table.untracked
    changes = (
        isinstance(e, _CHANGES_THE_FIT) or (isinstance(e, DistanceChanged) and e.cause == "set-up") for e in table.told
    )
    if any(changes) and not now.one(Ending).offered and ((new := coming_pace(now)) != now.one(Pace) or new.rolls):
        _refit(table, new)


def end_sooner(table: Table) -> None:
    """Halve the rolls that are left, whatever ending was chosen."""
    table.require_gm()
    require_in_play(table)
    before, settings = progress(table), table.one(WastesSettings)
    pace = table.put(table.one(Pace).but(far=settings.ending_distance, apart=settings.ending_social))
    _refit(table, pace.but(rolls=table.one(Counters).rolls + before.rolls_left // 2))
    require(
        progress(table).rolls_left < before.rolls_left, _("The ending is as near as it can be. It can be called now.")
    )


def _refit(table: Table, new: Pace) -> None:
    settings, old = table.untracked.one(WastesSettings), table.untracked.one(Pace)
    table.put(new)
    moved = [each for each in table.all(Hometown) if each.suggested and each.distance != new.distance]
    for town in moved:
        table.put(town.but(distance=new.distance))
    own_far, own_apart = settings.ending_distance != old.far, settings.ending_social != old.apart
    if new.rolls:
        payments = max(round((new.rolls - table.one(Counters).rolls) * _PAYMENTS_A_ROLL), _LEAST_PAYMENTS)
        apart, pairs = _social_ending(table.untracked, new, payments, settings.ending_social if own_apart else 0)
        far = new.far if own_far else _physical_ending(table.untracked, new.far, payments)
        new = table.put(new.but(far=far, apart=new.apart if own_apart else apart, pairs=pairs))
    settings = settings if own_far else settings.but(ending_distance=new.far)
    settings = table.put(settings if own_apart else settings.but(ending_social=new.apart))
    if new != old:
        table.tell(PaceSet(pace=new, ending=settings.ending_social, far=settings.ending_distance))
    for town in moved:
        table.tell(HometownMoved(hometown=town.id, name=town.name, old=town.distance, new=new.distance, cause="set-up"))


def _physical_ending(campaign: Campaign, usual: Length, payments: int) -> Length:
    """Return the usual ending or, if that is too many doublings away, the farthest round figure that is not."""
    figures = (Fraction(step * 10**12, 10**power) for power in count() for step in (5, 2, 1))
    lower = (usual.but(amount=each) for each in figures if each < usual.amount)
    while sum(doublings_to(campaign, usual)) > payments:
        usual = next(lower)
    return usual


def _social_ending(campaign: Campaign, pace: Pace, payments: int, chosen: int) -> tuple[int, int]:
    """Return the ending and how many pairs it needs: the usual ones if they fit, and else the nearest that do."""

    def misfit(ending: tuple[int, int]) -> tuple[int, int, int]:
        steps = sum(steps_to(campaign, *ending))
        return max(steps - payments, payments * 2 // 3 - steps, 0), abs(ending[0] - pace.apart), ending[1] != pace.pairs

    counts = (0, *range(len(steps_to(campaign, 1, 0)) - 1, 0, -1))
    usual = (chosen or pace.apart, pace.pairs)
    return min(
        [usual, *((apart, pairs) for apart in ([chosen] if chosen else range(2, 11)) for pairs in counts)], key=misfit
    )
