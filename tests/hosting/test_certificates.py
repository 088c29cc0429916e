"""A Python with no root certificates, as python.org's is on macOS, against a local HTTPS server."""

import shutil
import ssl
import subprocess

import certifi
import discord
import pytest
from aiohttp import web

from bot.hosting import running
from bot.hosting.connection import tls_context
from bot.settings import BadSettings, Settings


@pytest.fixture(autouse=True)
def _no_roots(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "none"))


@pytest.fixture
def certificate(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl on PATH, to make a certificate. On Debian: apt install openssl")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", "key", "-out", "cert"], cwd=tmp_path, check=True, capture_output=True)
    return str(tmp_path / "cert")


@pytest.fixture
async def log_in(certificate, tmp_path, monkeypatch):
    """Run the bot against a server that refuses every token, and return the line that it ends with."""

    async def refuse(_):
        return web.Response(status=401)

    async def attempt():
        with pytest.raises(BadSettings) as problem:
            await running.run(Settings(tmp_path / "bot.sqlite3", "a.b.c"))
        return str(problem.value)

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, tmp_path / "key")
    runner = web.ServerRunner(web.Server(refuse))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{runner.addresses[0][1]}")
    monkeypatch.setattr(running, "_on_stop_signal", lambda _: None)
    yield attempt
    await runner.cleanup()


def test_the_public_roots_are_trusted_where_the_system_has_none():
    assert not ssl.create_default_context().get_ca_certs()
    assert len(tls_context().get_ca_certs()) > 50


async def test_a_server_that_certifi_vouches_for_is_reached(log_in, certificate, monkeypatch):
    monkeypatch.setattr(certifi, "where", lambda: certificate)
    assert (await log_in()).startswith("Discord refused DISCORD_TOKEN")


async def test_a_server_that_nobody_vouches_for_is_named_as_such_and_the_advice_works(log_in, certificate, monkeypatch):
    assert (await log_in()).startswith("Discord's certificate is not trusted")
    monkeypatch.setenv("SSL_CERT_FILE", certificate)
    assert (await log_in()).startswith("Discord refused DISCORD_TOKEN")
