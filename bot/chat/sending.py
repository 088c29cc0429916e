"""Getting a card to Discord: as an answer, as an edit, or as a post of the bot's own."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.cards.kit.card import Card, notice
from bot.cards.kit.plain_text import messages_for
from bot.chat.audience import answers_for
from bot.chat.interactions import Interaction, from_panel, is_pick
from bot.language import said
from rules.campaign import Campaign
from rules.messages import Wording, _, sentences

log = logging.getLogger(__name__)

T = TypeVar("T")

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a request to Discord can fail. By then the change is saved, so none of them is a fault."""

_ALREADY_ANSWERED, _ARCHIVED_THREAD = 40060, 50083
_REJECTIONS = {
    **dict.fromkeys(
        (200000, 200001), _("Discord would not show my answer: this server’s AutoMod blocked a word in it.")
    ),
    240000: _("Discord would not show my answer: its filter blocked a link in it."),
    40005: _("Discord would not show my answer: it is too large."),
}
"""Why Discord rejected a message, by its error code."""
_DONE = _("Done.")
_THINKING, _ANSWERED = "thinking", "answered"


async def attempt(request: Awaitable[T], what: str) -> T | None:
    """Make a request whose failure is only worth a line in the log."""
    try:
        return await request
    except UNREACHABLE as error:
        log.warning("Could not %s: %s.", what, cause_of(error))
        return None


def cause_of(error: BaseException) -> str:
    """Return why a request failed, without its URL, which may hold an interaction's token."""
    return (
        f"HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__
    )


def is_answered(interaction: Interaction) -> bool:
    """Whether an interaction has had its first answer, even if discord.py never heard that it arrived."""
    return interaction.response.is_done() or _ANSWERED in interaction.extras


async def respond(interaction: Interaction, response: Awaitable[T]) -> T | None:
    """Give an interaction's first answer. Return None if a retry found that an earlier try had got through."""
    try:
        return await response
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
        interaction.extras[_ANSWERED] = True
        return None


async def think(interaction: Interaction, *, private: bool = False) -> None:
    """Buy time for slow work. Check first and think after: a public wait cannot become a private refusal.

    The work goes on if this fails, since a public result can still be posted.
    """
    await attempt(respond(interaction, interaction.response.defer(ephemeral=private, thinking=True)), "ask for time")
    if is_answered(interaction):
        interaction.extras[_THINKING] = private


async def say(interaction: Interaction, card: Card) -> int | None:
    """Answer with a new message, and return its id. A public card that the interaction cannot carry is posted."""
    if not is_answered(interaction):
        await clear_menu(interaction)
    return await say_only(interaction, card)


async def say_only(interaction: Interaction, card: Card) -> int | None:
    """Answer as `say` does, but leave the pressed message untouched."""
    sent = [await _say_one(interaction, each) for each in await answers_for(interaction, card)]
    return sent[0]


async def _say_one(interaction: Interaction, card: Card) -> int | None:
    try:
        return await _answer(interaction, card)
    except UNREACHABLE as error:
        log.warning("Could not answer an interaction: %s.", cause_of(error))
        if await _report_rejection(interaction, error) or card.private or not interaction.channel_id:
            return None
        posting = post(interaction.client, interaction.channel_id, card, may=interaction.app_permissions)
        message = await attempt(posting, "post an answer")
        return message.id if message else None


async def _report_rejection(interaction: Interaction, error: BaseException) -> bool:
    """If Discord rejected what was sent, say so in words that it will take. Return whether it had."""
    if not isinstance(error, discord.HTTPException) or not (error.status in (400, 413) or error.code in _REJECTIONS):
        return False
    unknown = _("Discord would not show my answer ({cause}). If it happens again, tell the bot’s host.")
    why = _REJECTIONS.get(error.code, _(unknown, cause=cause_of(error)))
    saved = _("Any change was saved, so do not repeat it. /undo takes it back.")
    card = notice(sentences(why, saved))
    await attempt(_answer(interaction, card), "say that an answer was rejected")
    return True


async def _answer(interaction: Interaction, card: Card) -> int | None:
    """An answer may embed and attach, whatever the bot's permissions in the channel."""
    if (waiting_privately := interaction.extras.get(_THINKING)) is not None:
        if waiting_privately == card.private:
            filled = await interaction.edit_original_response(**card.as_edit())
            del interaction.extras[_THINKING]
            return filled.id
        del interaction.extras[_THINKING]
        # A follow-up would fill the "thinking" message and take its visibility, so that is filled first.
        await interaction.edit_original_response(content="…" if card.private else said(_DONE))
        sent_apart = await _answer(interaction, card)
        if card.private:  # A public card would be left as a reply to a deleted message.
            await attempt(interaction.delete_original_response(), "remove a placeholder")
        return sent_apart
    message = card.as_message()
    if is_answered(interaction):
        return (await interaction.followup.send(**message, ephemeral=card.private, wait=True)).id
    if sent := await respond(interaction, interaction.response.send_message(**message, ephemeral=card.private)):
        return sent.message_id
    original = None if card.private else await attempt(interaction.original_response(), "find an answer")
    return original.id if original else None


async def redraw(interaction: Interaction, card: Card) -> bool:
    """Answer by redrawing the message that was pressed, and return whether that worked."""
    first, *rest = await answers_for(interaction, card)
    edit = first.as_edit()
    try:
        if is_answered(interaction):
            await interaction.edit_original_response(**edit)
        else:
            await respond(interaction, interaction.response.edit_message(**edit))
    except UNREACHABLE as error:
        log.warning("Could not redraw a card: %s.", cause_of(error))
        return False
    for each in rest:
        await _say_one(interaction, each)
    return True


async def acknowledge(interaction: Interaction) -> None:
    """Answer a press without showing anything yet."""
    await attempt(respond(interaction, interaction.response.defer()), "acknowledge a press")


async def clear_menu(interaction: Interaction) -> None:
    """Clear a menu's pick by editing its message. Until then it shows the pick, which cannot be made again."""
    if is_pick(interaction):
        if not is_answered(interaction):
            await acknowledge(interaction)
        await attempt(interaction.edit_original_response(), "clear a menu")


async def dismiss(interaction: Interaction, leaving: Wording = "") -> None:
    """Put away the private message that was pressed. What follows shows as a reply to it, and so needs words left."""
    await acknowledge(interaction)
    if leaving:
        await redraw(interaction, notice(leaving))
    else:
        await attempt(interaction.delete_original_response(), "remove a private message")


async def show(interaction: Interaction, card: Card) -> None:
    """Answer a command with a new message, and a press by turning its own message into the card."""
    in_place = interaction.message is not None and interaction.message.flags.ephemeral == card.private
    if from_panel(interaction) or not (in_place and await redraw(interaction, card)):
        await say(interaction, card)


async def post(
    client: discord.Client,
    channel: int,
    card: Card,
    *,
    campaign: Campaign | None = None,
    nonce: str | None = None,
    may: discord.Permissions | None = None,
) -> discord.Message:
    """Post in a channel unprompted. Unlike an answer, it names no user, and it needs the channel's permissions."""
    there, sent = client.get_partial_messageable(channel), []
    for nth, each in enumerate(messages_for(campaign, card)):
        once = f"{nonce}+{nth}" if nonce and nth else nonce
        sent.append(await there.send(**each.as_message(may), nonce=once))  # type: ignore[arg-type]
    return sent[0]


async def waking(client: discord.Client, channel: int, edit: Callable[[], Awaitable[object]]) -> bool:
    """Edit a message, reopening its thread if that is archived. Return False if it is locked, and so cannot be."""
    try:
        await edit()
    except discord.HTTPException as error:
        if error.code != _ARCHIVED_THREAD:
            raise
        try:
            await client.http.edit_channel(channel, archived=False)
        except discord.Forbidden:
            return False
        await edit()
    return True
