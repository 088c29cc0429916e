"""Fitting the starts and the ending to one evening. `python -m benchmarks.ending` measures how long each fit takes."""

from fractions import Fraction
from typing import NamedTuple

from rules.campaign import Campaign
from rules.log import Event
from rules.people import Person, living_pcs
from rules.table import Table
from rules.wastes.state import ENDS_AT, Hometown, HometownMoved, Pace, Social, WastesSettings


class Fit(NamedTuple):
    """One evening for one size of table."""

    doublings: int
    """From a Hometown's start to the ending."""
    start: int
    ending: int
    pairs: int
    """How many pairs of PCs must reach the ending, or 0 for all. An evening has too few payments for 10 or 15."""


FITS = {
    2: Fit(doublings=4, start=1, ending=10, pairs=0),
    3: Fit(doublings=2, start=3, ending=6, pairs=0),
    4: Fit(doublings=2, start=4, ending=6, pairs=3),
    5: Fit(doublings=1, start=4, ending=5, pairs=8),
    6: Fit(doublings=1, start=4, ending=5, pairs=9),
}


class PaceSet(Event):
    """The starts and the ending were fitted to one evening, or put back."""

    pace: Pace
    ending: Social


def coming_pace(campaign: Campaign) -> Pace:
    """Return the starts that the `one-evening` setting asks for. Until the first roll they follow the number of PCs."""
    settings, pace = campaign.one(WastesSettings), campaign.one(Pace)
    if not settings.one_evening:
        return Pace() if pace.pcs else pace
    if pace.pcs and any(person.has_rolled for person in campaign.all(Person)):
        return pace
    fit = FITS[size := min(max(len(living_pcs(campaign)), min(FITS)), max(FITS))]
    distance = settings.ending_distance.times(Fraction(1, 2**fit.doublings))
    return Pace(pcs=size, distance=distance, social=fit.start, pairs=fit.pairs)


def fit_to_the_table(table: Table) -> None:
    """Bring the starts and the ending up to date. A distance or an ending that someone chose is left as it is."""
    now = table.untracked
    settings, old, new = now.one(WastesSettings), now.one(Pace), coming_pace(now)
    if new == old:
        return
    if settings.ending_social == _ending_of(old):
        settings = table.put(settings.but(ending_social=_ending_of(new)))
    table.tell(PaceSet(pace=table.put(new), ending=settings.ending_social))
    for town in now.all(Hometown):
        if town.suggested and town.distance != new.distance:
            table.put(town.but(distance=new.distance))
            table.tell(
                HometownMoved(hometown=town.id, name=town.name, old=town.distance, new=new.distance, cause="set-up")
            )


def _ending_of(pace: Pace) -> int:
    return FITS[pace.pcs].ending if pace.pcs in FITS else ENDS_AT
