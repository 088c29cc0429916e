"""What must hold on every sheet, whatever the campaign."""

from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.maps.arranging import arrange
from bot.maps.geometry import WIDTH, Box, square
from tests.maps import strategies
from tests.maps.strategies import thorough

DIAGRAMS = {
    "wastes": strategies.wastes_diagrams(),
    "relationships": strategies.relationship_diagrams(),
    "centred": strategies.relationship_diagrams(centred=True),
    "haunted": strategies.haunted_diagrams(),
    "chart": strategies.chart_diagrams(),
}


@pytest.mark.parametrize("kind", DIAGRAMS)
@thorough
@given(data=st.data())
def test_no_label_overlaps_another_or_leaves_the_picture(kind, data):
    sheet = arrange(data.draw(DIAGRAMS[kind]))
    picture = Box(0, 0, WIDTH, sheet.height)
    assert sheet.texts
    for text in sheet.texts:
        assert picture.holds(text.box), text
        assert text.lettering.style.size * 400 / WIDTH >= 11
    for one, other in combinations(sheet.texts, 2):
        assert not one.box.overlaps(other.box), (one, other)
    assert not any(text.box.is_crossed(*leader) for text in sheet.texts for leader in sheet.leaders)


@thorough
@given(strategies.relationship_diagrams(most=5, most_npcs=2))
def test_people_joined_by_lines_stand_apart_and_under_no_label(diagram):
    sheet = arrange(diagram)
    assume(sheet.lines)
    for one, other in combinations(sheet.places.values(), 2):
        assert abs(one - other) >= 42
    assert not any(text.box.overlaps(square(place, 19)) for text in sheet.texts for place in sheet.places.values())


@thorough
@given(strategies.relationship_diagrams())
def test_every_pc_is_named_and_every_missing_npc_is_reported(diagram):
    sheet = arrange(diagram)
    assert all(person.id in sheet.places for person in diagram.people if not person.npc)
    assert sheet.left_out.people == tuple(person.name for person in diagram.people if person.id not in sheet.places)


@thorough
@given(strategies.haunted_diagrams())
def test_every_haunted_pc_is_named(diagram):
    sheet = arrange(diagram)
    assert set(sheet.places) == {pc.id for pc in diagram.pcs}
    assert sheet.left_out.people == ()


@thorough
@given(strategies.wastes_diagrams())
def test_each_hometown_is_labelled_or_reported_and_the_picture_says_so(diagram):
    sheet = arrange(diagram)
    texts = [text.lettering for text in sheet.texts]
    distances = [text for text in texts if text.text.endswith(" miles") and text.style.face == "regular"]
    assert len(distances) + len(sheet.left_out.hometowns) == len(diagram.hometowns)
    assert any(text.text.startswith("Not ") for text in texts) == bool(sheet.left_out)
