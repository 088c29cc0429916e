"""The base of every stored value, and the kinds of text that people type.

Fields that hold what a user typed, or who they are, say so with `Name`, `Text` and `UserId`. That lets
`rewritten` reach all of them, wherever they are nested, which is how a user is erased. Fields that point at a
person say so with `PersonId`, which is how everything about a hidden NPC is kept from the players.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationInfo

from rules.refusal import Refusal

MAX_NAME = 48
MAX_TEXT = 300

Id = Annotated[int, Field(ge=0, lt=2**53)]
PersonId = Annotated[Id, "person"]
"""A PC or an NPC. 0 means nobody."""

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
        """Return a copy with some fields changed."""
        return self.model_copy(update=changes)

    @property
    def people(self) -> set[int]:
        """Everyone that this value is about."""
        return {person for read in _readers_of_people(type(self)) if (person := read(self))}


@cache
def _readers_of_people(model: type[Model]) -> list[Callable[[Model], int]]:
    return [attrgetter(path) for path in _paths_to_people(model)]


def _paths_to_people(model: type[Model]) -> Iterator[str]:
    for name, field in model.model_fields.items():
        if "person" in field.metadata:
            yield name
        elif isinstance(field.annotation, type) and issubclass(field.annotation, Model):
            yield from (f"{name}.{path}" for path in _paths_to_people(field.annotation))


def _rewritable(kind: Literal["text", "user"]) -> AfterValidator:
    def visit(value: str, info: ValidationInfo) -> str:
        return str(info.context(kind, value)) if value and callable(info.context) else value

    return AfterValidator(visit)


Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME), _rewritable("text")]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), _rewritable("text")]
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


def clean_text(typed: str, what: str = "That", *, most: int = MAX_TEXT, required: bool = False) -> str:
    """Return typed text as one tidy line, or refuse it as too long or missing."""
    text = " ".join(_INVISIBLE.sub("", " ".join(typed.split())).split())
    text = unicodedata.normalize("NFC", text) if text.strip(_BLANK) else ""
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
