"""A campaign's maps at each moment of its past, rebuilt from its log."""

from collections.abc import Iterator, Sequence

from rules.campaign import Campaign, Key, Record
from rules.common.characters import Joined, StatusChanged
from rules.common.npcs import NpcAdded, NpcHidden, NpcRevealed
from rules.haunted.arrival import Built
from rules.haunted.distances import CountChanged, Distance, Gap
from rules.haunted.holdings import WoundChanged
from rules.haunted.satisfaction import SatisfactionChanged
from rules.haunted.sheet import Sheet
from rules.log import Entry, Event
from rules.people import Person
from rules.secrets import for_players
from rules.settings import settings_of
from rules.wastes.state import (
    Hometown,
    HometownAdded,
    HometownMoved,
    HometownRemoved,
    Pair,
    PairMoved,
    Stranger,
    StrangerPlaced,
)

MAPPED = (
    *(Joined, StatusChanged, NpcAdded, NpcRevealed, StrangerPlaced, PairMoved),
    *(HometownAdded, HometownMoved, HometownRemoved, CountChanged, SatisfactionChanged, WoundChanged),
)
"""The events that can change a map."""

_MOST_HELD = 100_000
"""Far beyond any play. An imported log may claim a count that would not fit in memory."""


def replay(view: Campaign, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Campaign]]:
    """Yield each standing entry with the players' view just after it, which holds good only until the next.

    The view has only what maps show, under today's names, and nobody who is hidden today. Secret entries are played
    too: an NPC stays out of sight while hidden, and must then appear with the numbers that the players first saw.
    """
    view = for_players(view)
    known = {person.id for person in view.all(Person)}
    past = _Past(view)
    for entry in entries:
        if not entry.undone:
            for event in entry.events:
                if isinstance(event, (*MAPPED, NpcHidden, Built)) and event.people <= known:
                    past.apply(event, secret=entry.secret)
            yield entry, for_players(past.campaign)


class _Past:
    def __init__(self, today: Campaign) -> None:
        self._today = today
        self._records: dict[str, dict[Key, Record]] = {}
        self.campaign = Campaign(today.game, self._records)
        self._put(settings_of(today))

    def _put(self, record: Record) -> None:
        self._records.setdefault(record.kind, {})[record.key] = record

    def _drop(self, kind: type[Record], *key: int) -> None:
        self._records.get(kind.kind, {}).pop(key, None)

    def _amend(self, kind: type[Record], key: int, **changes: object) -> None:
        if record := self.campaign.find(kind, key):
            self._put(record.but(**changes))

    def apply(self, event: Event, *, secret: bool) -> None:
        match event:
            case Joined(pc=person) | NpcAdded(npc=person):
                found = self._today.get(Person, person)
                self._put(found.but(status="active", hidden=secret and found.npc))
            case NpcHidden() | NpcRevealed():
                self._amend(Person, event.npc, hidden=isinstance(event, NpcHidden))
            case StatusChanged():
                self._amend(Person, event.person, status=event.new)
            case StrangerPlaced():
                self._put(Stranger(id=event.npc, distance=event.new))
            case PairMoved():
                first, second = sorted((event.first, event.second))
                self._put(Pair(first=first, second=second, distance=event.new))
            case HometownAdded(distance=distance) | HometownMoved(new=distance) if distance.amount:
                name = (self._today.find(Hometown, event.hometown) or event).name
                self._put(Hometown(id=event.hometown, name=name, distance=distance))
            case HometownRemoved():
                self._drop(Hometown, event.hometown)
            case Built():
                self._put(Sheet(id=event.pc, build=event.build))
            case SatisfactionChanged():
                self._amend(Sheet, event.pc, satisfaction=event.new)
            case CountChanged():
                held = (Distance(id=0),) * min(event.new, _MOST_HELD)
                self._put(Gap.model_construct(holder=event.holder, about=event.about, distances=held))
            case WoundChanged(cleared=True):
                self._drop(type(event.wound), event.wound.id)
            case WoundChanged():
                self._put(event.wound)
