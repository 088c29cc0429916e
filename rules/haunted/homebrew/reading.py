"""Reading a pack as an editor saves it. A mistake is refused with its line or key, and what was expected."""

import difflib
from collections.abc import Iterator
from typing import Any

import webencodings
from pydantic import ValidationError

from rules.haunted.effects.kinds import EFFECTS, Way
from rules.haunted.homebrew.checks import MAX_ENTRIES
from rules.haunted.homebrew.syntax import parse
from rules.haunted.homebrew.writing import MAX_PACK_BYTES, UNWRITTEN
from rules.haunted.rulebook import SECTIONS, AnyEntry, Detail, Move, OptionList, Outlook, Result, Role, Specialty
from rules.refusal import Refusal, require
from rules.typed import clean_prose, clean_text
from rules.values import Model
from rules.words import MAX_PROSE, UNKNOWN, Stamp, Words


class Pack(Model):
    """A pack's entries, under the keys that its author gave them."""

    moves: dict[str, Move] = {}
    outlooks: dict[str, Outlook] = {}
    roles: dict[str, Role] = {}
    specialties: dict[str, Specialty] = {}
    lists: dict[str, OptionList] = {}

    def entries(self) -> Iterator[tuple[str, AnyEntry]]:
        """Yield each key and its entry."""
        for section in SECTIONS:
            yield from getattr(self, section).items()


_MODELS: tuple[type[Model], ...] = (
    Pack,
    Move,
    Result,
    Outlook,
    Role,
    Specialty,
    Detail,
    OptionList,
    Way,
    *EFFECTS.values(),
)
_EXPECTED = {
    "missing": "It is missing",
    "tuple_type": "It should be a list, in [square brackets]",
    "string_type": 'It should be text, in "straight quotes"',
    "string_too_short": "It cannot be empty",
    "bool_type": "It should be true or false",
    "bool_parsing": "It should be true or false",
    **dict.fromkeys(("model_type", "dict_type", "model_attributes_type"), "It should be a table of keys and values"),
    **dict.fromkeys(("union_tag_invalid", "union_tag_not_found"), f"Its “do” should be one of {', '.join(EFFECTS)}"),
}


def wrong_at(key: str, message: str) -> Refusal:
    """Return the refusal for a mistake in a pack."""
    return Refusal(f"That pack is wrong at {key[:200]}. {message} Nothing was changed.")


def require_pack_size(size: int) -> None:
    """Refuse a file that is too large to be a pack."""
    require(size <= MAX_PACK_BYTES, f"That file is too large. A pack is at most {MAX_PACK_BYTES // 1024} KiB.")


def read_pack(content: bytes) -> Pack:
    """Return the entries in a file, with their text tidied. Whether they can be played is for `objections` to say."""
    require_pack_size(len(content))
    try:
        data = parse(webencodings.decode(content, "utf-8", errors="strict")[0])
        _keep_line_breaks(data)
        pack = Pack.model_validate(data, context=_tidied)
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. If it is a pack, save it again as UTF-8.") from None
    except ValidationError as error:
        raise _explained(error) from None
    for key, entry in pack.entries():
        for field in {"id", "version"} & data[entry.section][key].keys():
            raise wrong_at(f"{entry.section}.{key}.{field}", "The bot fills that in, so leave it out.")
    count = len(list(pack.entries())) - len(pack.lists)
    require(count, "That pack has no moves, outlooks, roles or specialties. Each starts like [moves.keep-vigil].")
    require(count <= MAX_ENTRIES, f"That pack has {count} entries, and {MAX_ENTRIES} can be in play.")
    return pack


def _keep_line_breaks(data: dict[str, Any]) -> None:
    """Stamp each result's text as prose, before the rest is made into single lines."""
    for move in _tables_in(data.get("moves")):
        for result in _tables_in(move):
            if isinstance(text := result.get("text"), str) and len(text) <= MAX_PROSE:
                result["text"] = Words(clean_prose(text, "A result", required=False), Stamp(by=UNKNOWN))


def _tables_in(value: object) -> list[dict[str, Any]]:
    return [each for each in value.values() if isinstance(each, dict)] if isinstance(value, dict) else []


def _tidied(value: object) -> object:
    return Words(clean_text(value, most=MAX_PACK_BYTES * 4), Stamp(by=UNKNOWN)) if isinstance(value, str) else value


def _explained(error: ValidationError) -> Refusal:
    # A misspelt key also leaves the right one missing, and is the more useful of the two to hear of.
    first: Any = min(error.errors(include_url=False), key=lambda each: each["type"] != "extra_forbidden")
    path = first["loc"]
    key = "".join(
        f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}"
        for before, part in zip((None, *path), path, strict=False)
        if not (isinstance(before, int) and part in EFFECTS and part != path[-1])
    )
    message = _EXPECTED.get(first["type"]) or first["msg"][:300].replace("Input", "It").replace("String", "It")
    if first["type"] == "extra_forbidden" and len(path) == 1:
        message = f"A pack has only these sections: {', '.join(SECTIONS)}"
    elif first["type"] == "extra_forbidden":
        known = {field for model in _MODELS for field in model.model_fields} - UNWRITTEN - {path[-1]}
        near = difflib.get_close_matches(path[-1].lower(), known, n=1)
        message = "There is no such key here" + (f". The nearest is “{near[0]}”" if near else "")
    return wrong_at(key[1:], f"{message}.")
