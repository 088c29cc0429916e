"""Changing what the story already holds: rewording a passage, removing it, and sharing a private thread's words.

Each function takes `entries`: whole cards of the log, read under the campaign's lock.
"""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign import ARCHIVED, Unfinished
from rules.common.prompts import card_of
from rules.common.story import Answered, BonusAnswer, Passage, author_of, passage_in
from rules.log import Entry
from rules.prose import clean_prose, unstyled
from rules.questions import MAX_OPTIONS, Choice, Filled, Option, Question, prose_blank
from rules.refusal import Stale, require
from rules.secrets import for_reader, readable
from rules.table import Table
from rules.words import Words, stamp_of

_BOXES = 3
"""With the menu and the line above them, they fill a form."""


def own_passages(table: Table, entries: Sequence[Entry]) -> list[tuple[Entry, Passage]]:
    """Return the passages that the actor may remove: their own or, for a GM, anyone's."""
    shown = readable(for_reader(table, table.actor.user, table.actor.channel), entries)
    if not (found := [(entry, passage) for entry in shown if (passage := passage_in(entry))]):
        raise Stale("That is no longer in the story.")
    own = [(entry, passage) for entry, passage in found if table.is_gm or author_of(entry) == table.actor.user]
    require(own, "Only its author can edit that, and only they or a GM can remove it.")
    return own


def revision_form(table: Table, entries: Sequence[Entry]) -> Question:
    """Return the form that rewords the actor's own passages on a card, and removes any that they may."""
    found = own_passages(table, entries)
    own = [(entry, passage) for entry, passage in found if author_of(entry) == table.actor.user and not entry.undone]
    boxes = [prose_blank(str(entry.seq), "Your words", value=passage.text) for entry, passage in own[-_BOXES:]]
    options = tuple(Option(str(entry.seq), unstyled(passage.text[:90]) or "…") for entry, passage in found)
    remove = Choice("remove", "Remove for good", options[-MAX_OPTIONS:], 0, len(options))
    return Question("Edit or remove", (*boxes, remove), "What you replace or remove is erased. No undo brings it back.")


def revise(table: Table, entries: Sequence[Entry], filled: Filled) -> None:
    """Play that form's answer."""
    for entry, passage in own_passages(table, entries):
        if str(entry.seq) in filled.get("remove", ()):
            remove(table, entry, passage)
        elif str(entry.seq) in filled:
            require(author_of(entry) == table.actor.user, "Only its author can edit that.")
            reword(table, entry, passage, "".join(filled[str(entry.seq)]))


def reword(table: Table, entry: Entry, passage: Passage, typed: str) -> None:
    """Give one of `own_passages` other words."""
    if (text := clean_prose(typed, "The passage")) != passage.text:
        require(not table.cover.archived, ARCHIVED)
        _amend(table, entry, passage.but(text=Words(text, stamp_of(passage.text))))


def remove(table: Table, entry: Entry, passage: Passage) -> None:
    """Erase the words of one of `own_passages`. It goes through a pause, and lets no other change through with it."""
    _amend(table, entry, passage.erased())


def _amend(table: Table, entry: Entry, passage: Passage) -> None:
    table.amend(replace(entry, events=(passage, *entry.events[1:])), erasing=passage.removed)
    if isinstance(passage, Answered) and not entry.undone and (copy := table.find(BonusAnswer, passage.question)):
        table.write(copy.address, copy.but(text=passage.text) if passage.text else None)


def share(table: Table, entries: Sequence[Entry]) -> None:
    """Let the whole table read the actor's own words among these entries, which are whole cards of a private thread."""
    user = table.actor.user
    begun_by = {entry.card: author_of(entry) for entry in reversed(entries)}
    # Whoever settles a roll, or helps it, only repeats the words of whoever began it.
    own = [
        entry
        for entry in entries
        if entry.private and user == (author_of(entry) if entry.events[0].only_words else begun_by[entry.card])
    ]
    require(own, "Nothing of yours there is private. Each author shares their own words.")
    for entry in own:
        table.amend(replace(entry, private=False))
    texts = (words for entry in own for words in entry.texts if words.stamp.thread == entry.channel)
    table.reword(words.stamped(thread="") for words in texts if words.stamp.by == user or words.stamp.picked)
    cards = {entry.card for entry in own if begun_by[entry.card] == user}
    for record in table.untracked:
        if isinstance(record, Unfinished) and record.thread and card_of(record) in cards:
            table.write(record.address, record.but(thread=""))
