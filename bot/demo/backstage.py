"""All that the demo needs of simcord's backend, which is not public API. That is why simcord's version is pinned."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, cast

import discord
from discord.utils import snowflake_time
from simcord import Env
from simcord.backend import models, serializers

from bot.demo.transcript import Message, Thread, Transcript


def imitate_discord(env: Env, locale: str) -> None:
    """Give each interaction a locale, and let a press that opened a form still edit its message."""

    def adapt(event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE":
            cast("dict[str, Any]", payload)["locale"] = locale
            interaction = env.backend.interactions[int(payload["id"])]
            interaction.message_id = interaction.source_message_id

    env.backend.subscribers.insert(0, adapt)


def skip_to(env: Env, time: datetime) -> None:
    """Set the clock forward before the bot starts. Afterwards it would do every round of chores on the way."""
    env.backend.advance_clock(max((time - env.now()).total_seconds(), 0))


def restore(env: Env, transcript: Transcript) -> None:
    """Put the saved threads and messages back before the bot starts, under the ids that the saved game holds."""
    for thread in transcript.threads.values():
        _restore_thread(env, thread)
    for message in transcript.messages.values():
        _restore_message(env, message, transcript)


def _restore_thread(env: Env, saved: Thread) -> None:
    backend, key = env.backend, int(saved.id)
    kind = discord.ChannelType.private_thread if saved.members else discord.ChannelType.public_thread
    backend.create_thread(
        int(saved.parent), saved.name, backend.bot_user.id, type=kind.value, message_id=key, broadcast=False
    )
    for member in saved.members:
        backend.add_thread_member(key, int(member))


def _restore_message(env: Env, saved: Message, transcript: Transcript) -> None:
    backend, key, channel = env.backend, int(saved.id), int(saved.channel)
    message = models.Message(
        id=key,
        channel_id=channel,
        author_id=int(saved.author or backend.bot_user.id),
        content=saved.content,
        timestamp=snowflake_time(key).isoformat(),
        flags=discord.MessageFlags(ephemeral=saved.private).value,
        embeds=saved.embeds,
        components=saved.components,
        attachments=[
            backend.cdn.store_attachment(
                backend.snowflake(), channel, each.name, transcript.file(each.digest) or b"", each.alt or None
            )
            for each in saved.files
        ],
    )
    if saved.asker:
        message.interaction_metadata = {
            "id": saved.id,
            "type": discord.InteractionType.application_command.value,
            "user": serializers.user_payload(backend.users[int(saved.asker)]),
            "authorizing_integration_owners": {},
        }
    backend.commit_message(message, broadcast=False)


def delete(env: Env, message: Message) -> None:
    """Take a message out of its channel, even a private one, which the bot can reach for 15 minutes only."""
    env.backend.messages[int(message.channel)].pop(int(message.id), None)
