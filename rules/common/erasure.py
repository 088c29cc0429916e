"""Erasing a user from a campaign and its log, and leaving a game that the others can go on with.

What they typed is replaced, and so is each copy of it: `rules.common.authors` says which texts those are. The game's
own words are nobody's, and lines and veils are anonymous, so both stay.
"""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, count

from rules.campaign import Campaign, Numbered, Record
from rules.common.admin import GmsChanged
from rules.common.authors import CAMPAIGN, Author, Authors
from rules.common.characters import change_status
from rules.common.pictures import erase_pictures
from rules.common.story import Passage, author_of
from rules.common.texts import Path, fingerprint, rewrite_texts
from rules.log import Entry
from rules.people import Person
from rules.settings import settings_of
from rules.spelling import fold
from rules.table import SCHEDULER, Table, play_aside
from rules.values import M, Model

_SHORTEST_ID = 15
"""Digits in the shortest Discord id. Anything shorter could be any number in someone else's text."""


@dataclass(frozen=True, slots=True)
class Forgotten:
    """A campaign without a user."""

    campaign: Campaign
    rewritten: Sequence[Entry]
    """The entries that changed, to go in place of those with the same numbers."""
    added: list[Entry]
    ends_undo: bool
    """Whether an undo could bring something of theirs back."""


def forget(
    campaign: Campaign,
    log: Sequence[Entry],
    user: str,
    *,
    spare_name: str,
    now: datetime,
    keep: Callable[[Iterable[Entry]], Sequence[Entry]] = list,
) -> Forgotten | None:
    """Erase a user, or return None if there is nothing of theirs. The campaign takes `spare_name` if they named it.

    `keep` collects the entries that change, which may be too many for memory.
    """
    pcs = {person.id for person in campaign.all(Person) if person.player == user}
    eraser = _Eraser(campaign, log, user, pcs, spare_name)
    changed = keep(new for entry in log if (new := eraser.entry(entry)) != entry)
    left, leaving = play_aside(campaign, SCHEDULER, lambda table: _leave(table, user, pcs), now=now)
    added = [eraser.entry(entry) for entry in leaving]
    after = Campaign.of(campaign.game, *map(eraser.record, left))
    if after == campaign and not changed:
        return None
    if ends_undo := bool(changed) or _undoable(after) != _undoable(campaign):
        after, tidying = play_aside(after, SCHEDULER, lambda table: _clear_up(table, eraser.placeholders), now=now)
        added += tidying
    return Forgotten(after, changed, added, ends_undo)


def _undoable(campaign: Campaign) -> list[Record]:
    return [record for record in campaign if record.undoable]


def _leave(table: Table, user: str, pcs: set[int]) -> None:
    for record in list(table.untracked):
        unfinished = isinstance(record, Numbered) and not record.portable  # A draft, or a roll that was queued.
        if unfinished and (record.people & pcs or user in _values(record, "user")):
            table.drop(record)
    erase_pictures(table, user, pcs)
    for pc in sorted(pcs):
        if (person := table.get(Person, pc)).living:
            change_status(table, person, "gone")
    if user in table.cover.gms:
        table.put(table.cover.but(gms=tuple(gm for gm in table.cover.gms if gm != user)))
        table.tell(GmsChanged(removed=user))


def _clear_up(table: Table, placeholders: Container[str]) -> None:
    """Take the placeholders out of whatever the table would otherwise have to play with."""
    settings = settings_of(table)
    if erased := [field for field, value in settings if isinstance(value, str) and value in placeholders]:
        table.put(settings.but(**{field: getattr(type(settings)(), field) for field in erased}))
    table.game.after_erasure(table, placeholders)


def _values(model: Model, wanted: str) -> set[str]:
    """Return every "text" or every "user" in a value."""
    found = set()

    def note(_path: Path, _field: str, kind: str, value: str) -> str:
        if kind == wanted:
            found.add(value)
        return value

    rewrite_texts(model, note)
    return found


class _Eraser:
    """Replaces a user's texts: first in each entry in turn, then in the records.

    Each gets a placeholder that no other text has, so names and list items stay distinct.
    """

    def __init__(self, campaign: Campaign, log: Sequence[Entry], user: str, pcs: set[int], spare_name: str) -> None:
        self._user, self._pcs, self._own_words = user, pcs, campaign.game.own_words
        self._authors = Authors(campaign.game, log, {person.id for person in campaign.all(Person) if person.npc})
        models = chain(campaign, (event for entry in log for event in entry.events))
        texts = chain([spare_name], (text for model in models for text in _values(model, "text")))
        self._taken = {fingerprint(fold(text)) for text in texts}
        self._numbered = (f"(erased {nth})" for nth in count(1))
        self._by_label, self._by_text = {CAMPAIGN: spare_name}, dict[str, str]()
        self._without_id: dict[str, str] = {}

    @property
    def placeholders(self) -> set[str]:
        return {*self._by_label.values(), *self._by_text.values()}

    def entry(self, entry: Entry) -> Entry:
        self._authors.begin(entry)
        events = tuple(self._erase(event, self._authors.in_event) for event in entry.events)
        if isinstance(events[0], Passage) and author_of(entry) == self._user:
            events = (events[0].erased(), *events[1:])
        if entry.user == self._user:
            return replace(entry, user="", events=events, why="")
        return replace(entry, events=events, why=self._remove_id(entry.why))

    def record(self, record: Record) -> Record:
        return self._erase(record, self._authors.in_record)

    def _erase(self, model: M, author_of: Callable[[Path, str, str], Author | None]) -> M:
        def rewrite(path: Path, field: str, kind: str, value: str) -> str:
            if kind == "user":
                return "" if value == self._user else value
            # An imported log may lack the entry that a text came from. It then goes with the PC that it is about.
            author = author_of(path, field, value) or Author(self._user if model.people & self._pcs else "")
            if author.user != self._user:
                return self._remove_id(value)
            return self._placeholder(value, self._authors.label(path, field) or author.label)

        return rewrite_texts(model, rewrite)

    def _placeholder(self, text: str, label: str) -> str:
        if label:
            if label not in self._by_label:
                self._by_label[label] = self._free(chain([label], (f"{label} ({nth})" for nth in count(2))))
            return self._by_label[label]
        if (key := fingerprint(text)) not in self._by_text and text not in self._own_words:
            self._by_text[key] = self._free(self._numbered)
        return self._by_text.get(key, text)

    def _remove_id(self, text: str) -> str:
        if len(self._user) >= _SHORTEST_ID and self._user in text and text not in self._without_id:
            plain = re.sub(f"<@!?{self._user}>|{self._user}", "someone", text)
            self._without_id[text] = self._free(chain([plain], (f"{plain} ({nth})" for nth in count(2))))
        return self._without_id.get(text, text)

    def _free(self, candidates: Iterable[str]) -> str:
        found = next(each for each in candidates if fingerprint(fold(each)) not in self._taken)
        self._taken.add(fingerprint(fold(found)))
        return found
