"""docs/diagnostics.md against the codes in the source."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent
SEVERITIES = {"error": "error", "fault": "error", "warning": "warning", "note": "note"}
CODE = re.compile(r"[a-z]+(-[a-z]+)*")


@cache
def raised():
    """Each code that the source can report, with the severities that it is given outright."""
    found = defaultdict(set)
    for path in (ROOT / "pnp").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            name = getattr(call.func, "attr", getattr(call.func, "id", ""))
            first, second, *_ = [*(getattr(argument, "value", None) for argument in call.args), None, None]
            severity, code = (first, second) if name == "Diagnostic" else (SEVERITIES.get(name), first)
            if name in (*SEVERITIES, "Diagnostic") and isinstance(code, str) and CODE.fullmatch(code):
                found[code] |= {severity} & set(SEVERITIES.values())
    return found


def rows():
    page = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    return re.findall(r"^\| `([^`]+)` \| ([^|]+) \| \S.* \|$", page, re.MULTILINE)


def test_the_page_lists_every_code_once_in_order_and_no_other():
    assert [code for code, _ in rows()] == sorted(raised())


def test_the_page_gives_every_severity_of_a_code():
    listed = {code: set(severities.split(", ")) for code, severities in rows()}
    assert {code: used for code, used in raised().items() if not used <= listed.get(code, set())} == {}
