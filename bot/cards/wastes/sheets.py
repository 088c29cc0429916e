"""A Wastes sheet, its distances and its odds, as lines."""

from collections.abc import Iterator, Sequence

from bot.cards.kit.parts import Heading, Inline, Part, bold, labelled, section
from bot.cards.kit.text import percent, signed
from bot.cards.wastes.events import meaning, pair
from rules.campaign import Campaign
from rules.messages import _, joined
from rules.people import Person, living_npcs, living_pcs
from rules.props import in_play
from rules.wastes.places import Place
from rules.wastes.roll import chances
from rules.wastes.state import STAT_NAMES, Hometown, Site, Stat, Stranger, Traveller, party_pairs, social_distance
from rules.wastes.stragglers import Straggler, stragglers

_STATS: tuple[Stat, ...] = ("physical", "social")


def sheet_lines(view: Campaign, person: Person) -> Iterator[Part]:
    """Yield someone's sheet."""
    if person.npc:
        yield _("Starts {n} from each PC.", n=view.get(Stranger, person.id).distance)
    else:
        sheet = view.get(Traveller, person.id)
        yield joined((joined([STAT_NAMES[stat], bold(sheet.score(stat))]) for stat in _STATS), " · ")
        if town := view.find(Hometown, sheet.hometown):
            sentence = (
                _("From **{town}**, {length} away.")
                if town.distance.amount
                else _("From **{town}**, where the party is.")
            )
            yield joined([_(sentence, town=town.name, length=town.distance), town.about])
    if straggler := view.find(Straggler, person.id):
        yield _("**Apart**, {length} from the party.", length=straggler.distance)
    yield from _distances_of(view, person)


def _distances_of(view: Campaign, person: Person) -> Iterator[Part]:
    for title, people in (
        (_("With the PCs"), living_pcs(view)),
        (_("With NPCs"), [] if person.npc else living_npcs(view)),
    ):
        apart = sorted(
            (social_distance(view, person.id, each.id), each.name) for each in people if each.id != person.id
        )
        yield from section(title, (_meant(bold(name), n, meaning(view, n)) for n, name in apart))


def distance_lines(view: Campaign, person: Person | None, other: Person | None) -> Iterator[Part]:
    """Yield the distances of a pair, of one person, or of the whole party."""
    if person and other:
        distance = social_distance(view, person.id, other.id)
        yield _meant(pair(view, person.id, other.id), bold(distance), meaning(view, distance, in_full=True))
        yield from section(_("Apart from the party"), apart_lines(view, (person, other)))
        return
    if person:
        yield from _distances_of(view, person)
    else:
        yield from (_meant(pair(view, a.id, b.id), n, meaning(view, n)) for a, b, n in party_pairs(view))
    yield from section(_("Apart from the party"), apart_lines(view))
    yield from section(_("Hometowns"), map(site_line, view.all(Hometown)))
    yield from section(_("Places"), map(site_line, in_play(view, Place)))


def apart_lines(view: Campaign, among: Sequence[Person] = ()) -> list[Part]:
    """Return how far from the party each person is who has been pushed away."""
    return [labelled(bold(each.name), far) for each, far in stragglers(view) if each in among or not among]


def site_line(site: Site) -> Part:
    """Return how far off a Hometown or a place is, and what is said of a place."""
    return _meant(bold(site.name), site.distance, site.about)


def _meant(whose: Inline, distance: Inline, meaning: str) -> Part:
    return joined([labelled(whose, distance), meaning], " · ")


def odds_lines(view: Campaign, pc: Person) -> Iterator[Part]:
    """Yield the chance of each result for a PC, with the whole stat used and nothing paid."""
    yield _("With your whole stat used, and nothing paid:")
    for stat in _STATS:
        score = view.get(Traveller, pc.id).score(stat)
        yield Heading(joined([STAT_NAMES[stat], score]))
        yield from (
            _("{result}: {n} in 36 ({percent})", result=signed(final), n=int(chance * 36), percent=percent(chance))
            for final, chance in chances(score).items()
        )
