"""Uploaded pictures on cards, the card that manages one, and the buttons that offer to add one."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, Style, Uploaded
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import bold, cut, plain, small
from rules.campaign import Campaign
from rules.common.characters import Joined
from rules.common.pictures import MAX_UPLOAD, Picture, PictureChanged, may_change, subject_of
from rules.common.story import Passage, passage_in
from rules.game import Subject
from rules.log import Entry
from rules.people import Person
from rules.values import MAX_TEXT
from rules.wastes.state import SYMBOLS, Hometown, HometownMoved, Traveller

_MOST_DRAWINGS = 3


def shown(view: Campaign, subject: int, *, thumbnail: bool = False) -> list[Uploaded]:
    """Return a subject's picture for a card, or nothing if it has none."""
    if not ((picture := view.find(Picture, subject)) and (found := subject_of(view, subject))):
        return []
    return [Uploaded(picture.image.id, picture.description or f"A picture of {found.name}.", thumbnail)]


def offers(view: Campaign, here: Route, person: Person) -> list[Button]:
    """Return the buttons that lead to someone's portrait, and to the drawing of their Hometown."""
    label, verb = ("Portrait", "picture") if view.find(Picture, person.id) else ("Add a portrait", "upload")
    buttons = [Button(label, here.to(verb, person.id))]
    if (sheet := view.find(Traveller, person.id)) and (town := sheet.hometown):
        label = "Hometown drawing" if view.find(Picture, town) else "Draw the Hometown"
        buttons.append(Button(label, here.to("picture", town)))
    return buttons


def join_offers(view: Campaign, here: Route, entries: Sequence[Entry]) -> list[Button]:
    """Return the offers for a card on which a PC joins."""
    joined = entries[0].events[0] if entries else None
    pc = view.find(Person, joined.pc) if isinstance(joined, Joined) else None
    return offers(view, here, pc) if pc else []


def with_pictures(view: Campaign, card: Card, entries: Sequence[Entry]) -> Card:
    """Add to an action's card its speaker's portrait, the picture that it set, or the Hometowns that it paid."""
    if not entries or any(entry.adult for entry in entries):
        return card
    match entries[0].events[0]:
        case Passage(speaker=speaker) if passage_in(entries[0]):
            return replace(card, uploads=shown(view, speaker, thumbnail=True))
        case PictureChanged(subject=subject) if picture := view.find(Picture, subject):
            return replace(card, uploads=shown(view, subject)) if picture.card == entries[0].card else card
    events = (event for entry in entries for event in entry.events)
    paid = dict.fromkeys(e.hometown for e in events if isinstance(e, HometownMoved) and e.cause == "paid")
    towns = [town for each in paid if (town := view.find(Hometown, each))][:_MOST_DRAWINGS]
    lines = [small(f"{bold(town.name)}: {plain(town.about)}") for town in towns if town.about]
    return replace(card, lines=[*card.lines, *lines], uploads=[each for town in towns for each in shown(view, town.id)])


def picture_card(view: Campaign, campaign_id: int, user: str, subject: Subject) -> Card:
    """Draw a subject's picture in private, with buttons for what this reader may do to it."""
    here, picture, town = route_in(campaign_id), view.find(Picture, subject.id), view.find(Hometown, subject.id)
    allowed = may_change(view, user, subject)
    lines = [f"*{plain(town.about)}*"] if town and town.about else []
    if picture:
        lines += [small(plain(picture.description))] if picture.description else []
    elif not allowed:
        lines.append("There is no picture yet.")
    elif town:
        lines.append("Draw it on an index card, take a photo, and press **Upload**. The card goes on the map.")
        lines.append(f"Until then, the map draws it as {SYMBOLS[town.symbol]}.")
    else:
        lines.append("There is no picture yet. Press **Upload** to add one.")
    buttons = [Button("Upload", here.to("upload", subject.id), Style.primary)] if allowed else []
    if picture and (allowed or picture.by == user):
        buttons.append(Button("Remove", here.to("unpicture", subject.id), Style.danger))
    symbols = SYMBOLS if town and allowed and not picture else {}
    choices = [Button(symbol.title(), here.to("symbol", subject.id, symbol)) for symbol in symbols]
    card = game_card(view, plain(subject.name), lines, [buttons, choices], private=True)
    return replace(card, uploads=shown(view, subject.id))


def upload_form(route: Route, name: str) -> discord.ui.Modal:
    """Return the form that takes a picture."""
    form = discord.ui.Modal(title=cut(f"A picture of {name}", 45), custom_id=str(route))
    formats = f"JPEG, PNG, WebP, AVIF or GIF, up to {MAX_UPLOAD // 2**20} MiB"
    form.add_item(
        discord.ui.Label(text="Picture", description=formats, component=discord.ui.FileUpload(custom_id="image"))
    )
    words: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="description", required=False, max_length=MAX_TEXT
    )
    form.add_item(discord.ui.Label(text="What it shows", description="For anyone who cannot see it", component=words))
    form.stop()  # A stopped form is sent but not stored. Its answer is routed by its id.
    return form
