"""Exporting a campaign to Discord's files, and importing one from them, without holding up play."""

import asyncio
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import IO

import discord
from cachetools import TTLCache

from bot.cards.kit.card import Attachment, Card
from bot.cards.transfer import book_card, export_card, imported_card, missing_parts_card, more_files_card
from bot.chat.interactions import Interaction, actor_of, server_of
from bot.chat.sending import say
from bot.exports.bundle import book_alone, bundle, in_messages
from bot.exports.document import stream_export
from bot.exports.importing import adopt_with
from bot.exports.packing import is_small, require_importable
from bot.exports.parts import Parts, is_part
from bot.exports.spool import Spooled
from bot.jobs.map_cards import still_maps
from bot.replies.heap import give_memory_back
from bot.replies.jobs import Job
from bot.services import Services
from bot.store import Listing
from bot.store.images import Upload
from bot.store.logs import ScratchLog
from bot.store.sizes import is_short
from rules.common.pictures import image_ids
from rules.messages import Wording, _
from rules.refusal import Refusal, require
from rules.secrets import for_players, for_reader
from rules.typed import clean_name

PARTS_WAIT = 3600
"""Seconds for which an export's parts are kept, after the latest has come."""
_MOST_WAITING = 20


@dataclass(frozen=True, slots=True)
class _Waiting:
    """An import that lacks some of its parts."""

    parts: Parts
    name: str | None


class Transfers:
    """Exports, books and imports, each as a job in the queue."""

    def __init__(self, services: Services) -> None:
        self._store, self._gate, self._quota = services.store, services.gate, services.quota
        self._jobs = services.jobs
        self._waiting: TTLCache[tuple[int, int | None], _Waiting] = services.memory.cache(_MOST_WAITING, PARTS_WAIT)
        """By user and channel."""

    async def export(self, interaction: Interaction, listing: Listing, *, secrets: bool | None) -> None:
        """Answer with a campaign's files. Unless told, what the asker alone knows is in the JSON and not the book."""
        await self._require_a_right_to_read(interaction, listing)
        actor, short = actor_of(interaction), is_short(await self._store.read(listing))
        with self._jobs.scratch() as spool:
            async with (
                self._jobs.begin(interaction, _("Exporting")) as job,
                job.turn(short=short),
                self._store.reading(listing) as (campaign, entries),
            ):
                own, public = for_reader(campaign, actor.user, actor.channel), for_players(campaign)
                view, told = public if secrets is False else own, own if secrets else public
                images = await self._store.history(listing).images(image_ids(view))
                maps = await still_maps(public, images=images)
                write = partial(bundle, told=told, adult=actor.age_restricted, images=images)
                files = await asyncio.to_thread(write, spool, view, entries, maps, interaction.filesize_limit)
            kinds = files.campaign, files.book, files.chronicle, files.maps
            card = export_card(view, told, *([each.name for each in kind] for kind in kinds))
            await _send(interaction, card, [each for kind in kinds for each in kind])

    async def book(self, interaction: Interaction, listing: Listing) -> None:
        """Answer with the book alone, as all the players know it, so that it can be passed round."""
        await self._require_a_right_to_read(interaction, listing)
        short = is_short(await self._store.read(listing))
        with self._jobs.scratch() as spool:
            async with (
                self._jobs.begin(interaction, _("Making the book")) as job,
                job.turn(short=short),
                self._store.reading(listing) as (campaign, entries),
            ):
                view = for_players(campaign)
                images = await self._store.history(listing).images(image_ids(view))
                write = partial(book_alone, adult=actor_of(interaction).age_restricted)
                files = await asyncio.to_thread(write, spool, view, entries, images, interaction.filesize_limit)
            await _send(interaction, book_card(view, [each.name for each in files]), files)

    async def import_file(self, interaction: Interaction, file: discord.Attachment, name: str | None) -> None:
        """Make a new campaign in this channel from a file or, if it is one part of an export, ask for the others."""
        require_importable(file.size)
        name = name and clean_name(name)
        await self._store.require_vacancy(server_of(interaction), interaction.channel_id or 0, name)
        async with self._jobs.begin(interaction, _("Importing")) as job, self._jobs.downloaded(file) as content:
            if not is_part(content):
                card = await self._import(interaction, job, content, name)
            else:
                waiting = self._waiting.get(_key(interaction))
                if not (waiting and waiting.parts.includes(file.filename, content)):
                    waiting = _Waiting(Parts(self._jobs.scratch(), file.filename, content), None)
                waiting.parts.add(file.filename, content)
                card = await self._import_if_whole(interaction, job, replace(waiting, name=name or waiting.name), [])
        await say(interaction, card)

    def waiting_for(self, interaction: Interaction) -> _Waiting:
        """Return the import that this user has begun in this channel."""
        if waiting := self._waiting.get(_key(interaction)):
            return waiting
        raise Refusal(
            _("I am no longer waiting for any parts. Start again with /campaign import, and any one of them.")
        )

    async def add_parts(self, interaction: Interaction, files: Sequence[discord.Attachment]) -> None:
        """Take more parts of an export. One that is refused does not lose the others."""
        waiting, refused = self.waiting_for(interaction), list[Wording]()
        async with self._jobs.begin(interaction, _("Importing")) as job:
            for file in files:
                try:
                    require_importable(file.size)
                    async with self._jobs.downloaded(file) as content:
                        waiting.parts.add(file.filename, content)
                except Refusal as refusal:
                    refused.append(refusal.message)
            card = await self._import_if_whole(interaction, job, waiting, refused)
        await say(interaction, card)

    async def _import_if_whole(
        self, interaction: Interaction, job: Job, waiting: _Waiting, refused: list[Wording]
    ) -> Card:
        self._waiting[_key(interaction)] = waiting  # If the name is then refused, one part is enough to try another.
        if missing := waiting.parts.missing:
            return missing_parts_card(missing, refused)
        with self._jobs.scratch() as whole:
            await asyncio.to_thread(waiting.parts.join, whole)
            card = await self._import(interaction, job, whole, waiting.name)
        self._waiting.pop(_key(interaction), None)
        return card

    async def _import(self, interaction: Interaction, job: Job, content: IO[bytes], name: str | None) -> Card:
        store, guild, channel = self._store, server_of(interaction), interaction.channel_id or 0
        async with job.turn(short=is_small(content)):
            with closing(ScratchLog()) as scratch:
                read = await asyncio.to_thread(stream_export, content, store.games, scratch)
                job.doing = _("Checking the campaign")
                extend, now = partial(scratch.extend, read.campaign.game), discord.utils.utcnow()
                campaign, entries = await asyncio.to_thread(
                    adopt_with, read.campaign, read.log, extend, actor_of(interaction), now=now, name=name
                )
                job.doing = _("Saving the campaign")
                upload = Upload(read.images, self._quota, read.size)
                await store.require_vacancy(guild, channel, campaign.cover.name)
                await store.create(guild, channel, campaign, entries, interaction.id, upload)
        return imported_card(for_players(campaign))

    async def _require_a_right_to_read(self, interaction: Interaction, listing: Listing) -> None:
        """A campaign may be played in a private channel, so naming it from elsewhere is not enough."""
        actor = actor_of(interaction)
        theirs = [
            await self._gate.linked_here(interaction),
            *await self._store.directory.joined_by(listing.guild, actor.user),
        ]
        allowed = actor.manages_server or any(each and each.id == listing.id for each in theirs)
        require(allowed, _("Only its players and GMs can export a campaign from outside its channel."))


def _key(interaction: Interaction) -> tuple[int, int | None]:
    return interaction.user.id, interaction.channel_id


async def _send(interaction: Interaction, card: Card, files: Sequence[Spooled]) -> None:
    """Answer with a card and its files, of which only one message's worth is in memory at a time."""
    messages = in_messages(files)
    for nth, some in enumerate(messages, 1):
        if nth > 1:
            give_memory_back()
            card = more_files_card(nth, len(messages))
        sent = await say(interaction, replace(card, files=[Attachment(f.name, f.read(), f.alt) for f in some]))
        require(sent, _("Discord did not take all the files. Try again in a moment."))
