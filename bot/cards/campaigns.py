"""The cards about a campaign itself: its welcome, its details, its settings and its boundaries."""

from collections.abc import Sequence

from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import GREY, Button, Card, Style, paged
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import bold, counted, heading, mention, plain, small
from data import games, guide
from rules.boundaries import Safety
from rules.campaign import Campaign, Session
from rules.common.sessions import Ending
from rules.people import living_npcs, living_pcs
from rules.settings import settings_of
from rules.table import Actor


def welcome_card(view: Campaign, campaign_id: int) -> Card:
    """Draw a new campaign's first card."""
    about = guide(view.game.id)
    lines = [
        f"**{view.game.title}.** {about.pitch}",
        *map(small, filter(None, [presenter_of(view).stand_ins])),
        f"\n**Content note.** {about.content_note} Anyone can `/pause`, or set a `/safety line`, without being named.",
        "\nPress **Join** to make a character, or take a ready-made one. `/help` always says what to do next.",
    ]
    here = route_in(campaign_id)
    buttons = [Button("Join", here.to("join"), Style.success), Button("Ready-made PC", here.to("ready-made"))]
    asked, answers = presenter_of(view).set_up(view, here)
    return Card(plain(view.cover.name), [*lines, asked], [buttons, answers], presenter_of(view).colour)


def info_card(view: Campaign, channels: Sequence[int]) -> Card:
    """Draw, in private, who plays a campaign, where, and how far it has come."""
    session = view.one(Session)
    stage = "running" if session.running else "ended"
    state = f"Session {session.number}, {stage}" if session.number else "No session yet"
    flags = {"paused": view.one(Safety).paused, "over": view.one(Ending).called, "archived": view.cover.archived}
    gms = ", ".join(map(mention, view.cover.gms)) or "nobody; Manage Server can `/campaign take-over`"
    lines = [
        " · ".join([f"**{view.game.title}**", state, *(flag for flag, holds in flags.items() if holds)]),
        f"GM: {gms}",
        f"Played in: {_channels(channels)}",
        heading(f"{counted(len(living_pcs(view)), 'PC')}, {counted(len(living_npcs(view)), 'NPC')}"),
    ]
    for pc in living_pcs(view):
        away = " (away)" if pc.status == "away" else ""
        lines.append(f"{bold(pc.name)}, {mention(pc.player)}{away}")
    return Card(plain(view.cover.name), lines, private=True)  # Not an embed, so that the mentions can be read.


def _channels(channels: Sequence[int]) -> str:
    if not channels:
        return "no channel"
    named = ", ".join(f"<#{channel}>" for channel in channels[:2])
    return f"{named} and {len(channels) - 2} more" if len(channels) > 2 else named


def list_card(campaigns: Sequence[tuple[str, str, bool, Sequence[int]]], page: int = 0) -> Card:
    """Draw a server's campaigns in private, each given as its name, game, whether it is archived, and channels."""
    lines = []
    for name, game, archived, channels in campaigns:
        mark = " · archived" if archived else ""
        lines.append(f"{bold(name)} · {games()[game].title}{mark}\n{small(_channels(channels))}")
    card = Card("Campaigns", lines or ["None yet. Start one with `/campaign create`."], colour=GREY, private=True)
    return paged(card, page, lambda to: route_in(0).to("campaigns", to))


def settings_card(view: Campaign, actor: Actor) -> Card:
    """Draw a campaign's settings, in private."""
    settings = settings_of(view)
    fields = type(settings).model_fields
    lines = [
        f"**{each.name}**: {plain(settings.shown(each.id))}\n{small(fields[each.id].description or '')}"
        for each in settings.offered(actor)
    ]
    return game_card(
        view, "Settings", [*lines, "\nA GM changes one with `/campaign settings setting value`."], private=True
    )


def boundaries_card(view: Campaign, campaign_id: int, page: int = 0) -> Card:
    """Draw the table's lines and veils, in private."""
    lines = []
    for sort, title in (("line", "Lines: not in this story"), ("veil", "Veils: only off the page")):
        topics = [f"- {plain(each.topic)}" for each in view.one(Safety).boundaries if each.sort == sort]
        lines += [heading(title), *(topics or [f"None yet. Add one, unnamed, with `/safety {sort}`."])]
    card = game_card(view, "Lines and veils", lines, private=True)
    return paged(card, page, lambda to: route_in(campaign_id).to("boundaries", to))
