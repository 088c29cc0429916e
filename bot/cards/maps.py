"""The maps as a card. Its text is written from the same diagrams as its pictures, so it holds the same facts."""

from collections.abc import Iterator, Sequence

from bot.cards.captions import PictureCard, attachment, notes_on
from bot.cards.clocks import clock_lines
from bot.cards.epilogue import shift_lines
from bot.cards.games import presenter_of
from bot.cards.kit.card import Card
from bot.cards.kit.text import bold, counted, heading, plain, section, small
from bot.cards.wastes.events import meaning
from bot.maps import (
    Chart,
    Diagram,
    HauntedMap,
    HometownMap,
    Map,
    Pair,
    RelationshipMap,
    Rendering,
    Timelapse,
)
from bot.maps.reading.journey import Journey
from bot.maps.seating import MOST_NPCS
from rules.campaign import Campaign
from rules.common.sessions import Ending
from rules.people import living_npcs

NOT_DRAWN = "The picture could not be drawn just now. The text has every number."
MAY_NOT_ATTACH = "I need the Attach Files permission to show the picture here."

_TITLES = {
    HometownMap: "the Hometowns map",
    RelationshipMap: "the relationship map",
    HauntedMap: "the map",
    Chart: "the chart",
    Timelapse: "the time-lapse",
}

Drawn = Sequence[tuple[Diagram | Timelapse, Rendering | None]]
"""What was ordered, each with its picture if there is one. Nothing is ordered where files cannot be attached."""


def map_card(view: Campaign, diagrams: Sequence[Map], drawn: Drawn) -> Card:
    """Draw the maps as they stand."""
    facts = [*clock_lines(view), *(line for diagram in diagrams for line in _facts(view, diagram))]
    lead = list(_way_to_the_ending(view))
    if any(map(_has_changes, diagrams)):
        lead.append(small("Where there are two figures, the first is from the start of the session."))
    centre = next((name for diagram in diagrams for name in _centre_of(diagram)), None)
    title = f"Around {plain(centre)}" if centre else "Where things stand"
    return _illustrated(view, title, lead, facts, drawn)


def timelapse_card(view: Campaign, journey: Journey, drawn: Drawn) -> Card:
    """Draw the campaign so far."""
    lead = [f"{counted(journey.rolls, 'roll')} in {counted(journey.sessions, 'session')}.", *_way_to_the_ending(view)]
    unseen = len(living_npcs(view)) - MOST_NPCS
    if presenter_of(view).reader.shows_npcs and unseen > 0:
        lead.append(small(f"It follows the NPCs who matter most now, and leaves out {unseen:,} more."))
    facts = section("From the start to now", shift_lines(view, journey.shifts))
    return _illustrated(view, "The story so far", lead, facts, drawn)


def picture_notes(drawn: Drawn) -> list[str]:
    """Return what must be said beside these pictures, or in their place."""
    if not drawn:
        return [small(MAY_NOT_ATTACH)]
    notes = [note for shown, picture in drawn if picture for note in notes_on(_TITLES[type(shown)], picture)]
    if any(picture is None for _, picture in drawn):
        notes.append(small(NOT_DRAWN))
    return notes


def _illustrated(view: Campaign, title: str, lead: Sequence[str], facts: Sequence[str], drawn: Drawn) -> Card:
    # The notes come before the facts, so that they are on the first page however long the card is.
    lines = [*lead, *picture_notes(drawn), *facts]
    files = [attachment(shown, picture) for shown, picture in drawn if picture]
    return PictureCard(title, lines, colour=presenter_of(view).colour, footer=view.cover.name, files=files)


def _way_to_the_ending(view: Campaign) -> Iterator[str]:
    if view.one(Ending).called:
        yield "**This campaign has ended.**"
    else:
        yield from presenter_of(view).way_to_the_ending(view)


def _centre_of(diagram: Map) -> list[str]:
    if isinstance(diagram, HometownMap):
        return []
    people = diagram.pcs if isinstance(diagram, HauntedMap) else diagram.people
    return [person.name for person in people if person.id == diagram.centre]


def _has_changes(diagram: Map) -> bool:
    match diagram:
        case HometownMap():
            return any(site.old_label for site in diagram.sites)
        case RelationshipMap():
            return any(pair.old_number is not None for pair in diagram.pairs)
        case HauntedMap():
            return any(way.old_count is not None for way in diagram.distances)


def _facts(view: Campaign, diagram: Map) -> Iterator[str]:
    match diagram:
        case HometownMap():
            yield heading("Hometowns")
            for town in diagram.hometowns:
                ending = f" · the ending is at {town.ending_label}" if town.ending_label else ""
                yield f"{bold(town.name)}: {_change(town.old_label, town.label)}{ending}"
            if not diagram.hometowns:
                yield "None yet. Each PC brings one, with `/join`."
            yield from section("Places", (f"{bold(p.name)}: {_change(p.old_label, p.label)}" for p in diagram.places))
        case RelationshipMap():
            yield from _relationships(view, diagram)
        case HauntedMap():
            yield from _haunted(diagram)


def _change(old: int | str | None, new: int | str) -> str:
    was, now = (f"{each:,}" if isinstance(each, int) else each for each in (old, new))
    return f"{now}" if old is None or was == now else f"{was} → **{now}**"


def _relationships(view: Campaign, diagram: RelationshipMap) -> Iterator[str]:
    people = {person.id: person for person in diagram.people}

    def line(pair: Pair) -> str:
        names = f"{bold(people[pair.one].name)} and {bold(people[pair.other].name)}"
        return f"{names}: {_change(pair.old_number, pair.number)} · {meaning(view, pair.number)}"

    with_npcs = [pair for pair in diagram.pairs if people[pair.one].npc or people[pair.other].npc]
    among_pcs = [pair for pair in diagram.pairs if not (people[pair.one].npc or people[pair.other].npc)]
    if diagram.centre:
        yield heading("Social distances")
        yield from map(line, diagram.pairs)
        if not diagram.pairs:
            yield "Nobody else is here yet."
        return
    yield heading("Between the PCs")
    yield from map(line, among_pcs)
    if not among_pcs:
        yield "There are not two PCs yet. Make one with `/join`."
    listed = dict.fromkeys(pair.one for pair in with_npcs)
    if listed:
        yield heading("The NPCs who matter most now")
    for npc in listed:
        theirs = (f"{plain(people[p.other].name)} {_change(p.old_number, p.number)}" for p in with_npcs if p.one == npc)
        yield f"{bold(people[npc].name)}: {' · '.join(theirs)}"
    if others := sum(person.npc for person in diagram.people) - len(listed):
        yield small(f"And {counted(others, 'other NPC')}. `/map who` shows all of one person’s distances.")


def _haunted(diagram: HauntedMap) -> Iterator[str]:
    names = {pc.id: pc.name for pc in diagram.pcs}
    counts = {(way.holder, way.about): way.count for way in diagram.distances}
    if not diagram.pcs:
        yield "\nNobody is here yet. Make a PC with `/join`."
    for pc in diagram.pcs:
        wounds = f" · {counted(pc.wounds, 'wound')}" if pc.wounds else ""
        away = " · away" if pc.away else ""
        yield f"\n{bold(pc.name)} · Satisfaction {pc.satisfaction:,}{wounds}{away}"
        for way in diagram.distances:
            if way.holder == pc.id:
                apart = way.count or counts.get((way.about, pc.id))
                closed = "" if apart else " · nothing between them, either way"
                yield f"- with {plain(names[way.about])}: {_change(way.old_count, way.count)}{closed}"
