"""What goes with a picture: its file name, its alt text, the notes that explain it, and its place on a card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import discord
from discord.utils import as_chunks

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.paging import fitted
from bot.cards.kit.parts import Apart, Heading, Part, Small, quoted
from bot.cards.kit.text import cut, width
from bot.maps.diagrams import Chart, Diagram, HauntedMap, HometownMap, RelationshipMap, Timelapse
from bot.maps.rendering import Rendering
from rules.messages import Message, Wording, _, joined, listed, plural, sentences

MAX_ALT = 1024
_NONE_YET = _("none yet")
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


def _described(shown: Diagram | Timelapse) -> tuple[str, Wording]:
    match shown:
        case HometownMap():
            towns, places, people = (
                joined((joined([each.name, each.label], ", ") for each in group), "; ")
                for group in (shown.hometowns, shown.places, shown.people)
            )
            return "hometowns", sentences(
                _("A map with the party in the middle and a ring at the ending, {length}.", length=shown.ending_label),
                _("Hometowns: {towns}.", towns=towns or _NONE_YET),
                places and _("Places: {places}.", places=places),
                people and _("Apart: {people}.", people=people),
            )
        case RelationshipMap():
            names = {person.id: person.name for person in shown.people}
            pairs = (
                _("{one} and {other}, {n}", one=names[p.one], other=names[p.other], n=p.number) for p in shown.pairs
            )
            return "relationships", _("A map of social distances: {pairs}.", pairs=joined(pairs, "; ") or _NONE_YET)
        case HauntedMap():
            names = {pc.id: pc.name for pc in shown.pcs}
            held = _("{one} with {other}, {n}")
            ways = joined(
                (_(held, one=names[w.holder], other=names[w.about], n=w.count) for w in shown.distances), "; "
            )
            return "distances", _("A map of the Distances that each PC holds: {pairs}.", pairs=ways or _NONE_YET)
        case Chart():
            panels = listed([quoted(panel.title) for panel in shown.panels])
            return "chart", _("A line chart of {panels}, session by session.", panels=panels)
        case Timelapse(frames=frames):
            name, ends = _described(frames[-1].maps[0])
            sentence = _("An animation, from “{first}” to “{last}”. It ends on this. {picture}")
            return f"timelapse-{name}", _(sentence, first=frames[0].caption, last=frames[-1].caption, picture=ends)


def notes_on(title: Message, picture: Rendering) -> Iterator[Part]:
    """Yield what a picture's markers stand for, and what it had no room for."""
    markers = [_("{marker} is {name}", marker=marker, name=name) for marker, name in picture.markers]
    for some in as_chunks(markers, 6):
        yield Small(_("In {picture}: {markers}", picture=title, markers=joined(some, " · ")))
    if picture.left_out:
        names = [*picture.left_out.hometowns, *picture.left_out.places, *picture.left_out.people]
        few = joined([*names[:4], plural(len(names) - 4, "{n} other", "{n} others") if names[4:] else ""], ", ")
        sentence = _("No room in {picture} for {count} ({names}).") if names else _("No room in {picture} for {count}.")
        yield Small(_(sentence, picture=title, count=picture.left_out.summary, names=few))
