"""Keeping a Haunted table: its own lists, who is a child, and bonuses that have gone stale."""

from discord import app_commands

from bot.cards.haunted.stale_bonuses import stale_bonuses_card
from bot.cards.kit.card import Button, Style, notice
from bot.cards.kit.routes import route_in
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.sending import say
from bot.cogs.base import Cog, Typed, pc_of, person, picks, under
from bot.cogs.haunted import pickers
from bot.cogs.pickers import anyone
from bot.language import current
from rules.haunted.children import declare_child
from rules.haunted.lists import list_form, lists_in_play, paste_list, restore_list
from rules.haunted.stale_bonuses import clear_bonuses, clearable_by
from rules.messages import _
from rules.names import pick
from rules.questions import Filled, Question
from rules.table import Table


class HauntedTable(Cog):
    """The Haunted Everyday's commands in `/gm` and `/character`, and its buttons for upkeep."""

    game = "haunted"

    @under("gm", "list")
    @app_commands.describe(name="Which list", restore="Go back to our list")
    @app_commands.autocomplete(name=pickers.lists)
    async def replace_list(self, interaction: Interaction, name: Typed, restore: bool = False) -> None:
        """Paste in the table's own list for a move, or restore ours (the Haunted Everyday)."""
        seat = await self.gate.look(interaction)
        seat.require_gm()
        list_id = pick(name, lists_in_play(seat.view), _("list"), current()).id
        if restore:
            await self.play(interaction, lambda table: restore_list(table, list_id))
        else:
            await self.paste(interaction, list_id)

    @pressed("paste")
    async def paste(self, interaction: Interaction, list_id: str) -> None:
        def form(table: Table) -> Question:
            table.require_gm()
            return list_form(table, list_id)

        def rule(table: Table, filled: Filled) -> None:
            paste_list(table, list_id, "".join(filled.get("items", ())))

        await self.ask_or_play(interaction, ("paste", list_id), form, rule)

    @under("character")
    @app_commands.describe(who="Your PC or, for a GM, anyone")
    @app_commands.autocomplete(who=anyone)
    async def child(self, interaction: Interaction, who: Typed | None = None) -> None:
        """Say that a character is a child; it asks first, and is for good (the Haunted Everyday)."""
        seat, table = await self.gate.dry_run(interaction)
        child = table.act_for(person(table, who) or pc_of(table))
        declare_child(table, child.id)
        confirm = Button(
            _("{name} is a child", name=child.name), route_in(seat.listing.id).to("child", child.id), Style.danger
        )
        await say(
            interaction,
            notice(_("This marks this character as a child, for good: no undo or edit clears it."), confirm),
        )

    @pressed("child")
    async def confirm_child(self, interaction: Interaction, child: int) -> None:
        await self.play(interaction, lambda table: declare_child(table, child))

    @pressed("stale")
    async def show_stale_bonuses(self, interaction: Interaction) -> None:
        seat = await self.gate.look(interaction)
        await say(interaction, stale_bonuses_card(seat.view, seat.listing.id, seat.actor.user))

    @pressed("clear")
    async def clear_stale_bonuses(self, interaction: Interaction, up_to: int) -> None:
        def rule(table: Table) -> None:
            everything = (each.id for each in clearable_by(table.untracked, table.actor.user) if each.id <= up_to)
            clear_bonuses(table, {*everything, *map(int, picks(interaction))})

        await self.play(interaction, rule)
