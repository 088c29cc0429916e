"""Who is pinged, and with what: a player who is asked for something or whose PC was affected, with their own part."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards.events import speaker_of, tell
from bot.cards.games import presenter_of
from bot.cards.kit.card import Card
from bot.cards.kit.paging import pages
from bot.cards.kit.parts import Inline, Part, Quote, Small, flattened, together
from bot.cards.kit.text import mention, who
from rules.campaign import Campaign, PrivateThread
from rules.common.admin import GmsChanged
from rules.common.answers import OpenQuestion, QuestionAsked
from rules.common.characters import Passed
from rules.common.prompts import SET_UP_CARD, Prompt
from rules.common.revising import WordsRemoved
from rules.common.story import Answered
from rules.common.turns import Turn
from rules.log import Entry, Event
from rules.messages import _, joined
from rules.people import Person
from rules.secrets import for_players, readable
from rules.table import Actor, Outcome

_ROOM = 1850
_TO_ANSWER = _("There is something for you to answer, on the card or through `/pending`.")


def to_ping(outcome: Outcome, besides: str, card: int = 0, undone: Entry | None = None) -> tuple[str, ...]:
    """Return the users who should hear of an action, or of one card's part in it, other than whoever made it.

    An undo goes to those who heard of the action that it took back.
    """
    users = _concerned(outcome, outcome.entries, card, besides)
    if undone:
        users |= _concerned(_reversed(outcome), [undone], card, besides)
    return tuple(sorted(users - {"", besides}))


def outsiders(outcome: Outcome, users: tuple[str, ...], actor: Actor) -> tuple[str, ...]:
    """Return those of some users who may not read the private thread that an action was made in.

    A request for the adult move is never announced elsewhere, so its partner is asked where it was made.
    """
    if not actor.in_private or any(entry.adult for entry in outcome.entries):
        return ()
    thread = outcome.campaign.find(PrivateThread, int(actor.channel))
    return tuple(
        user for user in users if user not in (*outcome.campaign.cover.gms, *(thread.members if thread else ()))
    )


def _concerned(outcome: Outcome, entries: Sequence[Entry], card: int, besides: str) -> set[str]:
    view, own = for_players(outcome.campaign), (entry for entry in entries if card in (0, entry.card))
    parts = ((entry, tuple(each for each in entry.events if _hearers(view, each) - {besides})) for entry in own)
    news = (replace(entry, events=events, private=False) for entry, events in parts if events)
    events = [event for entry in readable(view, news) if not _fills_in(outcome, entry) for event in entry.events]
    prompts = [each for each in _new_prompts(outcome) if card in (0, each.card)]
    return {
        *(user for event in events for user in _hearers(view, event)),
        *(user for each in prompts for user in each.awaited_from(view)),
    }


def _reversed(outcome: Outcome) -> Outcome:
    """Return an undo run backwards, which is the action that it took back."""
    return replace(outcome, before=outcome.campaign, campaign=outcome.before)


def _changed_prompts(outcome: Outcome, state: Campaign) -> list[Prompt]:
    return [found for kind, key in outcome.changes if kind == Prompt.kind and (found := state.find(Prompt, *key))]


def _new_prompts(outcome: Outcome) -> list[Prompt]:
    made = _changed_prompts(outcome, outcome.campaign)
    return [each for each in made if not outcome.before.find(Prompt, each.id) and each.ready(outcome.campaign)]


def _fills_in(outcome: Outcome, entry: Entry) -> bool:
    """Whether an entry is one more answer on a card that gathers them, which is news to nobody."""
    answered = _changed_prompts(outcome, outcome.before)
    return entry.card == SET_UP_CARD or any(each.gathered and each.card == entry.card for each in answered)


def _hearers(view: Campaign, event: Event) -> set[str]:
    if isinstance(event, GmsChanged):
        return {event.added}
    people = filter(None, (view.find(Person, pc) for pc in event.affected))
    return {each.player for each in people if each.status != "away" or isinstance(event, Passed)}


def ping_card(outcome: Outcome, users: tuple[str, ...], actor: Actor, undone: Entry | None = None) -> Card:
    """Return the message that tells users of an edited card, since an edit notifies nobody."""
    news: defaultdict[tuple[Part, ...], list[Inline]] = defaultdict(list)
    for user in users:
        parts = _taken_back(outcome, undone, user, actor) if undone else _part(outcome, user, actor.channel)
        told = tuple(dict.fromkeys(line for line in flattened(parts) if not isinstance(line, Small)))
        news[told or (_("Something in a private thread concerns you."),)].append(mention(user))
    addressed = (_addressed(theirs, told, _ROOM // len(news)) for told, theirs in news.items())
    return Card(lines=list(addressed), pings=users, addressed=True)


def removal_notices(outcome: Outcome, actor: Actor) -> Iterator[tuple[int, Card]]:
    """Yield the message for each author whose words the actor removed, after the channel that they were typed in."""
    told = {e.author: entry for entry in outcome.entries for e in entry.events if isinstance(e, WordsRemoved)}
    for author in told.keys() - {"", actor.user}:
        entry, line = told[author], _("{user} A GM has removed some words that you wrote.", user=mention(author))
        typed_in = next((each.channel for each in outcome.amended if each.card == entry.card), "")
        why = [Quote(entry.why)] if entry.why and not (entry.secret or entry.private or entry.adult) else []
        yield int(typed_in or 0), Card(lines=[line, *why], pings=(author,), addressed=True)


def _addressed(users: list[Inline], told: Sequence[Part], room: int) -> Part:
    """Put the mentions at the start of the first line, and keep as many lines as there is room for."""
    first, *rest = told
    lines = [joined([*users, first]), *rest] if isinstance(first, Inline) else [joined(users), *told]
    return together(*pages(lines, room)[0])


def _events_for(view: Campaign, entries: Sequence[Entry], user: str) -> list[Event]:
    return [event for entry in readable(view, entries) for event in entry.events if user in _hearers(view, event)]


def _part(outcome: Outcome, user: str, here: str) -> Iterator[Part]:
    view = for_players(outcome.campaign, here)
    prompts = [each for each in _new_prompts(outcome) if user in each.awaited_from(view)]
    questions = [view.get(OpenQuestion, each.id) for each in prompts if isinstance(each, OpenQuestion)]
    for event in _events_for(view, outcome.entries, user):
        if isinstance(event, Answered):
            yield _("{who} has answered {pc}, on the move’s card.", who=speaker_of(view, event), pc=who(view, event.pc))
        elif not (questions and event.only_words):
            yield presenter_of(view).tell_in_a_ping(view, event, user) or tell(view, event)
    for each in questions:
        yield tell(view, QuestionAsked(prompt=each)) or _(
            "{pc} has missed: it is the GM’s move.", pc=who(view, each.pc)
        )
    if prompts:
        yield _("It is your turn.") if all(isinstance(each, Turn) for each in prompts) else _TO_ANSWER


def _taken_back(outcome: Outcome, undone: Entry, user: str, actor: Actor) -> Iterator[Part]:
    view = for_players(outcome.before, actor.channel)
    events = _events_for(view, [undone], user) if actor.age_restricted or not undone.adult else []
    asked_again = any(user in each.awaited_from(outcome.campaign) for each in _new_prompts(outcome))
    if events:
        yield _("This was taken back, and no longer stands:")
        yield from (tell(view, event) for event in events)
    elif asked_again:
        yield _("An answer was taken back.")
    else:
        yield _("What you were asked has been taken back, and needs no answer.")
    if asked_again:
        yield _TO_ANSWER
