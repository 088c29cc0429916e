"""How near the Wastes is to its one ending."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.campaign import Campaign
from rules.common.sessions import Ending
from rules.log import Event
from rules.table import Table
from rules.wastes.state import Hometown, WastesSettings, pc_pairs


class EndingReached(Event):
    """Every Hometown is far off and every pair of PCs is indifferent, or worse."""


@dataclass(frozen=True)
class Progress:
    """How many Hometowns and pairs of PCs are as far as the ending needs."""

    hometowns_far: int
    hometowns: int
    pairs_far: int
    pairs: int

    @property
    def reached(self) -> bool:
        return 0 < self.hometowns == self.hometowns_far and self.pairs == self.pairs_far


def _hometowns_far(campaign: Campaign) -> Iterator[bool]:
    far = campaign.one(WastesSettings).ending_distance.metres
    return (town.distance.metres >= far for town in campaign.all(Hometown))


def progress(campaign: Campaign) -> Progress:
    """Measure the way to the ending."""
    towns, apart = list(_hometowns_far(campaign)), campaign.one(WastesSettings).ending_social
    pairs = [distance >= apart for _, _, distance in pc_pairs(campaign)]
    return Progress(sum(towns), len(towns), sum(pairs), len(pairs))


def offer_ending(table: Table) -> None:
    """Say that the ending has been reached, the first time that it is."""
    now = table.untracked
    ending = now.one(Ending)
    if not (ending.offered or ending.called) and all(_hometowns_far(now)) and progress(now).reached:
        table.put(ending.but(offered=True))
        table.tell(EndingReached())
