"""The Wastes as diagrams."""

from collections.abc import Sequence
from itertools import combinations

from bot.language import said
from bot.maps import diagrams
from bot.maps.inks import PAPER
from bot.maps.reading.past import Past
from bot.maps.reading.reader import Figures, Histories, MapReader, old_number, pair_series, portrait_of
from bot.maps.seating import MOST_NPCS
from rules.campaign import Campaign, Record
from rules.common.distances import DistanceKey, Drift, Figure
from rules.common.epilogue import CostlyRoll
from rules.common.pictures import Picture
from rules.common.props import PropRevealed
from rules.common.rolls import OpenRoll
from rules.lengths.length import Length
from rules.lengths.units import UNITS
from rules.log import Event
from rules.messages import Message, _
from rules.people import Person, living_pcs
from rules.props import in_play
from rules.secrets import for_players
from rules.wastes.places import Place, PlaceAdded
from rules.wastes.roll import SpaceRoll
from rules.wastes.state import (
    Hometown,
    HometownAdded,
    HometownRemoved,
    Pace,
    Pair,
    Site,
    Stranger,
    WastesSettings,
    pair_key,
    party_pairs,
    social_distance,
)
from rules.wastes.stragglers import PushedApart, Rejoined, Straggler, stragglers


class WastesMaps(MapReader):
    """A map of the Hometowns, and one of the people."""

    views = {"hometowns": diagrams.HometownMap, "relationships": diagrams.RelationshipMap}
    shows_npcs = True
    replayed = (HometownAdded, HometownRemoved, PushedApart, Rejoined)
    arrivals = (HometownAdded,)

    def figures(self, view: Campaign) -> dict[DistanceKey, Figure]:
        towns: dict[DistanceKey, Figure] = {DistanceKey(town.id): town.distance for town in view.all(Hometown)}
        return towns | {pair_key(one.id, other.id): distance for one, other, distance in party_pairs(view)}

    def figure(self, view: Campaign, key: DistanceKey) -> Figure:
        if key.site:
            return view.get(Hometown, key.site).distance
        return social_distance(view, key.one, key.other)

    def move(self, past: Past, key: DistanceKey, figure: Figure) -> None:
        if isinstance(figure, int):
            past.put(Pair(first=key.one, second=key.other, distance=figure))
        else:
            for kind in (Hometown, Place):
                past.amend(kind, key.site, distance=figure)

    def replay(self, past: Past, event: Event, *, secret: bool) -> None:
        def start(site: int, given: Length) -> Figure:
            return past.starts.get(DistanceKey(site), given)

        match event:
            case HometownAdded(hometown=town):
                added = past.today.find(Hometown, town) or Hometown(id=town, name=event.name, distance=event.distance)
                past.put(added.but(distance=start(town, event.distance)))
            case PushedApart():
                past.put(Straggler(id=event.person, distance=event.distance))
            case Rejoined():
                past.drop(Straggler, event.person)
            case HometownRemoved():
                past.drop(Hometown, event.hometown)
            case PlaceAdded() | PropRevealed() if not past.find(Place, event.prop):  # A player's export has no adding.
                if place := past.today.find(Place, event.prop):
                    distance = start(place.id, getattr(event, "distance", place.distance))
                    past.put(place.but(hidden=secret, removed=False, distance=distance))

    def besides(self, view: Campaign) -> dict[DistanceKey, Figure]:
        pairs = (each.key for each in view.all(Drift) if not each.site)
        with_npcs = (key for key in pairs if any(view.get(Person, end).npc for end in key[1:]))
        places: dict[DistanceKey, Figure] = {DistanceKey(each.id): each.distance for each in in_play(view, Place)}
        return places | {key: social_distance(view, key.one, key.other) for key in with_npcs}

    def constants(self, today: Campaign) -> list[Record]:
        return [*today.all(Pace), *today.all(Stranger)]

    def summary(self, roll: OpenRoll) -> CostlyRoll | None:
        if not (isinstance(roll, SpaceRoll) and roll.payments):
            return None
        return CostlyRoll(pc=roll.pc, stat=roll.aim.stat, dice=roll.dice, result=roll.raw, cost=len(roll.payments))

    def nearness(self, view: Campaign, npc: int) -> int:
        return min((social_distance(view, npc, pc.id) for pc in living_pcs(view)), default=0)

    def maps(self, view: Campaign, npcs: Sequence[int], earlier: Figures, centre: int = 0) -> tuple[diagrams.Map, ...]:
        view = for_players(view)
        between = _relationships(view, npcs, earlier, centre)
        return (between,) if centre else (_hometowns(view, earlier), between)

    def chart(self, view: Campaign, histories: Histories, first_session: int) -> diagrams.Chart:
        settings, pairs = view.one(WastesSettings), pair_series(view, histories)
        unit = UNITS[settings.ending_distance.unit]
        towns = tuple(
            diagrams.Series(
                view.get(Hometown, key.site).name,
                tuple(
                    each.metres / unit.metres if isinstance(each, Length) and each.amount else None for each in figures
                ),
            )
            for key, figures in histories.items()
            if key.site
        )
        unit_name = said(Message(unit.templates[0], (("n", ""),), unit.templates[1], 2)).strip()
        panels = (
            diagrams.Panel(
                said(_("Hometowns, in {unit}", unit=unit_name)), "log", towns, settings.ending_distance.amount
            ),
            diagrams.Panel(said(_("Between the PCs")), "linear", pairs, settings.ending_social),
        )
        return diagrams.Chart(PAPER, "&", panels if pairs else panels[:1], first_session)


def in_unit_of(town: Site, length: Length) -> Length:
    """Return a length in the unit that a Hometown's distance is kept in."""
    return Length(amount=length.metres / UNITS[town.distance.unit].metres, unit=town.distance.unit)


def _hometowns(view: Campaign, earlier: Figures) -> diagrams.HometownMap:
    ending = view.one(WastesSettings).ending_distance

    def drawn(site: Site) -> diagrams.Hometown:
        label, old = said(site.distance), said(earlier.get(DistanceKey(site.id), site.distance))
        was = None if old == label else old
        own_unit = isinstance(site, Hometown) and site.distance.unit != ending.unit
        own_ending = said(in_unit_of(site, ending)) if own_unit else None
        image = (picture := view.find(Picture, site.id)) and picture.image
        drawing = diagrams.Drawing(image.id, image.width, image.height) if image else None
        symbol = site.symbol if isinstance(site, Hometown) else "village"
        return diagrams.Hometown(site.id, site.name, site.distance.metres, label, was, own_ending, drawing, symbol)

    towns, places = tuple(map(drawn, view.all(Hometown))), tuple(map(drawn, in_play(view, Place)))
    people = tuple(
        diagrams.Hometown(each.id, each.name, far.metres, said(far), symbol="person") for each, far in stragglers(view)
    )
    return diagrams.HometownMap(towns, ending.metres, said(ending), places, people)


def _relationships(view: Campaign, order: Sequence[int], earlier: Figures, centre: int) -> diagrams.RelationshipMap:
    pcs, npcs = living_pcs(view), [npc for each in order if (npc := view.find(Person, each)) and npc.living]
    if centre:
        ends = [(centre, each.id) for each in (*pcs, *npcs) if each.id != centre]
    else:
        cast = [npc.id for npc in npcs[:MOST_NPCS]]
        ends = [(one.id, other.id) for one, other in combinations(pcs, 2)]
        ends += [(npc, pc.id) for npc in cast for pc in pcs]
        ends += [pair for pair in combinations(sorted(cast), 2) if view.find(Pair, *pair)]
    party = {pc.id for pc in pcs}

    def pair(one: int, other: int) -> diagrams.Pair:
        now = social_distance(view, one, other)
        moved = {one, other} <= party or view.find(Pair, *sorted((one, other))) is not None
        return diagrams.Pair(one, other, now, old_number(earlier, pair_key(one, other), now), moved)

    return diagrams.RelationshipMap(
        tuple(diagrams.Person(each.id, each.name, each.npc, portrait_of(view, each.id)) for each in (*pcs, *npcs)),
        tuple(pair(*each) for each in ends),
        centre or None,
    )
