"""The chart: each distance over the sessions, named at the end of its own line."""

from collections.abc import Sequence
from itertools import groupby

from bot.maps.canvas import MARGIN, Canvas
from bot.maps.diagrams import Chart, Panel, Series
from bot.maps.figures import figure
from bot.maps.geometry import WIDTH, Box, Point
from bot.maps.inks import Ink
from bot.maps.labels import Label, Row, inked, words
from bot.maps.layouts.axes import linear_axis, log_axis, round_step
from bot.maps.names import Names
from bot.maps.paint.graphics import CROSS, DIAMOND, SPARK, Graphic, Outline, Plate, Stroke, disc, stamp
from bot.maps.paint.lettering import FIGURE, NAME, NOTE, PLAIN
from bot.maps.rendering import LeftOut
from rules.messages import _

_TOP, _NAMES_FROM, _NAME_WIDTH, _SPILL = 80, 552, 226, 16
_MOST_SERIES, _MOST_POINTS = 12, 40
_SYMBOLS: tuple[Outline | None, ...] = (
    None,
    DIAMOND,
    (-1j, 0.95 + 0.75j, -0.95 + 0.75j),
    (-0.7 - 0.7j, 0.7 - 0.7j, 0.7 + 0.7j, -0.7 + 0.7j),
    CROSS,
    (1j, 0.95 - 0.75j, -0.95 - 0.75j),
    SPARK,
)
_DASHES = (None, (13, 8), (0.1, 8))


def lay_out(diagram: Chart, names: Names) -> Canvas:
    """Lay out one panel, or two above each other."""
    panel_height = 560 if len(diagram.panels) == 1 else 436
    canvas = Canvas(diagram.mood, names, _TOP + panel_height * len(diagram.panels) + 14)
    sessions = max((len(series.values) for panel in diagram.panels for series in panel.series), default=1)
    dropped = 0
    for index, panel in enumerate(diagram.panels):
        top = _TOP + panel_height * index
        canvas.write_from(inked(names.fit(panel.title, NAME, WIDTH - 2 * MARGIN), canvas.mood.text), MARGIN, top + 20)
        frame = Box(MARGIN, top + 64, _NAMES_FROM - 52, top + panel_height - 62)
        dropped += _draw_panel(canvas, diagram, panel, frame, max(sessions, 1))
    canvas.head(_("Session by session"), _("How the distances moved"), LeftOut(series=dropped))
    return canvas


def _draw_panel(canvas: Canvas, diagram: Chart, panel: Panel, frame: Box, sessions: int) -> int:
    """Draw as many series as there is room to name, and return how many that leaves."""
    mood = canvas.mood
    offered = [series for series in panel.series if any(value is not None for value in series.values)]
    joiner = diagram.joiner
    names = [_name(canvas, series, _ink(canvas, n), joiner) for n, series in enumerate(offered[:_MOST_SERIES])]
    last = [] if panel.ending is None else [words(_("the end"), NOTE, mood.text)]
    while sum(map(_height, names + last)) > frame.height + 2 * _SPILL:
        names.pop()
    shown, names = offered[: len(names)], names + last
    values = [value for value in (panel.ending, *(v for series in shown for v in series.values)) if value is not None]
    axis = log_axis(values) if panel.scale == "log" else linear_axis(values)
    ticks = [words(tick, PLAIN, mood.note) for tick in axis.ticks]
    plot = frame._replace(left=MARGIN + max(56, *(Label((tick,)).width for tick in ticks)) + 22)

    def point(session: int, height: float) -> Point:
        across = session / (sessions - 1) if sessions > 1 else 1
        return Point(plot.left + plot.width * across, plot.bottom - plot.height * height)

    def rule(height: float) -> tuple[Point, Point]:
        y = point(0, height).imag
        return Point(plot.left, y), Point(plot.right, y)

    canvas.lines.append(Plate(plot.grown(13), mood.card + "90", 10))
    for step, tick in enumerate(ticks):
        gridline = rule(step / (len(ticks) - 1))
        canvas.lines.append(Stroke(gridline, mood.note + "40", 1.5))
        canvas.write_up_to(tick, plot.left - 22, gridline[0].imag)
    _number_sessions(canvas, diagram.first_session, [point(session, 0) for session in range(sessions)])
    ending = None if panel.ending is None else rule(axis.height(panel.ending))
    if ending:
        canvas.lines.append(Stroke(ending, mood.text + "30", 9))

    stride = -(-sessions // _MOST_POINTS)
    ends = []
    for index, series in enumerate(shown):
        points = [
            None if value is None else point(n, axis.height(value)) + _dodge(shown, index, n)
            for n, value in enumerate(series.values)
        ]
        ends.append(_draw_series(canvas, index, points, stride))
    ends += [ending[1]] if ending else []
    order = sorted(range(len(ends)), key=lambda index: ends[index].imag)
    rows = _spread([(ends[n].imag, _height(names[n])) for n in order], plot.top - _SPILL, plot.bottom + _SPILL)
    for index, y in zip(order, rows, strict=True):
        key = Point(_NAMES_FROM - 17, y)
        if index == len(shown):
            canvas.lines.append(Stroke((ends[index], key), mood.text + "30", 9))
        else:
            canvas.lines.append(Stroke((ends[index], key), _ink(canvas, index) + "70", 1.5))
            canvas.symbols.append(_symbol(index, key, _ink(canvas, index)))
        canvas.write_from(names[index], _NAMES_FROM, y)
    return len(offered) - len(shown)


def _dodge(shown: Sequence[Series], index: int, session: int) -> Point:
    """Lines at the same value run side by side, since the last drawn would otherwise hide the rest."""
    value = shown[index].values[session : session + 1]
    level = [n for n, series in enumerate(shown) if series.values[session : session + 1] == value]
    return (level.index(index) - (len(level) - 1) / 2) * min(5, 24 / len(level)) * 1j


def _number_sessions(canvas: Canvas, first: int, feet: Sequence[Point]) -> None:
    step, y, written_to = round_step(len(feet) - 1, 8), feet[0].imag + 34, 0.0
    for session, foot in enumerate(feet, first):
        label = Label((words(figure(session) if session else _("start"), PLAIN, canvas.mood.note),))
        if (session % step == 0 or session == first) and foot.real - label.width / 2 > written_to + 10:
            canvas.write(label, Point(foot.real, y))
            written_to = foot.real + label.width / 2
    canvas.write_from(words(_("session"), NOTE, canvas.mood.note), max(_NAMES_FROM, written_to + 10), y)


def _draw_series(canvas: Canvas, index: int, points: Sequence[Point | None], stride: int) -> Point:
    """Draw a line, broken where it has no value, and return where it ends."""
    ink = _ink(canvas, index)
    stretches = [
        [point for point in stretch if point is not None]
        for missing, stretch in groupby(points, key=lambda point: point is None)
        if not missing
    ]
    for stretch in stretches:
        canvas.lines.append(Stroke((*stretch[:-1:stride], stretch[-1]), ink, 3.6, _DASHES[index % len(_DASHES)]))
    known = [point for stretch in stretches for point in stretch]
    canvas.symbols += [_symbol(index, point, ink) for point in known[:: -max(len(points) // 5, 1)]]
    return known[-1]


def _ink(canvas: Canvas, index: int) -> Ink:
    return canvas.mood.lines[index % len(canvas.mood.lines)]


def _symbol(index: int, centre: Point, ink: Ink) -> Graphic:
    outline = _SYMBOLS[index % len(_SYMBOLS)]
    return disc(centre, 7, ink) if outline is None else stamp(outline, centre, 9.5, ink)


def _name(canvas: Canvas, series: Series, ink: Ink, joiner: str) -> Row:
    if series.other is None:
        return inked(canvas.names.fit(series.name, FIGURE, _NAME_WIDTH), ink)
    # Each name is set alone, so that right-to-left names cannot swap places around an arrow.
    between = words(joiner, PLAIN, ink)
    room = _NAME_WIDTH - between[0].width - 12
    second_needs = Label((inked(canvas.names.fit(series.other, FIGURE, room / 2), ink),)).width
    first = inked(canvas.names.fit(series.name, FIGURE, room - second_needs), ink)
    return first + between + inked(canvas.names.fit(series.other, FIGURE, room - Label((first,)).width), ink)


def _height(row: Row) -> float:
    return Label((row,)).height + 2


def _spread(wanted: Sequence[tuple[float, float]], top: float, bottom: float) -> list[float]:
    """Move rows, given in order by their middles and heights, just far enough apart to be read."""
    rows = []
    for middle, height in wanted:
        rows.append(max(middle, top + height / 2))
        top = rows[-1] + height / 2
    for index, (_row, height) in reversed(list(enumerate(wanted))):
        rows[index] = min(rows[index], bottom - height / 2)
        bottom = rows[index] - height / 2
    return rows
