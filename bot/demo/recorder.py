"""Copying what is in the simulated channels to the transcript, which is what the page shows."""

from typing import Any

import discord
from simcord import MemberActor

from bot.demo.transcript import File, Message, Transcript
from bot.demo.world import World


class Recorder:
    """Keeps the transcript in step with the world."""

    def __init__(self, world: World, transcript: Transcript) -> None:
        self._world, self._transcript = world, transcript
        self._files: dict[int, File] = {}

    async def record(self, seat: MemberActor, command: str = "") -> None:
        """Save what has changed since a seat acted. Other seats' private messages cannot have."""
        theirs, changed = self._world.channels(seat), []
        deleted: list[str] = []
        for key, channel in self._world.channels(self._world.gm).items():
            viewer = seat if key in theirs else self._world.gm
            before = {each.id: each for each in self._transcript.of(key, str(viewer.id))}
            for message in channel.history(viewer=viewer):
                if not message.is_system():
                    earlier = before.pop(str(message.id), None)
                    now = await self._read(message, earlier.command if earlier else command)
                    if now != earlier:
                        changed.append(now)
            deleted += before
        self._transcript.update(changed, deleted)

    async def _read(self, message: discord.Message, command: str) -> Message:
        asked = message.interaction_metadata
        return Message(
            id=str(message.id),
            channel=str(message.channel.id),
            author="" if message.author.bot else str(message.author.id),
            asker=str(asked.user.id) if asked else "",
            command=command if asked else "",
            private=message.flags.ephemeral,
            content=message.content,
            embeds=[_naming_files(embed, message.attachments) for embed in message.embeds],
            components=[dict(row.to_dict()) for row in message.components],
            files=[await self._file(each) for each in message.attachments],
        )

    async def _file(self, attachment: discord.Attachment) -> File:
        if attachment.id not in self._files:
            digest = self._transcript.add_file(await attachment.read())
            self._files[attachment.id] = File(
                name=attachment.filename, digest=digest, size=attachment.size, alt=attachment.description or ""
            )
        return self._files[attachment.id]


def _naming_files(embed: discord.Embed, attachments: list[discord.Attachment]) -> dict[str, Any]:
    """Return an embed that points to its pictures by name, as it did when it was sent."""
    names = {each.url: f"attachment://{each.filename}" for each in attachments}

    def named(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {key: names.get(each, each) if key.endswith("url") else each for key, each in value.items()}

    return {key: named(value) for key, value in embed.to_dict().items()}
