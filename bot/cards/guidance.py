"""The cards that tell someone what to do: where there is no campaign, and the GM's own."""

from collections.abc import Sequence

from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import GREY, Card, Menu, paged
from bot.cards.kit.parts import Apart, Bullet, Part, Small, labelled, section
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import STAND_IN, name_of, who
from bot.cards.sparks import spark_button
from data import games, guide
from rules.campaign import Campaign
from rules.common.npcs import Note
from rules.messages import Wording, _
from rules.questions import MAX_OPTIONS, Edit, Option


def lost_card(why: Wording) -> Card:
    """Draw the help for someone who is in no campaign here."""
    pitches = [
        Apart(_("**{game}.** {pitch}", game=game.title, pitch=_(guide(game.id).pitch))) for game in games().values()
    ]
    lines: list[Part] = [_("Two small games about distance."), *pitches, Apart(why)]
    return Card(_("Space Between"), lines, colour=GREY, private=True)


def gm_guide_card(view: Campaign, campaign_id: int, page: int = 0) -> Card:
    """Draw the GM's agenda and moves, in private."""
    about = guide(view.game.id)
    moves, stand_in = presenter_of(view).gm_moves(view)
    lines = [*section(_("Agenda"), (Bullet(_(each)) for each in about.agenda)), Apart(_(about.gm_advice))]
    lines += section(_("Moves"), map(Bullet, moves))
    if stand_in:
        lines.append(Small(STAND_IN))
    card = game_card(view, _("For the GM"), lines, [[spark_button(route_in(campaign_id))]], private=True)
    return paged(card, page, lambda to: route_in(campaign_id).to("guide", to))


def corrections_card(view: Campaign, campaign_id: int, subject: int, edits: Sequence[Edit]) -> Card:
    """Draw a menu of what can be corrected, in private."""
    about = _("About {who}.") if subject else _("About the campaign. For someone’s sheet, add `who`.")
    lines: list[Part] = [_(about, who=who(view, subject))]
    if len(edits) > MAX_OPTIONS:
        lines.append(Small(_("The `what` option searches the whole list.")))
    route = route_in(campaign_id).to("corrections", subject).filling("what")
    menu = Menu(_("What to correct"), route, [Option(edit.id, edit.name) for edit in edits])
    return game_card(view, _("Correct"), lines, [menu], private=True)


def notes_card(view: Campaign, campaign_id: int, page: int = 0, about: int = 0) -> Card:
    """Draw the GM's notes, or those about one person, in private."""
    notes = [_note_line(view, note) for note in view.all(Note) if about in (0, note.about)]
    title = _("GM’s notes on {who}", who=name_of(view, about)) if about else _("GM’s notes")
    hint = Small(_("`/gm correct` rewrites or drops one.")) if notes else _("None yet. `/gm note text` keeps one.")
    card = game_card(view, title, [*notes, hint], private=True)
    return paged(card, page, lambda to: route_in(campaign_id).to("notes", to).filling(f"about={about}"))


def _note_line(view: Campaign, note: Note) -> Part:
    return Bullet(labelled(who(view, note.about), note.text) if note.about else note.text)
