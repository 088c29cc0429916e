"""The Haunted Everyday's events in words."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cards.kit.text import bold, checkbox, counted, cut, dice_mark, name_of, plain, quoted, signed, small, who
from rules.campaign import Campaign
from rules.common.answers import QuestionAsked
from rules.common.characters import Joined
from rules.common.sessions import SessionStarted
from rules.common.story import BonusAnswer
from rules.haunted.arrival import Built, Tied
from rules.haunted.builds import described
from rules.haunted.children import MarkedAsChild
from rules.haunted.choices import Picked
from rules.haunted.consequences import Reminded
from rules.haunted.distances import CountChanged, DistanceStruck, DistanceWritten, spoken
from rules.haunted.effect import Call
from rules.haunted.homebrew.records import KINDS, Homebrew, HomebrewRetired, HomebrewSaved
from rules.haunted.lists import ListChanged
from rules.haunted.moves import Consented, MoveAwaited, MoveMade, title_of
from rules.haunted.open_rolls import BonusClaimed, Helped, HelpRolled, Relied
from rules.haunted.roll import BonusEnded, Modifier, MoveRolled, MoveSettled, band_of, move_of
from rules.haunted.rulebook import OptionList
from rules.haunted.satisfaction import OutlookLived, SatisfactionChanged
from rules.haunted.sheet import Bonus, Imbued, Tie, rulebook_of
from rules.haunted.sheet_events import (
    BonusGained,
    ConditionMet,
    DeepWorkSet,
    ImbuedChanged,
    MarkChanged,
    WorkGiven,
    WoundChanged,
)
from rules.log import Event, What
from rules.names import either
from rules.prose import unstyled

BAND_NAMES = {"miss": "Miss", "weak": "Weak hit", "strong": "Strong hit"}
_NAMED_APART = 8
_VERBS = {"ask": "asks", "choose": "chooses", "get": "gets"}
_TESTED = {None: "untested", "strong": "it works", "weak": "it works, after a fashion", "miss": "it failed"}


def sentence(view: Campaign, words: str, about: int) -> str:
    """Return a Distance's sentence, escaped, with the other PC's name in it."""
    return plain(spoken(words, name_of(view, about)))


def target_of(view: Campaign, call: Call) -> str:
    """Return whom or what a move is aimed at, if anything."""
    if call.target:
        return who(view, call.target)
    return bold(call.target_text) if call.target_text else ""


def modifier_line(modifier: Modifier) -> str:
    """Return a modifier and where it comes from."""
    value = signed(modifier.value) if modifier.value else "+0"
    why = f": {plain(modifier.text)}" if modifier.text else ""
    return f"{value} {plain(modifier.source)}{why}"


def bonus_line(bonus: Bonus) -> str:
    """Return what a bonus is for."""
    return f"+1{_limit(bonus)} ({plain(bonus.source)}): {plain(bonus.text)}"


def _limit(bonus: Bonus) -> str:
    if bonus.forward:
        return " forward"
    return f" to {bonus.stat.title()}" if bonus.stat else ""


def answer_to(view: Campaign, bonus: str | int) -> str:
    """Return the start of the answer that a +1 rests on, unescaped, if one was written."""
    found = view.find(BonusAnswer, int(bonus)) if str(bonus).isdecimal() else None
    return cut(unstyled(found.text[:200]), 100) if found else ""


def imbued_line(thing: Imbued) -> str:
    """Return what an imbued object does, and whether it did."""
    return f"{bold(thing.name)} ({_TESTED[thing.result]}): {plain(thing.how)} · {plain(thing.does)}"


def tie_line(view: Campaign, tie: Tie) -> str:
    """Return what two PCs are to each other."""
    one, other = who(view, tie.id), who(view, tie.other)
    return f"{one} and {other} are {quoted(tie.relationship)} to each other, and share {quoted(tie.shared)}."


def _sum(dice: tuple[int, int], modifiers: Iterable[Modifier], total: int, *, typed: bool) -> str:
    parts = [f"{dice[0]} + {dice[1]}{dice_mark(typed=typed)}", *map(modifier_line, modifiers)]
    return f"{', '.join(parts)} = {signed(total).lstrip('+')}"


def _help_sum(helped: Helped) -> str:
    claimed = (Modifier(source=offer.source, value=1) for offer in helped.claimed)
    return _sum(helped.dice, (*helped.modifiers, *claimed), helped.total, typed=helped.typed)


def _helped(view: Campaign, helped: Helped) -> str:
    rolled = f"{who(view, helped.helper)} helps: {_help_sum(helped)}"
    if band_of(helped.total) == "miss":
        return f"{rolled}. A miss: nothing changes, and the GM makes a move on {who(view, helped.helper)}."
    if helped.old == helped.new:
        return f"{rolled}. A hit, but too late to raise the roll."
    return f"{rolled}\nThat makes {who(view, helped.pc)}’s roll a {BAND_NAMES[helped.new].lower()}."


def _move(view: Campaign, call: Call) -> str:
    words = f" ({quoted(call.say)})" if call.say else ""
    return f"{plain(title_of(view, call))}{_aimed(view, call)}{words}"


def _aimed(view: Campaign, call: Call) -> str:
    move, target = move_of(view, call), target_of(view, call)
    return f", {plain(move.toward.lower())} {target}" if move and target else ""


def tell(view: Campaign, event: Event) -> str:
    """Return what happened, as Markdown."""
    return _of_rolls(view, event) or _of_distances(view, event) or _of_sheets(view, event)


def tell_as_corrected(view: Campaign, event: Event) -> str:
    """Return an event as a GM's doing, if `tell` words it as a PC's."""
    match event:
        case DistanceWritten():
            words = sentence(view, event.sentence, event.about)
            return f"The GM rewords {who(view, event.holder)}’s Distance with {who(view, event.about)}: “{words}”"
        case DistanceStruck():
            words = f": ~~{sentence(view, event.sentence, event.about)}~~" if event.sentence else "."
            return f"The GM takes a Distance from {who(view, event.holder)}{words}"
        case WoundChanged(wound=wound, cleared=True):
            return f"The GM clears a wound of {who(view, wound.pc)}’s: {quoted(wound.why)}"
        case BonusEnded(bonus=bonus):
            return f"The GM takes a bonus from {who(view, bonus.pc)}: {bonus_line(bonus)}"
    return ""


def story_head(view: Campaign, events: Sequence[Event]) -> list[str]:
    """Return a move, its words, its result and whoever helped."""
    lines: list[str] = []
    for event in events:
        match event:
            case MoveRolled(roll=roll):
                settled = next((each.roll for each in events if isinstance(each, MoveSettled)), None)
                result = f"{BAND_NAMES[settled.band].lower()} ({settled.total})" if settled else "not settled"
                lines += _declared(view, roll.call, f": {result}")
            case MoveMade(call=call):
                lines += _declared(view, call, "")
            case Helped():
                how = "tries to help, and fails" if band_of(event.total) == "miss" else "helps"
                lines.append(f"{who(view, event.helper)} {how}.")
            case Relied():
                lines.append(f"{who(view, event.pc)} relies on nobody.")
    return lines


def _declared(view: Campaign, call: Call, result: str) -> Iterator[str]:
    yield f"{who(view, call.pc)} · {plain(title_of(view, call))}{_aimed(view, call)}{result}"
    if call.say:
        yield f"*{quoted(call.say)}*"


def condense(view: Campaign, events: Sequence[Event]) -> tuple[Sequence[Event], Iterable[str]]:
    """Sum up the many counts that a newcomer or a time jump changes. A question stands for its pick and its +1."""
    if isinstance(events[0], Picked) and any(isinstance(event, QuestionAsked) for event in events):
        earned = {_limit(event.bonus) for event in events if isinstance(event, BonusGained)}
        worth = [small(f"+1{limit} to act on an answer.") for limit in earned]
        return [event for event in events if not isinstance(event, Picked | BonusGained)], worth
    saved = [each.entry for each in events if isinstance(each, HomebrewSaved) and each.entry.section != "lists"]
    if len(saved) > _NAMED_APART:
        return (), [f"A pack brings {len(saved)} pieces of homebrew: {either([bold(e.name) for e in saved], 'and')}."]
    counts = [event for event in events if isinstance(event, CountChanged)]
    if len(counts) <= 2 or not isinstance(events[0], Joined | SessionStarted):
        return events, ()
    return [event for event in events if not isinstance(event, CountChanged)], _counts(view, counts, events[0].people)


def _counts(view: Campaign, counts: Sequence[CountChanged], newcomers: set[int]) -> Iterator[str]:
    """Yield many changed counts briefly: a newcomer's in one line, and a time jump's in a line for each holder."""
    for pc in newcomers:
        others = either([who(view, each.about) for each in counts if each.holder == pc], "and")
        yield f"{who(view, pc)}’s Distance with each of {others}, and theirs in return: 0 → 1"
    if newcomers:
        return
    for holder in dict.fromkeys(each.holder for each in counts):
        own = (f"{plain(name_of(view, c.about))}: {c.old} → {c.new}" for c in counts if c.holder == holder)
        yield f"{who(view, holder)} with {', '.join(own)}"


def _of_rolls(view: Campaign, event: Event) -> str:
    match event:
        case MoveRolled(roll=roll):
            dice = _sum(roll.dice, roll.modifiers, roll.total, typed=roll.typed)
            return f"{who(view, roll.pc)} rolled {_move(view, roll.call)}: {dice}"
        case MoveSettled(roll=roll):
            title = plain(title_of(view, roll.call))
            return f"{who(view, roll.pc)}’s {title} settled as a {BAND_NAMES[roll.band].lower()}."
        case MoveMade():
            return f"{who(view, event.call.pc)} makes the move {_move(view, event.call)}."
        case MoveAwaited(call=call) if call.adult:
            return f"{who(view, call.pc)} proposes {_move(view, call)}.\nNothing is rolled without a yes."
        case MoveAwaited(call=call):
            return f"{who(view, call.pc)} Suffers for +1 to {plain(title_of(view, call))}, which is rolled afterwards."
        case Consented():
            return f"{who(view, event.partner)} says yes."
        case BonusClaimed(offer=offer):
            return f"{who(view, event.pc)} {'claims' if offer.claimed else 'gives up'} +1 ({plain(offer.source)})."
        case HelpRolled(so_far=helped):
            return f"{who(view, helped.helper)} rolls to help: {_help_sum(helped)}, before any bonus of their own."
        case Helped():
            return _helped(view, event)
        case Relied():
            return f"{who(view, event.pc)} relies on nobody, which makes it a {BAND_NAMES[event.new].lower()}."
        case Picked():
            picks = "".join(f"\n*{quoted(pick)}*" for pick in event.picks)
            whom = f" {who(view, event.target)}" if event.target and event.verb == "ask" else ""
            return f"{who(view, event.pc)} {_VERBS[event.verb]}{whom}:{picks}"
        case Reminded():
            return plain(event.text)
    return ""


def _of_distances(view: Campaign, event: Event) -> str:
    match event:
        case CountChanged() if event.old == event.new:
            return f"{who(view, event.holder)}’s Distance with {who(view, event.about)} is still {event.new}."
        case CountChanged():
            return f"{who(view, event.holder)}’s Distance with {who(view, event.about)}: {event.old} → {event.new}"
        case DistanceWritten():
            holder, about = who(view, event.holder), who(view, event.about)
            pair = f"{holder} rewrites a Distance with {about}" if event.old else f"{holder} writes of {about}"
            again = ", repeating one already held" if event.repeat else ""
            return f"{pair}{again}: “{sentence(view, event.sentence, event.about)}”"
        case DistanceStruck(sentence=""):
            return f"{who(view, event.holder)} lets go of a Distance that was never put into words."
        case DistanceStruck():
            return f"{who(view, event.holder)} strikes out: ~~{sentence(view, event.sentence, event.about)}~~"
    return ""


def _of_sheets(view: Campaign, event: Event) -> str:
    rulebook = rulebook_of(view)
    match event:
        case Built():
            words = described(rulebook, event.build)
            parts = (*words[What.OUTLOOK], *words[What.ROLE], *words[What.SPECIALTY])
            return f"{' · '.join(words[What.STATS])}\n{' · '.join(map(plain, parts))}"
        case Tied():
            return tie_line(view, event.tie)
        case MarkedAsChild():
            return f"{who(view, event.person)} is a child. That mark is for good."
        case OutlookLived():
            outlook = rulebook.outlooks.get(event.outlook)
            how = f" *{plain(outlook.text)}*" if outlook else ""
            return f"{who(view, event.pc)} is satisfied.{how}"
        case SatisfactionChanged():
            return f"{who(view, event.pc)}’s Satisfaction: {event.old} → {event.new}"
        case BonusGained(bonus=bonus):
            return f"{who(view, bonus.pc)} gains a +1{_limit(bonus)} for {quoted(bonus.text)}."
        case BonusEnded(bonus=bonus, used=True):
            return f"{who(view, bonus.pc)} uses up the +1 for {quoted(bonus.text)}."
        case BonusEnded(bonus=bonus):
            return f"{who(view, bonus.pc)} lets go of the +1 for {quoted(bonus.text)}."
        case WorkGiven(work=work):
            giver, to = who(view, event.giver), who(view, work.pc)
            return f"{giver} gives {to} a work, {quoted(work.text)}, worth +1{_limit(work)}."
        case WoundChanged(wound=wound):
            what = f"−1 to {plain(rulebook.moves[wound.move].name)}, {quoted(wound.why)}"
            return f"{who(view, wound.pc)} {'clears a wound' if event.cleared else 'is wounded'}: {what}"
        case MarkChanged(cleared=True):
            return f"{who(view, event.pc)} is no longer {event.mark}."
        case MarkChanged():
            return f"{who(view, event.pc)} is {event.mark}."
        case ImbuedChanged(imbued=thing, lost=True):
            return f"{who(view, thing.pc)} loses {bold(thing.name)}."
        case ImbuedChanged(imbued=thing) if thing.result:
            return f"{who(view, thing.pc)} has put {bold(thing.name)} to the test, and {_TESTED[thing.result]}."
        case ImbuedChanged(imbued=thing):
            how, does = quoted(thing.how), quoted(thing.does)
            return f"{who(view, thing.pc)} has imbued {bold(thing.name)}, which is untested.\n*{how}*\n*{does}*"
        case DeepWorkSet(work=work):
            conditions = "".join(f"\n{checkbox(each.text, ticked=each.met)}" for each in work.conditions)
            return f"What {who(view, work.pc)}’s Deep Work, {quoted(work.aim)}, will take:{conditions}"
        case ConditionMet():
            rest = f"{event.left} to go" if event.left else "**it is done**"
            return f"☑ {plain(event.condition)}\n{who(view, event.pc)}’s Deep Work, {quoted(event.aim)}: {rest}."
        case HomebrewSaved(entry=OptionList()):
            return ""  # Its move's line says it.
        case HomebrewSaved(entry=entry, is_new=True):
            return f"The table has a new {KINDS[entry.section]} of its own, {bold(entry.name)}."
        case HomebrewSaved(entry=entry):
            return f"The table’s own {KINDS[entry.section]} {bold(entry.name)} has changed."
        case HomebrewRetired():
            entry = view.get(Homebrew, event.version).entry
            return f"The table’s own {KINDS[entry.section]} {bold(entry.name)} is retired."
        case ListChanged(new=()):
            return f"The table goes back to the usual list of {bold(rulebook.lists[event.list_id].name)}."
        case ListChanged():
            items = counted(len(event.new), "item")
            return f"The table now has its own list of {bold(rulebook.lists[event.list_id].name)}, with {items}."
    raise LookupError(type(event).__name__)
