"""The card of a Haunted move: each die and modifier, the band as it stands, and what could still raise it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.cards.haunted.events import BAND_NAMES, BAND_WORDS
from bot.cards.haunted.lines import answer_to, modifier_line, target_of
from bot.cards.kit.card import ROW_WIDTH, Button, Card, Menu, Row, Style, in_rows
from bot.cards.kit.parts import Apart, Bullet, Deed, Heading, Inline, Part, Small, quoted, section
from bot.cards.kit.prose import excerpt
from bot.cards.kit.routes import Route
from bot.cards.kit.text import cut, marked_dice, name_of, percent, signed, who
from bot.language import said
from rules.campaign import Campaign
from rules.haunted.distances import holds_with
from rules.haunted.effects.playing import Call
from rules.haunted.moves import title_of
from rules.haunted.open_rolls import help_modifiers
from rules.haunted.roll import MoveRoll, Offer, band_of, can_rely, chances, move_of, possible_helpers
from rules.haunted.sheet import MARK_NAMES, Sheet, gifts_of
from rules.messages import Message, Wording, _, joined, listed, plural
from rules.people import Person
from rules.questions import MAX_OPTIONS, Option
from rules.settings import settings_of
from rules.words import MAX_TEXT, Words, is_withheld, stamp_of

COLOUR = 0x8A8FD8

_LISTED_APART = 3
_BAND_COLOURS = {"miss": 0xB5566B, "weak": 0xD6B45E, "strong": 0x6FB58F}


def move_card(view: Campaign, call: Call) -> Card:
    """Draw what was declared. For a move with no dice, that is the whole card."""
    move, target = move_of(view, call), target_of(view, call)
    lines: list[Part] = [Small(_("Homebrew: this table’s own move."))] if call.version else []
    if move and target:
        lines.append(joined([move.toward, target]))
    if call.say:
        lines.append(Deed(call.say))
    if move and move.always.text:
        lines.append(move.always.text)
    return Card(joined([name_of(view, call.pc), title_of(view, call)], " · "), lines, (), COLOUR, view.cover.name)


def roll_card(view: Campaign, here: Route, roll: MoveRoll, *, is_open: bool) -> Card:
    """Draw a roll, open or settled."""
    card, roll = move_card(view, roll.call), _numbered(roll)
    lines = [
        *card.lines,
        *(
            [_("{pc} is {mark}.", pc=who(view, roll.pc), mark=listed([MARK_NAMES[each] for each in roll.marks]))]
            if roll.marks
            else []
        ),
        marked_dice(f"🎲 {roll.dice[0]} + {roll.dice[1]}", typed=roll.typed),
        *map(modifier_line, roll.modifiers),
    ]
    lines += [_("+1 {source}", source=_offer(view, offer)) for offer in roll.offers if offer.claimed]
    result = _("{total} · {band}, as it stands" if is_open else "{total} · {band}", total=roll.total, band=_band(roll))
    lines += [Heading(result), *_outcome(view, roll, is_open=is_open)]
    if is_open:
        helpers, may_rely = possible_helpers(view, roll), can_rely(view, roll)
        lines += _ways_up(view, roll, helpers, may_rely=may_rely)
        return replace(card, lines=lines, rows=_rows(view, here, roll, may_help=bool(helpers), may_rely=may_rely))
    return replace(card, lines=lines, colour=_BAND_COLOURS[roll.band])


def _numbered(roll: MoveRoll) -> MoveRoll:
    """Number the private +1s, if there are several, so that their owner can match them to their words."""
    private = [each for each in roll.offers if stamp_of(each.text).thread]
    numbered = {
        each.id: Words(f"({nth}) {said(each.text)}"[:MAX_TEXT], stamp_of(each.text))
        for nth, each in enumerate(private, 1)
    }
    return roll.but(offers=tuple(o.but(text=numbered.get(o.id, o.text)) for o in roll.offers)) if private[1:] else roll


def _band(roll: MoveRoll) -> Message:
    """Return the band and, if it has been raised, the one that was rolled."""
    rolled, now = band_of(roll.total), BAND_NAMES[roll.band]
    return now if rolled == roll.band else _("{now}, raised from a {rolled}", now=now, rolled=BAND_WORDS[rolled])


def _offer(view: Campaign, offer: Offer) -> Inline:
    line, answer = _("{source} (forward): {text}") if offer.forward else "{source}: {text}", answer_to(view, offer.id)
    return joined([_(line, source=offer.label, text=excerpt(offer.text, most=100)), answer and quoted(answer)])


def _fits_when(view: Campaign, roll: MoveRoll, offer: Offer) -> str:
    """Return the companion's or the vehicle's strengths, which nobody should have to open their sheet for."""
    specialty, details = gifts_of(view, roll.pc)[1], view.get(Sheet, roll.pc).build.details
    words = [word for each in specialty.details if each.earns_bonus for word in details[each.key]]
    return f"({', '.join(map(said, words)).lower()})" if words and offer.id == specialty.id else ""


def _outcome(view: Campaign, roll: MoveRoll, *, is_open: bool) -> list[Part]:
    move, call = move_of(view, roll.call), roll.call
    result = roll.result(view)
    lines: list[Part] = []
    if result.text:
        lines.append(result.text)
    if result.gm_moves:
        no_gm = _("The table makes a move. **Spark** offers a twist.")
        lines.append(no_gm if settings_of(view).no_gm and not is_open else _("The GM makes a move."))
    target = view.find(Person, call.target)
    at_a_pc, hit = target is not None and not target.npc, roll.band != "miss"
    if move and move.tells_target and at_a_pc and hit and not is_open:
        lines.append(Small(_("{pc}’s player decides what they do.", pc=who(view, call.target))))
    in_reach = (*result.effects, *move.weak.effects, *move.strong.effects) if move and is_open else result.effects
    if (
        not holds_with(view, roll.pc, call.target)
        and not at_a_pc
        and any(effect.do == "remove-distance" for effect in in_reach)
    ):
        none = _("PCs hold no Distance with NPCs, so none is removed.")
        lines.append(Small(_("PCs hold no Distance with NPCs, so no result here removes one.") if is_open else none))
    return lines


def _helpers(view: Campaign, roll: MoveRoll, helpers: list[Person]) -> Iterator[Part]:
    """Yield who could Help, the best odds first. At a big table, those with the same odds share a line."""
    by_modifier: dict[int, list[Inline]] = {}
    for helper in helpers:
        modifier = sum(each.value for each in help_modifiers(view, helper.id, roll.pc))
        marks = listed([MARK_NAMES[each] for each in view.get(Sheet, helper.id).marks])
        name = _("**{pc}** ({mark})" if marks else "**{pc}**", pc=helper.name, mark=marks)
        by_modifier.setdefault(modifier, []).append(name)
    for modifier, names in sorted(by_modifier.items(), reverse=True):
        odds = percent(1 - chances(modifier)["miss"])
        subjects = names if len(helpers) <= _LISTED_APART else [joined(names, ", ")]
        for subject in subjects:
            yield Bullet(_("{pc} can Help at {n}: {odds} to raise it", pc=subject, n=signed(modifier), odds=odds))


def _ways_up(view: Campaign, roll: MoveRoll, helpers: list[Person], *, may_rely: bool) -> list[Part]:
    lines = list(_helpers(view, roll, helpers))
    if may_rely:
        held = view.get(Sheet, roll.pc).satisfaction
        lines.append(Bullet(_("Rely on yourself: spend 1 of {n} Satisfaction to raise it", n=held)))
    unclaimed = [offer for offer in roll.offers if not offer.claimed]
    if len(roll.offers) <= ROW_WIDTH:
        fitting = (joined([_offer(view, offer), _fits_when(view, roll, offer)]) for offer in unclaimed)
        lines += [Bullet(_("+1 if it fits · {bonus}", bonus=each)) for each in fitting]
    elif unclaimed:
        more = plural(
            len(unclaimed), "Claim what fits from the menu: {n} more +1", "Claim what fits from the menu: {n} more +1s"
        )
        lines.append(Bullet(more))
    asked = [who(view, each) for each in roll.waits_for_help(view)]
    lines += [Bullet(_("Wait: {pc} is being asked whether a +1 fits their Help", pc=each)) for each in asked]
    return section(_("Accept it, or:"), lines) or [Apart(_("Accept to make it so."))]


def _rows(view: Campaign, here: Route, roll: MoveRoll, *, may_help: bool, may_rely: bool) -> list[Row]:
    buttons = [Button(_("Accept"), here.to("accept", roll.id, roll.step), Style.success)]
    if may_help:
        buttons.append(Button(_("Help"), here.to("help", roll.id, roll.step), Style.primary))
    if may_rely:
        buttons.append(Button(_("Rely on yourself"), here.to("rely", roll.id, roll.step), Style.primary))
    if any(is_withheld(offer.text) for offer in roll.offers):
        buttons.append(Button(_("My private +1s"), here.to("peek", roll.id)))
    claim = here.to("claim", roll.id, roll.step)
    sources = Counter(offer.label for offer in roll.offers)
    if len(roll.offers) <= ROW_WIDTH:
        claims = []
        for offer in roll.offers:
            name = cut(offer.text, 30) if sources[offer.label] > 1 else offer.label
            claims.append(Button(_label(offer, name), claim.filling(f"bonus={offer.id}")))
        # A raised roll may have made prompts, which need the rows below.
        return in_rows([*buttons, *claims]) if roll.raised else [buttons, claims]
    options = [
        Option(offer.id, _label(offer, offer.text), answer_to(view, offer.id) or offer.label)
        if sources[offer.label] > 1
        else Option(offer.id, _label(offer, offer.label), joined([offer.text, answer_to(view, offer.id)]))
        for offer in roll.offers
    ]
    # Discord wants each menu's id to differ, and allows three more rows here.
    starts = range(0, len(options), MAX_OPTIONS)[:3]
    menus = [Menu(_("Bonuses that fit"), claim.filling(f"bonus{at}"), options[at:], 1, MAX_OPTIONS) for at in starts]
    return [buttons, *menus]


def _label(offer: Offer, name: Wording) -> Wording:
    return _("Drop +1 {name}", name=name) if offer.claimed else joined(["+1", name])
