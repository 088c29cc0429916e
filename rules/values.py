"""The base of every stored value, and the kinds of text that people type.

Fields that hold what a user typed, or who they are, say so with `Name`, `Text` and `UserId`. That lets
`rewritten` reach all of them, wherever they are nested, which is how a user is erased. Fields that point at a
person say so with `PersonId`, which is how everything about a hidden NPC is kept from the players. `PropId` does
the same for places and clocks.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date
from fractions import Fraction
from functools import cache
from itertools import repeat
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, Self, TypeVar, Union, get_args, get_origin

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints, ValidationInfo

from rules.refusal import Refusal

MAX_NAME = 48
MAX_TEXT = 300
MAX_PROSE = 4000

Id = Annotated[int, Field(ge=0, lt=2**53)]
PERSON, PROP = "person", "prop"
"""The kinds of record that a field can point at."""
_Address = tuple[str, tuple[int]]
PersonId = Annotated[Id, PERSON]
"""A PC or an NPC. 0 means nobody."""
PropId = Annotated[Id, PROP]
"""A place or a clock. 0 means none."""

Rewrite = Callable[[Literal["text", "user"], str], str]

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


def _rewritable(kind: Literal["text", "user"]) -> AfterValidator:
    def visit(value: str, info: ValidationInfo) -> str:
        return str(info.context(kind, value)) if value and callable(info.context) else value

    return AfterValidator(visit)


Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME), _rewritable("text")]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), _rewritable("text")]
Prose = Annotated[str, StringConstraints(max_length=MAX_PROSE), _rewritable("text")]
"""A passage of the story, which keeps its line breaks."""
ChannelId = Annotated[str, StringConstraints(pattern=r"^[0-9]{0,20}$")]
"""The id of a channel, a thread or a message, as digits."""
UserId = Annotated[str, StringConstraints(pattern=r"^[0-9]{0,20}$"), _rewritable("user")]
"""A user's id as digits, since JSON tools round numbers this big. Empty means nobody."""

M = TypeVar("M", bound=Model)


def rewritten(model: M, rewrite: Rewrite) -> M:
    """Return the model with every typed text and user id in it passed through `rewrite`."""
    return type(model).model_validate(model.model_dump(), context=rewrite)


# Controls, lone surrogates, direction overrides and zero-width spaces. The two joiners stay: Persian, Indic
# scripts and emoji are spelled with them.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]"
)
_BLANK = " \u115f\u1160\u200c\u200d\u2800\u3164\ufe0f\uffa0"


def emoji_as_text(text: str) -> str:
    """Return text with each of a server's own emoji as it is typed, `:skull:`, in place of Discord's code for it."""
    return re.sub(r"<a?(:\w{2,32}:)\d{1,20}>", lambda code: code[1], text)


def clean_text(typed: str, what: str = "That", *, most: int = MAX_TEXT, required: bool = False) -> str:
    """Return typed text as one tidy line, or refuse it as too long or missing."""
    text = " ".join(_INVISIBLE.sub("", " ".join(typed.split())).split())
    text = emoji_as_text(unicodedata.normalize("NFC", text)) if text.strip(_BLANK) else ""
    if len(text) > most:
        raise Refusal(f"{what} is {len(text)} characters long. Shorten it to {most}.")
    if required and not text:
        raise Refusal(f"{what} is empty. Write something there.")
    return text


def clean_name(typed: str) -> str:
    """Return a typed name, or refuse one that could not be told from a picked value or a mention."""
    name = clean_text(typed, "The name", most=MAX_NAME, required=True)
    if re.fullmatch(r"#\d+|<@!?\d+>", name):
        raise Refusal(f"“{name}” is a number or a mention, not a name. Type the name itself.")
    return name


def whole_number(typed: str, what: str, least: int, most: int) -> int:
    """Read a whole number within its limits."""
    digits = unicodedata.normalize("NFKC", typed).strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,30}", digits) or not least <= int(digits) <= most:
        raise Refusal(f"{what} must be a whole number from {least} to {most:,}.")
    return int(digits)
