"""Runs a document's Jinja2. Each printed value becomes a numbered slot, so data never reaches the Markdown parser."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeGuard

from jinja2 import Undefined, nodes
from jinja2.visitor import NodeTransformer

from pnp.components.documents.parts import Figure, Illustration
from pnp.diagnostics import Place, PnpError, Report
from pnp.draw.shapes import Face
from pnp.expressions.budget import afford, weight
from pnp.expressions.compiled import Expression, Scope
from pnp.expressions.sandbox import as_text
from pnp.model.wording import on_both_sides, printed, shown

# Unicode keeps these noncharacters for a program's own use.
SLOT = re.compile("\ufdd0(\\d{1,7})\ufdd1")
_LINE = re.compile("\ufdd2(\\d{1,7})\ufdd3")
_MARKS = re.compile("[\ufdd0-\ufdd3]")
_COUNT = re.compile(r"^([\d,]+) (?=[^\W\d])")
"""A number that stays on the line of its noun."""
_MOST_FAULTS = 50


@dataclass(frozen=True)
class Woven:
    markdown: str
    slots: list[str | Figure]
    lines: list[int]
    """For each line of the Markdown, the line of the file that it came from."""


class _Rewriter(NodeTransformer):
    """Puts values in slots, marks the lines, and lets any one expression be switched off once it has failed."""

    def __init__(self, tree: nodes.Template) -> None:
        blocks = [block.target for block in tree.find_all(nodes.AssignBlock)]
        self._markdown = {"caller", *(macro.name for macro in tree.find_all(nodes.Macro))}
        self._markdown |= {target.name for target in blocks if isinstance(target, nodes.Name)}
        self.reads: list[set[str]] = []
        self.sets: dict[int, set[str]] = {}

    def _switched(self, node: nodes.Expr, otherwise: object) -> nodes.Expr:
        self.reads.append(_names(node))
        test = _call("_runs", nodes.Const(len(self.reads) - 1))
        return nodes.CondExpr(test, node, nodes.Const(otherwise)).set_lineno(node.lineno)  # type: ignore[return-value]

    def _is_markdown(self, node: nodes.Node | None) -> bool:
        while isinstance(node, nodes.Call | nodes.Filter):
            node = node.node
        return isinstance(node, nodes.Name) and node.name in self._markdown

    def visit_Output(self, node: nodes.Output) -> nodes.Node:
        printed: list[nodes.Expr] = []
        for child in node.nodes:
            if isinstance(child, nodes.TemplateData):
                lines = enumerate(child.data.split("\n"), child.lineno)
                child.data = "\n".join(_marked(text, number) for number, text in lines)
                printed.append(child)
            elif _is_message(child) and "words" not in self._markdown:
                printed += [self._switched(_slotted(child), ""), nodes.TemplateData(f"\ufdd2{child.lineno}\ufdd3")]
            else:
                value = child if self._is_markdown(child) else _call("_slot", child, nodes.Const(child.lineno))
                printed.append(self._switched(value.set_lineno(child.lineno), ""))  # type: ignore[arg-type]
        node.nodes = list(printed)
        return node

    def visit_If(self, node: nodes.If) -> nodes.Node:
        self.generic_visit(node)
        node.test = self._switched(node.test, False)  # type: ignore[arg-type]
        return node

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = self._switched(node.iter, ())  # type: ignore[arg-type]
        return node

    def visit_Assign(self, node: nodes.Assign) -> nodes.Node:
        self.sets[len(self.reads)] = _names(node.target)
        node.node = self._switched(node.node, None)  # type: ignore[arg-type]
        return node


def _is_message(node: nodes.Node) -> TypeGuard[nodes.Call]:
    """Whether it is `words("…")` with text that the author wrote, which is Markdown like the text round it."""
    called = isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name) and node.node.name == "words"
    return called and all(isinstance(part, nodes.Const | nodes.Keyword) for part in [*node.iter_child_nodes()][1:])


def _slotted(message: nodes.Call) -> nodes.Call:
    """Its values are still data. The count of a plural must stay a number."""
    for keyword in message.kwargs:
        if not (keyword.key == "count" and len(message.args) > 1):
            keyword.value = _call("_slot", keyword.value, nodes.Const(message.lineno))
    return message


def _names(node: nodes.Node) -> set[str]:
    return {name.name for name in (node, *node.find_all(nodes.Name)) if isinstance(name, nodes.Name)}


def _call(name: str, *arguments: nodes.Expr) -> nodes.Expr:
    return nodes.Call(nodes.Name(name, "load"), list(arguments), [], None, None)


def _marked(text: str, line: int) -> str:
    """The mark follows the first word, where it is out of the way of `trim`."""
    return re.sub(r"\S(?=\s|$)", lambda last: f"{last[0]}\ufdd2{line}\ufdd3", text, count=1)


class _Script(Expression):
    def _parse(self, source: str) -> nodes.Template:
        tree = super()._parse(source)
        self.rewriter = _Rewriter(tree)
        self.rewriter.visit(tree)
        return tree


@lru_cache(maxsize=16)
def _compiled(source: str, file: str) -> _Script:
    return _Script(_MARKS.sub("", source), Place(file), document=True)


class _Run:
    """One attempt at a document."""

    def __init__(self, off: set[int]) -> None:
        self.off, self.latest, self.size = off, -1, 0
        self.slots: list[str | Figure] = []

    def runs(self, expression: int) -> bool:
        self.latest = expression
        return expression not in self.off

    def _cleaned(self, text: str) -> str:
        return _MARKS.sub("", filled(_LINE.sub("", text), self.slots))

    def slot(self, value: object, line: int) -> str:
        if isinstance(value, Undefined):
            str(value)  # Raises, unless it is an `if` with no `else`.
        mark = f"\ufdd2{line}\ufdd3"
        kept = Illustration((value,)) if isinstance(value, Face) else value
        if not isinstance(kept, Figure):
            kept = on_both_sides(self._cleaned, as_text(value))
            self.size += weight(kept)
            afford(self.size)
            if not shown(kept) or (shown(kept).isascii() and shown(kept).isdigit()):
                return shown(kept) + mark  # Plain digits may number the author's own list.
            kept = on_both_sides(_COUNT.sub, "\\1\u00a0", kept)
        self.slots.append(kept)
        return f"\ufdd0{len(self.slots) - 1}\ufdd1{mark}"


def unslotted(text: str, slots: list[str | Figure]) -> Iterator[tuple[str | Figure, bool]]:
    """The stretches of `text`, each with whether it is a slot's value."""
    for index, piece in enumerate(SLOT.split(text)):
        if index % 2 and int(piece) < len(slots):
            yield slots[int(piece)], True
        elif piece:
            yield piece, False


def filled(text: str, slots: list[str | Figure], side: Callable[[str], str] = printed) -> str:
    """`text` with its values written out. For the name of an icon or a file, give `written` as the `side`."""
    return "".join(side(piece) for piece, _ in unslotted(text, slots) if isinstance(piece, str))


def weave(source: str, file: str, scope: Scope, report: Report) -> Woven | None:
    """The document's Markdown, or None once every expression that fails has been reported."""
    try:
        script = _compiled(source, file)
    except PnpError as error:
        report.extend(error.diagnostics)
        return None
    off: set[int] = set()
    spoilt: set[str] = set()
    while len(off) < _MOST_FAULTS:
        run = _Run(off)
        hooks: dict[str, Callable[..., object]] = {"_runs": run.runs, "_slot": run.slot}
        try:
            text = script({**scope, **hooks})
        except PnpError as error:
            first = run.latest < 0 or not script.rewriter.reads[run.latest] & spoilt
            if first:  # What only reads the result of a failed `set` is no fault of its own.
                report.extend(error.diagnostics)
            if run.latest < 0 or run.latest in off or error.diagnostics[0].code == "limit":
                break
            off.add(run.latest)
            spoilt |= script.rewriter.sets.get(run.latest, set())
        else:
            return None if off else _located(text, run.slots)
    return None


def _located(text: str, slots: list[str | Figure]) -> Woven:
    lines, line = [], 1
    for row in text.split("\n"):
        mark = _LINE.search(row)
        line = int(mark[1]) if mark else line
        lines.append(line)
    return Woven(_LINE.sub("", text), slots, lines)
