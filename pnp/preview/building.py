"""The kit that the editor's button builds: in a scratch folder, and in another process so the page stays quick."""

import pickle
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, Literal

from msgspec import Struct

from pnp.diagnostics import PnpError
from pnp.editing.refusal import Refused
from pnp.model.request import Request

_HELPER = "import sys; sys.path[:] = sys.argv[1:]; from pnp.preview.building import serve; serve()"
_MOST_DIAGNOSTICS = 50


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """As the options of `pnp build`."""

    paper: Literal["a4", "letter", "a3"] = "a4"
    ink: Literal["full", "low"] = "full"
    layout: Literal["duplex", "fold", "fronts"] = "duplex"
    box: bool = False


class Builder:
    def __init__(self) -> None:
        self.files: dict[str, Path] = {}
        """Those of the latest kit, by their names."""
        self._busy = Lock()
        self._folder: TemporaryDirectory[str] | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def build(self, request: Request, order: Order) -> dict[str, Any]:
        """The kit's `files`, each with its `name`, `role`, `pages`, `print` and `bytes`; and the `diagnostics`.

        Where the game has errors there are no files.
        """
        if not self._busy.acquire(blocking=False):
            raise Refused("busy", "a kit is being built already", "wait for it")
        try:
            self.close()
            self._folder = TemporaryDirectory(prefix="pnp-kit-", ignore_cleanup_errors=True)
            # -P keeps the current folder, which may be a stranger's game, off the import path.
            command = [sys.executable, "-P", "-c", _HELPER, *map(str, sys.path)]
            self._process = process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            answer = process.communicate(pickle.dumps((request, order, self._folder.name)))[0]
            if process.returncode:
                raise Refused("build-failed", "the build stopped", "run `pnp build` in a terminal to see why")
            kit: dict[str, Any] = pickle.loads(answer)
            self.files = {file["name"]: file.pop("path") for file in kit["files"]}
            return kit
        finally:
            self._busy.release()

    def close(self) -> None:
        """Stops any build, and deletes the kit."""
        self.files = {}
        if self._process:
            self._process.kill()
            self._process.wait()
        if self._folder:
            self._folder.cleanup()


def serve() -> None:
    """The other process's life."""
    from pnp.api.build import build
    from pnp.loading.game import read_game

    request, order, out = pickle.load(sys.stdin.buffer)
    try:
        kit = build(read_game(request), out=out, paper=order.paper, ink=order.ink, layout=order.layout, box=order.box)
        made, found = kit.files, kit.diagnostics
    except PnpError as error:
        made, found = (), error.diagnostics
    files = [
        {**file.to_json(), "path": file.path, "name": file.path.name, "bytes": file.path.stat().st_size}
        for file in made
        if file.path.suffix == ".pdf"
    ]
    faults = [each for severity in ("error", "warning") for each in found if each.severity == severity]
    told = [{**each.to_json(), "place": str(each.place)} for each in faults[:_MOST_DIAGNOSTICS]]
    pickle.dump({"files": files, "diagnostics": told}, sys.stdout.buffer)
