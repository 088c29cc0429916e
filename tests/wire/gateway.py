"""The gateway: one session, which can be dropped and resumed."""

import asyncio
import contextlib
import json
from collections import deque

from aiohttp import WSMsgType, web

from tests.wire.stamps import snowflake

GUILDS, MEMBERS, MESSAGES, SCHEDULED_EVENTS = 1 << 0, 1 << 1, 1 << 9, 1 << 16  # intents
CLOSE_BEFORE_HELLO = "close before HELLO"
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _REQUEST_MEMBERS, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 8, 9, 10, 11


class Gateway:
    def __init__(self, world):
        self.url = self.session = None
        self.identifies = self.resumes = 0
        self.welcoming = asyncio.Event()  # clear it to keep new connections waiting
        self.welcoming.set()
        self.faults = []  # what the next connections meet, in turn: an HTTP status, or CLOSE_BEFORE_HELLO
        self._world, self._socket, self._outbox = world, None, None
        self.intents, self._sequence, self._backlog = 0, 0, deque(maxlen=1000)

    @property
    def connected(self):
        return self._socket is not None

    def emit(self, event, data, intent=0):
        """Send an event. It is replayed on a resume, and lost if the bot has no session or lacks the intent."""
        if self.session and self.intents & intent == intent:
            self._sequence += 1
            frame = json.dumps({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})
            self._backlog.append((self._sequence, frame))
            if self.connected:
                self._outbox.put_nowait(frame)

    async def drop(self, *, resumable=True, code=4000):
        """Close the connection. With `resumable` off the bot has to identify again, and misses what happens first."""
        socket, self._socket = self._socket, None
        if not resumable:
            self.session = None
        await socket.close(code=code)

    def end_session(self):
        self.session = self._socket = None

    async def serve(self, request):
        await self.welcoming.wait()
        fault = self.faults.pop(0) if self.faults else None
        if isinstance(fault, int):
            return web.Response(status=fault)
        socket, outbox = web.WebSocketResponse(compress=False), asyncio.Queue()
        await socket.prepare(request)
        if fault == CLOSE_BEFORE_HELLO:
            await socket.close(code=1001)
            return socket
        pump = asyncio.create_task(self._pump(socket, outbox))
        outbox.put_nowait(json.dumps({"op": _HELLO, "d": {"heartbeat_interval": 41250}}))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(json.loads(frame.data), socket, outbox)
                    self._world.changes.notify()
        finally:
            pump.cancel()
            if self._socket is socket:
                self._socket = None
            self._world.changes.notify()
        return socket

    @staticmethod
    async def _pump(socket, outbox):
        with contextlib.suppress(ConnectionError):
            while True:
                await socket.send_str(await outbox.get())

    def _receive(self, packet, socket, outbox):
        op, data = packet["op"], packet.get("d")
        if op == _HEARTBEAT:
            outbox.put_nowait(json.dumps({"op": _ACK}))
        elif op == _IDENTIFY:
            self._socket, self._outbox = socket, outbox
            self._identify(data["intents"])
        elif op == _RESUME and self._can_resume(data):
            self._socket, self._outbox = socket, outbox
            self._resume(data["seq"])
        elif op == _RESUME:
            outbox.put_nowait(json.dumps({"op": _INVALID_SESSION, "d": False}))
        elif op == _REQUEST_MEMBERS:
            guild = self._world.guilds[str(data["guild_id"])]
            chunk = {"members": list(guild.members.values()), "chunk_index": 0, "chunk_count": 1}
            self.emit("GUILD_MEMBERS_CHUNK", chunk | {"guild_id": guild.id, "nonce": data.get("nonce")})

    def _identify(self, intents):
        self.identifies += 1
        self.session, self.intents, self._sequence = snowflake(), intents, 0
        self._backlog.clear()
        bot, guilds = self._world.bot, [guild for guild in self._world.guilds.values() if guild.has_bot]
        ready = {
            "v": 10,
            "user": bot,
            "application": {"id": bot["id"], "flags": 0},
            "session_id": self.session,
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "guilds": [{"id": guild.id, "unavailable": True} for guild in guilds],
        }
        self.emit("READY", ready)
        for guild in guilds:
            if guild.available:
                self.emit("GUILD_CREATE", guild.payload(bot) | {"unavailable": False}, GUILDS)

    def _can_resume(self, data):
        return self.session and data["session_id"] == self.session and data["seq"] + 1 >= self._backlog[0][0]

    def _resume(self, seen):
        self.resumes += 1
        for sequence, frame in self._backlog:
            if sequence > seen:
                self._outbox.put_nowait(frame)
        self.emit("RESUMED", {})
