"""`/help`: the one card to play from. It has this person's few likely actions, for this game alone."""

from bot.cards.epilogue import epilogue_buttons
from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import MAX_ROWS, ROW_WIDTH, Button, Card, Menu, Row, Style, in_rows
from bot.cards.kit.forms import Controls
from bot.cards.kit.parts import Heading, Mention, Part, Small
from bot.cards.kit.routes import PANEL, Route, route_in
from bot.cards.prompts import answer_mine, prompts_for, turn_controls
from bot.cards.sheets import pc_actions
from bot.cards.sparks import someone_close
from rules.boundaries import Safety
from rules.campaign import Campaign, Session
from rules.common.pictures import subjects
from rules.common.rolls import open_roll_of
from rules.common.sessions import Ending
from rules.common.turns import Turn, as_pc
from rules.messages import _, plural
from rules.people import Person, members, narrators, pcs_of
from rules.questions import Option
from rules.settings import settings_of
from rules.table import Actor


def help_card(view: Campaign, campaign_id: int, actor: Actor) -> Card:
    """Draw what this user can do next."""
    here, user = route_in(campaign_id, PANEL), actor.user
    if view.cover.archived or view.one(Ending).called:
        return _looking_back(view, here, actor)
    now, own = open_for(view, here, actor), _as_a_player(view, here, user)
    narrating = _as_narrator(view, here, user) if user in narrators(view) else Controls()
    looking = [Button(_("Previously"), here.to("previously")), Button(_("Map"), here.to("show-map"))]
    looking += [Button(_("Rules"), here.to("rules", 0, f"{view.game.id}/the-premise"))]
    looking += [Button(_("Undo"), here.to("undo-mine"))] * (user in members(view))
    looking += [Button(_("Pause"), here.to("pause"), Style.danger)] * (not view.one(Safety).paused)
    # A button that two groups share is shown once, since a message cannot repeat an id.
    groups = [now.buttons, own.buttons, narrating.buttons, looking]
    buttons = list({str(each.route): each for group in groups for each in group}.values())
    rows = [row for group in groups for row in in_rows([each for each in buttons if any(each is one for one in group)])]
    if len(rows) >= MAX_ROWS:  # Pause is the last button, and is never the one to go.
        rows = in_rows([*buttons[:-1][: (MAX_ROWS - 1) * ROW_WIDTH - 1], buttons[-1]])
    lines = [*now.lines, *own.lines, *narrating.lines]
    return game_card(view, view.game.title, lines, [*rows, *_sheets(view, here, user)], private=True)


def open_for(view: Campaign, here: Route, actor: Actor) -> Controls:
    """Return what waits for a user, or holds them up."""
    made, prompts = Controls(), prompts_for(view, actor)
    if view.one(Safety).paused:
        made.lines.append(_("⏸ The game is paused."))
        made.buttons.append(Button(_("Resume"), here.to("resume"), Style.success))
    turns = [each for each in prompts if isinstance(each, Turn)]
    for nth, turn in enumerate(sorted(turns, key=lambda each: each.channel != actor.channel)[:3]):
        controls = turn_controls(view, here, turn, actor)
        made.lines += controls.lines
        made.buttons += [] if nth else controls.buttons
    if others := len(prompts) - len(turns):
        made.lines.append(plural(others, "You have {n} prompt waiting.", "You have {n} prompts waiting."))
        made.buttons.append(answer_mine(here))
    for pc in pcs_of(view, actor.user):
        if (roll := open_roll_of(view, pc.id)) and roll.thread in ("", actor.channel):
            made.lines.append(_("**{pc}** has an open roll.", pc=pc.name))
            made.buttons += [Button(_("Bring it back"), here.to("pending"))] * (
                not any(each.route.verb == "pending" for each in made.buttons)
            )
        elif roll:
            made.lines.append(
                _("**{pc}** has an open roll, in {thread}.", pc=pc.name, thread=Mention("channel", roll.thread))
            )
        if pc.status == "away":
            made.lines.append(_("**{pc}** is away. `/character back` returns them.", pc=pc.name))
    return made


def _as_a_player(view: Campaign, here: Route, user: str) -> Controls:
    pcs = pcs_of(view, user)
    if presenter_of(view).draft_card(view, here.campaign, user):
        line = _("Your character is half made. Press **Go on** to pick up where you left off.")
        joining = Controls([line], [], [Button(_("Go on"), route_in(here.campaign).to("join"), Style.success)])
    elif pcs or (user in view.cover.gms and not settings_of(view).no_gm):
        joining = Controls()
    else:
        buttons = [
            Button(_("Join"), route_in(here.campaign).to("join"), Style.success),
            Button(_("Ready-made PC"), here.to("ready-made")),
        ]
        joining = Controls([_("You have no PC here. Press **Join** to make one.")], [], buttons)
    if not pcs:
        return joining
    actions, pc = pc_actions(view, here, pcs[0]), pcs[0]
    lines = [*joining.lines, Heading(_("As {pc}", pc=pc.name)), *actions.lines]
    return Controls(lines, [], [*joining.buttons, *actions.buttons, Button(_("Sheet"), here.to("sheet", pc.id, 0))])


def _as_narrator(view: Campaign, here: Route, user: str) -> Controls:
    presenter, lonely, is_gm = presenter_of(view), someone_close(view, here), user in view.cover.gms
    lines: list[Part] = [Heading(_("For the table") if settings_of(view).no_gm else _("As GM"))]
    lines.append(_("**Spark** deals an idea that you can use as it stands."))
    buttons = [
        Button(_("Spark"), here.to("spark", "", 0), Style.primary),
        Button(_("Narrate"), here.to("say", 0)),
        Button(_("New scene"), here.to("scene")),
        Button(_("Add an NPC"), here.to("new-npc")),
        *presenter.gm_actions(view, here),
        *lonely.buttons,
    ]
    if reached := presenter.has_reached_its_ending(view):
        lines.append(_("**The ending has been reached.** A GM can call it."))
    if is_gm:
        session = view.one(Session)
        start = Button(_("Start a session"), here.to("start", session.number, 0, ""), Style.success)
        buttons += [
            Button(_("End the session"), here.to("end-session")) if session.running else start,
            Button(_("Call the ending"), here.to("may-end"), Style.success if reached else Style.secondary),
            Button(_("Guide"), here.to("guide", 0)),
        ]
        lines.append(Small(_("`/gm correct` mends anything.")))
    return Controls([*lines, *lonely.lines], [], buttons)


def _sheets(view: Campaign, here: Route, user: str) -> list[Row]:
    others = [
        each
        for each in subjects(view)
        if (person := view.find(Person, each.id)) is None or (person.living and person.player != user)
    ]
    others.sort(key=lambda each: (not as_pc(view, each.id), -each.id))
    options = [Option(str(each.id), each.name, each.hint) for each in others]
    return [Menu(_("Look someone or somewhere up"), here.to("look-up").filling("who"), options)] if options else []


def _looking_back(view: Campaign, here: Route, actor: Actor) -> Card:
    archived = _("This campaign is archived. A GM can `/campaign unarchive` it.")
    lines: list[Part] = [
        _(archived if view.cover.archived else "This campaign has ended. `/recap` and `/map` look back on it."),
        _("`/log` and `/sheet` can still be read, and `/campaign export` gives the whole story to keep."),
    ]
    if actor.user in view.cover.gms and not view.cover.archived:
        lines += [Heading(_("As GM")), _("`/gm correct` takes the ending back. `/campaign archive` shelves it all.")]
    waiting = open_for(view, here, actor)
    buttons = [*epilogue_buttons(view, here.campaign), Button(_("The book"), here.to("book")), *waiting.buttons]
    return game_card(view, view.game.title, [*lines, *waiting.lines], in_rows(buttons), private=True)
