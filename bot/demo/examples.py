"""The example campaigns, each set up in its own channel when it is first opened."""

import asyncio
from dataclasses import replace
from functools import partial

import discord
from simcord import ChannelHandle

from bot.cards.kit.card import Card
from bot.cards.kit.parts import Apart
from bot.chat.audience import with_uploads
from bot.client import SpaceBetween
from bot.demo.opening import COLOUR
from bot.demo.transcript import Transcript
from bot.demo.world import World
from bot.examples import example
from bot.gate import Seat
from bot.jobs.map_cards import current_maps
from bot.language import speak
from bot.replies.copies import Copy
from bot.store.images import Upload
from rules.common.admin import rename_campaign
from rules.messages import _
from rules.settings import change_setting
from rules.table import Actor

_INTRODUCTION = Card(
    _("An example"),
    [
        _(
            "This campaign is three sessions in. It was scripted, and played through the real rules: the third session "
            "is above."
        ),
        Apart(_("Read the **Recap**, watch the **Time-lapse** or open the **Book**. Or play on, from any seat.")),
    ],
    colour=COLOUR,
)


async def open_example(world: World, bot: SpaceBetween, transcript: Transcript, channel: ChannelHandle) -> None:
    """Set up a channel's example, if it has one and nothing has happened there yet."""
    game = next((key for key, each in world.examples.items() if each.id == channel.id), None)
    gm, here = str(world.gm.id), str(channel.id)
    if not game or transcript.of(here, gm) or await bot.store.directory.linked_to(world.guild.id, channel.id):
        return
    players = tuple(str(each.id) for each in world.players)
    played = await asyncio.to_thread(example, game, gm=gm, players=players, channel=here, now=world.env.now())
    latest = played.log[-1].session
    shown = dict.fromkeys(entry.card for entry in played.log if entry.session == latest and not entry.secret)
    name = world.language.say(_("{name} (example)", name=played.campaign.cover.name))
    played.do(gm, partial(rename_campaign, name=name))
    if (language := world.language.code) != played.campaign.language.code:
        played.do(gm, partial(change_setting, name="#language", typed=language))
    speak(language)
    pictures = Upload(played.pictures, bot.services.quota)
    listing = await bot.store.create(world.guild.id, channel.id, played.campaign, played.log, upload=pictures)
    seat = Seat(listing, played.campaign, Actor(gm, channel=here))
    copies = bot.services.narrator.copies
    for card in shown:
        drawn = await copies.draw(seat, card)
        message = await world.announce(channel, await with_uploads(bot.store, listing, drawn))
        copies.remember(seat, card, Copy(channel.id, message, discord.Permissions.text()), drawn)
    maps = await current_maps(bot.store.history(listing), played.campaign, None)
    await world.announce(channel, replace(_INTRODUCTION, files=maps.files[:1]))
