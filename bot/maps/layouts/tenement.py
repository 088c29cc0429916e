"""The Haunted map as a block of flats: a floor for each PC, with a window on each other PC that dims with Distance."""

from bot.maps.canvas import KEY_LINE, MARGIN, Canvas
from bot.maps.diagrams import HauntedMap, HauntedPC
from bot.maps.geometry import FIELD, WIDTH, Box, Point
from bot.maps.inks import LAMP, MIST, MOON, ROOFTOPS, ROSE, SHADOW, Ink
from bot.maps.labels import Label, Piece, inked, words
from bot.maps.layouts.cells import cell_at, change_key, draw_empty, draw_number
from bot.maps.layouts.haunted import ARCH, ink_of, seated, state_of
from bot.maps.names import Names
from bot.maps.paint.graphics import CROSS, SPARK, Plate, Stroke, Text, portrait, stamp
from bot.maps.paint.lettering import NAME, NOTE
from bot.maps.rendering import LeftOut
from bot.maps.seating import Seating
from rules.messages import _

_LEFT, _RIGHT = 20, WIDTH - 20
_TALL_HEADS, _LOW_HEADS = 128, 44
_LARGEST, _TWO_ROWS = 112, 62

# The least count of each step, with its window's light and the ink that reads on it.
_LIGHTS: dict[int, tuple[Ink, Ink]] = {
    0: (LAMP, SHADOW),
    1: ("#c9a06a", SHADOW),
    2: ("#7a6560", MOON),
    3: ("#55506b", MOON),
    5: ("#383e66", MOON),
    8: ("#232a50", MOON),
}


def lay_out(diagram: HauntedMap, names: Names, seating: Seating) -> Canvas:
    """Lay out a row and a column for each seat. A row holds the Distances, and a column is whom they are about."""
    canvas = Canvas(ROOFTOPS, names)
    ids, count = seated(diagram), seating.size
    pcs = {seating.seats[pc.id]: pc for pc in diagram.pcs if pc.id in ids}
    names_width = 150 if count <= 6 else 170 if count <= 9 else 228
    width = min((_RIGHT - _LEFT - names_width) / count, _LARGEST)
    heads = _LOW_HEADS if count <= 6 else _TALL_HEADS
    size = Point(width, min((FIELD.height - heads - 16) / count, width * 1.1))
    corner = Point(_RIGHT - width * count, FIELD.centre.imag + (heads - size.imag * count) / 2)
    wall = Box(_LEFT, corner.imag - heads, _RIGHT, corner.imag + size.imag * count).grown(7)
    canvas.lines.append(Plate(wall, SHADOW + "b8", 12))

    given = diagram.ways()
    arrows = False
    for row in range(count):
        for column in range(count):
            cell, holder, about = cell_at(corner, size, row, column), pcs.get(row), pcs.get(column)
            if holder and holder is about:
                _draw_own_window(canvas, holder, cell, ink_of(row))
            elif (
                holder
                and about
                and diagram.centre in (None, holder.id, about.id)
                and (way := given.get((holder.id, about.id)))
            ):
                light = _LIGHTS[max(least for least in _LIGHTS if least <= way.count)]
                arrows |= draw_number(canvas, cell, way.count, way.old_count, *light)
            else:
                draw_empty(canvas, cell)
    for seat, pc in pcs.items():
        _name_row(canvas, pc, cell_at(corner, size, seat, 0), ink_of(seat))
        _name_column(canvas, pc, cell_at(corner, size, 0, seat), ink_of(seat), turned=heads == _TALL_HEADS)
    canvas.write_up_to(words(_("about →"), NOTE, MIST), corner.real - 12, corner.imag - min(heads / 2, 58))

    unseated = tuple(pc.name for pc in diagram.pcs if pc.id not in ids)
    canvas.head(_("The Haunted Everyday"), _("Each row is what one PC holds"), LeftOut(people=unseated))
    _write_key(canvas, arrows=arrows)
    return canvas


def _draw_own_window(canvas: Canvas, pc: HauntedPC, cell: Box, ink: Ink) -> None:
    canvas.places[pc.id] = cell.centre
    size = min(cell.width, cell.height) * 0.28
    if pc.portrait and not pc.away:
        size *= 1.7
    canvas.symbols.append(stamp(ARCH, cell.centre, size, ink))
    if pc.portrait and not pc.away:
        canvas.symbols.append(portrait(pc.portrait, ARCH, cell.centre, size - 2.5))
    elif pc.away:
        canvas.symbols.append(stamp(ARCH, cell.centre, size - 3, SHADOW))
    else:
        bars = ((cell.centre - size * way, cell.centre + size * way) for way in (1, 1j))
        canvas.symbols += [Stroke(bar, SHADOW, 2.5) for bar in bars]


def _name_row(canvas: Canvas, pc: HauntedPC, first: Box, ink: Ink) -> None:
    state, end, y = state_of(pc), first.left - 10, first.centre.imag
    if first.height >= _TWO_ROWS:
        name = inked(canvas.names.fit(pc.name, NAME, end - _LEFT), ink)
        canvas.write_from(name, _LEFT + 2, y - 14)
        canvas.write_from(state, _LEFT + 2, y + Label((name,)).height / 2 + 1)
    else:
        room = end - _LEFT - Label((state,)).width - 8
        canvas.write_from(inked(canvas.names.fit(pc.name, NAME, room), ink), _LEFT + 2, y)
        canvas.write_up_to(state, end, y)


def _name_column(canvas: Canvas, pc: HauntedPC, first: Box, ink: Ink, *, turned: bool) -> None:
    x, foot = first.centre.real, first.top - 8
    if not turned:
        canvas.write(Label((inked(canvas.names.fit(pc.name, NAME, first.width), ink),)), Point(x, foot - 16))
        return
    for part in canvas.names.fit(pc.name, NAME, _TALL_HEADS - 10):
        box = Box.around(Point(x, foot - part.width / 2), part.height, part.width)
        canvas.labels.append(Text(box, part, ink, turned=True))
        foot -= part.width + 6


def _write_key(canvas: Canvas, *, arrows: bool) -> None:
    x = canvas.write_from((Piece(SPARK, LAMP), *words(_("Satisfaction"), NOTE, MIST)), MARGIN, KEY_LINE) + 36
    x = canvas.write_from((Piece(CROSS, ROSE), *words(_("wounds"), NOTE, MIST)), x, KEY_LINE) + 46
    canvas.symbols += [stamp(ARCH, Point(x, KEY_LINE), size, ink) for size, ink in ((11, MIST), (8, SHADOW))]
    canvas.write_from(words(_("away"), NOTE, MIST), x + 18, KEY_LINE)
    if arrows:
        canvas.write_up_to(change_key(MIST), WIDTH - MARGIN, KEY_LINE)
