"""The Haunted Everyday as diagrams."""

from collections.abc import Sequence
from itertools import permutations

from bot.maps import diagrams
from bot.maps.inks import NIGHT
from bot.maps.reading.reader import Earlier, Histories, MapReader, old_number, pair_series, portrait_of
from bot.maps.reading.subjects import Figure, Subject
from rules.campaign import Campaign
from rules.haunted.distances import Distance, Gap, gap_between
from rules.haunted.sheet import Sheet, Wound, held
from rules.people import living_pcs
from rules.secrets import for_players

_MOST_HELD = 100_000
"""Far beyond any play. An imported log may claim a count that would not fit in memory."""


class HauntedMaps(MapReader):
    """One map, of the Distances that the PCs hold."""

    views = {"distances": diagrams.HauntedMap}
    shows_npcs = False

    def figures(self, view: Campaign) -> dict[Subject, Figure]:
        ways = permutations((pc.id for pc in living_pcs(view)), 2)
        return {Subject(0, *way): gap_between(view, *way).count for way in ways}

    def figure(self, view: Campaign, subject: Subject) -> Figure:
        return gap_between(view, subject.one, subject.other).count

    def pair_record(self, subject: Subject, figure: int) -> Gap:
        held = (Distance(id=0),) * min(figure, _MOST_HELD)
        return Gap.model_construct(holder=subject.one, about=subject.other, distances=held)

    def maps(self, view: Campaign, npcs: Sequence[int], earlier: Earlier, centre: int = 0) -> tuple[diagrams.Map, ...]:
        return (_distances(for_players(view), earlier, centre),)

    def chart(self, view: Campaign, histories: Histories, first_session: int) -> diagrams.Chart:
        panel = diagrams.Panel("Distances held", "linear", pair_series(view, histories))
        return diagrams.Chart(NIGHT, "→", (panel,), first_session)


def _distances(view: Campaign, earlier: Earlier, centre: int) -> diagrams.HauntedMap:
    pcs = tuple(
        diagrams.HauntedPC(
            pc.id,
            pc.name,
            sheet.satisfaction if (sheet := view.find(Sheet, pc.id)) else 0,
            len(held(view, Wound, pc.id)),
            pc.status == "away",
            portrait_of(view, pc.id),
        )
        for pc in living_pcs(view)
    )
    ways = [way for way in permutations((pc.id for pc in pcs), 2) if not centre or centre in way]
    counts = ((way, gap_between(view, *way).count) for way in ways)
    distances = tuple(diagrams.Distance(*way, now, old_number(earlier, Subject(0, *way), now)) for way, now in counts)
    return diagrams.HauntedMap(pcs, distances, centre or None)
