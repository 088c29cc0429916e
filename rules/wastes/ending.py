"""How near the Wastes is to its one ending."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.campaign import Campaign
from rules.common.sessions import Ending
from rules.log import Event
from rules.table import Table
from rules.wastes.state import Hometown, Pace, WastesSettings, pc_pairs

_ROLLS_A_PAYMENT = Fraction(12, 5)
"""A roll leaves 5/6 of a point to pay, on average over both stats, and half of the rolls are of each kind."""
_WAIT_FOR_THE_OTHER = Fraction(1, 2)
"""The kind with fewer payments left sometimes finishes last. This is fitted to `benchmarks.ending`."""


class EndingReached(Event):
    """Every Hometown is far off and the PCs are indifferent to each other, or worse."""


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


def _doublings_left(campaign: Campaign) -> Iterator[int]:
    far = campaign.one(WastesSettings).ending_distance.metres
    return ((ceil(far / town.distance.metres) - 1).bit_length() for town in campaign.all(Hometown))


def progress(campaign: Campaign) -> Progress:
    """Measure the way to the ending."""
    towns, apart = list(_doublings_left(campaign)), campaign.one(WastesSettings).ending_social
    pairs = sorted(max(apart - distance, 0) for _, _, distance in pc_pairs(campaign))
    pairs = pairs[: campaign.one(Pace).pairs or None]
    return Progress(towns.count(0), len(towns), pairs.count(0), len(pairs), sum(towns), sum(pairs))


def offer_ending(table: Table) -> None:
    """Say that the ending has been reached, the first time that it is."""
    now = table.untracked
    ending = now.one(Ending)
    if not (ending.offered or ending.called) and not any(_doublings_left(now)) and progress(now).reached:
        table.put(ending.but(offered=True))
        table.tell(EndingReached())
