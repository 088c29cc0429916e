"""Naming the channels and roles that a text mentions, while Discord can still be asked. Users are never named."""

import asyncio
import re
from contextlib import suppress
from typing import Any

import discord
from discord.utils import escape_markdown

from bot.chat.interactions import Interaction
from bot.chat.readings import boxes_in
from bot.chat.sending import UNREACHABLE

_MENTION = re.compile(r"<(#|@&)(\d{1,20})>")
_TO_ASK = 0.6
"""Seconds, in all, for channels that are not cached, as an archived thread is not."""


async def with_names(interaction: Interaction, text: str) -> str:
    """Return text with those mentions spelled out. One that cannot be is left as it is."""
    names, guild = {}, interaction.guild
    mentions = sorted({(sign, int(number)) for sign, number in _MENTION.findall(text)}, reverse=True)
    with suppress(TimeoutError):
        async with asyncio.timeout(_TO_ASK):
            for sign, number in mentions:
                with suppress(*UNREACHABLE, discord.ClientException):
                    if guild and sign == "#":
                        channel: Any = guild.get_channel_or_thread(number) or await interaction.client.fetch_channel(
                            number
                        )
                        if _is_open_to(interaction, channel):
                            names[f"<#{number}>"] = f"#{channel.name}"
                    elif guild and (role := guild.get_role(number)):
                        names[f"<@&{number}>"] = f"@{role.name}"
    return _MENTION.sub(lambda found: escape_markdown(names.get(found[0], "")) or found[0], text)


def _is_open_to(interaction: Interaction, channel: Any) -> bool:
    """Anyone can type an id, and must not learn from that the name of a channel that they cannot see."""
    if getattr(channel, "guild", None) != interaction.guild or channel.type is discord.ChannelType.private_thread:
        return False
    return bool(channel.permissions_for(interaction.user).view_channel)


async def name_mentions(interaction: Interaction) -> None:
    """Spell them out in all that was typed into a command or a form."""
    for box in boxes_in(interaction.data):
        if _MENTION.search(box["value"]):
            box["value"] = await with_names(interaction, box["value"])
