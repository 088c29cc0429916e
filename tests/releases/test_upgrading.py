"""The upgrade to version 3: what it works out from an old log, and that stopping it loses nothing."""

import gzip
import json
import logging
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.store.migrate import migrate, scripts
from rules.common.distances import changes_in
from rules.common.erasure import unattributed
from rules.haunted.children import Child
from rules.haunted.sheet import Tie
from rules.people import Person
from rules.secrets import for_players
from rules.words import UNKNOWN, WITHHELD
from tests.exports.campaigns import imported
from tests.exports.test_forgetting import forgotten, values_in
from tests.releases.keep import HERE
from tests.releases.kills import old_database
from tests.store.test_upgrades import dump

KILLED_HALF_WAY = """
import os, sys
from pathlib import Path
from bot.store import migrate, upgrading
rows = iter(range(300))
real = upgrading.entry_row
upgrading.entry_row = lambda *args: os._exit(9) if next(rows, None) is None else real(*args)
migrate.migrate(Path(sys.argv[1]), migrate.scripts())
"""


def old_export(name):
    return json.loads(gzip.decompress((HERE / f"{name}.json.gz").read_bytes()))


def test_a_kill_in_the_middle_changes_nothing_and_the_next_start_does_it_all(tmp_path):
    killed, spared = old_database(tmp_path / "killed"), old_database(tmp_path / "spared")
    before = dump(killed)
    assert subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, killed], check=False).returncode == 9
    assert dump(killed) == before
    for path in (killed, spared):
        migrate(path, scripts())
    assert dump(killed) == dump(spared) != before


def test_it_says_how_far_it_has_come(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr("bot.store.upgrading.PROGRESS_EVERY", 0)
    path = old_database(tmp_path)
    with caplog.at_level(logging.INFO), closing(sqlite3.connect(path)) as db:
        migrate(path, scripts())
        (total,) = db.execute("SELECT count(*) FROM log").fetchone()
    steps = [each for each in caplog.messages if each.startswith("Upgraded")]
    assert len(steps) > 1
    assert steps[-1] == f"Upgraded {total} of {total} log entries."


@pytest.mark.parametrize(
    "sign",
    [
        {"type": "Changed", "person": 6, "what": "looks", "old": ["Girl"], "new": ["Woman"]},
        {"type": "Changed", "person": 6, "what": "Role", "old": ["the Innocent"], "new": ["the Guide"]},
        {"type": "MarkedAsChild", "person": 6},
    ],
    ids=["a look", "a Role", "a mark"],
)
def test_a_child_stays_marked_and_one_who_was_a_child_by_their_english_is_marked(sign):
    data = old_export("1.1.0/haunted-records")
    assert imported(data)[0].all(Child) == [Child(id=12)]
    data["log"][-1]["events"].append(sign)
    assert {each.id for each in imported(data)[0].all(Child)} == {6, 12}


def test_each_text_goes_to_whoever_typed_it_and_keeps_the_thread_that_it_was_typed_in():
    campaign, _ = imported(old_export("1.1.0/haunted-records"))
    tie, rook = campaign.get(Tie, 12), campaign.all(Person)[-1]
    assert (tie.shared.stamp.by, tie.shared.stamp.thread, rook.name.stamp.by) == ("203", "7", "100")
    assert for_players(campaign).get(Tie, 12).shared == WITHHELD


def test_a_text_that_the_log_does_not_explain_is_left_and_named():
    data = old_export("1.1.0/wastes-records")
    next(each for each in data["records"] if each.get("name") == "Rook")["about"] = "Numbat"
    campaign, log = forgotten(*imported(data), "100")
    (left,) = unattributed(campaign, log)
    assert (left, left.stamp.by) == ("Numbat", UNKNOWN)
    assert "Rook" not in values_in(campaign, log)


@pytest.mark.parametrize("name", ["1.0.0/wastes", "1.1.0/wastes", "1.1.0/haunted"])
def test_an_old_distance_is_set_up_only_until_it_has_moved(name):
    _, log = imported(old_export(name))
    changes = [each for entry in log if not (entry.undone or entry.secret) for each in changes_in(entry)]
    assert {each.cause for each in changes} >= {"set-up", "play"}
    for nth, change in enumerate(changes):
        assert change.cause != "set-up" or not [
            each for each in changes[:nth] if each.key == change.key and each.is_drift
        ]


def test_a_display_name_in_a_kept_message_is_cleared():
    data = old_export("1.1.0/wastes-records")
    text = "Over to @quokka_99. Ask @Bram, @everyone, me@a.example, @5pm"
    kept = {"type": "Kept", "text": text, "message": "5", "author": "201", "written_at": "2026-01-01T00:00:00Z"}
    data["log"][-1]["events"] = [kept]
    assert imported(data)[1][-2].events[0].text == text.replace("quokka_99", "someone")
