from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.maps.arranging import arrange
from bot.maps.diagrams import Pair, Person, RelationshipMap
from bot.maps.geometry import MIDDLE
from bot.maps.layouts import bands
from bot.maps.layouts.curves import Curve
from tests.maps.campaigns import NPCS, PCS, relationships, written
from tests.maps.strategies import thorough


def party(size, numbers):
    people = tuple(Person(n, PCS[n]) for n in range(size))
    ends = combinations(range(size), 2)
    return RelationshipMap(people, tuple(Pair(*pair, number) for pair, number in zip(ends, numbers, strict=False)))


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_a_pair_that_drifts_looks_farther_apart(size):
    layouts = [arrange(party(size, [number] + [4] * 65)).places for number in (1, 4, 7, 10, 2**200)]
    assert all(near < far for near, far in pairwise(abs(places[0] - places[1]) for places in layouts))


def test_of_three_pcs_the_closest_pair_has_the_shortest_line():
    one, two, three = arrange(party(3, [1, 5, 8])).places.values()
    assert abs(one - two) < abs(one - three) < abs(two - three)


@thorough
@given(st.integers(2, 4), st.lists(st.integers(1, 12), min_size=66, max_size=66), st.integers(0, 65))
def test_one_more_point_of_distance_moves_nobody_far(size, numbers, which):
    before = arrange(party(size, numbers)).places
    numbers[which % (size * (size - 1) // 2)] += 1
    after = arrange(party(size, numbers)).places
    assert max(abs(after[one] - before[one]) for one in before) < 40


def test_npcs_arriving_move_no_pc_and_changing_their_order_moves_nobody():
    diagram = relationships(PCS[:2], NPCS[:2], 1, 8)
    places = arrange(diagram).places
    alone = RelationshipMap(diagram.people[:2], tuple(pair for pair in diagram.pairs if pair.other < 2))
    assert arrange(alone).places.items() < places.items()
    assert arrange(replace(diagram, people=diagram.people[::-1])).places == places


def test_the_npcs_who_matter_most_are_the_ones_drawn():
    sheet = arrange(relationships(PCS[:4], [*NPCS, "Fifth", "Sixth"], 1, 8))
    assert sheet.left_out.people == ("Sixth",)


def test_an_npcs_line_that_never_moved_is_left_out_and_so_is_an_npc_with_no_other():
    people = (Person(0, "Mara"), Person(1, "Theo"), Person(2, "Crow", npc=True), Person(3, "Pike", npc=True))
    still = [Pair(npc, pc, 77, moved=False) for npc, pc in ((2, 1), (3, 0), (3, 1))]
    diagram = RelationshipMap(people, (Pair(0, 1, 22), Pair(2, 0, 55), *still))
    assert {"22", "55", "77", "Crow", "Pike"} & set(written(diagram)) == {"22", "55", "Crow"}
    assert not arrange(diagram).left_out


def test_bands_differ_in_width_and_not_only_in_colour():
    widths = [bands.line((0j, 9j), number).width for number in (1, 3, 4, 6, 8, 10)]
    assert all(near > far for near, far in pairwise(widths))


def test_a_changed_number_follows_the_old_one():
    diagram = party(2, [])
    assert "2→5" in written(replace(diagram, pairs=(Pair(0, 1, 5, 2),)))
    assert "5→5" not in written(replace(diagram, pairs=(Pair(0, 1, 5, 5),)))


def test_a_line_bows_around_someone_in_its_way():
    start, bystander, end = MIDDLE - 200, MIDDLE, MIDDLE + 200
    assert Curve.between(start, end, [start, end]).points == (start, end)
    assert min(abs(point - bystander) for point in Curve.between(start, end, [bystander]).points) > 40


def test_a_centred_view_shows_all_of_one_persons_pairs_at_their_lengths():
    diagram = relationships(PCS[:6], [*NPCS, "Fifth", "Sixth"], 1, 9, centre=0)
    sheet = arrange(diagram)
    lengths = sorted(
        (pair.number, round(abs(sheet.places[pair.other] - MIDDLE))) for pair in diagram.pairs if pair.one == 0
    )
    assert {person.name for person in diagram.people} <= set(written(diagram))
    assert all((near[0] < far[0]) == (near[1] < far[1]) for near, far in pairwise(lengths))


def test_three_pcs_leave_room_for_five_npcs_and_all_their_numbers():
    diagram = relationships(PCS[:3], [*NPCS, "Fifth"], 2, 8)
    with_a_pc = tuple(pair for pair in diagram.pairs if min(pair.one, pair.other) < 3)
    assert not arrange(replace(diagram, pairs=with_a_pc)).left_out
