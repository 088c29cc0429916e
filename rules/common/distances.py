"""What every change of distance has in common, in either game: what moved, and why.

A distance's start is what it was when set-up ended for it. Once it has left that start, nothing is set-up any more. So
the start is always the `old` of its first change that was not set-up or, with none, the distance as it stands.
"""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.campaign import Campaign, Counters, Record, Session
from rules.lengths.length import Length
from rules.log import Entry, Event
from rules.people import Person
from rules.props import Prop, names_hidden
from rules.table import Table
from rules.values import Id, PersonId, PropId

Cause = Literal["set-up", "play", "price", "time-jump", "correction"]
Figure = Annotated[Id | Length, Field(union_mode="left_to_right")]


class DistanceKey(NamedTuple):
    """What a distance is of: a Hometown or a place, or two people. In the Haunted Everyday, `one` holds it."""

    site: int
    one: int = 0
    other: int = 0


class DistanceChanged(Event):
    """A distance was set or moved."""

    old: Figure
    new: Figure
    cause: Cause

    @property
    @abstractmethod
    def key(self) -> DistanceKey: ...

    @property
    def is_drift(self) -> bool:
        """Whether it is told as a change. Set-up never is."""
        return self.cause != "set-up" and self.old != self.new

    @property
    def is_price(self) -> bool:
        """Whether it is part of what its roll cost."""
        return self.cause == "price"


class Drift(Record):
    """Marks a distance that has left its start."""

    kind = "drift"
    site: Id = 0
    prop: PropId = 0
    """The site again, if it is a place, so that this is hidden with it."""
    one: PersonId = 0
    other: PersonId = 0
    start: Figure
    session: Id = 0
    """The card that started the last session in which it moved, other than by a time jump."""
    paid: Id = 0
    """How many rolls had been made when it was last a price."""
    before: Figure | None = None
    """What it was until then."""

    @property
    def key(self) -> DistanceKey:
        return DistanceKey(self.site, self.one, self.other)


def first_drift(change: DistanceChanged) -> Drift:
    """Return the mark of a distance that this change takes from its start."""
    return Drift(**change.key._asdict(), prop=max(change.props, default=0), start=change.old)


def tell_change(table: Table, change: DistanceChanged) -> None:
    """Tell a change of distance, and keep its `Drift`. A secret one leaves no trace there."""
    table.tell(change)
    if not change.is_drift or names_hidden(table, change):
        return
    session = table.one(Session).card
    drift = table.find(Drift, *change.key) or first_drift(change)
    if change.cause != "time-jump" and (drift.before is None or drift.session != session):
        drift = drift.but(session=session, before=change.old)
    table.put(drift.but(paid=table.untracked.one(Counters).rolls) if change.cause == "price" else drift)


def cause_of_choice(table: Table, key: DistanceKey) -> Cause:
    """Return the cause of a player's own set-up choice. Made after that distance has moved, it is part of play."""
    return "play" if table.find(Drift, *key) else "set-up"


def cause_of_edit(table: Table, key: DistanceKey) -> Cause:
    """Return the cause of a GM's edit. It is set-up if nobody has rolled since the distance came to exist.

    For the players, that of someone or somewhere hidden has yet to exist.
    """
    return "set-up" if is_unplayed(table.untracked, *key) and not table.find(Drift, *key) else "correction"


def is_unplayed(campaign: Campaign, *ids: int) -> bool:
    """Whether nobody has rolled since the last of some people or places came, or one is still hidden."""
    hidden = any(each.hidden for one in ids if (each := campaign.find(Person, one) or campaign.find(Prop, one)))
    return hidden or campaign.one(Counters).rolled < max(ids) or not any(pc.has_rolled for pc in campaign.all(Person))


def start_of(view: Campaign, key: DistanceKey, now: Figure) -> Figure:
    """Return a distance's start, given how it stands."""
    return drift.start if (drift := view.find(Drift, *key)) else now


def at_session_start(view: Campaign) -> dict[DistanceKey, Figure]:
    """Return what each distance that has moved in the latest session was after that session's time jump."""
    session = view.one(Session).card
    return {each.key: each.before for each in view.all(Drift) if each.session == session and each.before is not None}


def changes_in(entry: Entry) -> Iterator[DistanceChanged]:
    """Yield an entry's changes of distance."""
    return (event for event in entry.events if isinstance(event, DistanceChanged))
