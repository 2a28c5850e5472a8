"""Times whole processes, start-up and child processes included."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

_SAMPLE = 0.01
"""Seconds between looks at memory."""


class Job(NamedTuple):
    command: Sequence[str]
    folder: Path
    cores: int | None = None
    """How many cores it may use; None for all. With a limit, memory is not sampled: sampling would slow the job."""
    warm: bool = False
    """Whether it finds the cache as the job before it left it. Otherwise the cache is empty."""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def _memory(process: int) -> float:
    """The megabytes that a process and its children hold now."""
    try:
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        lists = [path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children")]
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGESIZE") / 2**20 + sum(map(_memory, map(int, " ".join(lists).split())))


def _once(job: Job, cache: Path) -> Cost:
    if not job.warm:
        shutil.rmtree(cache, ignore_errors=True)
    cores = sorted(os.sched_getaffinity(0))[: job.cores]
    # An installed package has its bytecode compiled, so let a checkout have it too.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            job.command,
            cwd=job.folder,
            env=environment | {"PNP_CACHE": str(cache)},
            stdout=subprocess.DEVNULL,
            stderr=errors,
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        together = 0.0
        while not (ended := os.wait4(process.pid, 0 if job.cores else os.WNOHANG))[0]:
            together = max(together, _memory(process.pid))
            time.sleep(_SAMPLE)
        _, status, usage = ended
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise SystemExit(f"{' '.join(job.command)} failed:\n{errors.read()}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, max(together, usage.ru_maxrss / 1024))


def measure(jobs: Sequence[Job], runs: int) -> list[Cost]:
    """The median cost of each job. They take turns, so that a busy spell falls on all alike."""
    with tempfile.TemporaryDirectory() as folder:
        rounds = [[_once(job, Path(folder) / "cache") for job in jobs] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]
