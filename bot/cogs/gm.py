"""`/gm`: corrections, places, clocks, notes, lists, the GM's guide, the live board and the ending."""

from discord import app_commands

from bot.cards.guidance import corrections_card, gm_guide_card, notes_card
from bot.cards.kit.routes import route_in
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, person, picks
from bot.cogs.ending import Ending
from bot.cogs.maps import Maps
from bot.cogs.props import Props
from bot.language import current
from rules.common.clocks import USUAL_SEGMENTS, set_clock
from rules.common.corrections import corrections, edit_for, make_edit, set_distance
from rules.common.npcs import write_note
from rules.common.undo import undo_latest
from rules.messages import _
from rules.names import pick

WHY = "The reason, shown beside the change"
HIDDEN = "True keeps it from the players; False reveals it"


class GmCommands(Cog):
    """The `/gm` commands."""

    gm = app_commands.Group(name="gm", description="The GM's tools")

    @gm.command()
    @app_commands.rename(other="with")
    @app_commands.describe(
        who="One person; in the Haunted Everyday, who holds the Distances",
        other="The other",
        value="The new number",
        why=WHY,
    )
    @app_commands.autocomplete(who=pickers.living_for_gm, other=pickers.living_for_gm)
    async def distance(self, interaction: Interaction, who: Typed, other: Typed, value: int, why: Typed = "") -> None:
        """Set the distance between two people."""
        await self.play_as_gm(interaction, lambda t: set_distance(t, person(t, who), person(t, other), value, why))

    @gm.command()
    @app_commands.describe(
        name="A clock, or a new name",
        segments=f"How many it has; a new one has {USUAL_SEGMENTS} if left out",
        filled="How many are filled",
        hidden=HIDDEN,
    )
    @app_commands.autocomplete(name=pickers.clocks)
    async def clock(
        self,
        interaction: Interaction,
        name: Typed,
        segments: int | None = None,
        filled: int | None = None,
        hidden: bool | None = None,
    ) -> None:
        """Start, set or show a countdown for a threat."""
        await self.sibling(Props).set_prop(interaction, lambda t: set_clock(t, name, segments, filled, hidden=hidden))

    @gm.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the campaign's latest action, dice included. Repeat it to go further."""
        await self.take_back(interaction, undo_latest)

    @gm.command()
    @app_commands.describe(who="Whose sheet; leave out for Hometowns, notes and the session", what="What to correct")
    @app_commands.autocomplete(who=pickers.anyone_for_gm, what=pickers.correctable)
    async def correct(self, interaction: Interaction, who: Typed | None = None, what: Typed | None = None) -> None:
        """Correct any stored value, with a reason."""
        seat, table = await self.gate.dry_run(interaction)
        table.require_gm()
        subject = person(table, who, gone_too=True)
        on_offer = corrections(table, subject)
        if what:
            await self.make_correction(interaction, subject, pick(what, on_offer, _("correction"), current()).id)
        else:
            await say(interaction, corrections_card(seat.view, seat.listing.id, subject, on_offer))

    @pressed("corrections")
    async def choose_correction(self, interaction: Interaction, subject: int) -> None:
        seat, table = await self.gate.dry_run(interaction)
        edit = edit_for(table, subject, "".join(picks(interaction)), as_gm=True)
        await self.ask(interaction, route_in(seat.listing.id).to("correct", subject, edit.id), edit.question)

    @pressed("correct")
    async def make_correction(self, interaction: Interaction, subject: int, edit: str) -> None:
        await self.ask_or_play(
            interaction,
            ("correct", subject, edit),
            lambda table: edit_for(table, subject, edit, as_gm=True).question,
            lambda table, filled: make_edit(table, subject, edit, filled, as_gm=True),
        )

    @gm.command()
    @app_commands.describe(text="The note; leave out to read your notes", about="Whom it is about")
    @app_commands.autocomplete(about=pickers.anyone_for_gm)
    async def note(self, interaction: Interaction, text: Typed | None = None, about: Typed | None = None) -> None:
        """Keep a note that only GMs can read, or read your notes."""
        if text:
            await self.play_as_gm(interaction, lambda t: write_note(t, text, person(t, about, gone_too=True)))
            return
        seat, table = await self.gate.dry_run(interaction)
        seat.require_gm()
        await show(interaction, notes_card(seat.view, seat.listing.id, about=person(table, about, gone_too=True)))

    @pressed("notes")
    async def turn_notes(self, interaction: Interaction, page: int) -> None:
        seat = await self.gate.look(interaction)
        seat.require_gm()
        about = next((int(each) for each in picks(interaction) if each.isdecimal()), 0)
        await show(interaction, notes_card(seat.view, seat.listing.id, page, about))

    @gm.command()
    async def guide(self, interaction: Interaction) -> None:
        """Show your agenda and your moves."""
        await self.turn_guide(interaction, 0)

    @pressed("guide")
    async def turn_guide(self, interaction: Interaction, page: int) -> None:
        seat = await self.gate.look(interaction)
        seat.require_gm()
        await show(interaction, gm_guide_card(seat.view, seat.listing.id, page))

    @gm.command()
    @app_commands.describe(stop="Take the board down")
    async def board(self, interaction: Interaction, stop: bool = False) -> None:
        """Post a map here that keeps itself current, or move it here from another channel."""
        await self.sibling(Maps).place_board(interaction, stop=stop)

    @gm.command()
    async def ending(self, interaction: Interaction) -> None:
        """Close the campaign with an epilogue, and ask everyone for a last line."""
        await self.sibling(Ending).call(interaction)
