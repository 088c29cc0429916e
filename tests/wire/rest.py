"""The REST API, and the faults that can be put in its way."""

import asyncio
import copy
import fnmatch
import json
import re
from typing import NamedTuple

from aiohttp import web

from tests.wire import limits
from tests.wire.errors import Rejected, enforce, find
from tests.wire.permissions import demand, needed_to_post
from tests.wire.stamps import snowflake

TOKEN = "wire.fake.token"
# discord.py parses JSON only for this exact content type, and retries a 429 only if Via is set.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 wire"}


class Request(NamedTuple):
    method: str
    path: str
    body: object
    status: int
    code: int | None  # Discord's own, in an error


class Fault(NamedTuple):
    method: str
    path: str
    status: int | None
    answer: dict
    applied: bool
    delay: float
    gate: asyncio.Event | None = None


class Rest:
    def __init__(self, world):
        self.requests, self.faults, self._world = [], [], world
        self._unanswered = set()  # requests whose answer was lost: sending one again is no offence

    async def serve(self, request):
        method, path = request.method, request.path.removeprefix("/api/v10")
        try:
            body, files = await self._read(request)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        fault = next((each for each in self.faults if each.method == method and fnmatch.fnmatch(path, each.path)), None)
        if fault:
            self.faults.remove(fault)
            self._world.changes.notify()
            await (fault.gate.wait() if fault.gate else asyncio.sleep(fault.delay))
        if path.startswith("/cdn/"):
            blob = self._world.messages.blobs.get(path.removeprefix("/cdn/"))
            return web.Response(status=404 if blob is None else 200, body=blob)
        if not fault or fault.applied or not fault.status:
            status, result = self._answer(request, path, body, files)
        if fault and fault.status:
            status, result = fault.status, fault.answer
            if fault.applied:
                self._unanswered.add((method, path))
        self.requests.append(Request(method, path, body, status, result["code"] if status >= 400 else None))
        self._world.changes.notify()
        if result is None:
            return web.Response(status=204)
        return web.Response(status=status, body=json.dumps(result).encode(), headers=_HEADERS)

    @staticmethod
    async def _read(request):
        if request.content_type != "multipart/form-data":
            return (await request.json() if request.can_read_body else None), []
        form, files = await request.post(), []
        for part in form.values():
            if isinstance(part, web.FileField):
                with part.file:
                    files.append((part.filename, part.file.read()))
        return json.loads(form["payload_json"]), files

    def _answer(self, request, path, body, files):
        method, parts = request.method, path.strip("/").split("/")
        try:
            if parts[0] not in ("interactions", "webhooks") and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Rejected(401, 0, "401: Unauthorized")
            result = self._route(method, parts, body, files)
        except Rejected as error:
            if error.offence and not (error.code == 40060 and (method, path) in self._unanswered):
                self._world.violations.append(f"{method} {re.sub(r'[0-9]{15,}', '*', path)}: {error.text}")
            return error.status, {"code": error.code, "message": error.text}
        return 204 if result is None else 200, result

    def _route(self, method, parts, body, files):
        world = self._world
        match method, *parts:
            case "POST", "interactions", _, token, "callback":
                return world.interactions.callback(token, body["type"], body.get("data") or {}, files)
            case _, "webhooks", _, token, *rest:
                return world.interactions.webhook(method, token, rest[1] if rest else None, body, files)
            case _, "channels", channel_id, *rest:
                return self._in_channel(method, find(world.channels, channel_id, 10003), rest, body, files)
            case "GET", "guilds", guild_id:
                return world.reach_guild(guild_id).payload(world.bot)
            case "GET", "guilds", guild_id, "members", user_id:
                return find(world.reach_guild(guild_id).members, user_id, 10007)
            case "GET", "guilds", guild_id, "scheduled-events":
                return list(world.reach_guild(guild_id).events.values())
            case "GET", "guilds", guild_id, "scheduled-events", event_id:
                return find(world.reach_guild(guild_id).events, event_id, 10070)
            case "GET" | "PUT", "applications", _, *guild, "commands":
                return self._sync(guild[1] if guild else None, body)
            case "POST", "users", "@me", "channels":
                return world.dm(find(world.users, str(body["recipient_id"]), 10013))
            case "GET", "users", user_id:
                return world.bot if user_id == "@me" else find(world.users, user_id, 10013)
            case "GET", "oauth2", "applications", "@me":
                about = {"id": world.bot["id"], "name": "WireBot", "description": "", "icon": None, "verify_key": ""}
                return about | {"bot_public": True, "bot_require_code_grant": False, "owner": world.owner}
            case "GET", "gateway", "bot":
                return {"url": world.gateway.url, "shards": 1, "session_start_limit": {}}
        raise Rejected(400, 0, "the stand-in lacks this route", offence=True)

    def _in_channel(self, method, channel, parts, body, files):
        world, held = self._world, self._world.bot_permissions(channel)
        if "guild_id" in channel and channel["id"] in world.reach_guild(channel["guild_id"]).without_bot:
            raise Rejected(403, 50001, "Missing Access")
        demand(held)
        match method, *parts:
            case ["GET"]:
                return channel
            case ["PATCH"] if body == {"archived": False}:
                if channel["thread_metadata"].get("locked"):  # That takes Manage Threads, which the bot never asks for.
                    raise Rejected(403, 50013, "Missing Permissions")
                demand(held, "send_messages")
                world.edit_thread(channel, archived=False)
                return channel
            case "POST", "messages":
                demand(held, *needed_to_post(channel, body, files))
                if channel.get("thread_metadata", {}).get("locked"):
                    raise Rejected(403, 160005, "Thread is locked")
                if channel.get("thread_metadata", {}).get("archived"):
                    world.edit_thread(channel, archived=False)
                return world.messages.post(channel, body, files)
            case "GET" | "PATCH" | "DELETE", "messages", message_id:
                if method == "GET":
                    demand(held, "read_message_history")
                if method == "PATCH" and channel.get("thread_metadata", {}).get("archived"):
                    raise Rejected(400, 50083, "Thread is archived")
                message = find(world.messages.by_id, message_id, 10008)
                if message.viewer or message["channel_id"] != channel["id"]:
                    raise Rejected(404, 10008, "Unknown Message")
                return world.messages.apply(method, message, body, files)
            case "POST", *origin, "threads":
                demand(held, "create_public_threads")
                enforce(limits.size("thread name", body["name"], 100, 1))
                fields = {"type": body.get("type") or 11, "owner_id": world.bot["id"]}
                thread = world.thread(body["name"], channel, **fields, **({"id": origin[1]} if origin else {}))
                first = {"message": world.messages.create(thread, body["message"], files)} if "message" in body else {}
                return thread | first
        raise Rejected(400, 0, "the stand-in lacks this route", offence=True)

    def _sync(self, guild_id, commands):
        synced = self._world.commands
        if guild_id and not find(self._world.guilds, guild_id, 10004).has_commands:
            raise Rejected(403, 50001, "Missing Access")
        if commands is not None:
            enforce(limits.check_sync(commands))
            known = {command["name"]: command["id"] for command in synced.get(guild_id, [])}
            synced[guild_id] = copy.deepcopy(commands)  # `requests` keeps what was sent
            for command in synced[guild_id]:
                command |= {"id": known.get(command["name"]) or snowflake(), "application_id": self._world.bot["id"]}
                command.setdefault("description", "")
                if guild_id:
                    command["guild_id"] = guild_id
                if command.get("default_member_permissions") is not None:
                    command["default_member_permissions"] = str(command["default_member_permissions"])
        return synced.get(guild_id, [])
