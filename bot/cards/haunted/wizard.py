"""The character wizard's card: one step at a time, then a review."""

from collections.abc import Sequence

from bot.cards.haunted.roll import COLOUR
from bot.cards.haunted.sheets import build_lines
from bot.cards.kit.card import Button, Card, Menu, Style
from bot.cards.kit.forms import controls, next_page
from bot.cards.kit.parts import Apart
from bot.cards.kit.routes import route_in
from rules.campaign import Campaign
from rules.haunted.builds import STAT_STEPS
from rules.haunted.children import Child, implies_child
from rules.haunted.rulebook import STAT_NAMES
from rules.haunted.sheet import rulebook_of
from rules.haunted.wizard import REVIEW, Draft, draft_question, open_steps
from rules.messages import _, joined
from rules.questions import Option
from rules.secrets import as_heard

_EDITABLE = {
    "name": _("Name"),
    "best": _("Stats"),
    "outlook": _("Outlook"),
    "role": _("Role"),
    "specialty": _("Specialty"),
    "details": _("Specialty details"),
    "looks": _("Looks"),
}


def wizard_card(view: Campaign, campaign_id: int, draft: Draft, page: int = 0) -> Card:
    """Draw a draft at its current step, with one page of its options."""
    here, steps, draft = route_in(campaign_id), open_steps(view, draft), as_heard(view, draft)
    back = here.to("step-back", draft.id, draft.step)
    discard = Button(_("Cancel") if draft.pc else _("Discard"), here.to("discard", draft.id))
    if draft.step == REVIEW:
        lines = list(build_lines(rulebook_of(view), draft.build))
        if implies_child(rulebook_of(view), draft.build) and not view.find(Child, draft.pc):
            lines.append(Apart(_("⚠ **Finishing marks this character as a child, for good.**")))
        change = Menu(
            _("Change something"), back.filling("to"), [Option(s, _EDITABLE[s]) for s in steps if s in _EDITABLE]
        )
        finish = Button(_("Finish"), here.to("finish", draft.id), Style.success)
        return Card(draft.name, lines, [change, [finish, discard]], COLOUR, view.cover.name, private=True)
    question = draft_question(view, draft)
    asking = controls(question, here.to("step", draft.id, draft.step), page=page, spelled_out=True)
    at = steps.index(draft.step) if draft.step in steps else 0
    buttons = list(asking.buttons)
    if (following := next_page(question, page)) is not None:
        buttons.append(Button(_("More options"), here.to("step-page", draft.id, draft.step, following)))
    if at > 0:
        buttons.append(Button(_("Back"), back.filling(f"to={steps[at - 1]}")))
    # Discarding is offered where there is least to lose, and at the review, but not beside every Back.
    if at <= 1 or draft.pc:
        buttons.append(discard)
    taken = zip(draft.build.stats, STAT_STEPS.values(), strict=False) if draft.step in STAT_STEPS else ()
    so_far = [_("**{stat}** is {score}.", stat=STAT_NAMES[stat], score=score) for stat, score in taken][
        : max(at - 1, 0)
    ]
    step = _("Step {n} of {all}", n=_count(steps[: at + 1]), all=_count(steps))
    footer = joined([draft.name, step, "" if draft.pc else _("/join brings you back here")], " · ")
    return Card(question.title, [*so_far, *asking.lines], [*asking.rows, buttons], COLOUR, footer, private=True)


def discard_question(campaign_id: int, draft: Draft) -> Card:
    """Ask whether to throw a draft away."""
    changes = _("Discard your changes to **{pc}**? This cannot be undone.", pc=draft.old_name)
    everything = _("Discard **{pc}**, and every choice so far? This cannot be undone.", pc=draft.name)
    route = route_in(campaign_id).to("discard", draft.id)
    buttons = [
        Button(_("Keep going"), route.filling("sure=no"), Style.primary),
        Button(_("Discard for good"), route.filling("sure=yes"), Style.danger),
    ]
    return Card(lines=[changes if draft.pc else everything], rows=[buttons], private=True)


def _count(steps: Sequence[str]) -> int:
    """Count steps. Setting up a Specialty is part of choosing it, so that the total never grows on the way."""
    return len([step for step in steps if step != "details"])
