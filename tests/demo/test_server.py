import aiohttp
import pytest

from bot.demo.stage import staged
from tests.demo.process import asked, fetched


async def test_requests_from_other_sites_are_refused(path):
    async with staged("wastes", path) as (game, url), aiohttp.ClientSession(url) as http:
        say = {"kind": "send", "seat": str(game.world.gm.id), "channel": str(game.world.table.id), "text": "Intruding"}
        for headers in (
            {"Origin": "http://example.invalid"},
            {"Origin": "null"},
            {"Host": "example.invalid", "Origin": "http://example.invalid"},
            {"Sec-Fetch-Site": "same-site"},
        ):
            assert (await http.post("api/do", json=say, headers=headers)).status == 403
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await http.ws_connect("api/changes", headers=headers)
        assert "Intruding" not in await fetched(url)
        assert (await http.post("api/do", json=say, headers={"Origin": url.rstrip("/")})).ok
        assert "Intruding" in await fetched(url)
        assert (await http.get("", headers={"Sec-Fetch-Site": "cross-site"})).ok


async def test_a_request_that_cannot_be_done_says_why(path):
    async with staged("wastes", path) as (_, url):
        assert "Reload the page" in await asked(url, "do", kind="dance")
        assert "Reload the page" in await asked(url, "do", kind="send", text="Hello", channel="1")
        assert "message is gone" in await asked(url, "do", kind="press", message="1", control="a")
        assert "2,000 characters" in await asked(url, "do", kind="send", text="a" * 2001)
        assert "at most" in await asked(url, "do", kind="send", text=f"/scene {'a' * 7000}")
        assert "Give the thread a name" in await asked(url, "do", kind="thread", name=" ")
