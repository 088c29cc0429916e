"""Whether the bot can post in a channel unprompted, and how to mend it if not."""

import discord

from bot.cards.kit.card import Button, Card
from bot.cards.kit.parts import Inline, Link
from bot.chat.interactions import Interaction
from rules.messages import Message, Wording, _, joined, listed, sentences
from rules.refusal import require
from rules.schedule.plan import Venue

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, send_messages_in_threads=True
)
"""What the invite link asks for."""


def _lacking(venue: Venue, held: discord.Permissions) -> list[Message]:
    sending = (
        {_("Send Messages in Threads"): held.send_messages_in_threads}
        if venue.parent
        else {_("Send Messages"): held.send_messages}
    )
    return [name for name, has in ({_("View Channel"): held.view_channel} | sending).items() if not has]


def venue_of(interaction: Interaction) -> Venue:
    """Return the channel or thread that an interaction came from."""
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    return Venue(channel=interaction.channel_id or 0, parent=parent)


def is_member(interaction: Interaction) -> bool:
    """Whether the bot is in this server. An app can be added with its commands alone."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def _outside_private_thread(interaction: Interaction) -> bool:
    """A command does not add the bot to a private thread, and the gateway tells only of those that it is in."""
    here = interaction.channel
    if not isinstance(here, discord.Thread) or not here.is_private():
        return False
    return not (here.guild.get_thread(here.id) or interaction.app_permissions.manage_threads)


def can_edit_here(interaction: Interaction) -> bool:
    """Whether the bot can edit its messages in this channel without someone pressing them."""
    sees = is_member(interaction) and interaction.app_permissions.view_channel
    return sees and not _outside_private_thread(interaction)


def obstacle(interaction: Interaction) -> Wording:
    """Return what keeps the bot from posting here and how to mend it, or "" if nothing does."""
    here, held, venue = interaction.channel, interaction.app_permissions, venue_of(interaction)
    if not is_member(interaction):
        return _(
            "Only my commands were added to this server, and I am not a member of it. Someone with Manage "
            "Server can add me with my invite link. No campaign is lost."
        )
    found = []
    if lacking := listed(_lacking(venue, held)):
        parent = _(
            "I need {lacking}. In this thread’s parent channel, open Edit Channel, then Permissions, "
            "add me and allow that."
        )
        own = _("I need {lacking}. In this channel, open Edit Channel, then Permissions, add me and allow that.")
        found.append(_(parent if venue.parent else own, lacking=lacking))
    if isinstance(here, discord.Thread) and here.locked and not held.manage_threads:
        found.append(_("This thread is locked. Someone with Manage Threads can unlock it."))
    if _outside_private_thread(interaction):
        found.append(_("I am not in this private thread. To add me, @mention me in a message here."))
    return joined(found)


def obstacle_card(interaction: Interaction, consequence: Inline, *buttons: Button) -> Card:
    """Return a private message that says what the bot cannot do here, and how to mend that."""
    lines = [consequence, obstacle(interaction)]
    if not is_member(interaction):
        server = discord.Object(interaction.guild_id or 0)
        invite = discord.utils.oauth_url(interaction.application_id, permissions=PERMISSIONS, guild=server)
        lines.append(Link(_("The invite link"), invite))
    return Card(lines=lines, rows=[buttons], private=True)


def require_posting(interaction: Interaction, cannot: Message) -> Venue:
    """Return this channel, or refuse if the bot could not post in it."""
    found = obstacle(interaction)
    require(not found, sentences(cannot, found))
    return venue_of(interaction)


def permissions_at(guild: discord.Guild, venue: Venue) -> discord.Permissions | None:
    """Return what the bot may do there, or None if it cannot post. An archived thread is known only by its parent."""
    channel = guild.get_channel(venue.parent or venue.channel)
    if channel is None:
        return None
    held = (guild.get_thread(venue.channel) or channel).permissions_for(guild.me)
    return None if _lacking(venue, held) else held


async def channel_in(guild: discord.Guild, channel: int) -> discord.abc.GuildChannel | discord.Thread | None:
    """Return a channel or a thread, if the bot can see it. The library keeps no copy of an archived thread."""
    try:
        return guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)
    except (discord.NotFound, discord.Forbidden):
        return None


async def is_open(client: discord.Client, venue: Venue, held: discord.Permissions) -> bool:
    """Ask Discord whether a venue is still there, in sight and unlocked, which the library's copy cannot tell."""
    try:
        channel = await client.fetch_channel(venue.channel)
    except (discord.NotFound, discord.Forbidden):
        return False
    return held.manage_threads or not (isinstance(channel, discord.Thread) and channel.locked)
