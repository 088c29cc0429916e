"""`/rules`: every topic that can be looked up, made from the same data that the games are played with."""

import re
import zlib
from dataclasses import dataclass

from bot.cards.games import PRESENTERS, presenter_of
from bot.cards.kit.card import Button, Card, Menu, paged
from bot.cards.kit.parts import Apart, Part
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import capitalized
from data import games, guide
from rules.campaign import Campaign
from rules.messages import Wording, _
from rules.questions import MAX_OPTIONS, Option

_SHORT_KEY = r"[^()]{1,48}"
_MENUS = 3
"""A card has room for no more. Every topic can be typed."""


@dataclass(frozen=True)
class Topic:
    """One thing to look up."""

    game: str
    name: Wording
    lines: list[Part]

    @property
    def id(self) -> str:
        """What its buttons carry. Homebrew's name may be too long for that, so a checksum stands for it."""
        key = str(self.name).lower().replace(" ", "-")
        return f"{self.game}/{key if re.fullmatch(_SHORT_KEY, key) else f'{zlib.crc32(str(self.name).encode()):08x}'}"


def topics(view: Campaign) -> list[Topic]:
    """Return a game's topics, with this campaign's own lists. An empty campaign gives the game as it comes."""
    about = guide(view.game.id)
    found: dict[Wording, list[Part]] = {_("The premise"): [_(about.premise)]}
    found |= {_(name): list(map(_, text.splitlines())) for name, text in about.topics.items()}
    found |= dict(presenter_of(view).topics(view))
    found[_("Our rulings")] = [_("Where the text is silent, or says two things, we decided:")]
    found[_("Our rulings")] += [
        Apart(_("**{ruling}.** {why}", ruling=_(ruling), why=_(why))) for ruling, why in about.rulings.items()
    ]
    found[_("Credits")] = [_(about.credits)]
    return [Topic(view.game.id, name, lines) for name, lines in found.items()]


def topic_card(campaign_id: int, topic: Topic, others: list[Topic], page: int = 0) -> Card:
    """Draw a topic in private, with menus of the game's other topics and a way into the other game's."""
    here = route_in(campaign_id)
    options = [Option(each.id, capitalized(each.name)) for each in others if each.game == topic.game]
    starts = range(0, len(options), MAX_OPTIONS)[:_MENUS]
    menus = [
        Menu(_("More topics") if at else _("Look up"), here.to("rules", 0, "").filling(f"topic{at}"), options[at:])
        for at in starts
    ]
    across = next(each for each in others if each.game != topic.game)
    cross = Button(_("Other game: {title}", title=games()[across.game].title), here.to("rules", 0, across.id))
    card = Card(
        capitalized(topic.name),
        topic.lines,
        [*menus, [cross]],
        PRESENTERS[topic.game].colour,
        games()[topic.game].title,
        private=True,
    )
    return paged(card, page, lambda to: here.to("rules", to, topic.id))
