"""A text file to grids. Its content says whether it is JSON, YAML, a deck list or separated text."""

import re

from pnp.diagnostics import Place, Report, fault
from pnp.loading.lists import limits
from pnp.loading.lists.decklist import read_deck_list
from pnp.loading.lists.delimited import read_delimited
from pnp.loading.lists.encoding import decode
from pnp.loading.lists.grid import CellGrid, normalised
from pnp.model.request import Request

JSON = (".json", ".jsonl", ".ndjson", ".jsonc")
YAML = (".yaml", ".yml")

_PAGE = re.compile(r"\s*(<(!doctype|html|\?xml|table|meta|head|body)|\{\\rtf)", re.IGNORECASE)
_JSON = re.compile(r'(?:\s|//[^\n]*+|/\*.*?\*/)*+(?:\{\s*+"|\[\s*+(?:\{\s*+"|\[?\s*+"))', re.DOTALL)
_YAML = re.compile(
    r"(?:(?:#[^\n]*+|---|%YAML [\d.]+| *+)\n)*+"
    r"(?:- +[\w\"' -]{1,60}:(?: [^\n]*+)?\n+ +[\w\"'-]|[\w\"' -]{1,60}: *+\n+(?: *+- +| ++)[\w\"' -]{1,60}:\s)"
)


def read_text_grids(data: bytes, file: str, suffix: str, request: Request, report: Report) -> list[CellGrid]:
    """One grid, or one for each list in JSON or YAML. `suffix` settles what the content leaves open."""
    text, encoding = decode(data, request.encoding, file, report)
    text = normalised(text.rstrip("\x1a\0"))  # DOS ended a file with Ctrl-Z.
    if "\0" in text or _PAGE.match(text):
        what = "is not text, as it holds a zero byte" if "\0" in text else "holds a web page or XML, not a table"
        hint = "open it in a spreadsheet program and save it as CSV, XLSX or ODS"
        place = Place(file, text.count("\n", 0, max(0, text.find("\0"))) + 1)
        raise fault("damaged-list", f"this file {what}", place, hint)
    if "```" in text:  # The fence round a list that was pasted from a chat or a web page.
        text = re.sub(r"(?m)^```\w*$", "", text)
    if text.count("\n") > limits.MAX_LINES:
        raise limits.too_many_cells(Place(file))
    grids = _grids(text, file, suffix, request, report)
    for grid in grids:
        grid.encoding = encoding
    return grids


def _grids(text: str, file: str, suffix: str, request: Request, report: Report) -> list[CellGrid]:
    start = text[:10_000]
    if suffix not in YAML and (_JSON.match(start) or (suffix in JSON and start.lstrip()[:1] in ("[", "{", "/", ""))):
        from pnp.loading.lists.json_nodes import read_json
        from pnp.loading.lists.objects import object_grids

        return object_grids(read_json(text, file), file, "JSON", report)
    if suffix in JSON:
        hint = "a JSON list starts with [ or {; if this is another kind of list, give it that kind's ending"
        raise fault("damaged-list", "this is not valid JSON", Place(file, 1), hint)
    if suffix in YAML or _YAML.match(start):
        from pnp.loading.lists.objects import object_grids
        from pnp.loading.lists.yaml_nodes import read_yaml

        return object_grids(read_yaml(text, file, report), file, "YAML", report)
    deck_list = None if request.count_column == "" else read_deck_list(text, file, report)
    return [deck_list or read_delimited(text, file, request.header, report)]
