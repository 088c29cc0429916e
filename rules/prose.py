"""Typed text read as Discord reads it: lines, each a row of styled spans.

Discord's styles are looser than CommonMark's. They run across paragraphs and ignore the punctuation beside them, so
each kind of mark is simply paired with the next of its kind.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple, cast

from rules.typed import emoji_as_text

Kind = Literal["text", "user", "role", "channel", "time"]

STYLES = {"||": "spoiler", "~~": "struck", "__": "underlined", "**": "bold", "*": "italic", "_": "italic"}
COVERED = "[spoiler]"
"""Stands for a spoiler where nothing can be covered."""

_URL = r"https?://(?:(?!\|\||~~)[^\s<*])*[^\s<*.,:;\"')\]|~]"
_TOKEN = re.compile(
    rf"""(?P<literal>¯\\_\(ツ\)_/¯|_{{4,}}|(?<!\w)___(?!\w)|{_URL})
    | \\(?P<escaped>[^\w\s]|_)
    | ```(?:[\w+-]+\n)?(?P<block>.+?)``` | (?P<ticks>``?)(?P<code>[^`].*?)(?<!`)(?P=ticks)(?!`)
    | (?P<link>\[)(?=[^\[\]\n]+\]\(<?https?://[^\s()<>]+>?\)) | \]\(<?(?P<address>https?://[^\s()<>]+)>?\)
    | <(?P<url>https?://[^\s<>]+)>
    | <@!?(?P<user>\d{{1,20}})> | <@&(?P<role>\d{{1,20}})> | <\#(?P<channel>\d{{1,20}})>
    | <t:(?P<time>\d{{1,11}}(?::[tTdDfFR])?)> | <(?P<command>/[\w\ -]+):\d{{1,20}}>
    | (?P<mark>\|\||~~|__|\*\*|\*|_)""",
    re.VERBOSE | re.DOTALL,
)
_BLOCK = re.compile(r"(?P<quote>>(?:>>)?(?: |$))?(?:(?P<lead>\#{1,3}|-\#| *[-*]| *\d{1,9}\.) (?=\S))?")
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)


class Span(NamedTuple):
    """Some text in one style. For a mention it is the id, and for a time its seconds and its letter."""

    text: str
    styles: frozenset[str] = frozenset()
    kind: Kind = "text"


class ProseLine(NamedTuple):
    """A line of someone's text."""

    spans: tuple[Span, ...]
    lead: str = ""
    """What makes it a heading, an aside or an item of a list: `##`, `-#`, `-` or `1.`. An inner item is indented."""
    quoted: bool = False


def read_line(text: str) -> ProseLine:
    """Return text that stands inside a sentence, where it can have styles but no headings, lists or breaks."""
    return ProseLine(tuple(_spans(text.replace("\n", " "))))


def read_lines(text: str) -> list[ProseLine]:
    """Return a passage's lines. An empty one parts two paragraphs."""
    heads, bodies, all_quoted, fenced = [], [], False, False
    for line in text.split("\n"):
        head = cast("re.Match[str]", _BLOCK.match("" if fenced else line))
        all_quoted |= head[0].startswith(">>>")
        fenced ^= line.count("```") % 2 == 1
        heads.append(((head["lead"] or "").replace("*", "-"), all_quoted or bool(head["quote"])))
        bodies.append(line[head.end() :])
    rows: list[list[Span]] = [[]]
    for span in _spans("\n".join(bodies)):
        for nth, piece in enumerate(span.text.split("\n")):
            rows += [[]] if nth else []
            rows[-1] += [span._replace(text=piece)] if piece else []
    return [ProseLine(tuple(row), *head) for row, head in zip(rows, heads, strict=True) if row or "```" not in text]


def _spans(text: str) -> Iterator[Span]:
    tokens = list(_tokens(emoji_as_text(text)))
    styles = [set(token.styles) for token in tokens]
    pairs = list(_pairs(tokens))
    for style, start, end in pairs:
        for each in styles[start + 1 : end]:
            each.add(style)
    marks = {at for _, start, end in pairs for at in (start, end)}
    _cover_doubts(tokens, styles, marks)
    kept = (
        Span(token.text, frozenset(styles[at] - {"mark"}), token.kind)
        for at, token in enumerate(tokens)
        if at not in marks
    )
    return merged(kept)


def merged(spans: Iterable[Span]) -> Iterator[Span]:
    """Yield spans with each run of text in one style joined."""
    for (styles, kind), run in groupby(spans, lambda span: (span.styles, span.kind)):
        same = list(run)
        yield from same if kind != "text" else [Span("".join(span.text for span in same), styles)]


def _tokens(text: str) -> Iterator[Span]:
    at, in_link = 0, False
    for found in _TOKEN.finditer(text):
        yield from [Span(text[at : found.start()])] if found.start() > at else []
        at, name = found.end(), cast("str", found.lastgroup)
        match name:
            case "mark":
                yield Span(found[0], frozenset({"mark"}))
            case "code" | "block":  # A fence's first line is kept, empty, so that lines still match their heads.
                first = "\n" * found[0].count("\n", 0, found.start(name) - found.start())
                yield Span(first + found[name], frozenset({"code"}))
            case "link":
                in_link = True
            case "address":
                yield Span(f" ({found[name]})" if in_link else found[0])
                in_link = False
            case "user" | "role" | "channel" | "time":
                yield Span(found[name], kind=name)
            case _:
                yield Span(found[name])
    yield from [Span(text[at:])] if at < len(text) else []


def _pairs(tokens: list[Span]) -> Iterator[tuple[str, int, int]]:
    """Yield each style, with the places of the marks that open and close it."""
    opened: dict[str, int] = {}
    texts = ["", *(token.text for token in tokens), ""]
    for at, token in enumerate(tokens):
        if "mark" not in token.styles:
            continue
        mark, before, after = token.text, texts[at][-1:], texts[at + 2][:1]
        if mark in opened and opened[mark] < at - 1 and not (mark == "_" and after.isalnum()):
            yield STYLES[mark], opened.pop(mark), at
        elif len(mark) > 1 or (after.strip() and not (mark == "_" and before.isalnum())):
            opened.setdefault(mark, at)


def _cover_doubts(tokens: list[Span], styles: list[set[str]], paired: set[int]) -> None:
    """Where spoilers' marks are odd, or cross another style, clients pair them differently. So cover all between."""
    bars = [at for at, token in enumerate(tokens) if token.text == "||" and "mark" in token.styles]
    crossing = any(styles[one] != styles[other] for one, other in zip(bars[::2], bars[1::2], strict=False))
    if bars and (crossing or not paired.issuperset(bars)):
        for each in styles[bars[0] + 1 : bars[-1]]:
            each.add("spoiler")


def covered(text: str) -> str:
    """Return text that has no other styles, with a word in place of each spoiler."""
    return _SPOILER.sub(COVERED, text) if "||" in text else text
