"""`/sheet`, `/distance` and `/odds`."""

from discord import app_commands

from bot.cards.games import game_card, presenter_of
from bot.cards.kit.parts import Part
from bot.cards.kit.routes import route_in
from bot.cards.search import result_lines
from bot.cards.sheets import distance_card, odds_card, place_sheet, sheet_card
from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, picks, subject_named, takes_as
from bot.gate import Seat
from rules.common.characters import acting_pc
from rules.common.corrections import edit_for, make_edit
from rules.common.pictures import subject_of, subjects
from rules.common.searching import called, speaks_of
from rules.game import Subject
from rules.log import Entry
from rules.messages import _
from rules.names import all_named, mentioned, person_named, pick
from rules.people import Person
from rules.refusal import Stale, require
from rules.secrets import readable

LATELY = 3


class Sheets(Cog):
    """Looking people up."""

    @app_commands.command()
    @app_commands.describe(who="Whose, if not yours; or a Hometown or a place")
    @app_commands.autocomplete(who=pickers.picker()(lambda seat, _: subjects(seat.view)))
    async def sheet(self, interaction: Interaction, who: Typed | None = None) -> None:
        """Show a character sheet, with buttons for what it lets you do."""
        seat = await self.gate.look(interaction)
        await self.turn_sheet(
            interaction, subject_named(seat, who) if who else acting_pc(seat.whole, seat.actor.user).id, 0
        )

    @pressed("sheet")
    async def turn_sheet(self, interaction: Interaction, subject: int, page: int) -> None:
        seat = await self.gate.look(interaction)
        view, person = seat.view, seat.view.find(Person, subject)
        if (found := subject_of(view, subject)) is None:
            raise Stale(_("That is no longer there."))
        lately = [] if person and not person.npc else await self._lately(seat, found)
        card = (
            sheet_card(view, seat.listing.id, seat.actor, person, page, lately)
            if person
            else place_sheet(view, route_in(seat.listing.id), seat.actor.user, found, lately)
        )
        await show(interaction, card)

    @pressed("look-up")
    async def look_up(self, interaction: Interaction) -> None:
        await self.turn_sheet(interaction, next((int(each) for each in picks(interaction) if each.isdecimal()), 0), 0)

    async def _lately(self, seat: Seat, subject: Subject) -> list[Part]:
        """Return the latest passages by or about someone or somewhere."""
        name, found = called(subject.name), list[Entry]()
        async for batch in self.store.history(seat.listing).matching({name: {subject.id}}, passages=True):
            found += (each for each in readable(seat.view, batch) if speaks_of(each, subject.id, subject.name))
            if len(found) >= LATELY:
                break
        links = await self.narrator.copies.addresses(seat, found := found[:LATELY])
        return [part for e in found for part in result_lines(seat.view, e, e.said[:1], links.get(e.seq, ""), [name])]

    @pressed("upkeep")
    async def upkeep(self, interaction: Interaction, pc: int, edit: str) -> None:
        if (filled := filled_in(interaction)) is None:
            seat, table = await self.gate.dry_run(interaction)
            await self.ask_here(interaction, edit_for(table, pc, edit, as_gm=False, view=seat.view).question)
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
            await say(interaction, game_card(view, _("From the party"), lines, private=hidden))
            return
        first = first or (acting_pc(seat.whole, seat.actor.user) if second else None)
        require(first is None or first != second, _("A distance is between two different people."))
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
    return pick(typed, known, _("person or Hometown") if places else _("person"))
