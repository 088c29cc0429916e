from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from bot.maps.arranging import arrange
from bot.maps.geometry import MIDDLE
from bot.maps.layouts.hometowns import ENDING_RADIUS
from tests.maps.campaigns import long_name, wastes, written


def length(miles):
    return abs(arrange(wastes([miles])).places[0] - MIDDLE)


def test_each_doubling_on_the_way_to_the_ending_is_one_equal_step():
    steps = [far - near for near, far in pairwise(length(50 * 2**n) for n in range(5))]
    assert steps == pytest.approx([30] * 4)


def test_a_line_keeps_growing_through_two_hundred_doublings():
    assert all(near < far for near, far in pairwise(length(2**n) for n in range(0, 201, 5)))


def test_a_hometown_at_the_endings_distance_is_on_the_ring():
    assert length(999) < length(1000) == pytest.approx(ENDING_RADIUS)


def test_distances_beyond_any_float_are_drawn_in_order():
    diagram = wastes([50, 50])
    near, far = diagram.hometowns
    towns = replace(near, metres=Fraction(1, 10**500)), replace(far, metres=Fraction(10**5000))
    places = arrange(replace(diagram, hometowns=towns)).places
    assert 50 < abs(places[0] - MIDDLE) < ENDING_RADIUS < abs(places[1] - MIDDLE) < 350


def test_doubling_one_hometown_or_adding_another_moves_no_other():
    before, after = arrange(wastes([50, 400, 100])).places, arrange(wastes([50, 800, 100, 2**200])).places
    assert (after[0], after[2]) == (before[0], before[2])
    assert abs(after[1] - before[1]) == pytest.approx(30)


def test_a_changed_hometown_shows_where_it_was():
    assert {"Saltwell", "400 miles", "was", "200 miles"} <= set(written(wastes([400], moved=(0,))))
    assert "was" not in written(wastes([400]))


def test_powers_of_ten_are_raised():
    assert "8.0 × 10⁶¹ miles" in written(wastes([50 * 2**200]))


@pytest.mark.parametrize("miles", [30, 50, 400, 1000, 2**200])
def test_six_hometowns_are_all_named(miles):
    assert not arrange(wastes([miles] * 6, moved=(0, 3))).left_out


def test_in_a_crowd_a_changed_hometown_is_named_before_nearer_ones():
    names = [long_name(n) for n in range(24)]
    left_out = arrange(wastes([100] * 23 + [3200], names, moved=(23,))).left_out.hometowns
    assert names[22] in left_out
    assert names[23] not in left_out
