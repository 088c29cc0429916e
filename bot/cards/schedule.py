"""The schedule as a GM sees it, and what it tells the table."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from bot.cards.changes import schedule_words
from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import Button, Card, Style
from bot.cards.kit.parts import Inline, Mention, Part, Small, Time
from bot.cards.kit.routes import Route, route_in
from rules.campaign import Campaign, Session
from rules.common.automatic_starts import Hold, hold_on
from rules.common.prompts import waiting
from rules.messages import Message, Wording, _, sentences
from rules.schedule.plan import Pause, Schedule, same_sitting

_HOW_TO_SET = _(
    "Set a schedule with `/session schedule`: give `when` and `zone`, such as Friday 7pm and London, or pick "
    "one of this server’s events with `event`."
)
_PAUSES: dict[Pause, Wording] = {
    "idle": _("Nobody has played since the last automatic start. A GM can resume it, or use `/session start`."),
    "no channel": _(
        "I can no longer post in its channel or thread, or the campaign has left it. Press Resume in the channel "
        "where sessions should be announced."
    ),
    "no event": sentences(_("Its event is over, cancelled, deleted or hidden from me."), _HOW_TO_SET),
}
_LATE = _("I was not here for a scheduled start, and it is now over two hours late. A GM can use `/session start`.")
_PAUSED = _("The game was paused, so no session began. After `/safety resume`, a GM can use `/session start`.")
_NO_START = {"missed": (_("A start was missed"), _LATE), "skipped": (_("A start was skipped"), _PAUSED)}
_HOLDS: dict[Hold, Message] = {
    "archived": _("Starts are skipped while the campaign is archived."),
    "ended": _("Starts are skipped, since the campaign has ended."),
    "paused": _("Starts are skipped while the game is paused."),
}


def schedule_card(view: Campaign, campaign_id: int, *, private: bool = False) -> Card:
    """Draw the schedule, with what a GM can do to it."""
    if (schedule := view.find(Schedule)) is None:
        return game_card(view, _("Schedule"), [_("Sessions start only by hand."), Small(_HOW_TO_SET)], private=private)
    when = schedule_words(schedule.weekly, schedule.event.name if schedule.event else "")
    lines: list[Part] = [
        _("**{when}**, announced in {channel}.", when=when, channel=Mention("channel", schedule.venue.channel))
    ]
    lines += _next_start(schedule)
    started = view.one(Session).started_at
    if schedule.due and not schedule.paused and same_sitting(started, schedule.due):
        lines.append(_("That start will be skipped, since the latest session began less than six hours before it."))
    if hold := hold_on(view):
        lines.append(_HOLDS[hold])
    if schedule.event and not schedule.paused:
        lines.append(Small(_("The session starts when the event does. Someone must start a voice or stage event.")))
    lines += presenter_of(view).schedule_notes(view)
    return game_card(view, _("Schedule"), lines, [_buttons(schedule, route_in(campaign_id))], private=private)


def _when(moment: datetime) -> Inline:
    return _("{date} ({from_now})", date=Time(moment, "F"), from_now=Time(moment, "R"))


def _next_start(schedule: Schedule) -> Iterator[Part]:
    if schedule.paused:
        yield _("⏸ **The schedule is paused.** {why}", why=_PAUSES[schedule.paused])
    elif schedule.due is None:
        if schedule.event and schedule.event.cancelled:
            yield _("Cancelled: {when}", when=_when(schedule.event.begins))
        yield _("Next start: when the event next begins.")
    elif not schedule.skips(schedule.due):
        yield _("Next start: {when}", when=_when(schedule.due))
    else:
        yield _("Skipped: {when}", when=_when(schedule.due))
        if schedule.weekly:
            yield _("Next start: {when}", when=_when(schedule.weekly.next_after(schedule.due)))
        else:
            yield _("Next start: the event’s date after that.")


def _buttons(schedule: Schedule, here: Route) -> list[Button]:
    stop = Button(_("Stop"), here.to("unschedule"), Style.danger)
    if schedule.paused == "no event" or not (schedule.paused or schedule.due):
        return [stop]
    if schedule.paused or schedule.due is None or schedule.skips(schedule.due):
        return [Button(_("Resume") if schedule.paused else _("Don’t skip"), here.to("reschedule"), Style.primary), stop]
    return [Button(_("Skip the next"), here.to("skip-start", int(schedule.due.timestamp()))), stop]


def no_start_card(view: Campaign, campaign_id: int, why: str) -> Card:
    """Draw the news that a start was `missed` by too long to make up, or `skipped` in a pause."""
    (title, line), card = _NO_START[why], schedule_card(view, campaign_id)
    return replace(card, title=title, lines=[line, "", *card.lines])


def still_asked(view: Campaign, card_id: int) -> tuple[str, ...]:
    """Return the users whom a card still asks for something. One posted late pings nobody who has answered."""
    asked = {user for prompt in waiting(view) if prompt.card == card_id for user in prompt.awaited_from(view)}
    return tuple(sorted(asked - {""}))
