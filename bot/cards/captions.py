"""What goes with a picture: its file name, its alt text, the notes that explain it, and its place on a card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import discord
from discord.utils import as_chunks

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.paging import fitted
from bot.cards.kit.parts import Apart, Heading, Part, Small, _, joined, plural
from bot.cards.kit.text import cut, width
from bot.maps.diagrams import Chart, Diagram, HauntedMap, HometownMap, RelationshipMap, Timelapse
from bot.maps.rendering import Rendering

MAX_ALT = 1024
SHORT_LIST = 12
"""The most lines that may stand above a picture."""


@dataclass(frozen=True, slots=True)
class PictureCard(Card):
    """A card whose pictures come before its sections, if those are long. Discord puts an embed's picture last."""

    def _embeds(self, pictures: Sequence[str]) -> list[discord.Embed]:
        if not pictures or len(self.lines) <= SHORT_LIST:
            return Card._embeds(self, pictures)
        lead = next((nth for nth, line in enumerate(self.lines) if isinstance(line, Heading | Apart)), 0)
        above = Card._embeds(replace(self, lines=self.lines[:lead], footer=""), pictures)
        room = 4096 - width(above[0].description or "")
        below = replace(self, title="", lines=fitted(self.lines[lead:], room))
        return above + Card._embeds(below, ())


def attachment(shown: Diagram | Timelapse, picture: Rendering) -> Attachment:
    """Return a picture as a file, with alt text."""
    name, alt = _described(shown)
    return Attachment(f"{name}.{picture.extension}", picture.data, cut(alt, MAX_ALT))


def _described(shown: Diagram | Timelapse) -> tuple[str, str]:
    match shown:
        case HometownMap():
            towns = "; ".join(f"{town.name}, {town.label}" for town in shown.hometowns) or "none yet"
            ring = f"a ring at the ending, {shown.ending_label}"
            places = "; ".join(f"{each.name}, {each.label}" for each in shown.places)
            people = "; ".join(f"{each.name}, {each.label}" for each in shown.people)
            others = (f" Places: {places}." if places else "") + (f" Apart: {people}." if people else "")
            return "hometowns", f"A map with the party in the middle and {ring}. Hometowns: {towns}.{others}"
        case RelationshipMap():
            names = {person.id: person.name for person in shown.people}
            pairs = "; ".join(f"{names[pair.one]} and {names[pair.other]}, {pair.number:,}" for pair in shown.pairs)
            return "relationships", f"A map of social distances: {pairs or 'none yet'}."
        case HauntedMap():
            names = {pc.id: pc.name for pc in shown.pcs}
            ways = "; ".join(f"{names[way.holder]} with {names[way.about]}, {way.count:,}" for way in shown.distances)
            return "distances", f"A map of the Distances that each PC holds: {ways or 'none yet'}."
        case Chart():
            panels = " and ".join(f"“{panel.title}”" for panel in shown.panels)
            return "chart", f"A line chart of {panels}, session by session."
        case Timelapse():
            span = f"from “{shown.frames[0].caption}” to “{shown.frames[-1].caption}”"
            name, ends = _described(shown.frames[-1].maps[0])
            return f"timelapse-{name}", f"An animation, {span}. It ends on this. {ends}"


def notes_on(title: str, picture: Rendering) -> Iterator[Part]:
    """Yield what a picture's markers stand for, and what it had no room for."""
    markers = [_("{marker} is {name}", marker=marker, name=name) for marker, name in picture.markers]
    for some in as_chunks(markers, 6):
        yield Small(_("In {picture}: {markers}", picture=title, markers=joined(some, " · ")))
    if picture.left_out:
        names = [*picture.left_out.hometowns, *picture.left_out.places, *picture.left_out.people]
        few = joined([*names[:4], plural(len(names) - 4, "{n} other", "{n} others") if names[4:] else ""], ", ")
        sentence = "No room in {picture} for {count} ({names})." if names else "No room in {picture} for {count}."
        yield Small(_(sentence, picture=title, count=picture.left_out.summary, names=few))
