"""Autocomplete for the Haunted Everyday."""

from collections.abc import Sequence
from typing import Any

from bot.cogs.pickers import others, picker
from bot.gate.seats import Seat
from rules.common.characters import acting_pc
from rules.haunted.lists import lists_in_play
from rules.haunted.sheet import Imbued, held, moves_of
from rules.names import Named, named

lists = picker(gm=True)(lambda seat, _: lists_in_play(seat.view))


@picker()
def moves(seat: Seat, options: Any) -> Sequence[Named]:
    """Offer the moves that this PC can start here."""
    own = moves_of(seat.view, acting_pc(seat.whole, seat.actor.user, getattr(options, "as")).id)
    return [move for move in own if move.played_as != "time-jump" and (seat.actor.age_restricted or not move.adult)]


@picker()
def move_targets(seat: Seat, options: Any) -> Sequence[Named]:
    """Offer people and, for the move that tests one, imbued objects."""
    pc = acting_pc(seat.whole, seat.actor.user, getattr(options, "as"))
    move = named(options.name, moves_of(seat.view, pc.id)) if options.name else None
    if move is None or move.target != "imbued":
        return others(seat, options)
    return [each for each in held(seat.view, Imbued, pc.id) if each.result is None]
