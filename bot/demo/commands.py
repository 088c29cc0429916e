"""Reading a slash command from a line of text, which in Discord is the app's job."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Kind
from discord.app_commands import Command, CommandTree, Parameter

from bot.demo.mistakes import Mistake, expect
from bot.demo.world import World
from rules.spelling import fold

Commands = Mapping[str, Command[Any, ..., Any]]
Picked = Mapping[str, Mapping[str, Any]]
"""The suggestions that were taken: by option, the value that each label stands for."""

_LABEL = re.compile(r"(?<!\S)([a-z][\w-]*):(?!//)", re.IGNORECASE)
_AS_TEXT = "To keep a colon as text, write it as \\:"
_YES_OR_NO = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}


def commands_of(tree: CommandTree[Any]) -> Commands:
    """Return every slash command under its full name."""
    return {each.qualified_name: each for each in tree.walk_commands() if isinstance(each, Command)}


@dataclass(frozen=True, slots=True)
class Line:
    """A command, and the text of each option in the order typed."""

    command: Command[Any, ..., Any]
    texts: dict[str, str]

    @property
    def options(self) -> dict[str, Parameter]:
        return {each.display_name: each for each in self.command.parameters}


def command_in(text: str, commands: Commands) -> tuple[str, str] | None:
    """Return the name of the command that a line begins with, and the rest of the line."""
    for words in (1, 2, 3):
        parts = text.lstrip().removeprefix("/").split(maxsplit=words)
        if (name := " ".join(parts[:words]).lower()) in commands:
            return name, "".join(parts[words:])
    return None


def split(text: str, commands: Commands) -> Line:
    """Split a line at its options' names. Text before any name is for the first option that is not named."""
    if not (found := command_in(text, commands)):
        raise Mistake(_unknown(text, commands))
    name, rest = found
    line = Line(commands[name], {})
    options, labels = line.options, []
    for label in _LABEL.finditer(rest):
        word = label[1].lower()
        if word in options:
            labels.append(label)
        elif rest[label.end() :][:1].strip() or get_close_matches(word, options, cutoff=0.75):
            raise Mistake(f"/{name} has no option “{label[1]}”. It takes {', '.join(options) or 'none'}. {_AS_TEXT}")
    starts = [*(label.start() for label in labels), len(rest)]
    if unnamed := rest[: starts[0]].strip():
        named = {label[1].lower() for label in labels}
        first = next((key for key, each in options.items() if key not in named and each.type != Kind.attachment), "")
        expect(bool(first), f"/{name} has no option left for “{unnamed}”.")
        expect(unnamed.lower() not in options, f"Give {unnamed} a value, after a colon.")
        line.texts[first] = unnamed
    for label, end in zip(labels, starts[1:], strict=True):
        expect(label[1].lower() not in line.texts, f"“{label[0]}” is there twice. {_AS_TEXT}")
        line.texts[label[1].lower()] = rest[label.end() : end].strip()
    return line


def _unknown(text: str, commands: Commands) -> str:
    word = "".join(text.lstrip().removeprefix("/").lower().split()[:1])
    near = [name for name in commands if name.startswith(f"{word} ")] or get_close_matches(word, commands)
    advice = f"Try {', '.join(f'/{name}' for name in near)}." if near else "Type / to see them all."
    return f"That is not a whole command. {advice}"


def choices_of(option: Parameter, world: World) -> dict[str, Any]:
    """Return all that an option can be, by label, or nothing if it is free."""
    match option.type:
        case Kind.boolean:
            return {"True": True, "False": False}
        case Kind.user | Kind.mentionable:
            return {seat.name: seat for seat in world.seats.values()}
        case Kind.channel:
            return {str(each.name): each for each in world.channels(world.gm).values()}
    return {world.translated(choice.name): choice.value for choice in option.choices}


def escaped(text: str) -> str:
    """Return an option's text with backslashes that keep its colons as text."""
    return text.replace(":", "\\:")


def unescaped(text: str) -> str:
    """Return an option's text without the backslashes that kept its colons as text."""
    return text.replace("\\:", ":")


def value_of(option: Parameter, text: str, picked: Picked, world: World) -> Any:
    """Return what Discord would send for an option's text."""
    name, text = option.display_name, unescaped(text)
    if text in picked.get(name, {}):
        return picked[name][text]
    if option.type == Kind.boolean and text.lower() in _YES_OR_NO:
        return _YES_OR_NO[text.lower()]
    if choices := choices_of(option, world):
        for label, value in (*choices.items(), *((choice.name, choice.value) for choice in option.choices)):
            if fold(text.lstrip("@#")) in (fold(label), fold(str(value))):
                return value
        raise Mistake(f"“{text}” is no choice for {name}. Choose from: {', '.join(choices)}.")
    expect(option.type != Kind.attachment, f"{name} is a file. Leave it out of the line, and use Attach.")
    try:
        return {Kind.integer: int, Kind.number: float}.get(option.type, str)(text)
    except ValueError:
        raise Mistake(f"{name} takes a {'whole ' * (option.type == Kind.integer)}number, not “{text}”.") from None


def values_of(line: Line, picked: Picked, files: list[tuple[str, bytes]], world: World) -> dict[str, Any]:
    """Return a command's options, ready to send."""
    options, name = line.options, line.command.qualified_name
    values = {key: value_of(options[key], text, picked, world) for key, text in line.texts.items() if text}
    for_files = [key for key, option in options.items() if option.type == Kind.attachment]
    expect(len(files) <= len(for_files), f"/{name} takes {len(for_files) or 'no'} file. Remove what is attached.")
    values |= zip(for_files, files, strict=False)
    for key, option in options.items():
        how = "Use Attach." if key in for_files else f"Add it as {key}:…"
        expect(key in values or not option.required, f"/{name} needs {key}. {how}")
    return values
