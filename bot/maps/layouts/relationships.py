"""The Wastes relationship map: a numbered line between each two PCs, and to each NPC who has drifted."""

from collections.abc import Collection, Sequence

from bot.maps.canvas import Canvas
from bot.maps.diagrams import Pair, Person, RelationshipMap
from bot.maps.figures import has_changed
from bot.maps.geometry import MIDDLE, square, towards
from bot.maps.inks import DUNES
from bot.maps.layouts import bands, spacing
from bot.maps.layouts.curves import Curve
from bot.maps.names import Names
from bot.maps.rendering import LeftOut
from bot.maps.seating import MOST_PCS, Seating
from rules.messages import _

_MOST_LINES, _MOST_PEOPLE = 10, 7
_ALONG = [(abs(step) / 2, 0.5 + step * 0.045) for step in sorted(range(-8, 9), key=abs)]


def seated(diagram: RelationshipMap) -> list[int]:
    """The PCs who are drawn."""
    return sorted(person.id for person in diagram.people if not person.npc)[:MOST_PCS]


def drifted_npcs(diagram: RelationshipMap) -> list[int]:
    """The NPCs who have a line to draw, in the order in which they matter."""
    drifted = {one for pair in diagram.pairs if pair.moved for one in _ends(pair)}
    return [person.id for person in diagram.people if person.npc and person.id in drifted]


def left_out(diagram: RelationshipMap, shown: Collection[int], pairs: int = 0) -> LeftOut:
    """Who had no room. An NPC who is known never to have drifted is not missed."""
    still = {one for pair in diagram.pairs for one in _ends(pair)} - {*drifted_npcs(diagram)}
    missed = (each for each in diagram.people if each.id not in shown and not (each.npc and each.id in still))
    return LeftOut(people=tuple(person.name for person in missed), pairs=pairs)


def lay_out(diagram: RelationshipMap, names: Names, seating: Seating, npcs: Sequence[int]) -> Canvas | None:
    """Lay out the map with `npcs`, or return None unless every name fits and every number is on its own line alone."""
    if seating.size + len(npcs) > _MOST_PEOPLE or len(npcs) > len(spacing.npc_bearings(seating)):
        return None
    canvas = Canvas(DUNES, names)
    people = {person.id: person for person in diagram.people}
    pcs = seated(diagram)
    bearings = {npc: way for npc, way in spacing.seat_npcs(npcs, seating).items() if npc in people}
    shown = {*pcs, *bearings}
    pairs = sorted((pair for pair in diagram.pairs if pair.moved and shown.issuperset(_ends(pair))), key=_ends)
    if len(pairs) > _MOST_LINES:
        return None
    party = [pair for pair in pairs if pair.one in pcs and pair.other in pcs]

    places = spacing.space_pcs(pcs, party, seating)
    for pc, place in places.items():
        bands.stand(canvas, people[pc], place)
    for npc, bearing in bearings.items():
        numbers = [pair.number for pair in pairs if npc in _ends(pair)]
        bands.stand(canvas, people[npc], spacing.space_npc(bearing, numbers, list(places.values())))

    curves = {pair: _curve(canvas, pair) for pair in pairs}
    for curve in curves.values():
        canvas.keep_clear(*curve.points)
    # A changed number is the widest, and so has the fewest places to go.
    widest_first = sorted(pairs, key=lambda pair: not has_changed(pair.number, pair.old_number))
    if not all(_number(canvas, pair, curves) for pair in widest_first):
        return None
    if not all(_name(canvas, people[one]) for one in canvas.places):
        return None
    for pair in sorted(pairs, key=lambda pair: -pair.number):
        canvas.lines.append(bands.line(curves[pair].points, pair.number))

    note = _("How far we have drifted") if diagram.people else _("Nobody here yet")
    if not all(pair.moved for pair in diagram.pairs):
        note = _("An NPC’s line appears once it has moved")
    canvas.head(_("Between us"), note, left_out(diagram, shown))
    bands.write_key(canvas)
    return canvas


def _ends(pair: Pair) -> tuple[int, int]:
    return min(pair.one, pair.other), max(pair.one, pair.other)


def _name(canvas: Canvas, person: Person) -> bool:
    place = canvas.places[person.id]
    outwards = towards(MIDDLE, place) or -1j
    return canvas.write_beside(
        bands.name_cards(person, canvas.names, len(canvas.places)), square(place, bands.radius_of(person)), outwards
    )


def _curve(canvas: Canvas, pair: Pair) -> Curve:
    start, end = (canvas.places[one] for one in _ends(pair))
    return Curve.between(start, end, canvas.places.values())


def _number(canvas: Canvas, pair: Pair, curves: dict[Pair, Curve]) -> bool:
    others = [curve.points for each, curve in curves.items() if each != pair]
    for brief in (False, True):
        label = bands.badge(pair, brief=brief)
        spots = ((cost, curves[pair].at(along)) for cost, along in _ALONG)
        if centre := canvas.best_spot(label, spots, off=others):
            canvas.write(label, centre)
            return True
    return False
