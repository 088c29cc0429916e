"""What to offer while a command is being typed: commands, then options, then an option's values."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from discord import AppCommandOptionType as Kind
from simcord import ChannelHandle, MemberActor

from bot.demo.commands import Commands, Line, Picked, choices_of, command_in, escaped, split, unescaped, value_of
from bot.demo.mistakes import Mistake
from bot.demo.world import World


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Something to pick, and the whole line once it is picked."""

    label: str
    note: str
    line: str
    picked: Picked = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Offer:
    """Suggestions, under a line about what is being typed."""

    hint: str
    suggestions: list[Suggestion]


async def suggest(
    world: World, seat: MemberActor, channel: ChannelHandle, commands: Commands, text: str, picked: Picked
) -> Offer:
    """Return what may come next at the end of a line."""
    found = command_in(text, commands)
    if not found or not (found[1] or text[-1].isspace()):
        return Offer("", _commands_like(text, commands, world))
    head, begun = _without_option_begun(text, [each.display_name for each in commands[found[0]].parameters])
    try:
        line = split(head, commands)
    except Mistake as mistake:
        return Offer(str(mistake), [])
    options = [
        Suggestion(f"{key}:", world.translated(option.description), f"{head.rstrip()} {key}:")
        for key, option in line.options.items()
        if key not in line.texts and key.startswith(begun) and option.type != Kind.attachment
    ]
    about = world.translated(line.command.description)
    key, typed = next(reversed(line.texts.items()), ("", ""))
    if not key or (typed and text[-1].isspace()):
        files = "".join(f" Use Attach for {k}." for k, each in line.options.items() if each.type == Kind.attachment)
        return Offer(about + files, options)
    if begun and options:
        return Offer(about, options)
    line = split(text, commands)
    hint = f"{key}: {world.translated(line.options[key].description)}"
    return Offer(hint, await _values(world, seat, channel, line, text, picked))


def _commands_like(text: str, commands: Commands, world: World) -> list[Suggestion]:
    typed = " ".join(text.lower().lstrip().removeprefix("/").split())
    names = sorted((name for name in commands if typed in name), key=lambda name: (not name.startswith(typed), name))
    return [
        Suggestion(
            f"/{name}",
            world.translated(commands[name].description),
            f"/{name} {_next_required(Line(commands[name], {}))}",
        )
        for name in names
    ]


def _without_option_begun(text: str, options: list[str]) -> tuple[str, str]:
    """Take off a last word that could be the start of an option's name, unless it is the first of a value."""
    head, _, word = text.rpartition(" ")
    if word and not head.rstrip().endswith(":") and any(key.startswith(word.lower()) for key in options):
        return head, word.lower()
    return text, ""


def _next_required(line: Line) -> str:
    wanted = (key for key, each in line.options.items() if each.required and each.type != Kind.attachment)
    return next((f"{key}:" for key in wanted if key not in line.texts), "")


async def _values(
    world: World, seat: MemberActor, channel: ChannelHandle, line: Line, text: str, picked: Picked
) -> list[Suggestion]:
    *earlier, (key, typed) = line.texts.items()
    offered: list[tuple[str, Any]]
    if line.options[key].autocomplete:
        filled = {}
        for other, given in earlier:
            with suppress(Mistake):
                filled[other] = value_of(line.options[other], given, picked, world)
        choices = await seat.autocomplete(channel, line.command.qualified_name, key, unescaped(typed), **filled)
        offered = [(each["name"], each["value"]) for each in choices]
    else:
        offered = [(label, None) for label in choices_of(line.options[key], world) if typed.lower() in label.lower()]
    head = text.rstrip().removesuffix(line.texts[key])
    return [
        Suggestion(
            label,
            "",
            head + escaped(label) + f" {_next_required(line)}",
            {} if value is None else {key: {label.strip(): value}},
        )
        for label, value in offered
    ]
