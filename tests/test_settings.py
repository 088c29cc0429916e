import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import BadSettings, Settings, data_folder, load_settings, require_token

WRITTEN = "# For the café\nDISCORD_TOKEN=a.b.c\nDATABASE_PATH=games/bot.sqlite3\nRATE_LIMIT=5\n"
MEANT = Settings(Path("games/bot.sqlite3"), "a.b.c", 5)


@pytest.fixture(autouse=True)
def _empty_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_PATH", "RATE_LIMIT"):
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
