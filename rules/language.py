"""A language, as plain data. The rules use a campaign's only to read what is typed, and to fill a form in."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from rules.lengths.length import Length
from rules.messages import Message, Numeral, Run, _
from rules.spelling import fold
from rules.words import GAME, WITHHELD, Words, is_erased

_PLACEHOLDER = re.compile(r"(?P<before>[^\d{}]+)(?P<id>\d+)(?P<after>\)?)(?P<nth>.*)")
"""What stands for an erased text is stored in English, such as "PC 4" or "(erased 7) (2)"."""


@dataclass(frozen=True, eq=False)
class Language:
    """A catalogue, and how numbers are written. Whatever it lacks stays English."""

    code: str = "en"
    texts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The forms of each translation, by its English."""
    form_for: Callable[[int], int] = lambda _count: 0
    """Which form goes with a number."""
    decimal: str = "."
    group: str = ","
    typed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each kind of input, the English for each word or phrase that may be typed in it."""
    places: Mapping[str, str] = field(default_factory=dict)
    """The English for its names of countries, and of the cities that time zones are named after."""

    def template(self, message: Message) -> str:
        if forms := self.texts.get(message.template):
            return forms[self.form_for(message.count) if message.many else 0]
        return message.template if message.count == 1 else message.many

    def text(self, text: str) -> str:
        """Return the game's own text translated, and anyone else's as it is."""
        if isinstance(text, Numeral):
            return text.translate({ord("."): self.decimal, ord(","): self.group})
        if not (self.texts and isinstance(text, Words)):
            return text
        if is_erased(text) and (parts := _PLACEHOLDER.fullmatch(text)):
            template = f"{parts['before']}{{id}}{parts['after']}"
            return type(text)(self.say(_(template, id=parts["id"])) + parts["nth"], text.stamp)
        forms = self.texts.get(text) if text.stamp.by == GAME or text == WITHHELD else None
        return type(text)(forms[0], text.stamp) if forms else text

    def say(self, wording: object) -> str:
        """Return anything that can fill a hole as plain text."""
        match wording:
            case str():
                return self.text(wording)
            case int():
                return self.text(Numeral(f"{wording:,}"))
            case Length():
                return self.say(wording.message) if self.texts else str(wording)
            case Message(holes=holes):
                template = self.template(wording)
                return template.format_map({name: self.say(each) for name, each in holes}) if holes else template
            case Run(items, between):
                return between.join(map(self.say, items))
        return str(wording)

    def in_english(self, typed: str, kind: str) -> str:
        """Return something typed with each word or phrase that is known for that kind of input put into English."""
        words, folded = self.typed.get(kind), fold(typed)
        if not (words and self._patterns[kind].search(folded)):
            return typed
        return self._patterns[kind].sub(lambda found: words[found[0]], folded)

    def quoting(self, message: Message | Run, typed: str, kind: str) -> Message | Run:
        """Return a refusal that quotes the words that were typed, in place of the English that they were read as."""
        if not (isinstance(message, Message) and (words := self.typed.get(kind))):
            return message
        originals = {words[each]: each for each in self._patterns[kind].findall(fold(typed)) if words[each]}
        english = _any_of(originals)
        quotes = {
            name: english.sub(lambda found: originals[found[0]], each)
            for name, each in message.holes
            if originals and isinstance(each, str) and f"“{{{name}}}”" in message.template
        }
        return replace(message, holes=tuple((dict(message.holes) | quotes).items()))

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        return {kind: _any_of(words) for kind, words in self.typed.items()}


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern for the longest of some phrases that fits, in whole words."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})(?!\w)")


ENGLISH = Language()


class Languages(Protocol):
    """The languages that there are catalogues for."""

    def names(self) -> Mapping[str, str]:
        """Return each one's own name for itself, by code."""

    def load(self, code: str) -> Language:
        """Return one, or English if there is none with that code."""
