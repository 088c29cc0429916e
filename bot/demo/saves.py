"""Where the demo keeps each game: a folder of its own, apart from any real bot's database."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import filelock

from bot.settings import BadSettings, data_folder
from bot.store.backups import backups_folder


@contextmanager
def saved_game(game: str, *, fresh: bool) -> Iterator[Path]:
    """Hold a game's file for this process alone, so that `fresh` cannot empty it under a demo that is running."""
    folder = data_folder() / "demo"
    path = folder / f"{game}.sqlite3"
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(folder / f"{game}.running", blocking=False))
            if fresh:
                for part in folder.glob(f"{path.name}*"):
                    part.unlink()
                drop_backups(path)
        except filelock.Timeout:
            raise BadSettings(f"The {game} demo is already running. Use its page, or stop it with Ctrl-C.") from None
        except OSError as error:
            raise BadSettings(f"Cannot save the demo in {folder} ({error.strerror}). Make that writable.") from None
        yield path


def drop_backups(game: Path) -> None:
    """Delete the copies that the store took of a saved game before upgrading it."""
    for copy in backups_folder(game).glob(f"{game.stem}-*"):
        copy.unlink()
