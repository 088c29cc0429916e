"""What a log says about who is a child. An import keeps those marks even if the file's records have lost them."""

from collections.abc import Iterable

from rules.haunted.arrival import Built
from rules.haunted.children import MarkedAsChild, implies_child, mark_child
from rules.haunted.rulebook import HauntedRulebook
from rules.haunted.sheet import rulebook_of
from rules.log import Changed, Entry, Event, What
from rules.table import Table

LOGGED_SIGNS = frozenset({"the Innocent", "Boy", "Girl"})
"""Each name under which a release has logged a child's Role or look. A log keeps it after the rulebook is reworded."""


def mark_children_in(table: Table, log: Iterable[Entry]) -> None:
    """Mark whoever was ever marked, or ever had a child's Role or look, even in an action that was undone."""
    for event in (event for entry in log for event in entry.events):
        if person := _child_in(rulebook_of(table), event):
            mark_child(table, person)


def _child_in(rulebook: HauntedRulebook, event: Event) -> int:
    match event:
        case MarkedAsChild():
            return event.person
        case Built() if implies_child(rulebook, event.build):
            return event.pc
        case Changed(what=What.ROLE | What.LOOKS):
            signs = {
                *rulebook.child_looks,
                *(role.name for role in rulebook.roles.values() if role.child),
                *LOGGED_SIGNS,
            }
            return event.person if signs.intersection((*event.old, *event.new)) else 0
    return 0
