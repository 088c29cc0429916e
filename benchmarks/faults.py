"""Faults at length, against the real process on the loopback Discord: `python -m benchmarks.faults`.

`tests/process/kills.py` says how a kill is audited. This also times the two promises that no test may time.
"""

import argparse
import asyncio
import signal
import sqlite3
import sys
import time
from contextlib import closing
from importlib import import_module

# The tests carry no annotations, so they are kept out of the type checker's sight.
hosted, kills = import_module("tests.process.hosted"), import_module("tests.process.kills")


async def _time_answers(python: str | None) -> None:
    async with hosted.Hosted(quiet=0, python=python) as wire:
        table = await wire.table()
        card = (await table.roll()).message.snapshot()
        replies = await asyncio.gather(*(wire.click(wire.ann, card, "Pay: Saltwell") for _ in range(50)))
        print(f"50 presses at once: the last answer came after {max(each.ms for each in replies):,.0f} ms")

        with closing(sqlite3.connect(wire.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            asking = (table.do(wire.gm, "npc add", {"name": f"Stranger {n}"}) for n in range(20))
            replies = await asyncio.gather(*asking)
        print(f"Database locked, 20 asking: the last refusal came after {max(each.ms for each in replies):,.0f} ms")

        for what, held_up in (("nothing in flight", 0), ("an answer that Discord never takes", 1)):
            wire.fail("POST", "/interactions/*", 429, held_up, retry_after=60)
            await table.do(wire.ann, "pending", wait=not held_up)
            await wire.eventually(lambda: not wire.rest.faults)
            began = time.perf_counter()
            code = await wire.stop(signal.SIGTERM)
            print(f"SIGTERM with {what}: exit {code} after {time.perf_counter() - began:.2f} s")
            await wire.start()


def main() -> None:
    """Print the figures, and exit non-zero if any kill left a problem."""
    parser = argparse.ArgumentParser(description="Kill the bot at random moments of play, and audit its database.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--upgrades", type=int, default=20, help="kills in the upgrade of a 1.1.0 database")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--python", help="the interpreter that has the bot installed (default: this one)")
    arguments = parser.parse_args()
    asyncio.run(_time_answers(arguments.python))
    audit = asyncio.run(kills.play_through_kills(arguments.kills, arguments.seed, arguments.python))
    upgrades = import_module("tests.releases.kills").upgrade_through_kills(arguments.upgrades, arguments.seed)
    audit.counts.update({f"upgrade, {how}": count for how, count in upgrades.items()})
    audit.problems += ["a kill damaged an upgrade"] * upgrades["damaged"]
    for what, count in audit.counts.items():
        print(f"{what:20}{count:7,}")
    print(f"{'problems':20}{len(audit.problems):7,}", *audit.problems, sep="\n")
    sys.exit(bool(audit.problems))


if __name__ == "__main__":
    main()
