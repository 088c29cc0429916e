"""Calling the ending, for `/gm ending`, and the epilogue's pages."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.captions import attachment
from bot.cards.epilogue import whole_epilogue_card
from bot.cards.games import presenter_of
from bot.cards.kit.card import Button, Card, Style, notice, paged
from bot.cards.kit.routes import route_in
from bot.cards.maps import picture_notes
from bot.cards.pings import to_ping
from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.chat.sending import redraw, say, show
from bot.cogs.base import Cog
from bot.gate import Seat
from bot.jobs.map_cards import ordered, reel_budget
from bot.maps.reading.journey import journey_of
from bot.past.costs import costliest_roll
from bot.past.trail import trail_events
from bot.replies.copies import Copy
from bot.store.history import History
from bot.store.sizes import is_short
from data.loader import guide
from rules.common.epilogue import EndingCalled, call_ending, closing_form, recollections, write_closing
from rules.common.pictures import image_ids
from rules.common.sessions import Ending as EndingState
from rules.log import Entry
from rules.messages import _
from rules.refusal import Stale, require
from rules.secrets import as_heard, for_players
from rules.table import Table


class Ending(Cog):
    """The end of a campaign."""

    async def call(self, interaction: Interaction, *, sure: bool = True) -> None:
        """Close the campaign, asking first if it has an ending to reach and has not."""
        seat = await self._ready_to_end(interaction)
        if how_near := presenter_of(seat.public).short_of_the_ending(seat.public):
            anyway = Button(_("End it anyway"), route_in(seat.listing.id).to("ending"), Style.danger)
            others = presenter_of(seat.public).ways_to_end(route_in(seat.listing.id))
            await say(interaction, notice(_("The ending has not been reached: {how}", how=how_near), *others, anyway))
        elif sure:
            await self._close(interaction, seat)
        else:
            end = Button(_("End the story"), route_in(seat.listing.id).to("ending"), Style.danger)
            await say(interaction, notice(_("This closes the campaign with an epilogue. It can be taken back."), end))

    @pressed("may-end")
    async def ask_first(self, interaction: Interaction) -> None:
        await self.call(interaction, sure=False)

    @pressed("ending")
    async def end_anyway(self, interaction: Interaction) -> None:
        await self._close(interaction, await self._ready_to_end(interaction), anyway=True)

    @pressed("closing")
    async def close_the_story(self, interaction: Interaction) -> None:
        if (filled := filled_in(interaction)) is not None:
            await self.play(interaction, lambda table: write_closing(table, filled))
            return
        _, table = await self.gate.dry_run(interaction)
        await self.ask_here(interaction, closing_form(table, guide(table.game.id).closing))

    async def _ready_to_end(self, interaction: Interaction) -> Seat:
        seat, table = await self.gate.dry_run(interaction)
        call_ending(table)
        table.outcome()
        return seat

    @pressed("epilogue")
    async def turn_epilogue(self, interaction: Interaction, card: int, page: int) -> None:
        """Show a page of the epilogue on a card or, given 0, of the one that stands."""
        seat = await self.gate.look(interaction)
        history = self.store.history(seat.listing)
        ending = _ending_in(await history.of_card(card)) if card else await _latest_ending(history, seat)
        if ending is None:
            raise Stale(_("That ending was taken back."))
        whole = whole_epilogue_card(seat.public, seat.listing.id, as_heard(seat.public, ending))
        await show(interaction, paged(whole, page, lambda to: route_in(seat.listing.id).to("epilogue", card, to)))

    async def _close(self, interaction: Interaction, seat: Seat, *, anyway: bool = False) -> None:
        """Draw the campaign's journey, and then call the ending."""
        history, reader = self.store.history(seat.listing), presenter_of(seat.public).reader
        drawing = self.services.jobs.begin(interaction, _("Drawing the epilogue"), private=False, in_place=anyway)
        async with drawing as job, job.turn(short=is_short(seat.whole)):
            async with self.store.reading(seat.listing) as (campaign, log):  # Play may have gone on during the wait.
                view = for_players(campaign)
                journey = await asyncio.to_thread(
                    journey_of, reader, view, log.holding(trail_events(reader.replayed)), _("The end")
                )
                costliest = await asyncio.to_thread(costliest_roll, view, log, reader.summary)
                recalled = await asyncio.to_thread(recollections, view.game, log)
            images = await history.images(image_ids(view))
            drawn = await ordered(journey.reels(reel_budget(interaction.filesize_limit)), images=images)
        if anyway:
            await redraw(interaction, notice(_("Calling the ending.")))
        files = [attachment(shown, picture) for shown, picture in drawn if picture]

        names = tuple(each.name for each in files)

        def rule(table: Table) -> None:
            call_ending(
                table,
                EndingCalled(
                    rolls=journey.rolls, shifts=journey.shifts, costliest=costliest, recalled=recalled, pictures=names
                ),
            )
            unmoved = reader.figures(table.untracked) == reader.figures(view)
            require(
                unmoved, _("A distance changed while I was drawing the epilogue. Nothing was ended: call it again.")
            )

        played = await self.gate.act(interaction, rule)
        entry = played.outcome.entries[0]
        card = await self.narrator.draw(played.seat, entry.card, [entry])
        if message := await say(interaction, replace(card, files=files)):
            self.narrator.remember(played.seat, entry.card, Copy.at(interaction, message), card)
        # The epilogue may have arrived as an edit of "thinking…", and an edit notifies nobody.
        pings = to_ping(played.outcome, besides=played.actor.user)
        asking = [_("The story is over. Write your last line with the button above, when you like.")] if pings else []
        if lines := [*asking, *picture_notes(drawn)]:
            await say(interaction, Card(lines=lines, pings=pings))


def _ending_in(entries: Sequence[Entry]) -> EndingCalled | None:
    standing = (entry for entry in sorted(entries, key=lambda each: -each.seq) if not entry.undone)
    return next((event for entry in standing for event in entry.events if isinstance(event, EndingCalled)), None)


async def _latest_ending(history: History, seat: Seat) -> EndingCalled | None:
    if seat.public.one(EndingState).called:
        async for batch in history.newest_first():
            if ending := _ending_in(batch):
                return ending
    return None
