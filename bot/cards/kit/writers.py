"""Parts as text: bare, as Discord's Markdown, and as that with words in place of signs."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC
from functools import lru_cache
from itertools import pairwise
from typing import ClassVar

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
    Phrase,
    Quote,
    Run,
    Small,
    Styled,
    Time,
    Together,
    Within,
    _,
    italic,
    quoted,
)
from bot.cards.kit.text import cut, width
from rules.lengths.length import Length
from rules.typed import emoji_as_text

GAP = "\u200b"
"""Holds an empty line of a quote open, and two runs of asterisks apart."""

OWN_MARKUP = re.compile(r"(\*\*|\*|`)(.+?)\1")
"""Finds the styles in a template."""

# Discord's own escaping misses second links, lists, channel mentions and timestamps. Any punctuation may take a
# backslash, so everything that can open markup gets one.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=//)|^[#+-]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe]")
_INVITE = re.compile(r"discord(?:app)?(?=(?:\.gg|\.gift|\.com/invite|\.com/gifts)/)", re.IGNORECASE)


class Writer:
    """Writes what is inside a line as bare text, for a label or a footer. Other outputs override what they can show."""

    styles: ClassVar[Mapping[str, str]] = {}
    change: ClassVar[str] = "{old} → {new}"
    boxes: ClassVar[tuple[str, str]] = "☐ {content}", "☑ {content}"

    def __init__(self, longest: int = 0) -> None:
        self._longest = longest

    def inline(self, node: Inline) -> str:
        match node:
            case str():
                return self.text(cut(node, self._longest) if self._longest else node)
            case Phrase(template, ()):
                return self.template(template)
            case Phrase(template, holes):
                return self.template(template).format_map({name: self.inline(each) for name, each in holes})
            case Styled(style, content):
                return self.styles.get(style, "{}").format(self.inline(content))
            case int():
                return f"{node:,}"
            case Run(items, between):
                return self.join([self.inline(each) for each in items], between)
            case Change(old, new):
                return self.inline(_(self.change, old=old, new=new))
            case Checkbox(content, ticked):
                return self.inline(_(self.boxes[ticked], content=content))
            case Length():
                return str(node)
        return self.special(node)

    def text(self, text: str) -> str:
        return emoji_as_text(text)

    def template(self, template: str) -> str:
        return OWN_MARKUP.sub(r"\2", template)

    def join(self, pieces: list[str], between: str) -> str:
        return between.join(pieces)

    def special(self, node: Dial | Time | Mention | Link) -> str:
        """Write what only Discord can show in full."""
        match node:
            case Dial(filled, segments):
                return f"{'▰' * filled}{'▱' * (segments - filled)} "
            case Time(at):
                return f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
            case Mention(of):
                return "someone" if of == "user" else "another channel"
        return self.inline(node.content)


class Markdown(Writer):
    """Writes lines as Discord's Markdown."""

    styles: ClassVar[Mapping[str, str]] = {
        "bold": "**{}**",
        "italic": "*{}*",
        "underlined": "__{}__",
        "struck": "~~{}~~",
        "code": "`{}`",
    }

    def text(self, text: str) -> str:
        return _escaped(text)

    def template(self, template: str) -> str:
        return template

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
                return f"\n**{self.inline(content)}**"
            case Small(content):
                return f"-# {self.inline(content)}"
            case Bullet(content):
                return f"- {self.inline(content)}"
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
                    text, longest = type(self)(longest).line(inner), longest * 3 // 4
                return cut(text, most)
        return self.inline(part)

    def lines(self, parts: Sequence[Part]) -> str:
        return "\n".join(map(self.line, parts, ["", *parts]))


class InWords(Markdown):
    """For the `plain-text` setting. Users' own signs stay as they are."""

    styles = {**Markdown.styles, "struck": "“{}”"}
    change = "{old} becomes {new}"
    boxes = "Not yet: {content}", "Done: {content}"

    def text(self, text: str) -> str:
        return _INVITE.sub(rf"\g<0>{GAP}", _escaped(text))  # Outside an embed, these unfurl without a scheme.

    def special(self, node: Dial | Time | Mention | Link) -> str:
        return "" if isinstance(node, Dial) else super().special(node)


MARKDOWN, IN_WORDS = Markdown(), InWords()
bare = Writer().inline


@lru_cache(maxsize=512)  # A card escapes the same few names over and over.
def _escaped(text: str) -> str:
    escaped = _MARKUP.sub(lambda found: f"\\{found[0]}", " ".join(emoji_as_text(text).split()))
    escaped = _LIST_NUMBER.sub(r"\1\\", escaped)
    return isolated(re.sub("@(?=everyone|here)", f"@{GAP}", escaped))


def isolated(text: str) -> str:
    """Return text set apart if it runs right to left, so that it does not turn the "old → new" beside it around."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text
