"""Deleting a campaign and forgetting a user, as they are asked for in Discord."""

import discord

from bot.cards.erasure import deleted_card, deletion_done_card, forgotten_card
from bot.chat.interactions import Interaction, actor_of, server_of
from bot.chat.sending import attempt, post, redraw, say
from bot.services import Services
from bot.store import Listing, Store
from bot.store.erasure import delete_campaign, finish_erasing, forget_user, gms_of
from bot.store.sizes import has_played_little
from rules.messages import _
from rules.refusal import Refusal, require

MOST_CHANNELS_TOLD = 5


async def require_right_to_delete(store: Store, interaction: Interaction, listing: Listing) -> bool:
    """Refuse anyone but a GM or a manager of the server, and return whether they are a GM."""
    actor = actor_of(interaction)
    is_gm = actor.user in await gms_of(store, listing)
    require(
        is_gm or actor.manages_server, _("Only a GM of this campaign, or someone with Manage Server, can delete it.")
    )
    return is_gm


async def delete(services: Services, interaction: Interaction, listing: Listing) -> None:
    """Delete a campaign, and say who did it both here and where it was played."""
    store, as_gm = services.store, await require_right_to_delete(services.store, interaction, listing)
    elsewhere = [each for each in await store.directory.channels_of(listing.id) if each != interaction.channel_id]
    async with services.jobs.begin(interaction, _("Deleting"), in_place=True) as job:
        async with job.turn(short=True):
            require(await delete_campaign(store, listing), _("That campaign has been deleted already."))
        card = deleted_card(listing.name, str(interaction.user.id), as_gm=as_gm)
        await say(interaction, card)
        for channel in elsewhere[:MOST_CHANNELS_TOLD]:
            await attempt(post(services.client, channel, card), "announce a deletion")
        clean = await finish_erasing(store)
    await redraw(interaction, deletion_done_card(clean=clean))


async def forget(services: Services, interaction: Interaction) -> None:
    """Erase whoever asked from this server's campaigns. A failure in one campaign does not stop the others."""
    store, actor, guild = services.store, actor_of(interaction), server_of(interaction)
    erased, failed = [], []
    async with (
        services.jobs.begin(interaction, _("Erasing"), in_place=True) as job,
        job.turn(short=await has_played_little(store.database, guild, actor.user)),
    ):
        listings = await store.directory.in_server(guild)
        for nth, listing in enumerate(listings, 1):
            job.doing = _("Erasing from campaign {nth} of {n}", nth=nth, n=len(listings))
            try:
                forgotten = await forget_user(store, listing, actor.user, discord.utils.utcnow())
            except Refusal as refusal:
                failed.append((listing.name, refusal.message))
                continue
            if forgotten:
                erased.append((forgotten.campaign, forgotten.left))
        services.memory.forget(interaction.user.id)
        job.doing = _("Clearing the database’s files")
        clean = await finish_erasing(store)
    await redraw(interaction, forgotten_card(erased, failed, clean=clean))
