"""NPCs, hidden or not, and the GM's private notes."""

from collections.abc import Sequence

from rules.campaign import Campaign, Numbered
from rules.common.characters import change_status, free_name, rename, tell_changed
from rules.common.prompts import Prompt
from rules.common.rolls import OpenRoll
from rules.log import Event, What
from rules.messages import _
from rules.people import MAX_NPCS, Closeness, Person, close_npcs, close_to, living_npcs, living_pcs
from rules.questions import Blank, Choice, Filled, Option, Question
from rules.refusal import Refusal, require
from rules.secrets import for_reader
from rules.spelling import fold
from rules.table import Table
from rules.typed import clean_text
from rules.values import PersonId
from rules.words import MAX_NAME, Name, Text

MAX_NOTES = 500
MAX_CLOSE = 4
"""How many NPCs can be close to one PC."""
NEW_NPC = "+ "
"""Before a name that nobody knows, says to add them."""
_NOT_BOTH = _("Someone who is close to a PC cannot be hidden, since that PC’s player plays with them.")


class Note(Numbered):
    """Something that a GM wants to remember, perhaps about someone."""

    kind = "note"
    secret = True
    about: PersonId = 0
    text: Text


class NpcAdded(Event):
    """An NPC entered the campaign."""

    npc: PersonId
    name: Name


class MadeClose(Event):
    """An NPC came to matter to a PC."""

    is_news = True
    npc: PersonId
    pc: PersonId


class NpcHidden(Event):
    """An NPC was hidden from the players."""

    npc: PersonId


class NpcRevealed(Event):
    """A hidden NPC was shown to the players, as they were described at that moment."""

    npc: PersonId
    about: Text = ""
    pronouns: Text = ""


class NoteChanged(Event):
    """A GM wrote a note, or threw one away."""

    secret = True
    about: PersonId = 0
    old: Text = ""
    new: Text = ""


class StillHidden(Refusal):
    """A GM tried to roll against a hidden NPC, or to speak as one."""

    def __init__(self, npc: Person, *, speaking: bool = False) -> None:
        rolling = _("{name} is hidden, and nobody rolls against a hidden NPC. Reveal them first.", name=npc.name)
        super().__init__(
            _("{name} is hidden, and speech is public. Reveal them first.", name=npc.name) if speaking else rolling
        )
        self.npc = npc


def in_the_open(person: Person, *, speaking: bool = False) -> Person:
    """Return someone whom a roll may be about, or who may speak."""
    if person.hidden:
        raise StillHidden(person, speaking=speaking)
    require(person.living, _("{name} is gone, and takes no further part.", name=person.name))
    return person


def introduce(
    table: Table, name: str, distance: int | None = None, *, hidden: bool = False, close_to: Sequence[int] = ()
) -> Person:
    """Add an NPC, for a GM or for a player who is about to roll against them."""
    require(
        len(living_npcs(table)) < MAX_NPCS, _("A campaign holds {most} NPCs. A GM can /npc remove some.", most=MAX_NPCS)
    )
    npc = table.put(Person(id=table.new_id(), name=free_name(table, name), npc=True, hidden=hidden))
    table.tell(NpcAdded(npc=npc.id, name=npc.name))
    for pc in close_to:
        make_close(table, npc.id, pc)
    table.game.meet_npc(table, npc, distance)
    return npc


def add_npc(
    table: Table,
    name: str,
    distance: int | None = None,
    *,
    hidden: bool = False,
    about: str = "",
    close_to: Sequence[int] = (),
) -> None:
    """Add an NPC, as whoever narrates."""
    (table.require_gm if hidden else table.require_narrator)()
    describe(table, introduce(table, name, distance, hidden=hidden, close_to=close_to), about)


def make_close(table: Table, npc_id: int, pc_id: int) -> None:
    """Make an NPC close to a PC."""
    npc, pc = npc_to_run(table, npc_id), table.get(Person, pc_id)
    require(not npc.hidden, _NOT_BOTH)
    require(not pc.npc, _("{name} is an NPC. Name the PC that {other} is close to.", name=pc.name, other=npc.name))
    require(
        not table.find(Closeness, in_the_open(pc).id, in_the_open(npc).id),
        _("{name} is close to {other} already.", name=npc.name, other=pc.name),
    )
    require(
        len(close_npcs(table, pc_id)) < MAX_CLOSE,
        _("{name} has {most} close NPCs, and can have no more.", name=pc.name, most=MAX_CLOSE),
    )
    table.put(Closeness(pc=pc_id, npc=npc_id))
    table.tell(MadeClose(npc=npc_id, pc=pc_id))
    table.game.bring_close(table, npc, pc)


def describe(table: Table, person: Person, typed: str) -> None:
    """Change the line that says who someone is."""
    if (about := table.stamp(clean_text(typed, _("The description")))) != person.about:
        table.put(person.but(about=about))
        tell_changed(table, person.id, What.DESCRIPTION, person.about, about)


def set_pronouns(person: Person, table: Table, pronouns: str) -> None:
    """Change someone's pronouns."""
    if pronouns != person.pronouns:
        table.put(person.but(pronouns=pronouns))
        tell_changed(table, person.id, What.PRONOUNS, person.pronouns, pronouns)


def npc_to_run(table: Table, npc_id: int) -> Person:
    """Return an NPC, if the actor may run them."""
    table.require_narrator()
    npc = table.get(Person, for_reader(table, table.actor.user).get(Person, npc_id).id)
    require(npc.npc, _("{name} is a PC, not an NPC.", name=npc.name))
    return npc


def edit_npc(table: Table, npc_id: int, name: str | None, about: str | None) -> None:
    """Rename an NPC, describe them, or both."""
    table.allow_while_paused()
    npc = npc_to_run(table, npc_id)
    npc = npc if name is None else rename(table, npc, name)
    if about is not None:
        describe(table, npc, about)


def npc_form(view: Campaign, npc_id: int) -> Question:
    """Return the form that edits an NPC."""
    npc = view.get(Person, npc_id)
    parts: list[Blank | Choice] = [
        Blank("name", _("Name"), most=MAX_NAME, value=npc.name, public=True),
        Blank("about", _("About them, for the players to read"), required=False, value=npc.about),
    ]
    pcs = tuple(Option(str(pc.id), pc.name) for pc in living_pcs(view) if not view.find(Closeness, pc.id, npc_id))
    if pcs and not npc.hidden:
        parts.append(Choice("close", _("Make them close to"), pcs, 0, len(pcs)))
    return Question(_("Edit {name}", name=npc.name), tuple(parts))


def edit_npc_by_form(table: Table, npc_id: int, filled: Filled) -> None:
    """Change an NPC from that form."""
    npc = npc_to_run(table, npc_id)
    answers = npc_form(table.untracked, npc_id).read(filled, table)
    edit_npc(table, npc_id, answers.text("name"), None if answers.text("about") == npc.about else answers.text("about"))
    for pc in answers.values("close"):
        make_close(table, npc_id, int(pc))


def hide_npc(table: Table, npc_id: int) -> None:
    """Hide an NPC from the players, past and all."""
    table.allow_while_paused()
    table.require_gm()
    npc = npc_to_run(table, npc_id)
    require(not npc.hidden, _("{name} is already hidden.", name=npc.name))
    require(not close_to(table, npc_id), _NOT_BOTH)
    unfinished = any(npc_id in each.people for each in (*table.all(OpenRoll), *table.all(Prompt)))
    require(
        not unfinished, _("An open roll or a prompt is about {name}. Finish it first: see /pending.", name=npc.name)
    )
    table.put(npc.but(hidden=True))
    table.tell(NpcHidden(npc=npc_id))


def reveal_npc(table: Table, npc_id: int) -> None:
    """Show a hidden NPC to the players."""
    table.require_gm()
    npc = npc_to_run(table, npc_id)
    require(npc.hidden, _("{name} is not hidden.", name=npc.name))
    clash = any(each.living and not each.hidden and fold(each.name) == fold(npc.name) for each in table.all(Person))
    require(
        not clash,
        _("The players already know someone called {name}. Rename this one with /npc edit first.", name=npc.name),
    )
    table.put(npc.but(hidden=False))
    table.tell(NpcRevealed(npc=npc_id, about=npc.about, pronouns=npc.pronouns))


def remove_npc(table: Table, npc_id: int) -> None:
    """Take an NPC out of play. The log still names them."""
    table.allow_while_paused()
    npc = npc_to_run(table, npc_id)
    require(npc.living, _("{name} has already been removed.", name=npc.name))
    change_status(table, npc, "gone")


def write_note(table: Table, text: str, about: int = 0) -> None:
    """Keep a private note."""
    table.allow_while_paused()
    table.require_gm()
    require(
        len(table.all(Note)) < MAX_NOTES,
        _("A campaign holds {most} notes. Drop some with /gm correct.", most=MAX_NOTES),
    )
    if about:
        table.get(Person, about)
    note = table.put(
        Note(id=table.new_id(), about=about, text=table.stamp(clean_text(text, _("The note"), required=True)))
    )
    table.tell(NoteChanged(about=about, new=note.text))


def rewrite_note(note: Note, table: Table, text: str) -> None:
    """Change a note, or drop it if the text is empty."""
    table.write(note.address, note.but(text=text) if text else None)
    table.tell(NoteChanged(about=note.about, old=note.text, new=text))
