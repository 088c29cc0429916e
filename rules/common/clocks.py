"""Clocks: a GM's countdowns. Nothing but a GM ticks one, and nothing follows from a full one but that it says so."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.common.props import PropAdded, PropEvent, name_for_new, prop_to_run, set_hidden
from rules.log import Event
from rules.messages import Wording, _, joined
from rules.names import as_written, known_or_new
from rules.props import Prop, PropWording, in_play
from rules.refusal import require
from rules.secrets import for_reader
from rules.table import Table
from rules.typed import whole_number

MAX_CLOCKS = 24
MAX_SEGMENTS = 24
USUAL_SEGMENTS = 6

Segments = Annotated[int, Field(ge=1, le=MAX_SEGMENTS)]
Count = Annotated[int, Field(ge=0, le=MAX_SEGMENTS)]


class ClockStarted(PropAdded):
    """A clock was put in play."""


class ClockSet(PropEvent):
    """A clock was ticked, set or shown. `old` and `new` count its filled segments."""

    old: Count
    new: Count
    segments: Segments


class Clock(Prop):
    """A countdown to a threat."""

    wording = PropWording(
        _("A campaign holds {most} clocks. Remove one first."),
        _("There is already a clock called {name}."),
        _("Rename the clock"),
        _("A clock. Its buttons are a GM’s."),
        _("A hidden clock: only GMs know of it."),
    )
    most = MAX_CLOCKS
    segments: Segments = USUAL_SEGMENTS
    filled: Count = 0

    @model_validator(mode="after")
    def _not_overfull(self) -> Self:
        if self.filled > self.segments:
            raise ValueError("a clock cannot have more segments filled than it has")
        return self

    @property
    def full(self) -> bool:
        return self.filled == self.segments

    @property
    def hint(self) -> Wording:
        """What follows its name in a picker."""
        return joined(
            [
                _("hidden") if self.hidden else "",
                _("{filled} of {segments}", filled=self.filled, segments=self.segments),
            ],
            ", ",
        )

    def on_reveal(self) -> tuple[Event, ...]:
        return (self.set_from(self.filled),)

    def set_from(self, old: int) -> ClockSet:
        """Return the event of its coming to stand as it does."""
        return ClockSet(prop=self.id, old=old, new=self.filled, segments=self.segments)


def set_clock(
    table: Table, name: str, segments: int | None = None, filled: int | None = None, *, hidden: bool | None = None
) -> int:
    """Start a clock, or change whatever is given of one that is there. Return its id."""
    (table.require_gm if hidden else table.require_narrator)()
    if known := known_or_new(name, in_play(for_reader(table, table.actor.user), Clock), _("A new clock")):
        _put(table, table.use(known), _counted(known, segments, filled))
        set_hidden(table, known.id, hidden=hidden)
        return known.id
    name = name_for_new(table, Clock, as_written(name))
    clock = table.put(_counted(Clock(id=table.new_id(), name=name, hidden=bool(hidden)), segments, filled))
    table.tell(ClockStarted(prop=clock.id, name=name))
    table.tell(clock.set_from(clock.filled))
    return clock.id


def tick(table: Table, clock_id: int, seen: int, by: int) -> None:
    """Fill or empty segments. If the count is no longer the one `seen`, as on a second press, nothing changes."""
    clock = prop_to_run(table, Clock, clock_id)
    if clock.filled == seen and 0 <= seen + by <= clock.segments:
        _put(table, clock, clock.but(filled=seen + by))


def _counted(clock: Clock, segments: int | None, filled: int | None) -> Clock:
    size = (
        clock.segments
        if segments is None
        else whole_number(str(segments), _("The number of segments"), 1, MAX_SEGMENTS)
    )
    if filled is None:
        require(
            clock.filled <= size,
            _("{name} has {filled} segments filled. Set filled as well.", name=clock.name, filled=clock.filled),
        )
        return clock.but(segments=size)
    return clock.but(
        segments=size, filled=whole_number(str(filled), _("With {size} segments, filled", size=size), 0, size)
    )


def _put(table: Table, old: Clock, new: Clock) -> None:
    if new != old:
        table.tell(table.put(new).set_from(old.filled))
