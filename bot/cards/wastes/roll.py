"""The card of a roll to create space: the dice, the result as it stands, and the price of each further point."""

from collections import Counter

from bot.cards.kit.card import ROW_WIDTH, Button, Card, Menu, Row, Style
from bot.cards.kit.routes import Route
from bot.cards.kit.text import bold, dice_mark, heading, name_of, plain, quoted, signed, small, who
from bot.cards.wastes.events import between, result_of, unmoved
from rules.campaign import Campaign
from rules.people import Person
from rules.questions import Option
from rules.spelling import fold
from rules.wastes.roll import SpaceRoll, payers, target_gone
from rules.wastes.state import Hometown, social_distance

COLOUR = 0xD9A05B

Prices = list[tuple[Hometown | Person, str]]
"""Each way to pay for the next point, with its `old → new`."""


def roll_card(view: Campaign, here: Route, roll: SpaceRoll, *, is_open: bool) -> Card:
    """Draw a roll, open or settled."""
    roll = roll.aimless() if is_open and target_gone(view, roll) else roll
    aim = roll.aim
    lines = []
    if asked := aim.length or aim.amount:
        lines.append(f"**{asked}**{between(view, roll)}")
    elif ends := between(view, roll):
        lines.append(f"Space{ends}")
    if aim.say:
        lines.append(f"*{quoted(aim.say)}*")
    lines.append(f"🎲 Big {roll.dice[0]} − little {roll.dice[1]} = **{signed(roll.raw)}**{dice_mark(typed=roll.typed)}")
    if roll.raw:
        using = f", using {roll.stat_used}" if roll.stat_used < roll.full_stat else ""
        change = f"{signed(roll.raw)} → **{signed(roll.after_stat)}**"
        lines.append(f"{aim.stat.title()} {roll.score}{using}, toward 0: {change}")
    if roll.payments:
        lines.append(f"Paid {len(roll.payments)}, toward 0: {signed(roll.after_stat)} → **{signed(roll.final)}**")
    lines.append(heading(f"{'As it stands' if is_open else 'Created'}: {result_of(roll)}"))
    if why := _why_no_hometown_moves(view, roll):
        lines.append(small(why))
    title = f"{plain(name_of(view, roll.pc))} · {aim.stat.title()} space"
    if not is_open:
        return Card(title, lines, (), COLOUR, view.cover.name)
    prices = _next_prices(view, roll)
    lines += [*_if_accepted(view, roll), *_offer(view, roll, prices), *_with_less(roll)]
    return Card(title, lines, _rows(here, roll, prices), COLOUR, view.cover.name)


def _why_no_hometown_moves(view: Campaign, roll: SpaceRoll) -> str:
    """Return why space that seems meant for a Hometown is not added to its distance."""
    ends = roll.aim.target, roll.aim.other
    if roll.aim.stat != "physical":
        return ""
    if town := view.find(Hometown, ends[0].hometown or ends[1].hometown):
        if roll.pc not in (end.person for end in ends):
            return f"This space does not move {bold(town.name)}: only space between it and the roller does."
        if not roll.length_created:
            return f"This space does not move {bold(town.name)}, since no amount was given."
        return "" if roll.length_created.amount else f"With no space made, nothing is added to {bold(town.name)}."
    typed = [f" {fold(end.text)}" for end in ends if len(end.text) > 2]
    for town in view.all(Hometown):
        if any(each in f" {fold(town.name)}" or f" {fold(town.name)} " in f"{each} " for each in typed):
            return f"This space does not move {bold(town.name)}: for that, pick it or give just its whole name."
    return ""


def _price(view: Campaign, roll: SpaceRoll, payer: Hometown | Person, paid: int, more: int) -> str:
    if isinstance(payer, Hometown):
        return f"{payer.distance.times(2**paid)} → {payer.distance.times(2 ** (paid + more))}"
    now = social_distance(view, roll.pc, payer.id) + paid
    return f"{now:,} → {now + more:,}"


def _whose(view: Campaign, roll: SpaceRoll, payer: Hometown | Person) -> str:
    return bold(payer.name) if isinstance(payer, Hometown) else f"{who(view, roll.pc)} and {bold(payer.name)}"


def _if_accepted(view: Campaign, roll: SpaceRoll) -> list[str]:
    paid, aim = Counter(roll.payments), roll.aim
    lines = [
        f"{_whose(view, roll, payer)}: {_price(view, roll, payer, 0, paid[payer.id])} (the price)"
        for payer in payers(view, roll)
        if paid[payer.id]
    ]
    ends = aim.other.person, aim.target.person
    town = view.find(Hometown, aim.target.hometown or aim.other.hometown)
    if roll.social_created:
        now = social_distance(view, *ends) + (sum(paid[end] for end in ends) if roll.pc in ends else 0)
        lines.append(f"{who(view, ends[0])} and {who(view, ends[1])}: {now:,} → {now + roll.social_created:,}")
    elif town and roll.length_created and roll.pc in ends:
        doubled = town.distance.times(2 ** paid[town.id])
        if str(doubled) != str(further := doubled.plus(roll.length_created)):
            lines.append(f"{bold(town.name)}: {doubled} → {further}")
        elif roll.length_created.amount:
            lines.append(unmoved(bold(town.name), doubled, too_little=True))
    return lines


def _next_prices(view: Campaign, roll: SpaceRoll) -> Prices:
    able = payers(view, roll) if roll.can_pay else []
    return [(payer, _next_price(view, roll, payer)) for payer in able]


def _next_price(view: Campaign, roll: SpaceRoll, payer: Hometown | Person) -> str:
    paid = roll.payments.count(payer.id)
    price = _price(view, roll, payer, paid, 1)
    if roll.social_created and roll.aim.people == {roll.pc, payer.id}:
        ends_at = social_distance(view, roll.pc, payer.id) + paid + 1 + roll.paying(payer.id).social_created
        return f"{price}, and then {ends_at:,} with the space"
    return price


def _offer(view: Campaign, roll: SpaceRoll, prices: Prices) -> list[str]:
    if not prices:
        return ["\nAccept to make it so."]
    paid = roll.paying(0)
    result = result_of(paid)
    gain = f"still **{result}**" if result == result_of(roll) else f"**{result}**"
    offer = f"\nAccept, or pay to move the roll to {signed(paid.final)} ({gain})."
    if len(prices) > ROW_WIDTH:
        return [f"{offer} The menu shows each price."]
    return [
        f"{offer} The price is {'one of' if len(prices) > 1 else 'this'}:",
        *(f"- {_whose(view, roll, payer)}: {price}" for payer, price in prices),
    ]


def _with_less(roll: SpaceRoll) -> list[str]:
    if not roll.stat_used or roll.payments:
        return []
    less = roll.but(stat_used=roll.stat_used - 1)
    return [small(f"With less stat: {signed(less.final)}, {result_of(less)}.")]


def _rows(here: Route, roll: SpaceRoll, prices: Prices) -> list[Row]:
    pay = here.to("pay", roll.id, roll.step)
    paying: Row = [Button(f"Pay: {payer.name}", pay.filling(f"payer={payer.id}"), Style.primary) for payer, _ in prices]
    if len(prices) > ROW_WIDTH:
        options = [Option(str(payer.id), f"Pay: {payer.name}", price) for payer, price in prices]
        paying = Menu("Pay a point", pay.filling("payer"), options)
    buttons = [Button("Accept", here.to("accept", roll.id, roll.step), Style.success)]
    if roll.stat_used and not roll.payments:
        buttons.append(Button("Use less stat", here.to("less", roll.id, roll.step)))
    if roll.payments or roll.stat_used < roll.full_stat:
        buttons.append(Button("Start over", here.to("over", roll.id, roll.step)))
    return [paying, buttons]
