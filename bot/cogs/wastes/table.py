"""Setting the Wastes up and keeping its map: the length of the game, starting distances, Hometowns and places."""

from functools import partial

from discord import app_commands

from bot.cards.wastes.events import meaning
from bot.chat.interactions import Interaction, filled_in, pressed_card
from bot.chat.presses import pressed
from bot.cogs.base import Cog, Typed, pc_of, person, takes_as, under
from bot.cogs.gm import HIDDEN, WHY
from bot.cogs.joining import Joining
from bot.cogs.pickers import other_pcs
from bot.cogs.props import Props
from bot.cogs.wastes import pickers
from rules.questions import Edit
from rules.table import Table
from rules.wastes.evening import end_sooner
from rules.wastes.hometowns import choose_symbol, set_hometown
from rules.wastes.placing import new_place, set_place
from rules.wastes.starting import pick_starting_distances, starting_form
from rules.wastes.state import Traveller
from rules.wastes.stragglers import rejoin
from rules.wastes.travel import journey
from rules.wastes.travellers import set_starting_distance


class WastesTable(Cog):
    """The Wastes' commands in `/gm` and `/character`, and its buttons for set-up."""

    game = "wastes"

    @under("gm")
    @app_commands.describe(
        name="A Hometown, or a new name (quoted, if it begins another)",
        distance="How far, such as 200 miles; a walk, such as -10 miles; or here",
        why=WHY,
    )
    @app_commands.autocomplete(name=pickers.hometowns)
    async def hometown(self, interaction: Interaction, name: Typed, distance: Typed, why: Typed = "") -> None:
        """Set how far off a Hometown is, or add one (the Wastes)."""
        await self.play(interaction, lambda table: set_hometown(table, name, distance, why))

    @under("gm", "place")
    @app_commands.describe(
        name="A place, or a new name",
        distance="How far, such as 10 miles; a walk, such as -3 miles; or here",
        about="A line about it, which players can read",
        hidden=HIDDEN,
    )
    @app_commands.autocomplete(name=pickers.places)
    async def add_place(
        self,
        interaction: Interaction,
        name: Typed,
        distance: Typed | None = None,
        about: Typed | None = None,
        hidden: bool | None = None,
    ) -> None:
        """Add or change a ruin, an oasis or any place that is nobody's Hometown (the Wastes)."""
        await self.sibling(Props).set_prop(
            interaction, lambda table: set_place(table, name, distance, about, hidden=hidden)
        )

    @under("character")
    @takes_as
    @app_commands.rename(other="with")
    @app_commands.describe(other="The other PC", value="From 1 (lovers or enemies for life) to 4 (allies)")
    @app_commands.autocomplete(other=other_pcs)
    async def distance(self, interaction: Interaction, other: Typed, value: int, as_: Typed | None = None) -> None:
        """Set where you and another PC start, once (the Wastes)."""
        await self.play(interaction, lambda t: set_starting_distance(t, pc_of(t, as_), person(t, other), value))

    @pressed("evening")
    async def choose_length(self, interaction: Interaction, one_evening: bool) -> None:
        played = await self.sibling(Joining).choose(interaction, "one_evening", one_evening)
        if played.seat.public.all(Traveller) and played.outcome.entries:  # Their distances have just changed.
            await self.narrator.post_card(interaction, played.seat, played.outcome.entries[0].card)

    @pressed("new-place")
    async def add_place_by_form(self, interaction: Interaction) -> None:
        def edit(table: Table) -> Edit:
            table.require_narrator()
            return new_place(table.untracked)

        await self.ask_or_edit(interaction, ("new-place",), edit)

    @pressed("walk")
    async def walk(self, interaction: Interaction, site: int, all_the_way: bool) -> None:
        edit = partial(journey, site_id=site, all_the_way=all_the_way)
        if filled_in(interaction) is None and not edit((await self.gate.dry_run(interaction))[1]).question.parts:
            await self.play(interaction, lambda table: edit(table).make(table, {}))
        else:
            await self.ask_or_edit(interaction, ("walk", site, all_the_way), edit)

    @pressed("rejoin")
    async def rejoin(self, interaction: Interaction, person: int) -> None:
        await self.play(interaction, lambda table: rejoin(table, person))

    @pressed("sooner")
    async def bring_the_ending_nearer(self, interaction: Interaction) -> None:
        await self.play(interaction, end_sooner)

    @pressed("starting")
    async def pick_starting_distances(self, interaction: Interaction) -> None:
        if (filled := filled_in(interaction)) is not None:
            card = pressed_card(interaction)
            await self.play(interaction, lambda table: pick_starting_distances(table, card, filled))
            return
        _, table = await self.gate.dry_run(interaction)
        await self.ask_here(interaction, starting_form(table, {each: meaning(table, each) for each in range(1, 5)}))

    @pressed("symbol")
    async def symbol(self, interaction: Interaction, hometown: int, symbol: str) -> None:
        await self.play(interaction, lambda table: choose_symbol(table, hometown, symbol))
