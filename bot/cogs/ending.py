"""Calling the ending, for `/gm ending`, and the epilogue's pages."""

from bot.cards.card import Button, Style, notice, paged
from bot.cards.epilogue import whole_epilogue_card
from bot.cards.maps import how_near
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.routes import place
from bot.chat.sending import redraw, say, show, think
from bot.cogs.base import Cog
from bot.gate import Seat
from bot.mapping.ending import close_campaign
from rules.epilogue import EndingCalled, call_ending
from rules.refusal import Stale
from rules.wastes.ending import progress


class Ending(Cog):
    """The end of a campaign."""

    async def call(self, interaction: Interaction) -> None:
        """Close the campaign, asking first if the Wastes has not reached its ending."""
        seat = await self._ready_to_end(interaction)
        if seat.listing.game == "wastes" and not progress(seat.whole).reached:
            anyway = Button("End it anyway", place(seat.listing.id).to("ending"), Style.danger)
            await say(interaction, notice(f"The ending has not been reached: {how_near(seat.public)}", anyway))
            return
        await think(interaction)
        await close_campaign(interaction, seat)

    @pressed("ending")
    async def end_anyway(self, interaction: Interaction) -> None:
        seat = await self._ready_to_end(interaction)
        await redraw(interaction, notice("Calling the ending."))
        await close_campaign(interaction, seat)

    async def _ready_to_end(self, interaction: Interaction) -> Seat:
        seat, table = await self.bot.gate.rehearse(interaction)
        call_ending(table)
        table.outcome()
        return seat

    @pressed("epilogue")
    async def turn_epilogue(self, interaction: Interaction, card: int, page: int) -> None:
        seat = await self.bot.gate.look(interaction)
        entries = await self.bot.store.history(seat.listing).of_card(card)
        events = (event for entry in entries if not entry.undone for event in entry.events)
        if (ending := next((event for event in events if isinstance(event, EndingCalled)), None)) is None:
            raise Stale("That ending was taken back.")
        whole = whole_epilogue_card(seat.public, ending)
        await show(interaction, paged(whole, page, lambda to: place(seat.listing.id).to("epilogue", card, to)))
