"""Closing a campaign: read its story from the log, draw it, call the ending, and post the epilogue."""

import asyncio
from dataclasses import replace

from bot.atlas.costs import costliest_roll
from bot.atlas.figures import figures_of
from bot.atlas.journey import journey_of
from bot.cards.captions import attachment
from bot.cards.card import Card
from bot.cards.maps import picture_notes
from bot.cards.pings import to_ping
from bot.chat.interactions import Interaction
from bot.chat.narrator import Copy
from bot.chat.sending import say
from bot.gate import Seat
from bot.mapping.survey import ordered, reel_budget, whole_log
from rules.epilogue import EndingCalled, call_ending
from rules.refusal import require
from rules.table import Table


async def close_campaign(interaction: Interaction, seat: Seat) -> None:
    """Call the ending, for an interaction that has been acknowledged."""
    bot, view = interaction.client, seat.public
    entries = await whole_log(bot.store.history(seat.listing), view)
    journey = await asyncio.to_thread(journey_of, view, entries, "The end")
    costliest = await asyncio.to_thread(costliest_roll, view, entries)
    drawn = await ordered(journey.reels(reel_budget(interaction.filesize_limit)), interaction.app_permissions)
    files = [attachment(shown, picture) for shown, picture in drawn if picture]

    names = tuple(each.name for each in files)

    def rule(table: Table) -> None:
        call_ending(
            table, EndingCalled(rolls=journey.rolls, shifts=journey.shifts, costliest=costliest, pictures=names)
        )
        unmoved = figures_of(table.glance) == figures_of(view)
        require(unmoved, "A distance changed while I was drawing the epilogue. Nothing was ended: call it again.")

    played = await bot.gate.act(interaction, rule)
    entry = played.outcome.entries[0]
    card = await bot.narrator.draw(played.seat, entry.card, [entry])
    if message := await say(interaction, replace(card, files=files)):
        bot.narrator.remember(
            played.seat, entry.card, Copy(interaction.channel_id or 0, message, interaction.app_permissions), card
        )
    # The epilogue may have arrived as an edit of "thinking…", and an edit notifies nobody.
    pings = to_ping(played.outcome, besides=played.actor.user)
    asking = ["The story is over. Write your last line with the button above, when you like."] if pings else []
    if lines := [*asking, *picture_notes(drawn)]:
        await say(interaction, Card(lines=lines, pings=pings))
