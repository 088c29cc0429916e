"""The buttons of the Haunted Everyday's character wizard."""

from bot.cards.haunted.wizard import discard_question, wizard_card
from bot.cards.kit.card import notice
from bot.cards.kit.routes import route_in
from bot.cards.prompts import desk_card, prompts_for
from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.chat.sending import show
from bot.cogs.base import Cog, picks
from bot.gate import Played
from rules.haunted import wizard
from rules.haunted.wizard import Draft
from rules.messages import _
from rules.secrets import as_heard


async def _show_draft(interaction: Interaction, played: Played, draft: int) -> None:
    seat = played.seat
    await show(interaction, wizard_card(seat.view, seat.listing.id, seat.whole.get(Draft, draft)))


class Wizard(Cog):
    """Each press changes the draft and redraws the same private message."""

    game = "haunted"

    @pressed("step")
    async def answer_step(self, interaction: Interaction, draft: int, step: str) -> None:
        if (filled := filled_in(interaction)) is None:
            seat, table = await self.gate.dry_run(interaction)
            question = wizard.draft_question(table, as_heard(seat.view, wizard.own_draft(table, draft, step)))
            await self.ask(interaction, route_in(seat.listing.id).to("step", draft, step), question)
        else:
            played = await self.gate.act(interaction, lambda t: wizard.answer_step(t, draft, step, filled))
            await _show_draft(interaction, played, draft)

    @pressed("step-page")
    async def turn_options(self, interaction: Interaction, draft: int, step: str, page: int) -> None:
        seat, table = await self.gate.dry_run(interaction)
        await show(interaction, wizard_card(seat.view, seat.listing.id, wizard.own_draft(table, draft, step), page))

    @pressed("step-back")
    async def go_back(self, interaction: Interaction, draft: int, step: str) -> None:
        to = "".join(picks(interaction))
        played = await self.gate.act(interaction, lambda table: wizard.go_to_step(table, draft, step, to))
        await _show_draft(interaction, played, draft)

    @pressed("discard")
    async def discard(self, interaction: Interaction, draft: int) -> None:
        seat, table = await self.gate.dry_run(interaction)
        found, sure = wizard.own_draft(table, draft), "".join(picks(interaction))
        if sure == "no":
            await show(interaction, wizard_card(seat.view, seat.listing.id, found))
        elif sure != "yes" and found.has_changes:
            await show(interaction, discard_question(seat.listing.id, found))
        else:
            await self.gate.act(interaction, lambda table: wizard.discard_draft(table, draft))
            await show(interaction, notice(_("Discarded. Nothing in the campaign has changed.")))

    @pressed("finish")
    async def finish(self, interaction: Interaction, draft: int) -> None:
        played = await self.gate.act(interaction, lambda table: wizard.finish_draft(table, draft))
        seat = played.seat
        if not played.outcome.entries:
            await show(interaction, notice(_("Nothing was changed.")))
            return
        has_prompts = prompts_for(seat.view, seat.actor)
        then = (
            desk_card(seat.view, seat.listing.id, seat.actor)
            if has_prompts
            else notice(_("Ready. Try /help or /sheet."))
        )
        await self.narrator.tell(interaction, played, then)
