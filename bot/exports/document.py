"""The export file: a campaign and its log as versioned JSON, and back."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from pydantic import AwareDatetime, Field, ValidationError

from bot.exports.images import image_line, read_image
from bot.exports.packing import unpacked
from bot.exports.parsing import MAX_NUMBER, NOT_AN_EXPORT, TOO_BIG_A_NUMBER, leaves, parse
from rules.campaign import Address, Campaign, Counters, Record
from rules.common.pictures import MAX_PICTURES, NO_IMAGES, Picture
from rules.game import Game
from rules.log import Entry, Event, Undone
from rules.refusal import Refusal, require
from rules.secrets import PlayersView, readable
from rules.values import ChannelId, Id, Model, Text, UserId, rewritten

FORMAT = "spacebetween-campaign"
VERSION = 2
MAX_RECORDS = 60_000

_MARKUP = re.compile(r"[\\*~`|\[\]<>@\n]|://|(?<![^\W_])_|_(?![^\W_])|^(?:#|-#? )")
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

Stored = TypeVar("Stored", Record, Event)


class _Contents(Model):
    format: str
    version: int
    game: str
    records: list[Any]
    log: list[Any]
    images: list[Any] = []


class _Line(Model):
    """A log entry as the file has it."""

    seq: Annotated[int, Field(ge=1, le=MAX_NUMBER)]
    at: Annotated[AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))]
    user: UserId
    session: Annotated[Id, Field(le=MAX_NUMBER)]
    card: Id
    events: Annotated[list[Any], Field(min_length=1)]
    why: Text = ""
    secret: bool = False
    undone: bool = False
    acted_for: Id = 0
    channel: ChannelId = ""
    private: bool = False
    adult: bool = False
    correction: bool = False


@dataclass(frozen=True, slots=True)
class Export:
    """All that a file holds."""

    campaign: Campaign
    log: list[Entry]
    images: dict[str, bytes]
    size: int
    """Bytes of its records and its log, unpacked."""


def write_export(view: Campaign, entries: Iterable[Entry], images: Mapping[str, bytes] = NO_IMAGES) -> bytes:
    """Return the file for a campaign and its log. Given the players' view, it holds no secrets.

    A picture whose JPEG is not among `images` is left out.
    """
    state = [each for each in view if each.portable and (not isinstance(each, Picture) or each.image.id in images)]
    shown = readable(view, entries)
    if isinstance(view, PlayersView):
        state, shown = _without_gaps(state, shown)
    records = ",\n".join(_encode(view.game.dump(record)) for record in state)
    log = ",\n".join(_encode(_line(view.game, entry)) for entry in shown)
    head = f'"format":"{FORMAT}","version":{VERSION},"game":"{view.game.id}"'
    used = dict.fromkeys(each.image.id for each in state if isinstance(each, Picture))
    jpegs = ",\n".join(_encode(image_line(image, images[image])) for image in used)
    tail = f',\n"images":[\n{jpegs}\n]' if used else ""
    return f'{{{head},\n"records":[\n{records}\n],\n"log":[\n{log}\n]{tail}}}\n'.encode()


def _without_gaps(state: list[Record], log: list[Entry]) -> tuple[list[Record], list[Entry]]:
    """Number the entries afresh, since the gaps would count what the GM did in secret."""
    numbers = {entry.seq: nth for nth, entry in enumerate(log, 1)}

    def pointing(event: Event) -> Event:
        return event.but(seq=numbers.get(event.seq, 0)) if isinstance(event, Undone) else event

    return (
        [each.but(seq=len(log)) if isinstance(each, Counters) else each for each in state],
        [replace(entry, seq=numbers[entry.seq], events=tuple(map(pointing, entry.events))) for entry in log],
    )


def _line(game: Game, entry: Entry) -> dict[str, Any]:
    head = {"seq": entry.seq, "at": entry.at.isoformat(), "user": entry.user, "session": entry.session}
    rare = {key: getattr(entry, key) for key, field in _Line.model_fields.items() if not field.is_required()}
    told = {"card": entry.card, "events": [game.dump(event) for event in entry.events]}
    return head | told | {key: value for key, value in rare.items() if value}


def read_export(content: bytes, games: Mapping[str, Game]) -> tuple[Campaign, list[Entry]]:
    """Return a file's campaign and its log, as `open_export` reads them."""
    export = open_export(content, games)
    return export.campaign, export.log


def open_export(content: bytes, games: Mapping[str, Game]) -> Export:
    """Read back what `write_export` wrote, packed or not. Whether it keeps the rules is for `adopt` to say."""
    data = parse(content := unpacked(content))
    require(isinstance(data, dict) and data.get("format") == FORMAT, NOT_AN_EXPORT)
    version = data.get("version")
    require(type(version) is int and version >= 1, "That file does not say which version of the format it is in.")
    newer = f"That file is from a newer Space Between: its format is version {version}, and this bot reads {VERSION}."
    require(version <= VERSION, f"{newer} Ask the bot’s host to upgrade.")
    with _reading("That file"):
        contents = _Contents.model_validate(data)
    require(contents.game in games, f"That file is for a game that this bot does not have: {contents.game[:40]!r}.")
    game = games[contents.game]
    campaign, log = Campaign.of(game, *_records(game, contents.records)), _entries(game, contents.log)
    images = _images(campaign, contents.images)
    size = len(content) - sum(map(len, images.values())) * 4 // 3
    return Export(campaign, _from_version_1(log) if version == 1 else log, images, size)


def _images(campaign: Campaign, stored: Sequence[Any]) -> dict[str, bytes]:
    require(len(stored) <= MAX_PICTURES, f"That file is too large: it holds over {MAX_PICTURES} pictures.")
    wanted, images = {picture.image.id: picture.image for picture in campaign.all(Picture)}, {}
    for nth, each in enumerate(stored, 1):
        with _reading(f"Image {nth} of that file"):
            image, jpeg = read_image(each, wanted)
            images[image] = jpeg
    require(images.keys() == wanted.keys(), "That file has a Picture record without its image. Export it again.")
    return images


def _from_version_1(log: list[Entry]) -> list[Entry]:
    """Mark the cards of the adult move, its list and its setting, which that version did not."""
    cards = {
        entry.card for entry in log for event in entry.events if "weird-sex" in leaves(event.model_dump(mode="json"))
    }
    return [replace(entry, adult=True) if entry.card in cards else entry for entry in log]


def _records(game: Game, stored: Sequence[Any]) -> Iterable[Record]:
    require(len(stored) <= MAX_RECORDS, f"That file is too large: it holds over {MAX_RECORDS:,} records.")
    records: dict[Address, Record] = {}
    for nth, each in enumerate(stored, 1):
        with _reading(f"Record {nth} of that file"):
            record = _load(game, Record, each)
            require(record.portable, f"a {record.kind} is never part of an export.")
            require(record.address not in records, f"it is a duplicate of an earlier {record.kind} record.")
            records[record.address] = record
    return records.values()


def _entries(game: Game, stored: Sequence[Any]) -> list[Entry]:
    entries: dict[int, Entry] = {}
    for nth, each in enumerate(stored, 1):
        with _reading(f"Log entry {nth} of that file"):
            line = _Line.model_validate(each)
            require(line.seq not in entries, f"it is a duplicate: an earlier one has the number {line.seq}.")
            require(line.channel or not line.private, "it is private to no thread.")
            fields: dict[str, Any] = dict(line, events=tuple(_load(game, Event, event) for event in line.events))
            entries[line.seq] = Entry(**fields)
    return [entries[seq] for seq in sorted(entries)]


def _load(game: Game, kind: type[Stored], stored: Any) -> Stored:
    require(isinstance(stored, dict), f"something that is not an object stands for a {kind.__name__.lower()}.")
    model = game.load(kind, stored)
    # Cards escape what users type and trust the rest, so the rest must be as harmless as what the bot writes there.
    for leaf in leaves(game.dump(rewritten(model, lambda _, typed: "0"))):
        if isinstance(leaf, int):
            require(abs(leaf) <= MAX_NUMBER, TOO_BIG_A_NUMBER)
        elif isinstance(leaf, str) and _MARKUP.search(leaf) and leaf not in game.own_words:
            raise Refusal(f"it has markup or a mention where only the bot’s own words can be: {leaf[:40]!r}.")
    return model


@contextmanager
def _reading(where: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        field = ".".join(str(part)[:40] for part in first["loc"]) or "its shape"
        message = "it should be an object" if first["type"] == "model_type" else first["msg"][:200]
        raise Refusal(f"{where} is wrong at {field}: {message}.") from None
    except (ValueError, TypeError, OverflowError, Refusal) as error:
        raise Refusal(f"{where} is wrong: {str(error).rstrip('.')}.") from None
