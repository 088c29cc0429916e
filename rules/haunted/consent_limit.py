"""How often a partner can be asked: once a session, until they say yes.

A no leaves the request standing, so that to everyone else it is a request that still waits. It is noted only here, in a
record that no view, log or export shows.
"""

from pydantic import AwareDatetime

from rules.campaign import Campaign, Numbered, Session
from rules.haunted.effects.playing import Call
from rules.messages import _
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
    session_began: AwareDatetime | None = None
    """Tells one session from the next even after a GM has corrected its number."""
    declined: bool = False

    def is_in(self, session: Session) -> bool:
        return self.session_began == session.started_at if self.session_began else self.session == session.number


def _asking(table: Campaign, call: Call) -> Asking | None:
    return next((each for each in table.all(Asking) if (each.pc, each.partner) == (call.pc, call.target)), None)


def ask_once(table: Table, call: Call, *, waiting: bool) -> None:
    """Note a request, or refuse a repeat. One that is `waiting` with no note, as after an import, counts as recent."""
    earlier, player = _asking(table, call), table.get(Person, call.target).player
    repeat = earlier.player == player and earlier.is_in(table.one(Session)) if earlier else waiting
    require(not repeat, _("That has been asked already. Without a yes, it can be asked again in the next session."))
    clear_asking(table, call)
    _note(table, call, table.new_id())


def decline(table: Table, call: Call, request: int) -> None:
    """Note a no. It takes no new id, which an export would show."""
    table.put((_asking(table, call) or _note(table, call, request)).but(declined=True))


def is_declined(campaign: Campaign, call: Call) -> bool:
    """Whether the partner has said no. Use it only for what that partner alone sees."""
    asking = _asking(Campaign(campaign.game, campaign.records), call)
    return bool(asking and asking.declined)


def _note(table: Table, call: Call, asking: int) -> Asking:
    player, session = table.get(Person, call.target).player, table.one(Session)
    noted = Asking(id=asking, pc=call.pc, partner=call.target, player=player, session=session.number)
    return table.put(noted.but(session_began=session.started_at))


def clear_asking(table: Table, call: Call) -> None:
    """Leave a PC free to ask this partner again."""
    if earlier := _asking(table, call):
        table.drop(earlier)
