"""Whose table an answer is for, since a campaign's settings decide how its cards are shown."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import discord

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.plain_text import messages_for
from bot.chat.interactions import Interaction, server_of
from bot.store import Listing, Store
from rules.refusal import Refusal

_LISTING = "listing"


def note_campaign(interaction: Interaction, listing: Listing) -> None:
    """Note which campaign an interaction turned out to be about."""
    interaction.extras[_LISTING] = listing


def noted_campaign(interaction: Interaction) -> Listing | None:
    """Return the campaign that an interaction turned out to be about, if any."""
    return interaction.extras.get(_LISTING)


async def linked_here(store: Store, interaction: Interaction) -> Listing | None:
    """Return the campaign of this channel, or of this thread's parent."""
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    return await store.directory.linked_to(server_of(interaction), interaction.channel_id or 0, parent)


async def plays_in(store: Store, listing: Listing, channel: Any) -> bool:
    """Whether a channel or thread is one of a campaign's. An imported log names those of another."""
    found = channel and await store.directory.linked_to(listing.guild, channel.id, getattr(channel, "parent_id", None))
    return bool(found and found.id == listing.id)


async def answers_for(interaction: Interaction, card: Card) -> list[Card]:
    """Return the messages that answer with a card. A notice needs no look-up, and may be about a failing store."""
    if card.colour is not None or card.footer or not card.private:
        store: Store = cast("Any", interaction.client).store
        with suppress(Refusal):  # The campaign may have just been deleted.
            if listing := noted_campaign(interaction) or await linked_here(store, interaction):
                messages = messages_for(await store.read(listing), card)
                return [await with_uploads(store, listing, each) for each in messages]
    return [card]


async def with_uploads(store: Store, listing: Listing, card: Card) -> Card:
    """Return a card with the uploaded pictures that it shows among its files."""
    if not card.uploads:
        return card
    jpegs = await store.history(listing).images([each.image for each in card.uploads])
    files = [
        Attachment(f"picture-{nth}.jpg", jpegs[each.image], each.alt, each.thumbnail)
        for nth, each in enumerate(card.uploads, 1)
        if each.image in jpegs
    ]
    return replace(card, files=[*card.files, *files], uploads=())
