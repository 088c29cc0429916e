"""Writes the format of a pack into docs/homebrew.md, from the models: `python -m docs.pack_format`."""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from types import NoneType
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from data import games
from rules.campaign import Campaign
from rules.common.dealing import COMMON_SOURCES
from rules.common.own_sparks import MAX_OWN_SPARKS
from rules.haunted.effects.kinds import EFFECTS, Way
from rules.haunted.homebrew.checks import MAX_EFFECTS, MAX_ENTRIES, MAX_WORDINGS, RESERVED_EFFECTS, TARGETS
from rules.haunted.rulebook import Detail, Move, OptionList, Outlook, Result, Role, Specialty
from rules.haunted.sheet import rulebook_of
from rules.packs.reading import MAX_PACK_BYTES, UNWRITTEN
from rules.questions import MAX_OPTIONS
from rules.sparks import Spark
from rules.values import Model
from rules.words import MAX_NAME, MAX_TEXT

PAGE, EXAMPLE = Path(__file__).with_name("homebrew.md"), Path(__file__).with_name("small-hours.toml")
_MARK = "<!-- The rest is made by `python -m docs.pack_format`. Change the models, then run that. -->\n"
_TABLES: dict[str, type[Model]] = {
    "`[moves.KEY]`": Move,
    "A result": Result,
    "`[outlooks.KEY]`": Outlook,
    "`[roles.KEY]`": Role,
    "`[specialties.KEY]`": Specialty,
    "A detail": Detail,
    "`[lists.KEY]`": OptionList,
    "A way of a fork": Way,
    "`[sparks.KEY]`": Spark,
}


def _descriptions(model: type[Model]) -> dict[str, str]:
    """Return the docstring under each field. Pydantic can read them too, but would do so at every start of the bot."""
    found = {}
    for base in (each for each in reversed(model.__mro__) if issubclass(each, Model)):
        (definition,) = ast.parse(inspect.getsource(base)).body
        assert isinstance(definition, ast.ClassDef)
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                    found[name] = text
    return found


def _values(name: str, field: FieldInfo) -> str:
    kind = field.annotation
    if NoneType in get_args(kind):
        kind = get_args(kind)[0]
    if get_origin(kind) is Literal:
        return ", ".join(f"`{each}`" for each in (TARGETS if name == "target" else get_args(kind)))
    words: dict[object, str] = {str: "text", bool: "true or false", int: "number", Result: "result"}
    return "list" if get_origin(kind) is tuple else words.get(kind, "effect")


def _keys(model: type[Model]) -> Iterator[str]:
    model.model_rebuild()
    described = _descriptions(model)
    for name, field in model.model_fields.items():
        if name not in (*UNWRITTEN, "do"):
            default = "" if field.is_required() or not field.default or field.default_factory else field.default
            usual = f"; usually `{str(default).replace('True', 'true')}`" if default else ""
            key = f"**`{name}`**" if field.is_required() else f"`{name}`"
            yield f"{key} ({_values(name, field)}{usual}): {described[name]}"


def _sources() -> Iterator[str]:
    yield "\n### Sources\n\nEach fills `{pc}`, and any holes beside its name."
    own = {str(game.title): game.sources for game in games().values()}
    for title, sources in {"Both games": COMMON_SOURCES, **own}.items():
        yield f"\n{title}:\n"
        for key, source in sources.items():
            holes = ", ".join(f"`{{{hole}}}`" for hole in source.holes if hole != "pc")
            yield f"- `{key}`{holes and f' ({holes})'}: {source.means}."


def _lines() -> Iterator[str]:
    first_move = EXAMPLE.read_text(encoding="utf-8").split("\n\n")[1]
    yield f"## The format\n\nThis move is from [a whole pack]({EXAMPLE.name}):\n\n```toml\n{first_move}\n```"
    yield "\nKeys in bold are needed. An entry's KEY is only for the pack to refer to it by."
    for title, model in _TABLES.items():
        yield f"\n### {title}\n"
        yield from (f"- {key}" for key in _keys(model))
    yield from _sources()
    yield "\n### Effects\n\n| `do` | Does | Keys |\n|---|---|---|"
    for do, effect in EFFECTS.items():
        if do not in RESERVED_EFFECTS:
            yield f"| `{do}` | {effect.__doc__} | {'<br>'.join(_keys(effect))} |"
    book = rulebook_of(Campaign.of(games()["haunted"]))
    yield "\n### The game's keys\n\nA pack can name these, and cannot use them for entries of its own.\n"
    for section in ("moves", "roles", "specialties", "lists"):
        keys = ", ".join(f"`{key}`" for key in getattr(book, section) if not getattr(book.moves.get(key), "adult", 0))
        yield f"- **{section.title()}:** {keys}"
    yield f"""
## Limits

| What | Most |
|---|---|
| Entries in play; sparks | {MAX_ENTRIES}; {MAX_OWN_SPARKS} |
| A pack, and so all that is in play | {MAX_PACK_BYTES // 1024} KiB |
| Effects of one result, counting those inside others | {MAX_EFFECTS} |
| A name; any other text; a list | {MAX_NAME}; {MAX_TEXT} characters; {MAX_OPTIONS} items |
| Wordings that a campaign keeps: one for each entry, list and edit | {MAX_WORDINGS:,} |
"""


def page() -> str:
    """Return what the page should say."""
    return "\n".join([PAGE.read_text(encoding="utf-8").partition(_MARK)[0] + _MARK, *_lines()])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
