"""Where each stored text came from, so that what was typed can be told from what was copied."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from rules.boundaries import Safety
from rules.campaign import Cover, Record
from rules.common.admin import Founded
from rules.common.answers import OpenQuestion
from rules.common.characters import Joined
from rules.common.epilogue import LastLine, LastLineWritten
from rules.common.npcs import Note, NoteChanged, NpcAdded, NpcRevealed
from rules.common.props import PropAdded, PropRenamed
from rules.common.sessions import TimeJumped
from rules.haunted.arrival import Built
from rules.haunted.builds import Rebuilt
from rules.haunted.distances import DistanceStruck, DistanceWritten, Gap
from rules.haunted.effects.consequences import Reminded
from rules.haunted.effects.kinds import Effect, Way
from rules.haunted.effects.playing import Call, Picked
from rules.haunted.homebrew.drafts import HomebrewDraft
from rules.haunted.homebrew.importing import WaitingPack
from rules.haunted.homebrew.records import Homebrew, HomebrewSaved
from rules.haunted.lists import ListChanged, TableList
from rules.haunted.moves import MoveAwaited, MoveMade, NextMove
from rules.haunted.open_rolls import Helped
from rules.haunted.roll import Modifier, MoveRoll, MoveRolled, Offer
from rules.haunted.rulebook import OptionList
from rules.haunted.sheet import Bonus, Condition, DeepWork, Imbued, Sheet, Wound
from rules.haunted.sheet_events import ConditionMet
from rules.haunted.wizard import Draft
from rules.log import Changed, What
from rules.people import Person
from rules.props import Prop
from rules.schedule.plan import Schedule
from rules.settings import SettingChanged, Settings
from rules.values import Model
from rules.wastes.aims import End
from rules.wastes.places import Place, PlaceAdded, PlaceDescribed
from rules.wastes.state import Hometown, HometownAdded, HometownMoved, HometownRemoved

Lineage = tuple[Model, ...]
"""A record or an event, then each value inside it down to the one that holds a text."""
Slot = Hashable
"""Where a campaign keeps a text, such as one person's name. The same words in two slots are two texts."""

THIS_ENTRY, ANYWHERE = "this entry", "anywhere"
LISTS = "lists"
"""Holds all that play can copy from what a GM wrote: pasted lists, and homebrew."""
# A change to a Hometown was logged without its id, so these are for all Hometowns at once.
_NAMES, _FORMER_NAMES = "Hometown names", "every name that a Hometown has had"
_LINES, _EDITED_LINES = "Hometown lines", "edited Hometown lines"
_OF_A_PERSON = {"name": What.NAME, "about": What.DESCRIPTION, "pronouns": What.PRONOUNS}


class Origin(NamedTuple):
    """Where the text in one field came from."""

    how: Literal["new", "kept", "copy", "old", "nth", "anonymous"]
    """
    new: typed by the entry's user, unless one of `sources` holds it, and then put in `slots`.
    kept: a copy if the first of `slots` holds it already, and otherwise new.
    copy: copied from one of `slots`.
    old: a copy that is leaving `slots`.
    nth: a record's copy, from a slot that can hold the same words twice. They are matched in order.
    """
    slots: tuple[Slot, ...] = ()
    sources: tuple[Slot, ...] = ()
    takes: Slot = None
    """A source that the text leaves, so that it is copied from there only once."""
    public: bool = False
    """Whether it is a name, or written for the whole table."""


def origin_of(path: Lineage, field: str) -> Origin:
    """Say where a text came from."""
    for find in (_of_homebrew, _in_roll, _on_sheet, _from_list, _of_sites, _shared):
        if origin := find(path, field):
            return origin
    record = next((model for model in reversed(path) if isinstance(model, Record)), None)
    if record is None:
        return Origin("copy" if field == "old" else "new", (ANYWHERE,))
    return Origin("kept", (_slot_in(record, field),), (ANYWHERE,) if record is path[0] and record.portable else ())


def _slot_in(record: Record, field: str) -> Slot:
    return *record.address, field


def _value(field: str, *slots: Slot, public: bool = False) -> Origin:
    return Origin("old" if field == "old" else "new", slots, public=public)


def _shared(path: Lineage, field: str) -> Origin | None:
    match model := path[0]:
        case Safety() | Schedule():
            return Origin("anonymous")
        case Joined(pc=person) | NpcAdded(npc=person) | Person(id=person):
            return _value(field, (_OF_A_PERSON[field], person), public=field == "name")
        case NpcRevealed():
            return Origin("copy", ((_OF_A_PERSON[field], model.npc),))
        case PropAdded(prop=prop) | PropRenamed(prop=prop) | Prop(id=prop):
            return _value(field, (What.NAME, prop), public=True)
        case Founded() | Cover() | Changed(what=What.CAMPAIGN_NAME):
            return _value(field, What.CAMPAIGN_NAME, public=True)
        case LastLineWritten(pc=person) | LastLine(id=person):
            return _value(field, (What.LAST_LINE, person))
        case NoteChanged():
            return _value(field, ("note", model.about))
        case Note():
            return Origin("nth", (("note", model.about),))
        case Settings():
            return _value(field, field, public=True)
        case SettingChanged():
            return _value(field, model.field, public=True)
        case Changed():
            return _value(field, (model.what, model.person), public=model.what == What.NAME)
    return None


def _of_sites(path: Lineage, field: str) -> Origin | None:
    if isinstance(end := path[-1], End) and end.hometown:
        return Origin("copy", (_NAMES, _FORMER_NAMES))
    match path[0], field:
        case (PlaceAdded(prop=place) | Place(id=place), "about") | (PlaceDescribed(prop=place), _):
            return _value(field, (What.DESCRIPTION, place))
        case (HometownAdded() | Hometown(), "name") | (Changed(what=What.HOMETOWN_NAME), "new"):
            return Origin("new", (_NAMES, _FORMER_NAMES), public=True)
        case HometownAdded(hometown=town), "about":
            return Origin("new", ((_LINES, town), _LINES))
        case Hometown(id=town), "about":
            return Origin("copy", ((_LINES, town), _EDITED_LINES))
        case (HometownMoved() | Changed(what=What.HOMETOWN), _):
            return Origin("copy", (_NAMES, _FORMER_NAMES))
        case (HometownRemoved(), _) | (Changed(what=What.HOMETOWN_NAME), "old"):
            return Origin("old", (_NAMES,))
        case Changed(what=What.HOMETOWN_DESCRIPTION), _:
            return _value(field, _LINES, _EDITED_LINES)
    return None


def _of_homebrew(path: Lineage, field: str) -> Origin | None:
    match path:
        case (HomebrewSaved(entry=entry), *_):
            # Words that an edit leaves alone stay their author's. An edited list has a new id, so lists share a slot.
            slot = Homebrew.kind, entry.section if isinstance(entry, OptionList) else entry.id
            return Origin("new", (slot, LISTS), (slot,), public=True)
        case (Homebrew() | HomebrewDraft() | WaitingPack() | Reminded(), *_) | (*_, Effect() | Way()):
            return Origin("copy", (LISTS,))
        case *_, Offer(source="gift"):
            return Origin("copy", (LISTS,))
    return None


def _in_roll(path: Lineage, field: str) -> Origin | None:
    match path:
        case *_, OpenQuestion() as question:
            return Origin("kept", (_slot_in(question, field),), (THIS_ENTRY, LISTS))
        case NextMove(), Call(pc=pc):
            return Origin("copy", (("awaited", pc),))
        case (MoveAwaited() | MoveMade() | MoveRolled()) as event, *_, Call(pc=pc, imbued=imbued):
            slots = (("call", pc), ("awaited", pc)) if isinstance(event, MoveAwaited) else (("call", pc),)
            return Origin("new", slots, ((Imbued.kind, (imbued,), "name"),), takes=("awaited", pc))
        case *_, Call(pc=pc):
            return Origin("copy", (("call", pc),))
        case *_, Helped(helper=pc) | MoveRoll(pc=pc), Modifier():
            return Origin("copy", (("wounds", pc),))
        case *_, Offer(id=bonus) if bonus.isdecimal():
            return Origin("copy", ((Bonus.kind, (int(bonus),), field),))
    return None


def _on_sheet(path: Lineage, field: str) -> Origin | None:
    match path:
        case *_, Wound() as wound:
            return Origin("kept", (_slot_in(wound, field), ("wounds", wound.pc)))
        case *_, Bonus() as bonus:
            source = {"work": ("call", bonus.pc), "homebrew": LISTS}.get(bonus.source, THIS_ENTRY)
            return Origin("kept", (_slot_in(bonus, field),), (source,))
        case *_, Imbued() as thing:
            return Origin("kept", (_slot_in(thing, field),), (("call", thing.pc),))
        case *_, DeepWork() as work:
            aims = What.DEEP_WORK, work.pc
            return Origin("kept", (_slot_in(work, field), aims), (("call", work.pc), aims))
        case *_, DeepWork() as work, Condition():
            return Origin("kept", (_slot_in(work, field), ("conditions", work.pc)), (LISTS,))
        case (ConditionMet(pc=pc),):
            return Origin("copy", ((What.DEEP_WORK if field == "aim" else "conditions", pc),))
        case Rebuilt(pc=pc) as rebuilt, build if build is rebuilt.old:
            return Origin("old", (("details", pc),))
        case Built(pc=pc) | Rebuilt(pc=pc) | Sheet(id=pc) | Draft(pc=pc), _:
            return Origin("new", (("details", pc),), (LISTS,))
        case (Draft(pc=pc),):
            return Origin("copy", ((What.NAME, pc),))
    return None


def _from_list(path: Lineage, field: str) -> Origin | None:
    match path[0]:
        case ListChanged(list_id=list_id) | TableList(list_id=list_id):
            return _value(field, (LISTS, list_id), LISTS, public=True)
        case Picked(pc=pc):
            return Origin("new", (("picks", pc),), (LISTS,))
        case DistanceWritten(holder=holder, about=about):
            return Origin("old" if field == "old" else "new", (("gap", holder, about),), (LISTS,))
        case DistanceStruck(holder=holder, about=about):
            return Origin("old", (("gap", holder, about),))
        case Gap(holder=holder, about=about):
            return Origin("nth", (("gap", holder, about),))
        case TimeJumped():
            return Origin("new", ("jumps",), ("usual_jump",), public=True)
    return None
