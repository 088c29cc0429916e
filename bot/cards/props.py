"""The card of a place or a clock: how it stands, what was just done to it, and the GM's buttons."""

from collections.abc import Sequence
from contextlib import suppress

from bot.cards.clocks import dial
from bot.cards.events import tell_entries
from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import Button, Card, Style
from bot.cards.kit.parts import Small
from bot.cards.kit.routes import Route
from rules.campaign import Campaign
from rules.common.clocks import Clock, ClockSet
from rules.common.props import PropAdded
from rules.log import Entry
from rules.messages import _
from rules.props import Prop
from rules.refusal import Refusal
from rules.secrets import readable


def prop_card(view: Campaign, here: Route, prop_id: int, entries: Sequence[Entry] = ()) -> Card:
    """Draw a place or a clock after these entries. A hidden one's card is private, and needs a GM's view."""
    prop, entries = view.get(Prop, prop_id), readable(view, entries)
    told = list(tell_entries(view, entries, leaving_out=(PropAdded, ClockSet)))
    if prop.removed:
        return game_card(view, prop.name, told, private=prop.hidden)
    lines, ticks = presenter_of(view).prop_lines(prop), presenter_of(view).subject_buttons(view, here, prop_id)
    if isinstance(prop, Clock):
        old = next((each.old for entry in entries for each in entry.events if isinstance(each, ClockSet)), None)
        lines.append(dial(prop.filled, prop.segments, old))
        ticks += [] if prop.full else [Button(_("Tick"), here.to("tick", prop.id, prop.filled, 1), Style.primary)]
        ticks += [Button(_("Tick back"), here.to("tick", prop.id, prop.filled, -1))] if prop.filled else []
    note = prop.wording.hidden if prop.hidden else prop.wording.in_the_open
    hiding = []
    with suppress(Refusal):  # The party may be there.
        prop.require_hideable()
        hiding = [Button(_("Reveal") if prop.hidden else _("Hide"), here.to("prop-hidden", prop.id, not prop.hidden))]
    buttons = [
        *hiding,
        Button(_("Rename"), here.to("prop-name", prop.id)),
        Button(_("Remove"), here.to("prop-remove", prop.id), Style.danger),
    ]
    return game_card(view, prop.name, [*lines, *told, Small(note)], [ticks, buttons], private=prop.hidden)
