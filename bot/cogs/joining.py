"""`/join`, and the buttons on a campaign's first card."""

from discord import app_commands

from bot.cards.campaigns import welcome_card
from bot.cards.games import presenter_of
from bot.cards.kit.routes import route_in
from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.chat.sending import show
from bot.cogs.base import Cog, Typed, picks
from bot.gate.seats import Played
from rules.boundaries import require_unpaused
from rules.common.characters import free_name, require_room
from rules.messages import _
from rules.people import pcs_of
from rules.questions import Filled
from rules.refusal import require
from rules.settings import change_setting, settings_of
from rules.table import Table


class Joining(Cog):
    """The ways into a campaign. All of them need a linked channel."""

    @app_commands.command()
    @app_commands.describe(
        name="Your character's name", quick="Take a ready-made PC, which you can edit until you roll"
    )
    async def join(self, interaction: Interaction, name: Typed | None = None, quick: bool = False) -> None:
        """Make a character in this channel's campaign."""
        if quick:
            await self.play(interaction, lambda table: table.game.join_ready_made(table, name or ""), linked=True)
        else:
            await self._begin(interaction, name)

    @pressed("ready-made")
    async def take_ready_made(self, interaction: Interaction) -> None:
        def rule(table: Table) -> None:
            # A double tap must not make two.
            require(not pcs_of(table, table.actor.user), _("You have a PC already. For another, use /join quick:True."))
            table.game.join_ready_made(table, "")

        await self.play(interaction, rule, linked=True)

    @pressed("join")
    async def press_join(self, interaction: Interaction) -> None:
        filled = filled_in(interaction)
        await (self._begin(interaction, None) if filled is None else self._submit(interaction, filled))

    @pressed("by-post")
    async def choose_pace(self, interaction: Interaction, by_post: bool) -> None:
        await self.choose(interaction, "by_post", by_post)

    @pressed("no-gm")
    async def choose_who_narrates(self, interaction: Interaction, no_gm: bool) -> None:
        await self.choose(interaction, "no_gm", no_gm)

    @pressed("language")
    async def choose_language(self, interaction: Interaction) -> None:
        await self.choose(interaction, "language", "".join(picks(interaction)))

    async def choose(self, interaction: Interaction, setting: str, value: bool | str) -> Played:
        """Set one of the first card's switches, and draw it again."""

        def rule(table: Table) -> None:
            table.require_gm()
            require_unpaused(table)
            if getattr(settings_of(table), setting) != value:
                change_setting(table, f"#{setting}", str(value))

        played = await self.gate.act(interaction, rule)
        await show(interaction, welcome_card(played.seat.public, played.listing.id))
        return played

    async def _begin(self, interaction: Interaction, name: str | None) -> None:
        seat, table = await self.gate.dry_run(interaction, linked=True)
        require_room(table)
        presenter = presenter_of(table)
        form = presenter.join_form(table, free_name(table, name) if name else "")
        if name and len(form.parts) == 1:  # The name is all that it asks.
            await self._submit(interaction, {"name": [name]})
        elif draft := presenter.draft_card(seat.view, seat.listing.id, seat.actor.user):
            await show(interaction, draft)
        else:
            await self.ask(interaction, route_in(seat.listing.id).to("join"), form)

    async def _submit(self, interaction: Interaction, filled: Filled) -> None:
        played = await self.gate.act(interaction, lambda table: presenter_of(table).join(table, filled), linked=True)
        await self.show_draft_or_tell(interaction, played)
