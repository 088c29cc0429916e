import pytest

from bot.maps.arranging import arrange
from bot.maps.diagrams import Distance, HauntedMap, HauntedPC
from tests.maps.campaigns import PCS, haunted, written


def two(there, back, old=None):
    return HauntedMap(
        (HauntedPC(1, "Mara", 9), HauntedPC(2, "Theo", 9)), (Distance(1, 2, there, old), Distance(2, 1, back))
    )


def from_window(diagram, text, pc):
    sheet = arrange(diagram)
    (box,) = [mark.box for mark in sheet.texts if mark.lettering.text == text]
    return abs(box.centre - sheet.places[pc])


def test_each_count_is_on_its_holders_side():
    diagram = two(3, 5)
    assert from_window(diagram, "3", 1) < from_window(diagram, "3", 2)
    assert from_window(diagram, "5", 2) < from_window(diagram, "5", 1)


def test_light_reaches_less_far_the_more_distances_are_held():
    assert from_window(two(0, 5), "0", 1) > from_window(two(1, 5), "1", 1) > from_window(two(4, 5), "4", 1)


def test_a_pair_at_nothing_both_ways_has_one_mark_half_way():
    assert from_window(two(0, 0), "0", 1) == pytest.approx(from_window(two(0, 0), "0", 2))
    assert "now 0" in written(two(0, 0, old=1))


def test_satisfaction_wounds_and_absence_are_written_on_the_pc():
    assert {"Mara", "7", "4", "away"} <= set(written(HauntedMap((HauntedPC(1, "Mara", 7, 4, away=True),), ())))


def test_no_change_of_distance_moves_a_pc():
    assert arrange(haunted(PCS[:5], 1, 2)).places == arrange(haunted(PCS[:5], 0, 99, 3)).places
