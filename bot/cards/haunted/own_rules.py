"""Homebrew in words: an entry as `/rules` and the editor's preview show it."""

from collections.abc import Iterator

from bot.cards.haunted.events import BAND_NAMES
from bot.cards.haunted.sheets import role_text
from bot.cards.kit.text import heading, name_of, plain, signed, small
from rules.campaign import Campaign
from rules.haunted.choices import Ask, Fork, GainDistance, OwnQuestion, Pick, TakeAll
from rules.haunted.consequences import GiveBonus, Remind, Reshaping, Satisfy, TakeMark
from rules.haunted.effect import Effect
from rules.haunted.homebrew.effect_forms import own_lists
from rules.haunted.homebrew.records import KINDS
from rules.haunted.rulebook import Gift, HauntedRulebook, Move, Playable, Role, Specialty
from rules.names import either

_HEADS = {**BAND_NAMES, "always": "No roll"}
_AIMS = {"anyone": " Aimed at anyone.", "pc": " Aimed at another PC."}
_WHOM = {"gm": "the GM", "target": "the target", "self": "the player"}
_WORTH = {None: "", "forward": ", with +1 forward to act on an answer", "ongoing": ", with +1 to act on an answer"}
_FIXED = {
    "gain-distance": "Gain a Distance with a PC",
    "remove-distance": "Remove a Distance with the target",
    "wound": "Take a wound",
    "guide": "The target has +1 to follow what was said",
    "work": "Make a work that gives +1",
    "conditions": "The GM sets conditions",
    "imbue": "Imbue an object",
}


def effect_words(rulebook: HauntedRulebook, effect: Effect) -> str:
    """Return what an effect does, unescaped."""
    match effect:
        case Pick(verb="ask"):
            whom = _WHOM["target" if effect.of_target else "gm"]
            return f"Ask {whom} {effect.count} from “{rulebook.lists[effect.list].name}”{_WORTH[effect.bonus]}"
        case Pick():
            return f"Choose {effect.count} from “{rulebook.lists[effect.list].name}”{_WORTH[effect.bonus]}"
        case TakeAll():
            return f"Take all of “{rulebook.lists[effect.list].name}”"
        case Ask():
            return f"Ask {_WHOM[effect.of]}: “{effect.text}”"
        case GiveBonus():
            taker = "The target takes" if effect.to == "target" else "Take"
            return f"{taker} +1 {'forward' if effect.forward else 'ongoing'}: {effect.text}"
        case Satisfy():
            return f"{signed(effect.change)} Satisfaction"
        case Fork() if all(way.move for way in effect.ways):
            return f"Go on to {either([rulebook.moves[way.move].name for way in effect.ways])}"
        case Fork():
            ways = (
                f"go on to {rulebook.moves[way.move].name}"
                if way.move
                else way.label + "".join(f" ({effect_words(rulebook, each)})" for each in way.effects)
                for way in effect.ways
            )
            return f"Then: {either(list(ways))}"
        case GainDistance(alone=Fork() as alone):
            return f"Gain a Distance with a PC in the scene, if there is one. {effect_words(rulebook, alone)}"
        case Remind() | OwnQuestion():
            return effect.text
        case TakeMark():
            return f"Become {effect.mark}"
        case Reshaping():
            return "Swap two stats" if effect.step == "swap" else f"Change your {effect.step.title()}"
    return _FIXED[effect.do]


def holders(view: Campaign, rulebook: HauntedRulebook, move: Move) -> str:
    """Return who has a move, unescaped."""
    if move.basic:
        return "everyone"
    gifts: list[Gift] = [*rulebook.roles.values(), *rulebook.specialties.values()]
    given = {*(("roles", key) for key in move.roles), *(("specialties", key) for key in move.specialties)}
    names = [name_of(view, pc) for pc in rulebook.holders.get(move.id, ())]
    names += [
        f"whoever takes {gift.name}"
        for gift in gifts
        if move.id in gift.moves or ("roles" if isinstance(gift, Role) else "specialties", gift.id) in given
    ]
    return either(names, "and") or "nobody yet"


def entry_lines(view: Campaign, rulebook: HauntedRulebook, entry: Playable) -> Iterator[str]:
    """Yield all that a homebrew entry says and does."""
    retired = " It is retired." if entry.id in rulebook.retired else ""
    yield small(f"Homebrew: this table’s own {KINDS[entry.section]}.{retired}")
    if isinstance(entry, Move):
        yield from _move_lines(view, rulebook, entry)
        return
    yield role_text(rulebook, entry) if isinstance(entry, Role) else plain(entry.text)
    if isinstance(entry, Role) and entry.may_suffer:
        yield "- May Suffer for +1"
    if isinstance(entry, Gift):
        own = (move for move in rulebook.in_play(rulebook.moves) if entry.id in getattr(move, entry.section))
        yield from (f"- Has {plain(name)}" for name in {rulebook.moves[k].name: 0 for k in entry.moves})
        yield from (f"- Has {plain(move.name)}" for move in own if move.id not in entry.moves)
    if isinstance(entry, Specialty):
        yield from (f"- Asks: {plain(each.label)}" for each in entry.details)
        for effect in entry.adds:
            yield f"- With {plain(rulebook.moves[entry.builds_on].name)}: {plain(effect_words(rulebook, effect))}"


def _move_lines(view: Campaign, rulebook: HauntedRulebook, move: Move) -> Iterator[str]:
    if not move.trigger:
        return
    yield (
        f"*{plain(move.trigger)}*" + (f" Roll +{move.stat.title()}." if move.stat else "") + _AIMS.get(move.target, "")
    )
    if move.say:
        yield f"Say first: {plain(move.say)}"
    yield f"**Who has it:** {plain(holders(view, rulebook, move))}"
    for key, result in move.results.items():
        words = [plain(result.text), "The GM makes a move." if result.gm_moves else ""]
        yield f"\n**{_HEADS[key]}.** {' '.join(filter(None, words))}"
        yield from (f"- {plain(effect_words(rulebook, effect))}" for effect in result.effects)
    for source in own_lists(rulebook, move):
        yield heading(plain(source.name))
        yield from (f"- {plain(item)}" for item in source.items)
