"""Writes the two pages that are made from the bot itself: `python -m docs.reference`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from discord import app_commands

from bot.client import SpaceBetween
from bot.cogs import COGS
from bot.settings import Settings
from bot.store import Store
from bot.store.directory import MAX_CAMPAIGNS
from data import games, guide, languages
from rules.boundaries import MAX_BOUNDARIES
from rules.common.admin import MAX_GMS
from rules.common.clocks import MAX_CLOCKS, MAX_SEGMENTS
from rules.common.npcs import MAX_NOTES
from rules.common.pictures import MAX_PICTURES
from rules.common.searching import MAX_SEARCH
from rules.common.story import MAX_TITLE
from rules.common.undo import REACH
from rules.haunted.declaring import MAX_MODIFIER
from rules.haunted.homebrew.checks import MAX_LIST_TEXT
from rules.people import MAX_NPCS, MAX_PCS
from rules.questions import MAX_OPTIONS
from rules.table import Actor
from rules.wastes.aims import MAX_SOCIAL_AMOUNT
from rules.wastes.places import MAX_PLACES
from rules.wastes.state import MAX_HOMETOWNS
from rules.words import MAX_NAME, MAX_PROSE, MAX_TEXT

HERE = Path(__file__).parent
_MADE_BY = "<!-- Made by `python -m docs.reference`. Change the bot, then run that. -->"

_COMMANDS = """
# Commands

Commands work in servers only. `[option]` is optional, and Discord describes each option as you type it. A command acts
on the campaign linked to the channel, or to a thread's parent; failing that, on the only one in the server that you
belong to. Joining needs a linked channel. `as` picks another of your PCs, and `dice` takes real dice.
"""

_TYPING = f"""
## What you can type

| Input | Examples |
|---|---|
| Lengths | `16ft`, `5'6"`, `1,5 km`, `½ mile`, `ten yards north`, `30 ft (9 m)`. The first unit is kept. |
| Names | A pick, any case or punctuation, a unique beginning, an @mention. Double quotes mark a new name. |
| Dice | `6 3`, `6,3`, `6-3`, `63` (big die first) |
| Times | `Friday 7pm EST`, a range, whose start is used, or a pasted Discord timestamp |
| Zones | A city, a country or a zone's name. An offset such as GMT+2 never follows daylight saving. |

What could be read in two ways is asked about, before any dice. A refusal is private, and changes nothing.

## Limits

| What | Most |
|---|---|
| Campaigns in a server, archived ones included | {MAX_CAMPAIGNS} |
| Living PCs; NPCs; Hometowns | {MAX_PCS}; {MAX_NPCS}; {MAX_HOMETOWNS} |
| Places; clocks; a clock's segments | {MAX_PLACES}; {MAX_CLOCKS}; {MAX_SEGMENTS} |
| GMs; GM's notes; lines and veils | {MAX_GMS}; {MAX_NOTES}; {MAX_BOUNDARIES} |
| A name or a jump's span; a search; a scene's title | {MAX_NAME}; {MAX_SEARCH}; {MAX_TITLE} characters |
| A passage (speech, an answer, a kept message); any other text | {MAX_PROSE:,}; {MAX_TEXT} characters |
| A social amount; a typed length; a modifier | {MAX_SOCIAL_AMOUNT}; 10³⁰ m; ±{MAX_MODIFIER} |
| A pasted list | {MAX_OPTIONS} items, {MAX_LIST_TEXT:,} characters |
| Pictures in a campaign | {MAX_PICTURES} |
| How far undo reaches | {REACH} actions |
| `nudge-after` | 365 days |

[Homebrew](homebrew.md#limits), [pictures](by-post.md#pictures) and [exports](export-format.md) have their own, and the
host sets [a rate limit and a disk quota](hosting.md#settings).
"""

_RULES = """
# Rules, rulings and credits

`/rules` explains every move. These rulings are ours, where a game's text is silent or says two things. Neither text
gives a licence, so we use none of their sentences: only the mechanics, the names of moves, and short option lists.
"""


async def command_tree() -> app_commands.CommandTree[Any]:
    """Return the bot's commands."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "empty.sqlite3"
        async with Store.open(path, games()) as store:
            bot = SpaceBetween(Settings(path), store)
            for cog in COGS:
                await bot.add_cog(cog(bot.services))
    return bot.tree


async def _commands() -> list[app_commands.Command[Any, ..., Any]]:
    found = (each for each in (await command_tree()).walk_commands() if isinstance(each, app_commands.Command))
    return sorted(found, key=lambda each: (each.parent is not None, each.qualified_name))


def _command_rows(commands: list[app_commands.Command[Any, ..., Any]]) -> Iterator[str]:
    section = None
    for command in commands:
        title = f"/{command.root_parent.name}" if command.root_parent else "At the table"
        if title != section:
            yield f"\n## {(section := title)}\n\n| Command | Does |\n|---|---|"
        usage = " ".join(
            each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters
        )
        yield f"| `{f'/{command.qualified_name} {usage}'.strip()}` | {command.description} |"


def _setting_rows() -> Iterator[str]:
    yield "\n## Settings\n\nA GM changes one with `/campaign settings`.\n"
    yield "| Setting | Default | Does |\n|---|---|---|"
    rows: dict[str, str] = {}
    for game in games().values():
        defaults = game.settings()
        for each in defaults.offered(Actor("", age_restricted=True)):
            default = defaults.shown(each.id, languages.names())
            row = f"`{each.name}` | {default} | {game.settings.model_fields[each.id].description}"
            rows[row] = "" if row in rows else f" ({game.title})"
    yield from (f"| {row}{game} |" for row, game in rows.items())


def _rulings() -> Iterator[str]:
    guides = {game.title: guide(game.id) for game in games().values()}
    first, second = (each.rulings for each in guides.values())
    shared = {ruling: why for ruling, why in first.items() if ruling in second}
    sections = {"Both games": ("", shared)} | {
        title: (f"{each.credits}\n\n", {ruling: why for ruling, why in each.rulings.items() if ruling not in shared})
        for title, each in guides.items()
    }
    for title, (credit, rulings) in sections.items():
        yield f"\n## {title}\n\n{credit}| Ruling | Why |\n|---|---|"
        yield from (f"| {ruling} | {why} |" for ruling, why in rulings.items())


async def pages() -> dict[Path, str]:
    """Return what each page should say."""
    commands = [_MADE_BY, _COMMANDS.rstrip(), *_command_rows(await _commands()), *_setting_rows(), _TYPING]
    return {
        HERE / "commands.md": "\n".join(commands),
        HERE / "rules.md": "\n".join([_MADE_BY, _RULES.rstrip(), *_rulings(), ""]),
    }


if __name__ == "__main__":
    for page, text in asyncio.run(pages()).items():
        page.write_text(text, encoding="utf-8")
