"""Homebrew in words: an entry as `/rules` and the editor's preview show it."""

from collections.abc import Iterator

from bot.cards.haunted.events import BAND_NAMES
from bot.cards.kit.parts import Apart, Bullet, Inline, Part, Small, _, italic, joined, section
from bot.cards.kit.text import name_of, signed
from rules.campaign import Campaign
from rules.haunted.builds import role_words
from rules.haunted.effects.kinds import (
    Ask,
    Effect,
    Fork,
    GainDistance,
    GiveBonus,
    OwnQuestion,
    Pick,
    Remind,
    Reshaping,
    Satisfy,
    TakeAll,
    TakeMark,
)
from rules.haunted.homebrew.effect_forms import own_lists
from rules.haunted.homebrew.records import KINDS
from rules.haunted.rulebook import Gift, HauntedRulebook, Move, Playable, Role, Specialty
from rules.names import either

_HEADS = {**BAND_NAMES, "always": "No roll"}
_AIMS = {"anyone": "Aimed at anyone.", "pc": "Aimed at another PC."}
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
    """Return what an effect does."""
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
    """Return who has a move."""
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


def entry_lines(view: Campaign, rulebook: HauntedRulebook, entry: Playable) -> Iterator[Part]:
    """Yield all that a homebrew entry says and does."""
    retired = "It is retired." if entry.id in rulebook.retired else ""
    yield Small(joined([_("Homebrew: this table’s own {kind}.", kind=KINDS[entry.section]), retired]))
    if isinstance(entry, Move):
        yield from _move_lines(view, rulebook, entry)
        return
    yield role_words(rulebook, entry) if isinstance(entry, Role) else entry.text
    if isinstance(entry, Role) and entry.may_suffer:
        yield Bullet("May Suffer for +1")
    if isinstance(entry, Gift):
        own = (move for move in rulebook.in_play(rulebook.moves) if entry.id in getattr(move, entry.section))
        yield from (Bullet(_("Has {move}", move=name)) for name in {rulebook.moves[k].name: 0 for k in entry.moves})
        yield from (Bullet(_("Has {move}", move=move.name)) for move in own if move.id not in entry.moves)
    if isinstance(entry, Specialty):
        yield from (Bullet(_("Asks: {what}", what=each.label)) for each in entry.details)
        for effect in entry.adds:
            move = rulebook.moves[entry.builds_on].name
            yield Bullet(_("With {move}: {effect}", move=move, effect=effect_words(rulebook, effect)))


def trigger_line(move: Move) -> Inline:
    """Return when a move is made, and what is rolled."""
    return joined([italic(move.trigger), _("Roll +{stat}.", stat=move.stat.title()) if move.stat else ""])


def result_line(key: str, words: Inline) -> Part:
    """Return what a move does in one band, or with no roll."""
    return Apart(_("**{band}.** {words}", band=_HEADS[key], words=words))


def _move_lines(view: Campaign, rulebook: HauntedRulebook, move: Move) -> Iterator[Part]:
    if not move.trigger:
        return
    yield joined([trigger_line(move), _AIMS.get(move.target, "")])
    if move.say:
        yield _("Say first: {what}", what=move.say)
    yield _("**Who has it:** {who}", who=holders(view, rulebook, move))
    for key, result in move.results.items():
        cue, is_long = "The GM makes a move." if result.gm_moves else "", "\n" in result.text
        yield result_line(key, joined(["" if is_long else result.text, cue]))
        yield from [result.text] * is_long
        yield from (Bullet(effect_words(rulebook, effect)) for effect in result.effects)
    for source in own_lists(rulebook, move):
        yield from section(source.name, map(Bullet, source.items))
