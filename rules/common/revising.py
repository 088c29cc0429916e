"""Changing words that are already stored: editing them, removing them, and sharing those of a private thread.

A text is changed by its stamp, and so in every copy. `entries` are read from the log under the campaign's lock.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import ValidationError

from rules.boundaries import require_unpaused
from rules.campaign import ARCHIVED, Campaign, Record, Unfinished
from rules.common.erasure import clear_up, stand_in
from rules.common.invariants import check
from rules.common.prompts import card_of
from rules.common.story import author_of
from rules.log import Entry, Event
from rules.messages import Wording, _
from rules.questions import MAX_OPTIONS, Blank, Choice, Filled, Option, Question
from rules.refusal import Refusal, Stale, require
from rules.secrets import as_read, for_players, for_reader, readable
from rules.table import Table
from rules.typed import clean_name, clean_prose, clean_text
from rules.validation import why_invalid
from rules.values import UserId, values_in
from rules.words import ANONYMOUS, GAME, MAX_NAME, MAX_PROSE, MAX_TEXT, PROSE, Literally, Words, texts_in

_LABELS = (_("Your words"), _("More of your words"))
BOXES = len(_LABELS)
"""With the menu, the reason and the line above them, they fill a form."""
_REMOVE, _WHY, _BOX = "remove", "why", "w"
_GONE = _("Those words are no longer there.")


class WordsRemoved(Event):
    """Some words were erased from the card that this is on. Its entry says by whom, when and why."""

    only_words = True

    author: UserId = ""


class Found(NamedTuple):
    """A text, with the first entry that holds it, if any does."""

    words: Words
    entry: Entry | None = None
    is_name: bool = False
    is_prose: bool = False


def may_remove(view: Campaign, user: str, words: Words) -> bool:
    """Whether a text is the user's own or, for a GM, anyone's."""
    by = words.stamp.by
    return bool(words.stamp.id) and by not in (GAME, ANONYMOUS, "") and (by == user or user in view.cover.gms)


def removable(table: Table, entries: Sequence[Entry], stamps: Iterable[int] = ()) -> list[Found]:
    """Return what the actor may remove of the texts in some entries or, given stamps, of those texts."""
    view, wanted = for_reader(table.untracked, table.actor.user, table.actor.channel), set(stamps)
    shown = (each for each in readable(view, entries) if table.actor.age_restricted or not each.adult)
    held = [(entry, entry.texts if wanted else entry.said, entry.events) for entry in shown]
    found: dict[int, Found] = {}
    for entry, texts, models in [*held, *((None, texts_in(each), [each]) for each in (view if wanted else ()))]:
        for words in (each for each in texts if each.stamp.id in wanted or not wanted):
            first = found.get(words.stamp.id, Found(words, entry))
            prose = "\n" in words or any(words in values_in(each, PROSE) for each in models)
            found[words.stamp.id] = first._replace(is_name=first.is_name or type(words) is Literally, is_prose=prose)
    if not found:
        raise Stale(_GONE)
    own = [each for each in found.values() if may_remove(view, table.actor.user, each.words)]
    require(own, _("Only its author can edit that, and only they or a GM can remove it."))
    return own


def editable(found: Sequence[Found], user: str) -> list[Found]:
    """Return those of some texts that a user typed."""
    return [each for each in found if each.words.stamp.by == user and not each.words.stamp.picked]


def choices(texts: Iterable[Words]) -> tuple[Option, ...]:
    """Return texts to pick from, by their stamps."""
    return tuple({words.stamp.id: Option(str(words.stamp.id), words) for words in texts}.values())[-MAX_OPTIONS:]


def revision_form(found: Sequence[Found], user: str) -> Question:
    """Return the form that edits a user's own texts among some, and removes any of them."""
    options, own = choices(each.words for each in found), editable(found, user)[-BOXES:]
    remove = Choice(_REMOVE, _("Remove for good"), options, 0, len(options))
    why = Blank(_WHY, _("Why you remove it"), required=False, hint=_("Shown in its place"), public=True)
    text = _("What you replace or remove is erased. No undo brings it back.")
    return Question(_("Edit or remove"), (*map(_box, own, _LABELS), remove, why), text)


def _box(found: Found, label: Wording) -> Blank:
    most, stamp = MAX_NAME if found.is_name else MAX_PROSE if found.is_prose else MAX_TEXT, found.words.stamp
    return Blank(f"{_BOX}{stamp.id}", label, most=most, value=found.words, public=not stamp.thread)


def stamps_in(filled: Filled) -> set[int]:
    """Return the stamps of the texts that an answer to that form is about."""
    boxes = (key.removeprefix(_BOX) for key in filled if key.startswith(_BOX))
    return {int(each) for each in (*boxes, *filled.get(_REMOVE, ())) if each.isdecimal()}


def revise(table: Table, entries: Sequence[Entry], filled: Filled) -> None:
    """Play that form's answer. `entries` are all that hold any of its texts."""
    require(stamps_in(filled), _("Nothing was picked, so nothing was removed."))
    found = removable(table, entries, stamps_in(filled))
    going = [each for each in found if str(each.words.stamp.id) in filled.get(_REMOVE, ())]
    boxes = ((each, filled.get(f"{_BOX}{each.words.stamp.id}")) for each in found if each not in going)
    edit(table, entries, [(each, "".join(typed)) for each, typed in boxes if typed is not None])
    remove(table, going, "".join(filled.get(_WHY, ())))


def edit(table: Table, entries: Sequence[Entry], typed: Sequence[tuple[Found, str]]) -> None:
    """Put other words in place of some of the actor's own."""
    cleaned = ((each.words, _cleaned(each, text)) for each, text in typed)
    new = {old.stamp.id: Words(text, old.stamp._replace(edited=True)) for old, text in cleaned if text != old}
    if not new:
        return
    require(all(editable([each], table.actor.user) for each, _text in typed), _("Only its author can edit that."))
    require(not table.cover.archived, ARCHIVED)
    require_unpaused(table.untracked)
    try:
        table.reword(new.values())
        for entry in entries:
            entry.reworded(lambda words: new.get(words.stamp.id, words))
    except ValidationError as error:
        raise Refusal(_("Those words do not fit there. {why}", why=why_invalid(error.errors()[0]))) from None
    check(table.untracked)
    table.game.check_wording(table.untracked)


def _cleaned(found: Found, typed: str) -> str:
    if found.is_name:
        return clean_name(typed)
    return clean_prose(typed, _("The passage")) if found.is_prose else clean_text(typed, _("The text"), required=True)


def remove(table: Table, found: Sequence[Found], why: str = "") -> None:
    """Erase some of what `removable` returned, even in a pause, and log that on the cards that held it."""
    table.allow_while_paused()
    public = for_players(table.untracked)
    for words, entry, *_rest in found:
        thread = words.stamp.thread
        table.reword([stand_in(table.untracked, words)])
        clear_up(table)
        table.keep_to(thread)
        table.on_card(entry.card if entry else 0)
        if not (entry and as_read(for_players(public, thread), entry)):
            table.keep_secret()
        if entry and entry.adult:
            table.mark_adult()
        table.because(why)
        table.tell(WordsRemoved(author=words.stamp.by * words.stamp.by.isdecimal()))
        table.make_final()
        table.end_entry()


def shareable(records: Iterable[Record], user: str) -> list[Words]:
    """Return the private texts that a user typed or picked, among the records that they can read."""
    return [words for record in records for words in texts_in(record) if _may_share(words, user)]


def _may_share(words: Words, user: str) -> bool:
    return bool(words.stamp.thread) and words.stamp.by != ANONYMOUS and (words.stamp.by == user or words.stamp.picked)


def share_words(table: Table, texts: Iterable[Words]) -> None:
    """Let the whole table read some private texts."""
    require_unpaused(table.untracked)
    table.reword(words.stamped(thread="") for words in texts if _may_share(words, table.actor.user))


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
    require(own, _("Nothing of yours there is private. Each author shares their own words."))
    for entry in own:
        table.amend(replace(entry, private=False))
    share_words(table, (words for entry in own for words in entry.said if words.stamp.thread == entry.channel))
    cards = {entry.card for entry in own if begun_by[entry.card] == user}
    for record in table.untracked:
        if isinstance(record, Unfinished) and record.thread and card_of(record) in cards:
            table.write(record.address, record.but(thread=""))
