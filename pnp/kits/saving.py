"""Writing one file that belongs to no kit."""

import os
from pathlib import Path

from pnp.diagnostics import Place, fault
from pnp.resources import shown


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the earlier one."""
    path = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():
        raise fault("unwritable-output", f"{shown(path)} is not a file", Place(shown(path)), "name a file")
    scratch = path.with_name(f".pnp-{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.write_bytes(data)
        scratch.replace(path)
    except OSError as error:
        message = f"cannot write {shown(path)}: {error.strerror or error}"
        hint = "close it if it is open, and check the folder's permissions"
        raise fault("unwritable-output", message, Place(shown(path)), hint) from None
    finally:
        if os.path.lexists(scratch):
            scratch.unlink()
