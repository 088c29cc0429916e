"""The maps as a card. Its text is written from the same scenes as its pictures, so it holds the same facts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.atlas.journey import Journey
from bot.cards.captions import attachment, notes_on
from bot.cards.card import COLOURS, Card
from bot.cards.epilogue import shift_lines
from bot.cards.text import bold, counted, heading, plain, section, small
from bot.cards.wastes.telling import meaning
from bot.maps import (
    ChartScene,
    HauntedScene,
    MapScene,
    Pair,
    Picture,
    RelationshipScene,
    Scene,
    Timelapse,
    WastesScene,
)
from bot.maps.seating import MOST_NPCS
from rules.campaign import Campaign
from rules.people import living_npcs
from rules.sessions import Ending
from rules.wastes.ending import progress
from rules.wastes.state import WastesSettings

NOT_DRAWN = "The picture could not be drawn just now. The text has every number."
MAY_NOT_ATTACH = "I need the Attach Files permission to show the picture here."

_TITLES = {
    WastesScene: "the Hometowns map",
    RelationshipScene: "the relationship map",
    HauntedScene: "the map",
    ChartScene: "the chart",
    Timelapse: "the time-lapse",
}

Drawn = Sequence[tuple[Scene | Timelapse, Picture | None]]
"""What was ordered, each with its picture if there is one. Nothing is ordered where files cannot be attached."""


@dataclass(frozen=True, slots=True)
class MapCard(Card):
    """A card that never leaves an earlier picture in place, which might show someone who has since been hidden."""

    def as_edit(self, may: discord.Permissions | None = None) -> dict[str, Any]:
        return {"attachments": []} | Card.as_edit(self, may)


def map_card(view: Campaign, scenes: Sequence[MapScene], drawn: Drawn) -> Card:
    """Draw the maps as they stand."""
    facts = [line for scene in scenes for line in _facts(view, scene)]
    lead = list(_way_to_the_ending(view))
    if any(map(_has_changes, scenes)):
        lead.append(small("An arrow marks a change since the session began."))
    centre = next((name for scene in scenes for name in _centre_of(scene)), None)
    title = f"Around {plain(centre)}" if centre else "Where things stand"
    return _illustrated(view, title, lead, facts, drawn)


def timelapse_card(view: Campaign, journey: Journey, drawn: Drawn) -> Card:
    """Draw the campaign so far."""
    lead = [f"{counted(journey.rolls, 'roll')} in {counted(journey.sessions, 'session')}.", *_way_to_the_ending(view)]
    unseen = len(living_npcs(view)) - MOST_NPCS
    if view.game.id == "wastes" and unseen > 0:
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
    return MapCard(title, lines, colour=COLOURS[view.game.id], footer=view.cover.name, files=files)


def _way_to_the_ending(view: Campaign) -> Iterator[str]:
    if view.one(Ending).called:
        yield "**This campaign has ended.**"
    elif view.game.id == "wastes" and (way := progress(view)).reached:
        yield "**The ending has been reached.** A GM can call it with `/gm ending`."
    elif view.game.id == "wastes" and way.hometowns:
        yield f"**Toward the ending:** {how_near(view)}"


def how_near(view: Campaign) -> str:
    """Return how much of the Wastes' ending has come about."""
    way, settings = progress(view), view.one(WastesSettings)
    towns = f"{way.hometowns_far} of {counted(way.hometowns, 'Hometown')} at {settings.ending_distance} or more"
    pairs = f"{way.pairs_far} of {counted(way.pairs, 'pair')} of PCs at {settings.ending_social} or more"
    return f"{towns}, and {pairs}." if way.pairs else f"{towns}."


def _centre_of(scene: MapScene) -> list[str]:
    if isinstance(scene, WastesScene):
        return []
    people = scene.pcs if isinstance(scene, HauntedScene) else scene.people
    return [person.name for person in people if person.id == scene.centre]


def _has_changes(scene: MapScene) -> bool:
    match scene:
        case WastesScene():
            return any(town.old_label for town in scene.hometowns)
        case RelationshipScene():
            return any(pair.old_number is not None for pair in scene.pairs)
        case HauntedScene():
            return any(way.old_count is not None for way in scene.distances)


def _facts(view: Campaign, scene: MapScene) -> Iterator[str]:
    match scene:
        case WastesScene():
            yield heading("Hometowns")
            yield from (f"{bold(each.name)}: {_change(each.old_label, each.label)}" for each in scene.hometowns)
            if not scene.hometowns:
                yield "None yet. Each PC brings one, with `/join`."
        case RelationshipScene():
            yield from _relationships(view, scene)
        case HauntedScene():
            yield from _haunted(scene)


def _change(old: int | str | None, new: int | str) -> str:
    was, now = (f"{each:,}" if isinstance(each, int) else each for each in (old, new))
    return f"{now}" if old is None else f"{was} → **{now}**"


def _relationships(view: Campaign, scene: RelationshipScene) -> Iterator[str]:
    people = {person.id: person for person in scene.people}

    def line(pair: Pair) -> str:
        names = f"{bold(people[pair.one].name)} and {bold(people[pair.other].name)}"
        return f"{names}: {_change(pair.old_number, pair.number)} · {meaning(view, pair.number)}"

    with_npcs = [pair for pair in scene.pairs if people[pair.one].npc or people[pair.other].npc]
    among_pcs = [pair for pair in scene.pairs if not (people[pair.one].npc or people[pair.other].npc)]
    if scene.centre:
        yield heading("Social distances")
        yield from map(line, scene.pairs)
        if not scene.pairs:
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
    if others := sum(person.npc for person in scene.people) - len(listed):
        yield small(f"And {counted(others, 'other NPC')}. `/map who` shows all of one person’s distances.")


def _haunted(scene: HauntedScene) -> Iterator[str]:
    names = {pc.id: pc.name for pc in scene.pcs}
    counts = {(way.holder, way.about): way.count for way in scene.distances}
    if not scene.pcs:
        yield "\nNobody is here yet. Make a PC with `/join`."
    for pc in scene.pcs:
        wounds = f" · {counted(pc.wounds, 'wound')}" if pc.wounds else ""
        away = " · away" if pc.away else ""
        yield f"\n{bold(pc.name)} · Satisfaction {pc.satisfaction:,}{wounds}{away}"
        for way in scene.distances:
            if way.holder == pc.id:
                apart = way.count or counts.get((way.about, pc.id))
                closed = "" if apart else " · nothing between them, either way"
                yield f"- with {plain(names[way.about])}: {_change(way.old_count, way.count)}{closed}"
