"""`/map`, and the rounds that keep the live boards current."""

from dataclasses import replace
from datetime import datetime
from functools import cached_property

from discord import app_commands

from bot.cards.games import PRESENTERS, presenter_of
from bot.cards.kit.card import Card, notice, paged
from bot.cards.kit.routes import route_in
from bot.chat.interactions import Interaction
from bot.chat.permissions import require_posting
from bot.chat.presses import pressed
from bot.chat.sending import acknowledge, redraw, say, think
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed
from bot.gate import Seat
from bot.jobs.boards import BoardKeeper
from bot.jobs.map_cards import current_maps, timelapse
from bot.store.sizes import is_short
from data import games
from rules.campaign import ARCHIVED
from rules.messages import _, sentences
from rules.names import named_in_full, person_named
from rules.people import Person, close_to, living_npcs, living_pcs
from rules.refusal import require

TIMELAPSE = "timelapse"
_VIEWS = {view: str(games()[game].title) for game, each in PRESENTERS.items() for view in each.reader.views}
"""Each map's name, and the title of its game."""


@pickers.picker()
def _mapped_people(seat: Seat, _: object) -> list[Person]:
    npcs = living_npcs(seat.public) if presenter_of(seat.public).reader.shows_npcs else []
    return [*living_pcs(seat.public), *reversed(npcs)]


class Maps(Cog):
    """The maps."""

    @cached_property
    def boards(self) -> BoardKeeper:
        return BoardKeeper(self.client, self.store)

    async def do_chores(self, now: datetime) -> None:
        await self.boards.catch_up(now)

    @app_commands.command(name="map")
    @app_commands.describe(view="One map, or the campaign so far", who="Centre the map on one person")
    @app_commands.choices(
        view=[
            *(
                app_commands.Choice(name=f"{view} ({game.replace('The ', 'the ')})", value=view)
                for view, game in _VIEWS.items()
            ),
            app_commands.Choice(name=TIMELAPSE, value=TIMELAPSE),
        ]
    )
    @app_commands.autocomplete(who=_mapped_people)
    async def show_map(self, interaction: Interaction, view: str = "", who: Typed | None = None) -> None:
        """Draw how far everyone has drifted."""
        seat = await self.gate.look(interaction)
        _require_view(seat, view)
        require(
            not who or view not in ("hometowns", TIMELAPSE),
            _("The {view} view has no centre. Leave out who.", view=view),
        )
        centre = _centre(seat, who).id if who else 0
        if view == TIMELAPSE:
            await self._post_timelapse(interaction, seat, 0, private=False)
            return
        await think(interaction)
        await say(interaction, await self._page(seat, view, centre, 0))

    @pressed("show-map")
    async def press_map(self, interaction: Interaction) -> None:
        seat = await self.gate.look(interaction)
        await think(interaction, private=True)
        await say(interaction, replace(await self._page(seat, "", 0, 0), private=True))

    async def place_board(self, interaction: Interaction, *, stop: bool) -> None:
        """Post the live board here, or take it down, for `/gm board`."""
        seat = await self.gate.look(interaction)
        seat.require_gm()
        if not stop:
            require(not seat.whole.cover.archived, ARCHIVED)
            require_posting(interaction, _("I cannot keep a board here."))
        self.gate.rate_limit.count(seat.actor)
        await think(interaction, private=True)
        if stop:
            require(await self.boards.stop(seat.listing), _("This campaign has no board. Post one with /gm board."))
            await say(interaction, notice(_("The board is down.")))
            return
        moved = await self.boards.post(seat.listing, interaction.channel_id or 0, interaction.app_permissions)
        kept = _("I edit it at most once a minute. To stop, delete it or use /gm board stop:True.")
        await say(
            interaction, notice(sentences(_("The board has moved here.") if moved else _("The board is up."), kept))
        )

    @pressed("map")
    async def turn_map(self, interaction: Interaction, centre: int, page: int, view: str) -> None:
        seat = await self.gate.look(interaction)
        _require_view(seat, view)
        person = seat.public.find(Person, centre)
        require(not centre or (person and person.living), _("That person is no longer on the map. Use /map again."))
        if view == TIMELAPSE:
            await self._post_timelapse(interaction, seat, page, private=True)  # The table has seen the pictures.
            return
        await acknowledge(interaction)
        await redraw(interaction, await self._page(seat, view, centre, page))

    async def _page(self, seat: Seat, view: str, centre: int, page: int) -> Card:
        only = presenter_of(seat.public).reader.views.get(view)
        card = await current_maps(self.store.history(seat.listing), seat.public, None, only, centre)
        return paged(card, page, lambda to: route_in(seat.listing.id).to("map", centre, to, view))

    async def _post_timelapse(self, interaction: Interaction, seat: Seat, page: int, *, private: bool) -> None:
        drawing = self.services.jobs.begin(interaction, _("Drawing the time-lapse"), private=private)
        async with drawing as job, job.turn(short=is_short(seat.whole)):
            card = replace(await timelapse(self.store, seat.listing, interaction.filesize_limit), private=private)
        await say(interaction, paged(card, page, lambda to: route_in(seat.listing.id).to("map", 0, to, TIMELAPSE)))


def _require_view(seat: Seat, view: str) -> None:
    require(
        view in ("", TIMELAPSE, *presenter_of(seat.public).reader.views),
        _(
            "That view is not one of this game’s: {name} plays {title}. Leave `view` out for its maps.",
            name=seat.listing.name,
            title=seat.whole.game.title,
        ),
    )


def _centre(seat: Seat, typed: str) -> Person:
    """Return whom the map is to be centred on. A GM who names a hidden NPC is told why not, in private."""
    person = named_in_full(typed, [each for each in seat.public.all(Person) if each.living])
    person = person or person_named(seat.view, typed)
    require(
        not person.hidden,
        _("{name} is hidden, and maps are public. Use /distance, or reveal them first.", name=person.name),
    )
    on_the_map = presenter_of(seat.public).reader.shows_npcs or not person.npc or close_to(seat.public, person.id)
    require(on_the_map, _("PCs hold no Distance with that NPC. Name a PC."))
    return person
