"""Times whole processes, start-up and child processes included."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Job(NamedTuple):
    command: Sequence[str]
    folder: Path
    cores: int | None = None
    """How many cores it may use; None for all."""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def _once(job: Job) -> Cost:
    cores = sorted(os.sched_getaffinity(0))[: job.cores]
    # An installed package has its bytecode compiled, so let a checkout have it too.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            job.command,
            cwd=job.folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise SystemExit(f"{' '.join(job.command)} failed:\n{errors.read()}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def measure(jobs: Sequence[Job], runs: int) -> list[Cost]:
    """The median cost of each job. They take turns, so that a busy spell falls on all alike."""
    rounds = [[_once(job) for job in jobs] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]
