"""Anything the bot asks of someone, described without Discord: prompts, the wizard, sheet edits and corrections."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from rules.messages import Wording, _
from rules.refusal import require
from rules.table import Table
from rules.typed import clean_prose, clean_text
from rules.words import MAX_PROSE, MAX_TEXT, WITHHELD, Words, stamp_of

MAX_OPTIONS = 25
OWN = "+own"
"""Added to a choice's key, names the box for answers in the player's own words."""

Filled = Mapping[str, Sequence[str]]
"""What came back from a card or a form, unchecked: the values under each part's key."""


@dataclass(frozen=True)
class Option:
    """One thing that can be picked."""

    value: str
    label: Wording
    note: Wording = ""


def options_of(labels: Iterable[str]) -> tuple[Option, ...]:
    """Return options whose values follow their wording, so a pick from a list since replaced is never misread."""
    return tuple(Option(f"{zlib.crc32(label.encode()):08x}", label) for label in labels)


@dataclass(frozen=True)
class Choice:
    """Pick from a list."""

    key: str
    label: Wording
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1
    own_words: bool = False
    """Whether written answers are accepted in place of picks."""
    chosen: tuple[str, ...] = ()
    written: tuple[str, ...] = ()
    """The current answers that are in the player's own words."""
    own_label: Wording = _("Or in your own words")
    words_first: bool = False
    """Whether writing is the point, and the options are only ways to decline."""


@dataclass(frozen=True)
class Blank:
    """Write something."""

    key: str
    label: Wording
    required: bool = True
    most: int = MAX_TEXT
    value: str = ""
    hint: Wording = ""
    prose: bool = False
    """Whether it keeps its paragraphs."""
    public: bool = False
    """Whether it is for the whole table, as a name is, even if the rest of its form is not."""


def prose_blank(key: str, label: Wording, *, required: bool = True, value: str = "", hint: Wording = "") -> Blank:
    """Return a box for a passage."""
    return Blank(key, label, required, MAX_PROSE, value, hint, prose=True)


@dataclass(frozen=True)
class Answers:
    """Checked answers to a question. Their texts are stamped, and so ready to store."""

    picks: dict[str, tuple[Option, ...]] = field(default_factory=dict)
    written: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def values(self, key: str) -> tuple[str, ...]:
        return tuple(option.value for option in self.picks.get(key, ()))

    def value(self, key: str) -> str:
        return "".join(self.values(key))

    def words(self, key: str) -> tuple[str, ...]:
        """Return the labels picked, then anything written."""
        return (*(cast("str", option.label) for option in self.picks.get(key, ())), *self.written.get(key, ()))

    def text(self, key: str) -> str:
        return next(iter(self.words(key)), "")


@dataclass(frozen=True)
class Question:
    """Up to five choices and blanks under one title."""

    title: Wording
    parts: tuple[Choice | Blank, ...]
    text: Wording = ""
    stand_in: bool = False
    """Whether its list is ours and not the authors'."""
    notes: tuple[Wording, ...] = ()
    """A list to have to hand while answering. Nothing in it is picked."""
    public: bool = False
    """Whether its answers are for the whole table, even if they are typed in a private thread."""

    def read(self, filled: Filled, table: Table) -> Answers:
        """Check what came back against what was asked. Text that came back unchanged is still its author's."""
        answers = Answers()
        for part in self.parts:
            if isinstance(part, Blank):
                typed, offered = _read_blank(part, "".join(filled.get(part.key, ()))), [part.value]
            else:
                (picks, typed), offered = _read_choice(part, filled), [*part.written]
                answers.picks[part.key] = tuple(replace(each, label=table.quote(each.label)) for each in picks)
            answers.written[part.key] = stamp_new(table, typed, offered, public=self.public)
        return answers


def stamp_new(table: Table, typed: Iterable[str], old: Iterable[str], *, public: bool) -> tuple[str, ...]:
    """Stamp some texts, but for any that only repeats one of the `old`, which stays its author's."""
    kept: dict[str, str] = {table.language.text(each): each for each in old if isinstance(each, Words)}
    unseen = [each for each in kept.values() if stamp_of(each).thread]
    kept |= (
        {clean_text(table.language.text(WITHHELD)): unseen[0]} if unseen else {}
    )  # A form shows that to someone who may not read it.
    return tuple(kept.get(text) or table.stamp(text, public=public) for text in typed)


def _read_blank(blank: Blank, typed: str) -> tuple[str, ...]:
    if blank.prose:
        text = clean_prose(typed, blank.label, required=blank.required)
    else:
        text = clean_text(typed, blank.label, most=blank.most, required=blank.required)
    return (text,) if text else ()


def _read_choice(choice: Choice, filled: Filled) -> tuple[tuple[Option, ...], tuple[str, ...]]:
    values = set(filled.get(choice.key, ()))
    picks = tuple(option for option in choice.options if option.value in values)
    require(len(picks) == len(values), _("That is no longer on the list. Pick again."))
    typed = "".join(filled.get(choice.key + OWN, ())) if choice.own_words else ""
    lines = typed.splitlines() if choice.most > 1 else [typed]
    own = tuple(filter(None, (clean_text(line, _("Your answer")) for line in lines)))
    given = len(picks) + len(own)
    wanted = (
        choice.most if choice.least == choice.most else _("{least} to {most}", least=choice.least, most=choice.most)
    )
    sentence = _("“{label}” takes {wanted}. You gave {given}.")
    if choice.own_words:
        sentence = _("“{label}” takes {wanted}, counting picks and your own lines together. You gave {given}.")
    require(choice.least <= given <= choice.most, _(sentence, label=choice.label, wanted=wanted, given=given))
    return picks, own


@dataclass(frozen=True)
class Edit:
    """A change to a sheet that starts with a question: a player's own upkeep, or a GM's correction."""

    id: str
    question: Question
    apply: Callable[[Table, Answers], object]

    @property
    def name(self) -> Wording:
        return self.question.title

    def make(self, table: Table, filled: Filled) -> object:
        """Check a form's answer, and apply it."""
        return self.apply(table, self.question.read(filled, table))
