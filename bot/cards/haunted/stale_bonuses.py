"""Bonuses that may have gone stale between two sessions, and the card that clears them."""

from collections import Counter

from bot.cards.haunted.roll import COLOUR
from bot.cards.kit.card import Button, Card, Menu, Style, notice
from bot.cards.kit.forms import Controls
from bot.cards.kit.parts import Apart, Part, Small, labelled
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import name_of, who
from rules.campaign import Campaign
from rules.haunted.roll import SOURCES
from rules.haunted.stale_bonuses import clearable_by, left_over
from rules.messages import _, joined, plural
from rules.questions import MAX_OPTIONS, Option


def left_over_controls(view: Campaign, here: Route) -> Controls:
    """Return who holds such bonuses, and the button that leads to them."""
    if not (held := Counter(bonus.pc for bonus in left_over(view))):
        return Controls()
    holders = joined((_("{pc} ({n})", pc=who(view, pc), n=count) for pc, count in held.items()), ", ")
    line = Apart(_("Bonuses that may have gone stale: {pcs}.", pcs=holders))
    return Controls([line], [], [Button(_("Clear old bonuses"), here.to("stale"))])


def stale_bonuses_card(view: Campaign, campaign_id: int, user: str) -> Card:
    """Draw, in private, the left-over bonuses that a user can clear."""
    if not (bonuses := clearable_by(view, user)):
        return notice(_("You have no bonuses left over."))
    here, shown = route_in(campaign_id), bonuses[:MAX_OPTIONS]
    options = [Option(str(each.id), each.text, f"{name_of(view, each.pc)} · {SOURCES[each.source]}") for each in shown]
    menu = Menu(_("Clear some"), here.to("clear", 0).filling("bonuses"), options, 1, len(options))
    everything = Button(_("Clear all {n}", n=len(bonuses)), here.to("clear", bonuses[-1].id), Style.danger)
    lines: list[Part] = [labelled(who(view, each.pc), each.text) for each in shown]
    if more := len(bonuses) - len(shown):
        lines.append(Small(plural(more, "And {n} newer one.", "And {n} newer ones.")))
    return Card(_("Which no longer apply?"), lines, [menu, [everything]], COLOUR, view.cover.name, private=True)
