"""Where a rule does its work. `play` lays a campaign on a table, runs one rule, and returns what came of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain
from typing import Any, NoReturn
from zlib import crc32

from rules.boundaries import require_unpaused
from rules.campaign import ARCHIVED, Address, Campaign, Counters, Key, PrivateThread, R, Record, Session, Unfinished
from rules.dice import Die
from rules.log import Entry, Event, MadeAs, Reversal, Step
from rules.messages import Wording, _
from rules.people import Person, members, pcs_of
from rules.props import names_hidden
from rules.refusal import require
from rules.typed import clean_text
from rules.words import ANONYMOUS, Stamp, Words, reworded, texts_in

GMS_ONLY = _("Only a GM of this campaign can do that.")


@dataclass(frozen=True, slots=True)
class Actor:
    """Who is asking, and from where."""

    user: str
    manages_server: bool = False
    age_restricted: bool = False
    """Whether the channel is."""
    channel: str = ""
    """The id of the channel or thread."""
    in_private: bool = False
    """Whether that is a private thread, other than one that the campaign is linked to."""


SCHEDULER = Actor("")
"""The schedule, which acts with a GM's power."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """Everything that one action did."""

    before: Campaign
    campaign: Campaign
    changes: Mapping[Address, Record | None]
    steps: tuple[Step, ...]
    amended: tuple[Entry, ...] = ()
    """Earlier entries as they are to be from now on."""
    reworded: Mapping[int, Words] = field(default_factory=dict)
    """What is to go in place of some texts, by their stamps' ids, wherever the log or a reversal has a copy."""
    replaced: Mapping[int, int] = field(default_factory=dict)
    """A checksum of what each of those texts was."""
    result: Any = None
    """What the rule returned."""
    is_play: bool = False
    """Whether a pause would have held it."""

    def reword(self, words: Words) -> Words:
        return self.reworded.get(words.stamp.id, words)

    def amending(self, copies: Iterable[Entry]) -> "Outcome":
        """Return it with the entries that hold the reworded texts among those that it amends."""
        entries = {entry.seq: entry for entry in (*copies, *self.amended)}
        old = chain(*map(texts_in, self.before), *(entry.texts for entry in entries.values()))
        replaced = {words.stamp.id: crc32(words.encode()) for words in old if words.stamp.id in self.reworded}
        return replace(
            self, amended=tuple(entry.reworded(self.reword) for entry in entries.values()), replaced=replaced
        )

    @property
    def entries(self) -> list[Entry]:
        return [step.entry for step in self.steps]


class Table(Campaign):
    """A working copy that notes what a rule reads and writes, so that no rule has to think about undo."""

    def __init__(self, campaign: Campaign, actor: Actor, now: datetime, die: Die) -> None:
        self._records = dict(campaign.records)
        super().__init__(campaign.game, self._records)
        self.actor, self.now, self._die, self._before = actor, now, die, campaign
        self._copied: dict[str, dict[Key, Record]] = {}
        self._changes: dict[Address, Record | None] = {}
        self._steps: list[Step] = []
        self._amended: list[Entry] = []
        self._reworded: dict[int, Words] = {}
        self._card, self._stamp = 0, campaign.one(Counters).stamp
        self._thread = actor.channel if actor.in_private else ""
        self._allowed_while_paused = self._is_play = self._correction = self.is_adult = False
        self._begin_entry()

    def _begin_entry(self) -> None:
        self._events: list[Event] = []
        self._restore: dict[Address, Record | None] = {}
        self._used: set[Address] = {("session", ())}  # An action belongs to its session, which so cannot be unstarted.
        self._pcs: set[int] = set()
        self._gm_only = self._secret = self._final = False
        self._why, self._acted_for = "", 0
        self._session: int | None = None

    @property
    def untracked(self) -> Campaign:
        """The same records, read without undo noting that the action depends on them."""
        return Campaign(self.game, self._records)

    def find(self, kind: type[R], *key: int) -> R | None:
        self._used.add((kind.kind, key))
        return super().find(kind, *key)

    def use(self, record: R) -> R:
        """Note that the action depends on a record that it came to through `all`."""
        self._used.add(record.address)
        return record

    def write(self, address: Address, record: Record | None) -> None:
        """Put a record at an address, or clear it."""
        kind, key = address
        old = self._records.get(kind, {}).get(key)
        if (either := record or old) is None or record == old:
            return
        if either.undoable:
            self._restore.setdefault(address, old)
        self._set(address, record)

    def _set(self, address: Address, record: Record | None) -> None:
        kind, key = address
        if kind not in self._copied:
            self._records[kind] = self._copied[kind] = dict(self._records.get(kind, {}))
        records = self._copied[kind]
        self._changes[address] = record
        if record is None:
            del records[key]
        else:
            records[key] = record

    def put(self, record: R) -> R:
        if isinstance(record, Unfinished):
            self.is_adult |= record.adult
            if record.key not in self._before.records.get(record.kind, {}):
                record = record.but(thread=self._thread or record.thread, since=record.since or self.now)
        self.write(record.address, record)
        return record

    def drop(self, record: Record) -> None:
        self.write(record.address, None)

    def new_id(self) -> int:
        counters = self.untracked.one(Counters)
        return self.put(counters.but(id=counters.id + 1)).id

    def stamp(self, text: str, *, public: bool = False, by: str = "") -> str:
        """Return tidied text as the actor's, ready to store. Unless it is `public`, a private thread keeps it."""
        if not text:
            return ""
        self._stamp += 1
        return Words(text, Stamp(self._stamp, by or self.actor.user or ANONYMOUS, "" if public else self._thread))

    def quote(self, text: Wording) -> str:
        """Return text from a list or a move, ready to store. Which one came up in a private thread is private."""
        words = text if isinstance(text, Words) else Words(str(text))
        if not (words and self._thread) or words.stamp.thread:
            return words
        self._stamp += 1
        return words.stamped(id=self._stamp, thread=self._thread, picked=True)

    def reword(self, replacements: Iterable[Words]) -> None:
        """Put texts in place of those with the same stamps' ids, in every copy and for good."""
        self._reworded |= {words.stamp.id: words for words in replacements}
        for record in list(self.untracked):
            if (new := reworded(record, lambda words: self._reworded.get(words.stamp.id, words))) is not record:
                self._set(record.address, new)
        self.new_id()  # Whoever has drawn a card from the log notices a change by the state.

    @property
    def told(self) -> list[Event]:
        """The action's events so far."""
        return [*(event for step in self._steps for event in step.entry.events), *self._events]

    def tell(self, event: Event) -> None:
        self._hold_if_paused()
        self._events.append(event)

    def amend(self, entry: Entry) -> None:
        """Rewrite an earlier entry of the log, for good."""
        self._hold_if_paused()
        self._amended.append(entry)
        self.new_id()  # Whoever has drawn a card from the log notices a change by the state.

    def _hold_if_paused(self) -> None:
        if not self._allowed_while_paused:
            require_unpaused(self.untracked)
            self._is_play = True

    def follow(self, unfinished: Unfinished) -> None:
        """Go on with a roll or a prompt: what comes of it is as private as it is, and for the same ages."""
        self.keep_to(unfinished.thread)
        self.is_adult = unfinished.adult

    def keep_to(self, thread: str) -> None:
        """Make the action's words private to a thread or, given none, public, wherever the actor is."""
        self._thread = thread

    @property
    def is_private(self) -> bool:
        """Whether the action's words stay in a private thread."""
        return bool(self._thread)

    def file_under(self, session: int) -> None:
        """Put the entry in an earlier session than the current one."""
        self._session = session

    def because(self, why: str) -> None:
        """Give the entry a reason."""
        self._why = self.stamp(clean_text(why, _("The reason")))

    def roll_die(self) -> int:
        self.commit_to_dice()
        return self._die()

    def commit_to_dice(self) -> None:
        """Mark the entry as holding dice, which only a GM can take back."""
        self._hold_if_paused()
        self._gm_only = True

    def keep_secret(self) -> None:
        self._secret = True

    def allow_while_paused(self) -> None:
        """Let this action through a pause. Every other is refused as soon as it tells an event or rolls."""
        self._allowed_while_paused = True

    def correcting(self) -> None:
        """Mark the action as a GM's correction, which is not play."""
        self.require_gm()
        self.allow_while_paused()
        self._correction = True

    def mark_adult(self) -> None:
        """Mark the action as one to show only in an age-restricted channel."""
        self.is_adult = True

    def make_final(self) -> None:
        """Put the entry beyond undo."""
        self._final = True

    @property
    def is_gm(self) -> bool:
        return self.actor == SCHEDULER or self.actor.user in self.cover.gms

    def require_gm(self) -> None:
        require(self.is_gm, GMS_ONLY)
        self._gm_only = True

    def require_narrator(self) -> None:
        """Refuse anyone but a GM or, at a table with none, its members."""
        if self.is_gm or not self.one(self.game.settings).no_gm:
            self.require_gm()
        else:
            require(self.actor.user in members(self), _("Anyone with a PC here can do that. Use /join first."))

    def require_member(self) -> None:
        require(self.actor.user in members(self), _("Only this campaign’s players and GMs can do that."))

    def act_for(self, pc: int) -> Person:
        """Return a PC, if the actor is their player or a GM."""
        person = self.get(Person, pc)
        mine = bool(person.player) and person.player == self.actor.user
        require(mine or self.is_gm, _("That is for {name}’s player or a GM.", name=person.name))
        self.belongs_to(pc)
        self._acted_for = 0 if mine or person.npc else pc
        return person

    def belongs_to(self, pc: int) -> None:
        """Leave undoing the entry to this PC's player, whoever set it off."""
        self._pcs.add(pc)

    @property
    def card(self) -> int:
        """The card that this entry, and any prompt it makes, will be shown on."""
        self._card = self._card or self.new_id()
        return self._card

    def on_card(self, card: int) -> None:
        self._card = card

    def end_entry(self) -> None:
        """Close the log entry. Dice and their consequences go in separate ones, so that undo never re-rolls."""
        if not self._events:
            return
        require(not self._correction or self._corrects_something(), _("It is that already, so nothing was changed."))
        now = self.untracked
        secret = self._secret or any(event.secret or names_hidden(now, event) for event in self._events)
        card, counters = self.card, now.one(Counters)
        seq = self.put(counters.but(seq=counters.seq + 1, stamp=self._stamp)).seq
        made_as, own_pc = self._seat()
        entry = Entry(
            seq,
            self.now,
            self.actor.user,
            now.one(Session).number if self._session is None else self._session,
            card,
            tuple(self._events),
            self._why,
            secret,
            acted_for=self._acted_for,
            channel=self._thread or self.actor.channel,
            private=self.is_private,
            adult=self.is_adult,
            correction=self._correction,
            made_as=made_as,
            own_pc=own_pc,
        )
        undoable = not self._final and (self._restore or self._events[0].only_words)
        reversal = Reversal(self._restore, frozenset(self._used), frozenset(self._pcs), self._gm_only)
        self._steps.append(Step(entry, reversal.shortened(now) if undoable else None))
        if self.actor.in_private:
            self._join_thread()
        self._begin_entry()

    def _seat(self) -> tuple[MadeAs, int]:
        """Return what the actor is at the table or, if this action has ended that, what they were."""
        if not (user := self.actor.user):
            return "schedule", 0
        states = [state for state in (self.untracked, self._before) if state.records]
        if any(user in state.cover.gms for state in states):
            return "gm", 0
        return next((("player", pc.id) for state in states for pc in pcs_of(state, user)), ("", 0))

    def _corrects_something(self) -> bool:
        """Whether a correction has changed a record, and to some other value than it stood for already."""
        values = [vars(event) for event in self._events]
        same = all("old" in each and each["old"] == each.get("new") for each in values)
        return not same and any(kind != Counters.kind for kind, _ in self._changes)

    def _join_thread(self) -> None:
        thread = PrivateThread(channel=self.actor.channel)
        thread = self.untracked.find(PrivateThread, *thread.key) or thread
        if self.actor.user not in thread.members:
            self.put(thread.but(members=(*thread.members, self.actor.user)))

    def outcome(self, result: object = None) -> Outcome:
        self.end_entry()
        if self._before.records and self._before.cover.archived and self.cover.archived:
            require(not self._restore and not any(step.reversal for step in self._steps), ARCHIVED)
        if self._changes and (counters := self.untracked.one(Counters)).stamp != self._stamp:
            self.put(counters.but(stamp=self._stamp))
        steps, amended = tuple(self._steps), tuple(self._amended)
        done = self._before, self.untracked, self._changes, steps, amended, self._reworded
        return Outcome(*done, result=result, is_play=self._is_play)


Rule = Callable[[Table], object]


def play(campaign: Campaign, actor: Actor, rule: Rule, *, now: datetime, die: Die) -> Outcome:
    """Run a rule and return what it did, or raise its `Refusal`. The campaign passed in is never changed."""
    table = Table(campaign, actor, now, die)
    result = rule(table)
    table.allow_while_paused()  # What follows from an action that went through is never held.
    campaign.game.tidy(table)
    return table.outcome(result)


def play_aside(campaign: Campaign, actor: Actor, rule: Rule, *, now: datetime) -> tuple[Campaign, list[Entry]]:
    """Run an import's or an erasure's rule, even while paused or archived. Return the state and the entries to log."""
    unarchived = Campaign.of(campaign.game, *campaign, campaign.cover.but(archived=False))

    def whatever_the_pause(table: Table) -> None:
        table.allow_while_paused()
        rule(table)

    outcome = play(unarchived, actor, whatever_the_pause, now=now, die=no_dice)
    cover = outcome.campaign.cover.but(archived=campaign.cover.archived)
    return Campaign.of(campaign.game, *outcome.campaign, cover), outcome.entries


def no_dice() -> NoReturn:
    """Stand in for the die, where nothing may be rolled."""
    raise AssertionError("No dice are rolled outside play.")
