"""The server and the site that it serves, started and stopped together."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Thread

from pnp.diagnostics import fault
from pnp.model.request import Request
from pnp.preview.server import HOST, Server
from pnp.preview.site import Site

USUAL_PORT = 8765


@contextmanager
def previewing(request: Request, port: int | None = None, *, editable: bool = False) -> Iterator[str]:
    """Serves the game's page, and yields its address. With no port it takes the usual one, or else any that is free.

    Only where `editable` does the page have the editor, and the server take writes.
    """
    with closing(Site(request, editable)) as site, _listen(site, port) as server:
        site.start()
        thread = Thread(target=server.serve_forever, args=[0.1], daemon=True)
        thread.start()
        try:
            yield f"http://{HOST}:{server.port}/"
        finally:
            server.shutdown()
            thread.join()


def _listen(site: Site, port: int | None) -> Server:
    try:
        return Server(site, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return _listen(site, 0)
        hint = "choose another with --port, or leave it out"
        raise fault("port-unavailable", f"cannot listen on port {port}: {error.strerror}", hint=hint) from None
