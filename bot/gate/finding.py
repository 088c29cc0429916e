"""Which campaign an interaction is about."""

from bot.cards.games import PRESENTERS
from bot.chat.audience import linked_here, note_campaign
from bot.chat.interactions import Interaction, game_of, route_of, server_of
from bot.language import speak
from bot.store import Listing, Store
from rules.messages import _, listed, sentences
from rules.refusal import Refusal, require

_NOT_LINKED = _(
    "That campaign is not linked to this channel, and joining needs one that is. /campaign list shows them."
)


class NoCampaign(Refusal):
    """There is no telling which campaign is meant."""


class Finder:
    """Finds campaigns, never outside the server that is asking."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def find(self, interaction: Interaction, *, linked: bool = False) -> Listing:
        """Return the campaign meant: a control's own, else this channel's, else the only one that the user is in."""
        directory, guild, route = self._store.directory, server_of(interaction), route_of(interaction)
        listing = None if route and not linked else await self.linked_here(interaction)
        if route:
            here, listing = listing, await directory.by_id(guild, route.campaign)
            if listing is None:
                raise Refusal(_("That campaign is no longer in this server."))
            speak(listing.language)
            require(not linked or (here and here.id == listing.id), _NOT_LINKED)
        listing = listing or await self._only_one(interaction, linked=linked)
        speak(listing.language)
        if game_of(interaction) not in ("", listing.game):
            title, instead = self._store.games[listing.game].title, PRESENTERS[listing.game].how_to_roll
            raise Refusal(
                _(
                    "That belongs to the other game: {name} plays {title}. {instead}",
                    name=listing.name,
                    title=title,
                    instead=instead,
                )
            )
        note_campaign(interaction, listing)
        return listing

    async def linked_here(self, interaction: Interaction) -> Listing | None:
        """Return the campaign of this channel, or of this thread's parent."""
        return await linked_here(self._store, interaction)

    async def _only_one(self, interaction: Interaction, *, linked: bool) -> Listing:
        directory, guild = self._store.directory, server_of(interaction)
        joined = await directory.joined_by(guild, str(interaction.user.id))
        joined = [each for each in joined if not each.archived] or joined
        if len(joined) == 1 and not linked:
            return joined[0]
        if not await directory.in_server(guild):
            raise NoCampaign(_("There is no campaign in this server yet. Start one here with /campaign create."))
        yours = _("You are in {names}.", names=listed([each.name for each in joined])) if joined else ""
        advice = _(
            "Go to a campaign’s channel (/campaign list shows them), have its GM use /campaign link here, or start "
            "one with /campaign create."
        )
        raise NoCampaign(sentences(_("No campaign is linked to this channel."), yours, advice))
