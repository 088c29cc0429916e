"""Answering prompts, on their own card or one by one in private."""

from bot.cards.prompts import desk_card, prompts_for
from bot.chat.interactions import Interaction, filled_in, route_of
from bot.chat.presses import pressed
from bot.chat.sending import show
from bot.cogs.base import Cog
from rules.common.prompts import Prompt, answer, open_prompt
from rules.table import Table


class Prompts(Cog):
    """The buttons that lead to prompts and answer them."""

    @pressed("desk")
    async def open_desk(self, interaction: Interaction, pc: int, at: int, page: int) -> None:
        seat, table = await self.gate.dry_run(interaction)
        if pc:
            table.act_for(pc)
        await show(interaction, desk_card(seat.public, seat.listing.id, seat.actor, pc, at, page))

    @pressed("answer")
    async def answer(self, interaction: Interaction, prompt_id: int) -> None:
        route, filled = route_of(interaction), filled_in(interaction)
        assert route is not None
        if filled is None:
            seat, table = await self.gate.dry_run(interaction)
            await self.ask(interaction, route, open_prompt(table, prompt_id).question(seat.public))
            return

        def rule(table: Table) -> None:
            table.on_card(route.card)
            answer(table, prompt_id, filled)

        played = await self.gate.act(interaction, rule)
        seat, prompt = played.seat, played.outcome.before.get(Prompt, prompt_id)
        # A GM who is answering for an absent player goes on with that PC's prompts.
        pc = 0 if seat.actor.user in prompt.asked_of(seat.whole) else prompt.pc
        more = prompts_for(seat.public, seat.actor, pc)
        then = desk_card(seat.public, seat.listing.id, seat.actor, pc, prompt_id) if more else None
        await self.narrator.tell(interaction, played, then)
