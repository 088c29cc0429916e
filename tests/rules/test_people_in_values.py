"""Secrecy rests on `Model.people`. These tests say whom each value names by other means than it uses."""

import random
from typing import Annotated, Literal

import pytest
from pydantic import create_model

from data import games
from rules.campaign import Campaign, Numbered
from rules.people import Person
from rules.secrets import for_players
from rules.values import Id, Model, PersonId
from rules.wastes.aims import Aim, End
from rules.wastes.roll import SpaceRoll, SpaceRolled
from rules.words import Text, Words
from tests.exports.campaigns import GAMES, play_on
from tests.random_play import founded

PEOPLE_FIELDS = {
    "pc",
    "npc",
    "person",
    "about",
    "target",
    "partner",
    "helper",
    "holder",
    "first",
    "second",
    "one",
    "other",
}


class Pointer(Model):
    to: PersonId


class Wider(Pointer):
    also: PersonId


def test_an_event_is_about_everyone_named_at_any_depth_and_never_about_nobody():
    aim = Aim(stat="social", target=End(person=7))
    roll = SpaceRoll(id=9, step=0, pc=2, dice=(1, 1), aim=aim, score=1, stat_used=0)
    assert SpaceRolled(roll=roll).people == {2, 7}


@pytest.mark.parametrize(
    ("annotation", "value", "named"),
    [
        (tuple[PersonId, ...], (3, 4), {3, 4}),
        (PersonId | None, 3, {3}),
        (PersonId | None, None, set()),
        (Id | Pointer, 3, set()),
        (tuple[tuple[PersonId | None, ...], ...], ((3, None), (4,)), {3, 4}),
        (dict[PersonId, Text], {3: Words("a")}, {3}),
        (dict[Id, tuple[Pointer, ...]], {3: (Pointer(to=4),)}, {4}),
        (Annotated[tuple[PersonId, ...], "a note"] | None, (3,), {3}),
        (Pointer | End | None, End(person=5), {5}),
        (Pointer, Wider(to=3, also=4), {3, 4}),
        (tuple[Id, ...] | Literal["none"], (3,), set()),
    ],
)
def test_people_are_found_through_every_kind_of_annotation(annotation, value, named):
    assert create_model("Holder", __base__=Model, field=(annotation, ...))(field=value).people == named


def test_a_record_with_a_hidden_npc_in_its_cast_is_kept_from_the_players():
    class Gathering(Numbered):
        kind = "gathering"
        cast: tuple[PersonId, ...]

    people = Person(id=1, name=Words("Ash")), Person(id=2, name=Words("The Stranger"), npc=True, hidden=True)
    campaign = Campaign.of(games()["wastes"], *people, Gathering(id=3, cast=(1,)), Gathering(id=4, cast=(1, 2)))
    assert [each.id for each in for_players(campaign).all(Gathering)] == [3]


def numbers_in_people_fields(data):
    if isinstance(data, dict):
        yield from (value for key, value in data.items() if key in PEOPLE_FIELDS and type(value) is int and value)
        data = tuple(data.values())
    for each in data if isinstance(data, tuple) else ():
        yield from numbers_in_people_fields(each)


@pytest.mark.parametrize("game", GAMES)
def test_whoever_a_played_value_names_by_its_field_names_is_among_its_people(game):
    outcomes = [outcome for _, outcome in play_on(founded(game)[0], random.Random(1), 400)]
    values = [record for outcome in outcomes for record in outcome.changes.values() if record]
    values += [event for outcome in outcomes for entry in outcome.entries for event in entry.events]
    assert len({type(each) for each in values}) > 25
    for value in values:
        assert set(numbers_in_people_fields(value.model_dump())) <= value.people, value
