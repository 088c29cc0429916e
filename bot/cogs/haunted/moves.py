"""`/move` and its shortcuts, and the buttons of an open Haunted roll."""

from discord import app_commands

from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.cogs.base import Cog, Typed, pc_of, picks, rolling, takes_as
from bot.cogs.haunted import pickers
from bot.cogs.pickers import anyone_else
from bot.cogs.rolls import RollCommands
from bot.language import current
from rules.dice import parse_dice
from rules.haunted import open_rolls
from rules.haunted.declaring import declare_move, roll_stat
from rules.haunted.move_form import declare_by_form, move_form
from rules.haunted.rulebook import STAT_NAMES, STATS
from rules.haunted.satisfaction import claim_satisfaction, outlooks_of
from rules.messages import _
from rules.questions import Blank, Edit, Question
from rules.table import Table

SUFFER_FIRST = "Suffer first, for +1 to seek, detect or make magic (the Seeker's Role)"


class HauntedMoves(Cog):
    """Making moves, and raising them."""

    game = "haunted"

    async def cog_load(self) -> None:
        for stat in STATS:
            description = f"Roll 2d6 + {STAT_NAMES[stat]}, open to Help (the Haunted Everyday)."
            self.sibling(RollCommands).roll.command(name=stat, description=description)(self._roll_plain)

    @rolling
    @app_commands.describe(modifier="Anything else to add, such as 1 or -1", suffer=SUFFER_FIRST)
    async def _roll_plain(
        self,
        interaction: Interaction,
        modifier: int = 0,
        dice: Typed | None = None,
        as_: Typed | None = None,
        suffer: bool = False,
    ) -> None:
        assert interaction.command is not None
        stat = interaction.command.name
        await self.play(
            interaction,
            lambda t: roll_stat(
                t, pc_of(t, as_), stat, modifier, parse_dice(dice, current(), summed=True), suffering=suffer
            ),
        )

    @app_commands.command()
    @rolling
    @app_commands.describe(
        name="The move", target="Whom it is aimed at", say="What you want, say or do", suffer=SUFFER_FIRST
    )
    @app_commands.autocomplete(name=pickers.moves, target=pickers.move_targets)
    async def move(
        self,
        interaction: Interaction,
        name: Typed,
        target: Typed | None = None,
        say: Typed = "",
        dice: Typed | None = None,
        as_: Typed | None = None,
        suffer: bool = False,
    ) -> None:
        """Make any move that your PC has (the Haunted Everyday)."""

        def rule(table: Table) -> None:
            declare_move(
                table, pc_of(table, as_), name, target, say, parse_dice(dice, current(), summed=True), suffering=suffer
            )

        await self.play(interaction, rule)

    @app_commands.command(name="share-space")
    @rolling
    @app_commands.rename(other="with")
    @app_commands.describe(other="Whose company you keep", how="How you pass the time")
    @app_commands.autocomplete(other=anyone_else)
    async def share_space(
        self,
        interaction: Interaction,
        other: Typed,
        how: Typed = "",
        dice: Typed | None = None,
        as_: Typed | None = None,
    ) -> None:
        """Spend a quiet while with someone, to remove a Distance (the Haunted Everyday)."""
        await self.play(
            interaction,
            lambda t: declare_move(
                t, pc_of(t, as_), "#share-space", other, how, parse_dice(dice, current(), summed=True)
            ),
        )

    @app_commands.command()
    @takes_as
    @app_commands.describe(why="What happened")
    async def satisfaction(self, interaction: Interaction, why: Typed = "", as_: Typed | None = None) -> None:
        """Gain 1 Satisfaction, by your Outlook (the Haunted Everyday)."""
        await self.play(interaction, lambda table: claim_satisfaction(table, pc_of(table, as_), why))

    @pressed("move")
    async def move_by_form(self, interaction: Interaction, pc: int, move: str) -> None:
        await self.ask_or_play(
            interaction,
            ("move", pc, move),
            lambda t: move_form(t, pc, move),
            lambda t, f: declare_by_form(t, pc, move, f),
        )

    @pressed("satisfaction")
    async def satisfaction_by_form(self, interaction: Interaction, pc: int) -> None:
        def edit(table: Table) -> Edit:
            outlook = outlooks_of(table, table.act_for(pc).id)[0].text
            question = Question(_("Gain 1 Satisfaction"), (Blank("why", _("What happened?"), required=False),), outlook)
            return Edit("satisfaction", question, lambda t, answers: claim_satisfaction(t, pc, answers.text("why")))

        await self.ask_or_edit(interaction, ("satisfaction", pc), edit)

    @pressed("help")
    async def help(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: open_rolls.help_roll(table, roll, step))

    @pressed("claim")
    async def claim(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: open_rolls.claim_bonuses(table, roll, step, picks(interaction)))

    @pressed("rely")
    async def rely(self, interaction: Interaction, roll: int, step: int) -> None:
        if (filled := filled_in(interaction)) is None:
            _, table = await self.gate.dry_run(interaction)
            if (question := open_rolls.who_is_nearby(table, roll, step)).parts:
                await self.ask_here(interaction, question)
                return
        await self.play(interaction, lambda table: open_rolls.rely_on_yourself(table, roll, step, filled or {}))
