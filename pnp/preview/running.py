"""The server, the watcher and the worker, started and stopped together."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from pnp.diagnostics import fault
from pnp.loading.game import locate
from pnp.loading.web.links import is_address
from pnp.model.request import Request
from pnp.preview.server import HOST, Server
from pnp.preview.watch import only_data, saves
from pnp.preview.worker import Worker

USUAL_PORT = 8765


@contextmanager
def previewing(request: Request, port: int | None = None) -> Iterator[str]:
    """Serves the game's page, and yields its address. With no port it takes the usual one, or else any that is free."""
    source = Path(request.root or ".").absolute() if is_address(request.game) else locate(request.game)
    worker, stop, loaded = Worker(request), Event(), Event()

    def follow() -> None:
        try:
            with suppress(CancelledError):
                for paths in saves(source, stop):
                    worker.reload(only_data(paths))
                    loaded.set()
        finally:
            loaded.set()

    with _listen(worker, port) as server:
        threads = [Thread(target=follow, daemon=True), Thread(target=server.serve_forever, args=[0.1], daemon=True)]
        for thread in threads:
            thread.start()
        try:
            loaded.wait()  # The first load follows the start of the watch, so no save is missed.
            yield f"http://{HOST}:{server.port}/"
        finally:
            stop.set()
            server.shutdown()
            for thread in threads:
                thread.join()
            worker.close()


def _listen(worker: Worker, port: int | None) -> Server:
    try:
        return Server(worker, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return _listen(worker, 0)
        hint = "choose another with --port, or leave it out"
        raise fault("port-unavailable", f"cannot listen on port {port}: {error.strerror}", hint=hint) from None
