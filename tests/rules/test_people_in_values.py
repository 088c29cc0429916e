import pytest

from data import games
from rules.values import Model, _paths_to_people
from rules.wastes.aims import Aim, End
from rules.wastes.roll import SpaceRoll, SpaceRolled


def test_an_event_is_about_everyone_named_at_any_depth_and_never_about_nobody():
    aim = Aim(stat="social", target=End(person=7))
    roll = SpaceRoll(id=9, step=0, pc=2, dice=(1, 1), aim=aim, score=1, stat_used=0)
    assert SpaceRolled(roll=roll).people == {2, 7}


def nested_in(model):
    for field in model.model_fields.values():
        if isinstance(field.annotation, type) and issubclass(field.annotation, Model):
            yield field.annotation
            yield from nested_in(field.annotation)


def with_subclasses(model):
    return [model, *(each for subclass in model.__subclasses__() for each in with_subclasses(subclass))]


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_no_nested_value_can_name_someone_that_its_declared_class_does_not(game):
    """People are found by the declared class, so one named by a subclass alone would escape being kept secret."""
    declared = {each for stored in game.stored_types.values() for each in nested_in(stored)}
    assert declared
    for model in declared:
        assert all(set(_paths_to_people(each)) == set(_paths_to_people(model)) for each in with_subclasses(model))
