"""Any diagram within the limits that the pictures promise to hold."""

from fractions import Fraction
from itertools import combinations, permutations

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from bot.maps.diagrams import (
    Chart,
    Distance,
    HauntedMap,
    HauntedPC,
    Hometown,
    HometownMap,
    Pair,
    Panel,
    Person,
    RelationshipMap,
    Series,
)
from bot.maps.inks import NIGHT, PAPER
from tests.depth import DEPTH
from tests.maps.campaigns import MILE, PCS, long_name, miles

thorough = settings(max_examples=25 * DEPTH, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))

names = st.one_of(
    st.sampled_from([*PCS, "W" * 48, "﷽" * 48, "🌵" * 48, "町" * 48, "ที่ปู่" * 8, "Ỗ" * 48]),
    st.integers(0, 99).map(long_name),
    st.text(min_size=1, max_size=48),
)
numbers = st.one_of(st.integers(0, 12), st.integers(0, 12), st.integers(0, 2**200))


def _ids(draw, least, most):
    size = draw(st.integers(least, most))
    return draw(st.lists(st.integers(0, 999), min_size=size, max_size=size, unique=True))


def _supply(draw, values):
    """Thousands of pairs are too many to draw one by one, so they are dealt from a few."""
    pool, dice = draw(st.lists(values, min_size=1, max_size=12)), draw(st.randoms(use_true_random=True))
    return lambda: dice.choice(pool)


@st.composite
def wastes_diagrams(draw, most=24):
    towns = []
    for one in _ids(draw, 0, most):
        count = draw(st.integers(1, 99)) * 2 ** draw(st.integers(0, 6) | st.integers(0, 200))
        towns.append(
            Hometown(one, draw(names), count * MILE, miles(count), draw(st.sampled_from([None, miles(count + 9)])))
        )
    ending = draw(st.sampled_from([1000, 1, 9_999_999, 2**200]))
    return HometownMap(tuple(towns), ending * MILE, miles(ending))


@st.composite
def relationship_diagrams(draw, centred=False, most=12, most_npcs=300):
    pcs = [Person(one, draw(names)) for one in _ids(draw, int(centred), most)]
    name, number, old = _supply(draw, names), _supply(draw, numbers), _supply(draw, st.none() | numbers)
    npcs = [Person(1000 + n, name(), npc=True) for n in range(min(draw(st.integers(0, 6) | st.just(300)), most_npcs))]
    ends = [*combinations(pcs, 2), *combinations(npcs[:3], 2), *((pc, npc) for pc in pcs for npc in npcs)]
    pairs = tuple(Pair(one.id, other.id, number(), old()) for one, other in ends)
    return RelationshipMap((*pcs, *npcs), pairs, draw(st.sampled_from(pcs + npcs[:1])).id if centred else None)


@st.composite
def haunted_diagrams(draw):
    ids = _ids(draw, 0, 12)
    pcs = tuple(
        HauntedPC(one, draw(names), draw(st.integers(0, 999)), draw(st.integers(0, 99)), draw(st.booleans()))
        for one in ids
    )
    count, old = _supply(draw, numbers), _supply(draw, st.none() | numbers)
    distances = tuple(Distance(*way, count(), old()) for way in permutations(ids, 2))
    return HauntedMap(pcs, distances, draw(st.sampled_from([None, None, *list(ids)[:1]])))


@st.composite
def chart_diagrams(draw):
    panels, sessions = [], draw(st.integers(0, 12) | st.just(300))
    for scale in draw(st.lists(st.sampled_from(["log", "linear"]), min_size=1, max_size=2)):
        values = st.none() | (numbers if scale == "linear" else numbers.map(lambda n: Fraction(n + 1, 7)))
        value = _supply(draw, values)
        series = tuple(
            Series(draw(names), tuple(value() for _ in range(sessions)), draw(st.none() | names))
            for _ in range(draw(st.integers(0, 24)))
        )
        panels.append(Panel(draw(names), scale, series, draw(values)))
    return Chart(*draw(st.sampled_from([(PAPER, "&"), (NIGHT, "→")])), tuple(panels), draw(st.integers(0, 2000)))
