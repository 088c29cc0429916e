import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import GET_A_TOKEN, BadSettings, Settings, data_folder, load_settings, require_token
from bot.store.migrate import migrate, scripts

WRITTEN = "# For the café\nDISCORD_TOKEN=a.b.c\nDATABASE_PATH=games/bot.sqlite3\nRATE_LIMIT=5\n"
MEANT = Settings(Path("games/bot.sqlite3"), "a.b.c", 5)


@pytest.fixture(autouse=True)
def _empty_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_PATH", "RATE_LIMIT", "TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN"):
        monkeypatch.delenv(name, raising=False)


def read(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load_settings()


def test_the_example_file_gives_the_defaults():
    example = Path(__file__).parents[1] / ".env.example"
    assert load_settings(example) == load_settings() == Settings(data_folder() / "spacebetween.sqlite3", "", 30)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n\n"])
def test_the_file_reads_the_same_from_any_editor(encoding, newline):
    assert read(WRITTEN.replace("\n", newline), encoding) == MEANT


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="a.b.c"',
        "DISCORD_TOKEN=“a.b.c”",
        "export DISCORD_TOKEN='a.b.c'",
        "discord_token = a.b.c # secret",
        "DISCORD_TOKEN=Bot a.b.c",
        "DISCORD_TOKEN=a.b.c\nDISCORD_TOKEN=",
    ],
)
def test_a_token_is_read_however_it_was_pasted(line):
    assert read(line).token == "a.b.c"


@pytest.mark.parametrize("path", [r"C:\new\table\bot.sqlite3", r"\\nas\a b\bot.sqlite3"])
@pytest.mark.parametrize("quoted", ["{}", '"{}"', "'{}'", "“{}”"])
def test_a_windows_path_keeps_its_backslashes(path, quoted):
    assert read(f"DATABASE_PATH={quoted.format(path)}").database_path == Path(path)


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_a_path_can_start_from_home(monkeypatch, home):
    monkeypatch.setenv("HOME", "/home/host")
    assert read(f"DATABASE_PATH={home}/bot.sqlite3").database_path == Path("/home/host/bot.sqlite3")


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("RATE_LIMIT", '"0"')
    monkeypatch.setenv("DISCORD_TOKEN", " ")
    assert read(WRITTEN) == Settings(MEANT.database_path, "a.b.c", 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("DATABASE_PATH: bot.sqlite3", "Line 3 of .env is not NAME=value"),
        ("a.secret.token", "Line 3 of .env is not NAME=value"),
        ('DATABASE_PATH="bot.sqlite3', "Line 3 of .env is not NAME=value"),
        ('DATABASE_PATH="bot.sqlite3\nOTHER=x"', "Line 3 of .env opens a quote"),
        ("DATABSE_PATH=bot.sqlite3", "Line 3 of .env names no setting. Did you mean DATABASE_PATH?"),
        ("DATABASE_PATH=$NOT_SET_ANYWHERE/bot.sqlite3", "names a variable that is not set"),
        ("DATABASE_PATH=~nobody-at-all/bot.sqlite3", "nobody's home"),
        ("RATE_LIMIT=-1", "must be a whole number"),
        ("RATE_LIMIT=2.5", "must be a whole number"),
    ],
)
def test_a_line_that_cannot_be_used_is_named_and_not_repeated(line, cause):
    with pytest.raises(BadSettings) as problem:
        read(f"TZ=UTC\n\n{line}\n")
    assert cause in str(problem.value)
    assert line not in str(problem.value)


def test_a_path_in_an_unknown_encoding_is_not_guessed_at():
    with pytest.raises(BadSettings, match="Save it as UTF-8"):
        read("DATABASE_PATH=café.sqlite3", "cp1252")


def test_an_accented_path_names_the_same_file_in_an_ascii_locale():
    read("DATABASE_PATH=café.sqlite3")
    touch = "from bot.settings import load_settings; load_settings().database_path.touch()"
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-c", touch], env=ascii_only, check=True)
    assert Path("café.sqlite3").exists()


def test_a_file_that_notepad_misnamed_is_pointed_out():
    Path(".env.txt").write_text(WRITTEN, encoding="utf-8")
    with pytest.raises(BadSettings, match="rename it"):
        require_token(load_settings())


@pytest.mark.parametrize("token", ["a.b\u200b.c", "your token here"])
def test_what_cannot_be_a_token_is_refused_before_it_is_sent(token):
    with pytest.raises(BadSettings, match="characters that no token has"):
        require_token(read(f"DISCORD_TOKEN={token}"))


def test_printing_the_settings_does_not_show_the_token():
    assert "a.b.c" not in repr(read(WRITTEN))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_followed_either_way_round(encoding):
    assert read(f"\ufeff{WRITTEN}", encoding) == MEANT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [WRITTEN, "DATABASE_PATH=bot.sqlite3"])
def test_a_file_that_comes_out_garbled_never_gives_the_defaults(text, encoding):
    with pytest.raises(BadSettings, match=r"Line \d of \.env .* Save it as UTF-8"):
        read(text, encoding)


def test_names_that_are_not_settings_are_listed_without_their_values():
    assert read(WRITTEN).notes == ()
    assert read("DB_PATH=a.db\nPASSWORD=secret\nDB_PATH=b.db\nEMPTY=").notes == (
        "Ignored in .env: DB_PATH, PASSWORD. "
        "The settings are DISCORD_TOKEN, DATABASE_PATH, RATE_LIMIT, SERVER_QUOTA_MIB.",
    )


NOT_FILES = [
    ("newdir/", "names a folder"),
    ("new/dir/.", "names a folder"),
    ("newdir\\", "names a folder"),
    ("sqlite:///a.db", "connection string"),
    ("sqlite+aiosqlite:///a.db", "connection string"),
    ("file:a.db", "connection string"),
    ("postgres://me:secret@db/games", "connection string"),
]


@pytest.mark.parametrize(
    ("location", "cause"), [*NOT_FILES, (".", "names a folder"), ("~", "names a folder"), (":memory:", "connection")]
)
def test_a_database_path_that_is_no_file_is_explained(location, cause):
    with pytest.raises(BadSettings, match=f"{cause}.* Write the path of a file") as problem:
        read(f"DATABASE_PATH={location}")
    assert "secret" not in str(problem.value)


@pytest.mark.parametrize(("location", "cause"), NOT_FILES)
def test_a_database_already_made_under_such_a_path_is_still_used(location, cause):
    made = Path(location)
    made.parent.mkdir(parents=True, exist_ok=True)
    migrate(made, scripts())
    settings = read(f"DATABASE_PATH={location}")
    assert settings.database_path == made
    assert cause in settings.notes[0]


@pytest.mark.parametrize("location", ["C://games/bot.db", "sqlite/bot.db", "files:2.db", "games"])
def test_a_path_that_only_resembles_those_is_taken_as_written(location):
    settings = read(f"DATABASE_PATH={location}")
    assert (settings.database_path, settings.notes) == (Path(location), ())


SHAPED_LIKE_A_TOKEN = f"{'secret' * 4}.secret.{'secret' * 6}"


def why_no_token():
    with pytest.raises(BadSettings) as problem:
        require_token(load_settings())
    assert "secret" not in str(problem.value)
    return str(problem.value).removeprefix("DISCORD_TOKEN is not set. ")


@pytest.mark.parametrize(
    ("file", "line", "fix"),
    [
        (".env.example", "DISCORD_TOKEN=secret", "move it to .env"),
        ("config.env", "DISCORD_TOKEN='secret'", "rename it"),
        ("env", "token: secret", "rename it"),
        (".env.local", SHAPED_LIKE_A_TOKEN, "rename it"),
        (".env", "TOKEN=secret", "write DISCORD_TOKEN= before it"),
        (".env", "bot_token = secret", "write DISCORD_TOKEN= before it"),
        (".env", "# DISCORD_TOKEN=secret", "write DISCORD_TOKEN= before it"),
        (".env", f"KEY={SHAPED_LIKE_A_TOKEN}", "write DISCORD_TOKEN= before it"),
    ],
)
def test_a_misplaced_token_is_pointed_out_by_file_and_line(file, line, fix):
    Path(file).write_text(f"RATE_LIMIT=5\n{line}\n", encoding="utf-16")
    assert why_no_token().startswith(f"Line 2 of {file} seems to hold the token")
    assert fix in why_no_token()


def test_a_token_misnamed_in_the_environment_is_pointed_out(monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", "secret")
    assert why_no_token() == "BOT_TOKEN is set, but is not read: rename it to DISCORD_TOKEN."


def test_an_untouched_example_and_another_programs_token_are_not_pointed_out():
    shutil.copy(Path(__file__).parents[1] / ".env.example", ".")
    Path(".venv").mkdir()
    read('GITHUB_TOKEN=secret\nDISCORD_TOKEN=""')
    assert why_no_token() == GET_A_TOKEN
