"""The cells of a grid, which is the form that a map of people takes when its lines would be hard to follow."""

from bot.maps.canvas import Canvas
from bot.maps.figures import change, figure, has_changed
from bot.maps.geometry import Box, Point
from bot.maps.inks import Ink
from bot.maps.labels import Label, Piece, Row, words
from bot.maps.paint.graphics import ARROW, Plate, stamp
from bot.maps.paint.lettering import FIGURE, NOTE, Style

_GAP, _ROUNDING, _RIM = 2, 6, 3
_LARGE = Style("bold", 30)


def cell_at(corner: Point, size: Point, row: int, column: int) -> Box:
    """Return a cell of the grid whose top left is at `corner`."""
    left, top = corner.real + column * size.real, corner.imag + row * size.imag
    return Box(left, top, left + size.real, top + size.imag).grown(-_GAP)


def draw_empty(canvas: Canvas, cell: Box) -> None:
    """Draw a cell that has no number."""
    canvas.symbols.append(Plate(cell, canvas.mood.text + "12", _ROUNDING))


def draw_number(canvas: Canvas, cell: Box, number: int, old: int | None, ground: Ink, ink: Ink) -> bool:
    """Draw a number in a cell, and return whether it needs `change_key`.

    A changed number has a rim. It follows the old one if there is room, and otherwise has an arrow up or down.
    """
    changed = has_changed(number, old)
    if changed:
        canvas.symbols.append(Plate(cell.grown(1), canvas.mood.text, _ROUNDING + 1))
    canvas.symbols.append(Plate(cell.grown(1 - _RIM) if changed else cell, ground, _ROUNDING - 2 * changed))
    roomy = min(cell.width, cell.height) >= 56
    styles = (_LARGE, FIGURE) if roomy else (FIGURE,)

    def fitted(text: str) -> Label | None:
        labels = (Label((words(text, style, ink),)) for style in styles)
        return next((label for label in labels if label.width <= cell.width - (12 if roomy else 4)), None)

    if label := fitted(change(number, old)):
        canvas.write(label, cell.centre)
        return False
    way = 0 if old is None or not changed else -1j if number > old else 1j
    if way:
        canvas.symbols.append(stamp(ARROW, cell.centre + way * (18 if roomy else 11), way * 7, ink))
    short = words(figure(number) if number < 100 else "99+", FIGURE, ink)
    canvas.write(fitted(figure(number)) or Label((short,)), cell.centre - way * 4)
    return bool(way)


def change_key(ink: Ink) -> Row:
    """Return the key to the arrows in changed cells."""
    up, down = (Piece(tuple(point * way * 0.8 for point in ARROW), ink) for way in (-1j, 1j))
    return (up, *words("rose", NOTE, ink), down, *words("fell", NOTE, ink))
