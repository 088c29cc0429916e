"""The card of a Haunted move: each die and modifier, the band as it stands, and what could still raise it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.cards.haunted.events import BAND_NAMES, answer_to, modifier_line, target_of
from bot.cards.kit.card import ROW_WIDTH, Button, Card, Menu, Row, Style, in_rows
from bot.cards.kit.routes import Route
from bot.cards.kit.text import (
    bold,
    counted,
    cut,
    dice_mark,
    heading,
    name_of,
    percent,
    plain,
    quoted,
    section,
    signed,
    small,
    who,
)
from rules.campaign import Campaign
from rules.haunted.effect import Call
from rules.haunted.moves import title_of
from rules.haunted.open_rolls import help_modifiers
from rules.haunted.roll import (
    MoveRoll,
    Offer,
    band_of,
    can_rely,
    chances,
    move_of,
    possible_helpers,
)
from rules.haunted.sheet import Sheet, gifts_of
from rules.people import Person
from rules.questions import MAX_OPTIONS, Option

COLOUR = 0x8A8FD8

_LISTED_APART = 3
_BAND_COLOURS = {"miss": 0xB5566B, "weak": 0xD6B45E, "strong": 0x6FB58F}


def move_card(view: Campaign, call: Call) -> Card:
    """Draw what was declared. For a move with no dice, that is the whole card."""
    move, target = move_of(view, call), target_of(view, call)
    lines = [small("Homebrew: this table’s own move.")] if call.version else []
    if move and target:
        lines.append(f"{plain(move.toward)} {target}")
    if call.say:
        lines.append(f"*{quoted(call.say)}*")
    if move and move.always.text:
        lines.append(plain(move.always.text))
    return Card(f"{plain(name_of(view, call.pc))} · {plain(title_of(view, call))}", lines, (), COLOUR, view.cover.name)


def roll_card(view: Campaign, here: Route, roll: MoveRoll, *, is_open: bool) -> Card:
    """Draw a roll, open or settled."""
    card = move_card(view, roll.call)
    lines = [
        *card.lines,
        *([f"{who(view, roll.pc)} is {' and '.join(roll.marks)}."] if roll.marks else []),
        f"🎲 {roll.dice[0]} + {roll.dice[1]}{dice_mark(typed=roll.typed)}",
        *map(modifier_line, roll.modifiers),
    ]
    lines += [f"+1 {_offer(view, offer)}" for offer in roll.offers if offer.claimed]
    so_far = ", as it stands" if is_open else ""
    lines += [heading(f"{roll.total} · {_band(roll)}{so_far}"), *_outcome(view, roll, is_open=is_open)]
    if is_open:
        helpers, may_rely = possible_helpers(view, roll), can_rely(view, roll)
        lines += _ways_up(view, roll, helpers, may_rely=may_rely)
        return replace(card, lines=lines, rows=_rows(view, here, roll, may_help=bool(helpers), may_rely=may_rely))
    return replace(card, lines=lines, colour=_BAND_COLOURS[roll.band])


def _band(roll: MoveRoll) -> str:
    """Return the band and, if it has been raised, the one that was rolled."""
    rolled, now = BAND_NAMES[band_of(roll.total)], BAND_NAMES[roll.band]
    return now if rolled == now else f"{now}, raised from a {rolled.lower()}"


def _offer(view: Campaign, offer: Offer) -> str:
    forward, answer = " (forward)" if offer.forward else "", answer_to(view, offer.id)
    return f"{plain(offer.source)}{forward}: {plain(cut(offer.text, 100))}" + (f" {quoted(answer)}" if answer else "")


def _fits_when(view: Campaign, roll: MoveRoll, offer: Offer) -> str:
    """Return the companion's or the vehicle's strengths, which nobody should have to open their sheet for."""
    (_, specialty), details = gifts_of(view, roll.pc), view.get(Sheet, roll.pc).build.details
    words = [word for each in specialty.details if each.earns_bonus for word in details[each.key]]
    return f" ({plain(', '.join(words).lower())})" if words and offer.id == specialty.id else ""


def _outcome(view: Campaign, roll: MoveRoll, *, is_open: bool) -> list[str]:
    move, call = move_of(view, roll.call), roll.call
    result = roll.result(view)
    lines = []
    if result.text:
        lines.append(plain(result.text))
    if result.gm_moves:
        lines.append("The GM makes a move.")
    target = view.find(Person, call.target)
    at_a_pc, hit = target is not None and not target.npc, roll.band != "miss"
    if move and move.tells_target and at_a_pc and hit and not is_open:
        lines.append(small(f"{who(view, call.target)}’s player decides what they do."))
    in_reach = (*result.effects, *move.weak.effects, *move.strong.effects) if move and is_open else result.effects
    if not at_a_pc and any(effect.do == "remove-distance" for effect in in_reach):
        none = "no result here removes one" if is_open else "none is removed"
        lines.append(small(f"PCs hold no Distance with NPCs, so {none}."))
    return lines


def _helpers(view: Campaign, roll: MoveRoll, helpers: list[Person]) -> Iterator[str]:
    """Yield who could Help, the best odds first. At a big table, those with the same odds share a line."""
    by_modifier: dict[int, list[str]] = {}
    for helper in helpers:
        modifier = sum(each.value for each in help_modifiers(view, helper.id, roll.pc))
        marks = " and ".join(view.get(Sheet, helper.id).marks)
        by_modifier.setdefault(modifier, []).append(bold(helper.name) + (f" ({marks})" if marks else ""))
    for modifier, names in sorted(by_modifier.items(), reverse=True):
        odds = percent(1 - chances(modifier)["miss"])
        subjects = names if len(helpers) <= _LISTED_APART else [", ".join(names)]
        for subject in subjects:
            yield f"- {subject} can Help at {signed(modifier)}: {odds} to raise it"


def _ways_up(view: Campaign, roll: MoveRoll, helpers: list[Person], *, may_rely: bool) -> list[str]:
    lines = list(_helpers(view, roll, helpers))
    if may_rely:
        lines.append(f"- Rely on yourself: spend 1 of {view.get(Sheet, roll.pc).satisfaction} Satisfaction to raise it")
    unclaimed = [offer for offer in roll.offers if not offer.claimed]
    if len(roll.offers) <= ROW_WIDTH:
        lines += [f"- +1 if it fits · {_offer(view, offer)}{_fits_when(view, roll, offer)}" for offer in unclaimed]
    elif unclaimed:
        lines.append(f"- Claim what fits from the menu: {counted(len(unclaimed), 'more +1')}")
    return section("Accept it, or:", lines) or ["\nAccept to make it so."]


def _rows(view: Campaign, here: Route, roll: MoveRoll, *, may_help: bool, may_rely: bool) -> list[Row]:
    buttons = [Button("Accept", here.to("accept", roll.id, roll.step), Style.success)]
    if may_help:
        buttons.append(Button("Help", here.to("help", roll.id, roll.step), Style.primary))
    if may_rely:
        buttons.append(Button("Rely on yourself", here.to("rely", roll.id, roll.step), Style.primary))
    claim = here.to("claim", roll.id, roll.step)
    sources = Counter(offer.source for offer in roll.offers)
    if len(roll.offers) <= ROW_WIDTH:
        claims = []
        for offer in roll.offers:
            name = cut(offer.text, 30) if sources[offer.source] > 1 else offer.source
            claims.append(Button(_label(offer, name), claim.filling(f"bonus={offer.id}")))
        # A raised roll may have made prompts, which need the rows below.
        return in_rows([*buttons, *claims]) if roll.raised else [buttons, claims]
    options = [
        Option(offer.id, _label(offer, offer.text), answer_to(view, offer.id) or offer.source)
        if sources[offer.source] > 1
        else Option(offer.id, _label(offer, offer.source), f"{offer.text} {answer_to(view, offer.id)}".strip())
        for offer in roll.offers
    ]
    # Discord wants each menu's id to differ, and allows three more rows here.
    starts = range(0, len(options), MAX_OPTIONS)[:3]
    menus = [Menu("Bonuses that fit", claim.filling(f"bonus{at}"), options[at:], 1, MAX_OPTIONS) for at in starts]
    return [buttons, *menus]


def _label(offer: Offer, name: str) -> str:
    return f"Drop +1 {name}" if offer.claimed else f"+1 {name}"
