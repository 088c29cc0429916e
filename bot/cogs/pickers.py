"""Autocomplete. Each picker draws on its user's own view, and offers nothing where the command would be refused."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

from discord.app_commands import Choice

from bot.cards.kit.text import cut
from bot.chat.interactions import Interaction
from bot.gate import Seat
from bot.language import current
from bot.services import Services
from rules.boundaries import Safety
from rules.common.clocks import Clock
from rules.common.corrections import corrections
from rules.names import Named, label, person_named, suggestions
from rules.people import Person, living_npcs, living_pcs, pcs_of
from rules.props import in_play
from rules.questions import MAX_OPTIONS
from rules.refusal import Refusal
from rules.settings import settings_of

log = logging.getLogger(__name__)

Picker = Callable[[Any, Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
"""Takes the command's cog, the interaction and the text typed so far."""


def completing(choices: Callable[[Services, Interaction, str], Awaitable[list[Choice[str]]]]) -> Picker:
    """Make a picker from a function that returns its choices. If that raises, nothing is offered."""

    class InCog:
        """discord.py passes the command's cog only to a function that was defined in a class."""

        services: Services

        async def pick(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
            try:
                return await choices(self.services, interaction, typed)
            except Refusal:
                return []
            except Exception:
                log.exception("A picker failed.")
                return []

    return InCog.pick


def offering(source: Callable[[Services, Interaction], Awaitable[Sequence[Named]]]) -> Picker:
    """Make a picker from a function that lists what there is to pick."""

    async def matching(services: Services, interaction: Interaction, typed: str) -> list[Choice[str]]:
        found = suggestions(typed, await source(services, interaction), current())[:MAX_OPTIONS]
        return [Choice(name=cut(label(each), 100), value=f"#{each.id}") for each in found]

    return completing(matching)


def picker(*, gm: bool = False, narrator: bool = False) -> Callable[[Callable[[Seat, Any], Sequence[Named]]], Picker]:
    """Make a picker from a function of the campaign and of the options typed so far."""

    def decorate(source: Callable[[Seat, Any], Sequence[Named]]) -> Picker:
        async def in_campaign(services: Services, interaction: Interaction) -> Sequence[Named]:
            seat = await services.gate.look(interaction)
            allowed = seat.is_gm if gm else seat.narrates or not narrator
            return source(seat, interaction.namespace) if allowed else []

        return offering(in_campaign)

    return decorate


def _living(seat: Seat) -> list[Person]:
    return [*living_pcs(seat.view), *reversed(living_npcs(seat.view))]


def others(seat: Seat, options: Any) -> list[Person]:
    """Return everyone but the PC who is acting."""
    own = [] if getattr(options, "as") else pcs_of(seat.view, seat.actor.user)[:1]
    return [each for each in _living(seat) if each not in own]


def _anyone_ever(seat: Seat, _: Any) -> list[Person]:
    return [*_living(seat), *(each for each in seat.view.all(Person) if not each.living)]


anyone = picker()(lambda seat, _: _living(seat))
anyone_ever = picker()(_anyone_ever)
anyone_else = picker()(others)
all_people_and_places = picker()(
    lambda seat, _: [*living_pcs(seat.view), *seat.view.game.places(seat.view), *living_npcs(seat.view)]
)
other_pcs = picker()(lambda seat, options: [each for each in others(seat, options) if not each.npc])
own_pcs = picker()(lambda seat, _: pcs_of(seat.view, seat.actor.user))
anyone_for_gm = picker(gm=True)(_anyone_ever)
living_for_gm = picker(gm=True)(lambda seat, _: _living(seat))
all_pcs = picker(narrator=True)(lambda seat, _: living_pcs(seat.view))
npcs = picker(narrator=True)(lambda seat, _: living_npcs(seat.view)[::-1])
hidden_npcs = picker(gm=True)(lambda seat, _: [each for each in living_npcs(seat.view) if each.hidden])
clocks = picker(narrator=True)(lambda seat, _: in_play(seat.view, Clock))
settings = picker()(lambda seat, _: settings_of(seat.view).offered(seat.actor))


@picker()
def playable(seat: Seat, _: Any) -> Sequence[Named]:
    """Offer the PCs that this user can act for."""
    return living_pcs(seat.view) if seat.is_gm else pcs_of(seat.view, seat.actor.user)


@picker(gm=True)
def correctable(seat: Seat, options: Any) -> Sequence[Named]:
    """Offer what can be corrected about whoever was named, or about the campaign."""
    return corrections(seat.view, person_named(seat.view, options.who, gone_too=True).id if options.who else 0)


@picker()
def boundaries(seat: Seat, _: Any) -> Sequence[Named]:
    """Offer the lines and veils."""
    return seat.view.one(Safety).boundaries


@offering
async def campaigns(services: Services, interaction: Interaction) -> Sequence[Named]:
    """Offer this server's campaigns."""
    return await services.store.directory.in_server(interaction.guild_id or 0)
