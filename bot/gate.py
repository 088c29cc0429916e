"""The one gate that every change passes: find the campaign, lock, load, apply, commit. Only then is anyone answered."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import discord
from cachetools import TTLCache
from discord.app_commands import Cooldown

from bot.interactions import Interaction, actor_of, route_of
from bot.store import Listing, Store
from bot.store.database import deadline
from rules.campaign import Campaign
from rules.cover import found
from rules.dice import Die
from rules.log import Entry, Step, Undone
from rules.names import either
from rules.refusal import Refusal, require
from rules.secrets import for_players, for_reader
from rules.table import Actor, Outcome, Rule, Table, play

RATE_WINDOW = 10

UndoRule = Callable[[Table, Sequence[Step]], object]

_INSTEAD = {
    "wastes": "Use /create-space, /roll physical or /roll social.",
    "haunted": "Use /move, /share-space, or /roll smart, steady, true or weird.",
}


class NoCampaign(Refusal):
    """There is no telling which campaign is meant."""


@dataclass(frozen=True, slots=True)
class Seat:
    """A campaign as it stands, and who is looking at it."""

    listing: Listing
    whole: Campaign
    actor: Actor

    @property
    def is_gm(self) -> bool:
        return self.actor.user in self.whole.cover.gms

    @property
    def view(self) -> Campaign:
        """What a private answer may draw on."""
        return for_reader(self.whole, self.actor.user)

    @property
    def public(self) -> Campaign:
        """What a public answer may draw on."""
        return for_players(self.whole)

    def require_gm(self) -> None:
        require(self.is_gm, "Only a GM of this campaign can do that.")


@dataclass(frozen=True, slots=True)
class Played:
    """A committed action."""

    listing: Listing
    actor: Actor
    outcome: Outcome
    undone: Entry | None = None
    """The entry that it took back, if it was an undo."""

    @property
    def seat(self) -> Seat:
        return Seat(self.listing, self.outcome.campaign, self.actor)


class Gate:
    """Finds campaigns and changes them. Who may do what is checked by the rule, under the lock."""

    def __init__(self, store: Store, die: Die, rate_limit: int) -> None:
        self._store, self._die, self._rate_limit = store, die, rate_limit
        self._recent: TTLCache[str, Cooldown] = TTLCache(math.inf, RATE_WINDOW, _seconds)

    async def find(self, interaction: Interaction, game: str | None = None, *, linked: bool = False) -> Listing:
        """Return the campaign meant: a control's own, else this channel's, else the only one that the user is in."""
        directory, guild, route = self._store.directory, server_of(interaction), route_of(interaction)
        listing = None if route and not linked else await self.linked_here(interaction)
        if route:
            require(not linked or (listing and listing.id == route.campaign), "That campaign is no longer played here.")
            listing = await directory.by_id(guild, route.campaign)
            if listing is None:
                raise Refusal("That campaign is no longer in this server.")
        listing = listing or await self._only_one(interaction, linked=linked)
        if game not in (None, listing.game):
            title = self._store.games[listing.game].title
            raise Refusal(f"That belongs to the other game: {listing.name} plays {title}. {_INSTEAD[listing.game]}")
        return listing

    async def linked_here(self, interaction: Interaction) -> Listing | None:
        """Return the campaign of this channel, or of this thread's parent."""
        parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
        return await self._store.directory.linked_to(server_of(interaction), interaction.channel_id or 0, parent)

    async def _only_one(self, interaction: Interaction, *, linked: bool) -> Listing:
        directory, guild = self._store.directory, server_of(interaction)
        joined = await directory.joined_by(guild, str(interaction.user.id))
        joined = [each for each in joined if not each.archived] or joined
        if len(joined) == 1 and not linked:
            return joined[0]
        if not await directory.in_server(guild):
            raise NoCampaign("There is no campaign in this server yet. Start one here with /campaign create.")
        yours = f" You are in {either([each.name for each in joined], 'and')}." if joined else ""
        raise NoCampaign(
            f"No campaign is linked to this channel.{yours} Go to a campaign’s channel (/campaign list shows them), "
            "have its GM use /campaign link here, or start one with /campaign create."
        )

    async def look(self, interaction: Interaction, game: str | None = None, *, linked: bool = False) -> Seat:
        """Return the campaign meant, to read."""
        listing = await self.find(interaction, game, linked=linked)
        return Seat(listing, await self._store.read(listing), actor_of(interaction))

    async def rehearse(
        self, interaction: Interaction, game: str | None = None, *, linked: bool = False
    ) -> tuple[Seat, Table]:
        """Return a table that is never saved, to learn whether a form may be opened and what it should ask."""
        seat = await self.look(interaction, game, linked=linked)
        return seat, Table(seat.whole, seat.actor, discord.utils.utcnow(), self._die)

    async def act(
        self, interaction: Interaction, rule: Rule, game: str | None = None, *, linked: bool = False
    ) -> Played:
        """Play a rule for a user."""
        until = deadline()
        listing = await self.find(interaction, game, linked=linked)
        return await self.apply(listing, actor_of(interaction), rule, until=until, interaction=interaction.id)

    async def act_unnamed(self, interaction: Interaction, rule: Rule, *, limited: bool = True) -> Played:
        """Play a safety rule. The interaction's id is kept nowhere, since it could be traced to a user."""
        until = deadline()
        return await self.apply(await self.find(interaction), actor_of(interaction), rule, until=until, limited=limited)

    async def apply(
        self,
        listing: Listing,
        actor: Actor,
        rule: Rule,
        *,
        until: float | None = None,
        now: datetime | None = None,
        interaction: int | None = None,
        limited: bool = True,
    ) -> Played:
        """Play a rule in a known campaign. The schedule comes in here, with the time that it is acting for."""
        until = until or deadline()
        async with self._store.locked(listing, until):
            return await self._commit(listing, actor, rule, until, interaction, now, limited=limited)

    async def undo(self, interaction: Interaction, rule: UndoRule) -> Played:
        """Play a rule that takes an action back, for a user."""
        until = deadline()
        listing = await self.find(interaction)
        return await self.take_back(listing, actor_of(interaction), rule, until=until, interaction=interaction.id)

    async def take_back(
        self, listing: Listing, actor: Actor, rule: UndoRule, *, until: float, interaction: int | None = None
    ) -> Played:
        """Play a rule that takes an action back, and so needs the actions that still stand."""
        async with self._store.locked(listing, until):
            standing = await self._store.history(listing).standing()
            played = await self._commit(listing, actor, lambda table: rule(table, standing), until, interaction)
        undone = {event.seq for entry in played.outcome.entries for event in entry.events if isinstance(event, Undone)}
        return replace(played, undone=next(step.entry for step in standing if step.entry.seq in undone))

    async def found(self, interaction: Interaction, game: str, name: str) -> Played:
        """Begin a campaign in this channel."""
        actor, empty = actor_of(interaction), Campaign.of(self._store.games[game])
        outcome = play(empty, actor, lambda table: found(table, name), now=discord.utils.utcnow(), die=self._die)
        self.count_change(actor)
        where = server_of(interaction), interaction.channel_id or 0
        return Played(
            await self._store.create(*where, outcome.campaign, outcome.entries, interaction.id), actor, outcome
        )

    async def _commit(
        self,
        listing: Listing,
        actor: Actor,
        rule: Rule,
        until: float,
        interaction: int | None,
        now: datetime | None = None,
        *,
        limited: bool = True,
    ) -> Played:
        campaign = await self._store.load(listing)
        if limited:
            self._require_pace(actor)
        outcome = play(campaign, actor, rule, now=now or discord.utils.utcnow(), die=self._die)
        if outcome.changes:
            if limited:
                self.count_change(actor)
            await self._store.commit(listing, outcome, until, interaction)
        return Played(listing, actor, outcome)

    def _require_pace(self, actor: Actor) -> None:
        if (recent := self._recent.get(actor.user)) and (wait := recent.get_retry_after(_seconds())):
            limit = f"{self._rate_limit} changes in {RATE_WINDOW} seconds"
            raise Refusal(f"That is more than {limit}. Nothing was changed: try again in {math.ceil(wait)} s.")

    def count_change(self, actor: Actor) -> None:
        """Count a change against its user's rate limit, or refuse it."""
        self._require_pace(actor)
        if self._rate_limit and actor.user:
            self._recent.setdefault(actor.user, Cooldown(self._rate_limit, RATE_WINDOW)).update_rate_limit(_seconds())


def server_of(interaction: Interaction) -> int:
    """Return the id of the server that an interaction came from."""
    if interaction.guild_id is None:
        raise Refusal("Space Between is played in servers. Use this in a server’s channel.")
    return interaction.guild_id


def _seconds() -> float:
    return discord.utils.utcnow().timestamp()
