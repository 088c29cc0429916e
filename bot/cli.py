"""The `spacebetween` command. Each subcommand imports only what it needs."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from contextlib import suppress

from bot.settings import BadSettings, load_settings
from bot.store import Unusable


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="spacebetween", description="A Discord bot for two games about distance.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="connect to Discord, with the settings in .env and the environment")
    demo = commands.add_parser("demo", help="play in a browser against the real bot, with no Discord account")
    demo.add_argument("--game", choices=("wastes", "haunted"), default="wastes", help="the game to play")
    demo.add_argument("--port", type=int, default=0, metavar="N", help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the URL")
    demo.add_argument("--fresh", action="store_true", help="throw away this game's saved demo")
    return parser


def _start(arguments: argparse.Namespace) -> None:
    if arguments.command == "demo":
        from bot.demo import demo

        asyncio.run(demo(arguments.game, port=arguments.port, browser=not arguments.no_browser, fresh=arguments.fresh))
    else:
        from bot.running import run

        logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
        asyncio.run(run(load_settings()))


def main(argv: Sequence[str] | None = None) -> None:
    """Run a subcommand. A problem that the host can fix gets one line and a non-zero exit."""
    try:
        with suppress(KeyboardInterrupt):
            _start(_parser().parse_args(argv))
    except (BadSettings, Unusable) as problem:
        sys.exit(str(problem))
