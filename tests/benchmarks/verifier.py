"""The verifier's speed and memory. Run it with `python -m tests.benchmarks.verifier`.

An entry's cost grows with its size, so there are two logs: plain rolls, and every play's example
in turn, most of which hold whole characters. Each roll names an action and each seed is disclosed.
Each log is verified in a process of its own, so that the peak of memory is its own.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, product
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rollwright.audit.verifier import verify
from rollwright.rules.catalog import PLAYS
from tests.support.forger import Forger, jsonl

PLAIN = ("dc-adventures/check", "dc-heroes/dice-action", "storyteller/dice-pool", "dice/roll")
MIXES = {
    "plain rolls": PLAIN,
    "every play": tuple(name for name, play in PLAYS.items() if not play.is_follow_up),
}
SIZES = (10_000, 100_000)
TARGET = 10_000
ROLLS_A_SEED = 500
ENTRIES_TIMED = 50_000
"""A short log is verified several times, and the median is taken."""


def measure(sizes=SIZES):
    """By mix and size: entries a second by the clock and by CPU time, MiB of file and memory."""
    figures = {mix: {} for mix in MIXES}
    with TemporaryDirectory() as folder:
        path = Path(folder, "export.jsonl")
        for mix, size in product(MIXES, sizes):
            _in_a_new_process(_write_log, path, size, MIXES[mix])
            figures[mix][size] = _in_a_new_process(_time, path, size)
    return figures


def _write_log(path, size, operations):
    log, plays = Forger(), cycle(operations)
    for seq in range(len(log.bodies) + 1, size + 1):
        if seq % ROLLS_A_SEED == 0 or seq == size:
            log.reveal()
        else:
            log.roll(next(plays), action=f"post-{seq}", actor="Ann", label="Round 3")
    with path.open("wb") as file:
        file.writelines(jsonl([line]) for line in log.signed())


def _time(path, size):
    clock, cpu = [], []
    for _ in range(max(1, ENTRIES_TIMED // size)):
        started = time.perf_counter(), time.process_time()
        report = verify(path)
        clock.append(time.perf_counter() - started[0])
        cpu.append(time.process_time() - started[1])
        assert (report.ok, report.entries, report.sealed) == (True, size, 0), report.failures
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "entries_a_second": round(size / median(clock)),
        "entries_a_cpu_second": round(size / median(cpu)),
        "file_mib": round(path.stat().st_size / 2**20, 1),
        "peak_mib": round(peak / (2**20 if sys.platform == "darwin" else 2**10), 1),
    }


def _in_a_new_process(function, *arguments):
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


if __name__ == "__main__":
    for mix, by_size in measure().items():
        for size, row in by_size.items():
            verdict = "meets" if row["entries_a_second"] >= TARGET else "misses"
            print(f"{mix}, {size:,} entries: {row}; {verdict} {TARGET:,} a second")
