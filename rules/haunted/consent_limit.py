"""How often a partner can be asked: once a session, until they say yes.

What is kept is the asking and never the answer, so no refusal can tell a no from a request that still waits.
"""

from rules.campaign import Numbered, Session
from rules.haunted.effect import Call
from rules.people import Person
from rules.refusal import require
from rules.table import Table
from rules.values import Id, PersonId, UserId


class Asking(Numbered):
    """A PC asked a partner, and has had no yes."""

    kind = "asking"
    undoable = False
    portable = False
    secret = True
    pc: PersonId
    partner: PersonId
    player: UserId
    """The partner's. Whoever takes that PC over has not been asked."""
    session: Id


def _asking(table: Table, call: Call) -> Asking | None:
    return next((each for each in table.all(Asking) if (each.pc, each.partner) == (call.pc, call.target)), None)


def ask_once(table: Table, call: Call, *, waiting: bool) -> None:
    """Note a request, or refuse a repeat. One that is `waiting` with no note, as after an import, counts as recent."""
    earlier, now = _asking(table, call), (table.get(Person, call.target).player, table.one(Session).number)
    repeat = (earlier.player, earlier.session) == now if earlier else waiting
    require(not repeat, "That has been asked already. Without a yes, it can be asked again in the next session.")
    clear_asking(table, call)
    keep_asking(table, call)


def keep_asking(table: Table, call: Call) -> None:
    """Make sure that a request is noted."""
    if not _asking(table, call):
        player, session = table.get(Person, call.target).player, table.one(Session).number
        table.put(Asking(id=table.new_id(), pc=call.pc, partner=call.target, player=player, session=session))


def clear_asking(table: Table, call: Call) -> None:
    """Leave a PC free to ask this partner again."""
    if earlier := _asking(table, call):
        table.drop(earlier)
