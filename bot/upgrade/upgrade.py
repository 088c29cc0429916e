"""Filling in what an old log did not say: what each user was at the table, and why each distance was set."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from bot.upgrade.authors import Authors
from rules.campaign import Campaign, Counters, Record, Session
from rules.common.admin import Founded, GmsChanged
from rules.common.characters import Joined, Passed, Switched
from rules.common.distances import Cause, DistanceChanged, DistanceKey, Drift, first_drift
from rules.common.epilogue import EndingCalled, recollections
from rules.common.npcs import NpcAdded
from rules.common.props import PropAdded
from rules.common.rolls import OpenRoll
from rules.common.sessions import Ending, SessionStarted
from rules.haunted.distances import CountChanged
from rules.haunted.moves import Consented, MoveMade
from rules.haunted.open_rolls import Helped
from rules.haunted.roll import MoveRolled
from rules.haunted.sheet_events import DeepWorkSet
from rules.log import Entry, Event, Mend, Undone
from rules.people import Person
from rules.schedule.plan import ScheduleChanged
from rules.secrets import knows_of
from rules.wastes.evening import EVENING, FITS, PaceSet
from rules.wastes.places import PlaceMoved
from rules.wastes.roll import SpaceRolled
from rules.wastes.state import HometownAdded, Pace

_TO_ANSWER = 3
"""Seconds from an action to its card, at the most."""
_IMPORTED = "Imported from a file."
_NEVER_CORRECTIONS = (Founded, Joined, SessionStarted, EndingCalled, Undone, DeepWorkSet, Consented)


def backup_time(latest_entry: str | None, modified: float) -> float:
    """Return a safe time for a backup that does not say when it was taken. Copying a file moves `modified`."""
    return min(modified, datetime.fromisoformat(latest_entry).timestamp() + _TO_ANSWER) if latest_entry else 0


class Upgrade:
    """Upgrades one campaign that has been reshaped. Give it every entry in order, and then ask for the state."""

    def __init__(self, campaign: Campaign, undone: Iterable[int]) -> None:
        """`undone` are the numbers of the entries that were taken back."""
        self._campaign, self._authors = campaign, Authors(campaign, undone)
        self._gms: set[str] = set()
        self._pcs: defaultdict[str, list[int]] = defaultdict(list)
        """Each user's, the current one last."""
        self._have_played: set[int] = set()
        self._unrolled: set[int] = set()
        """The people, Hometowns and places that have come since the last roll."""
        self._drift: dict[DistanceKey, Drift] = {}
        self._rolls = self._ending = 0
        self._memorable: list[Entry] = []
        self._rolled, self._session = False, campaign.one(Session).card

    def entry(self, entry: Entry) -> Entry:
        if entry.why == _IMPORTED and isinstance(last := entry.events[-1], GmsChanged):
            entry = replace(entry, events=(*entry.events[:-1], last.but(by_import=True)), why="")
        entry = self._seated(entry)
        events = tuple(self._follow(entry, event) for event in entry.events)
        corrects = entry.correction or self._corrects(entry)
        entry, game = self._authors.entry(replace(entry, events=events, correction=corrects)), self._campaign.game
        if any(map(game.recollect, entry.events)):
            self._memorable.append(entry)
        if isinstance(ending := entry.events[0], EndingCalled):
            return replace(entry, events=(ending.but(recalled=recollections(game, self._memorable)), *entry.events[1:]))
        return entry

    def state(self) -> Campaign:
        records = [self._authors.record(each) for each in self._campaign]
        counters = self._campaign.one(Counters)
        rolled = max(min(self._unrolled, default=counters.id + 1) - 1, 0) if self._rolled else 0
        drift = (each for each in self._drift.values() if knows_of(self._campaign, each))
        counters = counters.but(stamp=self._authors.last_id, rolled=rolled, rolls=self._rolls)
        return Campaign.of(self._campaign.game, *map(self._completed, records), *drift, counters)

    def _completed(self, record: Record) -> Record:
        if isinstance(record, Pace) and record.pcs in FITS:
            return record.but(apart=FITS[record.pcs].ending, rolls=EVENING)
        return record.but(card=self._ending) if isinstance(record, Ending) and record.called else record

    def _seated(self, entry: Entry) -> Entry:
        """Return an entry with what its user was then, and note who is what after it."""
        user, was_gm, had = entry.user, entry.user in self._gms, list(self._pcs[entry.user])
        for event in entry.events:
            match event:
                case Founded():
                    self._gms.add(user)
                case GmsChanged():
                    self._gms = (self._gms | {event.added}) - {event.removed}
                case Joined(pc=pc) | Switched(pc=pc) if not entry.undone:
                    self._pcs[user].append(pc)
                case Passed() if not entry.undone:
                    self._pcs[event.old] = [each for each in self._pcs[event.old] if each != event.pc]
                    self._pcs[event.new].insert(0, event.pc)
        if not user:
            by_schedule = isinstance(first := entry.events[0], ScheduleChanged) or getattr(first, "automatic", False)
            return replace(entry, made_as="schedule" if by_schedule else "")
        if was_gm or user in self._gms:
            return replace(entry, made_as="gm")
        pc = next((each for each in reversed(self._pcs[user] or had) if self._campaign.find(Person, each)), 0)
        return replace(entry, made_as="player" if pc else "", own_pc=pc)

    def _corrects(self, entry: Entry) -> bool:
        """Spot a correction that 1.0.0 logged unmarked: a GM changed a player's PC, and did not act for them."""
        if entry.channel or entry.acted_for or entry.made_as != "gm":
            return False
        people = [self._campaign.find(Person, each) for each in entry.people]
        about_others = people and all(each and not each.npc and each.player != entry.user for each in people)
        return bool(about_others) and not isinstance(entry.events[0], _NEVER_CORRECTIONS)

    def _follow(self, entry: Entry, event: Event) -> Event:
        """Return an event with its true cause, if it has one, and note what it means for those to come."""
        if isinstance(event, DistanceChanged):
            event = event.but(cause=self._cause_of(entry, event))
        elif isinstance(event, Mend) and len(people := event.people) == 1:
            event = event.but(set_up=not self._rolled or people <= self._unrolled)
        match event:
            case _ if entry.undone:
                pass
            case Joined(pc=new) | NpcAdded(npc=new) | HometownAdded(hometown=new) | PropAdded(prop=new):
                self._unrolled.add(new)
            case SpaceRolled(roll=OpenRoll(pc=pc)) | MoveRolled(roll=OpenRoll(pc=pc)) | Helped(helper=pc):
                self._rolled, self._unrolled, self._rolls = True, set(), self._rolls + 1
                self._have_played.add(pc)
            case EndingCalled():
                self._ending = entry.card
            case MoveMade():
                self._have_played.add(event.call.pc)
            case SessionStarted():
                self._drift = {key: each.but(before=None) for key, each in self._drift.items()}
            case DistanceChanged(key=key) if event.is_drift and not entry.secret:
                drift = self._drift.get(key) or first_drift(event)
                moved = event.cause != "time-jump" and drift.before is None
                self._drift[key] = drift.but(session=self._session, before=event.old) if moved else drift
        return event

    def _cause_of(self, entry: Entry, change: DistanceChanged) -> Cause:
        kinds, moved = set(map(type, entry.events)), change.key in self._drift
        if change.cause == "correction":
            unmarked = not entry.channel and entry.made_as == "gm" and not entry.acted_for
            if entry.correction or isinstance(change, PlaceMoved | CountChanged) or (unmarked and PaceSet not in kinds):
                rolled = self._rolled and not entry.secret and self._unrolled.isdisjoint(change.key)
                return "correction" if moved or rolled else "set-up"
        elif change.cause != "set-up":
            return change.cause
        # In 1.0.0, a Distance that a move let its player place looks like the second one of set-up.
        placed = not entry.channel and kinds == {CountChanged} and change.key.one in self._have_played
        return "play" if moved or placed else "set-up"
