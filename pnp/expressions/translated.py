"""A game's own text in another language, where that text may hold expressions.

The whole source is the message, expressions and all, so that a translator can change the order of its words. Both
versions are worked out, and the results become the two sides of a Wording.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError, nodes

from pnp.diagnostics import NOWHERE, Place
from pnp.expressions.compiled import Expression, Scope, is_template
from pnp.model.translations import Message, Translations, has_words
from pnp.model.wording import paired

_PRINT_THEIR_ARGUMENTS = ("d", "default", "counted", "listed", "join", "format")


class Parts(NamedTuple):
    text: str
    """All that may print as it is written."""
    code: tuple[str, ...]
    """The names and the other constants, sorted: what a translation must leave alone."""


@lru_cache(maxsize=2048)
def parts_of(source: str) -> Parts:
    """A source that cannot be read is all text; whatever runs it reports the fault."""
    try:
        tree = Environment().parse(source) if is_template(source) else None
    except (TemplateSyntaxError, RecursionError):
        tree = None
    if tree is None:
        return Parts(source, ())
    printing = {id(node): text for statement in tree.find_all(nodes.Stmt) for node, text in _printing(statement)}
    code = {node.name for node in tree.find_all(nodes.Name)} | {node.attr for node in tree.find_all(nodes.Getattr)}
    code |= {repr(node.value) for node in tree.find_all(nodes.Const) if id(node) not in printing}
    return Parts(" ".join(printing.values()), tuple(sorted(code)))


def _printing(node: nodes.Node | None) -> Iterator[tuple[nodes.Node, str]]:
    """The literal text that a node may give as its value, unlike that which it only compares or looks up by."""
    inner: list[nodes.Node | None] = []
    if isinstance(node, nodes.TemplateData):
        yield node, node.data
    elif isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node, node.value
    elif isinstance(node, nodes.CondExpr):
        inner = [node.expr1, node.expr2]
    elif isinstance(node, nodes.Filter):
        inner = [node.node, *(node.args if node.name in _PRINT_THEIR_ARGUMENTS else ())]
    elif isinstance(node, nodes.Call) and getattr(node.node, "name", None) == "words":
        inner = list(node.args)
    elif isinstance(node, nodes.Getitem | nodes.Getattr | nodes.Assign | nodes.Call):
        inner = [node.node]
    elif isinstance(node, nodes.Pair):
        inner = [node.value]
    elif isinstance(node, nodes.For):
        inner = [node.iter]
    elif isinstance(node, nodes.Output | nodes.Concat | nodes.BinExpr | nodes.Literal):
        inner = list(node.iter_child_nodes())
    for child in inner:
        yield from _printing(child)


def message_for(source: object, place: Place, translations: Translations | None) -> Message | None:
    """The record of a value from a TOML file, if it is text that has a translation or needs one."""
    if translations is None or not isinstance(source, str):
        return None
    needed = has_words(parts_of(source).text)
    return translations.message(source, place, needed=needed) if needed or translations.find(source) else None


def resolved(value: Any, scope: Scope, place: Place = NOWHERE, translations: Translations | None = None) -> Any:
    """A TOML value with every expression in it worked out, and each text with its translation as a Wording."""
    if isinstance(value, dict):
        return {key: resolved(item, scope, place, translations) for key, item in value.items()}
    if isinstance(value, list):
        return [resolved(item, scope, place, translations) for item in value]
    result = Expression(value, place)(scope) if is_template(value) else value
    if not (message := message_for(value, place, translations)):
        return result
    other = message.translation
    return paired(result, resolved(other.text, scope, other.place) if other else result, uses=[message.use])
