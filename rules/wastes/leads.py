"""What the Wastes' sparks are built from."""

from collections.abc import Iterator
from typing import cast

from rules.campaign import Campaign
from rules.common.distances import Drift, start_of
from rules.people import Person, companions, living_npcs
from rules.props import in_play
from rules.sparks import Lead, Source
from rules.wastes.places import Place
from rules.wastes.state import ENDS_AT, SCALE, Hometown, Site, Traveller, pair_key, social_distance
from rules.wastes.stragglers import Straggler

SPARK_SOURCES = {
    "home": Source("The PC’s Hometown", ("pc", "place", "far")),
    "paid": Source("The Hometown that was last paid", ("pc", "place", "far")),
    "unvisited": Source("A place that the party has not been to", ("pc", "place", "far")),
    "closest": Source("Whoever is closest to the PC, at 4 or less", ("pc", "other")),
    "brink": Source("A pair that is one step from a named point of the scale", ("pc", "other")),
    "distant": Source("A pair at 6 or more", ("pc", "other")),
    "pushed": Source("An NPC whom play has moved away from the PC", ("pc", "other")),
}


def leads(view: Campaign, secrets: Campaign, pc: Person) -> Iterator[Lead]:
    """Yield what a spark about a PC can be built from."""

    def at(source: str, site: Site, *, secret: bool = False) -> Lead:
        return Lead(source, pc.id, site.id, {"place": site.name, "far": site.distance}, secret=secret)

    def between(source: str, other: Person) -> Lead:
        return Lead(source, pc.id, other.id, {"other": other.name})

    towns = {each.id: each for each in view.all(Hometown) if each.distance.amount}
    if town := towns.get(view.get(Traveller, pc.id).hometown):
        yield at("home", town)
    if paid := view.all(Drift, lambda each: each.paid and each.site in towns):
        yield at("paid", towns[max(paid, key=lambda each: each.paid).site])
    yield from (at("unvisited", each, secret=each.hidden) for each in in_play(secrets, Place) if not each.visited)
    present = [
        each for each in companions(view, pc.id) if each.status == "active" and not view.find(Straggler, each.id)
    ]
    apart = {each.id: social_distance(view, pc.id, each.id) for each in present}
    for other in present:
        if apart[other.id] == min(*apart.values(), 4):
            yield between("closest", other)
        if apart[other.id] + 1 in SCALE:
            yield between("brink", other)
        if apart[other.id] >= ENDS_AT:
            yield between("distant", other)
    for npc in living_npcs(view):
        now = social_distance(view, pc.id, npc.id)
        if now > cast("int", start_of(view, pair_key(pc.id, npc.id), now)) or view.find(Straggler, npc.id):
            yield between("pushed", npc)
