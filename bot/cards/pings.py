"""Who is pinged: only a player who is asked for something, or whose PC was affected."""

from bot.cards.card import Card
from bot.cards.events import tell
from rules.common.prompts import Prompt
from rules.people import Person
from rules.secrets import for_players, readable
from rules.table import Outcome


def _new_prompts(outcome: Outcome) -> list[Prompt]:
    made = (outcome.campaign.find(Prompt, *key) for kind, key in outcome.changes if kind == Prompt.kind)
    return [each for each in made if each and not outcome.before.find(Prompt, each.id) and each.ready(outcome.campaign)]


def to_ping(outcome: Outcome, besides: str, card: int = 0) -> tuple[str, ...]:
    """Return the users who should hear of an action, or of one card's part in it, other than whoever made it."""
    view = for_players(outcome.campaign)
    entries = readable(view, (entry for entry in outcome.entries if card in (0, entry.card)))
    users = {view.get(Person, pc).player for entry in entries for event in entry.events for pc in event.affected}
    users.update(user for each in _new_prompts(outcome) if card in (0, each.card) for user in each.asked_of(view))
    return tuple(sorted(users - {"", besides}))


def ping_card(outcome: Outcome, users: tuple[str, ...]) -> Card:
    """Return the message that tells users of an edited card, since an edit notifies nobody."""
    view = for_players(outcome.campaign)
    theirs = {person.id for person in view.all(Person) if person.player in users}
    events = [event for entry in readable(view, outcome.entries) for event in entry.events if event.affected & theirs]
    lines = [tell(view, event).partition("\n-#")[0] for event in events[-2:]]
    if any(set(users).intersection(prompt.asked_of(view)) for prompt in _new_prompts(outcome)):
        lines.append("There is something for you to answer, on the card or through `/pending`.")
    return Card(lines=lines, pings=users)
