"""How the relationship maps show a social distance: lines cool, thin and break up from band to band."""

from collections.abc import Iterator

from bot.maps.canvas import KEY_LINE, MARGIN, Canvas
from bot.maps.diagrams import Pair, Person
from bot.maps.figures import change, has_changed
from bot.maps.geometry import WIDTH, Point
from bot.maps.inks import CARD, DUNES, DUST, UMBER, Ink
from bot.maps.labels import Label, Portrait, Row, inked, words
from bot.maps.names import Names
from bot.maps.paint.graphics import CIRCLE, DIAMOND, Outline, Stroke, disc, portrait, stamp
from bot.maps.paint.lettering import FIGURE, NAME, NOTE, NPC_NAME, PLAIN
from rules.messages import _

_SYMBOL, _PORTRAIT, _FACE = 19, 42, 44

# The first number of each band, with its ink, width and dash.
_BANDS: dict[int, tuple[Ink, float, tuple[float, float] | None]] = {
    1: ("#c23616", 10, None),
    3: ("#d46a1a", 7, None),
    4: ("#a87c22", 4.6, None),
    6: ("#55806f", 3.8, (15, 9)),
    8: ("#3d6f96", 3.3, (6, 9)),
    10: ("#484e8f", 3, (0.1, 7)),
}
FIRSTS = tuple(_BANDS)
_TINTS = dict(zip(FIRSTS, ("#f2967a", "#f7b877", "#f3d98c", "#c3d6b8", "#a9c6da", "#aaaed8"), strict=True))


def drift(number: float) -> float:
    """From 0 for lovers to 0.9 at the top of the scale, then ever more slowly towards 1."""
    number = min(number, 10**6)
    return max(number - 1, 0) / 10 if number <= 10 else 1 - 0.1 / (number - 9)


def line(points: Outline, number: int) -> Stroke:
    """The line for a social distance."""
    return Stroke(points, *_band(number))


def tint(number: int) -> Ink:
    """The ground of a social distance's cell in a grid."""
    return _TINTS[_first_of_band(number)]


def badge(pair: Pair, *, brief: bool = False) -> Label:
    """A pair's number. One that has changed is light on dark, and follows the old one unless it must be brief."""
    text = change(pair.number, None if brief else pair.old_number)
    if has_changed(pair.number, pair.old_number):
        return Label((words(text, FIGURE, DUNES.changed_text),), DUNES.changed_card, pill=True)
    return Label((words(text, FIGURE, UMBER),), CARD, _band(pair.number)[0], pill=True)


def radius_of(person: Person) -> int:
    """How much room someone takes on the map with lines."""
    return _PORTRAIT if person.portrait else _SYMBOL


def stand(canvas: Canvas, person: Person, place: Point) -> None:
    """Draw a person: a PC is round and solid, an NPC a hollow diamond."""
    canvas.places[person.id] = place
    if person.portrait:
        outline, size = (DIAMOND, 46) if person.npc else (CIRCLE, 41)
        frame = stamp(outline, place, size, UMBER), stamp(outline, place, size - 4, CARD)
        canvas.stand(place, _PORTRAIT, *frame, portrait(person.portrait, outline, place, size - 6.5))
    elif person.npc:
        canvas.stand(place, _SYMBOL, stamp(DIAMOND, place, 20, UMBER), stamp(DIAMOND, place, 15, CARD))
    else:
        canvas.stand(place, _SYMBOL, disc(place, 21, UMBER), disc(place, 17.5, CARD), disc(place, 13, UMBER))


def name_cards(person: Person, names: Names, crowd: int, *, with_face: bool = False) -> Iterator[Label]:
    """A person's name, at narrower and narrower widths."""
    size = (_FACE if crowd <= 9 else 30) if with_face else 0
    return (
        name_card(person, names, width, size if width > 90 else 0) for width in (220 if crowd <= 9 else 150, 120, 90, 0)
    )


def face(person: Person, size: int) -> Row:
    """Someone's portrait to go before their name, if they have one and there is room for it."""
    return (Portrait(person.portrait, size),) if person.portrait and size else ()


def name_card(person: Person, names: Names, width: float, face_size: int = 0) -> Label:
    """A PC's name is light on dark, and an NPC's dark on light."""
    if person.npc:
        return Label(
            (face(person, face_size) + inked(names.fit(person.name, NPC_NAME, width), UMBER),), CARD, "#b79c78"
        )
    return Label((face(person, face_size) + inked(names.fit(person.name, NAME, width), CARD),), UMBER)


def write_key(canvas: Canvas) -> None:
    """Show each band's line along the foot of the canvas."""
    x = canvas.write_from(words(_("close"), NOTE, DUST), MARGIN, KEY_LINE) + 18
    for number in _BANDS:
        x = canvas.write_from(words(str(number), PLAIN, UMBER), x, KEY_LINE)
        canvas.lines.append(line((Point(x + 14, KEY_LINE), Point(x + 66, KEY_LINE)), number))
        x += 90
    canvas.write_up_to(words(_("far"), NOTE, DUST), WIDTH - MARGIN, KEY_LINE)


def _band(number: int) -> tuple[Ink, float, tuple[float, float] | None]:
    return _BANDS[_first_of_band(number)]


def _first_of_band(number: int) -> int:
    return max((first for first in FIRSTS if first <= number), default=1)
