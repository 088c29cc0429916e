from fractions import Fraction

import pytest

from bot.maps.arranging import arrange
from bot.maps.diagrams import Chart, Panel, Series
from bot.maps.figures import figure
from bot.maps.inks import NIGHT, PAPER
from bot.maps.layouts.axes import linear_axis, log_axis
from bot.maps.paint.graphics import Stroke
from tests.maps.campaigns import written
from tests.optional import needs_shaping


def counts(*series, game="wastes"):
    return Chart(*{"wastes": (PAPER, "&"), "haunted": (NIGHT, "→")}[game], (Panel("Distances", "linear", series),))


def test_a_log_axis_runs_between_powers_of_ten():
    axis = log_axis([Fraction(50), 6400])
    assert axis.ticks == ("10", "100", "1,000", "10,000")
    assert axis.height(1000) == pytest.approx(2 / 3)


def test_a_linear_axis_runs_from_nothing_to_a_round_number():
    axis = linear_axis([3, 17])
    assert axis.ticks == ("0", "5", "10", "15", "20")
    assert axis.height(5) == 0.25


@pytest.mark.parametrize(
    ("number", "text"), [(0, "0"), (99_999, "99,999"), (123_456, "1.2×10⁵"), (999_999, "1.0×10⁶"), (2**200, "1.6×10⁶⁰")]
)
def test_large_numbers_are_abbreviated(number, text):
    assert figure(number) == text


def test_a_line_breaks_where_it_has_no_value():
    sheet = arrange(counts(Series("Mara", (1, 2, None, 3, 4, 5))))
    lines = [mark for mark in sheet.lines if isinstance(mark, Stroke) and mark.ink == sheet.mood.lines[0]]
    assert [len(line.points) for line in lines] == [2, 3]


@needs_shaping
def test_a_haunted_pair_points_from_its_holder_even_in_a_right_to_left_script():
    texts = {
        text.lettering.text: text.box.left
        for text in arrange(counts(Series("נועה", (1,), "ليلى"), game="haunted")).texts
    }
    assert texts["נועה"] < texts["→"] < texts["ليلى"]


def test_lines_without_room_for_a_name_are_left_out_and_counted():
    diagram = counts(*(Series(f"Pair {n}", (1, n)) for n in range(30)))
    assert {text for text in written(diagram) if text.startswith("Pair")} == {f"Pair {n}" for n in range(12)}
    assert str(arrange(diagram).left_out.summary) == "18 lines"
