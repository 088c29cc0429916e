"""The one error path, for commands, buttons, menus and forms. No interaction goes unanswered."""

import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass

from discord import app_commands

from bot.cards.kit.card import notice
from bot.cards.refusals import refusal_card
from bot.chat.forms import Forms
from bot.chat.interactions import Interaction, is_form, route_of
from bot.chat.sending import UNREACHABLE, cause_of, is_answered, say, say_only
from bot.gate import Gate, Seat
from bot.gate.rollbacks import RolledBack
from bot.replies.narrator import Narrator
from bot.store import Unavailable
from rules.messages import _
from rules.refusal import Ambiguous, Refusal, Stale

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Errors:
    """Answers an interaction whose handler raised."""

    gate: Gate
    narrator: Narrator
    forms: Forms

    async def report(self, interaction: Interaction, error: BaseException) -> None:
        """Show a refusal privately. Log anything else, under a reference that the user is given."""
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        if isinstance(error, app_commands.TransformerError):
            error = Refusal(_("One of those options is not something that I can use. Pick it from the list."))
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            error = Refusal(
                _("That command has changed since Discord loaded it. Restart your Discord app and try again.")
            )
        if isinstance(error, Refusal):
            try:
                await self._refuse(interaction, error)
                return
            except Exception as second:
                error = second
        if isinstance(error, UNREACHABLE) and not isinstance(error, OSError):
            log.warning("Discord refused a request: %s.", cause_of(error))
            await say(interaction, notice(_("Discord did not take my answer. /pending shows where things stand.")))
            return
        reference = secrets.token_hex(4)
        log.error("Something went wrong (reference %s).", reference, exc_info=error)
        failed = _(
            "Something went wrong on my side. /pending shows where things stand. "
            "If it happens again, give the bot’s host this reference: {reference}"
        )
        await say(interaction, notice(_(failed, reference=reference)))

    async def _refuse(self, interaction: Interaction, refusal: Refusal) -> None:
        if isinstance(refusal, RolledBack):
            await say_only(interaction, notice(refusal.message))
            return
        seat: Seat | None = None
        if type(refusal) is not Refusal and not isinstance(refusal, Unavailable):
            with suppress(Refusal):
                seat = await self.gate.look(interaction)
        route, retry = route_of(interaction), None
        if isinstance(refusal, Stale) and seat and not is_answered(interaction):
            with suppress(Refusal):
                await self.narrator.mend(interaction, seat)
        if route and is_form(interaction) and not isinstance(refusal, Stale):
            self.forms.keep_refused(interaction)
            retry = route
        campaign = (seat.listing.id, seat.view) if seat else None
        held = self.forms.readings.hold(interaction, refusal) if isinstance(refusal, Ambiguous) else None
        message = await say(interaction, refusal_card(refusal, campaign, retry, interaction.id if held else 0))
        if held:
            held.question = message
