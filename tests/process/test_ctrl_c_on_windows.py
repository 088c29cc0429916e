"""The code that only Windows reaches, run here. Its console sends Ctrl-C to every process, as `killpg` does."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from tests.process.hosted import LONG

SLOW_TO_STOP = """
import signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print("ready", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(1)
    sys.exit(7)
"""

PARENT = """
import signal, start, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(start.wait_for(sys.argv[1:]))
"""

WITH_NO_SIGNAL_HANDLERS = """
import asyncio, bot.cli
asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
bot.cli.main()
"""


def test_the_launcher_lets_its_command_finish_stopping_and_passes_on_the_exit_code():
    line = [sys.executable, "-c", PARENT, sys.executable, "-c", SLOW_TO_STOP]
    root = Path(__file__).parents[2]
    with subprocess.Popen(line, cwd=root, stdout=subprocess.PIPE, start_new_session=True) as launcher:
        assert launcher.stdout.readline() == b"ready\n"
        os.killpg(launcher.pid, signal.SIGINT)
        assert launcher.wait(LONG) == 7


async def test_an_event_loop_with_no_signal_handlers_stops_as_cleanly(idle):
    script = idle.folder / "as_on_windows.py"
    script.write_text(WITH_NO_SIGNAL_HANDLERS)
    idle.target = str(script)
    wire = await idle.start()
    assert await wire.stop(signal.SIGINT, LONG) == 0
    assert any("Stopping, once the answers in flight are sent" in line for line in wire.log)
    assert wire.log[-1].endswith("Stopped.")
