"""Who is pinged: only a player who is asked for something, or whose PC was affected."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.events import tell
from bot.cards.text import who
from rules.campaign import Campaign
from rules.common.admin import GmsChanged
from rules.common.answers import OpenQuestion, QuestionAsked
from rules.common.prompts import Prompt
from rules.common.story import Answered
from rules.log import Event
from rules.people import Person
from rules.secrets import for_players, readable
from rules.table import Outcome


def _new_prompts(outcome: Outcome) -> list[Prompt]:
    made = (outcome.campaign.find(Prompt, *key) for kind, key in outcome.changes if kind == Prompt.kind)
    return [each for each in made if each and not outcome.before.find(Prompt, each.id) and each.ready(outcome.campaign)]


def to_ping(outcome: Outcome, besides: str, card: int = 0) -> tuple[str, ...]:
    """Return the users who should hear of an action, or of one card's part in it, other than whoever made it."""
    view = for_players(outcome.campaign)
    entries = readable(view, (replace(entry, private=False) for entry in outcome.entries if card in (0, entry.card)))
    users = {view.get(Person, pc).player for entry in entries for event in entry.events for pc in event.affected}
    users.update(user for each in _new_prompts(outcome) if card in (0, each.card) for user in each.asked_of(view))
    users.update(event.added for entry in entries for event in entry.events if isinstance(event, GmsChanged))
    return tuple(sorted(users - {"", besides}))


def _news(view: Campaign, event: Event) -> str:
    if isinstance(event, Answered):
        return f"{tell(view, event)} has answered {who(view, event.pc)}, on the move’s card."
    return tell(view, event).partition("\n-#")[0]


def ping_card(outcome: Outcome, users: tuple[str, ...], here: str = "") -> Card:
    """Return the message that tells users of an edited card, since an edit notifies nobody."""
    view = for_players(outcome.campaign, here)
    theirs = {person.id for person in view.all(Person) if person.player in users}
    events = [event for entry in readable(view, outcome.entries) for event in entry.events if event.affected & theirs]
    prompts = [each for each in _new_prompts(outcome) if set(users).intersection(each.asked_of(view))]
    questions = [view.get(OpenQuestion, each.id) for each in prompts if isinstance(each, OpenQuestion)]
    events = [event for event in events[-2:] if not (questions and event.only_words)]
    lines = [_news(view, event) for event in events]
    lines += [
        tell(view, QuestionAsked(prompt=each)) or f"{who(view, each.pc)} has missed: it is the GM’s move."
        for each in questions
    ]
    if prompts:
        lines.append("There is something for you to answer, on the card or through `/pending`.")
    return Card(lines=list(dict.fromkeys(lines)), pings=users)
