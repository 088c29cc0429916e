"""`/pending`, `/undo`, `/log` and `/recap`."""

import asyncio

from discord import app_commands

from bot.cards.card import Card
from bot.cards.history import LOG_ENTRIES, log_card, pending_card, recap_card
from bot.cards.routes import place
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.sending import acknowledge, redraw, say, show, think
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed
from bot.gate import Seat
from rules.campaign import Session
from rules.common.rolls import OpenRoll
from rules.common.undo import undo_entry, undo_own
from rules.log import Entry
from rules.names import person_named
from rules.people import Person
from rules.refusal import require
from rules.secrets import readable
from rules.settings import settings_of

_EVERY_SESSION = 0


class History(Cog):
    """Where things stand, and how they came to."""

    @app_commands.command()
    async def pending(self, interaction: Interaction) -> None:
        """Show who the table is waiting for, and bring your open cards down here."""
        seat = await self.gate.look(interaction)
        view, narrator = seat.public, self.narrator
        # The latest action might be part of a move that this channel must not see.
        discreet = settings_of(view).needs_age_limit
        latest = await self.store.history(seat.listing).latest(5) if seat.actor.age_restricted or not discreet else []
        await say(interaction, pending_card(view, seat.listing.id, latest))
        for roll in view.all(OpenRoll):
            theirs = seat.is_gm or view.get(Person, roll.pc).player == seat.actor.user
            if theirs and (seat.actor.age_restricted or not roll.adult):
                await narrator.post_card(interaction, seat, roll.id)

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your own latest action. Dice stay as they fell."""
        await self.take_back(interaction, undo_own)

    @pressed("undo")
    async def undo_earlier(self, interaction: Interaction, seq: int) -> None:
        await self.take_back(interaction, lambda table, standing, _: undo_entry(table, standing, seq))

    @app_commands.command()
    @app_commands.describe(who="Only what concerns this person", session="Only this session")
    @app_commands.autocomplete(who=pickers.anyone_ever)
    async def log(self, interaction: Interaction, who: Typed | None = None, session: int | None = None) -> None:
        """Show who changed what, and why."""
        seat = await self.gate.look(interaction)
        person = person_named(seat.view, who, gone_too=True).id if who else 0
        await self.turn_log(interaction, person, _EVERY_SESSION if session is None else _session(seat, session), 0, 0)

    @pressed("log")
    async def turn_log(self, interaction: Interaction, person: int, session: int, before: int, page: int) -> None:
        seat = await self.gate.look(interaction)
        view, history, here = seat.view, self.store.history(seat.listing), place(seat.listing.id)
        if person:
            view.get(Person, person)
        if person or session:  # A filter may have to read a long way back.
            await (acknowledge(interaction) if interaction.message else think(interaction, private=True))
        entries: list[Entry] = []
        cursor = before
        while len(entries) <= LOG_ENTRIES and (
            batch := await history.latest(50, before=cursor, person=person, session=session)
        ):
            entries, cursor = entries + readable(view, batch), batch[-1].seq
        await show(interaction, log_card(view, entries, lambda *at: here.to("log", person, session, *at), before, page))

    @app_commands.command()
    @app_commands.describe(session="Which session, if not the latest")
    async def recap(self, interaction: Interaction, session: int | None = None) -> None:
        """Tell a session as what it changed."""
        seat = await self.gate.look(interaction)
        await self.post_recap(interaction, seat, _session(seat, session))

    @pressed("recap")
    async def turn_recap(self, interaction: Interaction, session: int, page: int) -> None:
        seat = await self.gate.look(interaction)
        await acknowledge(interaction)
        await redraw(interaction, await self._recap(seat, session, page))

    async def post_recap(self, interaction: Interaction, seat: Seat, session: int) -> None:
        """Answer with a session's recap, which may take a while to read from the log."""
        await think(interaction)
        await say(interaction, await self._recap(seat, session, 0))

    async def _recap(self, seat: Seat, session: int, page: int) -> Card:
        entries = await self.store.history(seat.listing).of_session(session)
        return await asyncio.to_thread(recap_card, seat.public, seat.listing.id, session, entries, page)


def _session(seat: Seat, wanted: int | None) -> int:
    latest = max(seat.whole.one(Session).number, 1)
    require(wanted is None or 1 <= wanted <= latest, f"There is no such session. The latest is {latest}.")
    return wanted or latest
