import subprocess
import sys

import pytest

OLD_PATHS = """
from rules.aside import play_aside
from rules.characters import add_pc
from rules.corrections import set_distance
from rules.cover import found
from rules.epilogue import call_ending
from rules.forgetting import forget
from rules.haunted.asking import Asking
from rules.invariants import check
from rules.npcs import add_npc
from rules.occurrences import keep_time
from rules.prompts import answer
from rules.recurrence import Weekly
from rules.rolls import accept
from rules.safety import Safety, pause
from rules.schedule import Schedule, set_schedule
from rules.sessions import Session, start_session
from rules.undo import undo_own
from rules.weektimes import read_week_time
from rules.zones import find_zone
from rules import npcs
import rules.cover
assert rules.cover.found is rules.found and npcs.add_npc is add_npc
assert rules.Table.glance is rules.Table.untracked
"""


@pytest.mark.parametrize("order", [1, -1], ids=["forwards", "backwards"])
def test_modules_that_moved_still_import_under_their_old_paths_in_a_new_process(order):
    *imports, found, glance = OLD_PATHS.strip().splitlines()
    subprocess.run([sys.executable, "-c", "\n".join([*imports[::order], found, glance])], check=True)
