"""What a campaign's book holds, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date
from itertools import groupby

from bot.cards.epilogue import looking_back, whose
from bot.cards.events import tell_entry, time_passes
from bot.cards.games import presenter_of
from bot.cards.kit.parts import Inline, Part, Small
from bot.cards.telling.chapters import ENTRIES_IN_A_PART, Chapters
from bot.cards.telling.recap import figure_lines, title_of
from bot.cards.telling.story import Chapter, Scene
from bot.exports.book.beats import Told, told
from bot.exports.book.cast import Profile, cast, sheets
from bot.language import current
from bot.maps.reading.journey import journey_along, maps_by_session
from bot.past.costs import costliest_roll
from data import guide
from rules.campaign import Campaign
from rules.common.distances import Figure
from rules.common.epilogue import Closing, LastLine, recollections
from rules.common.pictures import PictureChanged
from rules.common.sessions import Ending
from rules.common.story import Passage
from rules.language import ENGLISH
from rules.log import Entry, Undone
from rules.messages import Message, Wording, _, listed, plural
from rules.people import Person
from rules.secrets import PlayersView, each_readable, for_all_ages

MOST_MAPPED = 40
"""How many chapters have maps."""


@dataclass(frozen=True, slots=True)
class BookScene:
    """A scene. One with no title follows on from the last."""

    title: Inline
    about: Sequence[Part]
    beats: Sequence[Told]


class Session:
    """A chapter, which is read from the log and put into words only when asked."""

    def __init__(self, view: Campaign, chapters: Chapters, number: int, *, adult: bool) -> None:
        self.view, self.number, self._chapters, self._adult = view, number, chapters, adult
        self.days = {_day_of(entry) for entry in self._entries()}
        self.titles: list[str] = []
        self.jump: Inline = ""
        for part in self.parts():
            self.titles += [scene.title for scene in part.scenes if scene.title]
            self.jump = self.jump or (time_passes(part.jump) if part.jump else "")

    def parts(self) -> Iterator[Chapter]:
        return self._chapters.parts(self.number)

    def _entries(self) -> Iterator[Entry]:
        shown = each_readable(self.view, self._chapters.entries(self.number))
        return (entry for entry in shown if not entry.undone and (self._adult or not entry.adult))

    @property
    def dates(self) -> str:
        return _span(min(self.days), max(self.days)) if self.days else ""

    def scenes(self) -> Iterator[BookScene]:
        for scene in (scene for part in self.parts() for scene in part.scenes):
            beats = [each for beat in scene.beats if (each := told(self.view, beat))]
            if beats or scene.title:
                yield BookScene(_title(scene), scene.about, beats)

    def figures(self) -> list[Part]:
        return [line for part in self.parts() for line in figure_lines(self.view, part)]

    def ledger(self) -> Iterator[tuple[Message, list[Part]]]:
        """Yield each day of the session, with every action but the passages, which the chapter has in full.

        A very long day comes in parts.
        """
        played = (e for e in self._entries() if not isinstance(e.events[0], Undone | Passage | PictureChanged))
        for day, entries in groupby(played, _day_of):
            for _nth, part in groupby(enumerate(entries), lambda each: each[0] // ENTRIES_IN_A_PART):
                lines: list[Part] = []
                for _nth, entry in part:
                    lines += [Small(_("In secret:"))] * entry.secret
                    lines += tell_entry(self.view, entry)
                yield _("Session {n}, {date}", n=self.number, date=_span(day, day)), lines


class Book:
    """A campaign as one reader may know it. The adult move is left out unless `adult` is set."""

    def __init__(self, view: Campaign, log: Sequence[Entry], *, adult: bool = False) -> None:
        self.view = view = view if adult else for_all_ages(view)
        reader = presenter_of(view).reader
        trail = reader.trail(view, log)
        self.ended = view.one(Ending).called
        self.journey, self.maps = journey_along(reader, trail), maps_by_session(reader, trail, MOST_MAPPED)
        del trail
        self._costliest, chapters = costliest_roll(view, log, reader.summary), Chapters(view, log, adult=adult)
        self._recalled = recollections(view.game, log)
        self.sessions = [Session(view, chapters, number, adult=adult) for number in chapters.numbers]

    @property
    def whose_copy(self) -> Wording:
        """What the title page says of a book that holds more than all the players know."""
        if not isinstance(self.view, PlayersView):
            return _("The GM’s copy, with its secrets")
        return _("A player’s copy, with their private threads") if self.view.hears_any else ""

    @property
    def summary(self) -> Inline:
        sessions, rolls = len(self.sessions), self.journey.rolls
        return listed([plural(sessions, "{n} session", "{n} sessions"), plural(rolls, "{n} roll", "{n} rolls")])

    @property
    def dates(self) -> str:
        days = [day for session in self.sessions for day in session.days]
        return _span(min(days), max(days)) if days else ""

    @property
    def pcs(self) -> list[Person]:
        return [person for person in self.view.all(Person) if not person.npc]

    def cast(self) -> list[tuple[Message, list[Profile]]]:
        return cast(self.view)

    @property
    def closing_title(self) -> Message:
        return _("Epilogue") if self.ended else _("The story so far")

    @property
    def shifts_title(self) -> Message:
        return _("Where we started, and where we ended") if self.ended else _("Where we started, and where we are")

    def shifts(self) -> list[tuple[Inline, Figure, Figure]]:
        """Return each distance: whose it is, its start and its end."""
        return [(whose(self.view, each), each.old, each.new) for each in self.journey.shifts]

    def looking_back(self) -> list[tuple[Message, list[Part]]]:
        """Return the title and lines of each thing that the epilogue remembers."""
        return [each for each in looking_back(self.view, self._costliest, self._recalled) if each[1]]

    @property
    def closing(self) -> str:
        return self.view.one(Closing).text

    def last_lines(self) -> list[Profile]:
        lines = self.view.all(LastLine)
        return [Profile(each.id, self.view.get(Person, each.id).name, [each.line]) for each in lines]

    def sheets(self) -> Iterator[Profile]:
        return sheets(self.view)

    @property
    def credits(self) -> list[Part]:
        told_by = _("The story, its words and its pictures belong to those who played it.")
        return [told_by, _(guide(self.view.game.id).credits), _("Space Between kept the log, and drew the maps.")]


def _title(scene: Scene) -> Inline:
    """Return a scene's title. A channel's name means nothing outside Discord, so a scene with only that has none."""
    if scene.title:
        return _("{title} (in private)", title=scene.title) if scene.private else scene.title
    return title_of(scene) if scene.private or scene.arrivals else ""


def _day_of(entry: Entry) -> date:
    return entry.at.astimezone(UTC).date()


def _span(first: date, last: date) -> str:
    from babel.dates import format_date, format_interval  # Late, so that start-up does not pay for it.

    locale = "en_GB" if current() is ENGLISH else current().code
    return (
        format_interval(first, last, "yMMMMd", locale=locale) if first != last else format_date(first, "long", locale)
    )
