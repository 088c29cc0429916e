"""The Haunted map as a block of flats: a floor for each PC, with a window on each other PC that dims with Distance."""

from bot.maps.diagrams import Distance, HauntedMap, HauntedPC
from bot.maps.geometry import FIELD, WIDTH, Box, Point
from bot.maps.inks import LAMP, MIST, MOON, ROOFTOPS, ROSE, SHADOW, Ink
from bot.maps.labels import Label, Piece, inked, words
from bot.maps.layouts.cells import cell_at, change_key, draw_empty, draw_number
from bot.maps.layouts.haunted import ARCH, ink_of, seated, state_of
from bot.maps.lettering import NAME, NOTE
from bot.maps.marks import CROSS, SPARK, Plate, Stroke, Text, portrait, stamp
from bot.maps.names import Names
from bot.maps.picture import LeftOut
from bot.maps.seating import Seating
from bot.maps.sheet import KEY_LINE, MARGIN, Sheet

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


def lay_out(diagram: HauntedMap, names: Names, seating: Seating) -> Sheet:
    """Lay out a row and a column for each seat. A row holds the Distances, and a column is whom they are about."""
    sheet = Sheet(ROOFTOPS, names)
    ids, count = seated(diagram), seating.size
    pcs = {seating.seats[pc.id]: pc for pc in diagram.pcs if pc.id in ids}
    names_width = 150 if count <= 6 else 170 if count <= 9 else 228
    width = min((_RIGHT - _LEFT - names_width) / count, _LARGEST)
    heads = _LOW_HEADS if count <= 6 else _TALL_HEADS
    size = Point(width, min((FIELD.height - heads - 16) / count, width * 1.1))
    corner = Point(_RIGHT - width * count, FIELD.centre.imag + (heads - size.imag * count) / 2)
    wall = Box(_LEFT, corner.imag - heads, _RIGHT, corner.imag + size.imag * count).grown(7)
    sheet.lines.append(Plate(wall, SHADOW + "b8", 12))

    given = {(distance.holder, distance.about): distance for distance in diagram.distances}
    arrows = False
    for row in range(count):
        for column in range(count):
            cell, holder, about = cell_at(corner, size, row, column), pcs.get(row), pcs.get(column)
            if holder and holder is about:
                _draw_own_window(sheet, holder, cell, ink_of(row))
            elif holder and about and diagram.centre in (None, holder.id, about.id):
                way = given.get((holder.id, about.id), Distance(holder.id, about.id, 0))
                light = _LIGHTS[max(least for least in _LIGHTS if least <= way.count)]
                arrows |= draw_number(sheet, cell, way.count, way.old_count, *light)
            else:
                draw_empty(sheet, cell)
    for seat, pc in pcs.items():
        _name_row(sheet, pc, cell_at(corner, size, seat, 0), ink_of(seat))
        _name_column(sheet, pc, cell_at(corner, size, 0, seat), ink_of(seat), turned=heads == _TALL_HEADS)
    sheet.write_up_to(words("about →", NOTE, MIST), corner.real - 12, corner.imag - min(heads / 2, 58))

    unseated = tuple(pc.name for pc in diagram.pcs if pc.id not in ids)
    sheet.head("The Haunted Everyday", "Each row is what one PC holds", LeftOut(people=unseated))
    _write_key(sheet, arrows=arrows)
    return sheet


def _draw_own_window(sheet: Sheet, pc: HauntedPC, cell: Box, ink: Ink) -> None:
    sheet.places[pc.id] = cell.centre
    size = min(cell.width, cell.height) * 0.28
    if pc.portrait and not pc.away:
        size *= 1.7
    sheet.symbols.append(stamp(ARCH, cell.centre, size, ink))
    if pc.portrait and not pc.away:
        sheet.symbols.append(portrait(pc.portrait, ARCH, cell.centre, size - 2.5))
    elif pc.away:
        sheet.symbols.append(stamp(ARCH, cell.centre, size - 3, SHADOW))
    else:
        bars = ((cell.centre - size * way, cell.centre + size * way) for way in (1, 1j))
        sheet.symbols += [Stroke(bar, SHADOW, 2.5) for bar in bars]


def _name_row(sheet: Sheet, pc: HauntedPC, first: Box, ink: Ink) -> None:
    state, end, y = state_of(pc), first.left - 10, first.centre.imag
    if first.height >= _TWO_ROWS:
        name = inked(sheet.names.fit(pc.name, NAME, end - _LEFT), ink)
        sheet.write_from(name, _LEFT + 2, y - 14)
        sheet.write_from(state, _LEFT + 2, y + Label((name,)).height / 2 + 1)
    else:
        room = end - _LEFT - Label((state,)).width - 8
        sheet.write_from(inked(sheet.names.fit(pc.name, NAME, room), ink), _LEFT + 2, y)
        sheet.write_up_to(state, end, y)


def _name_column(sheet: Sheet, pc: HauntedPC, first: Box, ink: Ink, *, turned: bool) -> None:
    x, foot = first.centre.real, first.top - 8
    if not turned:
        sheet.write(Label((inked(sheet.names.fit(pc.name, NAME, first.width), ink),)), Point(x, foot - 16))
        return
    for part in sheet.names.fit(pc.name, NAME, _TALL_HEADS - 10):
        box = Box.around(Point(x, foot - part.width / 2), part.height, part.width)
        sheet.labels.append(Text(box, part, ink, turned=True))
        foot -= part.width + 6


def _write_key(sheet: Sheet, *, arrows: bool) -> None:
    x = sheet.write_from((Piece(SPARK, LAMP), *words("Satisfaction", NOTE, MIST)), MARGIN, KEY_LINE) + 36
    x = sheet.write_from((Piece(CROSS, ROSE), *words("wounds", NOTE, MIST)), x, KEY_LINE) + 46
    sheet.symbols += [stamp(ARCH, Point(x, KEY_LINE), size, ink) for size, ink in ((11, MIST), (8, SHADOW))]
    sheet.write_from(words("away", NOTE, MIST), x + 18, KEY_LINE)
    if arrows:
        sheet.write_up_to(change_key(MIST), WIDTH - MARGIN, KEY_LINE)
