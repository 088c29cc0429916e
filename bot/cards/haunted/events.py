"""The Haunted Everyday's events in words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.cards.changes import by_holder
from bot.cards.haunted.lines import _TESTED, bonus_line, gifts_line, modifier_line, sentence, target_of, tie_line, worth
from bot.cards.kit.parts import (
    Change,
    Checkbox,
    Deed,
    Inline,
    Part,
    Small,
    Styled,
    bold,
    italic,
    labelled,
    quoted,
    together,
)
from bot.cards.kit.text import marked_dice, signed, who
from bot.language import said
from rules.campaign import Campaign
from rules.common.answers import QuestionAsked
from rules.common.characters import Joined
from rules.common.sessions import SessionStarted
from rules.dice import Faces
from rules.haunted.arrival import Built, Tied
from rules.haunted.builds import RebuildAwaited, Rebuilt, described
from rules.haunted.children import MarkedAsChild
from rules.haunted.distances import CountChanged, DistanceStruck, DistanceWritten
from rules.haunted.effects.consequences import Reminded
from rules.haunted.effects.playing import Call, Picked
from rules.haunted.homebrew.records import KINDS, Homebrew, HomebrewRetired, HomebrewSaved
from rules.haunted.lists import ListChanged
from rules.haunted.moves import Consented, MoveAwaited, MoveMade, title_of
from rules.haunted.open_rolls import BonusClaimed, Helped, HelpRolled, Relied
from rules.haunted.roll import BonusEnded, MoveRolled, MoveSettled, band_of, move_of
from rules.haunted.rulebook import OptionList
from rules.haunted.satisfaction import OutlookLived, SatisfactionChanged
from rules.haunted.sheet import MARK_NAMES, rulebook_of
from rules.haunted.sheet_events import (
    BonusGained,
    ConditionMet,
    DeepWorkSet,
    ImbuedChanged,
    MarkChanged,
    WorkGiven,
    WoundChanged,
)
from rules.log import Event
from rules.messages import _, joined, listed, plural

BAND_NAMES = {"miss": _("Miss"), "weak": _("Weak hit"), "strong": _("Strong hit")}
BAND_WORDS = {"miss": _("miss"), "weak": _("weak hit"), "strong": _("strong hit")}
"""The same, inside a sentence."""
_NAMED_APART = 8
_PICKED = {"ask": _("{pc} asks:"), "choose": _("{pc} chooses:"), "get": _("{pc} gets:")}
_NEXT = {"roles": _("{pc}’s next Role will be {name}."), "specialties": _("{pc}’s next Specialty will be {name}.")}
_REBUILT = {
    "stats": _("{pc}’s stats are now {new}, in place of {old}."),
    "outlook": _("{pc}’s Outlook is now {new}, in place of {old}."),
    "role": _("{pc}’s Role is now {new}, in place of {old}."),
    "specialty": _("{pc}’s Specialty is now {new}, in place of {old}."),
    "details": _("{pc}’s Specialty details are now {new}, in place of {old}."),
    "looks": _("{pc}’s looks are now {new}, in place of {old}."),
}


def _sum(dice: Faces, modifiers: Iterable[Inline], total: int, *, typed: bool) -> Inline:
    terms = joined([marked_dice(f"{dice[0]} + {dice[1]}", typed=typed), *modifiers], ", ")
    return _("{terms} = {total}", terms=terms, total=signed(total).lstrip("+"))


def _help_sum(helped: Helped) -> Inline:
    claimed = (_("+1 {source}", source=offer.label) for offer in helped.claimed)
    return _sum(helped.dice, (*map(modifier_line, helped.modifiers), *claimed), helped.total, typed=helped.typed)


def _helped(view: Campaign, helped: Helped) -> Part:
    helper = who(view, helped.helper)
    rolled = _("{helper} helps: {sum}", helper=helper, sum=_help_sum(helped))
    if band_of(helped.total) == "miss":
        return joined([rolled, _("A miss: nothing changes, and the GM makes a move on {helper}.", helper=helper)], ". ")
    if helped.old == helped.new:
        return joined([rolled, _("A hit, but too late to raise the roll.")], ". ")
    band = BAND_WORDS[helped.new]
    return together(rolled, _("That makes {pc}’s roll a {band}.", pc=who(view, helped.pc), band=band))


def _move(view: Campaign, call: Call) -> Inline:
    return _("{move} ({words})", move=_aimed(view, call), words=quoted(call.say)) if call.say else _aimed(view, call)


def _aimed(view: Campaign, call: Call) -> Inline:
    """Return a move's name, and its target if it has one."""
    move, target = move_of(view, call), target_of(view, call)
    return joined([title_of(view, call), joined([said(move.toward).lower(), target]) if move and target else ""], ", ")


def tell(view: Campaign, event: Event) -> Part:
    """Return what happened."""
    return _of_rolls(view, event) or _of_distances(view, event) or _of_sheets(view, event) or _of_rules(view, event)


def tell_as_corrected(view: Campaign, event: Event) -> Part:
    """Return an event as a GM's doing, if `tell` words it as a PC's."""
    match event:
        case DistanceWritten(holder=pc, about=about):
            words = quoted(sentence(view, event.sentence, about))
            line = _("The GM rewords {pc}’s Distance with {other}: {words}")
            return _(line, pc=who(view, pc), other=who(view, about), words=words)
        case DistanceStruck(holder=pc, sentence=""):
            return _("The GM takes a Distance from {pc}.", pc=who(view, pc))
        case DistanceStruck(holder=pc):
            return _("The GM takes a Distance from {pc}: {words}", pc=who(view, pc), words=_struck(view, event))
        case WoundChanged(wound=wound, cleared=True):
            return _("The GM clears a wound of {pc}’s: {why}", pc=who(view, wound.pc), why=quoted(wound.why))
        case BonusEnded(bonus=bonus):
            return _("The GM takes a bonus from {pc}: {bonus}", pc=who(view, bonus.pc), bonus=bonus_line(bonus))
    return ""


def _struck(view: Campaign, event: DistanceStruck) -> Inline:
    return Styled("struck", sentence(view, event.sentence, event.about))


def story_head(view: Campaign, events: Sequence[Event]) -> list[Part]:
    """Return a move, its words, its result and whoever helped."""
    lines: list[Part] = []
    for event in events:
        match event:
            case MoveRolled(roll=roll):
                settled = next((each.roll for each in events if isinstance(each, MoveSettled)), None)
                result = settled and _("{band} ({total})", band=BAND_WORDS[settled.band], total=settled.total)
                lines += _declared(view, roll.call, result or _("not settled"))
            case MoveMade(call=call):
                lines += _declared(view, call, "")
            case Helped():
                line = _("{pc} tries to help, and fails.") if band_of(event.total) == "miss" else _("{pc} helps.")
                lines.append(_(line, pc=who(view, event.helper)))
            case Relied():
                lines.append(_("{pc} relies on nobody.", pc=who(view, event.pc)))
    return lines


def _declared(view: Campaign, call: Call, result: Inline) -> Iterator[Part]:
    line = joined([who(view, call.pc), _aimed(view, call)], " · ")
    yield labelled(line, result) if result else line
    if call.say:
        yield Deed(call.say)


def condense(view: Campaign, events: Sequence[Event]) -> tuple[Sequence[Event], Iterable[Part]]:
    """Sum up the many counts that a newcomer or a time jump changes. A question stands for its pick and its +1."""
    if isinstance(events[0], Picked) and any(isinstance(event, QuestionAsked) for event in events):
        earned = {worth(event.bonus) for event in events if isinstance(event, BonusGained)}
        notes = [Small(_("{worth} to act on an answer.", worth=each)) for each in earned]
        return [event for event in events if not isinstance(event, Picked | BonusGained)], notes
    saved = [bold(e.entry.name) for e in events if isinstance(e, HomebrewSaved) and e.entry.section != "lists"]
    if len(saved) > _NAMED_APART:
        return (), [_("A pack brings {n} pieces of homebrew: {names}.", n=len(saved), names=listed(saved))]
    counts = [event for event in events if isinstance(event, CountChanged)]
    if len(counts) <= 2 or not isinstance(first := events[0], Joined | SessionStarted):
        return events, ()
    rest = [event for event in events if not isinstance(event, CountChanged)]
    if isinstance(first, SessionStarted):
        return rest, by_holder(view, counts)
    others = listed([who(view, each.about) for each in counts if each.holder == first.pc])
    line = _("{pc}’s Distance with each of {others}, and theirs in return: {change}")
    return rest, [_(line, pc=who(view, first.pc), others=others, change=Change(0, 1))]


def _of_rolls(view: Campaign, event: Event) -> Part:
    match event:
        case MoveRolled(roll=roll):
            dice = _sum(roll.dice, map(modifier_line, roll.modifiers), roll.total, typed=roll.typed)
            return _("{pc} rolled {move}: {dice}", pc=who(view, roll.pc), move=_move(view, roll.call), dice=dice)
        case MoveSettled(roll=roll):
            move, band = title_of(view, roll.call), BAND_WORDS[roll.band]
            return _("{pc}’s {move} settled as a {band}.", pc=who(view, roll.pc), move=move, band=band)
        case MoveMade(call=call):
            return _("{pc} makes the move {move}.", pc=who(view, call.pc), move=_move(view, call))
        case MoveAwaited(call=call) if call.adult:
            line = _("{pc} proposes {move}.", pc=who(view, call.pc), move=_move(view, call))
            return together(line, _("Nothing is rolled without a yes."))
        case MoveAwaited(call=call):
            pc, move = who(view, call.pc), title_of(view, call)
            return _("{pc} Suffers for +1 to {move}, which is rolled afterwards.", pc=pc, move=move)
        case Consented():
            return _("{who} says yes.", who=who(view, event.partner))
        case BonusClaimed(offer=offer):
            claim = _("{pc} claims +1 ({source}).") if offer.claimed else _("{pc} gives up +1 ({source}).")
            return _(claim, pc=who(view, event.pc), source=offer.label)
        case HelpRolled(so_far=helped):
            pc, dice = who(view, helped.helper), _help_sum(helped)
            return _("{pc} rolls to help: {dice}, before any bonus of their own.", pc=pc, dice=dice)
        case Helped():
            return _helped(view, event)
        case Relied():
            band = BAND_WORDS[event.new]
            return _("{pc} relies on nobody, which makes it a {band}.", pc=who(view, event.pc), band=band)
        case Picked():
            lead = _("{pc} asks {whom}:") if event.target and event.verb == "ask" else _PICKED[event.verb]
            picks = (italic(quoted(pick)) for pick in event.picks)
            return together(_(lead, pc=who(view, event.pc), whom=who(view, event.target)), *picks)
        case Reminded():
            return event.text
    return ""


def _of_distances(view: Campaign, event: Event) -> Part:
    if not isinstance(event, CountChanged | DistanceWritten | DistanceStruck):
        return ""
    about = partial(_, pc=who(view, event.holder), other=who(view, event.about))
    match event:
        case CountChanged() if event.old == event.new:
            return about(_("{pc}’s Distance with {other} is still {n}."), n=event.new)
        case CountChanged():
            return about(_("{pc}’s Distance with {other}: {change}"), change=Change(event.old, event.new))
        case DistanceWritten():
            deed = about(_("{pc} rewrites a Distance with {other}") if event.old else _("{pc} writes of {other}"))
            line = _("{deed}, repeating one already held: {words}") if event.repeat else "{deed}: {words}"
            return _(line, deed=deed, words=quoted(sentence(view, event.sentence, event.about)))
        case DistanceStruck(sentence=""):
            return about(_("{pc} lets go of a Distance that was never put into words."))
    return about(_("{pc} strikes out: {words}"), words=_struck(view, event))


def _of_sheets(view: Campaign, event: Event) -> Part:
    rulebook = rulebook_of(view)
    match event:
        case Built(build=build):
            return together(joined(described(rulebook, build)["stats"], " · "), gifts_line(view, build))
        case Rebuilt():
            old, new = described(rulebook, event.old), described(rulebook, event.new)
            sides = {part: [joined(each[part], ", ") or _("none") for each in (old, new)] for part in old}
            pc = who(view, event.pc)
            return together(*(_(_REBUILT[part], pc=pc, old=a, new=b) for part, (a, b) in sides.items() if a != b))
        case RebuildAwaited():
            line = _("{pc} will not become {name} after all.") if event.dropped else _NEXT[event.section]
            return _(line, pc=who(view, event.pc), name=getattr(rulebook, event.section)[event.entry].name)
        case Tied():
            return tie_line(view, event.tie)
        case MarkedAsChild():
            return _("{who} is a child. That mark is for good.", who=who(view, event.person))
        case OutlookLived():
            outlook = rulebook.outlooks.get(event.outlook)
            return joined([_("{pc} is satisfied.", pc=who(view, event.pc)), italic(outlook.text) if outlook else ""])
        case SatisfactionChanged():
            return _("{pc}’s Satisfaction: {change}", pc=who(view, event.pc), change=Change(event.old, event.new))
        case BonusGained(bonus=bonus):
            return _(
                "{pc} gains a {worth} for {what}.", pc=who(view, bonus.pc), worth=worth(bonus), what=quoted(bonus.text)
            )
        case BonusEnded(bonus=bonus):
            line = _("{pc} uses up the +1 for {what}.") if event.used else _("{pc} lets go of the +1 for {what}.")
            return _(line, pc=who(view, bonus.pc), what=quoted(bonus.text))
        case WorkGiven(work=work):
            giver, to, what = who(view, event.giver), who(view, work.pc), quoted(work.text)
            return _(
                "{pc} gives {other} a work, {what}, worth {worth}.", pc=giver, other=to, what=what, worth=worth(work)
            )
        case WoundChanged(wound=wound):
            line = (
                _("{pc} clears a wound: −1 to {move}, {why}")
                if event.cleared
                else _("{pc} is wounded: −1 to {move}, {why}")
            )
            return _(line, pc=who(view, wound.pc), move=rulebook.moves[wound.move].name, why=quoted(wound.why))
        case MarkChanged():
            line = _("{pc} is no longer {mark}.") if event.cleared else _("{pc} is {mark}.")
            return _(line, pc=who(view, event.pc), mark=MARK_NAMES[event.mark])
        case ImbuedChanged(imbued=thing) if event.lost or thing.result:
            line = (
                _("{pc} loses **{name}**.") if event.lost else _("{pc} has put **{name}** to the test, and {result}.")
            )
            return _(line, pc=who(view, thing.pc), name=thing.name, result=_TESTED[thing.result])
        case ImbuedChanged(imbued=thing):
            made = _("{pc} has imbued **{name}**, which is untested.", pc=who(view, thing.pc), name=thing.name)
            return together(made, italic(quoted(thing.how)), italic(quoted(thing.does)))
        case DeepWorkSet(work=work):
            lead = _("What {pc}’s Deep Work, {aim}, will take:", pc=who(view, work.pc), aim=quoted(work.aim))
            return together(lead, *(Checkbox(each.text, each.met) for each in work.conditions))
        case ConditionMet():
            line = (
                _("{pc}’s Deep Work, {aim}: {n} to go.")
                if event.left
                else _("{pc}’s Deep Work, {aim}: **it is done**.")
            )
            rest = _(line, pc=who(view, event.pc), aim=quoted(event.aim), n=event.left)
            return together(Checkbox(event.condition, ticked=True), rest)
    return ""


def _of_rules(view: Campaign, event: Event) -> Part:
    match event:
        case HomebrewSaved(entry=OptionList()) | Rebuilt():
            return ""  # A list's move has the line, and a build may have changed to the same words.
        case HomebrewSaved(entry=entry):
            line = _("The table has a new {kind} of its own, **{name}**.")
            line = line if event.is_new else _("The table’s own {kind} **{name}** has changed.")
            return _(line, kind=KINDS[entry.section], name=entry.name)
        case HomebrewRetired():
            entry = view.get(Homebrew, event.version).entry
            return _("The table’s own {kind} **{name}** is retired.", kind=KINDS[entry.section], name=entry.name)
        case ListChanged(new=items):
            name = rulebook_of(view).lists[event.list_id].name
            if not items:
                return _("The table goes back to the usual list of **{name}**.", name=name)
            size = plural(len(items), "{n} item", "{n} items")
            return _("The table now has its own list of **{name}**, with {size}.", name=name, size=size)
    raise LookupError(type(event).__name__)
