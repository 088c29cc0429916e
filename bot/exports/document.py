"""The export file: a campaign and its log as versioned JSON, and back."""

import json
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from io import BytesIO
from itertools import islice
from typing import IO, TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import AwareDatetime, Field, ValidationError

from bot.exports.images import ImageLine, image_line, read_image
from bot.exports.packing import unpacked, unpacked_size
from bot.exports.parsing import MAX_NUMBER, NOT_AN_EXPORT, TOO_BIG_A_NUMBER, leaves, members
from bot.language import said
from bot.store.logs import ScratchLog
from bot.store.rows import encode
from bot.store.sizes import MAX_HELD, weight
from rules.campaign import Address, Campaign, Counters, Record
from rules.common.pictures import MAX_PICTURES, NO_IMAGES, Picture
from rules.game import Game
from rules.log import Entry, Event, MadeAs, Undone
from rules.messages import Message, _, sentences
from rules.refusal import Refusal, require
from rules.secrets import PlayersView, each_readable
from rules.validation import why_invalid
from rules.values import ChannelId, Id, Model, UserId
from rules.words import Text, read_words, write_words

if TYPE_CHECKING:
    from bot.exports.upgrading import OldFile

FORMAT = "spacebetween-campaign"
VERSION = 3
MAX_VALUES = 50_000
"""In one record or event. Each that is wrong costs a kilobyte to complain of."""
_HEAVY = 2**16
"""A weight that no passage or roll has. Many entries are read at a time, so those above it count as held in memory."""
_TOO_HEAVY = _("That file is too large: its records and its longest entries are more than a campaign can hold.")

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

Stored = TypeVar("Stored", Record, Event)


class _Contents(Model):
    """The outline of a file. Its arrays are read an item at a time, and are empty here."""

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
    made_as: MadeAs = ""
    own_pc: Id = 0


@dataclass(frozen=True, slots=True)
class Export:
    """All that a file holds."""

    campaign: Campaign
    log: Sequence[Entry]
    images: dict[str, bytes]
    size: int
    """Bytes of its records and its log, unpacked."""


class _Held:
    """Adds up the weight of what a file makes the bot hold in memory."""

    total = 0

    def counted(self, stored: Any, above: int = 0) -> Any:
        if (more := weight(encode(stored))) > above:
            self.total += more
            require(self.total <= MAX_HELD, _TOO_HEAVY)
        return stored


def write_export(view: Campaign, entries: Iterable[Entry], images: Mapping[str, bytes] = NO_IMAGES) -> bytes:
    """Return the file for a campaign and its log. Given the players' view, it holds no secrets.

    A picture whose JPEG is not among `images` is left out.
    """
    return "".join(export_pieces(view, list(entries), images)).encode()


def export_pieces(view: Campaign, entries: Sequence[Entry], images: Mapping[str, bytes]) -> Iterator[str]:
    """Yield that file a line at a time."""
    state = [each for each in view if each.portable and (not isinstance(each, Picture) or each.image.id in images)]
    shown = each_readable(view, entries)
    if isinstance(view, PlayersView):
        numbers = array("q", (entry.seq for entry in each_readable(view, entries)))
        state = [each.but(seq=len(numbers)) if isinstance(each, Counters) else each for each in state]
        shown = _without_gaps(shown, numbers)
    yield f'{{"format":"{FORMAT}","version":{VERSION},"game":"{view.game.id}"'
    yield from _array("records", map(view.game.dump, state))
    yield from _array("log", (_line(view.game, entry) for entry in shown))
    if used := dict.fromkeys(each.image.id for each in state if isinstance(each, Picture)):
        yield from _array("images", (image_line(image, images[image]) for image in used))
    yield "}\n"


def _array(key: str, items: Iterable[object]) -> Iterator[str]:
    yield f',\n"{key}":[\n'
    for nth, item in enumerate(items):
        yield ",\n" * bool(nth) + _encode(item)
    yield "\n]"


def _without_gaps(log: Iterable[Entry], numbers: Sequence[int]) -> Iterator[Entry]:
    """Number the entries afresh, since the gaps would count what the GM did in secret."""

    def pointing(event: Event) -> Event:
        if not isinstance(event, Undone):
            return event
        nth = bisect_left(numbers, event.seq)
        return event.but(seq=nth + 1 if event.seq in numbers[nth : nth + 1] else 0)

    return (replace(entry, seq=nth, events=tuple(map(pointing, entry.events))) for nth, entry in enumerate(log, 1))


def _line(game: Game, entry: Entry) -> dict[str, Any]:
    head = {"seq": entry.seq, "at": entry.at.isoformat(), "user": entry.user, "session": entry.session}
    rare = {key: getattr(entry, key) for key, field in _Line.model_fields.items() if not field.is_required()}
    told = {"card": entry.card, "events": [game.dump(event) for event in entry.events]}
    return head | told | {key: write_words(value) if key == "why" else value for key, value in rare.items() if value}


def open_export(content: bytes, games: Mapping[str, Game]) -> Export:
    """Read back what `write_export` wrote, packed or not. Whether it keeps the rules is for `adopt` to say."""
    with closing(ScratchLog()) as scratch:
        export = stream_export(BytesIO(content), games, scratch)
        return replace(export, log=list(export.log))


def stream_export(content: IO[bytes], games: Mapping[str, Game], scratch: ScratchLog) -> Export:
    """Read a file as `open_export` does, but put its log in `scratch` and not in memory."""
    size = unpacked_size(content)
    game, version = _heading(content, games)
    old = _old_file(content, version) if version < VERSION else None
    outline, records, lines = dict[str, Any](), list[Record](), list[ImageLine]()
    held = _Held()
    for key, value in members(unpacked(content)):
        require(
            key in _Contents.model_fields, _("That file is wrong at {key}: an export has no such part.", key=key[:40])
        )
        outline[key] = [] if isinstance(value, Iterator) else value
        if not isinstance(value, Iterator):
            continue
        if key == "records":
            records = _records(game, value, old, held)
        elif key == "log":
            _read_log(game, value, scratch, old, held)
        elif key == "images":
            lines = [_image_line(nth, each) for nth, each in enumerate(islice(value, MAX_PICTURES + 1), 1)]
    with _reading(_("That file")):
        _Contents.model_validate(outline)
        campaign = Campaign.of(game, *records)
        campaign = old.finish(campaign, scratch) if old else campaign
    images = _images(campaign, lines)
    return Export(campaign, scratch.entries(game), images, size - sum(map(len, images.values())) * 4 // 3)


def _old_file(content: IO[bytes], version: int) -> "OldFile":
    from bot.exports.upgrading import OldFile

    records = (value for key, value in members(unpacked(content)) if key == "records" and isinstance(value, Iterator))
    return OldFile(map(_Held().counted, next(records, ())), version)


def _heading(content: IO[bytes], games: Mapping[str, Game]) -> tuple[Game, int]:
    """Return a file's game and version. They come first, unless a tool has reordered the keys."""
    head: dict[str, Any] = {}
    for key, value in members(unpacked(content)):
        foreign = sentences(NOT_AN_EXPORT, _("None that this bot reads has a part called {key}.", key=key[:40]))
        require("format" in head or key in _Contents.model_fields, foreign)
        if key in ("format", "version", "game"):
            head[key] = value
        if len(head) == 3:
            break
    require(head.get("format") == FORMAT, NOT_AN_EXPORT)
    version = head.get("version", 0)
    require(type(version) is int and version >= 1, _("That file does not say which version of the format it is in."))
    newer = _(
        "That file is from a newer Space Between: its format is version {version}, and this bot reads {latest}.",
        version=version,
        latest=VERSION,
    )
    require(version <= VERSION, _("{newer} Ask the bot’s host to upgrade.", newer=newer))
    with _reading(_("That file")):
        game = _Contents.model_validate(head | {"records": [], "log": []}).game
    require(game in games, _("That file is for a game that this bot does not have: {game}.", game=game[:40]))
    return games[game], version


def _image_line(nth: int, stored: Any) -> ImageLine:
    with _reading(_("Image {nth} of that file", nth=nth)):
        return ImageLine.model_validate(stored)


def _images(campaign: Campaign, stored: Sequence[ImageLine]) -> dict[str, bytes]:
    require(len(stored) <= MAX_PICTURES, _("That file is too large: it holds over {most} pictures.", most=MAX_PICTURES))
    wanted, images = {picture.image.id: picture.image for picture in campaign.all(Picture)}, {}
    for nth, each in enumerate(stored, 1):
        with _reading(_("Image {nth} of that file", nth=nth)):
            image, jpeg = read_image(each, wanted)
            images[image] = jpeg
    require(images.keys() == wanted.keys(), _("That file has a Picture record without its image. Export it again."))
    return images


def _records(game: Game, stored: Iterable[Any], old: "OldFile | None", held: _Held) -> list[Record]:
    records: dict[Address, Record] = {}
    for nth, each in enumerate(stored, 1):
        with _reading(_("Record {nth} of that file", nth=nth)):
            record = _load(game, Record, old.record(each) if old else each)
            require(record.portable, _("a {kind} is never part of an export.", kind=record.kind))
            require(
                record.address not in records, _("it is a duplicate of an earlier {kind} record.", kind=record.kind)
            )
        records[record.address] = record
        held.counted(game.dump(record))
    return list(records.values())


def _read_log(game: Game, stored: Iterable[Any], scratch: ScratchLog, old: "OldFile | None", held: _Held) -> None:
    for nth, each in enumerate(stored, 1):
        with _reading(_("Log entry {nth} of that file", nth=nth)):
            line = _Line.model_validate(each, context=read_words)
            require(line.channel or not line.private, _("it is private to no thread."))
            fields: dict[str, Any] = dict(line, events=())
            events = old.events(Entry(**fields), line.events) if old else line.events
            fields["events"] = tuple(_load(game, Event, event) for event in events)
        held.counted(line.events, above=_HEAVY)
        duplicate = _(
            "Log entry {nth} of that file is a duplicate: an earlier one has the number {seq}.", nth=nth, seq=line.seq
        )
        require(scratch.add(game, Entry(**fields)), duplicate)


def _load(game: Game, kind: type[Stored], stored: Any) -> Stored:
    require(
        isinstance(stored, dict), _("something that is not an object stands for a {name}.", name=kind.__name__.lower())
    )
    require(repr(stored).count(",") <= MAX_VALUES, _("it has over {most} values.", most=MAX_VALUES))
    model = game.load(kind, stored)
    numbers = (leaf for leaf in leaves(game.dump(model)) if isinstance(leaf, int))
    require(all(abs(number) <= MAX_NUMBER for number in numbers), TOO_BIG_A_NUMBER)
    return model


@contextmanager
def _reading(where: Message) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        field = ".".join(str(part)[:40] for part in first["loc"]) or _("its shape")
        raise Refusal(
            _("{where} is wrong at {field}. {why}", where=where, field=field, why=why_invalid(first))
        ) from None
    except (ValueError, TypeError, ArithmeticError, LookupError, AttributeError, Refusal) as error:
        why = said(error.message if isinstance(error, Refusal) else error).rstrip(".")
        raise Refusal(_("{where} is wrong: {why}.", where=where, why=why)) from None
