"""Picking where pairs of PCs start, several at a time."""

from itertools import combinations

from rules.campaign import Campaign
from rules.common.prompts import SET_UP_CARD, is_setting_up
from rules.messages import _
from rules.people import Person, living_pcs
from rules.questions import Choice, Filled, Option, Question
from rules.refusal import require
from rules.table import Table
from rules.wastes.state import Pace, Pair
from rules.wastes.travellers import set_starting_distance

_MENUS = 4
_DISTANCES = range(1, 5)


def unpicked(campaign: Campaign) -> list[tuple[Person, Person]]:
    """Return the pairs of PCs whose distance has been neither picked nor changed in play."""
    return [(a, b) for a, b in combinations(living_pcs(campaign), 2) if not campaign.find(Pair, a.id, b.id)]


def _theirs(table: Table) -> list[tuple[Person, Person]]:
    """Return the actor's unpicked pairs, their own PC first. A GM with none may pick for anyone."""
    pairs, user = unpicked(table.untracked), table.actor.user
    own = [(a, b) if a.player == user else (b, a) for a, b in pairs if user in (a.player, b.player)]
    return own or (pairs if table.is_gm else [])


def starting_form(table: Table, meanings: dict[int, str]) -> Question:
    """Return the form that picks the actor's starting distances."""
    require(pairs := _theirs(table), _("You have no starting distance left to pick. A GM can use /gm distance."))
    options = tuple(Option(str(each), str(each), meanings[each]) for each in _DISTANCES)
    menus = (
        Choice(f"{a.id}-{b.id}", _("{name} and {other}", name=a.name, other=b.name), options, least=0)
        for a, b in pairs[:_MENUS]
    )
    text = _(
        "Agree on each with the other player. A pair that you leave out starts {social} apart.",
        social=table.one(Pace).social,
    )
    return Question(_("Starting distances"), tuple(menus), text)


def pick_starting_distances(table: Table, card: int, filled: Filled) -> None:
    """Play that form. Its answer fills in the set-up card or, once play has begun, the card that was pressed."""
    picked = {key: int(values[0]) for key, values in filled.items() if values}
    require(picked, _("No distance was picked, so nothing was changed."))
    if not table.is_private:
        table.on_card(SET_UP_CARD if is_setting_up(table.untracked) else card)
    for key, distance in picked.items():
        pc, other = map(int, key.split("-"))
        set_starting_distance(table, pc, other, distance)
