import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.store import Database, Unusable
from bot.store.backups import KEPT, back_up, back_up_before_upgrade, back_up_daily, backups_folder, dailies, restore
from bot.store.erased import erasures_since, note_erasure
from bot.store.migrate import migrate, scripts

LATEST, FIRST, NOON = len(scripts()), date(2027, 1, 1), datetime(2027, 1, 1, 12, tzinfo=UTC)


def day(number):
    return FIRST + timedelta(days=number - 1)


def note(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT value FROM meta WHERE key = 'note'").fetchone()[0]


def write(path, value):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("REPLACE INTO meta VALUES ('note', ?)", (value,))


def damage(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "my bot #1.sqlite3"
    migrate(path, scripts())
    write(path, "first")
    return path


async def test_a_backup_is_one_private_file_with_what_was_committed_and_nothing_else(path, tmp_path):
    (folder := tmp_path / "elsewhere").mkdir()
    async with Database.open(path) as database:
        await database.remember("note", "committed")
        async with database.transaction() as db:
            await db.execute("REPLACE INTO meta VALUES ('note', 'half done')")
            back_up(path, folder / "copy", LATEST)
    assert note(folder / "copy") == "committed"
    assert [(each.name, each.stat().st_mode & 0o777) for each in folder.iterdir()] == [("copy", 0o600)]


def test_a_backup_overwrites_nothing(path, tmp_path):
    (tmp_path / "thesis").write_text("three years")
    for target in (tmp_path / "thesis", path, tmp_path):
        with pytest.raises(Unusable, match="already exists"):
            back_up(path, target, LATEST)
    assert ((tmp_path / "thesis").read_text(), note(path)) == ("three years", "first")


def test_a_backup_names_a_missing_database_or_folder(path, tmp_path):
    with pytest.raises(Unusable, match="There is no database"):
        back_up(tmp_path / "typo", tmp_path / "copy", LATEST)
    with pytest.raises(Unusable, match="Check that its folder exists"):
        back_up(path, tmp_path / "typo" / "copy", LATEST)


def test_one_backup_is_made_a_day_and_the_latest_seven_are_kept(path):
    for number in range(1, 11):
        write(path, f"day {number}")
        assert back_up_daily(path, day(number))
        write(path, "later that day")
        assert not back_up_daily(path, day(number))
    assert [note(each) for each in dailies(path)] == [f"day {number}" for number in range(4, 11)]


def test_copies_from_before_an_upgrade_or_a_restore_go_after_seven_days_and_the_hosts_own_stay(path):
    back_up_before_upgrade(path, FIRST, 2)
    restore(path, back_up_daily(path, FIRST), LATEST, NOON)
    theirs = {backups_folder(path) / name for name in ("mine.sqlite3", f"{path.stem}-2020-01-01-keep.sqlite3")}
    for each in theirs:
        each.touch()
    back_up_daily(path, day(7))
    assert len(list(backups_folder(path).glob("*-before-*.sqlite3"))) == 2
    back_up_daily(path, day(8))
    assert set(backups_folder(path).iterdir()) == {*theirs, *dailies(path)}


def test_a_damaged_database_never_pushes_out_a_sound_backup(path):
    kept = [back_up_daily(path, day(number)) for number in range(1, 8)]
    damage(path)
    with pytest.raises(Unusable, match="is damaged"):
        back_up_daily(path, day(8))
    assert sorted(backups_folder(path).iterdir()) == kept


def test_a_restore_keeps_the_database_that_it_replaces(path):
    backup = back_up_daily(path, FIRST)
    write(path, "second")
    aside = restore(path, backup, LATEST, NOON)
    assert (note(path), note(backup), note(aside)) == ("first", "first", "second")


@pytest.mark.parametrize("mishap", [damage, lambda path: path.unlink()], ids=["damaged", "deleted"])
async def test_a_restore_mends_a_database_that_is_lost(path, mishap):
    backup = back_up_daily(path, FIRST)
    mishap(path)
    restore(path, backup, LATEST, NOON)
    async with Database.open(path) as database:
        assert (await database.remembered("note"), await database.is_sound()) == ("first", True)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (damage, "damaged"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: migrate(path, [*scripts(), "SELECT 1"]), "newer"),
    ],
)
def test_a_bad_backup_is_not_restored(path, mishap, cause):
    backup = back_up_daily(path, FIRST)
    write(path, "second")
    mishap(backup)
    with pytest.raises(Unusable, match=cause):
        restore(path, backup, LATEST, NOON)
    assert note(path) == "second"


def test_damage_that_rebuilding_would_hide_is_not_copied(path):
    with closing(sqlite3.connect(path)) as db:
        ((page, size),) = db.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'meta'"
        )
    with path.open("r+b") as file:
        file.seek((page - 1) * size + 3)
        file.write(bytes(2))  # The page's count of rows.
    with pytest.raises(Unusable, match="is damaged"):
        back_up_daily(path, FIRST)


def test_the_list_of_erasures_lasts_as_long_as_the_oldest_backup(tmp_path):
    migrate(path := tmp_path / "bot.sqlite3", scripts())
    today = datetime.now(UTC).date()
    back_up_daily(path, today)
    note_erasure(path, 7, 1, user="201")
    for day in range(1, 10):
        back_up_daily(path, today + timedelta(days=day))
        assert erasures_since(path, 0) or day >= KEPT
    assert not [each for each in backups_folder(path).iterdir() if b'"201"' in each.read_bytes()]
