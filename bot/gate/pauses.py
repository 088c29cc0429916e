"""A pause holds from the moment that it is asked for, even while the database can save nothing."""

import discord

from bot.store import Listing, Store
from bot.store.database import Busy, Unavailable, deadline
from rules.campaign import Campaign
from rules.common.safety import pause
from rules.dice import Die
from rules.refusal import Refusal
from rules.table import SCHEDULER, Outcome, play


class Pauses:
    """The pauses that are not saved yet. No other action in such a campaign is played until its pause is saved."""

    def __init__(self, store: Store, die: Die) -> None:
        self._store, self._die = store, die
        self._unsaved: set[int] = set()

    def begin(self, listing: Listing) -> None:
        """Pause a campaign now."""
        self._unsaved.add(listing.id)

    def shown_in(self, listing: Listing, campaign: Campaign) -> Campaign:
        """Return a campaign as it will be once its pause, if it has one, is saved."""
        return self._paused(campaign).campaign if listing.id in self._unsaved else campaign

    async def load(self, listing: Listing, until: float) -> Campaign:
        """Return a campaign whose lock the caller holds, having first saved its pause."""
        campaign = await self._store.load(listing)
        if listing.id not in self._unsaved:
            return campaign
        outcome = self._paused(campaign)
        if outcome.changes:
            await self._store.commit(listing, outcome, until)
        self._unsaved.discard(listing.id)
        return outcome.campaign

    async def try_saving(self, listing: Listing) -> bool:
        """Save a campaign's pause, and return whether to try again because the database was busy."""
        until = deadline()
        try:
            if listing.id in self._unsaved:
                async with self._store.locked(listing, until):
                    await self.load(listing, until)
        except Unavailable as trouble:  # After a fault of the disk, the campaign's next action tries again.
            return isinstance(trouble, Busy)
        except Refusal:  # The campaign has been deleted.
            self._unsaved.discard(listing.id)
        return False

    def _paused(self, campaign: Campaign) -> Outcome:
        return play(campaign, SCHEDULER, pause, now=discord.utils.utcnow(), die=self._die)
