"""Stored text. Each piece carries a stamp that says who typed it and who may read it, and so does every copy of it.

Erasing, rewording and withholding are therefore one walk: `reworded`. A `Name`, `Text` or `Prose` field refuses a bare
string, so a rule cannot forget `Table.stamp`.
"""

from collections.abc import Callable, Iterator
from itertools import compress
from typing import Annotated, Any, NamedTuple, Self, cast

from pydantic import PlainSerializer, StringConstraints, ValidationInfo, ValidatorFunctionWrapHandler, WrapValidator

from rules.messages import _
from rules.values import ChannelId, Id, M, Model, marked_fields, rewritten, values_in

MAX_NAME = 48
MAX_TEXT = 300
MAX_PROSE = 4000

GAME, ANONYMOUS, UNKNOWN = "game", "anonymous", "unknown"
"""Authors that are not users. Only text from before stamps has an unknown one."""
TEXT, PROSE = "text", "prose"


class Stamp(NamedTuple):
    """Where a text came from."""

    id: int = 0
    """The same in every copy. The game's own text, and anonymous text, has none."""
    by: str = GAME
    """Who typed it. Nobody, once it has been erased."""
    thread: str = ""
    """The private thread whose members alone may read it, besides the GMs."""
    picked: bool = False
    """Whether it is public text that is private only because of where it was picked."""
    edited: bool = False


_OURS = Stamp()


class Words(str):
    """A text with its stamp. Made without one, it is the game's own. Two are equal if their text is."""

    __slots__ = ("stamp",)
    stamp: Stamp

    def __new__(cls, text: str, stamp: Stamp = _OURS) -> Self:
        words = super().__new__(cls, text)
        words.stamp = stamp
        return words

    def stamped(self, **changes: Any) -> "Words":
        """Return the same text with part of its stamp changed."""
        return Words(self, self.stamp._replace(**changes))


def ours(text: str) -> Words:
    """Return a text of the game's that is stored in English, and translated when it is shown."""
    return Words(text)


class Literally(Words):
    """A name. It is shown letter for letter, while any other typed text is read as Markdown."""

    __slots__ = ()


WITHHELD = ours("something\N{NO-BREAK SPACE}private")
"""Stands for words that a reader may not see. Typed text has only plain spaces, so it is never mistaken for this."""
ERASED = _("(erased {id})")


def is_markdown(text: str) -> bool:
    """Whether a text is someone's prose."""
    return type(text) is Words and text.stamp.by not in (GAME, "")


def stamp_of(text: str) -> Stamp:
    """Return the stamp of a field's text. An empty field counts as the game's."""
    return text.stamp if isinstance(text, Words) else _OURS


def is_erased(text: str) -> bool:
    """Whether a text only stands in for one that was erased."""
    return not stamp_of(text).by


def is_withheld(text: str) -> bool:
    """Whether a text only stands in for one from a private thread."""
    return stamp_of(text).by == ANONYMOUS and bool(stamp_of(text).thread)


def texts_in(model: Model) -> Iterator[Words]:
    """Yield every text in a value, at any depth."""
    return cast("Iterator[Words]", values_in(model, TEXT))


def has_private(value: object) -> bool:
    """Whether any text in a value belongs to a private thread. Every look at a record asks this."""
    parts = (value,) if not isinstance(value, Model) else map(value.__dict__.get, marked_fields(type(value), TEXT))
    for part in parts:
        if isinstance(part, Words):
            if part.stamp.thread:
                return True
        elif isinstance(part, tuple | dict):
            if any(map(has_private, part.values() if isinstance(part, dict) else part)):
                return True
        elif isinstance(part, Model) and has_private(part):
            return True
    return False


def reworded(model: M, reword: Callable[[Words], str]) -> M:
    """Return a value with every text in it passed through `reword`, or the same object if that changed none."""
    return rewritten(model, TEXT, reword)


class _Stored(Model):
    """A stamped text as JSON. The game's own is stored as a bare string."""

    text: str
    stamp: Id = 0
    by: Annotated[str, StringConstraints(pattern=f"^([0-9]{{0,20}}|{GAME}|{ANONYMOUS}|{UNKNOWN})$")]
    thread: ChannelId = ""
    picked: bool = False
    edited: bool = False


def write_words(text: str) -> str | dict[str, Any]:
    """Return a text as JSON data."""
    if not isinstance(text, Words) or (stamp := text.stamp) == _OURS:
        return str(text)
    data = {"text": str(text), "stamp": stamp.id, "by": stamp.by}
    return data | dict(compress(zip(Stamp._fields[2:], stamp[2:], strict=True), stamp[2:])) if any(stamp[2:]) else data


def read_words(data: Any) -> Any:
    """Read back what `write_words` wrote. To read a whole model from JSON data, validate it with this as context."""
    if isinstance(data, dict):
        text, *stamp = vars(_Stored.model_validate(data)).values()
        return Words(text, Stamp(*stamp))
    return Words(data) if isinstance(data, str) else data


def _stamped_as(kind: type[Words]) -> WrapValidator:
    def validate(value: Any, check_length: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        if value and info.context and not isinstance(value, Words):
            value = info.context(value)
        if check_length(value) and not isinstance(value, Words):
            raise TypeError(f"The text for {info.field_name} has no stamp.")
        return (value if type(value) is kind else kind(value, value.stamp)) if value else ""

    return WrapValidator(validate)


_STAMPED, _AS_JSON = _stamped_as(Words), PlainSerializer(write_words, when_used="json")

Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME), _stamped_as(Literally), _AS_JSON, TEXT]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), _STAMPED, _AS_JSON, TEXT]
Prose = Annotated[str, StringConstraints(max_length=MAX_PROSE), _STAMPED, _AS_JSON, TEXT, PROSE]
"""A passage of the story, which keeps its line breaks."""
