"""The buttons of the Haunted Everyday's character wizard."""

from bot.cards.card import notice
from bot.cards.haunted.wizard import wizard_card
from bot.cards.prompts import desk_card, prompts_for
from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.chat.routes import place
from bot.chat.sending import ask, show
from bot.cogs.base import Cog, picks
from bot.gate import Played
from rules.haunted import wizard
from rules.haunted.wizard import Draft


async def show_draft(interaction: Interaction, played: Played, draft_id: int = 0) -> None:
    """Show the draft that an action worked on."""
    seat = played.seat
    changed = [record for record in played.outcome.changes.values() if isinstance(record, Draft)]
    draft = changed[0] if changed else seat.whole.find(Draft, draft_id) or wizard.draft_of(seat.whole, seat.actor.user)
    assert draft is not None
    await show(interaction, wizard_card(seat.view, seat.listing.id, draft))


class Wizard(Cog):
    """Each press changes the draft and redraws the same private message."""

    @pressed("step")
    async def answer_step(self, interaction: Interaction, draft: int, step: str) -> None:
        if (filled := filled_in(interaction)) is None:
            seat, table = await self.bot.gate.rehearse(interaction, "haunted")
            question = wizard.draft_question(table, wizard.own_draft(table, draft, step))
            await ask(interaction, place(seat.listing.id).to("step", draft, step), question)
        else:
            played = await self.bot.gate.act(
                interaction, lambda t: wizard.answer_step(t, draft, step, filled), "haunted"
            )
            await show_draft(interaction, played, draft)

    @pressed("step-back")
    async def go_back(self, interaction: Interaction, draft: int, step: str) -> None:
        to = "".join(picks(interaction))
        played = await self.bot.gate.act(
            interaction, lambda table: wizard.go_to_step(table, draft, step, to), "haunted"
        )
        await show_draft(interaction, played, draft)

    @pressed("discard")
    async def discard(self, interaction: Interaction, draft: int) -> None:
        await self.bot.gate.act(interaction, lambda table: wizard.discard_draft(table, draft), "haunted")
        await show(interaction, notice("Discarded. Nothing in the campaign has changed."))

    @pressed("finish")
    async def finish(self, interaction: Interaction, draft: int) -> None:
        played = await self.bot.gate.act(interaction, lambda table: wizard.finish_draft(table, draft), "haunted")
        seat = played.seat
        if not played.outcome.entries:
            await show(interaction, notice("Nothing was changed."))
            return
        has_prompts = prompts_for(seat.view, seat.actor)
        then = (
            desk_card(seat.view, seat.listing.id, seat.actor) if has_prompts else notice("Ready. Try /help or /sheet.")
        )
        await self.bot.narrator.tell(interaction, played, then)
