"""The page itself, and its modules, styles and icons."""

import json
from functools import partial
from pathlib import Path

from pnp.preview.routing import Answer, Call, Route
from pnp.preview.state import Query

_PAGE = Path(__file__).parent.parent / "page"
_KINDS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def index(call: Call) -> Answer:
    """With the first state in it. Under `pnp edit` that has `editable`, and `<meta name="pnp-token">` the token."""
    token = call.site.token
    state = json.dumps(call.site.worker.state(Query()) | {"editable": bool(token)}).replace("<", "\\u003c")
    page = (_PAGE / "index.html").read_text("utf-8")
    if token:
        page = page.replace("</head>", f'  <meta name="pnp-token" content="{token}">\n</head>')
    return Answer("text/html; charset=utf-8", page.replace("$STATE", state).encode())


def _file(path: Path, _call: Call) -> Answer:
    return Answer(f"{_KINDS[path.suffix]}; charset=utf-8", path.read_bytes())


# Each file is a route of its own, so that no address is ever turned into a path.
ROUTES = [
    Route("/", index),
    *(
        Route(f"/{path.relative_to(_PAGE).as_posix()}", partial(_file, path))
        for path in _PAGE.rglob("*")
        if path.suffix in _KINDS
    ),
]
