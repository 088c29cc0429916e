"""Events in words. Cards, the log, recaps and pings all use these same lines."""

from collections.abc import Iterator, Sequence

from bot.cards.changes import tell_of_change
from bot.cards.clocks import tell_of_prop
from bot.cards.games import presenter_of
from bot.cards.kit.parts import Inline, Part, Small, Time, bold, italic, labelled, quoted, together
from bot.cards.kit.prose import quoted_prose
from bot.cards.kit.text import who
from bot.language import said
from rules.campaign import Campaign
from rules.common.admin import Archived, Founded, GmsChanged
from rules.common.answers import OpenQuestion, QuestionAsked
from rules.common.characters import Joined, Passed, StatusChanged, Switched
from rules.common.epilogue import ClosingWritten, EndingCalled, LastLineWritten
from rules.common.npcs import MadeClose, NoteChanged, NpcAdded, NpcHidden, NpcRevealed
from rules.common.oracle import ODDS, OracleAnswered
from rules.common.own_sparks import SparksChanged
from rules.common.pictures import PictureChanged, subject_of
from rules.common.prompts import Cancelled
from rules.common.revising import WordsRemoved
from rules.common.sessions import SessionEnded, SessionStarted, TimeJumped
from rules.common.story import Answered, Kept, Passage, SceneOpened, passage_in
from rules.common.turns import TurnPassed
from rules.log import Entry, Event, Undone
from rules.messages import Message, _, joined, plural
from rules.people import Person, pcs_of
from rules.secrets import PlayersView
from rules.settings import settings_of
from rules.sparks import Quotation

_STATUS_CHANGES = {"active": _("{who} is back."), "away": _("{who} goes away."), "gone": _("{who} leaves the story.")}
_CANCELLED = {
    "roll": _("{pc}’s open roll is cancelled."),
    "catching-up": _("{pc} leaves those Distances unwritten, for now."),
    "prompt": _("Something that {pc} had to answer is cancelled."),
    "waiting-move": _("A move that {pc} had waiting is cancelled."),
    "child": _("{pc}’s move is cancelled: a child can never be part of it."),
    "move-off": _("{pc}’s move is cancelled: it is off in this campaign."),
    "new-player": _("{pc}’s move is cancelled: a PC in it has a new player."),
}
_SPARKS_GONE = _("The sparks from packs were removed.")
_PICTURE_CHANGES = {
    "set": _("There is a new picture of {subject}."),
    "described": _("The picture of {subject} has a new description."),
    "removed": _("The picture of {subject} was removed."),
}


def tell(view: Campaign, event: Event) -> Part:
    """Return what happened."""
    match event:
        case Undone():
            hidden = isinstance(view, PlayersView)
            return _("Took back an earlier action.") if hidden else _("Took back #{n}.", n=str(event.seq))
        case Founded():
            return _("**{name}** began.", name=event.name)
        case GmsChanged():
            return _gms_changed(view, event)
        case Archived():
            return (
                _("The campaign is archived: it can be read, not played.")
                if event.archived
                else _("The campaign is back.")
            )
        case Joined():
            return _("**{name}** joins.", name=event.name)
        case Switched():
            return _("{pc} is now their player’s current PC.", pc=who(view, event.pc))
        case Passed():
            return _("{pc} has a new player.", pc=who(view, event.pc))
        case StatusChanged():
            return _("{who} has died." if event.died else _STATUS_CHANGES[event.new], who=who(view, event.person))
        case NpcAdded():
            return _("An NPC, **{name}**, enters the story.", name=event.name)
        case TurnPassed():
            return Small(_("{pc} passes.", pc=who(view, event.pc)) if event.pc else _("The GM passes."))
        case MadeClose():
            return _("{npc} is close to {pc}.", npc=who(view, event.npc), pc=who(view, event.pc))
        case OracleAnswered():
            return _oracle(event)
        case SparksChanged(added=added):
            return plural(added, "{n} spark was added.", "{n} sparks were added.") if added else _SPARKS_GONE
        case ClosingWritten():
            return together(bold(_("Closing words")), *quoted_prose(event.text, None))
        case NpcHidden():
            return _("{name} is now hidden from the players.", name=who(view, event.npc))
        case NpcRevealed(pronouns=pronouns, about=about):
            sentence = _("{name} ({pronouns}) comes into view.") if pronouns else _("{name} comes into view.")
            return together(_(sentence, name=who(view, event.npc), pronouns=pronouns), about and italic(about))
        case NoteChanged(new=""):
            sentence = _("Dropped a note on {who}: {note}") if event.about else _("Dropped a note: {note}")
            return _(sentence, who=who(view, event.about), note=quoted(event.old))
        case NoteChanged():
            sentence = _("GM’s note on {who}: {note}") if event.about else _("GM’s note: {note}")
            return _(sentence, who=who(view, event.about), note=quoted(event.new))
        case PictureChanged():
            subject = subject_of(view, event.subject)
            return _(
                _PICTURE_CHANGES[event.change], subject=bold(subject.name) if subject else _("somewhere off the map")
            )
        case Cancelled():
            return _(_CANCELLED[event.what], pc=who(view, event.pc))
        case SessionStarted():
            return _("Session {n} began, on schedule." if event.automatic else "Session {n} began.", n=event.number)
        case SessionEnded():
            return _("Session {n} ended.", n=event.number)
        case TimeJumped():
            return joined([time_passes(event), _("Every Distance grows.")])
        case SceneOpened(about=about):
            return together(_("A new scene: **{title}**", title=event.title), about, *recalled(view, event.recalls))
        case QuestionAsked():
            return _question(view, event.prompt)
        case WordsRemoved():
            return _("Some words were removed.")
        case Passage():
            return speaker_of(view, event)
        case EndingCalled():
            return _("The GM called the ending.")
        case LastLineWritten():
            return labelled(who(view, event.pc), quoted(event.line))
    return tell_of_change(view, event) or tell_of_prop(view, event) or presenter_of(view).tell(view, event)


def recalled(view: Campaign, quotation: Quotation | None) -> list[Part]:
    """Return the line under a spark that quotes what it was built from, if there is one."""
    return [Small(italic(quoted(presenter_of(view).quote(view, quotation))))] if quotation else []


def _oracle(answer: OracleAnswered) -> Part:
    verdicts = (
        (_("**Yes**, but there is a catch."), _("**Yes.**"))
        if answer.yes
        else (_("**No**, and there is more."), _("**No.**"))
    )
    asked = _("{question} ({odds})", question=italic(quoted(answer.question)), odds=ODDS[answer.chances])
    return together(asked, joined([verdicts[not answer.complication], answer.complication]))


def time_passes(jump: TimeJumped) -> Inline:
    """Return how much time passed, as a sentence with one full stop."""
    if not (span := said(jump.span).rstrip(".。,; ")):
        return _("Time passes.")
    return _("Time passes: **{span}**" if span.endswith(("!", "?", "…")) else "Time passes: **{span}**.", span=span)


def _gms_changed(view: Campaign, event: GmsChanged) -> Inline:
    theirs = pcs_of(view, event.added)
    new = _("**{pc}**’s player", pc=theirs[0].name) if theirs else _("Someone new")
    if event.by_manager:
        return _("{who} took over as a GM, with Manage Server.", who=new if theirs else _("Someone"))
    added = _("{who} is now a GM.", who=new) if event.added else ""
    left = _("A GM has stepped down.") if event.removed or not (added or event.by_import) else ""
    return joined([_("Imported from a file.") if event.by_import else "", added, left])


def _question(view: Campaign, question: OpenQuestion) -> Inline:
    """Return a question. The cue for a move on a miss has no line, since the roll says so."""
    if not question.text:
        return ""
    if question.optional:
        return italic(question.text)
    whom = question.of or question.about
    asking = _("{pc} asks {whom}: *{question}*") if whom else _("{pc} asks the GM: *{question}*")
    sentence = _("{pc} is asked: *{question}*") if whom == question.pc else asking
    return _(sentence, pc=who(view, question.pc), whom=who(view, whom), question=quoted(question.text))


def speaker_of(view: Campaign, passage: Passage) -> Inline:
    """Return who a passage is spoken by, in bold."""
    if passage.speaker:
        return who(view, passage.speaker)
    if isinstance(passage, Kept) and passage.posted_as:
        return bold(passage.posted_as)
    return bold(_("The GM") if isinstance(passage, Answered) else _("The narrator"))


def by_whom(view: Campaign, entry: Entry) -> Inline:
    """Return who made a log entry, by what they were then. Their own name is Discord's, and is not kept."""
    match entry.made_as:
        case "schedule":
            return _("the schedule")
        case "gm" if entry.user not in view.cover.gms:
            return _("an earlier GM")
        case "gm":
            return _("the GM") if len(view.cover.gms) == 1 else _("a GM")
        case "player" if pc := view.find(Person, entry.own_pc):
            return _("{pc}’s player" if pc.player == entry.user else "{pc}’s earlier player", pc=pc.name)
    return _("someone")


def is_edited(entry: Entry) -> bool:
    """Whether its author has changed any of an entry's words."""
    return any(words.stamp.edited for words in entry.said)


def byline(view: Campaign, entry: Entry) -> list[Inline]:
    """Return when an entry was made, by whom, and whatever is out of the ordinary about it."""
    by = by_whom(view, entry)
    facts = [Time(entry.at, "f"), _("{gm} for {pc}", gm=by, pc=who(view, entry.acted_for)) if entry.acted_for else by]
    if not isinstance(view, PlayersView):  # For anyone else, the gaps would count what was done in secret.
        facts.insert(0, _("#{n}", n=str(entry.seq)))
    flags = {
        _("undone"): entry.undone,
        _("in a private thread"): entry.private,
        _("secret"): entry.secret,
        _("edited"): is_edited(entry),
    }
    return [*facts, *(flag for flag, holds in flags.items() if holds)]


def tell_entry(
    view: Campaign, entry: Entry, leaving_out: tuple[type[Event], ...] = (), *, room: int | None = None
) -> Iterator[Part]:
    """Yield one entry's lines. With `room`, a passage is cut to that length."""
    return tell_entries(view, [entry], leaving_out, room=room)


def tell_entries(
    view: Campaign, entries: Sequence[Entry], leaving_out: tuple[type[Event], ...] = (), *, room: int | None = None
) -> Iterator[Part]:
    """Yield each entry's events and then its reason, with each answer under its question."""
    presenter = presenter_of(view)
    asked = {event.prompt.id for entry in entries for event in entry.events if isinstance(event, QuestionAsked)}
    answers = {
        e.question: entry for entry in entries if isinstance(e := entry.events[0], Answered) and e.question in asked
    }
    for entry in (entry for entry in entries if entry not in answers.values()):
        events, summary = presenter.condense(view, entry.events)
        for event in (event for event in events if not isinstance(event, leaving_out)):
            line = (entry.correction and presenter.tell_as_corrected(view, event)) or tell(view, event)
            if isinstance(event, WordsRemoved):
                yield _("Removed by {who}, {when}.", who=by_whom(view, entry), when=Time(entry.at, "f"))
            elif isinstance(event, Passage):
                yield from _under(view, line, entry, room)
            elif isinstance(event, QuestionAsked) and (answer := answers.get(event.prompt.id)):
                yield from _under(view, line or bold(_whose_move(view)), answer, room)
            elif line:
                yield line
        yield from summary
        if entry.why:
            yield italic(quoted(entry.why))


def _whose_move(view: Campaign) -> Message:
    return _("The table’s move") if settings_of(view).no_gm else _("The GM’s move")


def _under(view: Campaign, heading: Part, entry: Entry, room: int | None) -> list[Part]:
    """Return a passage under its heading, which no page break then parts from it."""
    if passage := passage_in(entry):
        first, *rest = quoted_prose(passage.text, room)
        return [
            together(heading, first),
            *rest,
            *recalled(view, passage.recalls),
            *[Small(_("Edited."))] * is_edited(entry),
        ]
    aloud = isinstance(event := entry.events[0], Answered) and not (event.text or event.removed)
    return [heading, Small(_("Said aloud.") if aloud else _("Removed."))]
