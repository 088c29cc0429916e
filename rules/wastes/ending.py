"""How near the Wastes is to its one ending."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.campaign import Campaign
from rules.common.sessions import Ending
from rules.lengths.length import Length
from rules.log import Event
from rules.table import Table
from rules.wastes.state import ENDS_AT, Hometown, Pace, WastesSettings, party_pairs

_ROLLS_A_PAYMENT = Fraction(12, 5)
"""A roll leaves 5/6 of a point to pay, on average over both stats, and half of the rolls are of each kind."""
_WAIT_FOR_THE_OTHER = Fraction(1, 2)
"""The kind with fewer payments left sometimes finishes last. This is fitted to `benchmarks.ending`."""


class EndingReached(Event):
    """Every Hometown is far off, and the PCs are as far apart as the ending needs."""

    some_still_close: bool = False


@dataclass(frozen=True)
class Progress:
    """How many Hometowns and pairs of PCs are as far as the ending needs."""

    hometowns_far: int
    hometowns: int
    pairs_far: int
    pairs: int
    """How many it needs, which in one evening may not be all."""
    doublings_left: int = 0
    steps_left: int = 0
    """The fewest payments that would reach it: physical, and social."""

    @property
    def reached(self) -> bool:
        return 0 < self.hometowns == self.hometowns_far and self.pairs == self.pairs_far

    @property
    def rolls_left(self) -> int:
        """About how many rolls those payments take, if every point is paid for and half the rolls are social."""
        fewer, more = sorted((self.doublings_left, self.steps_left))
        return round(_ROLLS_A_PAYMENT * more + _WAIT_FOR_THE_OTHER * fewer)


def doublings_to(campaign: Campaign, far: Length) -> Iterator[int]:
    """Yield how many doublings each Hometown is short of a distance."""
    return ((ceil(far.metres / town.distance.metres) - 1).bit_length() for town in campaign.all(Hometown))


def steps_to(campaign: Campaign, apart: int, pairs: int) -> list[int]:
    """Return how many points short of a distance the farthest pairs of PCs are or, given 0, all of them."""
    return sorted(max(apart - distance, 0) for _, _, distance in party_pairs(campaign))[: pairs or None]


def progress(campaign: Campaign) -> Progress:
    """Measure the way to the ending."""
    settings = campaign.one(WastesSettings)
    towns = list(doublings_to(campaign, settings.ending_distance))
    pairs = steps_to(campaign, settings.ending_social, campaign.one(Pace).pairs)
    return Progress(towns.count(0), len(towns), pairs.count(0), len(pairs), sum(towns), sum(pairs))


def offer_ending(table: Table) -> None:
    """Say that the ending has been reached, the first time that it is."""
    now = table.untracked
    ending = now.one(Ending)
    over = ending.offered or ending.called
    if not (over or any(doublings_to(now, now.one(WastesSettings).ending_distance))) and progress(now).reached:
        table.put(ending.but(offered=True))
        table.tell(EndingReached(some_still_close=any(steps_to(now, ENDS_AT, 0))))
