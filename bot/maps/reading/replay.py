"""A campaign's maps at each moment of its past, rebuilt from its log."""

from collections import deque
from collections.abc import Container, Iterator

from bot.maps.reading.past import Past
from bot.maps.reading.reader import MapReader
from bot.past.trail import Moment, Trail
from rules.campaign import Campaign
from rules.common.characters import Joined, StatusChanged
from rules.common.distances import DistanceKey, Figure
from rules.common.npcs import MadeClose, NpcAdded, NpcHidden, NpcRevealed
from rules.common.pictures import Picture
from rules.common.props import PropHidden, PropRemoved, PropRevealed
from rules.log import Event
from rules.people import Closeness, Person
from rules.props import Prop
from rules.secrets import for_players
from rules.settings import settings_of


def replay(reader: MapReader, trail: Trail, stops: Container[int] = ()) -> Iterator[tuple[Moment, Campaign]]:
    """Yield the moments with these numbers, and the last, each with the players' view, which holds until the next.

    The view has only what maps show, with today's names and pictures, and nobody who is hidden today. Secret entries
    are played too: an NPC stays out of sight while hidden, and must then appear with the numbers that the players
    first saw. Each distance stands at its start until it drifts, however late it was set up.
    """
    today, drift = trail.view, deque(trail.drift)
    past = Past(today, trail.starts)
    for record in (settings_of(today), *today.all(Picture), *reader.constants(today)):
        past.put(record)
    for key, figure in trail.starts.items():
        reader.move(past, key, figure)

    def catch_up(seq: int) -> None:
        latest: dict[DistanceKey, Figure] = {}
        while drift and drift[0].seq <= seq:
            change = drift.popleft()
            latest[change.key] = change.new
        for key, figure in latest.items():
            reader.move(past, key, figure)

    for moment in trail.moments:
        for event in moment.events:
            catch_up(moment.seq - 1)
            _apply(past, event, secret=moment.secret)
            reader.replay(past, event, secret=moment.secret)
        if moment.seq in stops or moment is trail.moments[-1]:
            catch_up(moment.seq)
            yield moment, for_players(past)


def _apply(past: Past, event: Event, *, secret: bool) -> None:
    match event:
        case Joined(pc=person) | NpcAdded(npc=person):
            found = past.today.get(Person, person)
            past.put(found.but(status="active", hidden=secret and found.npc))
        case NpcRevealed() if not past.find(Person, event.npc):  # A player's export has no adding.
            past.put(past.today.get(Person, event.npc).but(status="active", hidden=False))
        case NpcHidden() | NpcRevealed():
            past.amend(Person, event.npc, hidden=isinstance(event, NpcHidden))
        case MadeClose():
            past.put(Closeness(pc=event.pc, npc=event.npc))
        case StatusChanged():
            past.amend(Person, event.person, status=event.new)
        case PropHidden() | PropRevealed():
            past.amend(Prop, event.prop, hidden=isinstance(event, PropHidden))
        case PropRemoved():
            past.drop(Prop, event.prop)
