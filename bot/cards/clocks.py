"""Clocks as segments and words, and what is said of any place or clock."""

from bot.cards.kit.parts import Change, Dial, Inline, Part, bold, labelled, section
from rules.campaign import Campaign
from rules.common.clocks import Clock, ClockSet, ClockStarted
from rules.common.props import PropHidden, PropRemoved, PropRenamed, PropRevealed
from rules.log import Event
from rules.messages import _
from rules.props import Prop, in_play


def prop_name(view: Campaign, prop: int) -> Inline:
    """Return the name of a place or a clock, in bold."""
    found = view.find(Prop, prop)
    return bold(found.name if found else _("something"))


def dial(filled: int, segments: int, old: int | None = None) -> Inline:
    """Return a clock's segments, with the same count in words."""
    sentence = (
        _("{dial}{count} of {all} · **The clock is full.**") if filled == segments else _("{dial}{count} of {all}")
    )
    count = filled if old is None or old == filled else Change(old, filled)
    return _(sentence, dial=Dial(filled, segments), count=count, all=segments)


def clock_line(clock: Clock) -> Inline:
    """Return a clock's name and how it stands."""
    return labelled(bold(clock.name), dial(clock.filled, clock.segments))


def clock_lines(view: Campaign) -> list[Part]:
    """Return the clocks as they stand, under a heading."""
    return section(_("Clocks"), map(clock_line, in_play(view, Clock)))


def tell_of_prop(view: Campaign, event: Event) -> Part:
    """Return what happened to a clock or to any prop, or nothing if the event is of another kind."""
    match event:
        case ClockStarted():
            return _("A clock starts: **{name}**.", name=event.name)
        case ClockSet():
            return labelled(prop_name(view, event.prop), dial(event.new, event.segments, event.old))
        case PropRenamed():
            return _("**{old}** is now called **{new}**.", old=event.old, new=event.new)
        case PropHidden():
            return _("{name} is now hidden from the players.", name=prop_name(view, event.prop))
        case PropRevealed():
            return _("{name} comes into view.", name=prop_name(view, event.prop))
        case PropRemoved():
            return _("{name} is out of play.", name=prop_name(view, event.prop))
    return ""
