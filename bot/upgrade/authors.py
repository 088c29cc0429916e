"""Stamping old texts: each goes to whoever typed it in that slot, and so does each copy of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from hashlib import blake2b
from typing import cast

from bot.upgrade.origins import THIS_ENTRY, Lineage, Origin, Slot, origin_of
from rules.campaign import Campaign, Record, Unfinished
from rules.common.admin import Founded
from rules.common.characters import Joined
from rules.common.npcs import NpcAdded
from rules.common.story import Passage
from rules.haunted.homebrew.records import Homebrew, HomebrewSaved
from rules.haunted.rulebook import AnyEntry
from rules.log import Entry, Undone
from rules.people import Person
from rules.values import Model, V
from rules.words import ANONYMOUS, GAME, UNKNOWN, WITHHELD, Stamp, Words, texts_in

_PLACEHOLDER = re.compile(r"\(erased \d+\)")
_OWN_WORDS = {
    *("days", "weeks", "months", "years", "Aimed at", "What comes next"),
    *("Nobody is here", "Choose again", "Following their guidance"),
}
"""Those of the games' own texts that are not in their data."""

Find = Callable[[Lineage, str, Words], Stamp | None]


class Authors:
    """Stamps a campaign. Give it every entry in order, and then the records."""

    def __init__(self, campaign: Campaign, undone: Iterable[int]) -> None:
        self._campaign, self._own_words = campaign, {*_OWN_WORDS, *texts_in(campaign.game.rulebook)}
        self._held: defaultdict[Slot, dict[bytes, list[Stamp]]] = defaultdict(dict)
        self._matched: Counter[tuple[Slot, bytes]] = Counter()
        self._to_undo: dict[int, list[tuple[Slot, bytes, Stamp, bool]]] = {seq: [] for seq in undone}
        self._released: defaultdict[Slot, dict[bytes, Stamp]] = defaultdict(dict)
        self._kept: defaultdict[Slot, set[bytes]] = defaultdict(set)
        self._wordings: dict[int, tuple[AnyEntry, bool]] = {}
        self._user, self._thread, self._seq, self.last_id = "", "", 0, 0

    def entry(self, entry: Entry) -> Entry:
        self._begin(entry)
        events = tuple(self._stamped(event, self._in_event, ()) for event in entry.events)
        for saved in (event.entry for event in events if isinstance(event, HomebrewSaved)):
            self._wordings[saved.version] = saved, not entry.user
        return replace(entry, events=events, why=entry.why and Words(entry.why, self._fresh(entry.user, self._thread)))

    def record(self, record: Record) -> Record:
        if isinstance(record, Homebrew) and record.id in self._wordings:
            # A forgotten user's homebrew was erased only from the log, if it had been undone.
            saved, forgotten = self._wordings[record.id]
            if forgotten or saved == record.entry:
                return record.but(entry=saved)
        self._user, self._thread = "", record.thread if isinstance(record, Unfinished) else ""
        return self._stamped(record, self._in_record, ())

    def _stamped(self, value: V, find: Find, path: Lineage, field: str = "") -> V:
        """Return a value with its texts stamped. Within a model, `old` goes first."""
        new: object = value
        if isinstance(value, Words):
            new = Words(value, self._stamp(path, field, value, find))
        elif isinstance(value, tuple):
            new = tuple(self._stamped(each, find, path, field) for each in value)
        elif isinstance(value, dict):
            new = {key: self._stamped(each, find, path, field) for key, each in value.items()}
        elif isinstance(value, Model) and any(texts_in(value)):
            fields = sorted(vars(value), key=lambda name: name != "old")
            new = value.but(
                **{name: self._stamped(getattr(value, name), find, (*path, value), name) for name in fields}
            )
        return cast("V", new)

    def _stamp(self, path: Lineage, field: str, words: Words, find: Find) -> Stamp:
        if words.stamp.by == ANONYMOUS or words == WITHHELD or origin_of(path, field).how == "anonymous":
            return Stamp(by=ANONYMOUS)
        if found := find(path, field, words):
            return found
        if words.stamp.by == GAME and words in self._own_words:
            return Stamp()
        return self._unlogged(path, field, words)

    def _unlogged(self, path: Lineage, field: str, words: Words) -> Stamp:
        """Stamp a text whose typing is not in the log. What is about one PC goes with their player."""
        pcs = [pc for each in path[0].people if (pc := self._campaign.find(Person, each)) and not pc.npc]
        by = getattr(path[0], "user", "") or (pcs[0].player if len(pcs) == 1 else "") or UNKNOWN
        by = words.stamp.by if words.stamp.by != GAME else "" if _PLACEHOLDER.fullmatch(words) else by
        origin = origin_of(path, field)
        stamp = self._fresh(by, "" if origin.public or not isinstance(path[0], Unfinished) else self._thread)
        if origin.how != "nth":
            self._hold(origin.slots[0], _fingerprint(words), stamp)
        return stamp

    def _fresh(self, by: str, thread: str, *, picked: bool = False) -> Stamp:
        self.last_id += 1
        return Stamp(self.last_id, by, thread if by else "", picked)

    def _begin(self, entry: Entry) -> None:
        for slot, texts in self._kept.items():
            for replaced in self._held[slot].keys() - texts:
                self._release(slot, replaced, self._user)
        self._kept.clear()
        self._released.clear()
        self._held[THIS_ENTRY].clear()
        self._user, self._thread, self._seq = entry.user, entry.channel if entry.private else "", entry.seq
        for seq in (event.seq for event in entry.events if isinstance(event, Undone)):
            for slot, text, stamp, added in reversed(self._to_undo.pop(seq, [])):
                self._release(slot, text, stamp.by) if added else self._hold(slot, text, stamp)

    def _in_event(self, path: Lineage, field: str, words: Words) -> Stamp | None:
        origin, text = origin_of(path, field), _fingerprint(words)
        match origin.how:
            case "old":
                stamp = self._old(origin, text)
            case "kept":
                self._kept[origin.slots[0]].add(text)
                stamp = self._latest(origin.slots[:1], text) or self._new(origin, path, words)
            case "new":
                stamp = self._new(origin, path, words)
            case _:
                stamp = self._latest((*origin.slots, *origin.sources), text)
        if stamp:
            self._held[THIS_ENTRY][text] = [stamp]
        return stamp

    def _in_record(self, path: Lineage, field: str, words: Words) -> Stamp | None:
        origin, text = origin_of(path, field), _fingerprint(words)
        if words.stamp.by != GAME:
            return None
        if origin.how == "nth" and (stamps := self._held[origin.slots[0]].get(text)):
            self._matched[origin.slots[0], text] += 1
            return stamps[min(self._matched[origin.slots[0], text], len(stamps)) - 1]
        return self._latest((*origin.slots, *(slot for slot in origin.sources if slot != THIS_ENTRY)), text)

    def _new(self, origin: Origin, path: Lineage, words: Words) -> Stamp:
        text, thread = _fingerprint(words), "" if origin.public else self._thread
        stamp = self._released[origin.slots[0]].get(text) or self._release(origin.takes, text, self._user)
        if not stamp:
            is_ours = words in self._own_words and not isinstance(path[0], Joined | NpcAdded | Founded | Passage)
            copied = self._latest(origin.sources, text) or (Stamp() if is_ours else None)
            if copied and thread and not copied.thread:
                copied = self._fresh(copied.by, thread, picked=True)
            stamp = copied or self._fresh(self._user if words.stamp.by == GAME else words.stamp.by, thread)
        for slot in origin.slots:
            self._hold(slot, text, stamp)
        return stamp

    def _old(self, origin: Origin, text: bytes) -> Stamp | None:
        stamp = None
        for slot in origin.slots:
            released = self._release(slot, text, stamp.by if stamp else self._user)
            if stamp := stamp or released:
                self._released[slot][text] = stamp
        return stamp

    def _latest(self, slots: Iterable[Slot], text: bytes) -> Stamp | None:
        return next((stamps[-1] for slot in slots if (stamps := self._held[slot].get(text))), None)

    def _hold(self, slot: Slot, text: bytes, stamp: Stamp) -> None:
        self._held[slot].setdefault(text, []).append(stamp)
        self._to_undo.get(self._seq, []).append((slot, text, stamp, True))

    def _release(self, slot: Slot, text: bytes, likely: str) -> Stamp | None:
        """Take a text out of a slot. Of several in the same words, take the one that `likely` typed, or the last."""
        if not (stamps := self._held[slot].get(text)):
            return None
        stamp = stamps.pop(next((nth for nth in reversed(range(len(stamps))) if stamps[nth].by == likely), -1))
        if not stamps:
            del self._held[slot][text]
        self._to_undo.get(self._seq, []).append((slot, text, stamp, False))
        return stamp


def _fingerprint(text: str) -> bytes:
    """A whole log's texts would not fit in memory."""
    return blake2b(text.encode(), digest_size=12).digest()
