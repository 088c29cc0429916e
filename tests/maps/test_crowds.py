"""Every pair of up to twelve PCs can be read off the picture, whichever form it takes."""

from itertools import combinations, pairwise, permutations
from random import Random

import pytest

from bot.maps.arranging import arrange, arrange_run
from bot.maps.diagrams import Distance, HauntedMap, HauntedPC, Pair, Person, RelationshipMap
from bot.maps.layouts.curves import Curve
from bot.maps.names import Names
from bot.maps.paint.graphics import Shape, Stroke
from tests.maps.campaigns import PCS, haunted, relationships, written


def is_a_grid(sheet):
    return not any(isinstance(mark, Stroke) for mark in sheet.lines)


def name_of(sheet, pc):
    """Return where a PC's name is written: the lowest, of a row's and a column's."""
    found = [text for text in sheet.texts if text.lettering.text == f"P{pc}"]
    return max(found, key=lambda text: text.box.top).box


def read_at(sheet, x, y):
    (text,) = [
        each for each in sheet.texts if each.box.left <= x <= each.box.right and each.box.top <= y <= each.box.bottom
    ]
    return text.lettering.text


@pytest.mark.parametrize("size", range(6, 13))
def test_in_the_wastes_a_pairs_number_is_down_from_one_name_and_across_from_the_other(size):
    pairs = tuple(Pair(*ends, number) for number, ends in enumerate(combinations(range(size), 2), 1))
    sheet = arrange(RelationshipMap(tuple(Person(pc, f"P{pc}") for pc in range(size)), pairs))
    for pair in pairs:
        x, y = name_of(sheet, pair.one).centre.real, name_of(sheet, pair.other).centre.imag
        assert read_at(sheet, x, y) == str(pair.number)
    assert not sheet.left_out


@pytest.mark.parametrize("size", range(5, 13))
def test_a_haunted_count_is_in_its_holders_row_under_whom_it_is_about(size):
    ways = tuple(Distance(*ends, count % 100) for count, ends in enumerate(permutations(range(size), 2)))
    sheet = arrange(HauntedMap(tuple(HauntedPC(pc, f"P{pc}") for pc in range(size)), ways))
    heads = {
        pc: min((t.box for t in sheet.texts if t.lettering.text == f"P{pc}"), key=lambda box: box.top)
        for pc in range(size)
    }
    for way in ways:
        assert read_at(sheet, heads[way.about].centre.real, name_of(sheet, way.holder).bottom - 6) == str(way.count)
    assert not sheet.left_out


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("seed", range(4))
def test_a_small_party_has_lines_and_each_number_touches_its_own_line_alone(size, seed):
    ends = list(combinations(range(size), 2))
    pairs = tuple(
        Pair(*each, number) for each, number in zip(ends, Random(seed).sample(range(1, 12), 10), strict=False)
    )
    sheet = arrange(RelationshipMap(tuple(Person(pc, PCS[pc]) for pc in range(size)), pairs))
    routes = {
        pair: Curve.between(sheet.places[pair.one], sheet.places[pair.other], sheet.places.values()) for pair in pairs
    }
    for pair in pairs:
        box = next(text.box for text in sheet.texts if text.lettering.text == str(pair.number)).grown(8)
        assert [each for each in pairs if any(box.is_crossed(*piece) for piece in pairwise(routes[each].points))] == [
            pair
        ]


def test_four_pcs_and_two_npcs_who_have_all_drifted_are_a_grid():
    assert is_a_grid(arrange(relationships(PCS[:4], ["Crow", "Pike"], 1, 8)))


def test_four_haunted_pcs_keep_their_windows_even_when_every_count_has_changed():
    assert not is_a_grid(arrange(haunted(PCS[:4], 8, 30, changes=11)))


def test_a_time_lapse_keeps_one_form_and_its_rows_as_the_party_grows():
    few, many = arrange_run([haunted(PCS[:3], 1, 4), haunted(PCS[:7], 1, 4)], Names())
    assert is_a_grid(few)
    assert few.places.items() < many.places.items()


@pytest.mark.parametrize(("old", "points_up"), [(10, True), (30, False)])
def test_a_cell_with_no_room_for_the_old_count_points_the_way_that_it_went(old, points_up):
    diagram = HauntedMap(haunted(PCS, 0, 0).pcs, (Distance(0, 1, 20, old),))
    (arrow,) = [mark for mark in arrange(diagram).symbols if isinstance(mark, Shape) and len(mark.points) == 3]
    tip, base, _ = arrow.points
    assert (tip.imag < base.imag) == points_up
    assert {"20", "rose", "fell"} <= set(written(diagram))
