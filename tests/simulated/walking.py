"""Walking the whole command tree, so that a command added later is covered without being listed."""

import io
import zipfile

import discord

from bot.cards.kit.card import Button, Card
from bot.chat.sending import post


def commands(server):
    """Return every command that can be run, by its full name."""
    leaves = (each for each in server.bot.tree.walk_commands() if not isinstance(each, discord.app_commands.Group))
    return {each.qualified_name: each for each in leaves}


def text_options(command):
    return [
        each for each in command.parameters if each.type is discord.AppCommandOptionType.string and not each.choices
    ]


def needed(command, server, text):
    """Return a value for each of a command's required options."""
    kinds = discord.AppCommandOptionType
    values = {kinds.string: text, kinds.integer: 3, kinds.user: server.cat, kinds.attachment: ("campaign.json", b"{}")}
    required = (each for each in command.parameters if each.required)
    return {each.display_name: each.choices[0].value if each.choices else values[each.type] for each in required}


def files_of(server, seen):
    """Return the bytes of a message's files, unpacked."""
    for attachment in seen.message.attachments:
        content = server.env.backend.cdn.get(attachment.url)
        yield content
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from map(archive.read, archive.namelist())


async def button_for(server, route, channel):
    """Put a button with any route in front of everyone, as if they had come by a copy of it."""
    await post(server.bot, channel.id, Card(lines=["A button."], rows=[[Button("Press", route)]]))
    await server.env.settle()
    return server.posts(channel)[-1]
