"""The work of `/gm place` and `/gm clock`, and the buttons on their cards."""

from collections.abc import Callable

from bot.cards.clocks import clock_line
from bot.cards.games import game_card
from bot.cards.kit.card import notice
from bot.cards.kit.routes import route_in
from bot.cards.props import prop_card
from bot.chat.interactions import Interaction, filled_in, from_private_message
from bot.chat.presses import pressed
from bot.chat.sending import dismiss, say, show
from bot.cogs.base import Cog
from bot.gate import Played
from rules.common import clocks, props
from rules.messages import _
from rules.props import Prop
from rules.table import Table


class Props(Cog):
    """Places and clocks. Whatever is about a hidden one is answered in private."""

    async def set_prop(self, interaction: Interaction, rule: Callable[[Table], int]) -> None:
        """Play a rule that returns a prop's id, and answer with that prop's card."""
        played = await self.gate.act(interaction, rule)
        await self._show(interaction, played, played.outcome.result)

    async def _show(self, interaction: Interaction, played: Played, prop: int) -> None:
        seat = played.seat
        view = seat.view if seat.whole.get(Prop, prop).hidden else seat.public
        card = prop_card(view, route_in(seat.listing.id), prop, played.outcome.entries)
        if from_private_message(interaction) and not card.private:
            await dismiss(interaction, _("The table has been told."))
        await show(interaction, card)
        await self.narrator.refresh(played, besides=set())

    @pressed("tick")
    async def tick(self, interaction: Interaction, clock_id: int, seen: int, by: int) -> None:
        played = await self.gate.act(interaction, lambda table: clocks.tick(table, clock_id, seen, by))
        await self._show(interaction, played, clock_id)
        clock = played.seat.whole.get(clocks.Clock, clock_id)
        if not played.outcome.entries:
            await say(interaction, notice(_("That card was out of date, so nothing was ticked. It is current now.")))
        elif clock.full and not clock.hidden:  # The card that was pressed may be far up the channel.
            await say(interaction, game_card(played.seat.public, "", [clock_line(clock)]))

    @pressed("prop-hidden")
    async def hide_or_reveal(self, interaction: Interaction, prop: int, hidden: bool) -> None:
        played = await self.gate.act(interaction, lambda table: props.set_hidden(table, prop, hidden=hidden))
        await self._show(interaction, played, prop)

    @pressed("prop-name")
    async def rename(self, interaction: Interaction, prop: int) -> None:
        if (filled := filled_in(interaction)) is None:
            _, table = await self.gate.dry_run(interaction)
            await self.ask_here(interaction, props.rename_form(table, prop))
            return
        name = "".join(filled.get("name", ()))
        played = await self.gate.act(interaction, lambda table: props.rename_prop(table, prop, name))
        await self._show(interaction, played, prop)

    @pressed("prop-remove")
    async def remove(self, interaction: Interaction, prop: int) -> None:
        await self._show(interaction, await self.gate.act(interaction, lambda t: props.remove_prop(t, prop)), prop)
