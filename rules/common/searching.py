"""Finding words among all that a reader may know."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from rules.campaign import Campaign
from rules.common.pictures import Picture
from rules.common.story import passage_in
from rules.log import Entry
from rules.messages import _
from rules.people import Person
from rules.refusal import require
from rules.secrets import as_read
from rules.spelling import searchable
from rules.typed import clean_text
from rules.words import UNKNOWN, WITHHELD, Words, is_erased, texts_in

MAX_SEARCH = 50


@dataclass(frozen=True, slots=True)
class Search:
    """Some words, each with the people whose name holds it. An entry matches if each is in a text or names someone."""

    view: Campaign
    terms: dict[str, set[int]]

    @classmethod
    def of(cls, view: Campaign, typed: str) -> "Search":
        text = searchable(clean_text(typed, _("The search"), most=MAX_SEARCH, required=True))
        words = regex.findall(r"[\p{L}\p{N}\p{M}]+|\p{So}", text)
        require(words, _("That has no word to look for."))
        names = {person.id: searchable(person.name) for person in view.all(Person)}
        return cls(view, {word: {person for person, name in names.items() if word in name} for word in words})

    def holds(self, text: str) -> bool:
        """Whether a text has every word."""
        folded = searchable(text)
        return all(word in folded for word in self.terms)

    def found_in(self, whole: Entry) -> tuple[Entry, list[Words]] | None:
        """Return an entry as the reader has it and its texts, the best first, if what they can read of it matches."""
        if not (entry := as_read(self.view, whole)):
            return None
        texts = {each: searchable(each) for each in entry.said if each != WITHHELD and not is_erased(each)}
        everything, people = "\n".join(texts.values()), entry.people
        if not (texts and all(word in everything or named & people for word, named in self.terms.items())):
            return None
        hits = {each: sum(word in folded for word in self.terms) for each, folded in texts.items()}
        return entry, [each for each in hits if hits[each]] or [*hits]

    def unlogged(self) -> Iterator[Words]:
        """Yield the matching texts that the log does not hold: pictures' descriptions, and some from before stamps."""
        for record in self.view:
            texts = (each for each in texts_in(record) if isinstance(record, Picture) or each.stamp.by == UNKNOWN)
            yield from (each for each in texts if each != WITHHELD and self.holds(each))


def called(name: str) -> str:
    """Return a name as a passage would have it: searchable, and without its "the"."""
    return searchable(name).removeprefix("the ")


def speaks_of(entry: Entry, subject: int, name: str) -> bool:
    """Whether an entry is a standing passage by or about someone, or one with a name in it as a whole word."""
    if entry.undone or not (passage := passage_in(entry)):
        return False
    edge = r"[\p{Latin}\p{Greek}\p{Cyrillic}]"  # Other scripts join a name to the words beside it.
    pattern = rf"(?<!{edge}){regex.escape(called(name))}s?(?!{edge})"
    return subject in entry.people or bool(regex.search(pattern, searchable(passage.text)))
