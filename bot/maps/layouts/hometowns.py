"""The Wastes map: the party in the middle, and each Hometown and place at the end of its own line."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from math import log2

from bot.maps.canvas import KEY_LINE, MARGIN, Canvas
from bot.maps.diagrams import Hometown, HometownMap
from bot.maps.figures import log10, raise_powers
from bot.maps.geometry import MIDDLE, WIDTH, heading, square, towards
from bot.maps.inks import CARD, DUSK, DUST, RUST, SUN, UMBER
from bot.maps.labels import Label, Piece, inked, words
from bot.maps.layouts.index_cards import IndexCard
from bot.maps.names import Names
from bot.maps.paint.graphics import DIAMOND, SPARK, Stroke, disc, stamp
from bot.maps.paint.lettering import FIGURE, NAME, NOTE, PLAIN
from bot.maps.rendering import LeftOut
from bot.maps.seating import Seating
from bot.maps.symbols import symbol_graphics
from rules.messages import Message, _

ENDING_RADIUS = 276
MOST_LINES, MOST_NAMED = 24, 12
_DOUBLING, _EVEN_DOUBLINGS, _NEAREST, _FARTHEST = 30, 5, 62, 346
_BESIDE = 40
"""How far out to draw where the party is, so that it touches them."""
_PIN, _TOWN, _ROOMY_TOWN, _CROWD = 10, 17, 23, 8
_DRAWING_SIDES = {132: 4, 108: 7, 84: 10, 60: MOST_LINES}
"""The sizes of a drawing, each with the most Hometowns and places that it is tried for."""
# Each bearing splits a wide gap left by those before it, so a new Hometown moves no other. The top is the ending's.
_BEARINGS = [38 + 12.35 * step for step in (1, 11, 21, 15, 5, 19, 9, 3, 13, 23, 7, 17, *range(0, 24, 2))]


def radius(doublings: float) -> float:
    """How far out to draw something this many doublings beyond the ending (below 0, short of it).

    Each doubling is one even step over the stretch where most of a game is played. Outside it the steps shrink, as
    the backdrop's rings show. So the scale is the same in every picture, and one runaway Hometown squashes no other.
    """
    if doublings > 0:
        return ENDING_RADIUS + _ease(doublings, _FARTHEST - ENDING_RADIUS)
    if doublings >= -_EVEN_DOUBLINGS:
        return ENDING_RADIUS + doublings * _DOUBLING
    inner = ENDING_RADIUS - _EVEN_DOUBLINGS * _DOUBLING
    return inner - _ease(-doublings - _EVEN_DOUBLINGS, inner - _NEAREST)


def seated(diagram: HometownMap) -> list[int]:
    """The Hometowns and places that get a line. Places take only what room is left."""
    groups = (sorted(each.id for each in sites) for sites in (diagram.hometowns, diagram.people, diagram.places))
    return sorted([*chain(*groups)][:MOST_LINES])


def lay_out(diagrams: Sequence[HometownMap], names: Names, seating: Seating) -> list[Canvas]:
    """Lay out the map at one moment or several.

    The drawings are all one size: the largest that costs nobody their name and pushes the fewest labels away from
    their pins. If even the smallest costs a name, there are none.
    """

    def at_size(side: int) -> list[Canvas]:
        return [_sheet(diagram, names, seating, side, steady=len(diagrams) > 1) for diagram in diagrams]

    bare, fitting = at_size(0), []
    if any(site.drawing for diagram in diagrams for site in diagram.sites):
        for canvases in (at_size(side) for side, most in _DRAWING_SIDES.items() if seating.size <= most):
            if _unnamed(canvases) <= _unnamed(bare):
                fitting.append(canvases)
                if _leaders(canvases) <= _leaders(bare) + len(diagrams) // 4:
                    return canvases
    return min(fitting, key=_leaders, default=bare)


def _unnamed(canvases: Sequence[Canvas]) -> int:
    return sum(
        len(canvas.left_out.hometowns) + len(canvas.left_out.places) + len(canvas.left_out.people)
        for canvas in canvases
    )


def _leaders(canvases: Sequence[Canvas]) -> int:
    return sum(len(canvas.leaders) for canvas in canvases)


def _sheet(diagram: HometownMap, names: Names, seating: Seating, side: int, *, steady: bool) -> Canvas:
    """A crowd names the changed and the nearest or, to be `steady` in a time-lapse, the oldest."""
    canvas = Canvas(SUN, names)
    ids = seated(diagram)
    towns = sorted((town for town in diagram.sites if town.id in ids), key=lambda town: town.id)
    wanted = towns if steady else sorted(towns, key=lambda town: (not _has_moved(town), town.metres))
    to_name = {
        town.id for town in sorted(wanted, key=lambda town: bool(town.metres) and town in diagram.places)[:MOST_NAMED]
    }
    crowded = len(towns) > _CROWD
    sizes = {town.id: _PIN if side and town.drawing else _TOWN if crowded else _ROOMY_TOWN for town in towns}

    canvas.stand(MIDDLE, 26, disc(MIDDLE, 27, UMBER), stamp(SPARK, MIDDLE, 20, CARD))
    for town in towns:
        bearing = _BEARINGS[seating.seats[town.id] % MOST_LINES]
        out = radius(_doublings(town.metres, diagram.ending_metres)) if town.metres else _BESIDE
        canvas.places[town.id] = MIDDLE + heading(bearing) * out
        if town.id in to_name:
            canvas.taken.append(square(canvas.places[town.id], sizes[town.id]))
            canvas.keep_clear(MIDDLE, canvas.places[town.id])
    _name_the_ending(canvas, diagram)

    named = set()
    # An index card near the edge has the fewest places to go.
    for town in sorted(towns, key=lambda town: -town.metres if side else not _has_moved(town)):
        place = canvas.places[town.id]
        outwards = towards(MIDDLE, place)
        cards = _cards(town, names, side, seating.seats[town.id], crowded=crowded)
        if town.id in to_name and canvas.write_beside(cards, square(place, sizes[town.id]), outwards):
            named.add(town.id)
    for town in sorted(towns, key=lambda town: town.id in named):
        _draw_town(canvas, town, diagram, sizes[town.id], prominent=town.id in named)

    homes, places, people = (
        tuple(each.name for each in sites if each.id not in named)
        for sites in (diagram.hometowns, diagram.places, diagram.people)
    )
    canvas.head(_("The Wastes"), _progress(diagram), LeftOut(hometowns=homes, places=places, people=people))
    x = canvas.write_from((Piece(SPARK, SUN.title), *words(_("the party"), NOTE, SUN.note)), MARGIN, KEY_LINE)
    if diagram.places:
        canvas.write_from((Piece(DIAMOND, SUN.title), *words(_("a place"), NOTE, SUN.note)), x + 20, KEY_LINE)
    canvas.write_up_to(words(_("each ring is twice as far as the last"), NOTE, SUN.note), WIDTH - MARGIN, KEY_LINE)
    return canvas


def _ease(doublings: float, room: float) -> float:
    return room * doublings / (doublings + room / _DOUBLING)


def _doublings(metres: Fraction, ending: Fraction) -> float:
    return log10(Fraction(metres) / ending) * log2(10)


def _has_moved(town: Hometown) -> bool:
    return town.old_label not in (None, town.label)


def _draw_town(canvas: Canvas, town: Hometown, diagram: HometownMap, size: int, *, prominent: bool) -> None:
    place = canvas.places[town.id]
    if not prominent:
        canvas.lines.append(Stroke((MIDDLE, place), UMBER + "60", 1.5))
        canvas.symbols += [disc(place, 6, CARD), disc(place, 4, UMBER)]
        return
    ink = RUST if _has_moved(town) else UMBER
    if town in diagram.people:
        canvas.lines.append(Stroke((MIDDLE, place), ink, 3, dash=(0.1, 9)))
        canvas.symbols += [disc(place, 18, CARD), *symbol_graphics("person", place, 14, ink, CARD)]
        return
    if town in diagram.places:
        canvas.lines.append(Stroke((MIDDLE, place), ink, 4 if _has_moved(town) else 2, dash=(6, 8)))
        canvas.symbols += [
            stamp(DIAMOND, place, min(size + 2, 19), CARD),
            stamp(DIAMOND, place, min(size - 2, 14), ink),
        ]
        return
    canvas.lines.append(Stroke((MIDDLE, place), ink, 5 if _has_moved(town) else 3))
    lost = town.metres >= diagram.ending_metres
    if lost:
        # Dark ink would vanish in the dusk beyond the ring.
        ring = MIDDLE + towards(MIDDLE, place) * ENDING_RADIUS
        canvas.lines.append(Stroke((ring, place), CARD, 3))
    if size == _PIN:
        canvas.symbols += [disc(place, _PIN + 1, CARD), disc(place, _PIN - 2, ink)]
        return
    rim, ground = (CARD, DUSK) if lost else (ink, CARD)
    canvas.symbols += [disc(place, size + 2, rim), disc(place, size - 0.5, ground)]
    canvas.symbols += symbol_graphics(town.symbol, place - 1j, size * 0.7, rim, ground)


def _name_the_ending(canvas: Canvas, diagram: HometownMap) -> None:
    length = inked(canvas.names.fit(raise_powers(diagram.ending_label), FIGURE, 220), CARD)
    label = Label((words(_("the end:"), NOTE, CARD) + length,), DUSK, "#f6d9a0", pill=True)
    canvas.write(label, MIDDLE + heading(0) * ENDING_RADIUS)


def _cards(town: Hometown, names: Names, side: int, seat: int, *, crowded: bool) -> Iterator[Label]:
    moved = _has_moved(town)
    card, ink, soft = (RUST, CARD, "#ffe3cf") if moved else (CARD, UMBER, DUST)
    length = inked(names.fit(raise_powers(town.label), PLAIN, 300), ink)
    length = words(_("we are here"), PLAIN, ink) if not town.metres else length
    length += words(_("apart"), PLAIN, ink) if town.symbol == "person" else ()
    for width, in_full in ((170 if crowded else 260, True), (150, True), (150, False)):
        rows = [inked(names.fit(town.name, NAME, width), ink), length]
        if moved and town.old_label and in_full:
            rows.append(words(_("was"), NOTE, soft) + inked(names.fit(raise_powers(town.old_label), NOTE, 260), soft))
        if town.ending_label and in_full:
            ending = names.fit(raise_powers(town.ending_label), NOTE, 230)
            rows.append(words(_("the end:"), NOTE, soft) + inked(ending, soft))
        edge = "#f6d9a0" if moved else "#8a5a3c"
        if side and town.drawing:
            yield IndexCard(tuple(rows), card, edge, drawing=town.drawing, side=side, seat=seat)
        else:
            yield Label(tuple(rows), card, edge)


def _progress(diagram: HometownMap) -> Message:
    if not diagram.hometowns:
        return _("No Hometowns yet")
    lost = sum(town.metres >= diagram.ending_metres for town in diagram.hometowns)
    if lost == len(diagram.hometowns):
        return _("No way home")
    return _("{lost} of {n} past the end", lost=lost, n=len(diagram.hometowns)) if lost else _("How far it is to home")
