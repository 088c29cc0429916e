"""The relationship map as a road atlas's mileage chart: each name heads the column below it and ends its own row."""

from collections.abc import Sequence

from bot.maps.canvas import KEY_LINE, MARGIN, Canvas
from bot.maps.diagrams import RelationshipMap
from bot.maps.geometry import FIELD, WIDTH, Box, Point
from bot.maps.inks import DUNES, DUST, UMBER
from bot.maps.labels import Label, words
from bot.maps.layouts import bands
from bot.maps.layouts.cells import cell_at, change_key, draw_empty, draw_number
from bot.maps.layouts.relationships import left_out, seated
from bot.maps.names import Names
from bot.maps.paint.graphics import Plate
from bot.maps.paint.lettering import FIGURE, NOTE
from bot.maps.seating import MOST_PCS, Seating
from rules.messages import _

_LAST_NAME, _LONGEST_NAME = 150, 230
_WIDEST, _TALLEST, _LARGEST_FACE = 108, 88, 48


def lay_out(diagram: RelationshipMap, names: Names, seating: Seating, npcs: Sequence[int]) -> Canvas:
    """Lay out a row for each seat and then for each of `npcs`. NPCs have columns too, if there is room."""
    canvas = Canvas(DUNES, names)
    people = {person.id: person for person in diagram.people}
    rows = {pc: seating.seats[pc] for pc in seated(diagram)}
    rows |= {npc: row for row, npc in enumerate(npcs, seating.size) if npc in people}
    count = seating.size + len(npcs)
    columns = max(count - 1, 1) if count <= MOST_PCS else min(seating.size, count - 1)
    width = min((WIDTH - 2 * MARGIN - _LAST_NAME) / columns, _WIDEST)
    size = Point(width, min((FIELD.height - 8) / count, width * 1.1, _TALLEST))
    corner = Point((WIDTH - _LAST_NAME - columns * width) / 2, FIELD.centre.imag - count * size.imag / 2)

    pairs = {
        (max(rows[pair.one], rows[pair.other]), min(rows[pair.one], rows[pair.other])): pair
        for pair in diagram.pairs
        if pair.one in rows and pair.other in rows
    }
    arrows = False
    for row in range(count):
        for column in range(min(row, columns)):
            cell, pair = cell_at(corner, size, row, column), pairs.get((row, column))
            if pair and pair.moved:
                arrows |= draw_number(canvas, cell, pair.number, pair.old_number, bands.tint(pair.number), UMBER)
            elif pair:
                draw_number(canvas, cell, pair.number, None, DUNES.card + "50", DUST)
            else:
                draw_empty(canvas, cell)
    for one, row in rows.items():
        cell = cell_at(corner, size, row, min(row, columns))
        canvas.places[one] = cell.centre
        face = min(int(cell.height) - 8, _LARGEST_FACE) if people[one].portrait else 0
        room = min(WIDTH - 14 - cell.left - (face and face + 6), _LONGEST_NAME) - 18
        card = bands.name_card(people[one], names, room, face)
        plate = cell._replace(right=cell.left + max(card.width, cell.width))
        canvas.symbols.append(Plate(plate, card.edge or UMBER, 6))
        canvas.symbols.append(Plate(plate.grown(-1.5), card.card or UMBER, 5))
        canvas.write(Label(card.rows), plate.centre)

    no_column = sum(column >= columns for _row, column in pairs)
    canvas.head(_("Between us"), _("Down from one name, across to the other"), left_out(diagram, rows, no_column))
    if not all(pair.moved for pair in pairs.values()):
        canvas.write_up_to(words(_("pale: never moved"), NOTE, DUST), WIDTH - MARGIN, 92)
    if arrows:
        canvas.write_up_to(change_key(DUST), WIDTH - MARGIN, 122)
    _write_key(canvas)
    return canvas


def _write_key(canvas: Canvas) -> None:
    x = canvas.write_from(words(_("close"), NOTE, DUST), MARGIN, KEY_LINE) + 18
    for number, text in zip(bands.FIRSTS, ("1–2", "3", "4–5", "6–7", "8–9", "10+"), strict=True):
        swatch = Box(x, KEY_LINE - 17, x + 100, KEY_LINE + 17)
        canvas.symbols.append(Plate(swatch, bands.tint(number), 6))
        canvas.write(Label((words(text, FIGURE, UMBER),)), swatch.centre)
        x += 106
    canvas.write_up_to(words(_("far"), NOTE, DUST), WIDTH - MARGIN, KEY_LINE)
