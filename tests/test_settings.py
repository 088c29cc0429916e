import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import BadSettings, Settings, data_folder, load_settings, require_token
from bot.store.migrate import migrate, scripts

WRITTEN = "# For the café\nDISCORD_TOKEN=a.b.c\nDATABASE_PATH=games/bot.sqlite3\nRATE_LIMIT=5\n"
MEANT = Settings(Path("games/bot.sqlite3"), "a.b.c", 5)


@pytest.fixture(autouse=True)
def _empty_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_PATH", "RATE_LIMIT", "SERVER_QUOTA_MIB"):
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


@pytest.mark.parametrize("path", [r"C:\new\table\bot.sqlite3", r"\\nas\a b\bot.sqlite3", r"C:\\new\\bot.sqlite3"])
@pytest.mark.parametrize("quoted", ["{}", '"{}"', "'{}'", "“{}”", ' "{}" # not "D:\\old"'])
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
        ('OTHER="x\nDATABASE_PATH=bot.sqlite3\nMORE=x"', "Line 3 of .env opens a quote"),
        ('OTHER="C:\\dir\\"\nDATABASE_PATH=bot.sqlite3\nMORE=x"', "Line 3 of .env opens a quote"),
        ('DATABASE_PATH="C:\\dir\\"', "Line 3 of .env is not NAME=value"),
        ("DATABSE_PATH=bot.sqlite3", "Line 3 of .env names no setting. Did you mean DATABASE_PATH?"),
        ("DATABASE_PATH=$NOT_SET_ANYWHERE/bot.sqlite3", "names a variable that is not set"),
        ("DATABASE_PATH=~nobody-at-all/bot.sqlite3", "nobody's home"),
        ("RATE_LIMIT=-1", "must be a whole number"),
        ("RATE_LIMIT=2.5", "must be a whole number"),
        ("SERVER_QUOTA_MIB=2.000", "SERVER_QUOTA_MIB must be a whole number"),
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


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names do not follow the locale")
def test_an_accented_path_in_an_ascii_locale_is_refused_and_the_advice_works():
    read("DATABASE_PATH=café.sqlite3")
    touch = [sys.executable, "-c", "from bot.settings import load_settings; load_settings().database_path.touch()"]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert b"Start with PYTHONUTF8=1" in subprocess.run(touch, env=ascii_only, capture_output=True).stderr
    subprocess.run(touch, env=ascii_only | {"PYTHONUTF8": "1"}, check=True)
    assert Path("café.sqlite3").exists()


@pytest.mark.parametrize(
    ("file", "name"), [(".env.txt", "DISCORD_TOKEN"), (".env.example", "DISCORD_TOKEN"), (".env", "TOKEN")]
)
def test_a_misplaced_token_is_neither_used_nor_shown_and_its_right_place_is_named(file, name):
    Path(file).write_text(f"{name}=a.b.c", encoding="utf-8")
    with pytest.raises(BadSettings) as problem:
        require_token(load_settings())
    assert f"after DISCORD_TOKEN= in {Path.cwd() / '.env'}." in str(problem.value)
    assert "a.b.c" not in str(problem.value)


def test_another_programs_value_may_span_lines():
    assert read(f'KEY="a\nb"\n{WRITTEN}').database_path == MEANT.database_path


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


@pytest.mark.parametrize("location", dict(NOT_FILES))
def test_a_database_already_made_under_such_a_path_is_still_used(location):
    made = Path(location)
    made.parent.mkdir(parents=True, exist_ok=True)
    migrate(made, scripts())
    assert read(f"DATABASE_PATH={location}").database_path == made


@pytest.mark.parametrize("location", ["C://games/bot.db", "sqlite/bot.db", "files:2.db", "games"])
def test_a_path_that_only_resembles_those_is_taken_as_written(location):
    settings = read(f"DATABASE_PATH={location}")
    assert (settings.database_path, settings.notes) == (Path(location), ())
