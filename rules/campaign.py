"""A campaign's state: a set of small frozen records, looked up by their class and key."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from pydantic import AwareDatetime

from rules.messages import _
from rules.refusal import Stale
from rules.values import ChannelId, Id, Model, PersonId, UserId
from rules.words import Name

if TYPE_CHECKING:
    from rules.game import Game
    from rules.language import Language
    from rules.settings import Settings

ARCHIVED = _("This campaign is archived. A GM can bring it back with /campaign unarchive.")

Key = tuple[int, ...]
Address = tuple[str, Key]


class Record(Model):
    """One piece of state. It is the unit that is saved, undone and kept secret."""

    kind: ClassVar[str]
    """Records of one kind are kept together; subclasses of a kind share it."""
    undoable: ClassVar[bool] = True
    secret: ClassVar[bool] = False
    """For GMs only."""
    portable: ClassVar[bool] = True
    """Whether it belongs in an export."""
    growing: ClassVar[str] = ""
    """The name of a tuple field that grows without limit. A reversal holds it only from the first item changed."""

    @property
    def key(self) -> Key:
        """What tells it from others of its kind. Empty when a campaign has just one."""
        return ()

    @property
    def address(self) -> Address:
        return self.kind, self.key

    @property
    def alias(self) -> str:
        """What it is called once its name has been erased, if it has a name that commands take."""
        return ""


class Numbered(Record):
    """A record of which a campaign has many. Ids are never reused, even after an undo."""

    id: Id

    @property
    def key(self) -> Key:
        return (self.id,)


class Unfinished(Numbered):
    """Something that a PC has begun: an open roll, the roll after it, or a prompt."""

    pc: PersonId
    thread: ChannelId = ""
    """The private thread that it was begun in. Its words stay there, as do those of whatever finishes it."""
    since: AwareDatetime | None = None
    """When it was begun, if that is known."""

    @property
    def adult(self) -> bool:
        """Whether it belongs in an age-restricted channel."""
        return False


class Cover(Record):
    """What the campaign is called and who runs it."""

    kind = "cover"
    undoable = False
    name: Name
    gms: tuple[UserId, ...]
    archived: bool = False


class Counters(Record):
    """The last id, log number and stamp given out."""

    kind = "counters"
    undoable = False
    id: Id = 0
    seq: Id = 0
    stamp: Id = 0
    rolled: Id = 0
    """The last id when dice were last thrown. Nobody has rolled since anything with a higher one came to exist."""
    rolls: Id = 0
    """How many times they have been thrown."""


class Session(Record):
    """The latest session. Number 0 is the time before the first."""

    kind = "session"
    number: Id = 0
    running: bool = False
    started_at: AwareDatetime | None = None
    automatic: bool = False
    card: Id = 0
    """The card of its start."""


class PrivateThread(Record):
    """Who has acted in a private thread, and so may read elsewhere what was said in it."""

    kind = "private-thread"
    undoable = False
    secret = True

    channel: ChannelId
    members: tuple[UserId, ...] = ()

    @property
    def key(self) -> Key:
        return (int(self.channel or 0),)


R = TypeVar("R", bound=Record)


@cache
def _defaults(kind: type[Record]) -> Record:
    return kind()


class Campaign:
    """A campaign at one moment. Nothing changes it: a rule works on a `Table` and yields a new one."""

    def __init__(self, game: "Game", records: Mapping[str, Mapping[Key, Record]]) -> None:
        self.game = game
        self.records = records

    @classmethod
    def of(cls, game: "Game", *records: Record) -> "Campaign":
        """Gather records into a campaign."""
        by_kind: dict[str, dict[Key, Record]] = {}
        for record in records:
            by_kind.setdefault(record.kind, {})[record.key] = record
        return cls(game, by_kind)

    def __iter__(self) -> Iterator[Record]:
        for kind in sorted(self.records):
            yield from self._screened(self._in_order(kind))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Campaign) and self.game.id == other.game.id and list(self) == list(other)

    def find(self, kind: type[R], *key: int) -> R | None:
        """Return a record, if it is there and is of this class."""
        record = self.records.get(kind.kind, {}).get(key)
        return record if isinstance(record, kind) else None

    def get(self, kind: type[R], *key: int) -> R:
        """Return a record that the caller has seen before."""
        if (record := self.find(kind, *key)) is None:
            raise Stale(_("That is no longer there."))
        return record

    def one(self, kind: type[R]) -> R:
        """Return the campaign's only record of a kind, or its defaults if it was never changed."""
        return self.find(kind) or cast("R", _defaults(kind))

    def all(self, kind: type[R], where: Callable[[R], object] | None = None) -> list[R]:
        """Return every record of a class, oldest first. A view need not screen those that fail the test `where`."""
        return self._screened(filter(where, [each for each in self._in_order(kind.kind) if isinstance(each, kind)]))

    def _in_order(self, kind: str) -> list[Record]:
        records = self.records.get(kind, {})
        return [records[key] for key in sorted(records)]

    def _screened(self, records: Iterable[R]) -> list[R]:
        return list(records)

    @property
    def language(self) -> "Language":
        """The language that it is played in."""
        settings = cast("Settings | None", self.records.get("settings", {}).get(()))
        return self.game.languages.load(settings.language if settings else "en")

    @property
    def cover(self) -> Cover:
        return self.get(Cover)
