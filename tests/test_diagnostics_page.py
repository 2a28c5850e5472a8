"""The registry of codes, against docs/diagnostics.md and against the source."""

import ast
import re
from pathlib import Path

from pnp.codes import CODES

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
SEVERITIES = {"error": "error", "fault": "error", "warning": "warning", "note": "note"}
CODE = re.compile(r"[a-z]+(-[a-z]+)*")
TREES = [
    ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "pnp").rglob("*.py") if path.name != "codes.py"
]


def reported():
    """Each code that the source reports by name, with the severity that it is given outright, or None."""
    for call in (node for tree in TREES for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2]
        first, second, *_ = [*(getattr(argument, "value", None) for argument in call.args), None, None]
        severity, code = (first, second) if name == "Diagnostic" else (SEVERITIES.get(name), first)
        reports = name in (*SEVERITIES, "Diagnostic") or ast.unparse(call.func).endswith("report.add")
        if reports and isinstance(code, str) and CODE.fullmatch(code):
            yield code, severity if severity in SEVERITIES.values() else None


def test_the_source_reports_only_registered_codes_with_their_severities():
    def known(code, severity):
        return code in CODES and severity in (None, CODES[code].severity, CODES[code].also)

    assert [pair for pair in reported() if not known(*pair)] == []


def test_every_registered_code_is_used():
    words = {node.value for tree in TREES for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert set(CODES) - words == set()


def test_the_page_gives_the_registry_in_order():
    def row(code):
        marks = ["stops an order"] * code.stops_order + ["allowable"] * code.allowable
        return "; ".join([", ".join(filter(None, code[:2])), *marks])

    rows = re.findall(r"^\| `([^`]+)` \| ([^|]+) \| \S.* \|$", PAGE, re.MULTILINE)
    assert rows == [(name, row(code)) for name, code in sorted(CODES.items())]
