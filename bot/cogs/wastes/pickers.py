"""Autocomplete for the Wastes."""

from collections.abc import Sequence
from typing import Any

from bot.cogs.pickers import others, picker
from bot.gate.seats import Seat
from rules.names import Named
from rules.props import in_play
from rules.wastes.places import Place, sites
from rules.wastes.state import Hometown

hometowns = picker(gm=True)(lambda seat, _: seat.view.all(Hometown))
places = picker(narrator=True)(lambda seat, _: in_play(seat.view, Place))


@picker()
def people_and_places(seat: Seat, options: Any) -> Sequence[Named]:
    """Offer the PCs, then Hometowns and places, then NPCs."""
    people = others(seat, options)
    return [*(each for each in people if not each.npc), *sites(seat.view), *(each for each in people if each.npc)]
