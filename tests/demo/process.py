"""`spacebetween demo` as a process of its own, with a temporary home."""

import asyncio
import json
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp


async def launch(home, *arguments, python=sys.executable, env=()):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return await asyncio.create_subprocess_exec(
        *(Path(python).with_name("spacebetween"), "demo", *arguments),
        cwd=home,
        env=inherited | {"HOME": str(home), "XDG_DATA_HOME": str(home)} | dict(env),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )


async def refusal(home, *arguments, **how):
    """Return the one line with which the demo declines to start."""
    process = await launch(home, "--no-browser", *arguments, **how)
    try:
        printed, complaint = await asyncio.wait_for(process.communicate(), 120)
    finally:
        if process.returncode is None:
            process.kill()
    assert (process.returncode, printed, len(complaint.splitlines())) == (1, b"", 1), complaint
    return complaint.decode()


@asynccontextmanager
async def running(home, *arguments, stop=signal.SIGTERM, browser=False, **how):
    """Yield the URL that the demo prints. Afterwards it must stop cleanly and without a complaint."""
    process = await launch(home, *([] if browser else ["--no-browser"]), *arguments, **how)
    try:
        line = (await asyncio.wait_for(process.stdout.readline(), 120)).decode()
        assert line.startswith("Play at http://127.0.0.1:"), await asyncio.wait_for(process.stderr.read(), 10)
        yield line.split()[-1]
        process.send_signal(stop)
        _, complaint = await asyncio.wait_for(process.communicate(), 60)
        assert (process.returncode, complaint) == (-stop if stop == signal.SIGKILL else 0, b"")
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def asked(url, path, **body):
    """Return the server's answer to the page, as Player 1 at the table unless `body` says otherwise."""
    async with aiohttp.ClientSession(url) as http:
        view = await (await http.post("api/view", json={"seat": "", "channel": ""})).json()
        answer = await http.post(f"api/{path}", json={"seat": view["seat"], "channel": view["channel"]} | body)
        return await answer.json() if answer.ok else await answer.text()


async def fetched(url):
    """Return the page, its script and the channel's messages, as a browser would be sent them."""
    async with aiohttp.ClientSession(url, raise_for_status=True) as http:
        page = [await (await http.get(name)).text() for name in ("", "app.js", "style.css")]
    return "".join(page) + json.dumps((await asked(url, "view"))["messages"], ensure_ascii=False)
