"""Parts and passages as HTML. All text is escaped, so nothing typed can become a tag."""

from collections.abc import Iterable
from itertools import groupby

from markupsafe import Markup, escape

from bot.cards.kit.parts import Bullet, Heading, Inline, Line, Part, Quote, Small, flattened
from bot.cards.kit.writers import Writer, isolated
from bot.language import said
from rules.prose import ProseLine, read_lines

_TAGS = {Heading: "<h4>{}</h4>", Bullet: "<li>{}</li>", Small: '<p class="small">{}</p>'}


class Html(Writer):
    """Writes parts as HTML."""

    styles = {
        "bold": "<strong>{}</strong>",
        "italic": "<em>{}</em>",
        "underlined": "<u>{}</u>",
        "struck": "<s>{}</s>",
        "code": "<code>{}</code>",
        "spoiler": '<label class="spoiler"><input type="checkbox" aria-labelledby="show-it"><span>{}</span></label>',
    }
    change = "{old}\u00a0→\u00a0{new}"

    def escaped(self, text: str) -> str:
        return str(escape(text))

    own = escaped

    def isolated(self, text: str) -> str:
        return isolated(text)

    def markup(self, node: Inline) -> Markup:
        """Return what is inside one line."""
        return Markup(self.inline(node))

    def blocks(self, parts: Iterable[Part]) -> Markup:
        """Return parts as paragraphs, lists and headings."""
        runs = groupby(flattened(parts), lambda part: isinstance(part, Bullet))
        lists = (("<ul>{}</ul>" if is_list else "{}").format("\n".join(map(self._block, run))) for is_list, run in runs)
        return Markup("\n".join(lists))

    def _block(self, part: Line) -> str:
        match part:
            case ProseLine():
                return self._paragraphs([part])
            case Quote(content):
                return f'<div class="quote">{self._block(content)}</div>'
            case Heading(content) | Bullet(content) | Small(content):
                return _TAGS[type(part)].format(self.inline(content))
        return f"<p>{self.inline(part)}</p>"

    def prose(self, text: str) -> Markup:
        """Return a passage."""
        return Markup(self._paragraphs(read_lines(said(text))))

    def _paragraphs(self, lines: Iterable[ProseLine]) -> str:
        """A writer's headings are no part of the book's outline, so every kind of line is a paragraph with a class."""
        html = []
        for (lead, quoted, filled), run in groupby(lines, lambda line: (line.lead, line.quoted, bool(line.spans))):
            rows = [self._nested(line.spans) for line in run]
            kind = "aside" if lead == "-#" else "title" if "#" in lead else "item" + " inner" * (lead[:1] == " ")
            mark = f'<span class="mark">{lead.strip().replace("-", "•")}</span> ' * ("item" in kind and bool(lead))
            classes = " ".join(filter(None, [lead and kind, "quote" * quoted]))
            start = f'<p dir="auto" class="{classes}">' if classes else '<p dir="auto">'
            html += [f"{start}{mark}{row}</p>" for row in (rows if lead else ["<br>".join(rows)]) if filled]
        return "".join(html)
