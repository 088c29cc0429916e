"""A campaign as a Markdown document to read and keep, told in the same lines as its cards."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

from bot.cards.card import Attachment
from bot.cards.events import tell_entry
from bot.cards.games import presenter_of
from bot.cards.prose import GAP
from bot.cards.recap import recap_lines
from bot.cards.story import chapters_of
from bot.cards.text import plain, small
from rules.campaign import Campaign
from rules.common.epilogue import LastLine
from rules.common.npcs import Note
from rules.common.story import Passage
from rules.log import Entry, Undone
from rules.people import Person
from rules.secrets import for_all_ages, readable

# Users' own angle brackets come escaped, so these match only what the bot wrote.
_TAG = re.compile(r"<(#|t:)(\d+)(?::\w)?>")
# What Discord shows as typed and other readers do not: entities, and lists that start 1) or 100.
_ENTITY = re.compile(r"&(?=#?\w+;)")
_NUMBERED = re.compile(r"^((?:[->] )?\d+)([.)])(?= |$)")


def write_chronicle(
    view: Campaign, entries: Iterable[Entry], maps: Sequence[Attachment] = (), *, adult: bool = False
) -> str:
    """Return the chronicle. Its pictures are looked for beside it. Given the players' view, it holds no secrets."""
    view = view if adult else for_all_ages(view)
    lines = [
        f"# {plain(view.cover.name)}",
        f"A campaign of {view.game.title}.",
        *(["## Maps"] if maps else []),
        *(f"![{plain(each.alt)}]({each.name})" for each in maps),
        "## Distances",
        *(list(presenter_of(view).distance_lines(view, None, None)) or ["None yet."]),
        *_people(view),
        *_sessions(view, list(entries), adult=adult),
    ]
    return _ordinary(lines)


def _people(view: Campaign) -> Iterator[str]:
    notes = defaultdict(list)
    for note in view.all(Note):
        notes[note.about].append(f"- {plain(note.text)}")
    for title, npc in (("PCs", False), ("NPCs", True)):
        people = [person for person in view.all(Person) if person.npc == npc]
        if people:
            yield f"## {title}"
        for person in people:
            yield f"### {plain(person.name)}"
            if person.flags:
                yield small(", ".join(person.flags))
            yield plain(person.about)
            yield from presenter_of(view).sheet_lines(view, person)
            if last := view.find(LastLine, person.id):
                yield from ("**Last line**", plain(last.line))
            yield from ["**GM’s notes**", *notes[person.id]] if notes[person.id] else []
    yield from ["## GM’s notes", *notes[0]] if notes[0] else []


def _sessions(view: Campaign, entries: Sequence[Entry], *, adult: bool) -> Iterator[str]:
    for number, chapter, own in chapters_of(view, entries, adult=adult):
        shown = (entry for entry in readable(view, own) if adult or not entry.adult)
        played = [entry for entry in shown if not entry.undone and not isinstance(entry.events[0], Undone | Passage)]
        yield f"## Session {number}"
        yield from recap_lines(view, chapter)
        for day, that_day in groupby(played, lambda entry: entry.at.astimezone(UTC).date()):
            yield f"### As it was played, {day.day} {day:%B %Y}"
            for entry in that_day:
                yield from [small("In secret:")] * entry.secret
                yield from tell_entry(view, entry)


def _ordinary(lines: Iterable[str]) -> str:
    """Return Discord's Markdown as CommonMark, where a line break needs a blank line and there is no small print."""

    def spelled_out(tag: re.Match[str]) -> str:
        if tag[1] == "t:":
            return f"{datetime.fromtimestamp(int(tag[2]), UTC):%Y-%m-%d %H:%M} UTC"
        return "another channel"

    written, in_list = [], False
    for line in (part.strip() for each in lines for part in each.split("\n") if part.strip(f"> {GAP}")):
        line = _NUMBERED.sub(r"\1\\\2", _ENTITY.sub(r"\\&", _TAG.sub(spelled_out, line)))
        line = f"*{line[3:]}*" if line.startswith("-# ") else line
        line = re.sub(r"(?<= )(#+)$", r"\\\1", line)  # It would be dropped from the end of a heading.
        written += [line] if in_list and line.startswith("- ") else ["", line]
        in_list = line.startswith("- ")
    return "\n".join(written[1:]) + "\n"
