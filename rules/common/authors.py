"""Working out who typed each text in a campaign, by reading its log from the start.

A text belongs to whoever typed it in that place, and so does each copy of it. The log stores no such link, so each
field has an `Origin`. With none given, these defaults apply:

- An event's text was typed by its `author`, if it has that field, or else by the entry's user.
- In a field called `old`, it is a copy of an earlier one.
- A record inside an event keeps its author for as long as the words stay the same.
- A record's text is a copy from an event that held the record, or else from an event with no origin of its own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rules.boundaries import Safety
from rules.campaign import Cover, Record
from rules.common.admin import Founded
from rules.common.characters import Joined
from rules.common.epilogue import LastLine, LastLineWritten
from rules.common.npcs import Note, NoteChanged, NpcAdded, NpcRevealed
from rules.common.props import PropAdded, PropRenamed
from rules.common.texts import Path, fingerprint
from rules.game import Game
from rules.log import Changed, Entry, Undone, What
from rules.origins import THIS_ENTRY, Origin, Place
from rules.people import Person
from rules.props import Prop
from rules.schedule.plan import Schedule
from rules.settings import Settings
from rules.values import Model

CAMPAIGN = "Campaign"
"""The label of the campaign's name."""

_STOCK = frozenset({What.ENDING, What.NEXT_START, What.SESSION_NUMBER, What.STATS, What.STRONGER_STAT})
"""The changes that the bot words itself, though in the same fields as typed text."""
_LINES = {"about": What.DESCRIPTION, "pronouns": What.PRONOUNS}
_ANYWHERE: Place = "anywhere"


@dataclass(frozen=True, slots=True)
class Author:
    """Who typed a text, and its `Origin.label`."""

    user: str
    label: str = ""


class Authors:
    """Says who typed each text. Give it every text of every entry in order, and then those of the records."""

    def __init__(self, game: Game, log: Iterable[Entry], npcs: set[int]) -> None:
        self._game, self._npcs = game, npcs
        self._held: defaultdict[Place, dict[str, list[Author]]] = defaultdict(dict)
        self._matched: Counter[tuple[Place, str]] = Counter()
        self._to_undo: dict[int, list[tuple[Place, str, Author, bool]]] = {
            event.seq: [] for entry in log for event in entry.events if isinstance(event, Undone)
        }
        self._user, self._seq = "", 0
        self._released: defaultdict[Place, dict[str, Author]] = defaultdict(dict)
        self._kept: defaultdict[Place, set[str]] = defaultdict(set)

    def begin(self, entry: Entry) -> None:
        """Move on to the next entry."""
        for place, texts in self._kept.items():
            for replaced in self._held[place].keys() - texts:
                self._release(place, replaced, self._user)
        self._kept.clear()
        self._released.clear()
        self._held[THIS_ENTRY].clear()
        self._user, self._seq = entry.user, entry.seq
        for seq in (event.seq for event in entry.events if isinstance(event, Undone)):
            for place, text, author, added in reversed(self._to_undo.pop(seq, [])):
                self._release(place, text, author.user) if added else self._hold(place, text, author)

    def in_event(self, path: Path, field: str, text: str) -> Author | None:
        """Return who typed a text in the current entry, or None if the log does not say."""
        origin, text = self._origin(path, field), fingerprint(text)
        typist: str = getattr(path[0], "author", "") or self._user
        author: Author | None
        match origin.how:
            case "stock":
                author = Author("")
            case "old":
                author = self._old(origin, text)
            case "copy" | "nth":
                author = self._latest((*origin.places, *origin.sources), text)
            case "kept":
                self._kept[origin.places[0]].add(text)
                author = self._latest(origin.places[:1], text) or self._new(origin, text, typist)
            case "new":
                author = self._new(origin, text, typist)
        if author:
            self._held[THIS_ENTRY][text] = [author]
        return author

    def in_record(self, path: Path, field: str, text: str) -> Author | None:
        """Return who typed a text in the campaign as it is now, or None if the log does not say."""
        origin, text = self._origin(path, field), fingerprint(text)
        if origin.how == "stock":
            return Author("")
        if origin.how == "nth" and (authors := self._held[origin.places[0]].get(text)):
            self._matched[origin.places[0], text] += 1
            return authors[min(self._matched[origin.places[0], text], len(authors)) - 1]
        sources = (place for place in origin.sources if place != THIS_ENTRY)
        return self._latest((*origin.places, *sources), text)

    def label(self, path: Path, field: str) -> str:
        """Return what a name is to be replaced with, if the field holds one."""
        return self._origin(path, field).label

    def _new(self, origin: Origin, text: str, typist: str) -> Author:
        replaced = self._released[origin.places[0]]
        label = origin.label or next((each.label for each in replaced.values()), "")
        author = (
            replaced.get(text)
            or self._release(origin.takes, text, self._user)
            or self._latest(origin.sources, text)
            or Author(typist, label)
        )
        for place in origin.places:
            self._hold(place, text, author)
        return author

    def _old(self, origin: Origin, text: str) -> Author | None:
        author = None
        for place in origin.places:
            released = self._release(place, text, author.user if author else self._user)
            if author := author or released:
                self._released[place][text] = author
        return author

    def _latest(self, places: Iterable[Place], text: str) -> Author | None:
        return next((authors[-1] for place in places if (authors := self._held[place].get(text))), None)

    def _hold(self, place: Place, text: str, author: Author) -> None:
        self._held[place].setdefault(text, []).append(author)
        self._to_undo.get(self._seq, []).append((place, text, author, True))

    def _release(self, place: Place, text: str, likely: str) -> Author | None:
        """Take a text out of a place. Of several in the same words, take the one that `likely` typed, or the last."""
        if not (authors := self._held[place].get(text)):
            return None
        author = authors.pop(next((nth for nth in reversed(range(len(authors))) if authors[nth].user == likely), -1))
        if not authors:
            del self._held[place][text]
        self._to_undo.get(self._seq, []).append((place, text, author, False))
        return author

    def _origin(self, path: Path, field: str) -> Origin:
        return self._game.text_origin(path, field) or self._shared_origin(path[0], field) or _default(path, field)

    def _shared_origin(self, model: Model, field: str) -> Origin | None:
        match model:
            case Safety() | Schedule():
                return Origin("stock")
            case Joined(pc=person) | NpcAdded(npc=person) | Changed(what=What.NAME, person=person):
                return self._name(person, field)
            case Person():
                return self._name(model.id, field) if field == "name" else _value((_LINES[field], model.id), field)
            case NpcRevealed():
                return Origin("copy", ((_LINES[field], model.npc),))
            case PropAdded(prop=prop) | PropRenamed(prop=prop) | Prop(id=prop):
                return _value((What.NAME, prop), field, f"Unnamed {prop}")
            case Founded() | Cover() | Changed(what=What.CAMPAIGN_NAME):
                return _value(What.CAMPAIGN_NAME, field, CAMPAIGN)
            case LastLineWritten(pc=person) | LastLine(id=person):
                return _value((What.LAST_LINE, person), field)
            case NoteChanged():
                return _value(("note", model.about), field)
            case Note():
                return Origin("nth", (("note", model.about),))
            case Settings():
                return _value((field.replace("_", "-"), 0), field)
            case Changed():
                return Origin("stock") if self._is_stock(model) else _value((model.what, model.person), field)
        return None

    def _name(self, person: int, field: str) -> Origin:
        return _value((What.NAME, person), field, f"{'NPC' if person in self._npcs else 'PC'} {person}")

    def _is_stock(self, change: Changed) -> bool:
        if setting := self._game.settings.model_fields.get(change.what.replace("-", "_")):
            return setting.annotation in (bool, int)
        return change.what in _STOCK or (change.what == What.SCHEDULE and ("running",) in (change.old, change.new))


def _value(place: Place, field: str, label: str = "") -> Origin:
    return Origin("old" if field == "old" else "new", (place,), label=label)


def place_in(record: Record, field: str) -> Place:
    """Return the default place of a record's text."""
    return *record.address, field


def _default(path: Path, field: str) -> Origin:
    record = next((model for model in reversed(path) if isinstance(model, Record)), None)
    if record is None:
        return Origin("copy" if field == "old" else "new", (_ANYWHERE,))
    return Origin("kept", (place_in(record, field),), (_ANYWHERE,) if record is path[0] and record.portable else ())
