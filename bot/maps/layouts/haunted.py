"""The Haunted map: each PC is a window, whose light reaches for the others and falls short by their Distance."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from bot.maps.diagrams import Distance, HauntedMap, HauntedPC
from bot.maps.figures import change, figure, has_changed
from bot.maps.geometry import MIDDLE, WIDTH, Point, heading, square, towards
from bot.maps.inks import LAMP, MIST, MOON, ROOFTOPS, ROSE, SHADOW, Ink
from bot.maps.labels import Label, Piece, inked, words
from bot.maps.lettering import FIGURE, NAME, NOTE, PLAIN
from bot.maps.marks import CROSS, SPARK, Glow, Outline, Plate, Shape, Stroke, disc, stamp
from bot.maps.names import Names
from bot.maps.picture import LeftOut
from bot.maps.seating import MOST_PCS, Seating
from bot.maps.sheet import KEY_LINE, MARGIN, Sheet, Spot

_MOST_PAIRS, _PAIRS_IN_A_CROWD = 15, 9
_WINDOW = 29
_FANNED_OUT = 92  # How far from a window its beams have parted enough to carry numbers side by side.
_ARCH: Outline = (*(heading(degrees) * 0.78 - 0.22j for degrees in range(-90, 91, 15)), 0.78 + 1j, -0.78 + 1j)
_ARROW: Outline = (1, -0.6 + 0.75j, -0.6 - 0.75j)

# For each size of party: the circle's middle and radius, and the longest beam that crosses no neighbour's.
_CIRCLES = {
    1: (MIDDLE, 0, 0),
    2: (MIDDLE - 20j, 280, 280),
    3: (MIDDLE + 50j, 295, 280),
    4: (MIDDLE - 14j, 310, 270),
    5: (MIDDLE + 12j, 272, 170),
}

_BothWays = tuple[Distance, Distance]


def seated(diagram: HauntedMap) -> list[int]:
    """The PCs who are drawn."""
    return sorted(pc.id for pc in diagram.pcs)[:MOST_PCS]


def reach(count: int) -> float:
    """How much of its full length a PC's light has: all of it with no Distance."""
    return 1 / (1 + min(count, 10**6) * 0.25)


def lay_out(diagram: HauntedMap, names: Names, seating: Seating) -> Sheet:
    """Lay out the map. PCs never move: the gaps between them do."""
    sheet = _lay_out(diagram, names, seating, brief=False)
    # A time jump changes every count at once, and a large party has no room for all the old ones.
    if sheet.left_out.pairs and any(has_changed(way.count, way.old_count) for way in diagram.distances):
        brief = _lay_out(diagram, names, seating, brief=True)
        return brief if brief.left_out.pairs < sheet.left_out.pairs else sheet
    return sheet


def _lay_out(diagram: HauntedMap, names: Names, seating: Seating, *, brief: bool) -> Sheet:
    sheet = Sheet(ROOFTOPS, names)
    ids = seated(diagram)
    pcs = sorted((pc for pc in diagram.pcs if pc.id in ids), key=lambda pc: pc.id)
    inks = {one: ROOFTOPS.lines[seating.seats[one] % len(ROOFTOPS.lines)] for one in ids}
    middle, radius, longest = _CIRCLES.get(seating.size, (MIDDLE, 268, 136))
    for pc in pcs:
        _draw_window(sheet, pc, middle + heading(seating.bearing(pc.id)) * radius, inks[pc.id])

    given = {(distance.holder, distance.about): distance for distance in diagram.distances}
    pairs = [
        (given.get((one, other), Distance(one, other, 0)), given.get((other, one), Distance(other, one, 0)))
        for one, other in combinations(ids, 2)
        if diagram.centre in (None, one, other)
    ]
    crowded = len(pairs) > _MOST_PAIRS
    if crowded:
        pairs.sort(key=_interest)
    most = _PAIRS_IN_A_CROWD if crowded else _MOST_PAIRS
    for there, _ in pairs[:most]:
        sheet.keep_clear(sheet.places[there.holder], sheet.places[there.about])

    # A whole party's numbers have only the inside of the circle, while its names can go outside. A crowd's names
    # need all the room that they can get.
    named = _name_pcs(sheet, pcs, middle, inks) if comb(len(ids), 2) > _MOST_PAIRS else set()
    drawn = 0
    for pair in pairs:
        if drawn < most:
            drawn += _draw_pair(sheet, pair, inks, longest, brief=brief)
    named |= _name_pcs(sheet, [pc for pc in pcs if pc.id not in named], middle, inks)

    unnamed = tuple(pc.name for pc in diagram.pcs if pc.id not in named)
    usual = "Distances we hold" if diagram.centre is None else "Around one of us"
    note = ("Bright numbers have changed" if brief else usual) if pcs else "Nobody here yet"
    sheet.head("The Haunted Everyday", note, LeftOut(people=unnamed, pairs=len(pairs) - drawn))
    _write_key(sheet)
    return sheet


def _is_closed(pair: _BothWays) -> bool:
    return not any(way.count for way in pair)


def _has_changed(pair: _BothWays) -> bool:
    return any(has_changed(way.count, way.old_count) for way in pair)


def _interest(pair: _BothWays) -> tuple[bool, bool, int, int]:
    # Among equals, near ids first: that goes round the circle, rather than fanning out from the first PC.
    return not _is_closed(pair), not _has_changed(pair), pair[0].count + pair[1].count, pair[0].about - pair[0].holder


def _draw_window(sheet: Sheet, pc: HauntedPC, place: Point, ink: Ink) -> None:
    sheet.places[pc.id] = place
    if not pc.away:
        sheet.lines.append(Glow(place, 120, LAMP + "70"))
    bars = MIST if pc.away else SHADOW
    sheet.stand(
        place,
        _WINDOW,
        stamp(_ARCH, place, 32, SHADOW),
        stamp(_ARCH, place, 27, MIST if pc.away else LAMP),
        *([stamp(_ARCH, place, 24, SHADOW)] if pc.away else []),
        Stroke((place - 26j, place + 26j), bars, 3),
        Stroke((place - 20 - 1j, place + 20 - 1j), bars, 3),
        Stroke((place - 25 + 30j, place + 25 + 30j), ink, 5),
    )


def _name_pcs(sheet: Sheet, pcs: Sequence[HauntedPC], middle: Point, inks: dict[int, Ink]) -> set[int]:
    named = set()
    for pc in pcs:
        place, cards = sheet.places[pc.id], _cards(pc, sheet.names, inks[pc.id], len(inks))
        if sheet.write_beside(cards, square(place, _WINDOW), towards(middle, place) or 1j):
            named.add(pc.id)
    return named


def _cards(pc: HauntedPC, names: Names, ink: Ink, crowd: int) -> Iterator[Label]:
    state = (Piece(SPARK, LAMP), *words(figure(pc.satisfaction), PLAIN, MOON))
    if pc.wounds:
        state += (Piece(CROSS, ROSE), *words(figure(pc.wounds), PLAIN, MOON))
    away = (words("away", NOTE, MIST),) if pc.away else ()
    for width in (200 if crowd <= 6 else 130, 110, 80):
        yield Label((inked(names.fit(pc.name, NAME, width), ink), state, *away), SHADOW + "d8")


def _draw_pair(sheet: Sheet, pair: _BothWays, inks: dict[int, Ink], longest: float, *, brief: bool) -> bool:
    """Draw both directions or neither, since one alone would read as the whole pair."""
    start, end = sheet.places[pair[0].holder], sheet.places[pair[0].about]
    if _is_closed(pair):
        return _draw_closed(sheet, start, end, fresh=_has_changed(pair) and not brief)
    there, back = (_badge(way, inks[way.holder], brief=brief) for way in pair)
    first = sheet.best_spot(there, _spots(start, end, pair[0].count, longest))
    if first is None:
        return False
    second = sheet.best_spot(back, _spots(end, start, pair[1].count, longest), avoid=there.box(first))
    if second is None:
        return False
    sheet.lines.append(Stroke((first, second), MIST + "c0", 2.8, (0.1, 9)))
    for way, label, centre in ((pair[0], there, first), (pair[1], back, second)):
        _draw_beam(sheet, sheet.places[way.holder], label, centre, inks[way.holder])
    return True


def _badge(way: Distance, ink: Ink, *, brief: bool) -> Label:
    text = change(way.count, None if brief else way.old_count)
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


def _draw_beam(sheet: Sheet, window: Point, label: Label, centre: Point, ink: Ink) -> None:
    way = towards(window, centre)
    side = way * 1j
    sheet.lines.append(
        Shape((window + side * 1.5, centre + side * 8, centre - side * 8, window - side * 1.5), ink + "c0")
    )
    # Where the line leaves the pill: along its straight middle, then through a round end.
    straight = (label.width - label.height) / 2
    edge = min(label.height / 2 + straight * abs(way.real) ** 3, label.height / 2 / max(abs(way.imag), 1e-9))
    sheet.lines.append(stamp(_ARROW, centre + way * (edge + 2), way * 14, ink))
    sheet.write(label, centre)


def _draw_closed(sheet: Sheet, start: Point, end: Point, *, fresh: bool) -> bool:
    label = Label((words("now 0" if fresh else "0", FIGURE, SHADOW),), LAMP, pill=True)
    spots = ((abs(step), start + (end - start) * (0.5 + step * 0.05)) for step in sorted(range(-6, 7), key=abs))
    centre = sheet.best_spot(label, spots)
    if centre is None:
        return False
    sheet.lines += [Stroke((start, end), LAMP + "28", 18), Stroke((start, end), LAMP, 5), Glow(centre, 64, LAMP + "90")]
    halo = label.box(centre).grown(8)
    sheet.symbols += [Plate(halo, LAMP, halo.height / 2), Plate(halo.grown(-3), SHADOW, halo.height / 2 - 3)]
    sheet.write(label, centre)
    return True


def _write_key(sheet: Sheet) -> None:
    y = KEY_LINE * 1j
    sheet.symbols += [Stroke((MARGIN + y, 52 + y), MIST, 5), stamp(_ARROW, 56 + y, 10, MIST)]
    x = sheet.write_from(words("held about", NOTE, MIST), 74, KEY_LINE) + 30
    sheet.symbols += [Stroke((x + y, x + 40 + y), LAMP, 4), disc(x + 20 + y, 12, LAMP)]
    sheet.symbols += [disc(x + 20 + y, 9.5, SHADOW), disc(x + 20 + y, 6.5, LAMP)]
    x = sheet.write_from(words("0 both ways", NOTE, MIST), x + 50, KEY_LINE) + 30
    sheet.write_from((Piece(SPARK, LAMP), *words("Satisfaction", NOTE, MIST)), x, KEY_LINE)
    sheet.write_up_to((Piece(CROSS, ROSE), *words("wounds", NOTE, MIST)), WIDTH - MARGIN, KEY_LINE)
