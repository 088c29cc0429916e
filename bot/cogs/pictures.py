"""`/picture`, and the buttons that upload and remove one."""

import asyncio
from datetime import datetime, timedelta
from typing import IO

import discord
from discord import app_commands

from bot.cards.kit.card import notice
from bot.cards.kit.routes import route_in
from bot.cards.pictures import picture_card, spoiler_question, upload_form
from bot.chat.interactions import Interaction, filled_in, route_of, uploaded_in
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, subject_named
from bot.services import Services
from bot.store.images import Upload, add_images, sweep_images
from rules.common import pictures
from rules.game import Subject
from rules.messages import _
from rules.refusal import Refusal, Stale, require
from rules.table import Table

_SWEEP_EVERY = timedelta(days=1)
_ANY_IMAGE = {"id": "0" * 32, "width": 1, "height": 1}


class Pictures(Cog):
    """Portraits and drawings."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._swept: datetime | None = None

    @app_commands.command()
    @app_commands.describe(
        of="A PC, an NPC, a Hometown or a place",
        image="A portrait, or a photo of a drawing",
        description="What it shows, for anyone who cannot see it",
    )
    @app_commands.autocomplete(of=pickers.picker()(lambda seat, _: pictures.subjects(seat.view)))
    async def picture(
        self,
        interaction: Interaction,
        of: Typed,
        image: discord.Attachment | None = None,
        description: Typed | None = None,
    ) -> None:
        """Set the picture of someone or somewhere, or show the one it has."""
        seat = await self.gate.look(interaction)
        subject = subject_named(seat, of)
        if image:
            await self._upload(interaction, subject, image, description or "")
        elif description:
            await self.play(interaction, lambda table: pictures.describe_picture(table, subject, description))
        else:
            await self.show_picture(interaction, subject)

    @pressed("picture")
    async def show_picture(self, interaction: Interaction, subject: int) -> None:
        seat = await self.gate.look(interaction)
        if (found := pictures.subject_of(seat.view, subject)) is None:
            raise Stale(_("That is no longer there."))
        await show(interaction, picture_card(seat.view, seat.listing.id, seat.actor.user, found))

    @pressed("upload")
    async def upload(self, interaction: Interaction, subject: int) -> None:
        route, filled = route_of(interaction), filled_in(interaction)
        assert route is not None
        _seat, table = await self.gate.dry_run(interaction)
        name = _check_upload(table, subject, "").name
        if filled is None:
            await self.services.forms.open(interaction, upload_form(route.filling(str(interaction.id)), name))
            return
        files = uploaded_in(interaction)
        require(files, _("No picture came with that form. Attach one."))
        await self._upload(interaction, subject, files[0], "".join(filled.get("description", ())))

    @pressed("unpicture")
    async def remove(self, interaction: Interaction, subject: int) -> None:
        await self.play(interaction, lambda table: pictures.remove_picture(table, subject))

    @pressed("uncover")
    async def uncover(self, interaction: Interaction, subject: int, asked: int) -> None:
        held = self.services.forms.spoilers.pop((interaction.user.id, asked), None)
        if held is None:
            raise Refusal(
                _("That question has been answered, or is too old. If the picture is not there, send it again.")
            )
        await self._upload(interaction, subject, *held, uncovered=True)

    async def _upload(
        self,
        interaction: Interaction,
        subject: int,
        file: discord.Attachment,
        description: str,
        *,
        uncovered: bool = False,
    ) -> None:
        seat, table = await self.gate.dry_run(interaction)
        name, jobs = _check_upload(table, subject, description).name, self.services.jobs
        pictures.require_small_enough(file.size)
        if file.is_spoiler() and not uncovered:
            self.services.forms.spoilers[interaction.user.id, interaction.id] = file, description
            await say(
                interaction, spoiler_question(route_in(seat.listing.id).to("uncover", subject, interaction.id), name)
            )
            return
        async with (
            jobs.begin(interaction, _("Taking the picture in")) as job,
            jobs.downloaded(file) as content,
            job.turn(short=True),
        ):
            image, jpeg = await asyncio.to_thread(_shrunk, content)
        upload = Upload({image.id: jpeg}, self.services.quota)
        # Saved under the campaign's lock, so that no sweep takes the image before its record is there.
        played = await self.gate.act_on_log(
            interaction,
            lambda _outcome: add_images(self.store.database, seat.listing, upload),
            lambda table, _answers: pictures.set_picture(table, subject, image, description),
        )
        if entries := played.outcome.entries:
            await self.narrator.post_card(interaction, played.seat, entries[0].card)
            await self.narrator.refresh(played, besides=set())
        else:
            await say(interaction, notice(_("That is the picture already.")))

    async def do_chores(self, now: datetime) -> None:
        if self._swept is None or now - self._swept >= _SWEEP_EVERY:
            await sweep_images(self.store.database, self.store.locked)
            self._swept = now


def _check_upload(table: Table, subject: int, description: str) -> Subject:
    """Refuse whatever the rule would, before anything is uploaded or downloaded."""
    pictures.set_picture(table, subject, pictures.Image.model_validate(_ANY_IMAGE), description)
    table.outcome()
    return pictures.act_for_subject(table, subject)


def _shrunk(upload: IO[bytes]) -> tuple[pictures.Image, bytes]:
    """Its first call loads Pillow."""
    from bot.maps.uploads import shrink

    return shrink(upload)
