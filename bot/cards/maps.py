"""The maps as a card. Its text is written from the same diagrams as its pictures, so it holds the same facts."""

from collections.abc import Iterator, Sequence

from bot.cards.captions import PictureCard, attachment, notes_on
from bot.cards.clocks import clock_lines
from bot.cards.epilogue import shift_lines
from bot.cards.games import presenter_of
from bot.cards.kit.card import Card
from bot.cards.kit.parts import Apart, Bullet, Change, Heading, Inline, Part, Small, bold, labelled, section
from bot.maps.diagrams import Chart, Diagram, HauntedMap, HometownMap, Map, Pair, RelationshipMap, Timelapse
from bot.maps.reading.journey import Journey
from bot.maps.rendering import Rendering
from bot.maps.seating import MOST_NPCS
from rules.campaign import Campaign
from rules.common.sessions import Ending
from rules.messages import _, joined, plural
from rules.people import living_npcs

NOT_DRAWN = Small(_("The picture could not be drawn just now. The text has every number."))
MAY_NOT_ATTACH = _("I need the Attach Files permission to show the picture here.")

_TITLES = {
    HometownMap: _("the Hometowns map"),
    RelationshipMap: _("the relationship map"),
    HauntedMap: _("the map"),
    Chart: _("the chart"),
    Timelapse: _("the time-lapse"),
}

Drawn = Sequence[tuple[Diagram | Timelapse, Rendering | None]]
"""What was ordered, each with its picture if there is one. Nothing is ordered where files cannot be attached."""


def map_card(view: Campaign, diagrams: Sequence[Map], drawn: Drawn) -> Card:
    """Draw the maps as they stand."""
    facts = [*clock_lines(view), *(line for diagram in diagrams for line in _facts(view, diagram))]
    lead = list(_way_to_the_ending(view))
    if any(map(_has_changes, diagrams)):
        lead.append(Small(_("Where there are two figures, the first is from the start of the session.")))
    centre = next((name for diagram in diagrams for name in _centre_of(diagram)), None)
    title = _("Around {who}", who=centre) if centre else _("Where things stand")
    return _illustrated(view, title, lead, facts, drawn)


def timelapse_card(view: Campaign, journey: Journey, drawn: Drawn) -> Card:
    """Draw the campaign so far."""
    rolls = plural(journey.rolls, "{n} roll", "{n} rolls")
    lead = [
        plural(journey.sessions, "{rolls} in {n} session.", "{rolls} in {n} sessions.", rolls=rolls),
        *_way_to_the_ending(view),
    ]
    unseen = len(living_npcs(view)) - MOST_NPCS
    if presenter_of(view).reader.shows_npcs and unseen > 0:
        lead.append(Small(_("It follows the NPCs who matter most now, and leaves out {n} more.", n=unseen)))
    facts = section(_("From the start to now"), shift_lines(view, journey.shifts))
    return _illustrated(view, _("The story so far"), lead, facts, drawn)


def picture_notes(drawn: Drawn) -> list[Part]:
    """Return what must be said beside these pictures, or in their place."""
    if not drawn:
        return [Small(MAY_NOT_ATTACH)]
    notes = [note for shown, picture in drawn if picture for note in notes_on(_TITLES[type(shown)], picture)]
    if any(picture is None for _, picture in drawn):
        notes.append(NOT_DRAWN)
    return notes


def _illustrated(view: Campaign, title: Inline, lead: Sequence[Part], facts: Sequence[Part], drawn: Drawn) -> Card:
    # The notes come before the facts, so that they are on the first page however long the card is.
    lines = [*lead, *picture_notes(drawn), *facts]
    files = [attachment(shown, picture) for shown, picture in drawn if picture]
    return PictureCard(title, lines, colour=presenter_of(view).colour, footer=view.cover.name, files=files)


def _way_to_the_ending(view: Campaign) -> Iterator[Part]:
    if view.one(Ending).called:
        yield bold(_("This campaign has ended."))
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


def _facts(view: Campaign, diagram: Map) -> Iterator[Part]:
    match diagram:
        case HometownMap():
            yield Heading(_("Hometowns"))
            for town in diagram.hometowns:
                ending = _("the ending is at {length}", length=town.ending_label) if town.ending_label else ""
                yield joined([labelled(bold(town.name), _change(town.old_label, town.label)), ending], " · ")
            if not diagram.hometowns:
                yield _("None yet. Each PC brings one, with `/join`.")
            yield from section(
                _("Places"), (labelled(bold(p.name), _change(p.old_label, p.label)) for p in diagram.places)
            )
            yield from section(_("Apart from the party"), (labelled(bold(p.name), p.label) for p in diagram.people))
        case RelationshipMap():
            yield from _relationships(view, diagram)
        case HauntedMap():
            yield from _haunted(diagram)


def _change(old: int | str | None, new: int | str) -> Inline:
    return new if old is None or old == new else Change(old, bold(new))


def _relationships(view: Campaign, diagram: RelationshipMap) -> Iterator[Part]:
    people = {person.id: person for person in diagram.people}

    def line(pair: Pair) -> Part:
        names = _("**{one}** and **{other}**", one=people[pair.one].name, other=people[pair.other].name)
        meaning = presenter_of(view).meaning(view, pair.number)
        return joined([labelled(names, _change(pair.old_number, pair.number)), meaning], " · ")

    with_npcs = [pair for pair in diagram.pairs if people[pair.one].npc or people[pair.other].npc]
    among_pcs = [pair for pair in diagram.pairs if not (people[pair.one].npc or people[pair.other].npc)]
    if diagram.centre:
        yield Heading(_("Social distances"))
        yield from map(line, diagram.pairs)
        if not diagram.pairs:
            yield _("Nobody else is here yet.")
        return
    yield from section(_("Between the PCs"), map(line, among_pcs))
    if not diagram.pairs:
        yield Apart(_("Nobody else is here yet."))
    shown_npcs = dict.fromkeys(pair.one for pair in with_npcs)
    if shown_npcs:
        yield Heading(_("The NPCs who matter most now"))
    for npc in shown_npcs:
        theirs = (joined([people[p.other].name, _change(p.old_number, p.number)]) for p in with_npcs if p.one == npc)
        yield labelled(bold(people[npc].name), joined(theirs, " · "))
    if others := sum(person.npc for person in diagram.people) - len(shown_npcs):
        more = plural(others, "And {n} other NPC.", "And {n} other NPCs.")
        yield Small(joined([more, _("`/map who` shows all of one person’s distances.")]))


def _haunted(diagram: HauntedMap) -> Iterator[Part]:
    names = {pc.id: pc.name for pc in diagram.pcs}
    counts = {(way.holder, way.about): way.count for way in diagram.distances}
    if not diagram.pcs:
        yield Apart(_("Nobody is here yet. Make a PC with `/join`."))
    for pc in diagram.pcs:
        wounds = plural(pc.wounds, "{n} wound", "{n} wounds") if pc.wounds else ""
        facts: list[Inline] = [
            bold(pc.name),
            _("NPC") if pc.npc else _("Satisfaction {n}", n=pc.satisfaction),
            wounds,
            _("away") if pc.away else "",
        ]
        yield Apart(joined(facts, " · "))
        for way in diagram.distances:
            if way.holder == pc.id:
                apart = way.count or counts.get((way.about, pc.id))
                held = _("with {pc}: {count}", pc=names[way.about], count=_change(way.old_count, way.count))
                yield Bullet(joined([held, "" if apart else _("nothing between them, either way")], " · "))
