"""The Haunted map: each PC is a window, whose light reaches for the others and falls short by their Distance."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.maps.canvas import KEY_LINE, MARGIN, Canvas, Spot
from bot.maps.diagrams import Distance, HauntedMap, HauntedPC
from bot.maps.figures import change, figure, has_changed
from bot.maps.geometry import MIDDLE, WIDTH, Point, heading, square, towards
from bot.maps.inks import LAMP, MIST, MOON, ROOFTOPS, ROSE, SHADOW, Ink
from bot.maps.labels import Label, Piece, Row, inked, words
from bot.maps.names import Names
from bot.maps.paint.graphics import ARROW, CROSS, SPARK, Glow, Outline, Plate, Shape, Stroke, disc, portrait, stamp
from bot.maps.paint.lettering import FIGURE, NAME, NOTE, PLAIN
from bot.maps.rendering import LeftOut
from bot.maps.seating import MOST_PCS, Seating
from rules.messages import _

_WINDOW, _PORTRAIT = 29, 50
_FANNED_OUT = 92  # How far from a window its beams have parted enough to carry numbers side by side.
ARCH: Outline = (*(heading(degrees) * 0.78 - 0.22j for degrees in range(-90, 91, 15)), 0.78 + 1j, -0.78 + 1j)

# For each size of party: the circle's middle and radius, and the longest beam that crosses no neighbour's.
_CIRCLES = {1: (MIDDLE, 0, 0), 2: (MIDDLE - 20j, 280, 280), 3: (MIDDLE + 50j, 295, 280), 4: (MIDDLE - 14j, 310, 270)}

_BothWays = tuple[Distance, ...]
"""With an NPC there is only one."""


def seated(diagram: HauntedMap) -> list[int]:
    """The PCs who are drawn."""
    return sorted(pc.id for pc in sorted(diagram.pcs, key=lambda pc: (pc.npc, pc.id))[:MOST_PCS])


def reach(count: int) -> float:
    """How much of its full length a PC's light has: all of it with no Distance."""
    return 1 / (1 + min(count, 10**6) * 0.25)


def ink_of(seat: int) -> Ink:
    """The colour of a seat's name and beams."""
    return ROOFTOPS.lines[seat % len(ROOFTOPS.lines)]


def state_of(pc: HauntedPC) -> Row:
    """A PC's Satisfaction, and their wounds if they have any."""
    if pc.npc:
        return words(_("NPC"), NOTE, MIST)
    state = (Piece(SPARK, LAMP), *words(figure(pc.satisfaction), PLAIN, MOON))
    return (*state, Piece(CROSS, ROSE), *words(figure(pc.wounds), PLAIN, MOON)) if pc.wounds else state


def lay_out(diagram: HauntedMap, names: Names, seating: Seating) -> Canvas | None:
    """Lay out the map, or return None unless every name fits and every count is on its own line alone."""
    if seating.size not in _CIRCLES:
        return None
    canvas = Canvas(ROOFTOPS, names)
    pcs = sorted(diagram.pcs, key=lambda pc: pc.id)
    inks = {pc.id: ink_of(seating.seats[pc.id]) for pc in pcs}
    middle, radius, longest = _CIRCLES[seating.size]
    for pc in pcs:
        _draw_window(canvas, pc, middle + heading(seating.bearing(pc.id)) * radius, inks[pc.id])

    given = diagram.ways()
    pairs = [
        pair
        for one, other in combinations(inks, 2)
        if diagram.centre in (None, one, other)
        if (pair := tuple(given[way] for way in ((one, other), (other, one)) if way in given))
    ]
    lines = {pair: (canvas.places[pair[0].holder], canvas.places[pair[0].about]) for pair in pairs}
    for line in lines.values():
        canvas.keep_clear(*line)
    for pair in pairs:
        if not _draw_pair(canvas, pair, inks, longest, [line for each, line in lines.items() if each != pair]):
            return None
    for pc in pcs:
        place = canvas.places[pc.id]
        if not canvas.write_beside(
            _cards(pc, names, inks[pc.id]), square(place, _size_of(pc)), towards(middle, place) or 1j
        ):
            return None

    note = _("Distances we hold") if diagram.centre is None else _("Around one of us")
    canvas.head(_("The Haunted Everyday"), note if pcs else _("Nobody here yet"), LeftOut())
    _write_key(canvas)
    return canvas


def _is_closed(pair: _BothWays) -> bool:
    return not any(way.count for way in pair)


def _has_changed(pair: _BothWays) -> bool:
    return any(has_changed(way.count, way.old_count) for way in pair)


def _size_of(pc: HauntedPC) -> int:
    return _PORTRAIT if pc.portrait else _WINDOW


def _draw_window(canvas: Canvas, pc: HauntedPC, place: Point, ink: Ink) -> None:
    canvas.places[pc.id] = place
    if not pc.away:
        canvas.lines.append(Glow(place, 120, LAMP + "70"))
    if pc.portrait:
        frame = stamp(ARCH, place, 52, SHADOW), stamp(ARCH, place, 48, MIST if pc.away else LAMP)
        glass = stamp(ARCH, place, 45, SHADOW + "b0" if pc.away else LAMP + "22")
        sill = Stroke((place - 42 + 50j, place + 42 + 50j), ink, 5)
        canvas.stand(place, _PORTRAIT, *frame, portrait(pc.portrait, ARCH, place, 45), glass, sill)
        return
    bars = MIST if pc.away else SHADOW
    canvas.stand(
        place,
        _WINDOW,
        stamp(ARCH, place, 32, SHADOW),
        stamp(ARCH, place, 27, MIST if pc.away else LAMP),
        *([stamp(ARCH, place, 24, SHADOW)] if pc.away else []),
        Stroke((place - 26j, place + 26j), bars, 3),
        Stroke((place - 20 - 1j, place + 20 - 1j), bars, 3),
        Stroke((place - 25 + 30j, place + 25 + 30j), ink, 5),
    )


def _cards(pc: HauntedPC, names: Names, ink: Ink) -> Iterator[Label]:
    away = (words(_("away"), NOTE, MIST),) if pc.away else ()
    for width in (200, 110, 80):
        yield Label((inked(names.fit(pc.name, NAME, width), ink), state_of(pc), *away), SHADOW + "d8")


def _draw_pair(canvas: Canvas, pair: _BothWays, inks: dict[int, Ink], longest: float, off: Sequence[Outline]) -> bool:
    """Draw both directions, with their counts clear of the lines in `off`. Return whether they fit."""
    if _is_closed(pair):
        return _draw_closed(
            canvas, canvas.places[pair[0].holder], canvas.places[pair[0].about], off, fresh=_has_changed(pair)
        )
    centres = []
    for way in pair:
        window, label = canvas.places[way.holder], _badge(way, inks[way.holder])
        centre = canvas.best_spot(label, _spots(window, canvas.places[way.about], way.count, longest), off)
        if centre is None:
            return False
        _draw_beam(canvas, window, label, centre, inks[way.holder])
        centres.append(centre)
    centres += [canvas.places[pair[0].about]] * (len(pair) == 1)
    canvas.lines.insert(0, Stroke(tuple(centres), MIST + "c0", 2.8, (0.1, 9)))
    return True


def _badge(way: Distance, ink: Ink) -> Label:
    text = change(way.count, way.old_count)
    if has_changed(way.count, way.old_count):
        return Label((words(text, FIGURE, ROOFTOPS.changed_text),), ROOFTOPS.changed_card, ink, pill=True)
    return Label((words(text, FIGURE, MOON),), SHADOW, ink, pill=True)


def _spots(start: Point, end: Point, count: int, longest: float) -> Iterator[Spot]:
    """Places for a count, all on its holder's half of the line."""
    nearest, farthest = _WINDOW + 22, abs(end - start) / 2 - 24
    longest = min(longest, farthest - 10)
    ideal = min(_FANNED_OUT + (longest - _FANNED_OUT) * reach(count), longest)
    for step in sorted(range(-14, 15), key=abs):
        if nearest <= ideal + step * 9 <= farthest + 1:
            yield abs(step) * 1.5, start + towards(start, end) * (ideal + step * 9)


def _draw_beam(canvas: Canvas, window: Point, label: Label, centre: Point, ink: Ink) -> None:
    way = towards(window, centre)
    side = way * 1j
    canvas.lines.append(
        Shape((window + side * 1.5, centre + side * 8, centre - side * 8, window - side * 1.5), ink + "c0")
    )
    # Where the line leaves the pill: along its straight middle, then through a round end.
    straight = (label.width - label.height) / 2
    edge = min(label.height / 2 + straight * abs(way.real) ** 3, label.height / 2 / max(abs(way.imag), 1e-9))
    canvas.lines.append(stamp(ARROW, centre + way * (edge + 2), way * 14, ink))
    canvas.write(label, centre)


def _draw_closed(canvas: Canvas, start: Point, end: Point, off: Sequence[Outline], *, fresh: bool) -> bool:
    label = Label((words(_("now 0") if fresh else "0", FIGURE, SHADOW),), LAMP, pill=True)
    spots = ((abs(step), start + (end - start) * (0.5 + step * 0.05)) for step in sorted(range(-6, 7), key=abs))
    centre = canvas.best_spot(label, spots, off)
    if centre is None:
        return False
    canvas.lines += [
        Stroke((start, end), LAMP + "28", 18),
        Stroke((start, end), LAMP, 5),
        Glow(centre, 64, LAMP + "90"),
    ]
    halo = label.box(centre).grown(8)
    canvas.symbols += [Plate(halo, LAMP, halo.height / 2), Plate(halo.grown(-3), SHADOW, halo.height / 2 - 3)]
    canvas.write(label, centre)
    return True


def _write_key(canvas: Canvas) -> None:
    y = KEY_LINE * 1j
    canvas.symbols += [Stroke((MARGIN + y, 52 + y), MIST, 5), stamp(ARROW, 56 + y, 10, MIST)]
    x = canvas.write_from(words(_("held about"), NOTE, MIST), 74, KEY_LINE) + 30
    canvas.symbols += [Stroke((x + y, x + 40 + y), LAMP, 4), disc(x + 20 + y, 12, LAMP)]
    canvas.symbols += [disc(x + 20 + y, 9.5, SHADOW), disc(x + 20 + y, 6.5, LAMP)]
    x = canvas.write_from(words(_("0 both ways"), NOTE, MIST), x + 50, KEY_LINE) + 30
    canvas.write_from((Piece(SPARK, LAMP), *words(_("Satisfaction"), NOTE, MIST)), x, KEY_LINE)
    canvas.write_up_to((Piece(CROSS, ROSE), *words(_("wounds"), NOTE, MIST)), WIDTH - MARGIN, KEY_LINE)
