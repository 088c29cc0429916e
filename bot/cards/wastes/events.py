"""The Wastes' events in words."""

from collections.abc import Sequence
from typing import cast

from bot.cards.clocks import prop_name
from bot.cards.kit.parts import Apart, Change, Deed, Inline, Part, Small, bold, quoted, together
from bot.cards.kit.text import marked_dice, signed, who
from bot.language import said
from rules.campaign import Campaign
from rules.common.distances import DistanceKey, Drift, Figure, start_of
from rules.lengths.length import Length
from rules.log import Event
from rules.messages import _, joined, plural
from rules.people import Closeness, close_to, living_pcs
from rules.wastes.aims import End
from rules.wastes.ending import EndingReached
from rules.wastes.evening import PaceSet
from rules.wastes.game import Wastes
from rules.wastes.places import Place, PlaceAdded, PlaceDescribed, PlaceMoved
from rules.wastes.roll import PaymentDropped, SpaceRoll, SpaceRolled, SpaceSettled
from rules.wastes.space import SpaceAdjusted
from rules.wastes.state import (
    SCALE,
    STAT_NAMES,
    SYMBOLS,
    Hometown,
    HometownAdded,
    HometownMoved,
    HometownRemoved,
    PairMoved,
    StatChosen,
    StrangerPlaced,
    SymbolChosen,
)
from rules.wastes.stragglers import PushedApart, Rejoined
from rules.wastes.travel import Travelled

_JOURNEYS = {
    "arrive": _("The party walks {length}, and comes to {site}."),
    "toward": _("The party walks {length} toward {site}."),
    "away": _("The party walks {length} away from {site}."),
    "leave": _("The party leaves {site}, and walks {length}."),
}

SPACES = {"physical": _("Physical space"), "social": _("Social space")}


def meaning(view: Campaign, distance: int, *, in_full: bool = False) -> str:
    """Return what a social distance means."""
    name, likeness = map(said, cast("Wastes", view.game).rulebook.scale[min(distance, SCALE[-1])])
    return f"{name}: {likeness}" if in_full else name


def between(view: Campaign, roll: SpaceRoll) -> Inline:
    """Return "between A and B", or nothing if the roll has no target."""
    one, other = _end(view, roll.aim.other), _end(view, roll.aim.target)
    return _("between {one} and {other}", one=one, other=other) if roll.aim.target != End() else ""


def _end(view: Campaign, end: End) -> Inline:
    if end.place:
        return prop_name(view, end.place)
    town = view.find(Hometown, end.hometown)
    return who(view, end.person) if end.person else bold(town.name if town else end.text)


def pair(view: Campaign, one: int, other: int) -> Inline:
    """Return the names of two people."""
    return _("{one} and {other}", one=who(view, one), other=who(view, other))


def result_of(roll: SpaceRoll) -> Inline:
    """Return how much space the roll creates as it stands. With no amount, that is a share or a difference."""
    if (length := roll.length_created) is not None:
        return length if length.amount else _("no space at all")
    if roll.social_created:
        return plural(roll.social_created, "{n} point of social space", "{n} points of social space")
    if not roll.final:
        return _("exactly what was meant")
    if roll.aim.stat == "physical":
        return _("{n}% of what was meant", n=int(roll.share * 100))
    more, less = _("{n} more than was meant"), _("{n} less than was meant (at least 1)")
    return _(more if roll.final > 0 else less, n=abs(roll.final))


def moved(name: Inline, old: Figure, new: Figure, *, price: bool = False) -> Inline:
    """Return a change of distance, after whose it is."""
    return _("{name}: {change} (the price)" if price else "{name}: {change}", name=name, change=Change(old, new))


def lies(name: Inline, distance: Length) -> Inline:
    """Return where a Hometown or a place is."""
    return _("{name} lies {length} away." if distance.amount else "The party is at {name}.", name=name, length=distance)


def site_moved(name: Inline, old: Length, new: Length, *, price: bool = False) -> Inline:
    """Return a change in the distance to a Hometown or a place, even one that reads as it did."""
    if str(old) != str(new):
        return moved(name, old, new, price=price)
    too_little = _("{name} is still about {length} away: the change counts, but is too small to show.")
    return _(too_little if old != new else "{name} is still {length} away.", name=name, length=new)


def story_head(view: Campaign, events: Sequence[Event]) -> list[Part]:
    """Return the space that a roll made, what was meant, and what the roller did."""
    rolls = [event for event in events if isinstance(event, SpaceRolled | SpaceSettled)]
    if not rolls:
        return []
    roll = rolls[-1].roll
    aim, pc, meant = roll.aim, who(view, roll.pc), roll.aim.length or roll.aim.amount
    how = _("having meant {amount}", amount=meant) if roll.final else _("just as meant")
    if not isinstance(rolls[-1], SpaceSettled):
        space = joined([_("space"), between(view, roll)])
        line = _("{pc} sets out to make {space}. The roll is not settled.", pc=pc, space=space)
    elif not meant:
        space = joined([_("physical space") if aim.stat == "physical" else _("social space"), between(view, roll)])
        line = _("{pc} makes {space}: {result}.", pc=pc, space=space, result=result_of(roll))
    elif aim.other.person == roll.pc and aim.target != End() and roll.final > -5:
        target, made = _end(view, aim.target), roll.length_created or roll.social_created
        line = _("{pc} pushes {target} away by {amount}, {how}.", pc=pc, target=target, amount=made, how=how)
    else:
        line = _("{pc} puts {space}, {how}.", pc=pc, space=joined([result_of(roll), between(view, roll)]), how=how)
    return [line, Deed(aim.say)] if aim.say else [line]


def tell(view: Campaign, event: Event) -> Part:
    """Return what happened."""
    match event:
        case SpaceRolled(roll=roll):
            dice = marked_dice(f"{roll.dice[0]} − {roll.dice[1]} = {signed(roll.raw)}", typed=roll.typed)
            what = joined([STAT_NAMES[roll.aim.stat], between(view, roll)])
            line = _("{pc} rolled {what}: {dice}", pc=who(view, roll.pc), what=what, dice=dice)
            return together(line, roll.aim.say and Deed(roll.aim.say))
        case SpaceAdjusted():
            change = Change(signed(event.old), signed(event.new))
            return _("{pc}’s open roll: {change}", pc=who(view, event.pc), change=change)
        case SpaceSettled(roll=roll):
            space = joined([result_of(roll), between(view, roll)])
            return _("{pc} settled at {final}: {space}.", pc=who(view, roll.pc), final=signed(roll.final), space=space)
        case PaymentDropped():
            return _(
                "A point of {pc}’s price could no longer be paid that way, and was dropped.", pc=who(view, event.pc)
            )
        case PairMoved(cause="set-up") if view.find(Closeness, event.first, event.second):
            return _(
                "{pair} start at {n}: {meaning}.",
                pair=pair(view, event.first, event.second),
                n=event.new,
                meaning=meaning(view, event.new),
            )
        case StrangerPlaced(old=0) if close_to(view, event.npc):
            return (
                _("Any other PC starts at {n} from {npc}.", n=event.new, npc=who(view, event.npc))
                if living_pcs(view)[1:]
                else ""
            )
        case PairMoved() if event.old == event.new:
            return _("{pair} stay {n} apart.", pair=pair(view, event.first, event.second), n=event.new)
        case PairMoved(old=old, new=new):
            band = (
                Small(_("Now {meaning}.", meaning=meaning(view, new)))
                if meaning(view, new) != meaning(view, old)
                else ""
            )
            return together(moved(pair(view, event.first, event.second), old, new, price=event.is_price), band)
        case HometownMoved():
            return site_moved(
                bold((view.find(Hometown, event.hometown) or event).name), event.old, event.new, price=event.is_price
            )
        case PlaceMoved():
            return site_moved(prop_name(view, event.prop), event.old, event.new, price=event.is_price)
        case PlaceDescribed(new=""):
            name = prop_name(view, event.prop)
            return _("{name} no longer has the description {old}.", name=name, old=quoted(event.old))
        case PlaceDescribed():
            return _("{name}’s description is now {new}.", name=prop_name(view, event.prop), new=quoted(event.new))
        case HometownAdded() | PlaceAdded():
            return joined([lies(bold(event.name), event.distance), event.about])
        case SymbolChosen():
            name = bold(town.name) if (town := view.find(Hometown, event.hometown)) else _("a Hometown")
            return _("The map draws {name} as {symbol}.", name=name, symbol=SYMBOLS[event.symbol])
        case HometownRemoved():
            return _("**{name}** is off the map.", name=event.name)
        case StatChosen():
            return _("{pc}’s stronger stat is now {stat}.", pc=who(view, event.pc), stat=STAT_NAMES[event.stronger])
        case StrangerPlaced(npc=npc, new=new) if event.old in (0, new):
            return _(
                "{npc} starts at {n} from each PC: {meaning}.", npc=who(view, npc), n=new, meaning=meaning(view, new)
            )
        case StrangerPlaced(npc=npc):
            return _(
                "{npc}’s starting distance to the PCs: {change}",
                npc=who(view, npc),
                change=Change(event.old, event.new),
            )
        case Travelled():
            site = view.find(Hometown, event.hometown) or view.find(Place, event.place) or event
            return _(_JOURNEYS[event.how], site=bold(site.name), length=event.length)
        case PushedApart():
            return _("{who} is now {length} from the party.", who=who(view, event.person), length=event.distance)
        case Rejoined():
            return _("{who} rejoins the party.", who=who(view, event.person))
        case PaceSet(pace=pace):
            length = (
                plural(pace.pcs, "One evening for {n} PC.", "One evening for {n} PCs.")
                if pace.pcs
                else _("Sooner.")
                if pace.rolls
                else _("Full length.")
            )
            both = _("Hometowns start {length} away, and PCs {n} apart.")
            starts = _("Hometowns start {length} away." if pace.pcs == 1 else both, length=pace.distance, n=pace.social)
            return joined([bold(length), starts, ending_needs(event.far or pace.far, event.ending, pace.pairs)])
        case EndingReached():
            strangers = _("**This is the ending.** Home is out of reach, and you are nothing to each other.")
            parted = _(
                "**This is the ending.** Home is out of reach, and the party has come apart, though not all of it."
            )
            words = parted if event.some_still_close else strangers
            return Apart(joined([words, _("The GM can call it with `/gm ending`.")]))
    raise LookupError(type(event).__name__)


def ending_needs(far: Length, apart: int, pairs: int) -> Inline:
    """Return where the ending lies."""
    if not pairs:
        return _("The ending needs every Hometown at {far}, and every pair at {apart}.", far=far, apart=apart)
    return plural(
        pairs,
        "The ending needs every Hometown at {far}, and {n} pair at {apart}.",
        "The ending needs every Hometown at {far}, and {n} pairs at {apart}.",
        far=far,
        apart=apart,
    )


def as_set_up_ended(view: Campaign, event: Event) -> Event | None:
    """Return a site's arrival with its start, and as it is called now. One that left before it moved never came."""
    if not isinstance(event, HometownAdded | HometownRemoved | PlaceAdded):
        return event
    key = DistanceKey(event.prop if isinstance(event, PlaceAdded) else event.hometown)
    site, drift = view.find(Hometown, key.site) or view.find(Place, key.site), view.find(Drift, *key)
    if isinstance(event, HometownRemoved) or not (site or drift):
        return event if drift else None
    known = site or event
    return event.but(name=known.name, about=known.about, distance=start_of(view, key, known.distance))
