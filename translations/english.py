"""Every text that can be translated: found in the source, the book's templates, the games' data and the commands."""

import ast
import asyncio
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from discord import app_commands
from pydantic import BaseModel

from bot.chat.translator import LONGEST
from data.languages import TYPED
from data.loader import games, guide
from docs.reference import command_tree
from rules.lengths.units import UNITS
from rules.words import Words

ROOT = Path(__file__).parent.parent
ROOM = "At most {} characters."
_LABELS = {"Button": (0, 80), "Menu": (0, 150), "Option": (1, 100), "Reading": (0, 80)} | dict.fromkeys(
    ("Blank", "Choice", "prose_blank", "choice_among"), (1, 45)
)
_LABELS |= dict.fromkeys(("Question", "form_input"), (0, 45))
"""For each control, which argument is its label, and how long Discord lets that be."""
_KEYWORDS = {"hint": 100, "own_label": 45}
_TYPED = {
    "length": "The words of a length: units, numbers, “and”, “half”, “point”, “about”, “away”.",
    "when": "The words of a weekly time: days, hours, “at”, “every”, “every other”, “half past”, “evening”, “noon”.",
    "word": "on, off, none, never, days, weeks, here, me, nobody, narrator, gm, everyone",
}


class Text(NamedTuple):
    """An English text, or its singular and plural, with where it is used and how long it may be."""

    english: str | tuple[str, str]
    where: str
    most: int = 0


def template() -> Catalog:
    """Return a catalogue with every text, and no translation."""
    catalogue = Catalog(project="Space Between", fuzzy=False)
    for kind, words in _TYPED.items():
        note = "List what people type, as `word = English; a phrase = English`."
        catalogue.add(words, context=TYPED + kind, auto_comments=[note])
    for english, where, most in (*_in_the_games(), *_in_the_source(), *_in_the_book(), *_in_the_commands()):
        if re.search("[A-Za-z]|[“:]", re.sub(r"\{\w+\}", "", english if isinstance(english, str) else english[0])):
            message = catalogue.add(english, locations=[(where, 0)], auto_comments=[ROOM.format(most)] * bool(most))
            if isinstance(english, tuple):
                message.id = english
    for message in catalogue:
        message.flags.clear()  # Babel takes any % for a format.
    return catalogue


def _in_the_source() -> Iterator[Text]:
    for path in sorted(each for package in ("rules", "bot") for each in (ROOT / package).rglob("*.py")):
        where, room = path.relative_to(ROOT).as_posix(), dict[ast.AST, int]()
        calls = [node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)]
        for call in calls:
            nth, most = _LABELS.get(_name(call), (len(call.args), 0))
            labels = [(each, most) for each in call.args[nth : nth + 1]]
            labels += [(each.value, _KEYWORDS[each.arg]) for each in call.keywords if each.arg in _KEYWORDS]
            room |= {node: limit for label, limit in labels for node in _branches(label)}
        for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
            if _name(call) in ("_", "ours"):
                yield from (Text(each, where, room.get(call, 0)) for each in _literals(call.args[0]))
            elif _name(call) == "plural":
                (one,), (many,) = map(_literals, call.args[1:3])
                yield Text((one, many), where, room.get(call, 0))
    yield from (Text(unit.templates, "rules/lengths/units.py") for unit in UNITS.values())


def _name(call: ast.Call) -> str:
    return call.func.id if isinstance(call.func, ast.Name) else ""


def _branches(node: ast.expr) -> list[ast.expr]:
    return [*_branches(node.body), *_branches(node.orelse)] if isinstance(node, ast.IfExp) else [node]


def _literals(node: ast.expr) -> list[str]:
    return [each.value for each in _branches(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)]


def _in_the_book() -> Iterator[Text]:
    for path in sorted((ROOT / "bot").rglob("templates/*.html")):
        found = re.findall(r'\b_\("([^"]+)"', path.read_text(encoding="utf-8"))
        yield from (Text(each, path.relative_to(ROOT).as_posix()) for each in found)


def _in_the_games() -> Iterator[Text]:
    for game in games().values():
        about, where = guide(game.id), f"data/{game.id}"
        guided = [*about.topics, *about.rulings, *_texts_in(about, str)]
        yield from (Text(line, "data/guides.toml") for each in guided for line in each.splitlines() if line)
        yield from (Text(each, where) for each in _texts_in([game.rulebook, game.sparks], Words))
        yield from (Text(each.description or "", "rules/settings.py") for each in game.settings.model_fields.values())


def _texts_in(value: object, kind: type[str]) -> Iterator[str]:
    match value:
        case str():
            yield from [str(value)] * isinstance(value, kind)
        case BaseModel():
            yield from _texts_in([each for _field, each in value], kind)
        case Mapping():
            yield from _texts_in([*(key for key in value if isinstance(key, Words)), *value.values()], kind)
        case list() | tuple():
            yield from (text for each in value for text in _texts_in(each, kind))


def _in_the_commands() -> Iterator[Text]:
    for command in asyncio.run(command_tree()).walk_commands():
        options = command.parameters if isinstance(command, app_commands.Command) else []
        texts = [command.description, *(each.description for each in options)]
        texts += [choice.name for each in options for choice in each.choices]
        yield from (Text(each, "/" + command.qualified_name.replace(" ", "/"), LONGEST) for each in texts)
