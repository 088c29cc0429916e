"""A Wastes sheet, its distances and its odds, as lines."""

from collections.abc import Iterator

from bot.cards.kit.parts import Heading, Inline, Part, _, bold, joined, labelled, section
from bot.cards.kit.text import percent, signed
from bot.cards.wastes.events import meaning, pair
from rules.campaign import Campaign
from rules.people import Person, living_npcs, living_pcs
from rules.props import in_play
from rules.wastes.places import Place
from rules.wastes.roll import chances
from rules.wastes.state import Hometown, Site, Stat, Stranger, Traveller, party_pairs, social_distance

_STATS: tuple[Stat, ...] = ("physical", "social")


def sheet_lines(view: Campaign, person: Person) -> Iterator[Part]:
    """Yield someone's sheet."""
    if person.npc:
        yield _("Starts {n} from each PC.", n=view.get(Stranger, person.id).distance)
    else:
        sheet = view.get(Traveller, person.id)
        yield joined((joined([stat.title(), bold(sheet.score(stat))]) for stat in _STATS), " · ")
        if town := view.find(Hometown, sheet.hometown):
            yield joined([_("From **{town}**, {length} away.", town=town.name, length=town.distance), town.about])
    yield from _distances_of(view, person)


def _distances_of(view: Campaign, person: Person) -> Iterator[Part]:
    for title, people in (("With the PCs", living_pcs(view)), ("With NPCs", [] if person.npc else living_npcs(view))):
        apart = sorted(
            (social_distance(view, person.id, each.id), each.name) for each in people if each.id != person.id
        )
        yield from section(title, (_meant(bold(name), n, meaning(view, n)) for n, name in apart))


def distance_lines(view: Campaign, person: Person | None, other: Person | None) -> Iterator[Part]:
    """Yield the distances of a pair, of one person, or of the whole party."""
    if person and other:
        distance = social_distance(view, person.id, other.id)
        yield _meant(pair(view, person.id, other.id), bold(distance), meaning(view, distance, in_full=True))
        return
    if person:
        yield from _distances_of(view, person)
    else:
        yield from (_meant(pair(view, a.id, b.id), n, meaning(view, n)) for a, b, n in party_pairs(view))
    yield from section("Hometowns", map(site_line, view.all(Hometown)))
    yield from section("Places", map(site_line, in_play(view, Place)))


def site_line(site: Site) -> Part:
    """Return how far off a Hometown or a place is, and what is said of a place."""
    return _meant(bold(site.name), site.distance, site.about)


def _meant(whose: Inline, distance: Inline, meaning: str) -> Part:
    return joined([labelled(whose, distance), meaning], " · ")


def odds_lines(view: Campaign, pc: Person) -> Iterator[Part]:
    """Yield the chance of each result for a PC, with the whole stat used and nothing paid."""
    yield "With your whole stat used, and nothing paid:"
    for stat in _STATS:
        score = view.get(Traveller, pc.id).score(stat)
        yield Heading(f"{stat.title()} {score}")
        yield from (
            f"{signed(final)}: {chance * 36} in 36 ({percent(chance)})" for final, chance in chances(score).items()
        )
