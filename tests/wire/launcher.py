"""launcher.py PORT TARGET [ARG...]: forbid Python's sockets all but the stand-in, then run the bot.

It runs under the bot's own Python, so it imports nothing from the tests.
"""

import runpy
import signal
import socket
import sys
from importlib.metadata import EntryPoint, entry_points

HOST, BLOCKED, READY = "127.0.0.1", "wire: blocked ", "wire: ready"


def confine_to(port):
    def guard(event, info):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and info[0].family != socket.AF_UNIX:
            allowed, where = info[1] in (None, (HOST, port)), info[1]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            allowed, where = info[0] in (None, HOST), info[0]
        else:
            return
        if not allowed:
            print(f"\n{BLOCKED}{event} {where}", flush=True)
            raise PermissionError(f"only {HOST}:{port} may be reached")

    sys.addaudithook(guard)
    # These two open sockets in C, where the guard cannot see them.
    sys.modules["uvloop"] = sys.modules["aiodns"] = None


def redirect_to(port):
    import discord  # only now, behind the guard
    import yarl

    discord.http.Route.BASE = f"http://{HOST}:{port}/api/v10"  # interaction webhooks use the same class
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    discord.Asset.BASE = f"http://{HOST}:{port}/cdn"


def hurry_and_report_ready():
    """Cut discord.py's 2 s wait for more servers and its 5 s wait to identify again, and say when it is ready."""
    import discord

    create, handle_ready = discord.Client.__init__, discord.Client._handle_ready

    def create_hurried(client, *args, **options):
        create(client, *args, **{"guild_ready_timeout": 0.1} | options)

    def report_ready(client):
        handle_ready(client)
        print(f"\n{READY}", flush=True)

    async def identify_at_once(*_, **__):
        pass

    discord.Client.__init__ = create_hurried
    discord.Client._handle_ready = report_ready
    discord.Client.before_identify_hook = identify_at_once


def run(target, args):
    sys.argv = [target, *args]
    if target.endswith(".py"):
        runpy.run_path(target, run_name="__main__")
        return
    scripts = [EntryPoint(target, target, "")] if ":" in target else entry_points(group="console_scripts", name=target)
    for script in scripts:
        sys.exit(script.load()())
    runpy.run_module(target, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    confine_to(int(sys.argv[1]))
    redirect_to(int(sys.argv[1]))
    hurry_and_report_ready()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a parent run in the background passes on SIG_IGN
    run(sys.argv[2], sys.argv[3:])
