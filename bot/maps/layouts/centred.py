"""The relationship map centred on one person: a spoke to everyone else, as long as their distance."""

from bot.maps.canvas import Canvas
from bot.maps.diagrams import Pair, RelationshipMap
from bot.maps.geometry import MIDDLE, heading, towards
from bot.maps.inks import DUNES, DUST
from bot.maps.labels import Label, inked
from bot.maps.layouts import bands
from bot.maps.names import Names
from bot.maps.paint.graphics import Stroke
from bot.maps.paint.lettering import NAME
from bot.maps.rendering import LeftOut
from bot.maps.seating import Seating
from rules.messages import _

_MOST_SPOKES, _FARTHEST = 18, 318


def seated(diagram: RelationshipMap) -> list[int]:
    """Who gets a spoke: the PCs, then the NPCs who matter most."""
    theirs = _pairs_of_the_centre(diagram)
    people = sorted((person for person in diagram.people if person.id in theirs), key=lambda person: person.npc)
    return sorted(person.id for person in people[:_MOST_SPOKES])


def lay_out(diagram: RelationshipMap, names: Names, seating: Seating) -> Canvas:
    """Lay out the map of a diagram that has a centre."""
    canvas = Canvas(DUNES, names)
    people = {person.id: person for person in diagram.people}
    centre = next(person for person in diagram.people if person.id == diagram.centre)
    theirs = _pairs_of_the_centre(diagram)
    nearest = 140 + 3 * seating.size

    def reach(number: int) -> float:
        return nearest + (_FARTHEST - nearest) * bands.drift(number)

    for number in (1, 4, 6, 8, 10):
        ring = tuple(MIDDLE + heading(degrees) * reach(number) for degrees in range(0, 361, 5))
        canvas.lines.append(Stroke(ring, DUST + "30", 1.5))
    canvas.places[centre.id] = MIDDLE
    canvas.write(
        Label((bands.face(centre, 56) + inked(names.fit(centre.name, NAME, 170), DUNES.card),), DUNES.text, pill=True),
        MIDDLE,
    )

    # The number itself ends each spoke, since a crowd leaves no room for both it and a symbol.
    badges = {}
    for one in seated(diagram):
        label, way = bands.badge(theirs[one]), heading(seating.bearing(one))
        nudges = ((abs(nudge), MIDDLE + way * (reach(theirs[one].number) + nudge)) for nudge in (0, 20, -20, 40, -40))
        place = canvas.best_spot(label, nudges)
        if place is not None:
            canvas.places[one], badges[one] = place, label.box(place)
            canvas.write(label, place)
            canvas.keep_clear(MIDDLE, place)
            canvas.lines.append(bands.line((MIDDLE, place), theirs[one].number))

    named = set()
    for one in sorted(badges, key=lambda one: people[one].npc):
        place = canvas.places[one]
        cards = bands.name_cards(people[one], names, len(badges), with_face=True)
        if canvas.write_beside(cards, badges[one], towards(MIDDLE, place)):
            named.add(one)

    unnamed = tuple(person.name for person in diagram.people if person.id in theirs and person.id not in named)
    canvas.head(_("Between us"), _("As one of us sees it"), LeftOut(people=unnamed))
    bands.write_key(canvas)
    return canvas


def _pairs_of_the_centre(diagram: RelationshipMap) -> dict[int, Pair]:
    return {
        pair.other if pair.one == diagram.centre else pair.one: pair
        for pair in diagram.pairs
        if diagram.centre in (pair.one, pair.other)
    }
