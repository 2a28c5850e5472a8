"""pull.lock: what each file held when it was last pulled, by which local edits are told from the source's own."""

import hashlib
import json
from collections.abc import Mapping

from pnp.diagnostics import PnpError
from pnp.files import Files

LOCK_FILE = "pull.lock"


def digest(data: bytes) -> str:
    """Line ends do not count, as Git may change them on the way to a co-designer."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def read_lock(files: Files) -> dict[str, str]:
    """Each file's digest, by its name. A lock that is missing or damaged vouches for no file."""
    try:
        digests = json.loads(files.read_text(files.path(LOCK_FILE)))["files"]
        return {name: value for name, value in digests.items() if isinstance(value, str)}
    except (PnpError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def lock_bytes(digests: Mapping[str, str]) -> bytes:
    return (json.dumps({"format": 1, "files": dict(sorted(digests.items()))}, indent=2) + "\n").encode()
