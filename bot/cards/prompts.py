"""Prompts as players meet them: on the card that made them, or one by one in private."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, Style, in_rows, notice
from bot.cards.kit.forms import OWN_WORDS, Controls, controls, next_page, only_choice
from bot.cards.kit.parts import Apart, Heading, Mention
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import who
from bot.cards.passages import answer_buttons, reply_button
from bot.language import said
from rules.campaign import Campaign
from rules.common.answers import OpenQuestion
from rules.common.prompts import Prompt, waiting
from rules.common.turns import THE_GM, Turn
from rules.messages import Wording, _, joined
from rules.people import Person, pcs_of
from rules.table import Actor
from rules.words import WITHHELD

ON_THE_CARD = 3
"""With more prompts than this, a card has one button that leads to them."""


def asked(view: Campaign, prompt: Prompt) -> Wording:
    """Return whom a prompt waits for: a PC's name, or the GM."""
    person = view.get(Person, prompt.answerer())
    return _("The GM") if prompt.for_gm or person.npc else person.name


def prompt_controls(view: Campaign, here: Route, prompts: Sequence[Prompt], *, rows: int) -> Controls:
    """Return what a card adds for the prompts that it made, in so many rows and one of buttons."""
    prompts = [each for each in prompts if each.awaited_from(view) or not (each.gathered or each.optional)]
    counts = Counter(asked(view, prompt) for prompt in prompts)
    questions = [prompt.question(view) for prompt in prompts[: ON_THE_CARD + 1]]
    too_long = any(next_page(each, 0) for each in questions)
    withheld = any(
        said(WITHHELD) in said(o.label) for choice in map(only_choice, questions) if choice for o in choice.options
    )
    if len(prompts) > min(ON_THE_CARD, rows) or len(counts) > 1 or too_long or withheld:
        people = joined((_("{pc} ({n})", pc=name, n=count) for name, count in counts.items()), ", ")
        return Controls([Apart(_("**To answer, when you like:** {people}", people=people))], [], [answer_mine(here)])
    # Two prompts may each offer to take the player's own words, and their buttons must be told apart.
    twins = len([choice for choice in map(only_choice, questions) if choice and choice.own_words]) > 1
    made = Controls()
    for prompt, question in zip(prompts, questions, strict=True):
        each = controls(question, here.to("answer", prompt.id), alone=len(prompts) == 1)
        made.lines += [Heading(joined([asked(view, prompt), question.title], " · ")), *each.lines]
        made.rows += each.rows
        own = _("My own words: {title}", title=question.title)
        made.buttons += [replace(b, label=own) if twins and b.label == OWN_WORDS else b for b in each.buttons]
    return made


def answer_mine(here: Route) -> Button:
    """Return the button that shows each presser their own prompts."""
    return Button(_("Answer mine"), here.to("desk", 0, 0, 0), Style.primary)


def prompts_for(view: Campaign, actor: Actor, pc: int = 0) -> list[Prompt]:
    """Return the prompts that wait for a user or, given a PC, that PC's."""
    found = [each for each in waiting(view) if actor.age_restricted or not each.adult]
    if pc:
        return [each for each in found if each.answerer() == pc and not each.for_gm]
    return [each for each in found if each.waits_for(view, actor.user)]


def _open_question(view: Campaign, here: Route, question: OpenQuestion) -> Controls:
    """Say whose move asks it. Words that are kept in a private thread cannot be answered by someone outside."""
    asker, (write, aloud) = who(view, question.pc), answer_buttons(here, question.card)
    if question.text == WITHHELD:
        advice = _("Answer it there. If you cannot open that thread, ask {pc}’s player to add you.", pc=asker)
        return Controls([joined([_("From {pc}’s move in a private thread.", pc=asker), advice])], [], [aloud])
    return Controls([_("From {pc}’s move.", pc=asker)], [], [write, aloud])


def turn_controls(view: Campaign, here: Route, turn: Turn, actor: Actor) -> Controls:
    """Say that it is someone's turn. It is taken where it was handed on."""
    give_up = Button(_("Pass"), here.to("pass", turn.card))
    if turn.channel != actor.channel:
        return Controls(
            [_("**It is your turn**, in {channel}.", channel=Mention("channel", turn.channel))], [], [give_up]
        )
    return Controls([_("**It is your turn.**")], [], [reply_button(here, "" if turn.to_gm else THE_GM), give_up])


def desk_card(view: Campaign, campaign_id: int, actor: Actor, pc: int = 0, at: int = 0, page: int = 0) -> Card:
    """Draw, in private, the first of someone's prompts whose id is `at` or later."""
    if not (prompts := prompts_for(view, actor, pc)):
        return notice(_("Nothing is waiting for you here. /help says what you can do next."))
    nth = next((nth for nth, prompt in enumerate(prompts) if prompt.id >= at), 0)
    prompt, here = prompts[nth], route_in(campaign_id)
    question = prompt.question(view)
    if isinstance(prompt, OpenQuestion):
        asking = _open_question(view, here, prompt)
    elif isinstance(prompt, Turn):
        asking = turn_controls(view, here, prompt, actor)
    else:
        asking = controls(question, here.to("answer", prompt.id), page=page, spelled_out=True)
    if (following := next_page(question, page)) is not None:
        asking.buttons.append(Button(_("More options"), here.to("desk", pc, prompt.id, following)))
    if len(prompts) > 1:
        asking.buttons.append(Button(_("Later"), here.to("desk", pc, prompt.id + 1, 0)))
    whose = _("For {pc}.", pc=who(view, prompt.pc))
    obvious = [each.id for each in pcs_of(view, actor.user)] == [prompt.answerer()] and asking.lines
    lines = asking.lines if obvious or isinstance(prompt, OpenQuestion) else [whose, *asking.lines]
    card = game_card(view, question.title, lines, [*asking.rows, *in_rows(asking.buttons)], private=True)
    return replace(card, footer=joined([card.footer, _("{n} of {all} waiting", n=nth + 1, all=len(prompts))], " · "))
