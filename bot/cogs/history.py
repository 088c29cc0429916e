"""`/undo`, `/log` and `/recap`."""

from functools import partial

from discord import app_commands

from bot.cards.history import LOG_ENTRIES, log_card
from bot.cards.kit.card import Card
from bot.cards.kit.routes import route_in
from bot.cards.previously import is_own_play, previously_card
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.sending import acknowledge, redraw, say, show, think
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed
from bot.gate import Seat
from bot.gate.job_queue import JobQueue
from bot.jobs.recaps import latest_played, recap
from bot.replies.copies import recap_of
from bot.services import Services
from rules.campaign import Session
from rules.common.undo import undo_entry, undo_own
from rules.log import Entry
from rules.messages import _
from rules.names import person_named
from rules.people import Person
from rules.refusal import require
from rules.secrets import readable

_EVERY_SESSION = 0
_AT_LEAST, _AT_MOST = 100, 1000
"""How many entries Previously reads."""


class HistoryCommands(Cog):
    """How things came to stand as they do."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._recaps = JobQueue()
        """Apart from the slow work's, so that turning a page never waits behind an import."""

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your own latest action. Dice stay as they fell."""
        await self.press_undo(interaction)

    @pressed("undo-mine")
    async def press_undo(self, interaction: Interaction) -> None:
        await self.take_back(interaction, undo_own, user=str(interaction.user.id))

    @pressed("undo")
    async def undo_earlier(self, interaction: Interaction, seq: int) -> None:
        await self.take_back(interaction, partial(undo_entry, seq=seq), seq=seq)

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
        view, history, here = seat.view, self.store.history(seat.listing), route_in(seat.listing.id)
        if person:
            view.get(Person, person)
        if person or session:  # A filter may have to read a long way back.
            await (acknowledge(interaction) if interaction.message else think(interaction, private=True))
        entries: list[Entry] = []
        async for batch in history.newest_first(before=before, person=person, session=session):
            entries += readable(view, batch)
            if len(entries) > LOG_ENTRIES:
                break
        turn = partial(here.to, "log", person, session)
        await show(interaction, log_card(view, entries, turn, before, page, adult=seat.actor.age_restricted))

    @app_commands.command()
    @app_commands.describe(session="Which session, if not the latest that was played")
    async def recap(self, interaction: Interaction, session: int | None = None) -> None:
        """Tell what happened in a session, scene by scene."""
        seat = await self.gate.look(interaction)
        await self.post_recap(interaction, seat, 0 if session is None else _session(seat, session))

    @pressed("previously")
    async def previously(self, interaction: Interaction) -> None:
        seat = await self.gate.look(interaction)
        await think(interaction, private=True)
        history, entries, reached = self.store.history(seat.listing), list[Entry](), False
        async for batch in history.newest_first():
            entries += batch
            reached = reached or any(
                is_own_play(seat.view, each, seat.actor.user) for each in readable(seat.view, batch)
            )
            if len(entries) >= (_AT_LEAST if reached else _AT_MOST):
                break
        openings = [each for each in await history.scenes(entries[-1].session) if each.seq < entries[-1].seq]
        log = [*reversed(openings), *reversed(entries)]
        await say(interaction, previously_card(seat.view, seat.listing.id, seat.actor, log))

    @pressed("recap")
    async def turn_recap(self, interaction: Interaction, session: int, page: int) -> None:
        seat = await self.gate.look(interaction)
        await acknowledge(interaction)
        await redraw(interaction, await self._recap(seat, session, page))

    async def post_recap(self, interaction: Interaction, seat: Seat, session: int) -> None:
        """Answer with the recap of a session or, given 0, of the latest that was played. It may take a while."""
        await think(interaction)
        session = session or await latest_played(self.store.history(seat.listing), seat.public)
        await self.narrator.quote(interaction, seat, await self._recap(seat, session), [recap_of(session)])

    async def _recap(self, seat: Seat, session: int, page: int = 0) -> Card:
        async with self._recaps.turn(seat.listing.guild):
            return await recap(self.store.history(seat.listing), seat, session, page)


def _session(seat: Seat, wanted: int | None) -> int:
    latest = max(seat.whole.one(Session).number, 1)
    require(
        wanted is None or 1 <= wanted <= latest, _("There is no such session. The latest is {latest}.", latest=latest)
    )
    return wanted or latest
