"""`/pending`, and reminders."""

from datetime import datetime

from discord import app_commands

from bot.cards.waiting import pending_card, reminders_card
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs.base import Cog
from bot.gate import Seat
from bot.jobs.reminders import Reminder
from bot.services import Services
from rules.common.reminders import Reminders, awaited, set_reminders
from rules.common.rolls import OpenRoll
from rules.log import Entry
from rules.people import Person
from rules.secrets import readable


class Waiting(Cog):
    """What the table is still waiting for."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._reminder = Reminder(services)

    async def do_chores(self, now: datetime) -> None:
        await self.store.copies.flush()
        await self._reminder.do_round(now)

    @app_commands.command()
    async def pending(self, interaction: Interaction) -> None:
        """Show who the table is waiting for, and bring your open cards down here."""
        await self.press_pending(interaction)

    @pressed("pending")
    async def press_pending(self, interaction: Interaction) -> None:
        seat = await self.gate.look(interaction)
        view = seat.public
        links = await self.narrator.copies.links(seat, awaited(view))
        card = pending_card(view, seat.listing.id, latest := await self._latest(seat), links)
        await self.narrator.quote(interaction, seat, card, [latest.card] if latest else [])
        for roll in view.all(OpenRoll):
            theirs = seat.is_gm or view.get(Person, roll.pc).player == seat.actor.user
            belongs_here = roll.thread in ("", seat.actor.channel) and (seat.actor.age_restricted or not roll.adult)
            if theirs and belongs_here:
                await self.narrator.post_card(interaction, seat, roll.id)

    async def _latest(self, seat: Seat) -> Entry | None:
        """Return the latest action that stands and that this channel may see."""
        async for batch in self.store.history(seat.listing).newest_first():
            for entry in readable(seat.public, batch):
                if not entry.undone and (seat.actor.age_restricted or not entry.adult):
                    return entry
        return None

    @pressed("reminders")
    async def show_reminders(self, interaction: Interaction) -> None:
        seat = await self.gate.look(interaction)
        wanted = seat.actor.user not in seat.whole.one(Reminders).muted
        await say(interaction, reminders_card(seat.listing.id, wanted=wanted))

    @pressed("remind-me")
    async def change_reminders(self, interaction: Interaction, wanted: bool) -> None:
        played = await self.gate.act(interaction, lambda table: set_reminders(table, wanted=wanted))
        await show(interaction, reminders_card(played.listing.id, wanted=wanted))
