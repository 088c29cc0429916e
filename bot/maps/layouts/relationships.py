"""The Wastes relationship map: the PCs, the NPCs who matter most, and each pair's number."""

from collections.abc import Sequence

from bot.maps.diagrams import Pair, Person, RelationshipMap
from bot.maps.figures import has_changed
from bot.maps.geometry import MIDDLE, square, towards
from bot.maps.inks import DUNES
from bot.maps.layouts import bands, spacing
from bot.maps.layouts.routes import Route
from bot.maps.names import Names
from bot.maps.picture import LeftOut
from bot.maps.seating import MOST_NPCS, MOST_PCS, Seating
from bot.maps.sheet import Sheet

_MOST_PAIRS, _MOST_PEOPLE_WITH_NPCS = 21, 9
_PAIRS_IN_A_CROWD = 14
_ALONG = [(abs(step) / 2, 0.5 + step * 0.045) for step in sorted(range(-8, 9), key=abs)]


def seated(diagram: RelationshipMap) -> list[int]:
    """The PCs who are drawn."""
    return sorted(person.id for person in diagram.people if not person.npc)[:MOST_PCS]


def lay_out(diagram: RelationshipMap, names: Names, seating: Seating, npcs: Sequence[int]) -> Sheet:
    """Lay out the map, with as many of `npcs` as there is room for, from the first."""
    sheet = Sheet(DUNES, names)
    people = {person.id: person for person in diagram.people}
    pcs = seated(diagram)
    room = min(MOST_NPCS, len(spacing.npc_bearings(seating)), max(_MOST_PEOPLE_WITH_NPCS - seating.size, 0))
    bearings = {npc: way for npc, way in spacing.seat_npcs(npcs[:room], seating).items() if npc in people}
    shown = {*pcs, *bearings}
    pairs = sorted((pair for pair in diagram.pairs if pair.one in shown and pair.other in shown), key=_ends)
    party = [pair for pair in pairs if pair.one in pcs and pair.other in pcs]
    outside = {npc: [pair for pair in pairs if npc in _ends(pair) and {*_ends(pair)} & {*pcs}] for npc in bearings}

    places = spacing.space_pcs(pcs, party, seating)
    for pc, place in places.items():
        bands.stand(sheet, people[pc], place)
    for npc, bearing in bearings.items():
        numbers = [pair.number for pair in outside[npc]]
        bands.stand(sheet, people[npc], spacing.space_npc(bearing, numbers, list(places.values())))

    chosen = _choose(pairs, party, list(outside.values()))
    routes = {pair: _route(sheet, pair) for pair in chosen}
    for route in routes.values():
        sheet.keep_clear(*route.points[::2] if route.bow else route.points)
    named = {one for one in sheet.places if _name(sheet, people[one])}
    # A changed number is the widest, and so has the fewest places to go.
    chosen.sort(key=lambda pair: not has_changed(pair.number, pair.old_number))
    numbered = [pair for pair in chosen if _number(sheet, pair, routes[pair])]
    for pair in sorted(numbered, key=lambda pair: -pair.number):
        sheet.lines.append(bands.line(routes[pair].points, pair.number))

    unnamed = tuple(person.name for person in diagram.people if person.id not in named)
    note = "How far we have drifted" if diagram.people else "Nobody here yet"
    sheet.head("Between us", note, LeftOut(people=unnamed, pairs=len(pairs) - len(numbered)))
    bands.write_key(sheet)
    return sheet


def _ends(pair: Pair) -> tuple[int, int]:
    return min(pair.one, pair.other), max(pair.one, pair.other)


def _most_telling(pairs: Sequence[Pair], count: int) -> list[Pair]:
    return sorted(pairs, key=lambda pair: (not has_changed(pair.number, pair.old_number), pair.number))[:count]


def _choose(pairs: Sequence[Pair], party: Sequence[Pair], outside: Sequence[Sequence[Pair]]) -> list[Pair]:
    """The party's own pairs come first, then a share for each NPC, then whatever else there is room for."""
    if len(party) > _MOST_PAIRS:
        # Among equals, neighbours first: that goes round the circle, rather than fanning out from the first PC.
        seats = {one: seat for seat, one in enumerate(sorted({one for pair in party for one in _ends(pair)}))}
        neighbours_first = sorted(party, key=lambda pair: abs(seats[pair.one] - seats[pair.other]))
        return sorted(_most_telling(neighbours_first, _PAIRS_IN_A_CROWD), key=_ends)
    chosen = list(party)
    share = max((_MOST_PAIRS - len(chosen)) // max(len(outside), 1), 1)
    for theirs in outside:
        chosen += _most_telling(theirs, share)
    chosen += _most_telling([pair for pair in pairs if pair not in chosen], max(_MOST_PAIRS - len(chosen), 0))
    # In an order that does not depend on the numbers, so that one change does not shuffle where the rest are put.
    return sorted(chosen, key=lambda pair: (pair not in party, _ends(pair)))


def _name(sheet: Sheet, person: Person) -> bool:
    place = sheet.places[person.id]
    outwards = towards(MIDDLE, place) or -1j
    return sheet.write_beside(
        bands.name_cards(person, sheet.names, len(sheet.places)), square(place, bands.PERSON), outwards
    )


def _route(sheet: Sheet, pair: Pair) -> Route:
    start, end = (sheet.places[one] for one in _ends(pair))
    return Route.between(start, end, sheet.places.values())


def _number(sheet: Sheet, pair: Pair, route: Route) -> bool:
    on_the_line = [(cost, route.at(along)) for cost, along in _ALONG]
    # Between two who stand very close, a number may have to hang from the side of the line.
    side = towards(route.start, route.end) * 17j
    beside_it = [(cost, centre + shift) for cost, centre in on_the_line for shift in (side, -side)]
    for brief in (False, True):
        label = bands.badge(pair, brief=brief)
        if centre := sheet.best_spot(label, on_the_line) or sheet.best_spot(label, beside_it):
            sheet.write(label, centre)
            return True
    return False
