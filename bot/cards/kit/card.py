"""A card, and how it becomes a message that is inside Discord's limits."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import discord

from bot.cards.kit.paging import pages, written
from bot.cards.kit.parts import Heading, Inline, Part, Within, bold
from bot.cards.kit.routes import Route
from bot.cards.kit.text import cut, mention
from bot.cards.kit.writers import MARKDOWN, Markdown, bare
from bot.language import current, said
from rules.campaign import Campaign
from rules.common.pictures import Picture, subject_of
from rules.messages import Message, Wording, _, joined
from rules.questions import MAX_OPTIONS, Option

Style = discord.ButtonStyle

GREY = 0x99AAB5
"""The colour of a card that belongs to neither game."""
MAX_ROWS = ROW_WIDTH = 5


@dataclass(frozen=True, slots=True)
class Button:
    """A button."""

    label: Inline
    route: Route
    style: Style = Style.secondary


@dataclass(frozen=True, slots=True)
class Menu:
    """A drop-down list, which takes a whole row."""

    placeholder: Wording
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
    """One message: a single column of lines, with controls under it."""

    title: Inline = ""
    lines: Sequence[Part] = ()
    rows: Sequence[Row] = ()
    colour: int | None = None
    """Without a colour, the card is a plain message and not an embed."""
    footer: Inline = ""
    private: bool = False
    pings: Sequence[str] = ()
    files: Sequence[Attachment] = ()
    kept_pictures: Sequence[str] = ()
    """Pictures that the message has already. An edit keeps files, but shows only those that it points to."""
    in_full: Route | None = None
    """Where to read all of a card that is edited as play goes on, and so cannot run on into a second message."""
    uploads: Sequence[Uploaded] = ()
    writer: Markdown = MARKDOWN
    addressed: bool = False
    """Whether its lines mention those whom it pings, who so need no place at the top."""

    def fingerprint(self) -> int:
        """Return a number that changes with what the card shows."""
        rows = (repr(row) if isinstance(row, Menu) else tuple(row) for row in self.rows)
        return hash((current().code, self.title, self.footer, *self.lines, *self.uploads, *self.files, *rows))

    def as_message(self, may: discord.Permissions | None = None) -> dict[str, Any]:
        """Return the arguments that send this card. It does without whatever the bot may not do in the channel."""
        files = self.files if may is None or may.attach_files else ()
        pings = "" if self.addressed else joined(map(mention, self.pings))
        if self.colour is None or not (may is None or may.embed_links):
            top = filter(None, (pings, self.title and bold(self.title)))
            message: dict[str, Any] = {"content": written([*top, *self.lines], 2000, self.writer)}
        else:
            embeds = self._embeds([each.name for each in files if each.is_picture and not each.thumbnail])
            for each in (each for each in files if each.thumbnail):
                thumbnail = {"url": f"attachment://{each.name}", "description": each.alt}
                embeds[0] = discord.Embed.from_dict({**embeds[0].to_dict(), "thumbnail": thumbnail})
            message = {"content": self.writer.inline(pings) or None, "embeds": embeds}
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

    def _embeds(self, pictures: Sequence[str]) -> list[discord.Embed]:
        alts = {each.name: each.alt for each in self.files}
        first = discord.Embed(
            title=self.writer.line(Within(bare(self.title), 256)) or None,
            description=written(self.lines, 4096, self.writer),
            colour=self.colour,
        )
        embeds = [first.set_footer(text=cut(bare(self.footer), 300) or None)]
        for nth, name in enumerate(pictures):
            if nth > 0:  # An embed shows one picture.
                embeds.append(discord.Embed(colour=self.colour))
            # An embed's picture does not take its file's alt text, and `set_image` cannot give it any.
            alt = alts.get(name) or f"{bare(self.title)}: {Path(name).stem}"
            image = {"url": f"attachment://{name}", "description": alt}
            embeds[-1] = discord.Embed.from_dict({**embeds[-1].to_dict(), "image": image})
        return embeds


def select_options(options: Sequence[Option], chosen: Iterable[str] = ()) -> list[discord.SelectOption]:
    """Return the first options that a menu can hold. A long label runs on into the description."""
    made = []
    for option in options[:MAX_OPTIONS]:
        label, whole = cut(option.label, 100), cut(option.label, 200)
        note = option.note if label == whole else f"…{whole[len(label) - 1 :]}"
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
            limits["required"] = row.least > 0  # Discord refuses a required menu that may be left empty.
            view.add_item(
                discord.ui.Select(
                    custom_id=str(row.route), placeholder=cut(row.placeholder, 150), options=options, row=nth, **limits
                )
            )
        else:
            for each in row:
                view.add_item(
                    discord.ui.Button(
                        label=cut(bare(each.label), 80), custom_id=str(each.route), style=each.style, row=nth
                    )
                )
    view.stop()  # A stopped view is sent but not stored. Presses are routed by their ids.
    return view


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    """Return buttons in as many rows as they need."""
    return list(discord.utils.as_chunks(buttons, ROW_WIDTH))


def either_or(labels: tuple[Message, Message], route: Callable[[bool], Route], *, now: bool) -> list[Button]:
    """Return the buttons that turn something off and on. The one that holds `now` is lit."""
    return [
        Button(label, route(value), Style.primary if value == now else Style.secondary)
        for value, label in zip((False, True), labels, strict=True)
    ]


def notice(text: Inline, *buttons: Button) -> Card:
    """Return a short private message."""
    return Card(lines=[text], rows=[buttons], private=True)


def paged(card: Card, page: int, turn: Callable[[int], Route], *, first: int = 0) -> Card:
    """Return one page of a long card, with buttons to the pages on either side. The `first` may be shorter."""
    everything = pages(card.lines, first=first, writer=card.writer)
    if len(everything) == 1:
        return card
    page = min(max(page, 0), len(everything) - 1)
    sides = [
        Button(label, turn(to))
        for label, to in ((_("Previous"), page - 1), (_("Next"), page + 1))
        if 0 <= to < len(everything)
    ]
    footer = joined([card.footer, _("Page {n} of {all}", n=page + 1, all=len(everything))], " · ")
    lines = everything[page]
    headings = [line for earlier in everything[:page] for line in earlier if isinstance(line, Heading)]
    if headings and not isinstance(lines[0], Heading):
        lines = [_("**{heading}** (continued)", heading=headings[-1].content), *lines]
    return replace(card, lines=lines, rows=[sides, *card.rows], footer=footer)


def picture_of(view: Campaign, subject: int, *, thumbnail: bool = False) -> list[Uploaded]:
    """Return a subject's picture for a card, or nothing if it has none."""
    if not ((picture := view.find(Picture, subject)) and (found := subject_of(view, subject))):
        return []
    alt = picture.description or said(_("A picture of {name}.", name=found.name))
    return [Uploaded(picture.image.id, alt, thumbnail)]
