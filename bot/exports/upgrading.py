"""Putting an export of version 1 or 2 through `bot.upgrade` as it is read."""

from collections.abc import Iterable
from typing import Any

from bot.store.logs import ScratchLog
from bot.upgrade import Reshaper, Upgrade, names_the_adult_move
from rules.campaign import Campaign
from rules.log import Entry


class OldFile:
    """What has to be remembered of such a file until all of it has been read."""

    def __init__(self, records: Iterable[Any], version: int) -> None:
        self._reshaper = Reshaper(records)
        self.record = self._reshaper.record
        self._version, self._undone, self._adult_cards = version, set[int](), set[int]()

    def events(self, bare: Entry, events: list[Any]) -> list[Any]:
        """Return an entry's events in today's shape."""
        if bare.undone:
            self._undone.add(bare.seq)
        if self._version == 1 and names_the_adult_move(events):
            self._adult_cards.add(bare.card)
        return self._reshaper.events(events, bare)

    def finish(self, campaign: Campaign, scratch: ScratchLog) -> Campaign:
        """Upgrade the log where it is, and return the state."""
        upgrade = Upgrade(campaign, self._undone)
        scratch.mark_adult(self._adult_cards)
        scratch.rewrite(campaign.game, upgrade.entry)
        return upgrade.state()
