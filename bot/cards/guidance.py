"""The cards that tell someone what to do: `/help` for this user in this channel, and the GM's guide."""

from collections.abc import Iterator, Sequence

from bot.cards.epilogue import epilogue_buttons
from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import GREY, Button, Card, Menu, Style, in_rows, paged
from bot.cards.kit.parts import Apart, Bullet, Heading, Mention, Part, Small, _, labelled, plural, section
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import STAND_IN, name_of, who
from bot.cards.prompts import answer_mine, prompts_for
from bot.cards.sparks import someone_close, spark_button
from data import games, guide
from rules.boundaries import Safety
from rules.campaign import Campaign, Session
from rules.common.npcs import Note
from rules.common.rolls import open_roll_of
from rules.common.sessions import Ending
from rules.people import narrators, pcs_of
from rules.questions import MAX_OPTIONS, Edit, Option
from rules.table import Actor

_SPEAKING = _("`/say` speaks, `/scene` opens a scene, and **Keep in the story**, under a message’s Apps, keeps chat.")
_AS_GM = (
    "`/npc add` brings someone in. `/say` narrates.",
    "`/gm guide` has your agenda and moves.",
    "`/gm undo` and `/gm correct` mend anything.",
)
_ALWAYS = _("`/sheet` · `/pending` · `/undo` · `/rules` · `/pause`")


def lost_card(why: str) -> Card:
    """Draw the help for someone who is in no campaign here."""
    pitches = [
        Apart(_("**{game}.** {pitch}", game=game.title, pitch=_(guide(game.id).pitch))) for game in games().values()
    ]
    lines: list[Part] = ["Two small games about distance.", *pitches, Apart(why)]
    return Card("Space Between", lines, colour=GREY, private=True)


def help_card(view: Campaign, campaign_id: int, actor: Actor) -> Card:
    """Draw what this user can do next."""
    here, pcs, prompts = route_in(campaign_id), pcs_of(view, actor.user), prompts_for(view, actor)
    lines, buttons = list(_right_now(view, actor)), epilogue_buttons(view, campaign_id)
    if prompts:
        lines.append(plural(len(prompts), "You have {n} prompt waiting.", "You have {n} prompts waiting."))
        buttons.append(answer_mine(here))
    over = view.cover.archived or view.one(Ending).called
    if not over and presenter_of(view).draft_card(view, campaign_id, actor.user):
        lines.append(_("Your character is half made. Press **Go on** to pick up where you left off."))
        buttons.append(Button("Go on", here.to("join"), Style.success))
    elif not (over or pcs or actor.user in view.cover.gms):
        lines.append(_("You have no PC here. Press **Join** to make one."))
        buttons.append(Button("Join", here.to("join"), Style.success))
    if not over and presenter_of(view).has_reached_its_ending(view):
        lines.append(_("**The ending has been reached.** A GM can call it."))
        buttons += [Button("Call the ending", here.to("ending"), Style.success)] * (actor.user in view.cover.gms)
    if pcs and not over:
        lines += [Heading(_("As {pc}", pc=pcs[0].name)), *presenter_of(view).how_to_play, _SPEAKING, _ALWAYS]
    if over:
        lines.append(_("`/log` and `/sheet` can still be read, and `/campaign export` gives the whole story to keep."))
        if actor.user in view.cover.gms and not view.cover.archived:
            lines += [Heading("As GM"), _("`/gm correct` takes the ending back. `/campaign archive` shelves it all.")]
    elif actor.user in view.cover.gms:
        running = view.one(Session).running
        session = "`/session end` posts the recap." if running else "`/session start` begins a session."
        lines += section("As GM", map(_, (session, *_AS_GM)))
    if not over and actor.user in narrators(view):
        lonely = someone_close(view, here)
        lines, buttons = [*lines, *lonely.lines], [*buttons, spark_button(here), *lonely.buttons]
    return game_card(view, view.game.title, lines, in_rows(buttons), private=True)


def _right_now(view: Campaign, actor: Actor) -> Iterator[Part]:
    if view.cover.archived:
        yield _("This campaign is archived. A GM can `/campaign unarchive` it.")
    elif view.one(Ending).called:
        yield _("This campaign has ended. `/recap` and `/map` look back on it.")
    if view.one(Safety).paused:
        yield _("⏸ The game is paused. `/safety resume` goes on.")
    for pc in pcs_of(view, actor.user):
        if roll := open_roll_of(view, pc.id):
            here = "**{pc}** has an open roll. `/pending` brings it back."
            there = "**{pc}** has an open roll. `/pending`, in {thread}, brings it back."
            sentence = here if roll.thread in ("", actor.channel) else there
            yield _(sentence, pc=pc.name, thread=Mention("channel", roll.thread))
        if pc.status == "away":
            yield _("**{pc}** is away. `/character back` returns them.", pc=pc.name)


def gm_guide_card(view: Campaign, campaign_id: int, page: int = 0) -> Card:
    """Draw the GM's agenda and moves, in private."""
    about = guide(view.game.id)
    moves, stand_in = presenter_of(view).gm_moves(view)
    lines = [*section("Agenda", (Bullet(_(each)) for each in about.agenda)), Apart(_(about.gm_advice))]
    lines += section("Moves", map(Bullet, moves))
    if stand_in:
        lines.append(Small(STAND_IN))
    card = game_card(view, "For the GM", lines, [[spark_button(route_in(campaign_id))]], private=True)
    return paged(card, page, lambda to: route_in(campaign_id).to("guide", to))


def corrections_card(view: Campaign, campaign_id: int, subject: int, edits: Sequence[Edit]) -> Card:
    """Draw a menu of what can be corrected, in private."""
    about = "About {who}." if subject else "About the campaign. For someone’s sheet, add `who`."
    lines: list[Part] = [_(about, who=who(view, subject))]
    if len(edits) > MAX_OPTIONS:
        lines.append(Small(_("The `what` option searches the whole list.")))
    route = route_in(campaign_id).to("corrections", subject).filling("what")
    menu = Menu("What to correct", route, [Option(edit.id, edit.name) for edit in edits])
    return game_card(view, "Correct", lines, [menu], private=True)


def notes_card(view: Campaign, campaign_id: int, page: int = 0, about: int = 0) -> Card:
    """Draw the GM's notes, or those about one person, in private."""
    notes = [_note_line(view, note) for note in view.all(Note) if about in (0, note.about)]
    title = _("GM’s notes on {who}", who=name_of(view, about)) if about else "GM’s notes"
    hint = Small(_("`/gm correct` rewrites or drops one.")) if notes else _("None yet. `/gm note text` keeps one.")
    card = game_card(view, title, [*notes, hint], private=True)
    return paged(card, page, lambda to: route_in(campaign_id).to("notes", to).filling(f"about={about}"))


def _note_line(view: Campaign, note: Note) -> Part:
    return Bullet(labelled(who(view, note.about), note.text) if note.about else note.text)
