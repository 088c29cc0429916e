import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.maps.diagrams import Distance, HauntedMap, HauntedPC, Hometown, Pair, Panel, Person, RelationshipMap, Series
from bot.maps.drawing import draw
from bot.maps.paint import brushes, lettering
from bot.maps.paint.graphics import Stroke
from tests.maps import campaigns, strategies
from tests.maps.campaigns import NPCS, PCS


def diagrams():
    return [
        campaigns.wastes([50, 400, 3200, 100, 100, 800], PCS[6:], moved=(1,)),
        campaigns.relationships(PCS[6:], NPCS, 1, 9, changes=2),
        campaigns.haunted(PCS[6:], 0, 4, changes=2),
        campaigns.chart(campaigns.history(9)),
    ]


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, cwd=Path(__file__).parents[2]
    ).stdout


@settings(strategies.thorough, max_examples=12)
@given(
    st.one_of(
        strategies.wastes_diagrams(),
        strategies.relationship_diagrams(),
        strategies.relationship_diagrams(centred=True),
        strategies.haunted_diagrams(),
        strategies.chart_diagrams(),
    )
)
def test_any_diagram_is_an_opaque_png(diagram):
    image = Image.open(BytesIO(draw(diagram).data))
    assert (image.format, image.mode, image.width) == ("PNG", "RGB", 800)


def test_equal_diagrams_can_be_cache_keys():
    assert len({*diagrams(), *diagrams()}) == 4


def test_another_process_draws_the_same_bytes():
    code = "from tests.maps.test_drawing import *; sys.stdout.buffer.write(b''.join(draw(s).data for s in diagrams()))"
    assert python(code) == b"".join(draw(diagram).data for diagram in diagrams())


def test_the_order_in_which_things_are_listed_changes_nothing():
    land, social, night, _ = diagrams()
    assert draw(replace(land, hometowns=land.hometowns[::-1])).data == draw(land).data
    assert draw(replace(social, pairs=social.pairs[::-1])).data == draw(social).data
    assert draw(HauntedMap(night.pcs[::-1], night.distances[::-1])).data == draw(night).data


def test_threads_drawing_at_once_get_the_same_pictures():
    alone = [draw(diagram) for diagram in diagrams()]
    lettering.letter.cache_clear()
    brushes.letters.cache_clear()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(draw, diagrams() * 2)) == alone * 2


def test_importing_the_diagrams_does_not_load_pillow():
    assert (
        python("import sys, bot.maps; print('PIL' in sys.modules, 'fontTools' in sys.modules)").split()
        == [b"False"] * 2
    )


def test_a_long_line_has_smooth_edges_and_no_seams():
    image = Image.new("RGB", (400, 400))
    brushes.paint_graphic(image, Stroke((10 + 10j, 390 + 390j), "#ffffff80", 6))
    assert {image.getpixel((n, n)) for n in range(12, 388)} == {(128, 128, 128)}
    assert any(0 < image.getpixel((200 + n, 200))[0] < 128 for n in range(8))


@pytest.mark.parametrize(
    ("build", "complaint"),
    [
        (lambda: Hometown(1, "Here", Fraction(-1), "−1 miles"), "below 0"),
        (lambda: RelationshipMap((Person(1, "A"), Person(1, "B")), ()), "same id"),
        (lambda: RelationshipMap((Person(1, "A"),), (Pair(1, 2, 3),)), "two different people"),
        (lambda: RelationshipMap((Person(1, "A"), Person(2, "B")), (Pair(1, 2, 3), Pair(2, 1, 4))), "twice"),
        (lambda: RelationshipMap((), (), centre=1), "centre"),
        (lambda: HauntedMap((HauntedPC(1, "A"),), (Distance(1, 1, 1),)), "two different people"),
        (lambda: Distance(1, 2, -1), "below 0"),
        (lambda: Panel("Miles", "log", (Series("Here", (0,)),)), "above 0"),
    ],
)
def test_a_diagram_that_makes_no_sense_is_refused(build, complaint):
    with pytest.raises(ValueError, match=complaint):
        build()
