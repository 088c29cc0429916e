"""People who have been pushed far from the party. It changes no roll and no price."""

from collections.abc import Sequence

from rules.campaign import Campaign, Numbered
from rules.common.sessions import require_in_play
from rules.lengths.length import Length
from rules.log import Event
from rules.messages import _
from rules.people import Person
from rules.refusal import Stale
from rules.secrets import for_reader
from rules.table import Table
from rules.values import PersonId

APART_FROM = 1000
"""Metres."""


class Straggler(Numbered):
    """Someone who is apart from the party."""

    kind = "straggler"
    id: PersonId
    distance: Length


class PushedApart(Event):
    """Someone was pushed far from the party, or farther."""

    is_news = True
    person: PersonId
    distance: Length


class Rejoined(Event):
    """Someone who was apart is with the party again."""

    is_news = True
    person: PersonId


def stragglers(campaign: Campaign) -> list[tuple[Person, Length]]:
    """Return each living person who is apart, and how far."""
    found = ((campaign.get(Person, each.id), each.distance) for each in campaign.all(Straggler))
    return [(person, distance) for person, distance in found if person.living]


def push_apart(table: Table, roller: int, ends: Sequence[int], length: Length) -> None:
    """Move whoever some physical space was made against. Between a straggler and the party, the straggler moves."""
    people = [each for each in ends if each and table.get(Person, each).living]
    apart = [each for each in people if table.find(Straggler, each)]
    if not (others := [each for each in people if each != roller]):
        return
    moved = roller if apart == [roller] and not table.get(Person, others[0]).npc else others[0]
    if (old := table.find(Straggler, moved)) or length.metres >= APART_FROM:
        new = table.put(Straggler(id=moved, distance=old.distance.plus(length) if old else length))
        table.tell(PushedApart(person=moved, distance=new.distance))


def rejoin(table: Table, person_id: int) -> None:
    """Bring someone back to the party, as their player or as whoever narrates."""
    person = table.get(Person, for_reader(table, table.actor.user).get(Person, person_id).id)
    if person.player != table.actor.user:
        table.require_narrator()
    require_in_play(table)
    if (straggler := table.find(Straggler, person_id)) is None:
        raise Stale(_("{name} is with the party already.", name=person.name))
    table.drop(straggler)
    table.tell(Rejoined(person=person_id))
