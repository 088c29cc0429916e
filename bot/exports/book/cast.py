"""The people and places of a book: briefly at the front, and with their sheets at the back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.cards.clocks import clock_line
from bot.cards.games import presenter_of
from bot.cards.kit.text import plain, section, small
from rules.campaign import Campaign
from rules.common.clocks import Clock
from rules.common.npcs import Note
from rules.haunted.builds import described
from rules.haunted.sheet import Sheet, rulebook_of
from rules.log import What
from rules.people import Person
from rules.props import in_play
from rules.wastes.places import Place
from rules.wastes.state import Hometown, Traveller


@dataclass(frozen=True, slots=True)
class Profile:
    """Some lines about someone or somewhere. The name is unescaped."""

    id: int
    name: str
    lines: Sequence[str]


def cast(view: Campaign) -> list[tuple[str, list[Profile]]]:
    """Return each group that has anyone in it, under its title."""
    people = [(each.npc, Profile(each.id, each.name, list(_introduction(view, each)))) for each in view.all(Person)]
    groups = {
        "The party": [profile for npc, profile in people if not npc],
        "Their Hometowns": [Profile(town.id, town.name, [plain(town.about)]) for town in view.all(Hometown)],
        "Other places": [Profile(place.id, place.name, [plain(place.about)]) for place in in_play(view, Place)],
        "Those they met": [profile for npc, profile in people if npc],
    }
    return [(title, profiles) for title, profiles in groups.items() if profiles]


def _introduction(view: Campaign, person: Person) -> Iterator[str]:
    yield plain(person.about)
    if (traveller := view.find(Traveller, person.id)) and (town := view.find(Hometown, traveller.hometown)):
        yield f"From {plain(town.name)}."
    if sheet := view.find(Sheet, person.id):
        words = described(rulebook_of(view), sheet.build)
        yield " · ".join(map(plain, (*words[What.OUTLOOK], *words[What.ROLE], *words[What.SPECIALTY])))
        yield from [small(plain(", ".join(words[What.LOOKS])))] if words[What.LOOKS] else []
    if facts := [each for each in (plain(person.pronouns), *person.flags) if each]:
        yield small(" · ".join(facts))


def sheets(view: Campaign) -> Iterator[Profile]:
    """Yield everyone's sheet and the clocks, with the GM's notes if the reader may see them."""
    notes = defaultdict(list)
    for note in view.all(Note):
        notes[note.about].append(f"- {plain(note.text)}")
    for person in view.all(Person):
        if lines := [*presenter_of(view).sheet_lines(view, person), *section("GM’s notes", notes[person.id])]:
            yield Profile(person.id, person.name, lines)
    if clocks := in_play(view, Clock):
        yield Profile(0, "Clocks", list(map(clock_line, clocks)))
    if notes[0]:
        yield Profile(0, "GM’s notes", notes[0])
