"""Every change to a campaign's state: find it, lock, load, apply, commit. Only then is anyone answered."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

import discord

from bot.chat.interactions import Interaction, actor_of, server_of
from bot.gate.ceiling import Ceiling
from bot.gate.finding import Finder
from bot.gate.pauses import Pauses
from bot.gate.rate_limit import RateLimit
from bot.gate.seats import Played, Seat
from bot.gate.taps import Taps
from bot.language import speak
from bot.store import Listing, Store
from bot.store.database import deadline
from bot.store.history import History
from data import languages
from rules.campaign import Campaign
from rules.common.admin import found
from rules.dice import Die
from rules.table import Actor, Rule, Table, play

T = TypeVar("T")
Read = Callable[[History], Awaitable[T]]


async def _nothing(_: History) -> None:
    pass


class Gate(Finder):
    """Finds campaigns and changes them. Who may do what is checked by the rule, under the lock."""

    def __init__(self, store: Store, die: Die, rate_limit: int) -> None:
        super().__init__(store)
        self._die, self.rate_limit = die, RateLimit(rate_limit)
        self.pauses, self._ceiling = Pauses(store, die), Ceiling(store)
        self._taps = Taps() if rate_limit else None

    async def look(self, interaction: Interaction, *, linked: bool = False) -> Seat:
        """Return the campaign meant, to read."""
        listing = await self.find(interaction, linked=linked)
        return Seat(listing, self.pauses.shown_in(listing, await self._store.read(listing)), actor_of(interaction))

    async def dry_run(self, interaction: Interaction, *, linked: bool = False) -> tuple[Seat, Table]:
        """Return a table that is never saved, to learn whether a form may be opened and what it should ask."""
        seat = await self.look(interaction, linked=linked)
        return seat, Table(seat.whole, seat.actor, discord.utils.utcnow(), self._die)

    async def act(self, interaction: Interaction, rule: Rule, *, linked: bool = False) -> Played:
        """Play a rule for a user."""
        return await self.act_on_log(interaction, _nothing, lambda table, _: rule(table), linked=linked)

    async def act_on_log(
        self, interaction: Interaction, read: Read[T], rule: Callable[[Table, T], object], *, linked: bool = False
    ) -> Played:
        """Play a rule that needs some of the log, which is read under the same lock."""
        until, actor = deadline(), actor_of(interaction)
        if self._taps:
            self._taps.check(interaction)
        listing = await self.find(interaction, linked=linked)
        played = await self.apply_to_log(listing, actor, read, rule, until, interaction.id)
        speak(played.outcome.campaign.language.code)  # The rule may have changed it.
        if self._taps and played.outcome.changes:
            self._taps.note(interaction)
        return played

    async def act_unnamed(self, interaction: Interaction, rule: Rule) -> Played:
        """Play a safety rule. The interaction's id is kept nowhere, since it could be traced to a user."""
        until = deadline()
        return await self.apply(await self.find(interaction), actor_of(interaction), rule, until=until)

    async def apply(
        self,
        listing: Listing,
        actor: Actor,
        rule: Rule,
        *,
        until: float | None = None,
        now: datetime | None = None,
        interaction: int | None = None,
    ) -> Played:
        """Play a rule in a known campaign. The schedule comes in here, with the time that it is acting for."""
        return await self.apply_to_log(listing, actor, _nothing, lambda table, _: rule(table), until, interaction, now)

    async def apply_to_log(
        self,
        listing: Listing,
        actor: Actor,
        read: Read[T],
        rule: Callable[[Table, T], object],
        until: float | None = None,
        interaction: int | None = None,
        now: datetime | None = None,
    ) -> Played:
        """Play a rule in a known campaign, with what `read` finds in its log."""
        until, history = until or deadline(), self._store.history(listing)
        async with self._store.locked(listing, until):
            if actor.in_private and int(actor.channel) in await self._store.directory.channels_of(listing.id):
                actor = replace(actor, in_private=False)
            found, campaign = await read(history), await self.pauses.load(listing, until)
            self.rate_limit.check(actor)
            now = now or discord.utils.utcnow()
            outcome = play(campaign, actor, lambda table: rule(table, found), now=now, die=self._die)
            if outcome.reworded:
                outcome = outcome.amending(await history.quoting(outcome.reworded))
            if outcome.changes:
                self.rate_limit.count(actor)
                await self._ceiling.require_room(listing, outcome)
                await self._store.commit(listing, outcome, until, interaction)
        return Played(listing, actor, outcome)

    async def begin_campaign(self, interaction: Interaction, game: str, name: str) -> Played:
        """Begin a campaign in this channel."""
        actor, empty = actor_of(interaction), Campaign.of(self._store.games[game])
        language = languages.nearest(interaction.locale.value)
        outcome = play(
            empty, actor, lambda table: found(table, name, language), now=discord.utils.utcnow(), die=self._die
        )
        self.rate_limit.count(actor)
        where = server_of(interaction), interaction.channel_id or 0
        return Played(
            await self._store.create(*where, outcome.campaign, outcome.entries, interaction.id), actor, outcome
        )
