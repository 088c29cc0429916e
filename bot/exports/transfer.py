"""Exporting a campaign to Discord's files, and importing one from them, without holding up play."""

import asyncio
from contextlib import closing
from functools import partial

import discord

from bot.cards.transfer import book_card, export_card, imported_card
from bot.chat.interactions import Interaction, actor_of, server_of
from bot.chat.sending import downloaded, say
from bot.exports.bundle import book_alone, bundle
from bot.exports.document import stream_export
from bot.exports.importing import adopt_with
from bot.exports.packing import require_importable
from bot.jobs.map_cards import still_maps
from bot.services import Services
from bot.store import Listing
from bot.store.images import Upload
from bot.store.logs import ScratchLog
from rules.common.pictures import image_ids
from rules.refusal import require
from rules.secrets import for_players, for_reader
from rules.typed import clean_name


class Transfers:
    """Exports, books and imports, each as a job in the queue."""

    def __init__(self, services: Services) -> None:
        self._store, self._gate, self._quota = services.store, services.gate, services.quota
        self._jobs = services.jobs

    async def export(self, interaction: Interaction, listing: Listing, *, secrets: bool | None) -> None:
        """Answer with a campaign's files. Unless told, what the asker alone knows is in the JSON and not the book."""
        await self._require_a_right_to_read(interaction, listing)
        actor = actor_of(interaction)
        async with self._jobs.turn(interaction, "Exporting"), self._store.reading(listing) as (campaign, entries):
            own, public = for_reader(campaign, actor.user, actor.channel), for_players(campaign)
            view, told = public if secrets is False else own, own if secrets else public
            images = await self._store.history(listing).images(image_ids(view))
            maps = await still_maps(public, images=images)
            limit, adult = interaction.filesize_limit, actor.age_restricted
            files = await asyncio.to_thread(bundle, view, entries, maps, limit, told=told, adult=adult, images=images)
        card = export_card(view, told, files.campaign, files.chronicle, importable=files.importable, book=files.book)
        require(await say(interaction, card), "Discord did not take the files. Try again in a moment.")

    async def book(self, interaction: Interaction, listing: Listing) -> None:
        """Answer with the book alone, as all the players know it, so that it can be passed round."""
        await self._require_a_right_to_read(interaction, listing)
        async with self._jobs.turn(interaction, "Making the book"), self._store.reading(listing) as (campaign, entries):
            view, adult = for_players(campaign), actor_of(interaction).age_restricted
            images = await self._store.history(listing).images(image_ids(view))
            file = await asyncio.to_thread(book_alone, view, entries, images, interaction.filesize_limit, adult=adult)
        require(await say(interaction, book_card(view, file)), "Discord did not take the file. Try again in a moment.")

    async def import_file(self, interaction: Interaction, file: discord.Attachment, name: str | None) -> None:
        """Make a new campaign in this channel from a file, and tell the table."""
        store, guild, channel = self._store, server_of(interaction), interaction.channel_id or 0
        require_importable(file.size)
        name = name and clean_name(name)
        await store.require_vacancy(guild, channel, name)
        async with self._jobs.turn(interaction, "Importing") as progress:
            require_importable(len(content := await downloaded(file)))
            with closing(ScratchLog()) as scratch:
                read = await asyncio.to_thread(stream_export, content, store.games, scratch)
                progress.doing = "Checking the campaign"
                extend, now = partial(scratch.extend, read.campaign.game), discord.utils.utcnow()
                campaign, entries = await asyncio.to_thread(
                    adopt_with, read.campaign, read.log, extend, actor_of(interaction), now=now, name=name
                )
                progress.doing = "Saving the campaign"
                upload = Upload(read.images, self._quota, read.size)
                await store.require_vacancy(guild, channel, campaign.cover.name)
                await store.create(guild, channel, campaign, entries, interaction.id, upload)
        await say(interaction, imported_card(for_players(campaign)))

    async def _require_a_right_to_read(self, interaction: Interaction, listing: Listing) -> None:
        """A campaign may be played in a private channel, so naming it from elsewhere is not enough."""
        actor = actor_of(interaction)
        theirs = [
            await self._gate.linked_here(interaction),
            *await self._store.directory.joined_by(listing.guild, actor.user),
        ]
        allowed = actor.manages_server or any(each and each.id == listing.id for each in theirs)
        require(allowed, "Only its players and GMs can export a campaign from outside its channel.")
