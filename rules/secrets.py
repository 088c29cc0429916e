"""The one place where secrets are removed: a campaign and its log as a given reader may see them."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace

from rules.campaign import Campaign, PrivateThread, R, Record
from rules.log import Entry
from rules.people import Person
from rules.props import named_by, names_hidden
from rules.settings import settings_of
from rules.values import M, Model
from rules.words import ANONYMOUS, WITHHELD, Stamp, Words, has_private, reworded


class PlayersView(Campaign):
    """A campaign in which hidden NPCs, places and clocks, all that is about them, and the GM's notes do not exist.

    The words of a private thread are withheld too, unless the view is shown `here` in that thread, or its `reader` has
    acted there. That goes for every copy of them, wherever it is.
    """

    def __init__(self, campaign: Campaign, reader: str = "", here: str = "") -> None:
        super().__init__(campaign.game, campaign.records)
        self.reader, self.here = reader, here

    def hears(self, thread: str) -> bool:
        """Whether the words of a private thread may be shown."""
        if thread == self.here:
            return True
        found = super().find(PrivateThread, int(thread))
        return bool(found and self.reader and self.reader in found.members)

    @property
    def hears_any(self) -> bool:
        """Whether it shows the words of some private thread, and so more than all the players know."""
        threads = Campaign(self.game, self.records).all(PrivateThread)
        return any(self.hears(thread.channel) for thread in threads)

    def heard(self, words: Words) -> Words:
        """Return a text, or what stands for it if it may not be shown."""
        if words.stamp.thread and not self.hears(words.stamp.thread):
            return Words(WITHHELD, Stamp(words.stamp.id, ANONYMOUS, words.stamp.thread))
        return words

    def _shows(self, record: Record) -> bool:
        if type(record) is Person:  # The same test made short, since a card makes it for each name.
            return not record.hidden
        return not (record.secret or names_hidden(self, record))

    def _screened(self, records: Iterable[R]) -> list[R]:
        return [reworded(each, self.heard) if has_private(each) else each for each in records if self._shows(each)]

    def find(self, kind: type[R], *key: int) -> R | None:
        record = super().find(kind, *key)
        if not (record and self._shows(record)):
            return None
        return reworded(record, self.heard) if has_private(record) else record


def for_players(campaign: Campaign, here: str = "") -> Campaign:
    """Return the campaign as the players know it. Anything public is drawn from this, whoever asked."""
    if isinstance(campaign, PlayersView) and not (campaign.reader or here):
        return campaign
    return PlayersView(campaign, here=here)


def for_reader(campaign: Campaign, user: str, here: str = "") -> Campaign:
    """Return the campaign whole for a GM, and as one player knows it for anyone else."""
    whole = Campaign(campaign.game, campaign.records)
    return whole if user in whole.cover.gms else PlayersView(campaign, user, here)


def for_all_ages(view: Campaign) -> Campaign:
    """Return a view with every age-restricted setting off, so that no sheet or list names what they allow."""
    settings, copied = settings_of(view), copy(view)
    copied.records = {**view.records, settings.kind: {settings.key: settings.for_all_ages()}}
    return copied


def knows_of(view: Campaign, value: Model) -> bool:
    """Whether a view has every person, place and clock that a value is about."""
    hiding = isinstance(view, PlayersView)
    return all(each and not (hiding and each.hidden) for each in named_by(view, value))


def as_heard(view: Campaign, value: M) -> M:
    """Return a value that did not come from a view, without the words that the view withholds."""
    return reworded(value, view.heard) if isinstance(view, PlayersView) else value


def readable(view: Campaign, entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries that go with a view.

    What was done in secret stays secret after a reveal. Hiding someone also hides their past, and the reasons given
    for it, but not what those actions did to anyone else.
    """
    return list(each_readable(view, entries))


def each_readable(view: Campaign, entries: Iterable[Entry]) -> Iterator[Entry]:
    """Yield what `readable` returns, for a log that is too long to hold."""
    return (shown for entry in entries if (shown := as_read(view, entry)))


def as_read(view: Campaign, entry: Entry) -> Entry | None:
    """Return what `readable` makes of one entry: the entry itself, if nothing in it is kept back."""
    if not isinstance(view, PlayersView):
        return entry
    unheard = entry.private and not view.hears(entry.channel)
    events = tuple(event for event in entry.events if knows_of(view, event) and not (unheard and event.only_words))
    if entry.secret or not events:
        return None
    if unheard or len(events) < len(entry.events):
        entry = replace(entry, events=events, why="")
    return entry.reworded(view.heard) if has_private((entry.why, *entry.events)) else entry
