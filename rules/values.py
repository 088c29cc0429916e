"""The base of every stored value, and the ids that it can hold.

Fields that point at a person say so with `PersonId`, which is how everything about a hidden NPC is kept from the
players. `PropId` does the same for places and clocks. `UserId` is how a user's id is found, to be erased.
"""

from collections.abc import Callable, Iterator
from functools import cache
from operator import is_
from typing import Annotated, Any, Literal, Self, TypeVar, cast, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Id = Annotated[int, Field(ge=0, lt=2**53)]
PERSON, PROP = "person", "prop"
"""The kinds of record that a field can point at."""
_Address = tuple[str, tuple[int]]
PersonId = Annotated[Id, PERSON]
"""A PC or an NPC. 0 means nobody."""
PropId = Annotated[Id, PROP]
"""A place or a clock. 0 means none."""


_NO_FIELDS: set[str] = set()


class Model(BaseModel):
    """A frozen, validated value."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, hide_input_in_errors=True)

    def model_post_init(self, _: Any, /) -> None:
        # Pydantic gives each value a set of the fields that were passed. Nothing here reads it, and it is half of
        # what a loaded campaign weighs.
        object.__setattr__(self, "__pydantic_fields_set__", _NO_FIELDS)

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed. It is validated as a new value is, so a bad one fails here."""
        return self.__pydantic_validator__.validate_python(self.__dict__ | changes)  # type: ignore[no-any-return]

    @property
    def people(self) -> set[int]:
        """Everyone that this value is about."""
        return {one for kind, (one,) in addresses_in(self) if kind == PERSON}

    @property
    def props(self) -> set[int]:
        """Every place and clock that this value is about."""
        return {one for kind, (one,) in addresses_in(self) if kind == PROP}


def addresses_in(model: Model) -> list[_Address]:
    """Return the address of each person, place and clock that a value is about, as often as it is named."""
    found: list[_Address] = []
    for name, kind in _pointing_fields(type(model)):
        pending = [getattr(model, name)]
        for value in pending:
            if kind and value and isinstance(value, int):
                found.append((kind, (value,)))
            elif isinstance(value, Model):
                found += addresses_in(value)
            elif isinstance(value, tuple | dict):
                pending += value.items() if isinstance(value, dict) else value
    return found


@cache
def _pointing_fields(model: type[Model]) -> list[tuple[str, str]]:
    """Return each field that can name someone or something, with the kind of record that its own numbers point at."""
    names = dict.fromkeys([*marked_fields(model, PERSON), *marked_fields(model, PROP)])
    parts = {name: _parts(model.model_fields[name].rebuild_annotation()) for name in names}
    return [(name, next((kind for kind in (PERSON, PROP) if kind in parts[name]), "")) for name in names]


USER = "user"
ChannelId = Annotated[str, StringConstraints(pattern=r"^[0-9]{0,20}$")]
"""The id of a channel, a thread or a message, as digits."""
UserId = Annotated[str, StringConstraints(pattern=r"^[0-9]{0,20}$"), USER]
"""A user's id as digits, since JSON tools round numbers this big. Empty means nobody."""

M = TypeVar("M", bound=Model)
V = TypeVar("V")


def values_in(model: Model, marker: str) -> Iterator[str]:
    """Yield each string, at any depth, whose field's type carries this marker."""
    pending: list[object] = [model]
    for value in pending:
        if isinstance(value, Model):
            pending += map(value.__dict__.get, marked_fields(type(value), marker))
        elif isinstance(value, tuple | dict):
            pending += value.values() if isinstance(value, dict) else value
        elif value and isinstance(value, str):
            yield value


def rewritten(value: V, marker: str, rewrite: Callable[[Any], str]) -> V:
    """Return a value with each of those strings rewritten, or the same object if they all came back as they were."""
    if isinstance(value, str):
        return cast("V", rewrite(value) if value else value)
    if isinstance(value, Model):
        parts = {name: getattr(value, name) for name in marked_fields(type(value), marker)}
        return value if (new := rewritten(parts, marker, rewrite)) is parts else value.but(**new)
    if not isinstance(value, tuple | dict):
        return value
    old = list(value.values() if isinstance(value, dict) else value)
    items = [rewritten(each, marker, rewrite) for each in old]
    if all(map(is_, old, items)):
        return value
    return cast("V", dict(zip(value, items, strict=True)) if isinstance(value, dict) else tuple(items))


@cache
def marked_fields(model: type[Model], marker: str) -> list[str]:
    """Return the fields whose type has a marker in it, or a model that may."""

    def may_hold(part: Any) -> bool:
        if not (isinstance(part, type) and issubclass(part, Model)):
            return bool(part == marker)
        return not hasattr(part, "__final__") or bool(marked_fields(part, marker))  # A subclass may add fields.

    model.model_rebuild()  # Resolves forward references.
    return [
        name for name, field in model.model_fields.items() if any(map(may_hold, _parts(field.rebuild_annotation())))
    ]


def _parts(annotation: Any) -> list[Any]:
    """Return a type, and every type and marker inside it."""
    inner = () if get_origin(annotation) is Literal else get_args(annotation)
    return [annotation, *(each for part in inner for each in _parts(part))]
