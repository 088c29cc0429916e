"""Answering prompts, on their own card or one by one in private."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from bot.cards.games import presenter_of
from bot.cards.kit.card import Button, Style, notice
from bot.cards.kit.routes import Route, route_in
from bot.cards.prompts import desk_card, prompts_for
from bot.chat.interactions import Interaction, filled_in, pressed_card, route_of
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs.base import Cog
from bot.gate import Played
from rules.common.answers import answer_form, answer_questions, questions_for, say_aloud
from rules.common.prompts import Prompt, answer, open_prompt
from rules.log import Entry
from rules.messages import _
from rules.secrets import readable
from rules.table import Table


class Prompts(Cog):
    """The buttons that lead to prompts and answer them."""

    @pressed("desk")
    async def open_desk(self, interaction: Interaction, pc: int, at: int, page: int) -> None:
        seat, table = await self.gate.dry_run(interaction)
        if pc:
            table.act_for(pc)
        if (card := pressed_card(interaction)) and not at:
            mine = prompts_for(seat.view, seat.actor)
            if not (at := next((each.id for each in mine if each.card == card), 0)) and mine:
                others = Button(_("Answer my others"), route_in(seat.listing.id).to("desk", 0, 0, 0), Style.primary)
                await say(interaction, notice(_("Nothing on this card is waiting for you."), others))
                return
        await show(interaction, desk_card(seat.view, seat.listing.id, seat.actor, pc, at, page))

    @pressed("answer")
    async def answer(self, interaction: Interaction, prompt_id: int) -> None:
        if (filled := filled_in(interaction)) is None:
            seat, table = await self.gate.dry_run(interaction)
            prompt = seat.view.get(Prompt, open_prompt(table, prompt_id).id)
            await self.ask_here(interaction, prompt.form(seat.view))
            return

        def rule(table: Table) -> None:
            table.on_card(cast("Route", route_of(interaction)).card)
            answer(table, prompt_id, filled)

        played = await self.gate.act(interaction, rule)
        await self._tell(interaction, played, played.outcome.before.get(Prompt, prompt_id))

    @pressed("reply")
    async def reply(self, interaction: Interaction, card: int) -> None:
        if (filled := filled_in(interaction)) is not None:
            await self._close(interaction, card, lambda table, entries: answer_questions(table, entries, filled))
            return
        seat, table = await self.gate.dry_run(interaction)
        entries = readable(seat.view, await self.store.history(seat.listing).of_card(card))
        form = answer_form(seat.view, questions_for(table, entries), presenter_of(table).gm_moves(seat.view)[0])
        await self.ask_here(interaction, replace(form, public=not table.is_private))

    @pressed("aloud")
    async def said_aloud(self, interaction: Interaction, card: int) -> None:
        await self._close(interaction, card, say_aloud)

    async def _close(self, interaction: Interaction, card: int, rule: Callable[[Table, list[Entry]], None]) -> None:
        await self._tell(interaction, await self.gate.act_on_log(interaction, lambda log: log.of_card(card), rule))

    async def _tell(self, interaction: Interaction, played: Played, prompt: Prompt | None = None) -> None:
        """Tell the table of an answer, and show the next prompt to whoever is going through theirs in private."""
        seat = played.seat
        # A GM who is answering for an absent player goes on with that PC's prompts.
        pc = prompt.pc if prompt and (prompt.optional or seat.actor.user not in prompt.asked_of(seat.whole)) else 0
        more = prompts_for(seat.view, seat.actor, pc)
        then = desk_card(seat.view, seat.listing.id, seat.actor, pc, prompt.id if prompt else 0) if more else None
        await self.narrator.tell(interaction, played, then, last_words=_("Nothing else is waiting for you."))
