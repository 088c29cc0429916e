"""A spark as it is dealt, and the buttons that deal one."""

from dataclasses import replace

from bot.cards.events import recalled
from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, Menu, Style
from bot.cards.kit.forms import Controls
from bot.cards.kit.parts import Apart, Part, Small, Within
from bot.cards.kit.routes import Route, route_in
from rules.boundaries import Safety
from rules.campaign import Campaign
from rules.common.dealing import Deal
from rules.messages import Message, _, joined
from rules.people import lone_pc
from rules.questions import Option
from rules.settings import settings_of
from rules.sparks import Kind

KINDS: dict[Kind, Message] = {
    "opening": _("An opening"),
    "twist": _("A twist"),
    "person": _("A person"),
    "place": _("A place"),
    "close": _("Someone close"),
}
ANSWER = "answer"


def spark_button(here: Route, kind: str = "", miss: int = 0) -> Button:
    """Return the button that deals a spark: of the kind that is due, or to answer the miss on a card."""
    return Button(_("Spark"), route_in(here.campaign).to("spark", kind, miss), Style.primary)


def someone_close(view: Campaign, here: Route) -> Controls:
    """Return what offers a lone PC someone to be distant from."""
    if not (pc := lone_pc(view)):
        return Controls()
    line = _("**{pc}** has nobody to be distant from. **Someone close** brings in an NPC who matters.", pc=pc.name)
    return Controls([Apart(line)], [], [Button(_("Someone close"), route_in(here.campaign).to("spark", "close", 0))])


def spark_card(view: Campaign, campaign_id: int, deal: Deal, miss: int = 0) -> Card:
    """Draw a spark, with the table's lines and veils. It is private wherever there is a GM."""
    here, spark, lead = route_in(campaign_id), deal.spark, deal.lead
    lines: list[Part] = [deal.text, *recalled(view, lead.recalls)]
    if lead.secret:
        lines.append(Apart(_("🔒 **This uses a secret.** The players do not know that name.")))
    for sort, label in (("line", _("Lines: {topics}")), ("veil", _("Veils: {topics}"))):
        if topics := [each.topic for each in view.one(Safety).boundaries if each.sort == sort]:
            lines.append(Within(Small(_(label, topics=joined(topics, " · "))), 1500))
    whose = _("An idea of ours, and not from the game’s text.") if deal.is_ours else _("From this table’s pack.")
    buttons = [
        Button(_("Use it"), here.to("use", miss, lead.pc, lead.item, deal.key), Style.success),
        Button(_("Another"), here.to("another", spark.kind, miss)),
    ]
    others = [Option(kind, name) for kind, name in KINDS.items() if kind not in (spark.kind, "close")]
    menu = Menu(
        _("Something else"), here.to("another", "", 0).filling("kind"), [*others, Option(ANSWER, _("Yes or no?"))]
    )
    card = game_card(view, spark.name or KINDS[spark.kind], lines, [buttons] if miss else [buttons, menu])
    return replace(card, footer=whose, private=not settings_of(view).no_gm)


def oracle_buttons(here: Route) -> list[Button]:
    """Return the buttons under a yes or a no."""
    return [
        Button(_("Use it"), route_in(here.campaign).to("use-answer", here.card), Style.success),
        Button(_("Another"), route_in(here.campaign).to("oracle")),
    ]
