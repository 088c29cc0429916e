"""The lists that moves pick from: ours, unless the table has pasted in its own."""

import re

from rules.campaign import Campaign, Numbered
from rules.haunted.rulebook import BLANK, DISTANCES, OptionList
from rules.haunted.sheet import HauntedSettings, rulebook_of
from rules.log import Event
from rules.messages import _, sentences
from rules.questions import Blank, Question, stamp_new
from rules.refusal import Refusal, require
from rules.table import Table
from rules.typed import clean_text
from rules.words import Text, is_erased

_BULLET = re.compile(
    r"""^(?:
        [•◦▪▫■□●○‣⁃∙·☐➢➤►▸\uf0a7\uf0b7]\s*  # The last two are what Word's bullets paste as.
        | [-–—*+>]\s+ | [-–—](?=[^\W\d])  # Not the sign of a number, nor the star of *emphasis*.
        | \(?\d{1,2}[.):](?!\d)\s* | \(?[a-z][.)]\s+ | \[\ ?\]\s*
    )+""",
    re.VERBOSE,
)


class TableList(Numbered):
    """A table's own list."""

    kind = "list"
    list_id: str
    items: tuple[Text, ...]


class ListChanged(Event):
    """A list was pasted in, or ours was restored. No items means ours."""

    list_id: str
    old: tuple[Text, ...]
    new: tuple[Text, ...]


def _pasted(campaign: Campaign, list_id: str) -> TableList | None:
    return next((each for each in campaign.all(TableList) if each.list_id == list_id), None)


def list_in_use(campaign: Campaign, list_id: str) -> OptionList:
    """Return a list as this table plays it."""
    ours, pasted = rulebook_of(campaign).lists[list_id], _pasted(campaign, list_id)
    return ours.but(items=pasted.items, stand_in=False) if pasted else ours


def lists_in_play(campaign: Campaign) -> list[OptionList]:
    """Return each of the game's lists, but for that of a move which is off."""
    own = (key for key, each in rulebook_of(campaign).lists.items() if not each.version)
    allowed = campaign.one(HauntedSettings).weird_sex
    return [list_in_use(campaign, key) for key in own if allowed or not _is_adult(campaign, key)]


def _is_adult(campaign: Campaign, list_id: str) -> bool:
    """Whether a list is the adult move's, which has the same key."""
    return bool((move := rulebook_of(campaign).moves.get(list_id)) and move.adult)


def parse_list(pasted: str) -> tuple[str, ...]:
    """Read one item a line, without bullets, numbers, blank lines or repeats."""
    lines = (_BULLET.sub("", clean_text(line, most=len(pasted) * 4)) for line in pasted.splitlines())
    items = (
        clean_text(line, _("The line that starts “{line}”", line=line[:30])) for line in lines if line.strip("-–—*+>")
    )
    return tuple(dict.fromkeys(filter(None, items)))


def check_list(ours: OptionList, items: tuple[str, ...]) -> None:
    """Refuse a list that its move could not be played with."""
    require(not ours.version, _("That list is homebrew, and is changed with /homebrew edit."))
    count, sentence = (
        len(set(filter(None, items))),
        _("{name} needs exactly {most} different items, one a line. That has {n}."),
    )
    if ours.least != ours.most:
        sentence = _("{name} needs from {least} to {most} different items, one a line. That has {n}.")
    refusal = _(sentence, name=ours.name, least=ours.least, most=ours.most, n=count)
    require(ours.least <= count == len(items) <= ours.most, refusal)


def list_form(campaign: Campaign, list_id: str) -> Question:
    """Return the form that takes a pasted list, holding the one in use."""
    source = list_in_use(campaign, list_id)
    blank = _("Put {blank} where the other PC’s name goes.", blank=BLANK) if list_id == DISTANCES else ""
    text = sentences(_("Bullets and numbers are fine."), blank)
    return Question(
        source.name,
        (Blank("items", _("One item a line"), most=4000, value="\n".join(map(campaign.language.text, source.items))),),
        text,
        public=True,
    )


def paste_list(table: Table, list_id: str, pasted: str) -> None:
    """Replace a list with the table's own."""
    table.require_gm()
    table.allow_while_paused()
    items, old = (
        stamp_new(table, parse_list(pasted), list_in_use(table, list_id).items, public=True),
        _pasted(table, list_id),
    )
    check_list(rulebook_of(table).lists[list_id], items)
    require(items != list_in_use(table, list_id).items, _("That is the list already in use, so nothing was changed."))
    table.put(TableList(id=old.id if old else table.new_id(), list_id=list_id, items=items))
    _tell(table, ListChanged(list_id=list_id, old=old.items if old else (), new=items))


def restore_list(table: Table, list_id: str) -> None:
    """Go back to our list."""
    table.require_gm()
    table.allow_while_paused()
    if (old := _pasted(table, list_id)) is None:
        raise Refusal(_("This table is already using our list."))
    table.drop(old)
    _tell(table, ListChanged(list_id=list_id, old=old.items, new=()))


def _tell(table: Table, change: ListChanged) -> None:
    if _is_adult(table, change.list_id):
        table.mark_adult()
    table.tell(change)


def clear_erased_items(table: Table) -> None:
    """Take erased items off the table's lists. A list that is then too short gives way to the game's own."""
    for pasted in table.all(TableList):
        items = tuple(item for item in pasted.items if not is_erased(item))
        enough = len(items) >= rulebook_of(table).lists[pasted.list_id].least
        table.write(pasted.address, pasted.but(items=items) if enough else None)
