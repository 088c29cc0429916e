"""The Haunted Everyday as diagrams."""

from collections.abc import Sequence
from itertools import chain
from typing import cast

from bot.language import said
from bot.maps import diagrams
from bot.maps.inks import NIGHT
from bot.maps.reading.past import Past
from bot.maps.reading.reader import Figures, Histories, MapReader, old_number, pair_series, portrait_of
from rules.campaign import Campaign
from rules.common.distances import DistanceKey, Figure
from rules.haunted.arrival import Built
from rules.haunted.distances import Distance, Gap, gap_between, ways
from rules.haunted.satisfaction import SatisfactionChanged
from rules.haunted.sheet import Sheet, Wound, held
from rules.haunted.sheet_events import WoundChanged
from rules.log import Event
from rules.messages import _
from rules.people import Person, living_pcs
from rules.secrets import for_players

_MOST_HELD = 100_000
"""Far beyond any play. An imported log may claim a count that would not fit in memory."""


class HauntedMaps(MapReader):
    """One map, of the Distances that the PCs hold."""

    views = {"distances": diagrams.HauntedMap}
    shows_npcs = False
    replayed = (Built, SatisfactionChanged, WoundChanged)

    def figures(self, view: Campaign) -> dict[DistanceKey, Figure]:
        return {DistanceKey(0, *way): gap_between(view, *way).count for way in ways(view)}

    def figure(self, view: Campaign, key: DistanceKey) -> Figure:
        return gap_between(view, key.one, key.other).count

    def move(self, past: Past, key: DistanceKey, figure: Figure) -> None:
        held = (Distance(id=0),) * min(cast("int", figure), _MOST_HELD)
        past.put(Gap.model_construct(holder=key.one, about=key.other, distances=held))

    def replay(self, past: Past, event: Event, *, secret: bool) -> None:
        match event:
            case Built():
                past.put(Sheet(id=event.pc, build=event.build))
            case SatisfactionChanged():
                past.amend(Sheet, event.pc, satisfaction=event.new)
            case WoundChanged(cleared=True):
                past.drop(Wound, event.wound.id)
            case WoundChanged():
                past.put(event.wound)

    def maps(self, view: Campaign, npcs: Sequence[int], earlier: Figures, centre: int = 0) -> tuple[diagrams.Map, ...]:
        return (_distances(for_players(view), earlier, centre),)

    def chart(self, view: Campaign, histories: Histories, first_session: int) -> diagrams.Chart:
        panel = diagrams.Panel(said(_("Distances held")), "linear", pair_series(view, histories))
        return diagrams.Chart(NIGHT, "→", (panel,), first_session)


def _distances(view: Campaign, earlier: Figures, centre: int) -> diagrams.HauntedMap:
    pcs = tuple(
        diagrams.HauntedPC(
            pc.id,
            pc.name,
            sheet.satisfaction if (sheet := view.find(Sheet, pc.id)) else 0,
            len(held(view, Wound, pc.id)),
            pc.status == "away",
            portrait_of(view, pc.id),
            pc.npc,
        )
        for pc in [
            view.get(Person, each) for each in sorted({*(each.id for each in living_pcs(view)), *chain(*ways(view))})
        ]
    )
    counts = ((way, gap_between(view, *way).count) for way in ways(view) if not centre or centre in way)
    distances = tuple(
        diagrams.Distance(*way, now, old_number(earlier, DistanceKey(0, *way), now)) for way, now in counts
    )
    return diagrams.HauntedMap(pcs, distances, centre or None)
