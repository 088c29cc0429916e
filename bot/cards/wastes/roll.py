"""The card of a roll to create space: the dice, the result as it stands, and the price of each further point."""

from collections import Counter
from collections.abc import Iterator

from bot.cards.kit.card import ROW_WIDTH, Button, Card, Menu, Row, Style
from bot.cards.kit.parts import Apart, Bullet, Change, Deed, Heading, Inline, Part, Small, bold, labelled
from bot.cards.kit.routes import Route
from bot.cards.kit.text import marked_dice, name_of, signed
from bot.cards.kit.writers import IN_WORDS, bare
from bot.cards.wastes.events import SPACES, between, moved, pair, result_of, site_moved
from rules.campaign import Campaign
from rules.common.distances import Figure
from rules.messages import _, joined
from rules.people import Person
from rules.questions import Option
from rules.settings import settings_of
from rules.spelling import fold
from rules.wastes.aims import End
from rules.wastes.roll import SpaceRoll, payers, target_gone
from rules.wastes.state import STAT_NAMES, Hometown, social_distance
from rules.wastes.travel import changed_by

COLOUR = 0xD9A05B

Prices = list[tuple[Hometown | Person, Inline]]
"""Each way to pay for the next point, with its `old → new`."""


def roll_card(view: Campaign, here: Route, roll: SpaceRoll, *, is_open: bool) -> Card:
    """Draw a roll, open or settled."""
    roll = roll.aimless() if is_open and target_gone(view, roll) else roll
    aim, stat, lines = roll.aim, STAT_NAMES[roll.aim.stat], list[Part]()
    if (asked := aim.length or aim.amount) or aim.target != End():
        lines.append(joined([bold(asked) if asked else _("Space"), between(view, roll)]))
    if aim.say:
        lines.append(Deed(aim.say))
    dice = _("🎲 Big {big} − little {little} = **{raw}**", big=roll.dice[0], little=roll.dice[1], raw=signed(roll.raw))
    lines.append(marked_dice(dice, typed=roll.typed))
    if roll.raw:
        whole, part = _("{stat} {score}, toward 0: {change}"), _("{stat} {score}, using {n}, toward 0: {change}")
        sentence, change = part if roll.stat_used < roll.full_stat else whole, _step(roll.raw, roll.after_stat)
        lines.append(_(sentence, stat=stat, score=roll.score, n=roll.stat_used, change=change))
    if roll.payments:
        lines.append(_("Paid {n}, toward 0: {change}", n=len(roll.payments), change=_step(roll.after_stat, roll.final)))
    lines.append(Heading(_("As it stands: {result}" if is_open else "Created: {result}", result=result_of(roll))))
    if why := _why_no_hometown_moves(view, roll):
        lines.append(Small(why))
    title = joined([name_of(view, roll.pc), SPACES[aim.stat]], " · ")
    if not is_open:
        return Card(title, lines, (), COLOUR, view.cover.name)
    prices = [(payer, _next_price(view, roll, payer)) for payer in payers(view, roll) if roll.can_pay]
    lines += [*_if_accepted(view, roll), *_offer(view, roll, prices), *_with_less(roll)]
    return Card(title, lines, _rows(view, here, roll, prices), COLOUR, view.cover.name)


def _step(old: int, new: int) -> Change:
    return Change(signed(old), bold(signed(new)))


def _why_no_hometown_moves(view: Campaign, roll: SpaceRoll) -> Inline:
    """Return why space that seems meant for a Hometown is not added to its distance."""
    ends = roll.aim.target, roll.aim.other
    if roll.aim.stat != "physical":
        return ""
    if town := view.find(Hometown, ends[0].hometown or ends[1].hometown):
        if roll.pc not in (end.person for end in ends):
            return _("This space does not move **{town}**: only space between it and the roller does.", town=town.name)
        if not roll.length_created:
            return _("This space does not move **{town}**, since no amount was given.", town=town.name)
        nothing = _("With no space made, nothing is added to **{town}**.", town=town.name)
        return "" if roll.length_created.amount else nothing
    typed = [f" {fold(end.text)}" for end in ends if len(end.text) > 2]
    for town in view.all(Hometown):
        if any(each in f" {fold(town.name)}" or f" {fold(town.name)} " in f"{each} " for each in typed):
            return _(
                "This space does not move **{town}**: for that, pick it or give just its whole name.", town=town.name
            )
    return ""


def _after(view: Campaign, roll: SpaceRoll, payer: Hometown | Person, paid: int) -> Figure:
    """Return a payer's distance once it has paid so many points."""
    if isinstance(payer, Hometown):
        return payer.distance.times(2**paid)
    return social_distance(view, roll.pc, payer.id) + paid


def _whose(view: Campaign, roll: SpaceRoll, payer: Hometown | Person) -> Inline:
    return bold(payer.name) if isinstance(payer, Hometown) else pair(view, roll.pc, payer.id)


def _if_accepted(view: Campaign, roll: SpaceRoll) -> Iterator[Part]:
    paid, aim = Counter(roll.payments), roll.aim
    for payer in (each for each in payers(view, roll) if paid[each.id]):
        now, then = (_after(view, roll, payer, points) for points in (0, paid[payer.id]))
        yield moved(_whose(view, roll, payer), now, then, price=True)
    ends = aim.other.person, aim.target.person
    town = view.find(Hometown, aim.target.hometown or aim.other.hometown)
    if roll.social_created:
        apart = social_distance(view, *ends) + (sum(paid[end] for end in ends) if roll.pc in ends else 0)
        yield moved(pair(view, *ends), apart, apart + roll.social_created)
    elif town and roll.length_created and roll.length_created.amount and roll.pc in ends:
        doubled = town.distance.times(2 ** paid[town.id])
        yield site_moved(bold(town.name), doubled, changed_by(doubled, roll.length_created, nearer=False))


def _next_price(view: Campaign, roll: SpaceRoll, payer: Hometown | Person) -> Inline:
    paid = roll.payments.count(payer.id)
    price = Change(_after(view, roll, payer, paid), _after(view, roll, payer, paid + 1))
    if roll.social_created and roll.aim.people == {roll.pc, payer.id}:
        ends_at = social_distance(view, roll.pc, payer.id) + paid + 1 + roll.paying(payer.id).social_created
        return _("{price}, and then {n} with the space", price=price, n=ends_at)
    return price


def _offer(view: Campaign, roll: SpaceRoll, prices: Prices) -> list[Part]:
    if not prices:
        return [Apart(_("Accept to make it so."))]
    paid = roll.paying(0)
    gain = _("still **{result}**" if result_of(paid) == result_of(roll) else "**{result}**", result=result_of(paid))
    offer = _("Accept, or pay to move the roll to {final} ({gain}).", final=signed(paid.final), gain=gain)
    if len(prices) > ROW_WIDTH:
        return [Apart(joined([offer, _("The menu shows each price.")]))]
    lead = Apart(joined([offer, _("The price is one of:") if prices[1:] else _("The price is this:")]))
    return [lead, *(Bullet(labelled(_whose(view, roll, payer), price)) for payer, price in prices)]


def _with_less(roll: SpaceRoll) -> list[Part]:
    if not roll.stat_used or roll.payments:
        return []
    less = roll.but(stat_used=roll.stat_used - 1)
    return [Small(_("With less stat: {final}, {result}.", final=signed(less.final), result=result_of(less)))]


def _rows(view: Campaign, here: Route, roll: SpaceRoll, prices: Prices) -> list[Row]:
    pay = here.to("pay", roll.id, roll.step)
    paying: Row = [
        Button(_("Pay: {name}", name=payer.name), pay.filling(f"payer={payer.id}"), Style.primary)
        for payer, _price in prices
    ]
    if len(prices) > ROW_WIDTH:
        write = IN_WORDS.inline if settings_of(view).plain_text else bare
        options = [Option(str(payer.id), _("Pay: {name}", name=payer.name), write(price)) for payer, price in prices]
        paying = Menu(_("Pay a point"), pay.filling("payer"), options)
    buttons = [Button(_("Accept"), here.to("accept", roll.id, roll.step), Style.success)]
    if roll.stat_used and not roll.payments:
        buttons.append(Button(_("Use less stat"), here.to("less", roll.id, roll.step)))
    if roll.payments or roll.stat_used < roll.full_stat:
        buttons.append(Button(_("Start over"), here.to("over", roll.id, roll.step)))
    return [paying, buttons]
