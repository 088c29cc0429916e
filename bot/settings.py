"""The host's settings, from the environment and from `.env`."""

import codecs
import difflib
import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from dotenv.parser import parse_stream

GET_A_TOKEN = "Copy the token from your application's Bot page in the Discord developer portal into .env."

_NAMES = ("DISCORD_TOKEN", "DATABASE_PATH", "RATE_LIMIT")
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}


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
    given = {name.upper(): _bare(value) for name, value in (*_read(env_file), *os.environ.items()) if _bare(value)}
    rate_limit = given.get("RATE_LIMIT", str(Settings.rate_limit))
    if not (rate_limit.isdecimal() and len(rate_limit) < 10):
        raise BadSettings("RATE_LIMIT must be a whole number: changes for each user in ten seconds, or 0 for no limit.")
    path = _expanded(given["DATABASE_PATH"]) if "DATABASE_PATH" in given else data_folder() / "spacebetween.sqlite3"
    return Settings(path, given.get("DISCORD_TOKEN", "").removeprefix("Bot "), int(rate_limit))


def require_token(settings: Settings) -> None:
    """Refuse settings that could not log in."""
    if not settings.token:
        misnamed = " There is a .env.txt here: rename it to .env." if Path(".env.txt").exists() else ""
        raise BadSettings(f"DISCORD_TOKEN is not set.{misnamed or f' {GET_A_TOKEN}'}")
    if not (settings.token.isascii() and settings.token.isprintable()) or " " in settings.token:
        raise BadSettings(f"DISCORD_TOKEN has characters that no token has. {GET_A_TOKEN}")


def _bare(value: str) -> str:
    """Drop the quotes that Docker's --env-file and Windows' `set` leave on, and that word processors curl."""
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and _QUOTES.get(value[0]) == value[-1] else value


def _expanded(path: str) -> Path:
    path = os.path.expandvars(path)
    try:
        os.fsencode(path)
    except UnicodeEncodeError:  # An ASCII locale. The file's name is in UTF-8 all the same.
        path = os.fsdecode(path.encode(errors="surrogateescape"))
    if re.match(r"\$\{?\w|%\w+%", path):
        raise BadSettings("DATABASE_PATH names a variable that is not set. Write the path in full.")
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise BadSettings("DATABASE_PATH starts with a ~ that names nobody's home. Write the path in full.") from None


def _read(path: Path) -> list[tuple[str, str]]:
    """Return a `.env` file's names and values. A line that was skipped could start the bot on an empty database."""
    found = []
    # Backslashes are hidden from the parser, which would read "C:\\new\\table" as holding a newline and a tab.
    for line in parse_stream(io.StringIO(_text_of(path).replace("\\", "\0"), newline=None)):
        written = line.original.string
        where = f"Line {line.original.line + written[: -len(written.lstrip())].count(chr(10))} of {path}"
        if line.error or (line.key and line.value is None):
            raise BadSettings(f"{where} is not NAME=value. Fix it, or start it with # to make it a comment.")
        if line.key and line.value:
            name = line.key.upper()
            if name not in _NAMES and (meant := difflib.get_close_matches(name, _NAMES, 1, 0.85)):
                raise BadSettings(f"{where} names no setting. Did you mean {meant[0]}?")
            if name in _NAMES and "\n" in line.value:
                raise BadSettings(f"{where} opens a quote and does not close it.")
            found.append((name, line.value.replace("\0", "\\")))
    return found


def _text_of(path: Path) -> str:
    """Read a file as any editor saves it, Notepad included."""
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return ""
    except OSError as error:
        raise BadSettings(f"Cannot read {path} ({error.strerror}). Check its permissions.") from None
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = raw.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    # An accent from an old code page does no harm in a comment.
    if "\0" in text or re.search("(?:^|[\r\n])[^#\r\n]*\ufffd", text):
        raise BadSettings(f"{path} is not in an encoding that I can read. Save it as UTF-8.")
    return text
