"""Clocks as segments and words, and what is said of any place or clock."""

from bot.cards.kit.text import bold, section
from rules.campaign import Campaign
from rules.common.clocks import Clock, ClockSet, ClockStarted
from rules.common.props import PropHidden, PropRemoved, PropRenamed, PropRevealed
from rules.log import Event
from rules.props import Prop, in_play


def prop_name(view: Campaign, prop: int) -> str:
    """Return the name of a place or a clock, in bold."""
    found = view.find(Prop, prop)
    return bold(found.name if found else "something")


def face(filled: int, segments: int, old: int | None = None) -> str:
    """Return a clock's segments, with the same count in words."""
    count = f"{filled}" if old in (None, filled) else f"{old} → {filled}"
    full = " · **The clock is full.**" if filled == segments else ""
    return f"{'▰' * filled}{'▱' * (segments - filled)} {count} of {segments}{full}"


def clock_line(clock: Clock) -> str:
    """Return a clock's name and how it stands."""
    return f"{bold(clock.name)}: {face(clock.filled, clock.segments)}"


def clock_lines(view: Campaign) -> list[str]:
    """Return the clocks as they stand, under a heading."""
    return section("Clocks", map(clock_line, in_play(view, Clock)))


def tell_of_prop(view: Campaign, event: Event) -> str:
    """Return what happened to a clock or to any prop, or nothing if the event is one game's own."""
    match event:
        case ClockStarted():
            return f"A clock starts: {bold(event.name)}."
        case ClockSet():
            return f"{prop_name(view, event.prop)}: {face(event.new, event.segments, event.old)}"
        case PropRenamed():
            return f"{bold(event.old)} is now called {bold(event.new)}."
        case PropHidden():
            return f"{prop_name(view, event.prop)} is now hidden from the players."
        case PropRevealed():
            return f"{prop_name(view, event.prop)} comes into view."
        case PropRemoved():
            return f"{prop_name(view, event.prop)} is out of play."
    return ""
