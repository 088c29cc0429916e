import sqlite3

import pytest

from bot.hosting.checkup import check_up
from bot.settings import Settings
from bot.store import Database, Unavailable, Unusable
from bot.store.staging import stage


@pytest.fixture
async def database(tmp_path):
    async with Database.open(tmp_path / "bot.sqlite3") as database:
        await database.remember("note", "kept")
        yield database


async def problems(path, token="a.b.c"):
    return [finding.text for finding in await check_up(Settings(path, token)) if finding.level == "PROBLEM"]


@pytest.mark.parametrize(
    ("trouble", "cure", "cause"),
    [
        ("query_only = ON", "query_only = OFF", "its database is read-only"),
        ("max_page_count = 1", "max_page_count = 100000", "its disk is full"),
    ],
)
async def test_a_write_that_sqlite_cannot_make_is_refused_with_its_cause(database, trouble, cure, cause):
    await database._writer.execute_fetchall(f"PRAGMA {trouble}")
    with pytest.raises(Unavailable, match=f"because {cause}. Nothing was changed"):
        await database.remember("note", "long" * 10_000)
    assert await database.remembered("note") == "kept"
    await database._writer.execute_fetchall(f"PRAGMA {cure}")
    await database.remember("note", "new")
    assert await database.remembered("note") == "new"


async def test_a_database_whose_file_was_deleted_is_not_well(database):
    assert await database.responds()
    database.path.unlink()
    assert not await database.responds()


async def test_check_passes_before_the_first_start_and_makes_nothing(tmp_path):
    assert not await problems(tmp_path / "new" / "bot.sqlite3")
    assert not (tmp_path / "new").exists()


async def test_check_names_a_missing_token(database):
    assert [text.split(".")[0] for text in await problems(database.path, token="")] == ["DISCORD_TOKEN is not set"]


async def test_check_does_not_take_an_import_under_way_for_damage(database):
    async with database.transaction() as db:
        await stage(db, "wastes")
    assert not await problems(database.path)


async def test_check_names_a_damaged_file(database):
    async with database.maintenance() as db:
        await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    copy = database.path.with_name("damaged.sqlite3")
    whole = database.path.read_bytes()
    copy.write_bytes(whole[:8192] + bytes(4096) + whole[12288:])
    assert await problems(copy) == [f"{copy} is damaged. Restore a backup."]


async def test_an_old_sqlite_is_named_and_the_database_is_not_blamed(database, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    for path in (database.path, tmp_path / "new.sqlite3"):
        assert ["needs 3.37 or later" in each for each in await problems(path)] == [True]
    with pytest.raises(Unusable, match=r"needs 3\.37"):
        await Database.open(path).__aenter__()
    assert not path.exists()
