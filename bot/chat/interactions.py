"""What the bot reads from an interaction: who asks, from where, and what they pressed or filled in."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, cast

import discord

from bot.cards.kit.routes import AGAIN, PANEL, Route
from bot.language import speak
from data import languages
from rules.messages import _
from rules.questions import Filled
from rules.refusal import Refusal
from rules.table import Actor

Interaction = discord.Interaction[discord.Client]

CHANNEL, COG = "channel", "cog"


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data or {})


def keep_channels(client: discord.Client) -> None:
    """Have each interaction keep the channel that it came with, in its `data`.

    discord.py drops that for its cached copy, whose fields Discord blanks if the bot cannot view the channel.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda event: parse(
        event | {"data": event.get("data", {}) | {CHANNEL: event.get("channel", {})}}
    )


def actor_of(interaction: Interaction) -> Actor:
    """Return who is asking, and from where. A thread that does not say is age-restricted if its parent is."""
    channel, is_nsfw = _data(interaction).get(CHANNEL, {}), getattr(interaction.channel, "is_nsfw", None)
    return Actor(
        str(interaction.user.id),
        interaction.permissions.manage_guild,
        age_restricted=bool(channel.get("nsfw", is_nsfw and is_nsfw())),
        channel=str(interaction.channel_id or ""),
        in_private=channel.get("type") == discord.ChannelType.private_thread.value,
    )


def server_of(interaction: Interaction) -> int:
    """Return the id of the server that an interaction came from."""
    if interaction.guild_id is None:
        raise Refusal(_("Space Between is played in servers. Use this in a server’s channel."))
    return interaction.guild_id


def game_of(interaction: Interaction) -> str:
    """Return the one game that a command or a button belongs to, if not both."""
    return getattr(interaction.extras.get(COG) or getattr(interaction.command, "binding", None), "game", "")


def route_of(interaction: Interaction) -> Route | None:
    """Return the route of the button, menu or form that this came from."""
    route = Route.parse(_data(interaction).get("custom_id", ""))
    return route.filling("") if route and is_form(interaction) else route


def from_private_message(interaction: Interaction) -> bool:
    """Whether a control was pressed on a message that only its user sees."""
    return interaction.message is not None and interaction.message.flags.ephemeral


def from_panel(interaction: Interaction) -> bool:
    """Whether a control of `/help` was pressed, or opened this form."""
    return (route := route_of(interaction)) is not None and route.card == PANEL


def pressed_card(interaction: Interaction) -> int:
    """Return the public game card that was pressed, or 0."""
    route = route_of(interaction)
    return route.card if route and interaction.message and not from_private_message(interaction) else 0


def is_form(interaction: Interaction) -> bool:
    """Whether this is a form being submitted."""
    return interaction.type is discord.InteractionType.modal_submit


def is_pick(interaction: Interaction) -> bool:
    """Whether this is a pick from a message's menu."""
    return _data(interaction).get("component_type") == discord.ComponentType.select.value


def form_opened_at(interaction: Interaction) -> datetime | None:
    """Return when a submitted form was opened, or None if its id does not say."""
    route = Route.parse(_data(interaction).get("custom_id", ""))
    return discord.utils.snowflake_time(int(route.fill)) if route and route.fill.isdecimal() else None


def filled_in(interaction: Interaction) -> Filled | None:
    """Return the answers that came with a press or a form, or None if it asks for the form."""
    data, route = _data(interaction), route_of(interaction)
    if is_form(interaction):
        return {item["custom_id"]: _values(item) for item in _inputs(data.get("components", []))}
    if route is None or route.fill in ("", AGAIN):
        return None
    key, is_button, value = route.fill.partition("=")
    return {key: [value] if is_button else data.get("values", [])} if key else {}


def uploaded_in(form: Interaction) -> list[discord.Attachment]:
    """Return the files that came with a form."""
    files = _data(form).get("resolved", {}).get("attachments", {}).values()
    return [discord.Attachment(data=each, state=form.client._connection) for each in files]


def _inputs(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for item in components:
        if "custom_id" in item:
            yield item
        yield from _inputs([item["component"]] if "component" in item else item.get("components", []))


def _values(item: dict[str, Any]) -> list[str]:
    return item.get("values") or ([item["value"]] if item.get("value") else [])


def speak_as_user(interaction: Interaction) -> None:
    """Answer in the language of the user's own Discord, until a campaign is found."""
    speak(languages.nearest(interaction.locale.value))
