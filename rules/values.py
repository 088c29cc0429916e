"""The base of every stored value, and the ids that it can hold.

Fields that point at a person say so with `PersonId`, which is how everything about a hidden NPC is kept from the
players. `PropId` does the same for places and clocks. `UserId` is how a user's id is found, to be erased.
"""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from fractions import Fraction
from functools import cache
from itertools import repeat
from operator import is_
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, Self, TypeVar, Union, cast, get_args, get_origin

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints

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
    for name, read in _readers(type(model)):
        found += read(getattr(model, name))
    return found


_Reader = Callable[[Any], Iterable[_Address]]
_NAMES_NOBODY = (str, int, Fraction, date, NoneType)


@cache
def _readers(model: type[Model]) -> list[tuple[str, _Reader]]:
    model.model_rebuild()  # Resolves forward references.
    readers = ((name, _reader(field.rebuild_annotation())) for name, field in model.model_fields.items())
    return [(name, read) for name, read in readers if read]


def _reader(annotation: Any) -> _Reader | None:
    """Return what finds the addresses in a value of this type, or None if it can hold none.

    A type that is not understood is an error, since skipping it could show a hidden NPC to the players.
    """
    origin, parts = get_origin(annotation), [part for part in get_args(annotation) if part is not ...]
    if origin is Annotated:
        kind = next((each for each in (PERSON, PROP) if each in parts[1:]), None)
        return (lambda one: ((kind, (one,)),) if one else ()) if kind else _reader(parts[0])
    if origin is Literal or annotation is AwareDatetime:
        return None
    if origin is None and isinstance(annotation, type) and issubclass(annotation, (Model, *_NAMES_NOBODY)):
        # By the value's own class, which may have more fields than the declared one unless that is `@final`.
        if not issubclass(annotation, Model) or (hasattr(annotation, "__final__") and not _readers(annotation)):
            return None
        return addresses_in
    readers = [_reader(part) for part in parts]
    if origin in (Union, UnionType, tuple, dict) and parts and not any(readers):
        return None
    if origin is tuple and parts:
        each = repeat(readers[0]) if get_args(annotation)[-1] is ... else readers
        return lambda items: [one for item, read in zip(items, each, strict=False) if read for one in read(item)]
    if origin is dict and parts:
        read_item = _reader(GenericAlias(tuple, (GenericAlias(tuple, tuple(parts)), ...)))
        return read_item and (lambda mapping: read_item(mapping.items()))
    if origin in (Union, UnionType):
        alike = {read for part, read in zip(parts, readers, strict=True) if part is not NoneType}
        if len(alike) == 1 and (read_either := alike.pop()):
            return lambda value: () if value is None else read_either(value)
    raise TypeError(f"There is no telling whom a value of type {annotation} names.")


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
            pending += map(value.__dict__.get, _marked_fields(type(value), marker))
        elif isinstance(value, tuple | dict):
            pending += value.values() if isinstance(value, dict) else value
        elif value and isinstance(value, str):
            yield value


def rewritten(value: V, marker: str, rewrite: Callable[[Any], str]) -> V:
    """Return a value with each of those strings rewritten, or the same object if they all came back as they were."""
    if isinstance(value, str):
        return cast("V", rewrite(value) if value else value)
    if isinstance(value, Model):
        parts = {name: getattr(value, name) for name in _marked_fields(type(value), marker)}
        return value if (new := rewritten(parts, marker, rewrite)) is parts else value.but(**new)
    if not isinstance(value, tuple | dict):
        return value
    old = list(value.values() if isinstance(value, dict) else value)
    items = [rewritten(each, marker, rewrite) for each in old]
    if all(map(is_, old, items)):
        return value
    return cast("V", dict(zip(value, items, strict=True)) if isinstance(value, dict) else tuple(items))


@cache
def _marked_fields(model: type[Model], marker: str) -> list[str]:
    def may_hold(kind: Any) -> bool:
        if get_origin(kind) is Annotated and marker in get_args(kind):
            return True
        return (isinstance(kind, type) and issubclass(kind, Model)) or any(map(may_hold, get_args(kind)))

    model.model_rebuild()  # Resolves forward references.
    return [name for name, field in model.model_fields.items() if may_hold(field.rebuild_annotation())]
