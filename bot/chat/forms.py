"""Opening forms, and keeping what was written in a refused one so that nobody has to type it again."""

import logging

import discord
from cachetools import TTLCache

from bot.cards.kit.card import notice
from bot.cards.kit.forms import modal
from bot.cards.kit.routes import AGAIN, Route
from bot.chat.interactions import Interaction, actor_of, filled_in, route_of
from bot.chat.memory import Memory
from bot.chat.readings import HELD_FOR, Readings
from bot.chat.sending import UNREACHABLE, cause_of, clear_menu, respond, say
from rules.messages import _
from rules.questions import Filled, Question

log = logging.getLogger(__name__)


class Forms:
    """Opens forms. Refused answers are held in memory for an hour, by user and route."""

    def __init__(self, memory: Memory) -> None:
        self._refused: TTLCache[tuple[int, Route | None], Filled] = memory.cache(1000, 3600)
        self.readings = Readings(memory)
        self.spoilers: TTLCache[tuple[int, int], tuple[discord.Attachment, str]] = memory.cache(1000, HELD_FOR)
        """Pictures that were sent covered, with their descriptions, by user and interaction."""

    async def ask(self, interaction: Interaction, route: Route, question: Question) -> None:
        """Open a form. From Try again, it holds what was written at the try that was refused."""
        route, pressed = route.filling(""), route_of(interaction)
        trying_again = pressed is not None and pressed.fill == AGAIN
        earlier = self._refused.get((interaction.user.id, route)) if trying_again else None
        opening = route.filling(str(interaction.id))  # A phone shows a form whose id it knows with its old contents.
        await self.open(interaction, modal(opening, question, earlier, in_private=actor_of(interaction).in_private))

    @staticmethod
    async def open(interaction: Interaction, form: discord.ui.Modal) -> None:
        """Open a form that is already drawn."""
        try:
            await respond(interaction, interaction.response.send_modal(form))
        except UNREACHABLE as error:
            log.warning("Could not open a form: %s.", cause_of(error))
            await say(interaction, notice(_("Discord would not open that form. Nothing was changed: try again.")))
        else:
            await clear_menu(interaction)  # Discord says nothing if the form is cancelled.

    def keep_refused(self, submitted: Interaction) -> None:
        """Hold a form's answers for Try again."""
        self._refused[submitted.user.id, route_of(submitted)] = filled_in(submitted) or {}

    def drop_refused(self, submitted: Interaction) -> None:
        """Drop the earlier answers to a form that has been submitted again."""
        self._refused.pop((submitted.user.id, route_of(submitted)), None)
