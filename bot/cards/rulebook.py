"""`/rules`: every topic that can be looked up, made from the same data that the games are played with."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.cards.card import COLOURS, Button, Card, Menu, paged
from bot.cards.forms import STAND_IN
from bot.cards.haunted.sheets import role_text
from bot.cards.haunted.telling import BAND_NAMES
from bot.cards.text import heading, plain, small
from bot.cards.wastes.telling import meaning
from bot.chat.routes import place
from data import games, guide
from rules.campaign import Campaign
from rules.haunted.book import HauntedBook, Move
from rules.haunted.lists import list_in_use, lists_in_play
from rules.haunted.roll import BANDS
from rules.haunted.sheet import HauntedSettings, book_of
from rules.questions import MAX_OPTIONS, Option


@dataclass(frozen=True)
class Topic:
    """One thing to look up."""

    game: str
    name: str
    lines: list[str]

    @property
    def id(self) -> str:
        return f"{self.game}/{self.name.lower().replace(' ', '-')}"


def topics(view: Campaign) -> list[Topic]:
    """Return a game's topics, with this campaign's own lists. An empty campaign gives the game as it comes."""
    about = guide(view.game.id)
    found = {name: text.splitlines() for name, text in about.topics.items()}
    found |= dict(_wastes(view) if view.game.id == "wastes" else _haunted(view))
    found["Our rulings"] = ["Where the text is silent, or says two things, we decided:"]
    found["Our rulings"] += [f"\n**{ruling}.** {reason}" for ruling, reason in about.rulings.items()]
    found["Credits"] = [about.credits]
    return [Topic(view.game.id, name, lines) for name, lines in found.items()]


def _wastes(view: Campaign) -> Iterator[tuple[str, list[str]]]:
    scale = [f"**{n}**: {meaning(view, n, in_full=True)}" for n in range(1, 10)]
    yield "The social scale", [*scale, f"**10 or more**: {meaning(view, 10, in_full=True)}"]


def _haunted(view: Campaign) -> Iterator[tuple[str, list[str]]]:
    book = book_of(view)
    for move in book.moves.values():
        if view.one(HauntedSettings).weird_sex or not move.adult:
            yield move.name, list(_move(view, move))
    yield "Outlooks", [f"**{each.name}.** {each.text}" for each in book.outlooks.values()]
    yield "Roles", [f"**{r.name[0].upper()}{r.name[1:]}.** {role_text(book, r)}" for r in book.roles.values()]
    yield "Specialties", [f"**{each.name}.** {each.text}" for each in book.specialties.values()]
    yield from ((each.name, list(_list(view, each.id))) for each in lists_in_play(view) if each.id == "distances")


def _move(view: Campaign, move: Move) -> Iterator[str]:
    roll = f" Roll +{move.stat.title()}." if move.stat else ""
    yield f"*{move.trigger}*{roll}"
    if move.say:
        yield f"Say first: {move.say.lower()}."
    yield from map(small, _who_has(book_of(view), move))
    results = [move.result(band) for band in reversed(BANDS)] if move.rolled else [move.always]
    if move.rolled:
        for band, result in zip(reversed(BANDS), results, strict=True):
            yield f"\n**{BAND_NAMES[band]}.** {result.text or 'The GM makes a move.'}"
    else:
        yield f"\n{move.always.text}"
    for list_id in dict.fromkeys(getattr(effect, "list", "") for result in results for effect in result.effects):
        if list_id:
            yield heading(list_in_use(view, list_id).name)
            yield from _list(view, list_id)


def _who_has(book: HauntedBook, move: Move) -> Iterator[str]:
    for role in book.roles.values():
        if move.id in role.moves:
            yield f"Only {role.name} has this move."
        if move.id == role.loses and not move.adult:
            yield f"Everyone but {role.name} has this move."
    yield from (f"It comes with a Specialty: {s.name}." for s in book.specialties.values() if move.id in s.moves)


def _list(view: Campaign, list_id: str) -> Iterator[str]:
    source = list_in_use(view, list_id)
    yield from (f"- {plain(item)}" for item in source.items)
    if source.stand_in:
        yield small(STAND_IN)


def topic_card(campaign_id: int, topic: Topic, others: list[Topic], page: int = 0) -> Card:
    """Draw a topic in private, with menus of the game's other topics and a way into the other game's."""
    here = place(campaign_id)
    options = [Option(each.id, each.name) for each in others if each.game == topic.game]
    starts = range(0, len(options), MAX_OPTIONS)
    menus = [
        Menu("More topics" if at else "Look up", here.to("rules", 0, "").filling(f"topic{at}"), options[at:])
        for at in starts
    ]
    across = next(each for each in others if each.game != topic.game)
    cross = Button(f"Other game: {games()[across.game].title}", here.to("rules", 0, across.id))
    card = Card(
        topic.name, topic.lines, [*menus, [cross]], COLOURS[topic.game], games()[topic.game].title, private=True
    )
    return paged(card, page, lambda to: here.to("rules", to, topic.id))
