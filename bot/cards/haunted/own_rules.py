"""Homebrew in words: an entry as `/rules` and the editor's preview show it."""

from collections.abc import Iterator

from bot.cards.haunted.events import BAND_NAMES
from bot.cards.kit.parts import Apart, Bullet, Inline, Part, Small, italic, section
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
from rules.haunted.rulebook import STAT_NAMES, Gift, HauntedRulebook, Move, Playable, Role, Specialty
from rules.haunted.sheet import MARK_NAMES
from rules.messages import Wording, _, either, joined, listed, sentences

_HEADS = {**BAND_NAMES, "always": _("No roll")}
_AIMS = {"anyone": _("Aimed at anyone."), "pc": _("Aimed at another PC.")}
_ASKED = {
    "gm": _("Ask the GM: “{text}”"),
    "target": _("Ask the target: “{text}”"),
    "self": _("Ask the player: “{text}”"),
}
_WORTH = {
    "forward": _("{pick}, with +1 forward to act on an answer"),
    "ongoing": _("{pick}, with +1 to act on an answer"),
}
_BONUSES = {
    ("self", True): _("Take +1 forward: {text}"),
    ("self", False): _("Take +1 ongoing: {text}"),
    ("target", True): _("The target takes +1 forward: {text}"),
    ("target", False): _("The target takes +1 ongoing: {text}"),
}
_RESHAPED = {
    "swap": _("Swap two stats"),
    "outlook": _("Change your Outlook"),
    "role": _("Change your Role"),
    "specialty": _("Change your Specialty"),
}
_FIXED = {
    "gain-distance": _("Gain a Distance with a PC"),
    "remove-distance": _("Remove a Distance with the target"),
    "wound": _("Take a wound"),
    "guide": _("The target has +1 to follow what was said"),
    "work": _("Make a work that gives +1"),
    "conditions": _("The GM sets conditions"),
    "imbue": _("Imbue an object"),
}


def effect_words(rulebook: HauntedRulebook, effect: Effect) -> Wording:
    """Return what an effect does."""
    match effect:
        case Pick():
            ask = _("Ask the target {n} from “{list}”") if effect.of_target else _("Ask the GM {n} from “{list}”")
            pick = ask if effect.verb == "ask" else _("Choose {n} from “{list}”")
            pick = _(pick, n=effect.count, list=rulebook.lists[effect.list].name)
            return _(_WORTH[effect.bonus], pick=pick) if effect.bonus else pick
        case TakeAll():
            return _("Take all of “{list}”", list=rulebook.lists[effect.list].name)
        case Ask():
            return _(_ASKED[effect.of], text=effect.text)
        case GiveBonus():
            return _(_BONUSES[effect.to, effect.forward], text=effect.text)
        case Satisfy():
            return _("{change} Satisfaction", change=signed(effect.change))
        case Fork() if all(way.move for way in effect.ways):
            return _("Go on to {moves}", moves=either([rulebook.moves[way.move].name for way in effect.ways]))
        case Fork():
            ways = [
                _("go on to {move}", move=rulebook.moves[way.move].name)
                if way.move
                else joined(
                    [way.label, *(_("({effect})", effect=effect_words(rulebook, each)) for each in way.effects)]
                )
                for way in effect.ways
            ]
            return _("Then: {ways}", ways=either(ways))
        case GainDistance(alone=Fork() as alone):
            return sentences(
                _("Gain a Distance with a PC in the scene, if there is one."), effect_words(rulebook, alone)
            )
        case Remind() | OwnQuestion():
            return effect.text
        case TakeMark():
            return _("Take the mark: {mark}", mark=MARK_NAMES[effect.mark])
        case Reshaping():
            return _RESHAPED[effect.step]
    return _FIXED[effect.do]


def holders(view: Campaign, rulebook: HauntedRulebook, move: Move) -> Wording:
    """Return who has a move."""
    if move.basic:
        return _("everyone")
    gifts: list[Gift] = [*rulebook.roles.values(), *rulebook.specialties.values()]
    given = {*(("roles", key) for key in move.roles), *(("specialties", key) for key in move.specialties)}
    names: list[Wording] = [name_of(view, pc) for pc in rulebook.holders.get(move.id, ())]
    names += [
        _("whoever takes {name}", name=gift.name)
        for gift in gifts
        if move.id in gift.moves or ("roles" if isinstance(gift, Role) else "specialties", gift.id) in given
    ]
    return listed(names) or _("nobody yet")


def entry_lines(view: Campaign, rulebook: HauntedRulebook, entry: Playable) -> Iterator[Part]:
    """Yield all that a homebrew entry says and does."""
    retired = _("It is retired.") if entry.id in rulebook.retired else ""
    yield Small(joined([_("Homebrew: this table’s own {kind}.", kind=KINDS[entry.section]), retired]))
    if isinstance(entry, Move):
        yield from _move_lines(view, rulebook, entry)
        return
    yield role_words(rulebook, entry) if isinstance(entry, Role) else entry.text
    if isinstance(entry, Role) and entry.may_suffer:
        yield Bullet(_("May Suffer for +1"))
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
    return joined([italic(move.trigger), _("Roll +{stat}.", stat=STAT_NAMES[move.stat]) if move.stat else ""])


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
        cue, is_long = _("The GM makes a move.") if result.gm_moves else "", "\n" in result.text
        yield result_line(key, joined(["" if is_long else result.text, cue]))
        yield from [result.text] * is_long
        yield from (Bullet(effect_words(rulebook, effect)) for effect in result.effects)
    for source in own_lists(rulebook, move):
        yield from section(source.name, map(Bullet, source.items))
