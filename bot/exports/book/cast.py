"""The people and places of a book: briefly at the front, and with their sheets at the back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.cards.clocks import clock_line
from bot.cards.games import presenter_of
from bot.cards.kit.parts import Bullet, Part, Small, section
from rules.campaign import Campaign
from rules.common.clocks import Clock
from rules.common.npcs import Note
from rules.messages import Message, Wording, _, joined
from rules.people import Person
from rules.props import in_play


@dataclass(frozen=True, slots=True)
class Profile:
    """Some lines about someone or somewhere."""

    id: int
    name: Wording
    lines: Sequence[Part]


def cast(view: Campaign) -> list[tuple[Message, list[Profile]]]:
    """Return each group that has anyone in it, under its title."""
    people = [(each.npc, Profile(each.id, each.name, list(_introduction(view, each)))) for each in view.all(Person)]
    groups = {
        _("The party"): [profile for npc, profile in people if not npc],
        **{
            title: [Profile(site, name, [about]) for site, name, about in sites]
            for title, sites in presenter_of(view).gazetteer(view).items()
        },
        _("Those they met"): [profile for npc, profile in people if npc],
    }
    return [(title, profiles) for title, profiles in groups.items() if profiles]


def _introduction(view: Campaign, person: Person) -> Iterator[Part]:
    yield person.about
    yield from presenter_of(view).introduction(view, person)
    if facts := joined([person.pronouns, *person.flags], " · "):
        yield Small(facts)


def sheets(view: Campaign) -> Iterator[Profile]:
    """Yield everyone's sheet and the clocks, with the GM's notes if the reader may see them."""
    notes = defaultdict(list)
    for note in view.all(Note):
        notes[note.about].append(Bullet(note.text))
    for person in view.all(Person):
        if lines := [*presenter_of(view).sheet_lines(view, person), *section(_("GM’s notes"), notes[person.id])]:
            yield Profile(person.id, person.name, lines)
    if clocks := in_play(view, Clock):
        yield Profile(0, _("Clocks"), list(map(clock_line, clocks)))
    if notes[0]:
        yield Profile(0, _("GM’s notes"), notes[0])
