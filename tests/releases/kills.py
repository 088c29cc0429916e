"""SIGKILL at random moments of the upgrade. The file must then be as it was or wholly upgraded, and open either way."""

import gzip
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.migrate import migrate, scripts
from tests.releases.keep import HERE
from tests.store.test_upgrades import dump

_UPGRADE = """
import sys
from pathlib import Path
from bot.store import migrate, upgrading
print(flush=True)
migrate.migrate(Path(sys.argv[1]), migrate.scripts())
"""


def old_database(folder, release="1.1.0"):
    folder.mkdir(exist_ok=True)
    (path := folder / "old.sqlite3").write_bytes(gzip.decompress((HERE / release / "database.gz").read_bytes()))
    return path


def _upgrade(path, kill_after=None):
    """Return the seconds that it ran for, from when it had loaded."""
    with subprocess.Popen([sys.executable, "-c", _UPGRADE, path], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        began = time.monotonic()
        try:
            process.wait(kill_after)
        except subprocess.TimeoutExpired:
            process.kill()
    return time.monotonic() - began


def upgrade_through_kills(kills, seed):
    """Count how each of so many kills left the file."""
    chance, counts = random.Random(seed), Counter()
    with TemporaryDirectory() as folder:
        before = dump(spared := old_database(Path(folder)))
        seconds, after = _upgrade(spared), dump(spared)
    for _ in range(kills):
        with TemporaryDirectory() as folder:
            _upgrade(path := old_database(Path(folder)), chance.uniform(0, seconds))
            left = dump(path)
            migrate(path, scripts())
            whole = left in (before, after) and dump(path) == after
            counts["damaged" if not whole else "upgraded" if left == after else "as it was"] += 1
    return counts
