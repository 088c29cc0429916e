"""The host's settings, from the environment and from `.env`."""

import difflib
import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
import webencodings
from dotenv.parser import parse_stream

GET_A_TOKEN = "Copy the token from your application's Bot page in the Discord developer portal into .env."

_NAMES = ("DISCORD_TOKEN", "DATABASE_PATH", "RATE_LIMIT", "SERVER_QUOTA_MIB")
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
_BACKSLASH = "\udc5c"
"""Stands in for a backslash, or the parser would find a newline in `C:\\new`. No decoded text holds a surrogate."""

_TOKEN_NAME = r"(DISCORD_?)?(BOT_?)?TOKEN"
_TOKEN_LINE = re.compile(rf"\b{_TOKEN_NAME}\s*[=:]\W*\w|[\w-]{{20}}\.[\w-]{{6,7}}\.[\w-]{{20}}", re.IGNORECASE)
_LARGEST_ENV_FILE = 2**16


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
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What the host should be told about how the settings were read."""
    server_quota_mib: int = 500
    """What imports and pictures may add to one server."""


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """Read the settings. The environment wins over the file, and an empty value counts as unset."""
    written = _read(env_file)
    given = {name.upper(): _bare(value) for name, value in (*written, *os.environ.items()) if _bare(value)}
    rate_limit = given.get("RATE_LIMIT", str(Settings.rate_limit))
    if not (rate_limit.isdecimal() and len(rate_limit) < 10):
        raise BadSettings("RATE_LIMIT must be a whole number: changes for each user in ten seconds, or 0 for no limit.")
    quota = given.get("SERVER_QUOTA_MIB", str(Settings.server_quota_mib))
    if not (quota.isdecimal() and len(quota) < 10):
        raise BadSettings("SERVER_QUOTA_MIB must be a whole number with no unit, such as 500. 0 turns uploads off.")
    notes = []
    if ignored := dict.fromkeys(name for name, _ in written if name not in _NAMES):
        notes.append(f"Ignored in {env_file}: {', '.join(ignored)}. The settings are {', '.join(_NAMES)}.")
    path = data_folder() / "spacebetween.sqlite3"
    if location := given.get("DATABASE_PATH"):
        path = _expanded(location)
        if mistake := _why_not_a_file(location, path):
            if not os.path.isfile(path):  # noqa: PTH113 - never raises.
                raise BadSettings(f"{mistake} Write the path of a file, such as data/spacebetween.sqlite3.")
            notes.append(f"{mistake} A database was already made under that name, so it is used.")
    token = given.get("DISCORD_TOKEN", "").removeprefix("Bot ")
    return Settings(path, token, int(rate_limit), tuple(notes), int(quota))


def require_token(settings: Settings) -> None:
    """Refuse settings that could not log in."""
    if not settings.token:
        raise BadSettings(f"DISCORD_TOKEN is not set. {next(_misplaced_tokens(), GET_A_TOKEN)}")
    if not (settings.token.isascii() and settings.token.isprintable()) or " " in settings.token:
        raise BadSettings(f"DISCORD_TOKEN has characters that no token has. {GET_A_TOKEN}")


def _misplaced_tokens() -> Iterator[str]:
    """Say where a token seems to have been put instead. Such a token is never used, and never shown."""
    for path in sorted(Path().glob("*[eE][nN][vV]*")):
        with suppress(OSError, BadSettings):
            lines = _text_of(path).splitlines() if path.is_file() and path.stat().st_size < _LARGEST_ENV_FILE else []
            for number in (number for number, line in enumerate(lines, 1) if _TOKEN_LINE.search(line)):
                fix = {
                    ".env": "write DISCORD_TOKEN= before it, and nothing else",
                    ".env.example": "move it to .env, since that file is not read and git shares it",
                }.get(path.name, "only .env is read, so rename it or move the line there")
                yield f"Line {number} of {path} seems to hold the token: {fix}."
    for name, value in os.environ.items():
        if _bare(value) and re.fullmatch(_TOKEN_NAME, name, re.IGNORECASE):
            yield f"{name} is set, but is not read: rename it to DISCORD_TOKEN."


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


def _why_not_a_file(location: str, path: Path) -> str | None:
    if re.match(r"[\w+]{2,}://|(sqlite3?|file|jdbc):|:memory:", location, re.IGNORECASE):
        return "DATABASE_PATH is a connection string, not a path."
    if re.search(r"[/\\]\.?$", location) or os.path.isdir(path):  # noqa: PTH112 - never raises.
        return "DATABASE_PATH names a folder."
    return None


def _read(path: Path) -> list[tuple[str, str]]:
    """Return a `.env` file's names and values. A line that was skipped could start the bot on an empty database."""
    found = []
    for line in parse_stream(io.StringIO(_text_of(path).replace("\\", _BACKSLASH), newline=None)):
        written = line.original.string
        where = f"Line {line.original.line + written[: -len(written.lstrip())].count(chr(10))} of {path}"
        name, value = (line.key or "").upper(), (line.value or "").replace(_BACKSLASH, "\\")
        if {"\0", "\ufffd"} & set(name + value if name in _NAMES else name):
            raise BadSettings(f"{where} has a character that cannot be read. Save it as UTF-8.")
        if line.error or (line.key and line.value is None):
            raise BadSettings(f"{where} is not NAME=value. Fix it, or start it with # to make it a comment.")
        if name and value:
            if name not in _NAMES and (meant := difflib.get_close_matches(name, _NAMES, 1, 0.85)):
                raise BadSettings(f"{where} names no setting. Did you mean {meant[0]}?")
            if name in _NAMES and "\n" in value:
                raise BadSettings(f"{where} opens a quote and does not close it.")
            found.append((name.replace(_BACKSLASH, "\\"), value))
    return found


def _text_of(path: Path) -> str:
    try:
        return webencodings.decode(path.read_bytes(), "utf-8")[0]
    except (FileNotFoundError, IsADirectoryError):
        return ""
    except OSError as error:
        raise BadSettings(f"Cannot read {path} ({error.strerror}). Check its permissions.") from None
