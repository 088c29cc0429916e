"""How records, log entries and reversals are written as rows, and read back."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

from pydantic_core import from_json, to_json

from rules.campaign import Address, Record
from rules.common.story import Kept
from rules.game import Game
from rules.log import Entry, Event, Reversal
from rules.spelling import searchable
from rules.words import read_words, write_words

ENTRY_COLUMNS = ", ".join(field.name for field in fields(Entry))
ROW_COLUMNS = f"{ENTRY_COLUMNS}, people, message, words"
"""An entry, and what it is looked up by."""
EVENTS, WHY = map(ENTRY_COLUMNS.split(", ").index, ("events", "why"))
ROW_WIDTH = len(ROW_COLUMNS.split(","))


def encode(value: object) -> str:
    """Return compact JSON."""
    return to_json(value).decode()


def address_row(address: Address) -> tuple[str, str]:
    """Return a record's kind and key, as they are stored."""
    return address[0], "-".join(map(str, address[1]))


def record_row(game: Game, record: Record) -> tuple[str, str, str]:
    """Return a record's kind, key and body."""
    return *address_row(record.address), encode(game.dump(record))


def read_record(game: Game, body: str) -> Record:
    """Read a record's body."""
    return game.load(Record, json.loads(body))


def entry_row(game: Game, entry: Entry) -> tuple[object, ...]:
    """Return the values of `ROW_COLUMNS`."""
    head = entry.seq, entry.at.isoformat(), entry.user, entry.session, entry.card
    told = encode([game.dump(event) for event in entry.events]), entry.why and encode(write_words(entry.why))
    marks = entry.secret, entry.undone, entry.acted_for, entry.channel, entry.private, entry.adult, entry.correction
    people = "".join(f"{each}," for each in sorted(entry.people))
    message = first.message if type(first := entry.events[0]) is Kept else ""
    return (
        *head,
        *told,
        *marks,
        entry.made_as,
        entry.own_pc,
        f",{people}",
        message or None,
        searchable(" ".join(entry.said)),
    )


def read_entry(game: Game, row: Sequence[Any]) -> Entry:
    """Read the values of `ENTRY_COLUMNS`."""
    return entry_of(game, row, from_json(row[EVENTS]), row[WHY] and read_words(from_json(row[WHY])))


def entry_of(game: Game, row: Sequence[Any], events: Iterable[Any], why: str = "") -> Entry:
    """Return a row's entry, with these events as JSON data and this reason."""
    seq, at, user, session, card, _, _, secret, undone, acted_for, channel, private, adult, correction, *seat = row
    head = seq, datetime.fromisoformat(at), user, session, card, tuple(game.load(Event, each) for each in events), why
    return Entry(
        *head, bool(secret), bool(undone), acted_for, channel, bool(private), bool(adult), bool(correction), *seat
    )


def reversal_body(game: Game, reversal: Reversal) -> str:
    """Return a reversal as JSON."""
    restore = [(address, record and game.dump(record)) for address, record in reversal.restore.items()]
    return encode([restore, list(reversal.used), list(reversal.pcs), reversal.gm_only, list(reversal.left_out.items())])


def read_reversal(game: Game, body: str) -> Reversal:
    """Read a reversal's JSON."""
    restore, used, pcs, gm_only, left_out = json.loads(body)
    records = {(kind, tuple(key)): record and game.load(Record, record) for (kind, key), record in restore}
    counts = {(kind, tuple(key)): count for (kind, key), count in left_out}
    return Reversal(records, frozenset((kind, tuple(key)) for kind, key in used), frozenset(pcs), gm_only, counts)
