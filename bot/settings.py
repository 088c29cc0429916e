"""The host's settings, from the environment and from `.env`."""

import difflib
import io
import os
import re
from pathlib import Path
from typing import Annotated

import platformdirs
import webencodings
from dotenv.parser import parse_stream
from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.dataclasses import dataclass

GET_A_TOKEN = "Copy the token from your application's Bot page in the Discord developer portal into .env."

_NAMES = ("DISCORD_TOKEN", "DATABASE_PATH", "RATE_LIMIT", "SERVER_QUOTA_MIB")
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
_NOT_A_COUNT = {
    "RATE_LIMIT": "RATE_LIMIT must be a whole number: changes for each user in ten seconds, or 0 for no limit.",
    "SERVER_QUOTA_MIB": "SERVER_QUOTA_MIB must be a whole number with no unit, such as 500. 0 turns uploads off.",
}

_Count = Annotated[int, Field(ge=0, lt=10**9), BeforeValidator(int)]  # Pydantic alone would read 2.000 as 2.


class BadSettings(Exception):
    """A setting cannot be used. The message is one line for the host, naming the fix."""


def data_folder() -> Path:
    """Return where this user's databases go by default."""
    return platformdirs.user_data_path("spacebetween", appauthor=False)


@dataclass(frozen=True, config=ConfigDict(populate_by_name=True))
class Settings:
    """What a host can set."""

    database_path: Path
    token: str = Field(default="", validation_alias="DISCORD_TOKEN", repr=False)
    rate_limit: _Count = Field(default=30, validation_alias="RATE_LIMIT")
    """Changes for each user in ten seconds. 0 means no limit."""
    server_quota_mib: _Count = Field(default=500, validation_alias="SERVER_QUOTA_MIB")
    """What imports and pictures may add to one server."""
    notes: tuple[str, ...] = ()
    """What the host should be told about how the settings were read."""


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """Read the settings. The environment wins over the file, and an empty value counts as unset."""
    written = _read(env_file)
    given = {name.upper(): _bare(value) for name, value in (*written.items(), *os.environ.items()) if _bare(value)}
    given["DISCORD_TOKEN"] = given.get("DISCORD_TOKEN", "").removeprefix("Bot ")
    path = _database(given["DATABASE_PATH"]) if "DATABASE_PATH" in given else data_folder() / "spacebetween.sqlite3"
    ignored = ", ".join(name for name in written if name not in _NAMES)
    notes = [f"Ignored in {env_file}: {ignored}. The settings are {', '.join(_NAMES)}."] if ignored else []
    try:
        return TypeAdapter(Settings).validate_python(given | {"database_path": path, "notes": notes})
    except ValidationError as error:
        raise BadSettings(_NOT_A_COUNT[str(error.errors()[0]["loc"][0])]) from None


def require_token(settings: Settings) -> None:
    """Refuse settings that could not log in."""
    if not settings.token:
        raise BadSettings(
            f"DISCORD_TOKEN is not set. {GET_A_TOKEN} Write it after DISCORD_TOKEN= in {Path('.env').absolute()}. "
            "No other file is read: not .env.txt, and not .env.example, which git shares."
        )
    if not re.fullmatch("[!-~]+", settings.token):
        raise BadSettings(f"DISCORD_TOKEN has characters that no token has. {GET_A_TOKEN}")


def _bare(value: str) -> str:
    """Drop the quotes that Docker's --env-file and Windows' `set` leave on, and that word processors curl."""
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and _QUOTES.get(value[0]) == value[-1] else value


def _database(location: str) -> Path:
    """Return the file that DATABASE_PATH names. One that exists is used, however odd its name."""
    location = os.path.expandvars(location)
    if re.match(r"\$\{?\w|%\w+%", location):
        raise BadSettings("DATABASE_PATH names a variable that is not set. Write the path in full.")
    try:
        os.fsencode(path := Path(location).expanduser())
    except RuntimeError:
        raise BadSettings("DATABASE_PATH starts with a ~ that names nobody's home. Write the path in full.") from None
    except UnicodeEncodeError:
        raise BadSettings("DATABASE_PATH has letters that this locale lacks. Start with PYTHONUTF8=1.") from None
    if not os.path.isfile(path):  # noqa: PTH113 - never raises.
        fix = "Write the path of a file, such as data/spacebetween.sqlite3."
        if re.match(r"[\w+]{2,}://|(sqlite3?|file|jdbc):|:memory:", location, re.IGNORECASE):
            raise BadSettings(f"DATABASE_PATH is a connection string, not a path. {fix}")
        if re.search(r"[/\\]\.?$", location) or os.path.isdir(path):  # noqa: PTH112 - never raises.
            raise BadSettings(f"DATABASE_PATH names a folder. {fix}")
    return path


def _read(path: Path) -> dict[str, str]:
    """Return a `.env` file's names and values. A line that was skipped could start the bot on an empty database."""
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8")
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise BadSettings(f"Cannot read {path} ({error.strerror}). Check its permissions.") from None
    found = {}
    for line in parse_stream(io.StringIO(text, newline=None)):
        written = line.original.string
        where = f"Line {line.original.line + written[: -len(written.lstrip())].count(chr(10))} of {path}"
        # What is in quotes is taken as written, since dotenv finds a newline in "C:\new".
        quoted = re.match(r"""[^=#]*=\s*(['"])((?:\\.|[^\\])*?)\1""", written, re.DOTALL)
        name, value = (line.key or "").upper(), quoted[2] if quoted else line.value or ""
        if {"\0", "\ufffd"} & set(name + value if name in _NAMES else name):
            raise BadSettings(f"{where} has a character that cannot be read. Save it as UTF-8.")
        if line.error or (line.key and line.value is None):
            raise BadSettings(f"{where} is not NAME=value. Fix it, or start it with # to make it a comment.")
        if "\n" in value and any(setting in written.upper() for setting in _NAMES):
            raise BadSettings(f"{where} opens a quote and does not close it.")
        if value and name not in _NAMES and (meant := difflib.get_close_matches(name, _NAMES, 1, 0.85)):
            raise BadSettings(f"{where} names no setting. Did you mean {meant[0]}?")
        if _bare(value):
            found[name] = value
    return found
