"""The editor's build button, and the PDFs that it makes."""

from pnp.preview.building import Order
from pnp.preview.routing import Answer, Call, Route, json_answer


def build(call: Call) -> Answer:
    return json_answer(call.site.builder.build(call.site.request, call.json(Order)))


def pdf(call: Call) -> Answer | None:
    path = call.site.builder.files.get(call.path.removeprefix("/kit/"))
    return Answer("application/pdf", path.read_bytes()) if path else None


ROUTES = [Route("/build", build, "write"), Route("/kit/", pdf, "editor")]
