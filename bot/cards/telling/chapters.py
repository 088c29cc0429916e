"""Every session of a whole log, of which only a part is in memory at a time."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.cards.telling.story import Chapter, chapter_of
from rules.campaign import Campaign
from rules.log import Entry

ENTRIES_IN_A_PART = 2000
"""A session with more than this is read in parts, each of whole cards. So is a card, though play makes none so long."""


class Chapters:
    """Notes where each session's entries are in a log, and reads them when asked."""

    def __init__(self, view: Campaign, log: Sequence[Entry], *, adult: bool = False) -> None:
        self._view, self._log, self._adult = view, log, adult
        self._own: defaultdict[int, array[int]] = defaultdict(lambda: array("I"))
        self._cards: defaultdict[int, list[array[int]]] = defaultdict(list)
        self._last_read: tuple[list[int], int, Chapter] | None = None
        cards: dict[int, array[int]] = {}
        for nth, entry in enumerate(log):
            session, card = max(entry.session, 1), cards.get(entry.card)
            if card is None or len(card) == ENTRIES_IN_A_PART:
                card = cards[entry.card] = array("I")
            card.append(nth)
            self._own[session].append(nth)
            self._cards[session].append(card)
        self.numbers = sorted(self._own)

    def entries(self, session: int) -> Iterator[Entry]:
        """Yield a session's own entries."""
        return self._read(self._own[session])

    def parts(self, session: int) -> Iterator[Chapter]:
        """Yield a session's story. Any that people have played in one sitting is a single part."""
        places: list[int] = []
        for card in {card[0]: card for card in self._cards[session]}.values():
            if len(places) >= ENTRIES_IN_A_PART:
                yield self._part(session, sorted(places))
                places = []
            places += card
        yield self._part(session, sorted(places))

    def _part(self, session: int, places: list[int]) -> Chapter:
        if not self._last_read or self._last_read[:2] != (places, session):
            chapter = chapter_of(self._view, session, list(self._read(places)), adult=self._adult)
            self._last_read = places, session, chapter
        return self._last_read[2]

    def _read(self, places: Sequence[int]) -> Iterator[Entry]:
        """Yield the entries at some places in the log, fetching each unbroken run of them together."""
        for _, pairs in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
            run = [place for _, place in pairs]
            yield from self._log[run[0] : run[-1] + 1]
