"""Erasing a user from a campaign and its log, and leaving a game that the others can go on with.

A text belongs to whoever first typed it: the user of the first log entry that holds it. It is replaced wherever it
has been copied since. The game's own words are nobody's, and lines and veils are anonymous, so both stay.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, count

from rules.campaign import Campaign, Numbered, Record
from rules.common.admin import GmsChanged
from rules.common.characters import Joined, change_status
from rules.common.safety import Safety
from rules.log import Changed, Entry, Event, What
from rules.names import fold
from rules.people import Person
from rules.settings import Settings
from rules.table import CLOCK, Table, play_aside
from rules.values import Model, rewritten

_STOCK = frozenset({What.ENDING, What.NEXT_START, What.SESSION_NUMBER, What.STATS, What.STRONGER_STAT})
"""The changes that the bot words itself, though in the same fields as typed text."""
_SHORTEST_ID = 15
"""Digits in the shortest Discord id. Anything shorter could be any number in someone else's text."""


class Pasted(Numbered):
    """A table's own words in place of the game's. Erasing any drops it whole, so nobody plays with "(erased)"."""


@dataclass(frozen=True, slots=True)
class Forgotten:
    """A campaign without a user."""

    campaign: Campaign
    rewritten: list[Entry]
    """The entries that changed, to go in place of those with the same numbers."""
    added: list[Entry]
    ends_undo: bool
    """Whether an undo could bring something of theirs back."""


@dataclass(frozen=True, slots=True)
class _Traces:
    """The typed texts in a value, in order, and the users that it names."""

    texts: list[str]
    users: set[str]


def forget(campaign: Campaign, log: Sequence[Entry], user: str, *, spare_name: str, now: datetime) -> Forgotten | None:
    """Erase a user, or return None if there is nothing of theirs. The campaign takes `spare_name` if they named it."""
    pcs = {person.id for person in campaign.all(Person) if person.player == user}
    told = [_traces((each for each in entry.events if not _is_stock(campaign, each)), entry.why) for entry in log]
    eraser = _Eraser(campaign, user, pcs, _typists(campaign, log, told, user, pcs), spare_name)
    left, added = play_aside(campaign, CLOCK, lambda table: _leave(table, user, pcs), now=now)
    after = Campaign.of(campaign.game, *filter(None, map(eraser.record, left)))
    changed = [
        eraser.entry(entry)
        for entry, traces in zip(log, told, strict=True)
        if entry.user == user or eraser.touches(traces) or any(_joining(event) in pcs for event in entry.events)
    ]
    if after == campaign and not changed:
        return None
    was, left_over = ([record for record in state if record.undoable] for state in (campaign, after))
    return Forgotten(after, changed, list(map(eraser.entry, added)), ends_undo=bool(changed) or was != left_over)


def _leave(table: Table, user: str, pcs: set[int]) -> None:
    for record in list(table.untracked):
        unfinished = isinstance(record, Numbered) and not record.portable  # A draft, or a roll that was queued.
        if unfinished and (record.people & pcs or user in _traces([record]).users):
            table.drop(record)
    for pc in sorted(pcs):
        if (person := table.get(Person, pc)).living:
            change_status(table, person, "gone")
    if user in table.cover.gms:
        table.put(table.cover.but(gms=tuple(gm for gm in table.cover.gms if gm != user)))
        table.tell(GmsChanged(removed=user))


def _is_stock(campaign: Campaign, event: Event) -> bool:
    """Whether an event's texts are only the bot's words for a switch, a number or a stat."""
    if not isinstance(event, Changed):
        return False
    setting = campaign.game.settings.model_fields.get(event.what.replace("-", "_"))
    return setting.annotation in (bool, int) if setting else event.what in _STOCK


def _traces(models: Iterable[Model], why: str = "") -> _Traces:
    traces = _Traces([why] if why else [], set())

    def note(kind: str, value: str) -> str:
        (traces.texts.append if kind == "text" else traces.users.add)(value)
        return value

    for model in models:
        rewritten(model, note)
    return traces


def _typists(
    campaign: Campaign, log: Sequence[Entry], told: Sequence[_Traces], user: str, pcs: set[int]
) -> dict[str, str]:
    """Return who typed each text. One that the log lacks, as an imported log may, goes with the record it is in."""
    typists: dict[str, str] = {}
    for entry, traces in zip(log, told, strict=True):
        for text in traces.texts:
            typists.setdefault(text, entry.user)
    for record in campaign:
        traces = _traces([record])
        for text in traces.texts:
            typists.setdefault(text, user if user in traces.users or record.people & pcs else "")
    return typists


def _joining(event: Event) -> int:
    return event.pc if isinstance(event, Joined) else 0


class _Eraser:
    """Gives each of a user's texts one stand-in that no other text has, so names and list items stay distinct."""

    def __init__(self, campaign: Campaign, user: str, pcs: set[int], typists: dict[str, str], spare_name: str) -> None:
        self._campaign, self._user = campaign, user
        self._taken = {fold(text) for text in (*typists, spare_name)}
        own_words, numbered = campaign.game.own_words, (f"(erased {nth})" for nth in count(1))
        theirs = [text for text, by in typists.items() if by == user and text not in own_words]
        self._new = {text: self._free(numbered) for text in theirs}
        self._names = {
            person.id: self._numbered(person)
            for person in campaign.all(Person)
            if person.id in pcs or person.name in self._new
        }
        called = {campaign.get(Person, person).name: name for person, name in self._names.items()}
        self._new |= {old: new for old, new in (*called.items(), (campaign.cover.name, spare_name)) if old in self._new}
        self._theirs = set(self._new)
        for text in typists:
            if len(user) >= _SHORTEST_ID and user in text and text not in self._new:
                self._new[text] = self._free(chain([re.sub(f"<@!?{user}>|{user}", "someone", text)], numbered))

    def _numbered(self, person: Person) -> str:
        name = f"{'NPC' if person.npc else 'PC'} {person.id}"
        return self._free(chain([name], (f"{name} ({nth})" for nth in count(2))))

    def _free(self, candidates: Iterable[str]) -> str:
        found = next(each for each in candidates if fold(each) not in self._taken)
        self._taken.add(fold(found))
        return found

    def _rewrite(self, kind: str, value: str) -> str:
        return self._new.get(value, value) if kind == "text" else "" if value == self._user else value

    def touches(self, traces: _Traces) -> bool:
        return self._user in traces.users or any(text in self._new for text in traces.texts)

    def record(self, record: Record) -> Record | None:
        if isinstance(record, Pasted) and not self._theirs.isdisjoint(_traces([record]).texts):
            return None
        if isinstance(record, Settings):
            theirs = [field for field, value in record if isinstance(value, str) and value in self._theirs]
            record = record.but(**{field: getattr(type(record)(), field) for field in theirs})
        if isinstance(record, Safety):  # A line stays even if they used the same words elsewhere.
            return rewritten(record, lambda kind, text: self._rewrite(kind, text) if self._user in text else text)
        record = rewritten(record, self._rewrite)
        if isinstance(record, Person) and record.id in self._names:
            return record.but(name=self._names[record.id])
        return record

    def entry(self, entry: Entry) -> Entry:
        events = (each if _is_stock(self._campaign, each) else rewritten(each, self._rewrite) for each in entry.events)
        named = (each.but(name=self._names[pc]) if (pc := _joining(each)) in self._names else each for each in events)
        mine = entry.user == self._user
        why = "" if mine or entry.why in self._theirs else self._rewrite("text", entry.why)
        return replace(entry, user="" if mine else entry.user, events=tuple(named), why=why)
