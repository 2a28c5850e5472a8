"""Work spread over every core, for jobs that spend their time outside Python, as Pillow's do."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Condition
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Generator[Result, None, None]:
    """The result for each item. Only a few are worked out ahead, so they do not pile up. Closing it drops the rest."""
    if threads <= 1:
        yield from map(work, items)
        return
    pool, ahead = ThreadPoolExecutor(threads, "pnp"), deque[Future[Result]]()
    try:
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) > 2 * threads:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


class Allowance:
    """An amount, such as of memory, that threads share."""

    def __init__(self, total: int) -> None:
        self._total = self._free = total
        self._returned = Condition()

    @contextmanager
    def taking(self, amount: int) -> Iterator[None]:
        """Waits until that much is free. One who asks for more than there is has it all."""
        amount = min(amount, self._total)
        with self._returned:
            self._returned.wait_for(lambda: self._free >= amount)
            self._free -= amount
        try:
            yield
        finally:
            with self._returned:
                self._free += amount
                self._returned.notify_all()
