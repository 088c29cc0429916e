"""Sentences of ours, with no language yet. Whoever shows one looks its English up in a catalogue, and fills its holes.

Write each whole, with named holes, and as a literal inside `_` or `plural`, where the catalogues' update can find it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Message:
    """A sentence. Its template may have `**bold**`, `*italics*`, backticks and named holes."""

    template: str
    holes: tuple[tuple[str, object], ...] = ()
    many: str = ""
    """The template for any `count` but 1, if it has one."""
    count: int = 1

    def __str__(self) -> str:
        """Return it in English, for the host's log and for matching what is typed."""
        template = self.template if self.count == 1 else self.many
        holes = {name: f"{each:,}" if isinstance(each, int) else each for name, each in self.holes}
        return template.format_map(holes) if holes else template


@dataclass(frozen=True, slots=True)
class Run:
    """Several things in a row."""

    items: tuple[object, ...]
    between: str

    def __str__(self) -> str:
        return self.between.join(map(str, self.items))


class Numeral(str):
    """A number in digits, with English's point and commas, for a language to put its own in their place."""

    __slots__ = ()


Wording = str | Message | Run
"""Anything that can be shown: someone's text, the game's, or a sentence of ours."""


def _(template: str | Message, /, **holes: object) -> Message:
    """Return a whole sentence of ours, with its holes filled. One that was marked earlier can be filled here."""
    return Message(template if isinstance(template, str) else template.template, tuple(holes.items()))


def plural(count: int, one: str, many: str, /, **holes: object) -> Message:
    """Return whichever sentence fits a number, which is the hole `n`."""
    return Message(one, tuple(({"n": count} | holes).items()), many, count)


def joined(items: Iterable[object], between: str = " ") -> Wording:
    """Return several things in a row, without any that are empty."""
    return Run(kept, between) if (kept := tuple(each for each in items if each != "")) else ""


def sentences(*items: Wording) -> Run:
    """Return some sentences, one after another."""
    return Run(tuple(each for each in items if each != ""), " ")


def listed(items: Sequence[object]) -> Wording:
    """Return "a, b and c", cut short if there are many."""
    return _list(items, _("{some} and {last}"))


def either(items: Sequence[object]) -> Wording:
    """Return "a, b or c", cut short if there are many."""
    return _list(items, _("{some} or {last}"))


def _list(items: Sequence[object], pattern: Message) -> Wording:
    items = [*items[:8], _("{n} more", n=len(items) - 8)] if len(items) > 9 else items
    return _(pattern, some=joined(items[:-1], ", "), last=items[-1]) if items[1:] else joined(items)
