"""What a campaign's book holds, in order. Its text is the cards' escaped Markdown, unless it says otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date
from itertools import groupby

from bot.cards.epilogue import costliest_lines, shift_rows
from bot.cards.events import tell_entry, time_passes
from bot.cards.games import presenter_of
from bot.cards.recap import figure_lines, title_of
from bot.cards.story import Chapter, Scene, chapters_of
from bot.cards.text import counted, plain, small
from bot.exports.book.beats import Told, told
from bot.exports.book.cast import Profile, cast, sheets
from bot.maps.reading.costs import costliest_roll
from bot.maps.reading.journey import journey_of
from data import guide
from rules.campaign import Campaign
from rules.common.characters import Joined
from rules.common.epilogue import LastLine
from rules.common.pictures import PictureChanged
from rules.common.sessions import Ending
from rules.common.story import Passage
from rules.log import Entry, Undone
from rules.people import Person
from rules.secrets import PlayersView, for_all_ages, readable


@dataclass(frozen=True, slots=True)
class Part:
    """A scene. One with no title follows on from the last."""

    title: str
    about: str
    beats: Sequence[Told]


@dataclass(frozen=True, slots=True)
class Session:
    """A chapter, which is put into words only when asked."""

    view: Campaign
    number: int
    chapter: Chapter
    entries: Sequence[Entry]
    """Those that the reader may see."""

    @property
    def dates(self) -> str:
        days = [_day_of(entry) for entry in self.entries]
        return _span(min(days), max(days)) if days else ""

    @property
    def titles(self) -> list[str]:
        return [plain(scene.title) for scene in self.chapter.scenes if scene.title]

    @property
    def jump(self) -> str:
        return time_passes(self.chapter.jump) if self.chapter.jump else ""

    def scenes(self) -> Iterator[Part]:
        for scene in self.chapter.scenes:
            beats = [each for beat in scene.beats if (each := told(self.view, beat))]
            if beats or scene.title:
                yield Part(_title(scene), plain(scene.about), beats)

    def figures(self) -> list[str]:
        return list(figure_lines(self.view, self.chapter))

    def ledger(self) -> Iterator[tuple[str, list[str]]]:
        """Yield each day of the session, with every action but the passages, which the chapter has in full."""
        played = (e for e in self.entries if not isinstance(e.events[0], Undone | Passage | PictureChanged))
        for day, entries in groupby(played, _day_of):
            lines = []
            for entry in entries:
                lines += [small("In secret:")] * entry.secret
                lines += tell_entry(self.view, entry)
            yield f"Session {self.number}, {_span(day, day)}", lines


class Book:
    """A campaign as one reader may know it. The adult move is left out unless `adult` is set."""

    def __init__(self, view: Campaign, log: Sequence[Entry], *, adult: bool = False) -> None:
        self.view = view = view if adult else for_all_ages(view)
        self.log, self.presenter = log, presenter_of(view)
        self.has_secrets, self.ended = not isinstance(view, PlayersView), view.one(Ending).called
        self.journey = journey_of(self.presenter.reader, view, log)
        self._costliest = costliest_roll(view, [entry for entry in log if adult or not entry.adult])
        self.sessions = [
            Session(view, number, chapter, [e for e in readable(view, own) if not e.undone and (adult or not e.adult)])
            for number, chapter, own in chapters_of(view, log, adult=adult)
        ]

    @property
    def summary(self) -> str:
        return f"{counted(len(self.sessions), 'session')} and {counted(self.journey.rolls, 'roll')}"

    @property
    def dates(self) -> str:
        days = [_day_of(entry) for session in self.sessions for entry in session.entries]
        return _span(min(days), max(days)) if days else ""

    @property
    def pcs(self) -> list[Person]:
        return [person for person in self.view.all(Person) if not person.npc]

    def cast(self) -> list[tuple[str, list[Profile]]]:
        return cast(self.view)

    @property
    def closing_title(self) -> str:
        return "Epilogue" if self.ended else "The story so far"

    @property
    def shifts_title(self) -> str:
        return "Where we started, and where we ended" if self.ended else "Where we started, and where we are"

    def shifts(self) -> list[tuple[str, str, str]]:
        """Return each distance: whose it is, its start and its end."""
        return list(shift_rows(self.view, self.journey.shifts))

    def costliest(self) -> list[str]:
        return list(costliest_lines(self.view, self._costliest)) if self._costliest else []

    def last_lines(self) -> list[Profile]:
        lines = self.view.all(LastLine)
        return [Profile(each.id, self.view.get(Person, each.id).name, [plain(each.line)]) for each in lines]

    def sheets(self) -> Iterator[Profile]:
        return sheets(self.view)

    @property
    def credits(self) -> list[str]:
        told_by = "The story, its words and its pictures belong to those who played it."
        return [told_by, guide(self.view.game.id).credits, "Space Between kept the log, and drew the maps."]


def _title(scene: Scene) -> str:
    """Return a scene's title. A channel's name means nothing outside Discord, so a scene with only that has none."""
    if scene.title:
        return f"{plain(scene.title)} (in private)" if scene.private else plain(scene.title)
    return title_of(scene) if scene.private or isinstance(scene.beats[0].entries[0].events[0], Joined) else ""


def _day_of(entry: Entry) -> date:
    return entry.at.astimezone(UTC).date()


def _span(first: date, last: date) -> str:
    end = f"{last.day} {last:%B %Y}"
    if first == last:
        return end
    if first.year != last.year:
        return f"{first.day} {first:%B %Y} to {end}"
    return f"{first.day} to {end}" if first.month == last.month else f"{first.day} {first:%B} to {end}"
