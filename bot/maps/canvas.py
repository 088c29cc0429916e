"""A canvas being laid out. It tracks the room that is taken, so that no label is put over another."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from math import inf

from bot.maps.geometry import FIELD, HEIGHT, WIDTH, Box, Point, heading, square
from bot.maps.inks import Mood
from bot.maps.labels import Label, Row, words
from bot.maps.names import Names
from bot.maps.paint.graphics import Graphic, Outline, Stroke, Text
from bot.maps.paint.lettering import NOTE, TITLE
from bot.maps.rendering import LeftOut
from rules.messages import Message, _

MARGIN = 26
KEY_LINE = 830
_CLEARANCE, _OFF_A_LINE = 3, 9
_TURNS = [(abs(turn) / 45, heading(90 + turn)) for turn in (0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180)]
_GAPS = ((0, 4), (4, 34), (7, 70), (10, 110))
_CROSSING = 3.5  # Covering a line costs about as much as standing on the far side, or at the end of a leader.
_SHORTENING = 7

Spot = tuple[float, Point]
"""What it costs to centre a label on a point, and the point."""


class Canvas:
    """Marks in three layers: lines, then the people and places that they join, then labels."""

    def __init__(self, mood: Mood, names: Names, height: int = HEIGHT) -> None:
        self.mood, self.names, self.height = mood, names, height
        self.lines: list[Graphic] = []
        self.symbols: list[Graphic] = []
        self.labels: list[Graphic] = []
        self.places: dict[int, Point] = {}
        self.taken: list[Box] = []
        self.left_out = LeftOut()
        self.leaders: list[tuple[Point, Point]] = []
        self._routes: list[tuple[Point, Point]] = []

    @property
    def graphics(self) -> list[Graphic]:
        return self.lines + self.symbols + self.labels

    @property
    def texts(self) -> list[Text]:
        return [graphic for graphic in self.labels if isinstance(graphic, Text)]

    def stand(self, centre: Point, radius: float, *symbol: Graphic) -> None:
        """Draw a symbol, and keep labels off it."""
        self.symbols += symbol
        self.taken.append(square(centre, radius))

    def keep_clear(self, *line: Point) -> None:
        """Ask labels to stay off a line where they can."""
        self._routes += pairwise(line)

    def write(self, label: Label, centre: Point) -> None:
        """Put a label where the layout has made room for it."""
        self.labels += label.graphics(centre)
        self.taken.append(label.box(centre))

    def write_from(self, row: Row, x: float, y: float) -> float:
        """Write a bare row starting at x, and return where it ends."""
        label = Label((row,))
        self.write(label, Point(x + label.width / 2, y))
        return x + label.width

    def write_up_to(self, row: Row, x: float, y: float) -> None:
        """Write a bare row ending at x."""
        self.write_from(row, x - Label((row,)).width, y)

    def head(self, title: Message, note: Message, left_out: LeftOut) -> None:
        """Write the heading. What was left out takes the note's place, so that a shared picture still says so."""
        self.left_out = left_out
        end = self.write_from(words(title, TITLE, self.mood.title), MARGIN, 42)
        for text in (
            (_("Not shown: {summary}", summary=left_out.summary), _("Not everything is shown")) if left_out else (note,)
        ):
            row = words(text, NOTE, self.mood.note)
            if end + 20 + Label((row,)).width <= WIDTH - MARGIN:
                self.write_up_to(row, WIDTH - MARGIN, 44)
                break

    def best_spot(self, label: Label, spots: Iterable[Spot], off: Iterable[Outline] = ()) -> Point | None:
        """Choose among spots, given in rising order of cost, or return None if none is free and clear of `off`."""
        pieces = [piece for line in off for piece in pairwise(line)]

        def is_clear(box: Box) -> bool:
            return not any(box.grown(_OFF_A_LINE).is_crossed(*piece) for piece in pieces)

        best = self._cheapest(label, spots, inf, is_clear)
        return best[1] if best else None

    def write_beside(self, choices: Iterable[Label], symbol: Box, outwards: Point) -> bool:
        """Label a symbol, on its outward side if possible. A later choice is taken only if it fits much better."""
        others = [box for box in self.taken if not box.grown(1).holds(symbol)]

        def can_be_traced(box: Box) -> bool:
            leader = _leader(symbol, box)
            return leader is None or not any(other.is_crossed(*leader) for other in others)

        least, best = inf, None
        for rank, label in enumerate(choices):
            spots = sorted(_spots_around(label, symbol, outwards), key=lambda spot: spot[0])
            if spot := self._cheapest(label, spots, least - rank * _SHORTENING, can_be_traced):
                least, best = spot[0] + rank * _SHORTENING, (label, spot[1])
            if least <= (rank + 1) * _SHORTENING:
                break
        if best is None:
            return False
        label, centre = best
        if leader := _leader(symbol, label.box(centre)):
            # Cased in the card's colour, to show on a light ground or a dark one.
            line = (symbol.centre, *leader)
            self.lines += [Stroke(line, self.mood.card, 5), Stroke(line, self.mood.text, 1.8)]
            self.leaders.append(leader)
        self.write(label, centre)
        return True

    def _is_free(self, box: Box) -> bool:
        if not FIELD.holds(box) or any(map(box.grown(_CLEARANCE).overlaps, self.taken)):
            return False
        # A label standing on another's leader would seem to name the wrong thing.
        return not any(box.is_crossed(*leader) for leader in self.leaders)

    def _cheapest(self, label: Label, spots: Iterable[Spot], under: float, suits: Callable[[Box], bool]) -> Spot | None:
        best = None
        for cost, centre in spots:
            if cost >= under:
                break
            box = label.box(centre)
            if self._is_free(box) and suits(box):
                # Most spots lose at their first crossing or two, so the rest are not counted.
                for start, end in self._routes:
                    if box.is_crossed(start, end) and (cost := cost + _CROSSING) >= under:
                        break
                else:
                    best, under = (cost, centre), cost
        return best


def _leader(symbol: Box, label: Box) -> tuple[Point, Point] | None:
    """The line that ties a label to its symbol, if they are too far apart to do without."""
    edge = label.nearest(symbol.centre)
    start = symbol.nearest(edge)
    return (start, edge) if abs(edge - start) > 14 else None


def _spots_around(label: Label, symbol: Box, outwards: Point) -> Iterator[Spot]:
    across, down = (label.width + symbol.width) / 2, (label.height + symbol.height) / 2
    inside = Box.around(FIELD.centre, FIELD.width - label.width - 1, FIELD.height - label.height - 1)
    origin = symbol.centre
    for gap_cost, gap in _GAPS:
        for turn_cost, turn in _TURNS:
            way = outwards * turn
            reach = min((across + gap) / max(abs(way.real), 1e-9), (down + gap) / max(abs(way.imag), 1e-9))
            centre = inside.nearest(origin + way * reach)
            # Corner to corner is the hardest way to see what a label belongs to.
            askew = min(abs(centre.real - origin.real) / across, abs(centre.imag - origin.imag) / down)
            yield gap_cost + turn_cost + 2 * askew**2, centre
