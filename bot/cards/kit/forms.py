"""A `Question` as Discord shows it: on the card itself when it is a single choice, and otherwise as a form."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.cards.kit.card import ROW_WIDTH, Button, Menu, Row, Style, select_options
from bot.cards.kit.parts import Bullet, Part, bold, labelled, together
from bot.cards.kit.routes import Route
from bot.cards.kit.text import cut, width
from bot.cards.kit.writers import MARKDOWN
from bot.language import said
from rules.messages import Wording, _
from rules.questions import MAX_OPTIONS, OWN, Blank, Choice, Filled, Question
from rules.words import MAX_TEXT

OWN_WORDS = _("Write my own")
FOR_THE_TABLE = _("The whole table will see this, outside this thread.")
FORM_INPUTS = 5


@dataclass
class Controls:
    """What a question adds to a card."""

    lines: list[Part] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    """These may share a row with the card's other buttons."""


def only_choice(question: Question) -> Choice | None:
    """Return the question's choice, if that is all that it asks."""
    match question.parts:
        case (Choice() as choice,) if choice.options:
            return choice
    return None


def next_page(question: Question, page: int) -> int | None:
    """Return the page of options after this one, going round, or None if one menu holds them all."""
    if not (choice := only_choice(question)) or len(choice.options) <= MAX_OPTIONS:
        return None
    return page + 1 if (page + 1) * MAX_OPTIONS < len(choice.options) else 0


def controls(
    question: Question, route: Route, *, page: int = 0, spelled_out: bool = False, alone: bool = True
) -> Controls:
    """Return the lines and controls that ask a question.

    With `spelled_out`, options' notes are written on the card. Unless the question is `alone` there, its options go in
    a menu under its title, since loose buttons would not say which question they answer.
    """
    made, choice = Controls([question.text] if question.text else []), only_choice(question)
    room = 1500 if spelled_out else 400
    made.lines += [Bullet(cut(note, room // len(question.notes))) for note in question.notes]
    if choice is None:
        made.buttons.append(Button(question.title, route, Style.primary))
        if all(isinstance(part, Choice) and not part.least for part in question.parts):
            made.buttons.append(Button(_("None"), route.filling("=")))
        return made
    if choice.words_first:
        made.buttons.append(Button(choice.label, route, Style.primary))
        made.buttons += [Button(o.label, route.filling(f"{choice.key}={o.value}")) for o in choice.options]
        return made
    options = choice.options[page * MAX_OPTIONS :][:MAX_OPTIONS] or choice.options[:MAX_OPTIONS]
    if spelled_out and any(option.note for option in options):
        made.lines += [Bullet(labelled(bold(each.label), cut(each.note, 2400 // len(options)))) for each in options]
    elif any(width(said(option.label)) > 100 for option in options):
        made.lines += [Bullet(cut(option.label, 3000 // len(options))) for option in options]
    brief = all(len(said(option.label)) <= 30 and (spelled_out or not option.note) for option in options)
    if alone and choice.most == 1 and brief and len(options) <= ROW_WIDTH:
        made.rows.append([Button(o.label, route.filling(f"{choice.key}={o.value}"), Style.primary) for o in options])
    else:
        made.rows.append(Menu(question.title, route.filling(choice.key), options, choice.least, choice.most))
    if choice.own_words:
        made.buttons.append(Button(OWN_WORDS, route))
    return made


def modal(
    route: Route, question: Question, earlier: Filled | None = None, *, in_private: bool = False
) -> discord.ui.Modal:
    """Return a question as a form, holding its current values or what was written at an earlier try."""
    form = discord.ui.Modal(title=cut(question.title, 45), custom_id=str(route))
    inputs: list[discord.ui.Label[discord.ui.Modal]] = []
    for part in question.parts:
        inputs += _inputs(part, earlier)
        writes = isinstance(part, Blank) or part.own_words
        if in_private and writes and (question.public or getattr(part, "public", False)):
            inputs[-1].description = cut(FOR_THE_TABLE, 100)
    notes = [Bullet(cut(note, 1500 // len(question.notes))) for note in question.notes]
    preface: list[Part] = [question.text, *notes]
    if len(said(question.title)) > 45:
        preface.insert(0, bold(question.title))
    if any(preface) and len(inputs) < FORM_INPUTS:
        form.add_item(discord.ui.TextDisplay(MARKDOWN.line(together(*preface))))
    for label in inputs:
        form.add_item(label)
    form.stop()  # A stopped form is sent but not stored. Its answer is routed by its id.
    return form


def form_input(label: Wording, control: discord.ui.Item[Any], note: Wording = "") -> discord.ui.Label[discord.ui.Modal]:
    """Return a control under its label."""
    return discord.ui.Label(text=cut(label, 45), description=cut(note, 100) or None, component=control)


def _inputs(part: Choice | Blank, earlier: Filled | None) -> Iterator[discord.ui.Label[discord.ui.Modal]]:
    if isinstance(part, Blank):
        yield _box(part, earlier)
        return
    if part.words_first:
        yield _box(Blank(part.key + OWN, part.label), earlier)
        return
    options = select_options(part.options, part.chosen if earlier is None else earlier.get(part.key, ()))
    least = 0 if part.own_words else part.least
    menu: discord.ui.Select[discord.ui.Modal] = discord.ui.Select(
        custom_id=part.key,
        options=options,
        min_values=least,
        max_values=min(part.most, len(options)),
        required=least > 0,
    )
    yield form_input(part.label, menu)
    if part.own_words:
        hint = _("One a line, in place of picks above") if part.most > 1 else _("In place of a pick above")
        most, written = (MAX_TEXT + 2) * part.most, "\n".join(map(said, part.written))
        yield _box(Blank(part.key + OWN, part.own_label, False, most, written, hint), earlier)


def _box(blank: Blank, earlier: Filled | None) -> discord.ui.Label[discord.ui.Modal]:
    value = said(blank.value) if earlier is None else "".join(earlier.get(blank.key, ()))
    is_long = blank.prose or blank.most > MAX_TEXT or len(value) > 60
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=blank.key,
        style=discord.TextStyle.paragraph if is_long else discord.TextStyle.short,
        placeholder=cut(blank.hint, 100) or None,
        default=value[: blank.most] or None,
        required=blank.required,
        max_length=blank.most,
    )
    return form_input(blank.label, box)
