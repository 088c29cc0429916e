"""Reading a pack as an editor saves it. A mistake is refused with its line or key, and what was expected."""

import difflib
from typing import Any, ClassVar, Self, TypeVar

import webencodings
from pydantic import ValidationError

from rules.messages import Wording, _
from rules.packs.syntax import parse
from rules.refusal import Refusal, require
from rules.sparks import Spark
from rules.typed import clean_text
from rules.validation import why_invalid
from rules.values import Model
from rules.words import UNKNOWN, Stamp, Words

MAX_PACK_BYTES = 256 * 1024
UNWRITTEN = frozenset({"id", "version", "section", "played_as", "least", "most", "stand_in"})
"""The fields that the bot fills in for itself."""


class Pack(Model):
    """What a pack for either game can hold, under the keys that its author gave. A game may add sections."""

    parts: ClassVar[tuple[type[Model], ...]] = (Spark,)
    """The models of its tables, whose keys a misspelt one may be near."""
    effects: ClassVar[tuple[str, ...]] = ()
    """The values of `do`."""
    sparks: dict[str, Spark] = {}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        """Return the pack in some TOML data, with its text tidied."""
        return cls.model_validate(data, context=_tidied)


P = TypeVar("P", bound=Pack)


def wrong_at(key: str, message: Wording) -> Refusal:
    """Return the refusal for a mistake in a pack."""
    return Refusal(_("That pack is wrong at {key}. {message} Nothing was changed.", key=key[:200], message=message))


def require_pack_size(size: int) -> None:
    """Refuse a file that is too large to be a pack."""
    require(size <= MAX_PACK_BYTES, _("That file is too large. A pack is at most {n} KiB.", n=MAX_PACK_BYTES // 1024))


def read_pack(content: bytes, kind: type[P]) -> P:
    """Return what is in a file. Whether it can be played is checked as it is added."""
    require_pack_size(len(content))
    try:
        pack = kind.from_data(parse(webencodings.decode(content, "utf-8", errors="strict")[0]))
    except UnicodeDecodeError:
        raise Refusal(_("That file is not UTF-8 text. If it is a pack, save it again as UTF-8.")) from None
    except ValidationError as error:
        raise _explained(error, kind) from None
    sections = ", ".join(kind.model_fields)
    require(
        any(vars(pack).values()),
        _("That pack is empty. Its headings start with one of these: {sections}.", sections=sections),
    )
    return pack


def _tidied(value: object) -> object:
    return Words(clean_text(value, most=MAX_PACK_BYTES * 4), Stamp(by=UNKNOWN)) if isinstance(value, str) else value


def _explained(error: ValidationError, kind: type[Pack]) -> Refusal:
    # A misspelt key also leaves the right one missing, and is the more useful of the two to hear of.
    first: Any = min(error.errors(include_url=False), key=lambda each: each["type"] != "extra_forbidden")
    path = first["loc"]
    key = "".join(
        f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}"
        for before, part in zip((None, *path), path, strict=False)
        if not (isinstance(before, int) and part in kind.effects and part != path[-1])
    )
    message = why_invalid(first)
    if first["type"].startswith("union_tag"):
        message = _("Its “do” should be one of {names}.", names=", ".join(kind.effects))
    elif first["type"] == "extra_forbidden" and len(path) == 1:
        message = _("A pack for this game has only these sections: {names}.", names=", ".join(kind.model_fields))
    elif first["type"] == "extra_forbidden":
        known = {field for model in kind.parts for field in model.model_fields} - UNWRITTEN - {path[-1]}
        near = difflib.get_close_matches(path[-1].lower(), known, n=1)
        message = _(
            "There is no such key here. The nearest is “{near}”." if near else "There is no such key here.",
            near="".join(near),
        )
    return wrong_at(key[1:], message)
