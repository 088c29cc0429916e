"""What the page shows: a channel as one seat sees it, and its campaign's map."""

from base64 import b64encode
from mimetypes import guess_type
from typing import Any

import discord
from simcord import ChannelHandle

from bot.demo.actions import MOST_UPLOAD, Viewpoint
from bot.demo.game import Game
from bot.demo.opening import STORY_BEGINS
from bot.demo.shortcuts import shortcuts
from bot.jobs.map_cards import current_maps
from bot.language import speak
from bot.store import Listing
from rules.people import pcs_of
from rules.secrets import for_players


async def channel_view(game: Game, place: Viewpoint) -> dict[str, Any]:
    """Return a channel. A seat or a channel that is not there gives way to the first."""
    world = game.world
    seat = world.seats.get(place.seat, world.players[0])
    channels = world.channels(seat)
    channel = channels.get(place.channel, world.table)
    listing = await _campaign_in(game, channel)
    campaign = for_players(await game.bot.store.read(listing)) if listing else None
    examples = {each.id: f"{key.title()} example" for key, each in world.examples.items()}
    language = campaign.language if campaign else world.language
    one_tap = shortcuts(campaign, str(seat.id), example=channel.id in examples)
    return {
        "seat": str(seat.id),
        "channel": str(channel.id),
        "seats": [
            {"id": key, "name": each.name, "plays": [pc.name for pc in pcs_of(campaign, key)] if campaign else []}
            for key, each in world.seats.items()
        ],
        "channels": [
            {
                "id": key,
                "name": examples.get(each.id) or (world.threads[key].name if each.is_thread else "Your game"),
                "thread": each.is_thread,
                "private": each.is_thread and bool(world.threads[key].members),
            }
            for key, each in channels.items()
        ],
        "messages": [each.model_dump() for each in game.transcript.of(str(channel.id), str(seat.id))],
        "shortcuts": {language.say(label): command for label, command in one_tap.items()},
        "language": language.code.replace("_", "-"),
        "storyBegins": game.transcript.noted(STORY_BEGINS),
        "menu": [each.name for each in game.bot.tree.get_commands(type=discord.AppCommandType.message)],
        "mostUpload": MOST_UPLOAD,
    }


async def map_view(game: Game, place: Viewpoint) -> list[dict[str, str]]:
    """Return the pictures that `/map` would show there now."""
    if not (listing := await _campaign_in(game, game.locate(place)[1])):
        return []
    speak(listing.language)
    store = game.bot.store
    card = await current_maps(store.history(listing), await store.read(listing), None)
    return [
        {"src": f"data:{guess_type(each.name)[0]};base64,{b64encode(each.content).decode()}", "alt": each.alt}
        for each in card.files
    ]


async def _campaign_in(game: Game, channel: ChannelHandle) -> Listing | None:
    thread = game.world.threads.get(str(channel.id))
    parent = int(thread.parent) if thread else None
    return await game.bot.store.directory.linked_to(game.world.guild.id, channel.id, parent)
