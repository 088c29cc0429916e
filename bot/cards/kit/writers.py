"""Parts as text: bare, as Discord's Markdown, and as that with words in place of signs."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import ClassVar, cast

from bot.cards.kit.parts import (
    Apart,
    Bullet,
    Change,
    Checkbox,
    Deed,
    Dial,
    Heading,
    Inline,
    Link,
    Mention,
    Part,
    Quote,
    Small,
    Styled,
    Time,
    Together,
    Within,
    bold,
    italic,
    own_lines,
    quoted,
)
from bot.cards.kit.text import UNNAMED, cut, in_utc, player_name, spelled, unstyled, width
from bot.language import current, said
from rules.campaign import Campaign
from rules.lengths.length import Length
from rules.messages import Message, Run, Wording, _
from rules.prose import COVERED, ProseLine, Span, covered, merged, read_line, read_lines
from rules.typed import emoji_as_text
from rules.words import Literally, is_markdown

GAP = "\u200b"
"""Holds an empty line of a quote open, and two runs of asterisks apart."""

_OWN_MARKUP = re.compile(r"(\*\*|\*|`)(.+?)\1")
_OWN_STYLES = {"**": "bold", "*": "italic", "`": "code"}
_OUTERMOST_FIRST = ("spoiler", "struck", "underlined", "bold", "italic", "code")
_HAS_EMPHASIS = re.compile(r"(?<!\\)(\\\\)*\*")

# Discord's own escaping misses second links, lists, channel mentions and timestamps. Any punctuation may take a
# backslash, so everything that can open markup gets one.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=//)|^[#+-]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe]")
_INVITE = re.compile(r"discord(?:app)?(?=(?:\.gg|\.gift|\.com/invite|\.com/gifts)/)", re.IGNORECASE)


class Writer:
    """Writes what is inside a line as bare text, for a label or a footer. Other outputs override what they can show."""

    styles: ClassVar[dict[str, str]] = {"spoiler": COVERED}
    change: ClassVar[str | Message] = "{old} → {new}"
    boxes: ClassVar[tuple[str | Message, str | Message]] = "☐ {content}", "☑ {content}"

    def __init__(self, view: Campaign | None = None, longest: int = 0) -> None:
        """With a view, a mention in someone's prose becomes a name. Texts are cut to `longest`, if that is given."""
        self.view, self._longest = view, longest

    def inline(self, node: Inline) -> str:
        match node:
            case str() if self._longest and len(node) > self._longest:
                return self.text(cut(node, self._longest))
            case str():
                return self.typed(read_line(node)) if is_markdown(node) else self.text(current().text(node))
            case Message(holes=holes):
                written = {name: self.inline(cast("Inline", each)) for name, each in holes}
                pieces = ((style, self.own(text)) for style, text in _pieces(current().template(node)))
                return "".join(
                    self.styled(style, text.format_map(written) if holes else text) for style, text in pieces
                )
            case Styled(style, content):
                return self.styled(style, self.inline(content))
            case int() | Length():
                return said(node)
            case Run(items, between):
                return self.join([self.inline(cast("Inline", each)) for each in items], between)
            case Change(old, new):
                return self.inline(_(self.change, old=old, new=new))
            case Checkbox(content, ticked):
                return self.inline(_(self.boxes[ticked], content=content))
            case ProseLine() if self._longest:
                return self.text(cut(unstyled(node.spans), self._longest))
            case ProseLine():
                return self.typed(node)
        return self.special(node)

    def text(self, text: str) -> str:
        """Write a name, or any other text that has no styles."""
        return self.isolated(self.escaped(emoji_as_text(text if type(text) is Literally else covered(text))))

    def typed(self, line: ProseLine) -> str:
        return self.isolated(self._nested(line.spans))

    def _nested(self, spans: Iterable[Span], styles: Sequence[str] = _OUTERMOST_FIRST) -> str:
        if not styles:
            return "".join(map(self.span, merged(spans)))
        runs = groupby(spans, lambda span: styles[0] * (styles[0] in span.styles))
        return self.join([self.typed_in(style, self._nested(run, styles[1:])) for style, run in runs], "")

    def span(self, span: Span) -> str:
        name = player_name(self.view, span.text) if self.view and span.kind == "user" else ""
        return self.escaped(name or spelled(span))

    def typed_in(self, style: str, text: str) -> str:
        """Write some of a user's line in a style. Discord wants its spaces outside."""
        if not (style and (core := text.strip())):
            return text
        return self.styles.get(style, "{}").format(core).join(text.split(core, 1))

    def styled(self, style: str, text: str) -> str:
        return self.styles.get(style, "{}").format(text)

    def escaped(self, text: str) -> str:
        return text

    def own(self, text: str) -> str:
        """Write some of a template."""
        return text

    def isolated(self, text: str) -> str:
        return text

    def join(self, pieces: list[str], between: str) -> str:
        return between.join(pieces)

    def special(self, node: Dial | Time | Mention | Link) -> str:
        """Write what only Discord can show in full."""
        match node:
            case Dial(filled, segments):
                return f"{'▰' * filled}{'▱' * (segments - filled)} "
            case Time(at):
                return in_utc(at)
            case Mention(of):
                return said(UNNAMED[of])
        return self.inline(node.content)


@lru_cache(maxsize=1024)
def _pieces(template: str) -> list[tuple[str, str]]:
    """Return a template's stretches, each after its style."""
    first, *rest = _OWN_MARKUP.split(template)
    stretches = [("", first)]
    for mark, inside, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        stretches += [(_OWN_STYLES[mark], inside), ("", after)]
    return stretches


class Markdown(Writer):
    """Writes lines as Discord's Markdown."""

    styles = {
        "bold": "**{}**",
        "italic": "*{}*",
        "underlined": "__{}__",
        "struck": "~~{}~~",
        "code": "`{}`",
        "spoiler": "||{}||",
    }
    inner_quote: ClassVar[Wording] = "▎"

    def text(self, text: str) -> str:
        return super().text(type(text)(" ".join(text.split())))

    def escaped(self, text: str) -> str:
        return _escaped(text)

    def isolated(self, text: str) -> str:
        return isolated(text)

    def span(self, span: Span) -> str:
        if "code" in span.styles:  # Nothing can be escaped there, so its marks are held apart.
            return re.sub(r"`|\|(?=\|)|\|$", rf"{GAP}\g<0>{GAP}", span.text)
        return {"channel": "<#{}>", "time": "<t:{}>"}.get(span.kind, "").format(span.text) or super().span(span)

    def styled(self, style: str, text: str) -> str:
        """Asterisks do not nest, so ours give way to a user's own."""
        return text if style in ("bold", "italic") and _HAS_EMPHASIS.search(text) else super().styled(style, text)

    def typed_in(self, style: str, text: str) -> str:
        return f"``{text}``" if style == "code" and "`" in text else super().typed_in(style, text)

    def join(self, pieces: list[str], between: str) -> str:
        if between:
            return between.join(pieces)
        return "".join(GAP * (a.endswith("*") and b.startswith("*")) + b for a, b in pairwise(["", *pieces]))

    def special(self, node: Dial | Time | Mention | Link) -> str:
        match node:
            case Time(at, style):
                return f"<t:{int(at.timestamp())}:{style}>"
            case Mention(of):
                return f"<{'@' if of == 'user' else '#'}{node.id}>"
            case Link(content, url):
                return f"[{self.inline(content)}](<{url}>)"  # In angle brackets, it does not unfurl.
        return super().special(node)

    def line(self, part: Part, above: Part = "") -> str:
        """Write a part. What follows a list is set apart, or it would be read as more of its last item."""
        if isinstance(above, Bullet) and part != "" and not isinstance(part, Bullet | Heading | Apart):
            part = Apart(part)
        match part:
            case Heading(content):
                return "\n" + self.inline(bold(content))
            case Small(content):
                return f"-# {self.inline(content)}"
            case Bullet(content):
                return f"- {self.inline(content)}"
            case str() if is_markdown(part) and not self._longest:
                return self.lines(own_lines(read_lines(part)))
            case ProseLine():
                return "> " * part.quoted + self._led(part)
            case Quote(ProseLine() as line):  # Discord has no quote inside a quote.
                return f"> {self._led(line, said(self.inner_quote) * line.quoted) or GAP}"
            case Quote(content):
                return f"> {self.inline(content) or GAP}"
            case Deed(words):
                return self.inline(italic(quoted(words)))
            case Apart(inner):
                return f"\n{self.line(inner)}"
            case Together(parts):
                return self.lines(parts)
            case Within(inner, most):
                text, longest = self.line(inner), most
                while width(text) > most and longest > 8:
                    text, longest = type(self)(self.view, longest).line(inner), longest * 3 // 4
                return cut(text, most) if width(text) > most else text
        return self.inline(part)

    def _led(self, line: ProseLine, bar: str = "") -> str:
        return f"{line.lead} " * bool(line.lead) + bar + self.typed(line)

    def lines(self, parts: Sequence[Part]) -> str:
        return "\n".join(map(self.line, parts, ["", *parts]))


class InWords(Markdown):
    """For the `plain-text` setting. Users' own signs stay as they are."""

    styles = Markdown.styles | {"struck": "“{}”"}
    change = _("{old} becomes {new}")
    boxes = _("Not yet: {content}"), _("Done: {content}")
    inner_quote = _("Quote: ")

    def escaped(self, text: str) -> str:
        return _INVITE.sub(rf"\g<0>{GAP}", _escaped(text))  # Outside an embed, these unfurl without a scheme.

    def special(self, node: Dial | Time | Mention | Link) -> str:
        return "" if isinstance(node, Dial) else super().special(node)


MARKDOWN, IN_WORDS = Markdown(), InWords()
bare = Writer().inline


@lru_cache(maxsize=512)  # A card escapes the same few names over and over.
def _escaped(text: str) -> str:
    escaped = _MARKUP.sub(lambda found: f"\\{found[0]}", text)
    escaped = _LIST_NUMBER.sub(r"\1\\", escaped)
    return re.sub("@(?=everyone|here)", f"@{GAP}", escaped)


def isolated(text: str) -> str:
    """Return text set apart if it runs right to left, so that it does not turn the "old → new" beside it around."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text
