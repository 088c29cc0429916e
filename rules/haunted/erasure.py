"""What erasing a user needs to know of the Haunted Everyday: where words are copied, and what becomes of a list."""

from collections.abc import Container

from rules.common.answers import OpenQuestion
from rules.common.authors import place_in
from rules.common.sessions import TimeJumped
from rules.common.texts import Path
from rules.haunted.arrival import Built
from rules.haunted.choices import Picked, Way
from rules.haunted.consequences import HOMEBREW_BONUS, Reminded
from rules.haunted.distances import DistanceStruck, DistanceWritten, Gap
from rules.haunted.effect import Call, Effect
from rules.haunted.homebrew.drafts import HomebrewDraft
from rules.haunted.homebrew.importing import WaitingPack
from rules.haunted.homebrew.records import Homebrew, HomebrewSaved
from rules.haunted.lists import ListChanged, TableList
from rules.haunted.moves import MoveAwaited, MoveMade, NextMove
from rules.haunted.open_rolls import Helped
from rules.haunted.roll import Modifier, MoveRoll, MoveRolled, Offer
from rules.haunted.rulebook import OptionList
from rules.haunted.sheet import Bonus, Condition, DeepWork, Imbued, Sheet, Wound, rulebook_of
from rules.haunted.sheet_events import ConditionMet
from rules.haunted.wizard import Draft
from rules.log import Changed, What
from rules.origins import THIS_ENTRY, Origin
from rules.table import Table

_LISTS = "lists"
"""Holds all that play can copy from what a GM wrote: pasted lists, and homebrew."""
_NAMES = (What.OUTLOOK, What.ROLE, What.SPECIALTY, What.NEXT_ROLE, What.NEXT_SPECIALTY)


def text_origin(path: Path, field: str) -> Origin | None:
    """Say where a text came from, for each that is copied to or from somewhere else."""
    return _of_homebrew(path, field) or _in_roll(path, field) or _on_sheet(path, field) or _from_list(path, field)


def _of_homebrew(path: Path, field: str) -> Origin | None:
    match path:
        case ((HomebrewSaved(entry=entry) | Homebrew(entry=entry)), *_):
            # Words that an edit leaves alone stay their author's. An edited list has a new id, so lists share a place.
            place = Homebrew.kind, entry.section if isinstance(entry, OptionList) else entry.id
            return Origin("new", (place, _LISTS), (place,))
        case (HomebrewDraft() | WaitingPack() | Reminded(), *_) | (*_, Effect() | Way()):
            return Origin("copy", (_LISTS,))
        case *_, Offer(id=gift) if not gift.isdecimal():
            return Origin("copy", (_LISTS,))
        case *_, Offer() if field == "source":
            return Origin("stock")
        case (Changed(what=what),) if what in _NAMES:
            return Origin("copy", (_LISTS,))
        case (Changed(what=What.SPECIALTY_DETAILS, person=pc),):
            return Origin("old" if field == "old" else "new", ((What.SPECIALTY_DETAILS, pc),), (_LISTS,))
    return None


def _in_roll(path: Path, field: str) -> Origin | None:
    match path:
        case *_, OpenQuestion() as question:
            return Origin("kept", (place_in(question, field),), (THIS_ENTRY, _LISTS))
        case NextMove(), Call(pc=pc):
            return Origin("copy", (("awaited", pc),))
        case (MoveAwaited() | MoveMade() | MoveRolled()) as event, *_, Call(pc=pc, imbued=imbued):
            places = (("call", pc), ("awaited", pc)) if isinstance(event, MoveAwaited) else (("call", pc),)
            return Origin("new", places, ((Imbued.kind, (imbued,), "name"),), takes=("awaited", pc))
        case *_, Call(pc=pc):
            return Origin("copy", (("call", pc),))
        case *_, Helped(helper=pc) | MoveRoll(pc=pc), Modifier():
            return Origin("copy", (("wounds", pc),))
        case *_, Offer(id=bonus):
            return Origin("copy", ((Bonus.kind, (int(bonus),), field),))
    return None


def _on_sheet(path: Path, field: str) -> Origin | None:
    match path:
        case *_, Wound() as wound:
            return Origin("kept", (place_in(wound, field), ("wounds", wound.pc)))
        case *_, Bonus() as bonus:
            source = {"Work": ("call", bonus.pc), HOMEBREW_BONUS: _LISTS}.get(bonus.source, THIS_ENTRY)
            return Origin("kept", (place_in(bonus, field),), (source,))
        case *_, Imbued() as thing:
            return Origin("kept", (place_in(thing, field),), (("call", thing.pc),))
        case *_, DeepWork() as work:
            aims = What.DEEP_WORK, work.pc
            return Origin("kept", (place_in(work, field), aims), (("call", work.pc), aims))
        case *_, DeepWork() as work, Condition():
            return Origin("kept", (place_in(work, field), ("conditions", work.pc)), (_LISTS,))
        case (ConditionMet(pc=pc),):
            return Origin("copy", ((What.DEEP_WORK if field == "aim" else "conditions", pc),))
        case Built(pc=pc) | Sheet(id=pc) | Draft(pc=pc), _:
            return Origin("new", ((What.SPECIALTY_DETAILS, pc),), (_LISTS,))
        case (Draft(pc=pc),):
            return Origin("copy", ((What.NAME, pc),))
    return None


def _from_list(path: Path, field: str) -> Origin | None:
    match path[0]:
        case ListChanged(list_id=list_id) | TableList(list_id=list_id):
            return Origin("old" if field == "old" else "new", ((_LISTS, list_id), _LISTS))
        case Picked(pc=pc):
            return Origin("new", (("picks", pc),), (_LISTS,))
        case DistanceWritten(holder=holder, about=about):
            return Origin("old" if field == "old" else "new", (("gap", holder, about),), (_LISTS,))
        case DistanceStruck(holder=holder, about=about):
            return Origin("old", (("gap", holder, about),))
        case Gap(holder=holder, about=about):
            return Origin("nth", (("gap", holder, about),))
        case TimeJumped():
            return Origin("new", ("jumps",), (("usual-jump", 0),))
    return None


def clear_lists(table: Table, erased: Container[str]) -> None:
    """Take erased items off the table's lists. A list that is then too short gives way to the game's own."""
    for pasted in table.all(TableList):
        items = tuple(item for item in pasted.items if item not in erased)
        enough = len(items) >= rulebook_of(table).lists[pasted.list_id].least
        table.write(pasted.address, pasted.but(items=items) if enough else None)
