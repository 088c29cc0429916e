"""Whether the bot can post in a channel unprompted."""

import discord

from bot.chat.interactions import Interaction
from rules.names import either
from rules.refusal import require
from rules.schedule.plan import Venue


def _lacking(venue: Venue, held: discord.Permissions) -> list[str]:
    sending = (
        {"Send Messages in Threads": held.send_messages_in_threads}
        if venue.parent
        else {"Send Messages": held.send_messages}
    )
    return [name for name, has in ({"View Channel": held.view_channel} | sending).items() if not has]


def require_posting(interaction: Interaction, purpose: str) -> Venue:
    """Return this channel, or refuse if the bot could not post in it."""
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    venue = Venue(channel=interaction.channel_id or 0, parent=thread.parent_id if thread else None)
    require(not (thread and thread.locked), f"This thread is locked, so I could not {purpose} in it.")
    lacking = either(_lacking(venue, interaction.app_permissions), "and")
    require(not lacking, f"To {purpose} here I need {lacking}. Allow that, or use another linked channel.")
    return venue


def permissions_at(guild: discord.Guild, venue: Venue) -> discord.Permissions | None:
    """Return what the bot may do there, or None if it cannot post. An archived thread is known only by its parent."""
    channel = guild.get_channel(venue.parent or venue.channel)
    if channel is None:
        return None
    held = (guild.get_thread(venue.channel) or channel).permissions_for(guild.me)
    return None if _lacking(venue, held) else held
