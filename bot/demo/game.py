"""The demo while it runs: it does what the page asks, keeps time, and says when there is something new to show."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import discord
from cachetools import LRUCache
from simcord import ChannelHandle, InteractionResult, MemberActor

from bot.cards.kit.text import width
from bot.client import SpaceBetween
from bot.demo import backstage
from bot.demo.actions import Action, Dismiss, Press, Send, StartThread, Submit, Upload, UseMenu, Viewpoint, Visit
from bot.demo.commands import commands_of, split, values_of
from bot.demo.erasing import finish_erasure, note_erasure
from bot.demo.examples import open_example
from bot.demo.mistakes import Mistake, expect
from bot.demo.recorder import Recorder
from bot.demo.suggestions import Offer, suggest
from bot.demo.transcript import Transcript
from bot.demo.world import World

TICK = 1
"""Seconds between moves of the simulated clock."""

LONGEST_STRIDE = timedelta(minutes=1)
"""What the clock may gain in one tick. After a laptop's sleep it catches up without holding up play."""

MOST_CHAT = 2000


class Game:
    """The bot in its simulated server. One thing happens at a time."""

    def __init__(self, world: World, bot: SpaceBetween, transcript: Transcript, recorder: Recorder) -> None:
        self.world, self.bot, self.transcript, self._recorder = world, bot, transcript, recorder
        self.watchers: set[Callable[[], None]] = set()
        self._commands = commands_of(bot.tree)
        self._forms: LRUCache[str, InteractionResult] = LRUCache(100)

    def locate(self, place: Viewpoint) -> tuple[MemberActor, ChannelHandle]:
        """Return the seat and the channel that a request names."""
        seat = self.world.seats.get(place.seat)
        if not (seat and (channel := self.world.channels(seat).get(place.channel))):
            raise Mistake("That channel is not here any more. Reload the page.")
        return seat, channel

    async def suggest(self, typing: Send) -> Offer:
        async with self.world.turn:
            return await suggest(self.world, *self.locate(typing), self._commands, typing.text, typing.picked)

    async def do(self, action: Action) -> dict[str, Any]:
        """Do an action. Return what the page should open next: a `form` or a `channel`."""
        async with self.world.turn:
            seat, channel = self.locate(action)
            await self.world.pass_time()
            result, command = None, ""
            match action:
                case Send() if action.text.lstrip().startswith("/"):
                    line = split(action.text, self._commands)
                    command = f"/{line.command.qualified_name}"
                    values = values_of(line, action.picked, _files(action.files), self.world)
                    result = await seat.slash(channel, line.command.qualified_name, **values)
                case Send():
                    expect(width(action.text) <= MOST_CHAT, f"A chat message takes {MOST_CHAT:,} characters at most.")
                    await seat.send(channel, action.text, attachments=_files(action.files))
                case Press(values=None):
                    message = self._message(action)
                    note_erasure(self.transcript, action)
                    result = await seat.click(message, custom_id=action.control)
                case Press():
                    result = await seat.select(self._message(action), action.values or [], custom_id=action.control)
                case UseMenu():
                    command = action.command
                    result = await seat.context_menu(channel, command, self._message(action))
                case Dismiss():
                    expect(self._message(action).flags.ephemeral, "Only a private message can be dismissed.")
                    backstage.delete(self.world.env, self.transcript.messages[action.message])
                case Submit():
                    if action.form not in self._forms:
                        return {"expired": True}
                    answers = {key: _answer(value) for key, value in action.values.items()}
                    result = await seat.submit_modal(self._forms[action.form], answers)
                case StartThread():
                    return {"channel": await self._start_thread(action, channel)}
                case Visit():
                    await open_example(self.world, self.bot, self.transcript, channel)
                    seat = self.world.gm
            pressed = action.message if isinstance(action, Press) else ""
            await finish_erasure(self.world, self.bot, self.transcript, partial(self._recorder.record, seat), pressed)
            await self._publish(seat, command)
        expect(result is None or result.acknowledged, "The bot did not answer. Look in the demo’s terminal for why.")
        if result and (form := result.modal):
            self._forms[form["custom_id"]] = result
            return {"form": form}
        return {}

    def _message(self, action: Press | UseMenu | Dismiss) -> discord.Message:
        seat, channel = self.locate(action)
        for message in channel.history(viewer=seat):
            if str(message.id) == action.message:
                return message
        raise Mistake("That message is gone. /pending brings back what is still open.")

    async def _start_thread(self, action: StartThread, here: ChannelHandle) -> str:
        expect(bool(action.name), "Give the thread a name.")
        parent = self.world.threads[action.channel].parent if here.is_thread else action.channel
        invited = {action.seat, str(self.world.gm.id), *action.invited} if action.private else set()
        members = [key for key in self.world.seats if key in invited]
        thread = await self.world.open_thread(parent, action.name, members, action.seat)
        self.transcript.put_thread(thread)
        await self._publish(self.world.gm)
        return thread.id

    async def _publish(self, seat: MemberActor, command: str = "") -> None:
        await self._recorder.record(seat, command)
        for watcher in self.watchers:
            watcher()

    async def keep_time(self, until: asyncio.Event) -> None:
        """Move the simulated clock with the real one. Returns between actions, never in the middle of one."""
        while not until.is_set():
            await self.pass_time(min(datetime.now(UTC) - self.world.env.now(), LONGEST_STRIDE))
            with suppress(TimeoutError):
                await asyncio.wait_for(until.wait(), TICK)

    async def pass_time(self, time: timedelta) -> None:
        """Let the bot do its chores, and show what they posted."""
        async with self.world.turn:
            env = self.world.env
            requests = len(env.http_requests)
            await self.world.pass_time(time)
            if len(env.http_requests) > requests:
                await self._publish(self.world.gm)


def _files(uploads: list[Upload]) -> list[tuple[str, bytes]]:
    return [(each.name, each.content) for each in uploads]


def _answer(value: str | bool | list[str] | list[Upload]) -> object:
    if not isinstance(value, list):
        return value
    return [(each.name, each.content) if isinstance(each, Upload) else each for each in value]
