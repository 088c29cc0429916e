"""The host's settings, from the environment and from `.env`."""

import codecs
import io
import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from dotenv import dotenv_values


class BadSettings(Exception):
    """A setting cannot be used. The message is one line for the host, naming the fix."""


def data_folder() -> Path:
    """Return where this user's databases go by default."""
    return platformdirs.user_data_path("spacebetween", appauthor=False)


@dataclass(frozen=True)
class Settings:
    """What a host can set."""

    database_path: Path
    token: str = field(default="", repr=False)
    rate_limit: int = 30
    """Changes for each user in ten seconds. 0 means no limit."""


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """Read the settings. The environment wins over the file, and an empty value counts as unset."""
    given = {
        name.upper(): value.strip()
        for source in (_read(env_file), os.environ)
        for name, value in source.items()
        if value and value.strip()
    }
    rate_limit = given.get("RATE_LIMIT", str(Settings.rate_limit))
    if not (rate_limit.isdecimal() and len(rate_limit) < 10):
        raise BadSettings("RATE_LIMIT must be a whole number: changes for each user in ten seconds, or 0 for no limit.")
    path = (
        Path(given["DATABASE_PATH"]).expanduser()
        if "DATABASE_PATH" in given
        else data_folder() / "spacebetween.sqlite3"
    )
    return Settings(path, given.get("DISCORD_TOKEN", "").strip("\"'“”").removeprefix("Bot "), int(rate_limit))


def _read(path: Path) -> dict[str, str | None]:
    """Read a `.env` file as any editor saves it, Notepad included."""
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise BadSettings(f"Cannot read {path} ({error.strerror}). Check its permissions.") from None
    try:
        text = raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise BadSettings(f"{path} is not in an encoding that I can read. Save it as UTF-8.")
    return dotenv_values(stream=io.StringIO(text, newline=None))
