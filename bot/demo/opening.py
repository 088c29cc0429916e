"""What the visitor's channel holds when it is first opened: a campaign for one, up to its first choice."""

from functools import partial
from typing import Any

import discord
from simcord import InteractionResult

from bot.cards.kit.card import Card
from bot.cards.kit.parts import Apart, Inline, Part, Small
from bot.cards.kit.routes import Route
from bot.client import SpaceBetween
from bot.demo.transcript import Transcript
from bot.demo.world import World
from bot.language import speak
from data import guide
from rules.common.admin import add_gm
from rules.messages import _
from rules.people import living_npcs, living_pcs
from rules.table import Actor

_CAMPAIGNS = {"wastes": _("The Salt Road"), "haunted": _("Night Bus")}
COLOUR = 0x5865F2
STORY_BEGINS = "story-begins"
"""Under this, the transcript notes the message that a newcomer should read first."""


async def open_table(world: World, bot: SpaceBetween, transcript: Transcript, game: str) -> None:
    """Set a game up. A saved one with no transcript gets a reminder."""
    directory = bot.store.directory
    speak(world.language.code)
    if not await directory.in_server(world.guild.id):
        await _set_up(world, game)
        transcript.note(STORY_BEGINS, str(await _introduce(world, bot)))
        await world.players[0].slash(world.table, "spark", kind="opening")
    elif transcript.messages:
        return
    elif listing := await directory.linked_to(world.guild.id, world.table.id):
        await world.announce(world.table, _welcome_back(_("**{name}** is as you left it.", name=listing.name)))
        await world.gm.slash(world.table, "pending")  # For a GM, this posts every open roll.
    else:
        await world.announce(
            world.table, _welcome_back(_("No campaign is played here: `/campaign create` starts one."))
        )


async def _set_up(world: World, game: str) -> None:
    """Begin with no GM, one PC and someone close to them, by the presses that anyone would make."""
    visitor, table = world.players[0], world.table
    await visitor.slash(table, "campaign create", game=game, name=world.language.say(_CAMPAIGNS[game]))
    welcome = table.history()[-1]
    for verb, arguments in (("no-gm", "True"), ("evening", "True"), ("ready-made", ""), ("begin", "")):
        if control := _control(welcome, verb, arguments):  # Only the Wastes can be cut to one evening.
            await visitor.click(welcome, custom_id=control)
    someone_close = table.history()[-1]
    form = await visitor.click(someone_close, custom_id=_control(someone_close, "use"))
    await visitor.submit_modal(form, _as_filled_in(form))


def _control(message: discord.Message, verb: str, arguments: str = "") -> str | None:
    """Find a button by where it leads, since its label depends on the language."""
    ids = (each.custom_id for row in message.components if isinstance(row, discord.ActionRow) for each in row.children)
    routes = filter(None, (Route.parse(each or "") for each in ids))
    return next((str(each) for each in routes if each.verb == verb and each.arguments.startswith(arguments)), None)


def _as_filled_in(form: InteractionResult) -> dict[str, Any]:
    assert form.modal is not None
    fields = [each["component"] for each in form.modal["components"] if "component" in each]
    return {
        each["custom_id"]: [option["value"] for option in each["options"] if option.get("default")]
        if "options" in each
        else each.get("value", "")
        for each in fields
    }


async def _introduce(world: World, bot: SpaceBetween) -> int:
    """Give the GM's seat a part, then tell the premise and who the visitor is. Return that message's id."""
    (listing,) = await bot.store.directory.in_server(world.guild.id)
    visitor = Actor(str(world.players[0].id), channel=str(world.table.id))
    played = await bot.gate.apply(listing, visitor, partial(add_gm, user=str(world.gm.id)), now=world.env.now())
    (pc,), (npc,) = living_pcs(played.seat.public), living_npcs(played.seat.public)
    lines: list[Part] = [
        _(guide(listing.game).premise),
        Apart(
            _("You are **{pc}**, and **{npc}** is close to you. It might begin like this:", pc=pc.name, npc=npc.name)
        ),
    ]
    return await world.announce(world.table, Card(listing.name, lines, colour=COLOUR))


def _welcome_back(standing: Inline) -> Card:
    lines: list[Part] = [
        standing,
        Apart(_("`/recap` tells the story so far, and `/help` says what to do next.")),
        Small(_("To start again, run the demo with `--fresh`.")),
    ]
    return Card(_("Welcome back"), lines, colour=COLOUR)
