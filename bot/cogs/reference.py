"""`/help` and `/rules`. Both work without a campaign."""

from collections.abc import Sequence

from discord import app_commands

from bot.cards.guidance import lost_card
from bot.cards.panel import help_card
from bot.cards.topics import Topic, topic_card, topics
from bot.chat.interactions import Interaction, route_of
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs.base import Cog, Typed, picks
from bot.cogs.pickers import offering
from bot.gate import NoCampaign
from bot.language import current
from bot.services import Services
from rules.campaign import Campaign
from rules.messages import _
from rules.names import Item, Named, all_named, pick


async def _library(services: Services, interaction: Interaction) -> tuple[int, list[Topic]]:
    """Return the campaign's id, or 0, and every topic: this campaign's game first, and with its own lists."""
    route = route_of(interaction)
    try:
        seat = None if route and not route.campaign else await services.gate.look(interaction)
    except NoCampaign:
        seat = None
    others = [Campaign.of(game) for game in services.store.games.values() if not seat or game is not seat.whole.game]
    views = [seat.public, *others] if seat else others
    return seat.listing.id if seat else 0, [topic for view in views for topic in topics(view)]


def _labelled(services: Services, library: list[Topic]) -> list[Item]:
    """Name the second game's topics with their game, since both have a roll, rulings and credits."""
    titles = {game.id: game.title for game in services.store.games.values()}
    return [
        Item(
            each.id,
            each.name
            if each.game == library[0].game
            else _("{topic} ({game})", topic=each.name, game=titles[each.game]),
        )
        for each in library
    ]


async def _topic_names(services: Services, interaction: Interaction) -> Sequence[Named]:
    return _labelled(services, (await _library(services, interaction))[1])


def _topic_named(typed: str, library: list[Topic], labelled: list[Item]) -> Item | Topic:
    """A topic is named in full with or without its game, and with or without "the"."""
    found: Sequence[Item | Topic] = (
        all_named(typed, labelled) or all_named(typed, library) or all_named(f"the {typed}", library)
    )
    return found[0] if found else pick(typed, labelled, _("topic"), current())


class Reference(Cog):
    """What to do, and how it works."""

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Play from one card: all that you can do next, as buttons."""
        try:
            seat = await self.gate.look(interaction)
        except NoCampaign as why:
            await say(interaction, lost_card(why.message))
        else:
            await say(interaction, help_card(seat.view, seat.listing.id, seat.actor))

    @app_commands.command()
    @app_commands.describe(topic="A move, the scale, our rulings, the credits…")
    @app_commands.autocomplete(topic=offering(_topic_names))
    async def rules(self, interaction: Interaction, topic: Typed | None = None) -> None:
        """Look up the rules of either game."""
        _campaign, library = await _library(self.services, interaction)
        found = _topic_named(topic, library, _labelled(self.services, library)) if topic else library[0]
        await self.turn_rules(interaction, 0, found.id)

    @pressed("rules")
    async def turn_rules(self, interaction: Interaction, page: int, topic: str) -> None:
        campaign_id, library = await _library(self.services, interaction)
        found = pick(f"#{topic or ''.join(picks(interaction))}", library, _("topic"))
        await show(interaction, topic_card(campaign_id, found, library, page))
