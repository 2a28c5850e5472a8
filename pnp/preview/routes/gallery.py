"""What the preview shows: its state, word of each change, and the pictures."""

from collections.abc import Iterator

from pnp.preview.pictures import Wanted
from pnp.preview.routing import Answer, Call, Route, json_answer
from pnp.preview.state import Query
from pnp.preview.worker import Worker

_HEARTBEAT = 10


def state(call: Call) -> Answer:
    asked = call.query
    limit, offset = (max(0, int(asked.get(name, getattr(Query(), name)))) for name in ("limit", "offset"))
    filters = asked.get("search", ""), asked.get("shelf", ""), "faulty" in asked
    query = Query(*filters, limit, offset, asked.get("open", ""), int(asked.get("step", 0)), int(asked.get("near", 0)))
    return json_answer(call.site.worker.state(query) | {"editable": bool(call.site.token)})


def events(call: Call) -> Answer:
    return Answer("text/event-stream", _changes(call.site.worker))


def _changes(worker: Worker) -> Iterator[bytes]:
    seen = -1
    while not worker.closed:
        edition = worker.wait(seen, _HEARTBEAT)
        yield f"retry: 500\ndata: {edition}\n\n".encode() if edition != seen else b":\n\n"
        seen = edition


def picture(call: Call) -> Answer | None:
    jpeg = call.site.worker.picture(Wanted.asked(call.query))
    return Answer("image/jpeg", jpeg) if jpeg else None


ROUTES = [Route("/state", state), Route("/events", events), Route("/picture", picture)]
