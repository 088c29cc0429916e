"""NPCs, hidden or not, and the GM's private notes."""

from rules.campaign import Numbered
from rules.common.characters import change_status, free_name, rename, tell_changed
from rules.common.prompts import Prompt
from rules.common.rolls import OpenRoll
from rules.log import Event, What
from rules.people import MAX_NPCS, Person, living_npcs
from rules.refusal import Refusal, require
from rules.spelling import fold
from rules.table import Table
from rules.typed import clean_text
from rules.values import PersonId
from rules.words import Name, Text

MAX_NOTES = 500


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
        rolling = f"{npc.name} is hidden, and nobody rolls against a hidden NPC. Reveal them first."
        super().__init__(f"{npc.name} is hidden, and speech is public. Reveal them first." if speaking else rolling)
        self.npc = npc


def in_the_open(person: Person, *, speaking: bool = False) -> Person:
    """Return someone whom a roll may be about, or who may speak."""
    if person.hidden:
        raise StillHidden(person, speaking=speaking)
    require(person.living, f"{person.name} is gone, and takes no further part.")
    return person


def introduce(table: Table, name: str, distance: int | None = None, *, hidden: bool = False) -> Person:
    """Add an NPC, for a GM or for a player who is about to roll against them."""
    require(len(living_npcs(table)) < MAX_NPCS, f"A campaign holds {MAX_NPCS} NPCs. A GM can /npc remove some.")
    npc = table.put(Person(id=table.new_id(), name=free_name(table, name), npc=True, hidden=hidden))
    table.tell(NpcAdded(npc=npc.id, name=npc.name))
    table.game.meet_npc(table, npc, distance)
    return npc


def add_npc(table: Table, name: str, distance: int | None = None, *, hidden: bool = False, about: str = "") -> None:
    """Add an NPC as a GM."""
    table.require_gm()
    describe(table, introduce(table, name, distance, hidden=hidden), about)


def describe(table: Table, person: Person, typed: str) -> None:
    """Change the line that says who someone is."""
    if (about := table.stamp(clean_text(typed, "The description"))) != person.about:
        table.put(person.but(about=about))
        tell_changed(table, person.id, What.DESCRIPTION, person.about, about)


def set_pronouns(person: Person, table: Table, pronouns: str) -> None:
    """Change someone's pronouns."""
    if pronouns != person.pronouns:
        table.put(person.but(pronouns=pronouns))
        tell_changed(table, person.id, What.PRONOUNS, person.pronouns, pronouns)


def _npc(table: Table, npc_id: int) -> Person:
    table.require_gm()
    npc = table.get(Person, npc_id)
    require(npc.npc, f"{npc.name} is a PC, not an NPC.")
    return npc


def edit_npc(table: Table, npc_id: int, name: str | None, about: str | None) -> None:
    """Rename an NPC, describe them, or both."""
    table.allow_while_paused()
    npc = _npc(table, npc_id)
    npc = npc if name is None else rename(table, npc, name)
    describe(table, npc, npc.about if about is None else about)


def hide_npc(table: Table, npc_id: int) -> None:
    """Hide an NPC from the players, past and all."""
    table.allow_while_paused()
    npc = _npc(table, npc_id)
    require(not npc.hidden, f"{npc.name} is already hidden.")
    unfinished = any(npc_id in each.people for each in (*table.all(OpenRoll), *table.all(Prompt)))
    require(not unfinished, f"An open roll or a prompt is about {npc.name}. Finish it first: see /pending.")
    table.put(npc.but(hidden=True))
    table.tell(NpcHidden(npc=npc_id))


def reveal_npc(table: Table, npc_id: int) -> None:
    """Show a hidden NPC to the players."""
    npc = _npc(table, npc_id)
    require(npc.hidden, f"{npc.name} is not hidden.")
    clash = any(each.living and not each.hidden and fold(each.name) == fold(npc.name) for each in table.all(Person))
    require(not clash, f"The players already know someone called {npc.name}. Rename this one with /npc edit first.")
    table.put(npc.but(hidden=False))
    table.tell(NpcRevealed(npc=npc_id, about=npc.about, pronouns=npc.pronouns))


def remove_npc(table: Table, npc_id: int) -> None:
    """Take an NPC out of play. The log still names them."""
    table.allow_while_paused()
    npc = _npc(table, npc_id)
    require(npc.living, f"{npc.name} has already been removed.")
    change_status(table, npc, "gone")


def write_note(table: Table, text: str, about: int = 0) -> None:
    """Keep a private note."""
    table.allow_while_paused()
    table.require_gm()
    require(len(table.all(Note)) < MAX_NOTES, f"A campaign holds {MAX_NOTES} notes. Drop some with /gm correct.")
    if about:
        table.get(Person, about)
    note = table.put(
        Note(id=table.new_id(), about=about, text=table.stamp(clean_text(text, "The note", required=True)))
    )
    table.tell(NoteChanged(about=about, new=note.text))


def rewrite_note(note: Note, table: Table, text: str) -> None:
    """Change a note, or drop it if the text is empty."""
    table.write(note.address, note.but(text=text) if text else None)
    table.tell(NoteChanged(about=note.about, old=note.text, new=text))
