"""Uploaded pictures on cards, the card that manages one, and the buttons that offer to add one."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import Button, Card, Style, notice, picture_of
from bot.cards.kit.forms import form_input
from bot.cards.kit.parts import Small
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import cut
from rules.campaign import Campaign
from rules.common.characters import Joined
from rules.common.pictures import MAX_UPLOAD, Picture, PictureChanged, may_change
from rules.common.story import Passage, passage_in
from rules.game import Subject
from rules.log import Entry
from rules.messages import _
from rules.people import Person
from rules.words import MAX_TEXT


def offers(view: Campaign, here: Route, person: Person) -> list[Button]:
    """Return the buttons that lead to someone's portrait, and to any picture that goes with it."""
    label, verb = (_("Portrait"), "picture") if view.find(Picture, person.id) else (_("Add a portrait"), "upload")
    return [Button(label, here.to(verb, person.id)), *presenter_of(view).picture_offers(view, here, person)]


def join_offers(view: Campaign, here: Route, entries: Sequence[Entry]) -> list[Button]:
    """Return the offers for a card on which a PC joins."""
    joined = entries[0].events[0] if entries else None
    pc = view.find(Person, joined.pc) if isinstance(joined, Joined) else None
    return offers(view, here, pc) if pc else []


def with_pictures(view: Campaign, card: Card, entries: Sequence[Entry]) -> Card:
    """Add to an action's card its speaker's portrait, the picture that it set, or those of the game's choosing."""
    if not entries or any(entry.adult for entry in entries):
        return card
    match entries[0].events[0]:
        case Passage(speaker=speaker) if passage_in(entries[0]):
            return replace(card, uploads=picture_of(view, speaker, thumbnail=True))
        case PictureChanged(subject=subject) if picture := view.find(Picture, subject):
            return replace(card, uploads=picture_of(view, subject)) if picture.card == entries[0].card else card
    return presenter_of(view).illustrated(view, card, [event for entry in entries for event in entry.events])


def picture_card(view: Campaign, campaign_id: int, user: str, subject: Subject) -> Card:
    """Draw a subject's picture in private, with buttons for what this reader may do to it."""
    here, picture, allowed = route_in(campaign_id), view.find(Picture, subject.id), may_change(view, user, subject)
    own = presenter_of(view).picture_controls(view, here, subject.id, missing=allowed and not picture)
    if picture:
        own.lines += [Small(picture.description)] if picture.description else []
    elif not allowed:
        own.lines.append(_("There is no picture yet."))
    elif not own.buttons:
        own.lines.append(_("There is no picture yet. Press **Upload** to add one."))
    buttons = [Button(_("Upload"), here.to("upload", subject.id), Style.primary)] if allowed else []
    if picture and (allowed or picture.by == user):
        buttons.append(Button(_("Remove"), here.to("unpicture", subject.id), Style.danger))
    card = game_card(view, subject.name, own.lines, [buttons, own.buttons], private=True)
    return replace(card, uploads=picture_of(view, subject.id))


def spoiler_question(route: Route, name: str) -> Card:
    """Ask before using a picture that was sent covered."""
    question = _(
        "That picture is marked as a spoiler, and I cannot cover it. As the picture of **{name}**, it would be in "
        "plain sight on cards, on maps and in the book. Nothing has been changed.",
        name=name,
    )
    return notice(question, Button(_("Show it uncovered"), route, Style.danger))


def upload_form(route: Route, name: str) -> discord.ui.Modal:
    """Return the form that takes a picture."""
    form = discord.ui.Modal(title=cut(_("A picture of {name}", name=name), 45), custom_id=str(route))
    formats = _("JPEG, PNG, WebP, AVIF or GIF, up to {n} MiB", n=MAX_UPLOAD // 2**20)
    form.add_item(form_input(_("Picture"), discord.ui.FileUpload(custom_id="image"), formats))
    words: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="description", required=False, max_length=MAX_TEXT
    )
    form.add_item(form_input(_("What it shows"), words, _("For anyone who cannot see it")))
    form.stop()  # A stopped form is sent but not stored. Its answer is routed by its id.
    return form
