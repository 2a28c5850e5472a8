"""Gives a job its learner: from the cache, or else by training it."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from pnp.cache import Cache
from pnp.progress import Progress
from pnp.sim import training
from pnp.sim.fingerprint import fingerprint
from pnp.sim.job import Job
from pnp.sim.learner.policy import Learner
from pnp.sim.workers import Workers


def with_learner(
    job: Job,
    workers: Workers,
    progress: Progress | None = None,
    work: float | None = None,
    stop: Callable[[], bool] = lambda: False,
) -> Job:
    """`work` is by default that of a full training. One that is cut short by `stop` is used, but not kept.

    If the job has a learner, from a version of the game with other numbers, training carries on from it.
    """
    work = min(work or training.FULL_WORK, training.FULL_WORK)
    start = hashlib.sha256(job.learner.data).hexdigest() if job.learner else ""
    key = f"learner {_method()} {fingerprint(job.game)} {job.plan.players} {job.plan.max_rounds} {work:.0f} {start}"
    if data := Cache().get(key):
        with suppress(msgspec.DecodeError):
            return job._replace(learner=Learner(data))
    learner, whole = training.train(job, workers, work, progress, stop)
    if whole:
        Cache().put(key, learner.data)
    return job._replace(learner=learner)


@cache
def _method() -> str:
    """A hash of the code that trains, so that a change to it trains anew."""
    here = Path(__file__).parent
    files = [here / "training.py", here / "pace.py", here / "naming.py", *sorted(here.glob("learner/*.py"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files if file.is_file())).hexdigest()
