"""Where people stand on the relationship map.

A flat canvas cannot honour every distance at once, and a free layout leaps when one number changes. So each PC keeps
to a slice of the circle and finds the best place within it, and NPCs stand further out, between the slices.
"""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from bot.maps.diagrams import Pair
from bot.maps.geometry import MIDDLE, Point, clamp, heading, towards
from bot.maps.layouts.bands import drift
from bot.maps.seating import Seating

_PC_LIMIT, _NPC_LIMIT = 292, 338
_SWAY = 0.24  # Of a slice, either way.
_ROUNDS = 30


def space_pcs(ids: Sequence[int], pairs: Sequence[Pair], seating: Seating) -> dict[int, Point]:
    """Place the PCs, given the pairs among them."""
    if seating.size == 1:
        return dict.fromkeys(ids, MIDDLE)
    nearest = 80 + 24 * seating.size
    ways = {one: heading(seating.bearing(one)) for one in ids}
    usual_chord = fmean([abs(one - other) for one, other in combinations(ways.values(), 2)] or [2])
    wishes: dict[int, list[tuple[int, float]]] = {one: [] for one in ids}
    for pair in pairs:
        radius = nearest + (_PC_LIMIT + 10 - nearest) * drift(pair.number)
        # Half way between the length that suits their seats and the one that their number would have anywhere.
        length = radius * (abs(ways[pair.one] - ways[pair.other]) + usual_chord) / 2
        wishes[pair.one].append((pair.other, length))
        wishes[pair.other].append((pair.one, length))

    sway = _SWAY * math.tau / max(seating.size, 3)
    places = {one: way * nearest for one, way in ways.items()}
    for _ in range(_ROUNDS):
        moved = {}
        for one, place in places.items():
            wished = [places[other] + towards(places[other], place) * length for other, length in wishes[one]]
            # Its own seat has a say too, which stops the whole party from turning.
            goal = (sum(wished) + ways[one] * abs(place) * 0.5) / (len(wished) + 0.5)
            reach, turn = cmath.polar((place + goal) / 2 / ways[one])
            moved[one] = ways[one] * cmath.rect(clamp(reach, nearest * 0.85, _PC_LIMIT), clamp(turn, -sway, sway))
        places = moved
    return {one: MIDDLE + place for one, place in places.items()}


def npc_bearings(seating: Seating) -> list[float]:
    """The bearings on which an NPC may stand."""
    if seating.size <= 2:
        return [35, 145, 215, 325]
    if seating.size == 3:
        # Three seats leave room for two NPCs between each.
        return [seating.bearing_of_seat(seat + part) for part in (0.33, 0.67) for seat in range(3)]
    return [seating.bearing_of_seat(seat + 0.5) for seat in range(seating.size)]


def seat_npcs(ids: Sequence[int], seating: Seating) -> dict[int, float]:
    """Give each NPC the bearing that their id picks, or the next free one, whatever order they matter in."""
    bearings = npc_bearings(seating)
    seats: dict[int, int] = {}
    for one in sorted(ids):
        choices = ((one + step) % len(bearings) for step in range(len(bearings)))
        seats[one] = next(seat for seat in choices if seat not in seats.values())
    return {one: bearings[seat] for one, seat in seats.items()}


def space_npc(bearing: float, numbers: Sequence[int], pcs: Sequence[Point]) -> Point:
    """Place an NPC clear of the party, and further out the more distant they are from it."""
    way = heading(bearing)
    party_edge = max((((place - MIDDLE) / way).real for place in pcs), default=0)
    # A diagonal has the corner of the canvas to go into.
    farthest = min(_NPC_LIMIT / max(abs(way.real), abs(way.imag)), 400)
    nearest = min(party_edge + 130, farthest)
    return MIDDLE + way * (nearest + (farthest - nearest) * fmean([drift(number) for number in numbers] or [0.5]))
