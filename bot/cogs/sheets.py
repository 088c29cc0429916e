"""`/sheet`, `/distance` and `/odds`."""

from discord import app_commands

from bot.cards.games import game_card, presenter_of
from bot.cards.sheets import distance_card, odds_card, sheet_card
from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, takes_as
from bot.gate import Seat
from rules.common.characters import acting_pc
from rules.common.corrections import edit_for, make_edit
from rules.common.pictures import subject_of
from rules.game import Subject
from rules.names import all_named, mentioned, person_named, pick
from rules.people import Person
from rules.refusal import require


class Sheets(Cog):
    """Looking people up."""

    @app_commands.command()
    @app_commands.describe(who="Whose, if not yours")
    @app_commands.autocomplete(who=pickers.anyone_ever)
    async def sheet(self, interaction: Interaction, who: Typed | None = None) -> None:
        """Show a character sheet, with buttons for what it lets you do."""
        seat = await self.gate.look(interaction)
        person = person_named(seat.view, who, gone_too=True) if who else acting_pc(seat.whole, seat.actor.user)
        await say(interaction, sheet_card(seat.view, seat.listing.id, seat.actor, person))

    @pressed("sheet")
    async def turn_sheet(self, interaction: Interaction, person: int, page: int) -> None:
        seat = await self.gate.look(interaction)
        await show(interaction, sheet_card(seat.view, seat.listing.id, seat.actor, seat.view.get(Person, person), page))

    @pressed("upkeep")
    async def upkeep(self, interaction: Interaction, pc: int, edit: str) -> None:
        if (filled := filled_in(interaction)) is None:
            _, table = await self.gate.dry_run(interaction)
            await self.ask_here(interaction, edit_for(table, pc, edit, as_gm=False).question)
            return
        played = await self.gate.act(interaction, lambda table: make_edit(table, pc, edit, filled, as_gm=False))
        seat = played.seat
        then = sheet_card(seat.view, seat.listing.id, seat.actor, seat.view.get(Person, pc))
        await self.narrator.tell(interaction, played, then)

    @app_commands.command()
    @app_commands.rename(other="with")
    @app_commands.describe(who="A person, a Hometown or a place", other="Only the distance to this one")
    @app_commands.autocomplete(who=pickers.all_people_and_places, other=pickers.all_people_and_places)
    async def distance(self, interaction: Interaction, who: Typed | None = None, other: Typed | None = None) -> None:
        """Show distances, and what they mean."""
        seat = await self.gate.look(interaction)
        first, second = (_person_or_place(seat, typed) if typed else None for typed in (who, other))
        if isinstance(first, Subject) or isinstance(second, Subject):
            hidden = not all(subject_of(seat.public, each.id) for each in (first, second) if each)
            view = seat.view if hidden else seat.public
            sites = [each.id for each in (first, second) if isinstance(each, Subject)]
            lines = list(presenter_of(view).site_lines(view, sites))
            await say(interaction, game_card(view, "From the party", lines, private=hidden))
            return
        first = first or (acting_pc(seat.whole, seat.actor.user) if second else None)
        require(first is None or first != second, "A distance is between two different people.")
        await self._show_distances(interaction, seat, first, second, 0)

    @pressed("distance")
    async def turn_distances(self, interaction: Interaction, who: int, other: int, page: int) -> None:
        seat = await self.gate.look(interaction)
        first, second = (seat.view.get(Person, each) if each else None for each in (who, other))
        await self._show_distances(interaction, seat, first, second, page)

    @staticmethod
    async def _show_distances(
        interaction: Interaction, seat: Seat, first: Person | None, second: Person | None, page: int
    ) -> None:
        view = seat.view if any(each and each.hidden for each in (first, second)) else seat.public
        await show(interaction, distance_card(view, seat.listing.id, first, second, page))

    @app_commands.command()
    @takes_as
    async def odds(self, interaction: Interaction, as_: Typed | None = None) -> None:
        """Show your PC's exact chances."""
        seat = await self.gate.look(interaction)
        await say(interaction, odds_card(seat.view, acting_pc(seat.whole, seat.actor.user, as_)))


def _person_or_place(seat: Seat, typed: str) -> Person | Subject:
    people, places = seat.view.all(Person), seat.view.game.places(seat.view)
    known: list[Person | Subject] = [*places, *(each for each in people if each.living)]
    if not all_named(typed, known) and (mentioned(seat.view, typed) or all_named(typed, people)):
        return person_named(seat.view, typed)
    return pick(typed, known, "person or Hometown" if places else "person")
