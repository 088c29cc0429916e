"""`/say`, `/scene` and Keep in the story, and the buttons that read, revise and share what they wrote."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.cards.kit.card import Button, notice
from bot.cards.kit.routes import Route, route_in
from bot.cards.passages import (
    EDIT_OR_REMOVE,
    already_kept_card,
    for_a_newcomer,
    kept_card,
    say_form,
    voices,
    whole_passages_card,
)
from bot.chat.interactions import Interaction
from bot.chat.mentions import with_names
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed
from bot.gate import Seat
from bot.replies.copies import Copy
from bot.services import Services
from bot.store.history import History
from rules.common import revising, story
from rules.common.npcs import NEW_NPC
from rules.common.turns import pass_turn, taker_named, takers
from rules.common.using_sparks import new_scene
from rules.log import Entry
from rules.messages import Message, _
from rules.names import Named
from rules.questions import Edit, Filled, Question
from rules.refusal import Refusal, require
from rules.secrets import for_players, readable
from rules.settings import settings_of
from rules.table import Table
from rules.typed import clean_prose

if TYPE_CHECKING:
    Long = str
else:
    Long = app_commands.Range[str, 1, 6000]


@pickers.picker()
def _voices(seat: Seat, _: Any) -> Sequence[Named]:
    found = voices(seat.public, seat.actor.user)
    return [each for each in found if each is not story.NARRATOR or settings_of(seat.whole).no_gm]


@pickers.picker()
def _takers(seat: Seat, options: Any) -> Sequence[Named]:
    return takers(seat.public, 0 if getattr(options, "as") else story.own_voice(seat.public, seat.actor.user))


class Story(Cog):
    """Writing the story."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._edited: TTLCache[tuple[int, int, int], str] = services.memory.cache(200, 900)
        """A kept message's new words, until Update is pressed. Discord gives them only to the menu itself."""

    async def cog_load(self) -> None:
        self.client.tree.add_command(app_commands.ContextMenu(name="Keep in the story", callback=self.keep))

    @app_commands.command(name="say")
    @app_commands.rename(as_="as")
    @app_commands.describe(
        text="What you say or do; leave out for a form that takes paragraphs",
        as_="Another of your PCs or, for a GM, anyone; a GM who leaves it out narrates",
        to="Hand the turn to a PC, to the GM or to everyone",
    )
    @app_commands.autocomplete(as_=_voices, to=_takers)
    async def speak(
        self, interaction: Interaction, text: Long | None = None, as_: Typed | None = None, to: Typed = ""
    ) -> None:
        """Speak or narrate, and keep it in the story."""
        new = as_.removeprefix(NEW_NPC) if as_ and as_.startswith(NEW_NPC) else ""
        if text and new:
            await self.play(interaction, lambda table: story.add_and_say(table, new, text, to))
        elif text:
            await self.play(interaction, lambda table: story.say(table, story.speaker_for(table, as_), text, to))
        else:
            seat, table = await self.gate.dry_run(interaction)
            story.require_voice(table, speaker := 0 if new else story.speaker_for(table, as_))
            taker = to and taker_named(seat.public, speaker, to)
            form = say_form(seat.public, seat.actor.user, speaker, taker)
            here = route_in(seat.listing.id)
            await self.ask(
                interaction,
                *((here.to("say-new"), for_a_newcomer(form, new)) if new else (here.to("say", speaker), form)),
            )

    @pressed("say-new")
    async def add_and_speak(self, interaction: Interaction) -> None:
        def form(table: Table) -> Question:
            story.require_voice(table, 0)
            return for_a_newcomer(say_form(for_players(table), table.actor.user, 0), "")

        def rule(table: Table, filled: Filled) -> None:
            story.add_and_say(table, "".join(filled.get("name", ())), *_passage_in(filled))

        await self.ask_or_play(interaction, ("say-new",), form, rule)

    @pressed("say")
    async def speak_by_form(self, interaction: Interaction, speaker: int) -> None:
        await self._speak_by_form(interaction, speaker, "")

    @pressed("speak")
    async def reply(self, interaction: Interaction, back_to: str) -> None:
        seat = await self.gate.look(interaction)
        await self._speak_by_form(interaction, story.own_voice(seat.whole, seat.actor.user), back_to)

    async def _speak_by_form(self, interaction: Interaction, speaker: int, to: str) -> None:
        def form(table: Table) -> Question:
            story.require_voice(table, speaker)
            return say_form(for_players(table), table.actor.user, speaker, to)

        def rule(table: Table, filled: Filled) -> None:
            picked = "".join(filled.get("as", ()))
            story.say(table, int(picked) if picked.isdecimal() else speaker, *_passage_in(filled))

        await self.ask_or_play(interaction, ("say", speaker), form, rule)

    @pressed("pass")
    async def give_up_turn(self, interaction: Interaction, card: int) -> None:
        await self.play(interaction, lambda table: pass_turn(table, card))

    @pressed("scene")
    async def scene_by_form(self, interaction: Interaction) -> None:
        def edit(table: Table) -> Edit:
            table.require_member()
            return new_scene()

        await self.ask_or_edit(interaction, ("scene",), edit)

    @app_commands.command()
    @app_commands.describe(title="What to call it", about="Where and when it is, or who is there")
    async def scene(self, interaction: Interaction, title: Typed, about: Typed = "") -> None:
        """Open a scene in this channel or thread."""
        await self.play(interaction, lambda table: story.open_scene(table, title, about))

    async def keep(self, interaction: Interaction, target: discord.Message) -> None:
        """Add a message to the story or, if it is there, offer to change it."""
        seat, table = await self.gate.dry_run(interaction, linked=True)
        history = self.store.history(seat.listing)
        if target.author == self.client.user:
            await self._offer_to_revise(interaction, seat, table, target)
            return
        message = await _as_message(interaction, target)
        story.require_right_to_keep(table, message)
        if kept := await history.keeping(message.id):
            words = revising.removable(table, kept)[0].words
            self._edited[interaction.user.id, seat.listing.id, kept[0].card] = message.text
            changed = clean_prose(message.text, _("That message"), required=False) not in ("", words)
            own = words.stamp.by == seat.actor.user
            await say(interaction, already_kept_card(seat.listing.id, kept[0].card, changed=changed and own))
            return
        require(message.text.strip(), _why_empty(target))

        async def read(log: History) -> int:
            require(not await log.keeping(message.id), _("That is in the story already."))
            return await log.session_at(message.at)

        played = await self.gate.act_on_log(interaction, read, lambda table, at: story.keep(table, message, at))
        entry, has_files = played.outcome.entries[0], bool(target.attachments or target.stickers)
        doubts = story.could_have_posted(seat.public, cast("story.Kept", entry.events[0]))
        await say(interaction, kept_card(seat.listing.id, entry.card, doubts, has_files=has_files))

    @pressed("posted-by")
    async def say_whose(self, interaction: Interaction, card: int, speaker: int) -> None:
        rule = partial(story.attribute, speaker=speaker)
        await self.narrator.tell(
            interaction, await self.gate.act_on_log(interaction, lambda log: log.of_card(card), rule)
        )

    async def _offer_to_revise(self, interaction: Interaction, seat: Seat, table: Table, own: discord.Message) -> None:
        controls = (each for row in own.components for each in getattr(row, "children", ()))
        routes = (Route.parse(getattr(each, "custom_id", None) or "") for each in controls)
        route = next((each for each in routes if each and each.card), None)
        if route is None or route.campaign != seat.listing.id:
            raise Refusal(_("That is one of my own cards. What it tells of is in the story already."))
        revising.removable(table, await self.store.history(seat.listing).of_card(route.card))
        await self.narrator.copies.add(seat, route.card, Copy.at(interaction, own.id), notice(""))
        revise = Button(EDIT_OR_REMOVE, route_in(seat.listing.id).to("revise", route.card))
        await say(interaction, notice(_("That is in the story already."), revise))

    @pressed("kept")
    async def change_kept(self, interaction: Interaction, card: int, update: bool) -> None:
        key = interaction.user.id, (await self.gate.find(interaction)).id, card

        def rule(table: Table, entries: list[Entry]) -> None:
            found = revising.removable(table, entries)[0]
            if update:
                require(key in self._edited, _("I no longer have its new words. Use Keep in the story on it again."))
                revising.edit(table, entries, [(found, self._edited[key])])
            else:
                revising.remove(table, [found])

        played = await self.gate.act_on_log(interaction, lambda log: log.of_card(card), rule)
        self._edited.pop(key, None)
        await self.narrator.tell(interaction, played)

    @pressed("read")
    async def read_it_all(self, interaction: Interaction, card: int, page: int) -> None:
        seat = await self.gate.look(interaction)
        entries = readable(seat.view, await self.store.history(seat.listing).of_card(card))
        await show(interaction, whole_passages_card(seat.view, seat.listing.id, card, entries, page))


def _passage_in(filled: Filled) -> tuple[str, str]:
    """Return a form's words, and whom it hands the turn to."""
    return "".join(filled.get("text", ())), "".join(f"#{each}" for each in filled.get("to", ()))


async def _as_message(interaction: Interaction, target: discord.Message) -> story.ChatMessage:
    """A proxy bot posts by webhook. So does any app that answers a command, but that post names the command."""
    by_proxy = target.webhook_id is not None and target.interaction_metadata is None
    require(by_proxy or not target.author.bot, _("That is a bot’s own message. Only people’s words can be kept."))
    author, name = ("", target.author.name) if by_proxy else (str(target.author.id), "")
    text = await with_names(interaction, target.content or "\n\n".join(_texts_in(target.components)))
    return story.ChatMessage(str(target.id), text, target.created_at, author, name)


def _texts_in(components: Iterable[object]) -> Iterator[str]:
    for each in components:
        yield from [each.content] if isinstance(each, discord.TextDisplay) else _texts_in(getattr(each, "children", ()))


def _why_empty(message: discord.Message) -> Message:
    if message.message_snapshots:
        return _("That is a forward, and Discord does not say who wrote it. Keep the first message, or use /say.")
    if message.stickers:
        return _("That is a sticker, and the story keeps only words.")
    if message.attachments:
        return _("That has a picture or a file, but no words. /picture sets a portrait or a drawing.")
    return _("That message has no words of its own to keep.")
