"""A campaign's book as a Markdown document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.cards.kit.card import Attachment
from bot.cards.kit.parts import (
    Bullet,
    Change,
    Dial,
    Inline,
    Line,
    Link,
    Mention,
    Part,
    Small,
    Time,
    flattened,
    italic,
    labelled,
    section,
)
from bot.cards.kit.prose import quoted_prose
from bot.cards.kit.writers import Markdown, Writer
from bot.exports.book.beats import Speech, Told
from bot.exports.book.cast import Profile
from bot.exports.book.contents import Book, Session
from bot.exports.book.markup import Html
from bot.language import said
from rules.messages import Message, _
from rules.prose import ProseLine, Span

# What Discord shows as typed and other readers do not: entities, and marks that close a heading.
_MORE_MARKUP = re.compile(r"&(?=#?\w+;)|(?<= )#+$")


_TAGS = Html.styles | {"spoiler": "<details><summary>{1}</summary>{0}</details>"}


class _Title(NamedTuple):
    level: int
    content: Inline


class CommonMark(Markdown):
    """Writes the Markdown of other readers, which have no small print, times, channels or spoilers."""

    inner_quote = "> "

    def escaped(self, text: str) -> str:
        return _MORE_MARKUP.sub(r"\\\g<0>", super().escaped(text))

    def span(self, span: Span) -> str:
        return Writer.span(self, span)

    def typed_in(self, style: str, text: str) -> str:
        """Users' styles are tags, since CommonMark's own marks depend on the punctuation beside them."""
        return _TAGS.get(style, "{}").format(text, said(_("Spoiler")))

    def _led(self, line: ProseLine, bar: str = "") -> str:
        if "#" not in line.lead:
            return bar + super()._led(line)
        return bar + ("<small>{}</small>" if line.lead == "-#" else "<b>{}</b>").format(self.typed(line))

    def special(self, node: Dial | Time | Mention | Link) -> str:
        return Writer.special(self, node)


_Block = Part | _Title | Attachment


def markdown_pieces(book: Book, maps: Sequence[Attachment] = ()) -> Iterator[str]:
    """Yield the chronicle a line at a time. Its pictures are looked for beside it."""
    writer, above = CommonMark(book.view), None
    for block in _blocks(book, maps):
        for line in [block] if isinstance(block, _Title | Attachment) else flattened([block]):
            in_list = isinstance(line, Bullet) and isinstance(above, Bullet)
            yield "\n" * (above is not None and not in_list) + _written(writer, line) + "\n"
            above = line


def _written(writer: CommonMark, line: Line | _Title | Attachment) -> str:
    match line:
        case _Title(level, content):
            return f"{'#' * level} {writer.inline(content)}"
        case Attachment():
            return f"![{writer.text(line.alt)}]({line.name})"
        case Small(content):
            return writer.inline(italic(content))
    return writer.line(line).strip()


def _blocks(book: Book, maps: Sequence[Attachment]) -> Iterator[_Block]:
    yield _Title(1, book.view.cover.name)
    yield from (_("A campaign of {game}: {summary}.", game=book.view.game.title, summary=book.summary), book.dates)
    yield from _profiles(_("The cast"), (each for _title, group in book.cast() for each in group))
    for session in book.sessions:
        yield from _chapter(session)
    yield from _profiles(book.closing_title, book.last_lines())
    yield from section(_("Closing words"), filter(None, [book.closing]))
    yield from section(book.shifts_title, (Bullet(labelled(whose, Change(*ends))) for whose, *ends in book.shifts()))
    yield from maps
    yield from (part for title, lines in book.looking_back() for part in section(title, lines))
    yield from _profiles(_("Appendix: the sheets"), book.sheets())
    yield _Title(2, _("Appendix: the ledger"))
    for day, lines in (each for session in book.sessions for each in session.ledger()):
        yield from (_Title(3, day), *lines)
    yield from (_Title(2, _("Credits")), *book.credits)


def _profiles(title: Message, profiles: Iterable[Profile]) -> Iterator[_Block]:
    yield _Title(2, title)
    for profile in profiles:
        yield from (_Title(3, profile.name), *profile.lines)


def _chapter(session: Session) -> Iterator[_Block]:
    yield from (_Title(2, _("Session {n}", n=session.number)), session.dates, session.jump)
    for scene in session.scenes():
        yield from (scene.title and _Title(3, scene.title), *scene.about)
        for beat in scene.beats:
            yield from _beat(beat)
    yield from session.figures()


def _beat(beat: Told) -> Iterator[Part]:
    yield from [Small(_("In secret:"))] * beat.secret
    yield from (*beat.margin[:1], *map(italic, beat.deed), *beat.margin[1:])
    for each in beat.text:
        if not isinstance(each, Speech):
            yield each
        else:
            yield from (each.speaker, *quoted_prose(each.prose)) if each.speaker else [each.prose]
            yield from [Small(_("Edited."))] * each.edited
