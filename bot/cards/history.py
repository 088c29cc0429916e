"""The cards that look back: who is being waited for, the log, and a session's recap."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

from discord.utils import format_dt

from bot.cards.card import Button, Card, paged
from bot.cards.events import tell, tell_entry
from bot.cards.games import game_card, presenter_of
from bot.cards.prompts import answer_mine, asked
from bot.cards.routes import Route, place
from bot.cards.text import bold, by_whom, counted, fit, heading, plain, section, small, who
from rules.campaign import Campaign
from rules.common.characters import Joined, StatusChanged
from rules.common.epilogue import EndingCalled, LastLineWritten
from rules.common.npcs import NpcAdded, NpcRevealed
from rules.common.prompts import waiting
from rules.common.rolls import OpenRoll, Settlement
from rules.common.safety import Safety
from rules.common.sessions import TimeJumped
from rules.haunted.distances import CountChanged, DistanceStruck, DistanceWritten
from rules.haunted.holdings import ConditionMet, DeepWorkSet, ImbuedChanged, MarkChanged, WoundChanged
from rules.haunted.satisfaction import SatisfactionChanged
from rules.log import Entry, Event
from rules.secrets import readable
from rules.wastes.ending import EndingReached
from rules.wastes.state import HometownAdded, HometownMoved, PairMoved

LOG_ENTRIES = 8

_HAPPENINGS = (
    *(Joined, StatusChanged, NpcAdded, NpcRevealed, TimeJumped, HometownAdded, EndingReached, EndingCalled),
    *(WoundChanged, MarkChanged, DeepWorkSet, ConditionMet, ImbuedChanged, LastLineWritten),
)
Change = PairMoved | HometownMoved | CountChanged | SatisfactionChanged


def pending_card(view: Campaign, campaign_id: int, latest: Sequence[Entry]) -> Card:
    """Draw who the table is waiting for, and the latest action, in case its own card was lost."""
    # An adult move's prompts are never listed: a request that vanished from here would give a private no away.
    prompts, lines = [prompt for prompt in waiting(view) if not prompt.adult], []
    if view.one(Safety).paused:
        lines.append("⏸ **The game is paused.**")
    lines += [f"{who(view, roll.pc)} has an open roll." for roll in view.all(OpenRoll)]
    for name, count in Counter(asked(view, prompt) for prompt in prompts).items():
        first = next(prompt for prompt in prompts if asked(view, prompt) == name)
        lines.append(f"{bold(name)} has {count} to answer. Next: {plain(first.question(view).title)}")
    lines = lines or ["Nobody. Play on."]
    if standing := [entry for entry in readable(view, latest) if not entry.undone]:
        lines += [heading("Latest"), fit(list(tell_entry(view, standing[0])), 600)]
    buttons = [answer_mine(place(campaign_id))] if presenter_of(view).has_private_prompts or prompts else []
    return game_card(view, "Waiting for", lines, [buttons])


def log_card(view: Campaign, entries: Sequence[Entry], at: Callable[[int, int], Route], before: int, page: int) -> Card:
    """Draw the newest of these entries in private. `at` is the route to a page of the entries before a log number."""
    shown, lines = entries[:LOG_ENTRIES], []
    for entry in shown:
        lines += [_byline(view, entry), *tell_entry(view, entry)]
    buttons = []
    if before:
        buttons.append(Button("Newest", at(0, 0)))
    if len(entries) > len(shown):
        buttons.append(Button("Older", at(shown[-1].seq, 0)))
    card = game_card(view, "Log", lines or ["Nothing in the log matches."], [buttons], private=True)
    return paged(card, page, lambda to: at(before, to))


def _byline(view: Campaign, entry: Entry) -> str:
    by = by_whom(entry, otherwise="no user")
    if entry.acted_for:
        by += f" for {who(view, entry.acted_for)}"
    facts = [f"#{entry.seq}", format_dt(entry.at, "f"), by]
    if entry.undone:
        facts.append("undone")
    if entry.secret:
        facts.append("secret")
    return "\n" + small(" · ".join(facts))


def net_changes(entries: Sequence[Entry]) -> list[Change]:
    """Return each number that ended up different, as one event from its first value to its last."""
    net: dict[Hashable, Change] = {}
    for event in (event for entry in entries if not entry.undone for event in entry.events):
        if isinstance(event, Change):
            first = net.get(_subject(event), event)
            cause = {"cause": "set"} if isinstance(event, PairMoved | HometownMoved) else {}
            net[_subject(event)] = event.but(old=first.old, **cause)
    return sorted((event for event in net.values() if event.old != event.new), key=lambda event: type(event).__name__)


def _subject(event: Change) -> Hashable:
    if isinstance(event, HometownMoved):
        return event.hometown
    return (event.holder, event.about) if isinstance(event, CountChanged) else frozenset(event.people)


def recap_lines(view: Campaign, entries: Sequence[Entry]) -> Iterator[str]:
    """Yield a session as its net changes, and the sentences written and struck out."""
    entries = [entry for entry in readable(view, entries) if not entry.undone]
    events = [event for entry in entries for event in entry.events]
    yield f"{counted(sum(isinstance(event, Settlement) for event in events), 'roll')}."
    sections: dict[str, Sequence[Event]] = {
        "What happened": [event for event in events if isinstance(event, _HAPPENINGS)],
        "What changed": net_changes(entries),
        "Written": [event for event in events if isinstance(event, DistanceWritten)],
        "Struck out": [event for event in events if isinstance(event, DistanceStruck) and event.sentence],
    }
    for title, found in sections.items():
        yield from section(title, (tell(view, event) for event in found))


def recap_card(view: Campaign, campaign_id: int, session: int, entries: Sequence[Entry], page: int = 0) -> Card:
    """Draw a session's recap."""
    card = game_card(view, f"Session {session}: the recap", list(recap_lines(view, entries)))
    return paged(card, page, lambda to: place(campaign_id).to("recap", session, to))
