"""The cards about a campaign itself: its welcome, its details, its settings and its boundaries."""

from collections.abc import Sequence
from functools import partial

from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import GREY, Button, Card, Menu, Row, Style, either_or, paged
from bot.cards.kit.parts import Apart, Bullet, Heading, Inline, Mention, Part, Small, bold, labelled, together
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import mention
from data import games, guide, languages
from rules.boundaries import Safety
from rules.campaign import Campaign, Session
from rules.common.sessions import Ending
from rules.messages import _, joined, plural
from rules.people import living_npcs, living_pcs
from rules.questions import Option
from rules.settings import settings_of
from rules.table import Actor

_BY_POST = {
    False: _("**Live:** questions are answered aloud or on the card, and nobody is waited for."),
    True: _("**By post:** whoever is asked something is pinged once, and `/pending` waits for them."),
}
_HOW_TO_BEGIN = {
    False: _("**Join**, or take a ready-made PC. Then the GM presses **Begin**. It is set to:"),
    True: _("**Join**, or take a ready-made PC. Then whoever made the campaign presses **Begin**. It is set to:"),
}
_NO_GM = {
    False: _("**With a GM**, who is dealt ideas in private."),
    True: _("**No GM:** anyone may narrate, and ideas are dealt to the table. It suits one player too."),
}


def welcome_card(view: Campaign, campaign_id: int) -> Card:
    """Draw a new campaign's first card."""
    about, here, settings = guide(view.game.id), route_in(campaign_id), settings_of(view)
    own = presenter_of(view).set_up(view, here)
    safety = _("**Content note.** {note} Anyone can `/pause`, or set a `/safety line`, without being named.")
    lines: list[Part] = [
        _("**{game}.** {premise}", game=view.game.title, premise=_(about.premise)),
        Apart(_(safety, note=_(about.content_note))),
        Apart(_HOW_TO_BEGIN[settings.no_gm]),
        *own.lines,
        Bullet(_BY_POST[settings.by_post]),
        Bullet(_NO_GM[settings.no_gm]),
        Small(joined([_("`/help` always says what to do next."), presenter_of(view).stand_ins])),
    ]
    others = [Option(code, name) for code, name in languages.names().items() if code != settings.language]
    rows: list[Row] = [
        [Button(_("Join"), here.to("join"), Style.success), Button(_("Ready-made PC"), here.to("ready-made"))],
        *own.rows,
        [
            *either_or((_("Live"), _("By post")), partial(here.to, "by-post"), now=settings.by_post),
            *either_or((_("With a GM"), _("No GM")), partial(here.to, "no-gm"), now=settings.no_gm),
        ],
        [Button(_("Begin"), here.to("begin"), Style.success)],
        Menu(" · ".join(languages.names().values()), here.to("language").filling("language"), others),
    ]
    return Card(view.cover.name, lines, rows, presenter_of(view).colour)


def info_card(view: Campaign, channels: Sequence[int]) -> Card:
    """Draw, in private, who plays a campaign, where, and how far it has come."""
    session = view.one(Session)
    state = _("Session {n}, running" if session.running else "Session {n}, ended", n=session.number)
    flags = {
        _("paused"): view.one(Safety).paused,
        _("over"): view.one(Ending).called,
        _("archived"): view.cover.archived,
    }
    gms = joined(map(mention, view.cover.gms), ", ") or _("nobody; Manage Server can `/campaign take-over`")
    facts = [state if session.number else _("No session yet"), *(flag for flag, holds in flags.items() if holds)]
    lines: list[Part] = [
        joined([bold(view.game.title), *facts], " · "),
        _("GM: {gms}", gms=gms),
        _("Played in: {channels}", channels=_channels(channels)),
        Heading(joined(headcount(view), ", ")),
    ]
    for pc in living_pcs(view):
        seat = _("{pc}, {player} (away)") if pc.status == "away" else "{pc}, {player}"
        lines.append(_(seat, pc=bold(pc.name), player=mention(pc.player)))
    return Card(view.cover.name, lines, private=True)  # Not an embed, so that the mentions can be read.


def headcount(view: Campaign) -> list[Inline]:
    """Return how many PCs there are, and how many NPCs."""
    return [plural(len(living_pcs(view)), "{n} PC", "{n} PCs"), plural(len(living_npcs(view)), "{n} NPC", "{n} NPCs")]


def _channels(channels: Sequence[int]) -> Inline:
    named = joined((Mention("channel", channel) for channel in channels[:2]), ", ") or _("no channel")
    return _("{some} and {n} more", some=named, n=len(channels) - 2) if channels[2:] else named


def list_card(campaigns: Sequence[tuple[str, str, bool, Sequence[int]]], page: int = 0) -> Card:
    """Draw a server's campaigns in private, each given as its name, game, whether it is archived, and channels."""
    lines = []
    for name, game, archived, channels in campaigns:
        facts = joined([bold(name), games()[game].title, _("archived") if archived else ""], " · ")
        lines.append(together(facts, Small(_channels(channels))))
    card = Card(_("Campaigns"), lines or [_("None yet. Start one with `/campaign create`.")], colour=GREY, private=True)
    return paged(card, page, lambda to: route_in(0).to("campaigns", to))


def settings_card(view: Campaign, actor: Actor) -> Card:
    """Draw a campaign's settings, in private."""
    settings = settings_of(view)
    fields = type(settings).model_fields
    lines = [
        together(
            labelled(bold(each.name), settings.shown(each.id, languages.names())),
            Small(_(fields[each.id].description or "")),
        )
        for each in settings.offered(actor)
    ]
    return game_card(
        view,
        _("Settings"),
        [*lines, Apart(_("A GM changes one with `/campaign settings setting value`."))],
        private=True,
    )


def boundaries_card(view: Campaign, campaign_id: int, page: int = 0) -> Card:
    """Draw the table's lines and veils, in private."""
    lines: list[Part] = []
    for sort, title in (("line", _("Lines: not in this story")), ("veil", _("Veils: only off the page"))):
        topics: list[Part] = [Bullet(each.topic) for each in view.one(Safety).boundaries if each.sort == sort]
        lines += [Heading(title), *(topics or [_("None yet. Add one, unnamed, with `/safety {sort}`.", sort=sort)])]
    card = game_card(view, _("Lines and veils"), lines, private=True)
    return paged(card, page, lambda to: route_in(campaign_id).to("boundaries", to))
