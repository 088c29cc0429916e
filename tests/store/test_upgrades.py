import sqlite3
from contextlib import closing

import pytest

from bot.store import Unusable
from bot.store.backups import backups_folder
from bot.store.migrate import migrate, scripts

NOW = len(scripts())


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "bot.sqlite3"
    migrate(path, scripts())
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO campaigns VALUES (1, 7, 'wastes', 'Dust', 0, 'en')")
        db.execute("INSERT INTO reversals VALUES (1, 1, '[]')")
    return path


def test_an_upgrade_copies_the_database_then_runs_each_step_and_ends_undo(path):
    before = dump(path)
    steps = ["ALTER TABLE campaigns ADD motto TEXT; -- ends in a comment", "UPDATE campaigns SET motto = name"]
    migrate(path, [*scripts(), *steps])
    (copy,) = backups_folder(path).iterdir()
    assert copy.name.endswith(f"-before-v{NOW + 2}.sqlite3")
    assert dump(copy) == before
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT motto, (SELECT count(*) FROM reversals) FROM campaigns").fetchall() == [("Dust", 0)]
    assert dump(path)[0] == NOW + 2


def test_a_database_that_is_up_to_date_is_neither_copied_nor_changed(path):
    before = dump(path)
    migrate(path, scripts())
    assert dump(path) == before
    assert not backups_folder(path).exists()


def test_an_upgrade_whose_second_step_fails_changes_nothing(path):
    before = dump(path)
    with pytest.raises(Unusable, match="It is unchanged"):
        migrate(path, [*scripts(), "DELETE FROM campaigns", "CREATE TABLE fine (x); DROP TABLE nowhere"])
    assert dump(path) == before


def test_an_upgrade_does_not_run_if_the_copy_cannot_be_made(path):
    before = dump(path)
    backups_folder(path).write_text("a file in the folder's place")
    with pytest.raises(Unusable, match="Cannot make"):
        migrate(path, [*scripts(), "DELETE FROM campaigns"])
    assert dump(path) == before
