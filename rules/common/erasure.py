"""Erasing a user from a campaign and its log, and leaving a game that the others can go on with.

Each text that bears their stamp is replaced, wherever it was copied. Lines and veils bear nobody's, so they stay.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import chain, count

from rules.campaign import Campaign, Cover, Numbered
from rules.common.admin import GmsChanged
from rules.common.characters import change_status
from rules.common.epilogue import Closing
from rules.common.own_sparks import clear_erased_sparks
from rules.common.pictures import Picture, erase_pictures
from rules.common.story import BonusAnswer
from rules.log import Entry
from rules.messages import _
from rules.people import Person
from rules.secrets import each_readable
from rules.settings import settings_of
from rules.spelling import fold
from rules.table import SCHEDULER, Table, play_aside
from rules.values import USER, V, rewritten, values_in
from rules.words import ERASED, UNKNOWN, Stamp, Words, is_erased, reworded, stamp_of, texts_in

_SHORTEST_ID = 15
"""Digits in the shortest Discord id. Anything shorter could be any number in someone else's text."""


class Eraser:
    """Erases one user. Each entry is erased by itself, so a log can be done in any order, or in several tries."""

    def __init__(self, campaign: Campaign, user: str, spare_name: str) -> None:
        """The campaign takes `spare_name` if they named it."""
        self._campaign, self._user = campaign, user
        self._in_records: dict[int, Words] = {}
        taken = {fold(words) for record in campaign for words in texts_in(record)} - {fold(spare_name)}
        for record in sorted(campaign, key=lambda each: not (each.alias or isinstance(each, Cover))):
            alias = spare_name if isinstance(record, Cover) else record.alias
            for words in texts_in(record):
                new = self._erased(words, alias if words is getattr(record, "name", None) else "")
                if new is not words and words.stamp.id and words.stamp.id not in self._in_records:
                    self._in_records[words.stamp.id] = unlike(new, taken)

    def _erased(self, words: Words, alias: str = "") -> Words:
        if known := self._in_records.get(words.stamp.id):
            return known
        if words.stamp.by == self._user:
            return placeholder(words, alias)
        if len(self._user) >= _SHORTEST_ID and self._user in words:
            return Words(re.sub(f"<@!?{self._user}>|{self._user}", "someone", words), words.stamp)
        return words

    def _without_id(self, value: V) -> V:
        return rewritten(value, USER, lambda user: "" if user == self._user else user)

    def entry(self, entry: Entry) -> Entry:
        """Return an entry with nothing of theirs in it."""
        if entry.user == self._user:
            entry = replace(entry, user="", why="", made_as="", own_pc=0)
        entry = entry.reworded(self._erased)
        return replace(entry, events=self._without_id(entry.events))

    def state(self, now: datetime) -> tuple[Campaign, list[Entry]]:
        """Return the campaign without them, and the entries that tell of their leaving."""
        campaign, added = play_aside(self._campaign, SCHEDULER, self._leave, now=now)
        records = (self._without_id(reworded(record, self._erased)) for record in campaign)
        campaign, tidying = play_aside(Campaign.of(campaign.game, *records), SCHEDULER, clear_up, now=now)
        return campaign, [replace(self.entry(entry), made_as="") for entry in (*added, *tidying)]

    def _leave(self, table: Table) -> None:
        user, pcs = self._user, {person.id for person in table.all(Person) if person.player == self._user}
        for record in list(table.untracked):
            unfinished = isinstance(record, Numbered) and not record.portable  # A draft, or a roll that was queued.
            if unfinished and (record.people & pcs or user in values_in(record, USER)):
                table.drop(record)
        erase_pictures(table, user, pcs)
        for pc in sorted(pcs):
            if (person := table.get(Person, pc)).living:
                change_status(table, person, "gone")
        if user in table.cover.gms:
            table.put(table.cover.but(gms=tuple(gm for gm in table.cover.gms if gm != user)))
            table.tell(GmsChanged(removed=user))


def placeholder(words: Words, alias: str = "") -> Words:
    """Return what stands in for a text once it is erased."""
    return Words(alias or str(_(ERASED, id=str(words.stamp.id))), Stamp(words.stamp.id, by=""))


def stand_in(campaign: Campaign, words: Words) -> Words:
    """Return the placeholder for one text, unlike any other that the campaign holds."""
    named = (each for each in campaign if stamp_of(getattr(each, "name", "")).id == words.stamp.id)
    alias = next(filter(None, (each.alias for each in named)), "")
    return unlike(placeholder(words, alias), {fold(each) for record in campaign for each in texts_in(record)})


def unlike(words: Words, taken: set[str]) -> Words:
    """Return a text, numbered if its folded form is taken, and take it. Names and a list's items must differ."""
    numbered = chain([words], (f"{words} ({nth})" for nth in count(2)))
    text = next(each for each in numbered if fold(each) not in taken)
    taken.add(fold(text))
    return Words(text, words.stamp)


def clear_up(table: Table) -> None:
    """Take the placeholders out of whatever the table would otherwise have to play with."""
    settings = settings_of(table)
    if erased := [field for field, value in settings if is_erased(value)]:
        table.put(settings.but(**dict.fromkeys(erased, "")))
    for picture in table.all(Picture):
        if is_erased(picture.description):
            table.put(picture.but(description=""))
    for answer in table.all(BonusAnswer):
        if is_erased(answer.text):
            table.drop(answer)
    if (closing := table.find(Closing)) and is_erased(closing.text):
        table.drop(closing)
    clear_erased_sparks(table)
    table.game.after_erasure(table)


def unattributed(view: Campaign, entries: Iterable[Entry]) -> list[Words]:
    """Return the texts that a reader can see and that no erasure reaches, since their author is not known."""
    everything = chain(*map(texts_in, view), *(entry.texts for entry in each_readable(view, entries)))
    return list({words.stamp.id: words for words in everything if words.stamp.by == UNKNOWN}.values())
