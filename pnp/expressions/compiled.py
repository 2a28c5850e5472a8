"""Expressions and text templates, compiled once. Every failure is a located PnpError."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any

from jinja2 import Template, TemplateSyntaxError, Undefined, UndefinedError, nodes
from jinja2.parser import Parser

from pnp.diagnostics import NO_CAUSE, NOWHERE, BadValue, Cause, Place, PnpError, fault, suggest
from pnp.expressions.budget import FREE_STEPS, OverBudget, budget, joined, settle, spend
from pnp.expressions.sandbox import Sandbox, require_value
from pnp.expressions.values import CardView, UnknownName
from pnp.model.deck import Card

Scope = Mapping[str, Any]

WHOLE_CARD = "*"
_LONE = re.compile(r"\s*\{\{((?:(?!\{\{|\}\}).)*)\}\}\s*", re.DOTALL)
_MAX_SOURCE = 200_000
_NESTED_STEPS = 3
_SMALL_TREE = 40
_LONG_RESULT = 20_000


@cache
def _sandbox() -> Sandbox:
    return Sandbox()


def is_template(value: object) -> bool:
    return isinstance(value, str) and ("{{" in value or "{%" in value)


class Expression:
    """Call it with a scope.

    With `bare`, the source is one expression with no braces. Otherwise it is text: a lone `{{ … }}` gives its value,
    and anything else a string. With `document`, the source is a whole file, and errors name their own line.
    A function in the scope reports misuse by raising ValueError, BadValue or UnknownName.
    """

    def __init__(self, source: str, place: Place = NOWHERE, *, bare: bool = False, document: bool = False) -> None:
        self.source, self.place, self._document = source, place, document
        lone = None if document else _LONE.fullmatch(source)
        self.names: frozenset[str] = frozenset()
        """The names that it may read."""
        self._native = bare or lone is not None
        compile_ = _compile_value if self._native else self._compile_text
        program: _Program = self._guarded(compile_, lone[1] if lone else source, {})
        self._program = program
        self.names = program.names
        self.card_fields = program.card_fields
        """The fields of `card` that it reads, with WHOLE_CARD where that cannot be told."""

    def _compile_text(self, source: str) -> "_Program":
        return _program(self._parse(_bounded(source)))

    def _parse(self, source: str) -> nodes.Template:
        """The syntax tree of a text template, which a subclass may rewrite."""
        return _sandbox().parse(source)

    def __call__(self, scope: Scope) -> Any:
        return self._guarded(self._run, scope, scope)

    def _run(self, scope: Scope) -> Any:
        template = self._program.template
        known = {name: scope[name] for name in self.names if name in scope}
        context = template.new_context({**template.environment.globals, **known}, shared=True)
        try:
            text = joined(template.root_render_func(context))
        except Exception:
            if self._document:
                template.environment.handle_exception()  # Puts the document's own lines in the traceback.
            raise
        value = context.vars["_value"] if self._native else text
        if not self._document:
            _hand_over(value)
        return value

    def _guarded(self, work: Callable[[Any], Any], argument: Any, scope: Scope) -> Any:
        budget.steps = budget.steps + _NESTED_STEPS if budget.depth else 0
        budget.depth += 1
        try:
            return work(argument)
        except PnpError as error:
            place = self._place(error)
            raise PnpError(
                found if found.place.file else replace(found, place=place) for found in error.diagnostics
            ) from None
        except Exception as error:
            raise self._fault(error, scope) from None
        finally:
            budget.depth -= 1
            if budget.steps > FREE_STEPS and not budget.depth:
                settle()

    def _place(self, error: Exception) -> Place:
        if not self._document:
            return self.place
        line, frame = getattr(error, "lineno", None), error.__traceback__
        while frame:
            if frame.tb_frame.f_code.co_filename == "<template>":
                line = frame.tb_lineno
            frame = frame.tb_next
        return Place(self.place.file, line or self.place.line)

    def _fault(self, error: Exception, scope: Scope) -> PnpError:
        place = self._place(error)
        what = "this expression" if self._document else f"`{' '.join(self.source.split())[:120]}`"
        if isinstance(error, OverBudget | RecursionError | MemoryError):
            reason = error if isinstance(error, OverBudget) else "it nests deeper than the limit"
            return fault("limit", f"{what} was stopped: {reason}", place, "make it do less, or work it out just once")
        if isinstance(error, UndefinedError):
            message, hint, cause = self._unknown(error, scope)
            return fault("unknown-name", f"{message}, in {what}", place, hint, cause._replace(reads=self.names))
        if isinstance(error, TemplateSyntaxError):
            hint = "check its brackets and quotes; compare with ==, and join conditions with and, or, not"
            return fault("bad-expression", f"cannot read {what}: {error.message}", place, hint)
        if "NoneType" in str(error):
            message, cause = f"{what} does sums with an empty value", Cause(reads=self.names)
            return fault("empty-value", message, place, "fill it, or write (x or 0)", cause)
        operand = Cause("operand") if isinstance(error, TypeError | ValueError) else NO_CAUSE
        bad = error if isinstance(error, BadValue) else BadValue(str(error), cause=operand)
        hint, cause = bad.hint or "check the values that it uses", bad.cause._replace(reads=self.names)
        return fault("bad-expression", f"{what} failed: {bad.message}", place, hint, cause)

    def _unknown(self, error: UndefinedError, scope: Scope) -> tuple[str, str, Cause]:
        """The message, the hint and the cause."""
        if isinstance(error, UnknownName):
            return str(error), error.hint, error.cause
        if not (name := re.fullmatch("'(.*)' is undefined", str(error))):  # Jinja2 gives the name in no other way.
            return str(error), "check the name", NO_CAUSE
        hint = suggest(name[1], filter(str.isidentifier, scope))  # A template's scope also holds its own stamps.
        if dashed := re.search(rf"\b(decks|boards|pieces)\.[\w-]{{1,80}}-{re.escape(name[1])}\b", self.source):
            hint = f"a hyphen subtracts; if it is part of the name, write {dashed[0].replace('-', '_')}"
        return f'nothing is called "{name[1]}"', hint, Cause("name", name[1])


def _hand_over(value: object) -> None:
    """A result holds no unknown name and no function, and one that is longer than any cell pays for being laid out."""
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    elif isinstance(value, str | list | tuple | dict):
        if len(value) > _LONG_RESULT:
            spend(4 * len(value))
        for item in () if isinstance(value, str) else value.values() if isinstance(value, dict) else value:
            _hand_over(item)
    else:
        require_value(value)


class _Program:
    def __init__(self, tree: nodes.Template, names: frozenset[str], card_fields: frozenset[str]) -> None:
        self._tree, self.names, self.card_fields = tree, names, card_fields

    @cached_property
    def template(self) -> Template:
        return _sandbox().from_string(self._tree)


def _bounded(source: str) -> str:
    if len(source) > _MAX_SOURCE:
        raise OverBudget("its text is over the limit of 200,000 characters")
    return source


@lru_cache(maxsize=2048)
def _compile_value(source: str) -> _Program:
    """Cached, as the decks of a game share their templates, and the preview loads them again on every save."""
    parser = Parser(_sandbox(), _bounded(source), state="variable")
    value = parser.parse_expression()
    if not parser.stream.eos:
        raise TemplateSyntaxError(f'unexpected "{parser.stream.current.value}"', 1)
    return _program(nodes.Template([nodes.Assign(nodes.Name("_value", "store"), value, lineno=1)], lineno=1))


def _program(tree: nodes.Template) -> _Program:
    found = list(tree.find_all(nodes.Node))
    for node in found:
        if isinstance(node, nodes.Include | nodes.Extends | nodes.Import | nodes.FromImport):
            raise TemplateSyntaxError("an expression cannot load other files", node.lineno)
    names = [node.name for node in found if isinstance(node, nodes.Name) and node.ctx == "load"]
    names += ["words" for node in found if isinstance(node, nodes.Filter) and node.name == "listed"]
    read = [key for node in found if (key := _card_key(node))]
    fields = read if len(read) == names.count("card") else [*read, WHOLE_CARD]
    program = _Program(_sandbox().metered(tree), frozenset(names), frozenset(fields))
    if len(found) > _SMALL_TREE or not all(map(_surely_compiles, found)):
        program.template  # noqa: B018 - Its faults are found now. The rest wait, as half of a template's never run.
    return program


def _surely_compiles(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Filter | nodes.Test):
        return node.name in (_sandbox().filters if isinstance(node, nodes.Filter) else _sandbox().tests)
    return isinstance(node, nodes.Expr | nodes.Operand | nodes.Assign | nodes.Output)


def _card_key(node: nodes.Node) -> str | None:
    """The field that `card.x` or `card["x"]` reads."""
    if isinstance(node, nodes.Getattr | nodes.Getitem) and getattr(node.node, "name", None) == "card":
        key = node.attr if isinstance(node, nodes.Getattr) else getattr(node.arg, "value", None)
        return key if isinstance(key, str) else None
    return None


@lru_cache(maxsize=256)
def condition(source: str) -> Expression:
    """A bare expression from the command line or a function's argument."""
    return Expression(source, bare=True)


def card_scope(card: Card) -> dict[str, Any]:
    """A card's fields by their own names, and as `card`."""
    view = CardView(card)
    return {name: view[name] for name in view.names()} | {"card": view}


def matches(source: str, card: Card, scope: Scope | None = None) -> bool:
    """Whether a condition over a card's fields holds. One that compares or adds an empty cell does not."""
    try:
        return bool(condition(source)({**(scope or {}), **card_scope(card)}))
    except PnpError as error:
        if error.diagnostics[0].code == "empty-value":
            return False
        raise
