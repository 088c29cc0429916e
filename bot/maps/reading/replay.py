"""A campaign's maps at each moment of its past, rebuilt from its log."""

from collections import deque
from collections.abc import Container, Iterator, Mapping

from bot.maps.reading.causes import drift, starts
from bot.maps.reading.reader import MapReader
from bot.maps.reading.subjects import Figure, Subject, of_hometown, subject_of
from bot.maps.reading.trail import Moment, Trail
from rules.campaign import Campaign, Key, Record
from rules.common.characters import Joined, StatusChanged
from rules.common.npcs import NpcAdded, NpcHidden, NpcRevealed
from rules.common.pictures import Picture
from rules.common.props import PropHidden, PropRemoved, PropRevealed
from rules.haunted.arrival import Built
from rules.haunted.satisfaction import SatisfactionChanged
from rules.haunted.sheet import Sheet
from rules.haunted.sheet_events import WoundChanged
from rules.lengths.length import Length
from rules.log import Event
from rules.people import Person
from rules.secrets import for_players
from rules.settings import settings_of
from rules.wastes.places import Place, PlaceAdded
from rules.wastes.state import Hometown, HometownAdded, HometownRemoved, Pace, Stranger


def replay(reader: MapReader, trail: Trail, stops: Container[int] = ()) -> Iterator[tuple[Moment, Campaign]]:
    """Yield the marks with these numbers, and the last, each with the players' view, which holds good until the next.

    The view has only what maps show, with today's names and pictures, and nobody who is hidden today. Secret entries
    are played too: an NPC stays out of sight while hidden, and must then appear with the numbers that the players
    first saw. Each distance stands at its start until it drifts, however late it was set up.
    """
    moves = deque(drift(trail.changes))
    # A pair that was set to what it already was no longer follows the usual start, which may have changed since.
    past = _Past(reader, trail.view, trail.paired | starts(trail.changes, moves))
    view = for_players(past.campaign)

    def catch_up(seq: int) -> None:
        latest: dict[Subject, Figure] = {}
        while moves and moves[0].entry.seq <= seq:
            change = moves.popleft().change
            latest[subject_of(change)] = change.new
        for subject, figure in latest.items():
            past.move(subject, figure)

    for mark in trail.marks:
        for event in mark.entry.events:
            catch_up(mark.entry.seq - 1)
            past.apply(event, secret=mark.entry.secret)
        if mark.entry.seq in stops or mark is trail.marks[-1]:
            catch_up(mark.entry.seq)
            yield mark, view


class _Past:
    def __init__(self, reader: MapReader, today: Campaign, began: Mapping[Subject, Figure]) -> None:
        self._reader, self._today, self._began = reader, today, began
        self._records: dict[str, dict[Key, Record]] = {}
        self.campaign = Campaign(today.game, self._records)
        for record in (settings_of(today), *today.all(Pace), *today.all(Stranger), *today.all(Picture)):
            self._put(record)
        for subject, figure in began.items():
            self.move(subject, figure)

    def move(self, subject: Subject, figure: Figure) -> None:
        if isinstance(figure, Length):
            if figure.amount:
                for kind in (Hometown, Place):
                    self._amend(kind, subject.hometown, distance=figure)
        else:
            self._put(self._reader.pair_record(subject, figure))

    def _put(self, record: Record) -> None:
        self._records.setdefault(record.kind, {})[record.key] = record

    def _drop(self, kind: type[Record], *key: int) -> None:
        self._records.get(kind.kind, {}).pop(key, None)

    def _amend(self, kind: type[Record], key: int, **changes: object) -> None:
        if record := self.campaign.find(kind, key):
            self._put(record.but(**changes))

    def _add_place(self, key: int, distance: Length | None, *, hidden: bool) -> None:
        if place := self._today.find(Place, key):
            self._put(place.but(hidden=hidden, removed=False))
            self.move(of_hometown(key), self._began.get(of_hometown(key), distance or place.distance))

    def apply(self, event: Event, *, secret: bool) -> None:
        match event:
            case Joined(pc=person) | NpcAdded(npc=person):
                found = self._today.get(Person, person)
                self._put(found.but(status="active", hidden=secret and found.npc))
            case NpcHidden() | NpcRevealed():
                self._amend(Person, event.npc, hidden=isinstance(event, NpcHidden))
            case StatusChanged():
                self._amend(Person, event.person, status=event.new)
            case HometownAdded() if event.distance.amount:
                added = Hometown(id=event.hometown, name=event.name, distance=event.distance)
                self._put((self._today.find(Hometown, event.hometown) or added).but(distance=event.distance))
                self.move(of_hometown(event.hometown), self._began.get(of_hometown(event.hometown), event.distance))
            case HometownRemoved():
                self._drop(Hometown, event.hometown)
            case PlaceAdded() if event.distance.amount:
                self._add_place(event.prop, event.distance, hidden=secret)
            case PropRevealed() if not self.campaign.find(Place, event.prop):  # A player's export begins here.
                self._add_place(event.prop, None, hidden=False)
            case PropHidden() | PropRevealed():
                self._amend(Place, event.prop, hidden=isinstance(event, PropHidden))
            case PropRemoved():
                self._drop(Place, event.prop)
            case Built():
                self._put(Sheet(id=event.pc, build=event.build))
            case SatisfactionChanged():
                self._amend(Sheet, event.pc, satisfaction=event.new)
            case WoundChanged(cleared=True):
                self._drop(type(event.wound), event.wound.id)
            case WoundChanged():
                self._put(event.wound)
