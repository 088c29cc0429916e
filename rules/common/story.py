"""The story in people's own words: speech, kept messages and scenes. It is all in the log."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

import regex
from pydantic import AwareDatetime

from rules.campaign import Campaign, Numbered
from rules.common.characters import acting_pc
from rules.common.npcs import NEW_NPC, in_the_open, introduce, npc_to_run
from rules.common.sessions import require_in_play, require_playable
from rules.common.turns import THE_GM, as_pc, end_turns, hand_on, take_turn, taker_named
from rules.log import Entry, Event
from rules.messages import _
from rules.names import Item, Unknown, all_named, as_written, is_picked, person_named
from rules.people import Person, members, narrators, pcs_of
from rules.refusal import Reading, Stale, require
from rules.secrets import for_players, for_reader
from rules.settings import settings_of
from rules.sparks import Quotation
from rules.spelling import wording
from rules.table import Table
from rules.typed import clean_prose, clean_text
from rules.values import ChannelId, Id, PersonId
from rules.words import MAX_NAME, Prose, Text, Words, is_erased, stamp_of, texts_in

MAX_TITLE = 100
NARRATOR = Item("0", _("The narrator"))


class Recalling(Event):
    """Words that may have a spark behind them."""

    recalls: Quotation | None = None
    """What that spark was built from."""

    @property
    def said(self) -> Iterable[Words]:
        return (words for words in texts_in(self) if not (self.recalls and words is self.recalls.text))

    def tidied(self) -> Self:
        return self.but(recalls=None) if self.recalls and is_erased(self.recalls.text) else self


class SceneOpened(Recalling):
    """What follows in this channel is a scene, until the next one there or the next session."""

    only_words = True

    title: Text
    about: Prose = ""


class Passage(Recalling):
    """Prose that someone wrote. It is the only event of its entry, so that it can be changed or undone alone."""

    only_words = True

    speaker: PersonId = 0
    """0 stands for the narrator."""
    text: Prose
    removed: bool = False

    def tidied(self) -> Self:
        return self.but(text="", removed=True, recalls=None) if is_erased(self.text) else super().tidied()


class Said(Passage):
    """A PC, an NPC or the narrator spoke, and may have handed the turn on."""

    to: tuple[PersonId, ...] = ()
    to_gm: bool = False


class Kept(Passage):
    """An ordinary message was kept in the story. A proxy bot's post counts as typed by whoever kept it."""

    message: ChannelId
    posted_as: Text = ""
    """The name on a proxy bot's post, if nobody in the campaign has it."""
    written_at: AwareDatetime

    def tidied(self) -> Self:
        return super().tidied().but(message="", posted_as="") if is_erased(self.text) else self


class Answered(Passage):
    """A question that a move asked was answered. With no text, that was done aloud."""

    question: Id
    pc: PersonId
    """Whose move it was."""
    about: PersonId = 0
    awaited: bool = False

    @property
    def affected(self) -> set[int]:
        return {self.pc} if self.awaited else set()


class BonusAnswer(Numbered):
    """The answer behind the +1 whose id it shares. Undo keeps no copy of it, so that removing it erases it."""

    kind = "bonus-answer"
    undoable = False

    text: Prose


@dataclass(frozen=True, slots=True)
class ChatMessage:
    """An ordinary message that someone wants kept."""

    id: str
    text: str
    at: datetime
    author: str = ""
    """Empty for a proxy bot's post."""
    posted_as: str = ""


def passage_in(entry: Entry) -> Passage | None:
    """Return an entry's passage, if it has one whose words are still there."""
    event = entry.events[0]
    return event if isinstance(event, Passage) and event.text else None


def author_of(entry: Entry) -> str:
    """Return whose words an entry holds."""
    return stamp_of(passage.text).by if (passage := passage_in(entry)) else entry.user


def speaker_for(table: Table, typed: str | None) -> int:
    """Return whom the actor speaks as: whoever they named, or else their PC or, for a GM, the narrator."""
    now, user = table.untracked, table.actor.user
    view = for_reader(now, user)
    if not typed:
        return own_voice(now, user)
    if user not in narrators(now):
        person = person_named(view, typed)
        require(not person.npc, _("{name} is an NPC, and only a GM speaks for one.", name=person.name))
        return person.id
    if all_named(now.language.in_english(typed, "word"), [NARRATOR, Item("", "narrator")]) and not all_named(
        typed, view.all(Person)
    ):
        return 0
    try:
        return person_named(view, typed).id
    except Unknown as unknown:
        name = as_written(clean_text(typed))
        new = [Reading(_("Add and speak"), NEW_NPC + name)] if len(name) <= MAX_NAME and not is_picked(name) else []
        raise Unknown(unknown.message, typed, [*unknown.readings, *new]) from None


def own_voice(campaign: Campaign, user: str) -> int:
    """Return whom a user speaks as unless they say otherwise."""
    plays = settings_of(campaign).no_gm and pcs_of(campaign, user)
    return 0 if user in campaign.cover.gms and not plays else acting_pc(campaign, user).id


def require_voice(table: Table, speaker: int) -> None:
    """Refuse unless the actor may speak as this person, or as the narrator, now."""
    if speaker and not table.get(Person, speaker).npc:
        in_the_open(table.act_for(speaker), speaking=True)
    elif speaker:
        in_the_open(npc_to_run(table, speaker), speaking=True)
    else:
        table.require_narrator()
    require_playable(table)


def say(table: Table, speaker: int, text: str, to: str = "", *, recalls: Quotation | None = None) -> None:
    """Speak as a PC or, for whoever narrates, as an NPC or the narrator."""
    require_voice(table, speaker)
    text = table.stamp(clean_prose(text, _("What you say")))
    to = to and taker_named(for_players(table.untracked), speaker, to)
    take_turn(table, as_pc(table, speaker))
    pcs = hand_on(table, speaker, to) if to else ()
    table.tell(Said(speaker=speaker, text=text, recalls=recalls, to=pcs, to_gm=to == THE_GM))


def add_and_say(table: Table, name: str, text: str, to: str = "") -> None:
    """Add an NPC, and speak as them."""
    table.require_narrator()
    npc = introduce(table, name)
    table.end_entry()
    table.on_card(0)
    say(table, npc.id, text, to)


def open_scene(table: Table, title: str, about: str = "", recalls: Quotation | None = None) -> None:
    """Give what follows in the actor's channel a title."""
    table.require_member()
    require_in_play(table)
    title = clean_text(title, _("The title"), most=MAX_TITLE, required=True)
    about = clean_prose(about, _("What is happening"), required=False)
    end_turns(table)
    table.tell(SceneOpened(title=table.stamp(title), about=table.stamp(about), recalls=recalls))


def require_right_to_keep(table: Table, message: ChatMessage) -> None:
    """Refuse to store anyone's words but the actor's, a proxy bot's or, for a GM, a table member's."""
    table.require_member()
    if message.author not in ("", table.actor.user):
        require(table.is_gm, _("You can keep your own messages, and a proxy bot’s. A GM can keep other players’."))
        require(message.author in members(table), _("Its author is not at this table, so their words cannot be kept."))


def keep(table: Table, message: ChatMessage, session: int) -> None:
    """Add a message to the story, in the session in which it was written."""
    require_right_to_keep(table, message)
    view, author = for_players(table), message.author or table.actor.user
    if message.author:
        speakers = [] if author in table.cover.gms and not settings_of(view).no_gm else pcs_of(view, author)
    else:
        speakers = _posting_as(view, message.posted_as)
    table.file_under(session)
    if speakers or author in table.cover.gms:
        take_turn(table, as_pc(view, speakers[0].id if speakers else 0), message.at)
    table.tell(
        Kept(
            speaker=speakers[0].id if speakers else 0,
            text=table.stamp(clean_prose(message.text, _("That message’s text")), by=author),
            message=message.id,
            posted_as="" if speakers else table.stamp(clean_text(message.posted_as), by=author),
            written_at=message.at,
        )
    )


def _posting_as(view: Campaign, name: str) -> list[Person]:
    """Return whose name a proxy bot's post has, with or without the pronouns, tag or emoji that such bots add."""
    living = view.all(Person, lambda each: each.living)
    untagged = regex.sub(r"\p{So}|\ufe0f|\u200d", " ", regex.sub(r"[(\[{【].*?[)\]}】]|[|｜·•].*| [-–—] .*", " ", name))
    found = all_named(name, living) or all_named(untagged, living)
    return found if len(found) == 1 else []


def could_have_posted(view: Campaign, kept: Kept) -> list[Person]:
    """Return those who share a word of their name with a proxy bot's post that has no speaker."""
    words = set(wording(kept.posted_as).split()) - {"the"}
    return view.all(Person, lambda each: each.living and words & set(wording(each.name).split()))


def attribute(table: Table, entries: Sequence[Entry], speaker: int) -> None:
    """Say whose a proxy bot's post is, if the actor kept it or is a GM."""
    entry, kept = entries[0], entries[0].events[0]
    if not (isinstance(kept, Kept) and speaker in (each.id for each in could_have_posted(for_players(table), kept))):
        raise Stale(_("That has been settled already."))
    require(table.is_gm or entry.user == table.actor.user, _("That is for whoever kept it, or a GM."))
    table.amend(replace(entry, events=(kept.but(speaker=speaker, posted_as=""),)))
