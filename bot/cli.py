"""The `spacebetween` command. Each subcommand imports only what it needs."""

import argparse
import asyncio
import gc
import logging
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.hosting import health
from bot.hosting.logs import start_logging
from bot.settings import BadSettings, load_settings
from bot.store import Store, Unusable, backups
from bot.store.migrate import scripts

YOUNG_OBJECTS = 20_000


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="spacebetween", description="A Discord bot for two games about distance.")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="connect to Discord, with the settings in .env and the environment")
    run.add_argument("--back-off", action="store_true", help="after a run that failed, wait before connecting again")
    demo = commands.add_parser("demo", help="play in a browser against the real bot, with no Discord account")
    demo.add_argument("--game", choices=("wastes", "haunted"), default="wastes", help="the game to play")
    demo.add_argument("--port", type=int, default=0, metavar="N", help="on 127.0.0.1 (default: the last, or any free)")
    demo.add_argument("--no-browser", action="store_true", help="only print the URL")
    demo.add_argument("--language", help="en, es or pt-BR, by code or name (default: the last, or English)")
    demo.add_argument("--fresh", action="store_true", help="throw away this game's saved demo")
    commands.add_parser("check", help="check the settings, the database and the fonts; the bot may be running")
    backup = commands.add_parser("backup", help="copy the database to a new file; the bot may be running")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = commands.add_parser("restore", help="put a backup in the database's place; stop the bot first")
    restore.add_argument("file", type=Path, metavar="FILE")
    alive = commands.add_parser("health", help="exit 0 if the bot is connected and answering")
    alive.add_argument(
        "--within", type=float, default=health.WITHIN, metavar="SECONDS", help="silence allowed (default: %(default)s)"
    )
    return parser


def _demo(arguments: argparse.Namespace) -> None:
    from bot.demo import demo

    port, browser = arguments.port, not arguments.no_browser
    asyncio.run(demo(arguments.game, port=port, browser=browser, fresh=arguments.fresh, language=arguments.language))


def _run(arguments: argparse.Namespace) -> None:
    # Few collections, but deep ones: by default they run all through start-up, and still leave old views lying about.
    gc.set_threshold(YOUNG_OBJECTS, 2, 1)
    from bot.hosting.running import run

    settings = load_settings()
    start_logging(settings.token)
    asyncio.run(run(settings, back_off=arguments.back_off))


def _check(_: argparse.Namespace) -> None:
    from bot.hosting.checkup import check_up

    logging.getLogger("bot").addHandler(logging.NullHandler())  # The findings say all that the log would.
    findings = asyncio.run(check_up(load_settings()))
    print(*findings, sep="\n")
    if any(finding.level == "PROBLEM" for finding in findings):
        sys.exit(1)


def _backup(arguments: argparse.Namespace) -> None:
    database = load_settings().database_path
    backups.back_up(database, arguments.file, len(scripts()))
    print(f"Copied {database} to {arguments.file}.")


def _restore(arguments: argparse.Namespace) -> None:
    database = load_settings().database_path
    aside = backups.restore(database, arguments.file, len(scripts()), datetime.now(UTC))
    print(f"Restored {database} from {arguments.file}.")
    if count := asyncio.run(_erase_again(database)):
        print(f"Erasures made since that backup, and now made again: {count}.")
    if aside:
        print(f"The database that was there is kept for {backups.KEPT} days, as {aside}.")


async def _erase_again(database: Path) -> int:
    from bot.store.erased import erasures_since
    from bot.store.restoring import erase_again
    from data import games

    if not erasures_since(database, 0):  # Opening it would upgrade it, and the host may be going back a release.
        return 0
    async with Store.open(database, games()) as store:
        return await erase_again(store)


def _health(arguments: argparse.Namespace) -> None:
    if problem := health.problem(load_settings().database_path, arguments.within):
        sys.exit(problem)
    print("The bot is connected and answering.")


_SUBCOMMANDS = {"run": _run, "demo": _demo, "check": _check, "backup": _backup, "restore": _restore, "health": _health}


def main(argv: Sequence[str] | None = None) -> None:
    """Run a subcommand. A problem that the host can fix gets one line and a non-zero exit."""
    arguments = _parser().parse_args(argv)
    try:
        with suppress(KeyboardInterrupt):
            _SUBCOMMANDS[arguments.command](arguments)
    except (BadSettings, Unusable) as problem:
        sys.exit(str(problem))
