"""Changes to a text, a setting or the schedule, as sentences. Only a number is shown as `old → new`."""

from collections.abc import Iterator, Sequence

from bot.cards.kit.parts import Change, Inline, Part, bold, labelled, quoted
from bot.cards.kit.text import name_of, who
from data import languages
from rules.campaign import Campaign
from rules.common.distances import DistanceChanged
from rules.common.epilogue import EndingTakenBack
from rules.common.sessions import SessionRenumbered
from rules.log import Changed, Event, What
from rules.messages import Message, _, joined
from rules.schedule.plan import ScheduleChanged, ScheduleSet
from rules.schedule.recurrence import Weekly
from rules.settings import SettingChanged, shown_value
from rules.words import Literally

_RENAMED = _("**{old}** is now called **{new}**.")
_SENTENCES: dict[What, tuple[Message, Message, Message]] = {
    What.NAME: (_RENAMED,) * 3,
    What.HOMETOWN_NAME: (_RENAMED,) * 3,
    What.CAMPAIGN_NAME: (_("The campaign **{old}** is now called **{new}**."),) * 3,
    What.DESCRIPTION: (
        _("{who}’s description is now {new}."),
        _("{who}’s description is now {new}, in place of {old}."),
        _("{who} no longer has the description {old}."),
    ),
    What.PRONOUNS: (
        _("{who}’s pronouns are now {new}."),
        _("{who}’s pronouns are now {new}, in place of {old}."),
        _("{who} no longer has the pronouns {old}."),
    ),
    What.LAST_LINE: (_("{who}’s last line is now {new}, in place of {old}."),) * 3,
    What.HOMETOWN: (
        _("{who}’s Hometown is now {new}."),
        *(_("{who}’s Hometown is now {new}, in place of {old}."),) * 2,
    ),
    What.HOMETOWN_DESCRIPTION: (
        *(_("A Hometown has a new description: {new}"),) * 2,
        _("A Hometown loses its description: {old}"),
    ),
    What.DEEP_WORK: (
        *(_("{who}’s Deep Work is now {new}, in place of {old}."),) * 2,
        _("{who} no longer has the Deep Work {old}."),
    ),
}
"""For a text that was given, replaced or taken away."""
_QUOTED = {What.DESCRIPTION, What.LAST_LINE, What.HOMETOWN_DESCRIPTION, What.DEEP_WORK}
_OF_THE_SCHEDULE = {
    "stopped": _("Sessions no longer start by themselves."),
    "resumed": _("The schedule is running again."),
    "skipped": _("The next automatic start will be skipped."),
    "unskipped": _("The next automatic start will go ahead after all."),
    "idle": _("The schedule is paused, since nobody has played."),
    "no channel": _("The schedule is paused, since I cannot post in its channel."),
    "no event": _("The schedule is paused, since its server event is gone."),
}


def tell_of_change(view: Campaign, event: Event) -> Part:
    """Return what changed, or nothing if the event is of another kind."""
    match event:
        case Changed(what=What.DESCRIPTION, old="", set_up=True):
            return _("About {who}: {about}", who=who(view, event.person), about=event.new)
        case Changed(what=what, old=old, new=new):
            given, replaced, removed = _SENTENCES[what]
            was, now = map(quoted, (old, new)) if what in _QUOTED else map(Literally, (old, new))
            return _(removed if not new else replaced if old else given, who=who(view, event.person), old=was, new=now)
        case SettingChanged(field=field):
            name, values = bold(field.replace("_", "-")), (event.old, event.new)
            if all(each and not isinstance(each, bool | str) for each in values):
                return labelled(name, Change(*(shown_value(field, each, languages.names()) for each in values)))
            sentence = _("{setting} is no longer set.") if event.new == "" else _("{setting} is now {value}.")
            return _(sentence, setting=name, value=shown_value(field, event.new, languages.names()))
        case SessionRenumbered():
            return _("The session’s number: {change}", change=Change(event.old, event.new))
        case EndingTakenBack():
            return _("The ending is taken back, and play goes on.")
        case ScheduleSet(weekly=weekly, event=name):
            return _("The schedule is now: {when}.", when=schedule_words(weekly, name))
        case ScheduleChanged():
            return _OF_THE_SCHEDULE[event.change]
    return ""


def schedule_words(weekly: Weekly | None, event: str) -> Inline:
    """Return when sessions start: at a weekly time, or with the server's event of this name."""
    return weekly.message if weekly else _("With the event {name}", name=event)


def by_holder(view: Campaign, changes: Sequence[DistanceChanged]) -> Iterator[Part]:
    """Yield many changes between people briefly, in a line for each holder."""
    for holder in dict.fromkeys(each.key.one for each in changes):
        own = (labelled(name_of(view, c.key.other), Change(c.old, c.new)) for c in changes if c.key.one == holder)
        yield _("{pc} with {others}", pc=who(view, holder), others=joined(own, ", "))
