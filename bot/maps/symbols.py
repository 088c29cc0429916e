"""How a Hometown with no drawing is shown: as a village, a ruin or an oasis."""

from bot.maps.diagrams import Symbol
from bot.maps.geometry import Point, heading
from bot.maps.inks import Ink
from bot.maps.paint.graphics import Graphic, Outline, stamp


def _block(left: float, top: float, right: float, bottom: float) -> Outline:
    return Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)


def _house(x: float, half: float, eaves: float, ridge: float) -> Outline:
    roof = Point(x - half - 0.1, eaves), Point(x, ridge), Point(x + half + 0.1, eaves)
    return Point(x - half, 0.7), Point(x - half, eaves), *roof, Point(x + half, eaves), Point(x + half, 0.7)


def _frond(degrees: float, droop: float) -> Outline:
    def edge(along: float, side: int) -> Point:
        spine = 0.08 - 0.42j + heading(degrees) * along * 0.92 + 1j * droop * along**2
        return spine + heading(degrees + 90) * side * 0.56 * along * (1 - along)

    steps = [step / 6 for step in range(7)]
    return *(edge(along, 1) for along in steps), *(edge(along, -1) for along in reversed(steps))


_POOL: Outline = tuple(Point(way.real * 0.8, 0.76 + way.imag * 0.17) for way in map(heading, range(0, 360, 20)))
_TRUNK: Outline = (0.01 - 0.42j, 0.15 - 0.42j, 0.02 + 0.1j, 0.04 + 0.66j, -0.22 + 0.66j, -0.16 + 0.1j)
_FRONDS = (_frond(-62, 0.34), _frond(62, 0.34), _frond(-104, 0.3), _frond(104, 0.3), _frond(8, 0.36))
_WALL: Outline = (
    *(-0.8 + 0.7j, -0.8 - 0.62j, -0.56 - 0.86j, -0.4 - 0.56j, -0.16 - 0.66j),
    *(-0.02 - 0.3j, 0.2 - 0.26j, 0.3 + 0.14j, 0.3 + 0.7j),
)
_COLUMN: Outline = (0.52 + 0.7j, 0.52 - 0.14j, 0.82 + 0.08j, 0.82 + 0.7j)
_HEAD: Outline = tuple(heading(turn) * 0.3 - 0.62j for turn in range(0, 360, 20))
_CLOAK: Outline = (-0.26 - 0.24j, 0.26 - 0.24j, 0.52 + 0.9j, -0.52 + 0.9j)
_GATE: Outline = (-0.5 + 0.72j, *(-0.26 + 0.12j + heading(turn) * 0.24 for turn in range(-90, 91, 30)), -0.02 + 0.72j)

# Each symbol's solid parts, and the openings in them.
_PARTS: dict[Symbol, tuple[tuple[Outline, ...], tuple[Outline, ...]]] = {
    "village": (
        (_house(-0.4, 0.44, -0.2, -0.85), _house(0.54, 0.32, 0.16, -0.32)),
        (_block(-0.54, 0.2, -0.26, 0.72), _block(0.44, 0.26, 0.64, 0.46)),
    ),
    "ruin": ((_WALL, _COLUMN, _block(-0.95, 0.62, 0.95, 0.76)), (_GATE,)),
    "oasis": ((_POOL, _TRUNK, *_FRONDS), ()),
    "person": ((_HEAD, _CLOAK), ()),
}


def symbol_graphics(symbol: Symbol, centre: Point, size: float, ink: Ink, ground: Ink) -> list[Graphic]:
    """Return a symbol, for a ground of one colour."""
    solids, openings = _PARTS[symbol]
    return [
        *(stamp(part, centre, size, ink) for part in solids),
        *(stamp(part, centre, size, ground) for part in openings),
    ]
