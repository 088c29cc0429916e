"""The page's web server, which listens on 127.0.0.1 and answers no other site."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from importlib.resources import files
from mimetypes import guess_type
from pathlib import PurePath

import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import TypeAdapter, ValidationError

from bot.demo.actions import MOST_UPLOAD, Action, Send, Viewpoint
from bot.demo.game import Game
from bot.demo.mistakes import Mistake
from bot.demo.views import channel_view, map_view

_GAME = web.AppKey("game", Game)
_SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])
_ACTION: TypeAdapter[Action] = TypeAdapter(Action)

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGE_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
_FILE_POLICY = "sandbox; default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
"""An attachment, such as the book, can be read in a tab but can run nothing and fetch nothing."""


@asynccontextmanager
async def serving(game: Game, port: int) -> AsyncIterator[str]:
    """Serve the page, and yield its URL. On leaving, the action in hand is finished."""
    app = web.Application(middlewares=[_only_our_page, _explained], client_max_size=MOST_UPLOAD * 3 // 2)
    app[_GAME], app[_SOCKETS] = game, set()
    app.on_shutdown.append(_hang_up)
    app.add_routes(
        [
            web.get("/api/changes", _changes),
            web.post("/api/view", _view),
            web.post("/api/map", _map),
            web.post("/api/suggest", _suggest),
            web.post("/api/do", _do),
            web.get("/files/{digest}/{name}", _file),
            web.get("/{name:[a-z.]*}", _page),
        ]
    )
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _only_our_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site may link to the page, and no more. The host is checked since any name can be pointed here."""
    ours = f"http://{request.host}"
    if (
        request.host.partition(":")[0] not in ("127.0.0.1", "localhost")
        or request.headers.get("Origin", ours) != ours
        or (request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and request.path != "/")
    ):
        raise web.HTTPForbidden(text="The demo answers only its own page. Open the address that it printed.")
    return await handler(request)


@web.middleware
async def _explained(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (Mistake, simcord.SetupError, simcord.BackendError) as problem:
        raise web.HTTPBadRequest(text=str(problem)) from None
    except ValidationError:
        raise web.HTTPBadRequest(text="The demo could not read that request. Reload the page.") from None


async def _page(request: web.Request) -> web.Response:
    name = request.match_info["name"] or "index.html"
    if not (file := files("bot.demo") / "page" / name).is_file():
        raise web.HTTPNotFound
    headers = {"Content-Security-Policy": _PAGE_POLICY, "Cache-Control": "no-cache"}
    return web.Response(text=file.read_text("utf-8"), content_type=_TYPES[PurePath(name).suffix], headers=headers)


async def _file(request: web.Request) -> web.Response:
    if (content := request.app[_GAME].transcript.file(request.match_info["digest"])) is None:
        raise web.HTTPNotFound(text="That file is no longer kept. Run its command again.")
    kind = guess_type(request.match_info["name"])[0] or "application/octet-stream"
    headers = {"Content-Security-Policy": _FILE_POLICY, "Cache-Control": "no-store"}  # Its words may be erased.
    return web.Response(body=content, content_type=kind, headers=headers)


async def _view(request: web.Request) -> web.Response:
    return web.json_response(
        await channel_view(request.app[_GAME], Viewpoint.model_validate_json(await request.read()))
    )


async def _map(request: web.Request) -> web.Response:
    return web.json_response(await map_view(request.app[_GAME], Viewpoint.model_validate_json(await request.read())))


async def _suggest(request: web.Request) -> web.Response:
    return web.json_response(asdict(await request.app[_GAME].suggest(Send.model_validate_json(await request.read()))))


async def _do(request: web.Request) -> web.Response:
    return web.json_response(await request.app[_GAME].do(_ACTION.validate_json(await request.read())))


async def _changes(request: web.Request) -> web.WebSocketResponse:
    """Send an empty message whenever there is something new. The page also learns from this that the demo is up."""
    socket, changed, app = web.WebSocketResponse(), asyncio.Event(), request.app
    await socket.prepare(request)

    async def tell() -> None:
        with suppress(ConnectionError):
            while await changed.wait():
                changed.clear()
                await socket.send_str("")

    telling = asyncio.create_task(tell())
    app[_GAME].watchers.add(changed.set)
    app[_SOCKETS].add(socket)
    try:
        await socket.receive()
    finally:
        app[_GAME].watchers.discard(changed.set)
        app[_SOCKETS].discard(socket)
        telling.cancel()
    return socket


async def _hang_up(app: web.Application) -> None:
    await asyncio.gather(*(socket.close() for socket in app[_SOCKETS]))
