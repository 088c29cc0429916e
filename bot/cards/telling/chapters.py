"""Every session of a whole log, of which only a part is in memory at a time."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.cards.telling.story import Chapter, chapter_from
from bot.maps.reading.causes import Cause, Caused, Classifier
from bot.maps.reading.subjects import changes_in
from rules.campaign import Campaign
from rules.haunted.distances import CountChanged
from rules.log import Entry
from rules.secrets import as_read, knows_of

ENTRIES_IN_A_PART = 2000
"""A session with more than this is read in parts, each of whole cards. So is a card, though play makes none so long."""


class Chapters:
    """Notes where each session's entries are in a log, and reads them when asked."""

    def __init__(self, view: Campaign, log: Sequence[Entry], *, adult: bool = False) -> None:
        self._view, self._log, self._adult = view, log, adult
        self._own: defaultdict[int, array[int]] = defaultdict(lambda: array("I"))
        self._cards: defaultdict[int, list[array[int]]] = defaultdict(list)
        self._causes: dict[int, list[Cause]] = {}
        """Of each entry with a change that was not play."""
        self._set_up: list[Caused] = []
        self._last_read: tuple[list[int], int, Chapter] | None = None
        classifier, cards = Classifier(view), dict[int, "array[int]"]()
        for nth, entry in enumerate(log):
            session, card = max(entry.session, 1), cards.get(entry.card)
            if card is None or len(card) == ENTRIES_IN_A_PART:
                card = cards[entry.card] = array("I")
            card.append(nth)
            self._own[session].append(nth)
            self._cards[session].append(card)
            if not entry.undone:
                self._note_causes(entry, [caused.cause for caused, _ in classifier.read(entry)])
        self.numbers = sorted(self._own)

    def _note_causes(self, entry: Entry, causes: list[Cause]) -> None:
        if any(cause is not Cause.PLAY for cause in causes):
            self._causes[entry.seq] = causes
        if Cause.SET_UP in causes:
            counts = (each for each in self._caused(entry) if isinstance(each.change, CountChanged))
            self._set_up += [each for each in counts if each.cause is Cause.SET_UP]

    def _caused(self, entry: Entry) -> list[Caused]:
        changes = [change for change in changes_in(entry) if change.old != change.new]
        if entry.undone or not changes or not (shown := as_read(self._view, entry)):
            return []
        pairs = zip(changes, self._causes.get(entry.seq, [Cause.PLAY] * len(changes)), strict=True)
        return [Caused(shown, change, cause) for change, cause in pairs if knows_of(self._view, change)]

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
            entries = list(self._read(places))
            own = [entry for entry in entries if max(entry.session, 1) == session]
            caused = [each for entry in own for each in self._caused(entry)]
            end = session, own[-1].seq
            later = [each for each in self._set_up if (max(each.entry.session, 1), each.entry.seq) > end]
            chapter = chapter_from(self._view, session, entries, [*caused, *later], adult=self._adult)
            self._last_read = places, session, chapter
        return self._last_read[2]

    def _read(self, places: Sequence[int]) -> Iterator[Entry]:
        """Yield the entries at some places in the log, fetching each unbroken run of them together."""
        for _, pairs in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
            run = [place for _, place in pairs]
            yield from self._log[run[0] : run[-1] + 1]
