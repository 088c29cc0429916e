"""Where play began. A distance that its players chose while setting up is where it started, and not a change."""

from collections.abc import Iterator, Sequence

from bot.maps.reading.distances import Change, Figure, Subject, changes_in, subject_of
from rules.campaign import Campaign
from rules.common.characters import Joined
from rules.common.rolls import Settlement
from rules.common.sessions import TimeJumped
from rules.haunted.distances import CountChanged
from rules.haunted.moves import MoveMade
from rules.log import Entry
from rules.people import Person


def changes_in_play(view: Campaign, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Change]]:
    """Yield each change of distance that came of a roll, of time passing or of a GM's edit."""
    players = {person.id: person.player for person in view.all(Person)}
    gms, have_played = view.cover.gms, set[int]()
    for entry in entries:
        for event in entry.events:
            if isinstance(event, Settlement | MoveMade):
                have_played.add(event.roll.pc if isinstance(event, Settlement) else event.call.pc)
        kinds = set(map(type, entry.events))
        for change in changes_in(entry) if Joined not in kinds else ():
            fresh = {players.get(each) for each in change.people - have_played}
            by_a_player = entry.acted_for or entry.user not in gms or entry.user in fresh
            if isinstance(change, CountChanged):
                chosen = change.new > change.old and change.holder not in have_played and TimeJumped not in kinds
            else:
                chosen = change.cause == "set"
            if not (by_a_player and chosen):
                yield entry, change


def starts(view: Campaign, entries: Sequence[Entry]) -> dict[Subject, Figure]:
    """Return where each distance that has moved in play started."""
    found: dict[Subject, Figure] = {}
    for _, change in changes_in_play(view, entries):
        found.setdefault(subject_of(change), change.old)
    return found
