"""The Wastes' events in words."""

from collections.abc import Sequence
from typing import cast

from bot.cards.clocks import prop_name
from bot.cards.kit.text import bold, counted, dice_mark, plain, quoted, signed, who
from rules.campaign import Campaign
from rules.lengths.length import Length
from rules.log import Event
from rules.wastes.aims import End
from rules.wastes.ending import EndingReached
from rules.wastes.evening import PaceSet
from rules.wastes.game import Wastes
from rules.wastes.places import PlaceAdded, PlaceDescribed, PlaceMoved
from rules.wastes.roll import PaymentDropped, SpaceRoll, SpaceRolled, SpaceSettled
from rules.wastes.space import SpaceAdjusted
from rules.wastes.state import (
    SYMBOLS,
    Hometown,
    HometownAdded,
    HometownMoved,
    HometownRemoved,
    PairMoved,
    StrangerPlaced,
    SymbolChosen,
    band_of,
)

_CAUSES = {"paid": " (the price)", "created": "", "set": ""}


def meaning(view: Campaign, distance: int, *, in_full: bool = False) -> str:
    """Return what a social distance means."""
    named = [cast("Wastes", view.game).rulebook.scale[point] for point in band_of(distance)]
    brief = [each.partition(":")[0] for each in named]
    if len(named) == 1:
        return named[0] if in_full else brief[0]
    return f"between “{brief[0]}” and “{brief[1]}”"


def between(view: Campaign, roll: SpaceRoll) -> str:
    """Return " between A and B", or nothing if the roll has no target."""
    aim = roll.aim
    return f" between {_end(view, aim.other)} and {_end(view, aim.target)}" if aim.target != End() else ""


def _end(view: Campaign, end: End) -> str:
    if end.place:
        return prop_name(view, end.place)
    town = view.find(Hometown, end.hometown)
    return who(view, end.person) if end.person else bold(town.name if town else end.text)


def result_of(roll: SpaceRoll) -> str:
    """Return how much space the roll creates as it stands. With no amount, that is a share or a difference."""
    if (length := roll.length_created) is not None:
        return str(length) if length.amount else "no space at all"
    if roll.social_created:
        return f"{counted(roll.social_created, 'point')} of social space"
    if not roll.final:
        return "exactly what was meant"
    if roll.aim.stat == "physical":
        return f"{roll.share * 100}% of what was meant"
    return f"{roll.final} more than was meant" if roll.final > 0 else f"{-roll.final} less than was meant (at least 1)"


def unmoved(name: str, distance: Length, *, too_little: bool) -> str:
    """Return that the distance to a Hometown or a place reads as it did. Its name comes in bold."""
    if too_little:
        return f"{name} is still about {distance} away: the change counts, but is too small to show."
    return f"{name} is still {distance} away."


def story_head(view: Campaign, events: Sequence[Event]) -> list[str]:
    """Return the space that a roll made, what was meant, and what the roller did."""
    rolls = [event for event in events if isinstance(event, SpaceRolled | SpaceSettled)]
    if not rolls:
        return []
    roll = rolls[-1].roll
    roller, meant = who(view, roll.pc), roll.aim.length or roll.aim.amount
    if not isinstance(rolls[-1], SpaceSettled):
        line = f"{roller} sets out to make space{between(view, roll)}. The roll is not settled."
    elif not meant:
        line = f"{roller} makes {roll.aim.stat} space{between(view, roll)}: {result_of(roll)}."
    else:
        how = f"having meant {meant}" if roll.final else "just as meant"
        made = roll.length_created or roll.social_created
        if roll.aim.other.person == roll.pc and roll.aim.target != End() and roll.final > -5:
            line = f"{roller} pushes {_end(view, roll.aim.target)} away by {made}, {how}."
        else:
            line = f"{roller} puts {result_of(roll)}{between(view, roll)}, {how}."
    return [line, f"*{quoted(roll.aim.say)}*"] if roll.aim.say else [line]


def tell(view: Campaign, event: Event) -> str:
    """Return what happened, as Markdown."""
    match event:
        case SpaceRolled(roll=roll):
            dice = f"{roll.dice[0]} − {roll.dice[1]} = {signed(roll.raw)}{dice_mark(typed=roll.typed)}"
            words = f"\n*{quoted(roll.aim.say)}*" if roll.aim.say else ""
            return f"{who(view, roll.pc)} rolled {roll.aim.stat.title()}{between(view, roll)}: {dice}{words}"
        case SpaceAdjusted():
            return f"{who(view, event.pc)}’s open roll: {signed(event.old)} → {signed(event.new)}"
        case SpaceSettled(roll=roll):
            return f"{who(view, roll.pc)} settled at {signed(roll.final)}: {result_of(roll)}{between(view, roll)}."
        case PaymentDropped():
            return f"A point of {who(view, event.pc)}’s price could no longer be paid that way, and was dropped."
        case PairMoved() if event.old == event.new:
            return f"{who(view, event.first)} and {who(view, event.second)} stay {event.new:,} apart."
        case PairMoved():
            band = f"\n-# Now {meaning(view, event.new)}." if band_of(event.new) != band_of(event.old) else ""
            pair = f"{who(view, event.first)} and {who(view, event.second)}"
            return f"{pair}: {event.old:,} → {event.new:,}{_CAUSES[event.cause]}{band}"
        case HometownMoved() if str(event.old) == str(event.new):
            return unmoved(bold(event.name), event.new, too_little=event.old != event.new or event.cause == "created")
        case HometownMoved():
            return f"{bold(event.name)}: {event.old} → {event.new}{_CAUSES[event.cause]}"
        case PlaceMoved() if str(event.old) == str(event.new):
            return unmoved(prop_name(view, event.prop), event.new, too_little=event.old != event.new)
        case PlaceMoved():
            return f"{prop_name(view, event.prop)}: {event.old} → {event.new}"
        case PlaceDescribed(new=""):
            return f"{prop_name(view, event.prop)} no longer has the description {quoted(event.old)}."
        case PlaceDescribed():
            return f"{prop_name(view, event.prop)}’s description is now {quoted(event.new)}."
        case HometownAdded() | PlaceAdded():
            return f"{bold(event.name)} lies {event.distance} away. {plain(event.about)}".strip()
        case SymbolChosen():
            town = view.find(Hometown, event.hometown)
            return f"The map draws {bold(town.name) if town else 'a Hometown'} as {SYMBOLS[event.symbol]}."
        case HometownRemoved():
            return f"{bold(event.name)} is off the map."
        case StrangerPlaced() if event.old in (0, event.new):
            return f"{who(view, event.npc)} starts at {event.new} from each PC: {meaning(view, event.new)}."
        case StrangerPlaced():
            return f"{who(view, event.npc)}’s starting distance to the PCs: {event.old} → {event.new}"
        case PaceSet(pace=pace):
            length = f"One evening for {pace.pcs} PCs" if pace.pcs else "Full length"
            starts = f"Hometowns start {pace.distance} away, and PCs {pace.social} apart."
            pairs = f"{pace.pairs} pairs" if pace.pairs else "every pair"
            return f"**{length}.** {starts} The ending needs {pairs} at {event.ending}."
        case EndingReached():
            return (
                "\n**This is the ending.** Home is out of reach, and you are nothing to each other. "
                "The GM can call it with `/gm ending`."
            )
    raise LookupError(type(event).__name__)
