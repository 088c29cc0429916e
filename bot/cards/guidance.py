"""The cards that tell someone what to do: `/help` for this user in this channel, and the GM's guide."""

from collections.abc import Iterator, Sequence

from bot.cards.epilogue import epilogue_buttons
from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import GREY, Button, Card, Menu, Style, paged
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import STAND_IN, bold, counted, heading, name_of, plain, small, who
from bot.cards.prompts import answer_mine, prompts_for
from data import games, guide
from rules.boundaries import Safety
from rules.campaign import Campaign, Session
from rules.common.npcs import Note
from rules.common.rolls import open_roll_of
from rules.common.sessions import Ending
from rules.people import pcs_of
from rules.questions import MAX_OPTIONS, Edit, Option
from rules.table import Actor

_SPEAKING = "`/say` speaks, `/scene` opens a scene, and **Keep in the story**, under a message’s Apps, keeps chat."
_ALWAYS = "`/sheet` · `/pending` · `/undo` · `/rules` · `/pause`"


def lost_card(why: str) -> Card:
    """Draw the help for someone who is in no campaign here."""
    pitches = [f"\n**{game.title}.** {guide(game.id).pitch}" for game in games().values()]
    lines = ["Two small games about distance.", *pitches, f"\n{plain(why)}"]
    return Card("Space Between", lines, colour=GREY, private=True)


def help_card(view: Campaign, campaign_id: int, actor: Actor) -> Card:
    """Draw what this user can do next."""
    here, pcs, prompts = route_in(campaign_id), pcs_of(view, actor.user), prompts_for(view, actor)
    lines, buttons = list(_right_now(view, actor)), epilogue_buttons(view, campaign_id)
    if prompts:
        lines.append(f"You have {counted(len(prompts), 'prompt')} waiting.")
        buttons.append(answer_mine(here))
    over = view.cover.archived or view.one(Ending).called
    if not over and presenter_of(view).draft_card(view, campaign_id, actor.user):
        lines.append("Your character is half made. Press **Go on** to pick up where you left off.")
        buttons.append(Button("Go on", here.to("join"), Style.success))
    elif not (over or pcs or actor.user in view.cover.gms):
        lines.append("You have no PC here. Press **Join** to make one.")
        buttons.append(Button("Join", here.to("join"), Style.success))
    if pcs and not over:
        lines += [heading(f"As {plain(pcs[0].name)}"), *presenter_of(view).how_to_play, _SPEAKING, _ALWAYS]
    if over:
        lines.append("`/log` and `/sheet` can still be read, and `/campaign export` gives the whole story to keep.")
        if actor.user in view.cover.gms and not view.cover.archived:
            lines += [
                heading("As GM"),
                "`/gm correct` takes the ending back. `/campaign archive` shelves it all.",
            ]
    elif actor.user in view.cover.gms:
        session = (
            "`/session end` posts the recap." if view.one(Session).running else "`/session start` begins a session."
        )
        lines += [
            heading("As GM"),
            session,
            "`/npc add` brings someone in. `/say` narrates.",
            "`/gm guide` has your agenda and moves.",
        ]
        lines.append("`/gm undo` and `/gm correct` mend anything.")
    return game_card(view, view.game.title, lines, [buttons], private=True)


def _right_now(view: Campaign, actor: Actor) -> Iterator[str]:
    if view.cover.archived:
        yield "This campaign is archived. A GM can `/campaign unarchive` it."
    elif view.one(Ending).called:
        yield "This campaign has ended. `/recap` and `/map` look back on it."
    if view.one(Safety).paused:
        yield "⏸ The game is paused. `/safety resume` goes on."
    for pc in pcs_of(view, actor.user):
        if roll := open_roll_of(view, pc.id):
            where = "" if roll.thread in ("", actor.channel) else f", in <#{roll.thread}>,"
            yield f"{bold(pc.name)} has an open roll. `/pending`{where} brings it back."
        if pc.status == "away":
            yield f"{bold(pc.name)} is away. `/character back` returns them."


def gm_guide_card(view: Campaign, campaign_id: int, page: int = 0) -> Card:
    """Draw the GM's agenda and moves, in private."""
    about = guide(view.game.id)
    moves, stand_in = presenter_of(view).gm_moves(view)
    lines = [heading("Agenda"), *(f"- {each}" for each in about.agenda), f"\n{about.gm_advice}", heading("Moves")]
    lines += [f"- {plain(each)}" for each in moves]
    if stand_in:
        lines.append(small(STAND_IN))
    card = game_card(view, "For the GM", lines, private=True)
    return paged(card, page, lambda to: route_in(campaign_id).to("guide", to))


def corrections_card(view: Campaign, campaign_id: int, subject: int, edits: Sequence[Edit]) -> Card:
    """Draw a menu of what can be corrected, in private."""
    lines = [f"About {who(view, subject)}." if subject else "About the campaign. For someone’s sheet, add `who`."]
    if len(edits) > MAX_OPTIONS:
        lines.append(small("The `what` option searches the whole list."))
    route = route_in(campaign_id).to("corrections", subject).filling("what")
    menu = Menu("What to correct", route, [Option(edit.id, edit.name) for edit in edits])
    return game_card(view, "Correct", lines, [menu], private=True)


def notes_card(view: Campaign, campaign_id: int, page: int = 0, about: int = 0) -> Card:
    """Draw the GM's notes, or those about one person, in private."""
    notes = [_note_line(view, note) for note in view.all(Note) if about in (0, note.about)]
    title = f"GM’s notes on {plain(name_of(view, about))}" if about else "GM’s notes"
    hint = small("`/gm correct` rewrites or drops one.") if notes else "None yet. `/gm note text` keeps one."
    card = game_card(view, title, [*notes, hint], private=True)
    return paged(card, page, lambda to: route_in(campaign_id).to("notes", to).filling(f"about={about}"))


def _note_line(view: Campaign, note: Note) -> str:
    about = f"{who(view, note.about)}: " if note.about else ""
    return f"- {about}{plain(note.text)}"
