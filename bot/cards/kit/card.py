"""A card, and how it becomes a message that is inside Discord's limits."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

import discord

from bot.cards.kit.routes import Route
from bot.cards.kit.text import cut, fit, is_heading, mention, pages, plain, unmarked
from rules.questions import MAX_OPTIONS, Option

Style = discord.ButtonStyle

GREY = 0x99AAB5
"""The colour of a card that belongs to neither game."""
MAX_ROWS = ROW_WIDTH = 5


@dataclass(frozen=True, slots=True)
class Button:
    """A button. Its label is shown as it is, with no markup."""

    label: str
    route: Route
    style: Style = Style.secondary


@dataclass(frozen=True, slots=True)
class Menu:
    """A drop-down list, which takes a whole row."""

    placeholder: str
    route: Route
    options: Sequence[Option]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file that goes with a card. A picture is shown in the embed."""

    name: str
    content: bytes
    alt: str = ""
    """A picture's alt text, which comes already cut to fit."""
    thumbnail: bool = False
    """Whether it is shown small, beside the text."""

    @property
    def is_picture(self) -> bool:
        return self.name.endswith((".png", ".gif", ".jpg"))


@dataclass(frozen=True, slots=True)
class Uploaded:
    """An uploaded picture that a card shows. Its bytes are fetched as the card is sent."""

    image: str
    alt: str
    thumbnail: bool = False


Row = Sequence[Button] | Menu


@dataclass(frozen=True, slots=True)
class Card:
    """One message: a single column of Markdown lines, with controls under it. Users' text comes already escaped."""

    title: str = ""
    lines: Sequence[str] = ()
    rows: Sequence[Row] = ()
    colour: int | None = None
    """Without a colour, the card is a plain message and not an embed."""
    footer: str = ""
    private: bool = False
    pings: Sequence[str] = ()
    files: Sequence[Attachment] = ()
    kept_pictures: Sequence[str] = ()
    """Pictures that the message has already. An edit keeps files, but shows only those that it points to."""
    in_full: Route | None = None
    """Where to read all of a card that is edited as play goes on, and so cannot run on into a second message."""
    uploads: Sequence[Uploaded] = ()

    def as_message(self, may: discord.Permissions | None = None) -> dict[str, Any]:
        """Return the arguments that send this card. It does without whatever the bot may not do in the channel."""
        files = self.files if may is None or may.attach_files else ()
        pings = " ".join(each for each in map(mention, self.pings) if not self._addresses(each))
        if self.colour is None or not (may is None or may.embed_links):
            top = filter(None, (pings, f"**{self.title}**" if self.title else ""))
            message: dict[str, Any] = {"content": fit([*top, *self.lines], 2000)}
        else:
            embeds = self._embeds([each.name for each in files if each.is_picture and not each.thumbnail])
            for each in (each for each in files if each.thumbnail):
                thumbnail = {"url": f"attachment://{each.name}", "description": each.alt}
                embeds[0] = discord.Embed.from_dict({**embeds[0].to_dict(), "thumbnail": thumbnail})
            message = {"content": pings or None, "embeds": embeds}
        if self.pings:
            message["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user) for user in self.pings])
        if any(self.rows):
            message["view"] = _view(self.rows)
        if files:
            message["files"] = [discord.File(io.BytesIO(f.content), f.name, description=f.alt or None) for f in files]
        return message

    def as_edit(self, may: discord.Permissions | None = None) -> dict[str, Any]:
        """Return the arguments that turn a message into this card. Old files go, unless it has `kept_pictures`."""
        edit: dict[str, Any] = {"embeds": [], "view": None} | self.as_message(may)
        if files := edit.pop("files", None):
            edit["attachments"] = files
        elif not self.kept_pictures:
            edit["attachments"] = []
        elif edit["embeds"]:
            edit["embeds"] = self._embeds(self.kept_pictures)
        return edit

    def _addresses(self, user: str) -> bool:
        """Whether a line of a plain message begins with this mention, which so needs no place at the top."""
        return self.colour is None and any(user in takewhile(_is_mention, line.split()) for line in self.lines)

    def _embeds(self, pictures: Sequence[str]) -> list[discord.Embed]:
        alts = {each.name: each.alt for each in self.files}
        first = discord.Embed(
            title=cut(unmarked(self.title), 256) or None, description=fit(self.lines, 4096), colour=self.colour
        )
        embeds = [first.set_footer(text=cut(self.footer, 300) or None)]
        for nth, name in enumerate(pictures):
            if nth > 0:  # An embed shows one picture.
                embeds.append(discord.Embed(colour=self.colour))
            # An embed's picture does not take its file's alt text, and `set_image` cannot give it any.
            image = {"url": f"attachment://{name}", "description": alts.get(name) or f"{self.title}: {Path(name).stem}"}
            embeds[-1] = discord.Embed.from_dict({**embeds[-1].to_dict(), "image": image})
        return embeds


def _is_mention(word: str) -> bool:
    return word.startswith("<@")


def select_options(options: Sequence[Option], chosen: Iterable[str] = ()) -> list[discord.SelectOption]:
    """Return the first options that a menu can hold. A long label runs on into the description."""
    made = []
    for option in options[:MAX_OPTIONS]:
        label = cut(option.label, 100)
        note = option.note if label == option.label else f"…{option.label[len(label) - 1 :]}"
        made.append(
            discord.SelectOption(
                label=label, value=option.value, description=cut(note, 100) or None, default=option.value in chosen
            )
        )
    return made


def _view(rows: Sequence[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for nth, row in enumerate(filter(None, rows)):
        if isinstance(row, Menu):
            options = select_options(row.options)
            limits: dict[str, Any] = {"min_values": row.least, "max_values": min(row.most, len(options))}
            view.add_item(
                discord.ui.Select(
                    custom_id=str(row.route), placeholder=cut(row.placeholder, 150), options=options, row=nth, **limits
                )
            )
        else:
            for each in row:
                view.add_item(
                    discord.ui.Button(label=cut(each.label, 80), custom_id=str(each.route), style=each.style, row=nth)
                )
    view.stop()  # A stopped view is sent but not stored. Presses are routed by their ids.
    return view


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    """Return buttons in as many rows as they need."""
    return list(discord.utils.as_chunks(buttons, ROW_WIDTH))


def notice(text: str, *buttons: Button) -> Card:
    """Return a short private message of plain text."""
    return Card(lines=[plain(text)], rows=[buttons], private=True)


def paged(card: Card, page: int, turn: Callable[[int], Route], *, first: int | None = None) -> Card:
    """Return one page of a long card, with buttons to the pages on either side. The `first` may be shorter."""
    everything = pages(card.lines, first=first)
    if len(everything) == 1:
        return card
    page = min(max(page, 0), len(everything) - 1)
    sides = [
        Button(label, turn(to))
        for label, to in (("Previous", page - 1), ("Next", page + 1))
        if 0 <= to < len(everything)
    ]
    number = f"Page {page + 1} of {len(everything)}"
    footer = f"{card.footer} · {number}" if card.footer else number
    lines = everything[page]
    headings = [line for earlier in everything[:page] for line in earlier if is_heading(line)]
    if headings and not is_heading(lines[0]):
        lines = [f"{headings[-1]} (continued)", *lines]
    return replace(card, lines=lines, rows=[sides, *card.rows], footer=footer)
