"""A campaign's book as a Markdown document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.cards.kit.card import Attachment
from bot.cards.kit.prose import GAP, prose_lines, quoted_prose
from bot.cards.kit.text import plain, section, small
from bot.exports.book.beats import Told
from bot.exports.book.cast import Profile
from bot.exports.book.contents import Book, Session
from bot.exports.book.markup import outside_discord

# What Discord shows as typed and other readers do not: entities, and lists that start 1) or 100.
_ENTITY = re.compile(r"&(?=#?\w+;)")
_NUMBERED = re.compile(r"^((?:[->] )?\d+)([.)])(?= |$)")


def markdown_pieces(book: Book, maps: Sequence[Attachment] = ()) -> Iterator[str]:
    """Yield the chronicle a line at a time. Its pictures are looked for beside it."""
    lines = (line for part in _parts(book, maps) for line in _ordinary(part))
    return (f"{line}\n" for line in islice(lines, 1, None))


def _parts(book: Book, maps: Sequence[Attachment]) -> Iterator[Iterable[str]]:
    yield [f"# {plain(book.view.cover.name)}", f"A campaign of {book.view.game.title}: {book.summary}.", book.dates]
    yield ["## The cast", *_profiles(each for _, group in book.cast() for each in group)]
    yield from map(_chapter, book.sessions)
    yield _epilogue(book, maps)
    yield ["## Appendix: the sheets", *_profiles(book.sheets())]
    yield ["## Appendix: the ledger"]
    for session in book.sessions:
        yield from ([f"### {day}", *lines] for day, lines in session.ledger())
    yield ["## Credits", *book.credits]


def _profiles(profiles: Iterable[Profile]) -> Iterator[str]:
    for profile in profiles:
        yield from (f"### {plain(profile.name)}", *profile.lines)


def _chapter(session: Session) -> Iterator[str]:
    yield from (f"## Session {session.number}", session.dates, session.jump)
    for scene in session.scenes():
        yield from [f"### {scene.title}"] if scene.title else []
        yield from [f"*{scene.about}*"] if scene.about else []
        for beat in scene.beats:
            yield from _beat(beat)
    yield from session.figures()


def _beat(beat: Told) -> Iterator[str]:
    yield from [small("In secret:")] * beat.secret
    yield from (*beat.margin[:1], *beat.deed, *beat.margin[1:])
    for each in beat.text:
        if isinstance(each, str):
            yield each
        else:
            yield from (each.speaker, *quoted_prose(each.prose)) if each.speaker else prose_lines(each.prose)


def _epilogue(book: Book, maps: Sequence[Attachment]) -> Iterator[str]:
    yield f"## {book.closing_title}"
    yield from _profiles(book.last_lines())
    yield from section(book.shifts_title, (f"- {whose}: {start} → {end}" for whose, start, end in book.shifts()))
    yield from (f"![{plain(each.alt)}]({each.name})" for each in maps)
    yield from section("The costliest roll", book.costliest())


def _ordinary(lines: Iterable[str]) -> Iterator[str]:
    """Yield Discord's Markdown as CommonMark, where a line break needs a blank line and there is no small print."""
    in_list = False
    for line in (part.strip() for each in lines for part in each.split("\n") if part.strip(f"> {GAP}")):
        line = _NUMBERED.sub(r"\1\\\2", _ENTITY.sub(r"\\&", outside_discord(line)))
        line = f"*{line[3:]}*" if line.startswith("-# ") else line
        line = re.sub(r"(?<= )(#+)$", r"\\\1", line)  # It would be dropped from the end of a heading.
        yield from [line] if in_list and line.startswith("- ") else ["", line]
        in_list = line.startswith("- ")
