"""`/rules`: every topic that can be looked up, made from the same data that the games are played with."""

import re
import zlib
from dataclasses import dataclass

from bot.cards.games import PRESENTERS, presenter_of
from bot.cards.kit.card import Button, Card, Menu, paged
from bot.cards.kit.parts import Apart, Part, _
from bot.cards.kit.routes import route_in
from data import games, guide
from rules.campaign import Campaign
from rules.questions import MAX_OPTIONS, Option

_SHORT_KEY = r"[^()]{1,48}"
_MENUS = 3
"""A card has room for no more. Every topic can be typed."""


@dataclass(frozen=True)
class Topic:
    """One thing to look up."""

    game: str
    name: str
    lines: list[Part]

    @property
    def id(self) -> str:
        """What its buttons carry. Homebrew's name may be too long for that, so a checksum stands for it."""
        key = self.name.lower().replace(" ", "-")
        return f"{self.game}/{key if re.fullmatch(_SHORT_KEY, key) else f'{zlib.crc32(self.name.encode()):08x}'}"


def topics(view: Campaign) -> list[Topic]:
    """Return a game's topics, with this campaign's own lists. An empty campaign gives the game as it comes."""
    about = guide(view.game.id)
    found: dict[str, list[Part]] = {"The premise": [_(about.premise)]}
    found |= {name: list(map(_, text.splitlines())) for name, text in about.topics.items()}
    found |= dict(presenter_of(view).topics(view))
    found["Our rulings"] = ["Where the text is silent, or says two things, we decided:"]
    found["Our rulings"] += [
        Apart(_("**{ruling}.** {why}", ruling=_(ruling), why=_(why))) for ruling, why in about.rulings.items()
    ]
    found["Credits"] = [_(about.credits)]
    return [Topic(view.game.id, name, lines) for name, lines in found.items()]


def topic_card(campaign_id: int, topic: Topic, others: list[Topic], page: int = 0) -> Card:
    """Draw a topic in private, with menus of the game's other topics and a way into the other game's."""
    here = route_in(campaign_id)
    options = [Option(each.id, each.name) for each in others if each.game == topic.game]
    starts = range(0, len(options), MAX_OPTIONS)[:_MENUS]
    menus = [
        Menu("More topics" if at else "Look up", here.to("rules", 0, "").filling(f"topic{at}"), options[at:])
        for at in starts
    ]
    across = next(each for each in others if each.game != topic.game)
    cross = Button(f"Other game: {games()[across.game].title}", here.to("rules", 0, across.id))
    card = Card(
        topic.name,
        topic.lines,
        [*menus, [cross]],
        PRESENTERS[topic.game].colour,
        games()[topic.game].title,
        private=True,
    )
    return paged(card, page, lambda to: here.to("rules", to, topic.id))
