"""`python -m benchmarks.speed [SECTION ...]` prints a Markdown table, and exits non-zero if a target is missed."""

import argparse
import asyncio
import gc
import sys
from collections.abc import Sequence

from benchmarks.speed import answers, crowd, erasure, files, footprint, long_log, reads, search, streams, traffic
from benchmarks.speed.report import HEAD

SECTIONS = {
    "answers": answers.measure,
    "crowd": crowd.measure,
    "memory": footprint.memory,
    "start": footprint.start_up,
    "log": long_log.measure,
    "growth": reads.growth,
    "reads": reads.worst,
    "search": search.measure,
    "files": files.files,
    "passages": files.passages,
    "imports": streams.imports,
    "exports": streams.exports,
    "forgetting": streams.forgetting,
    "erasure": erasure.measure,
    "requests": traffic.measure,
}


async def _print_table(sections: Sequence[str]) -> bool:
    print(HEAD, flush=True)
    met = True
    for name in sections:
        async for row in SECTIONS[name]():
            print(row, flush=True)
            met = met and row.met
    return met


def main() -> None:
    """Run the sections named, or all of them."""
    parser = argparse.ArgumentParser(description="Measure the installed bot beside the least that a dice bot can do.")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    sections = parser.parse_args().sections or list(SECTIONS)
    if unknown := [name for name in sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}. Choose from {', '.join(SECTIONS)}")
    gc.set_threshold(50_000)  # The stand-in's own pauses would be counted against whoever it was waiting for.
    sys.exit(not asyncio.run(_print_table(sections)))


if __name__ == "__main__":
    main()
