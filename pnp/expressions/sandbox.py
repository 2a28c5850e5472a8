"""A Jinja2 environment that can reach nothing but the values it is given, and can do only bounded work."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial, wraps
from typing import Any

from jinja2 import StrictUndefined, Undefined, nodes, pass_context, pass_environment
from jinja2.filters import do_round, make_attrgetter
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from pnp.diagnostics import Cause, counted
from pnp.expressions.budget import afford, joined, read, spend, stepped, weighed, weight
from pnp.expressions.values import CardView, UnknownName, View
from pnp.model.catalogue import Catalogue
from pnp.model.wording import Wording, on_both_sides, shown

_FILTERS = (
    "abs capitalize count d default dictsort first float groupby int items last length list lower map max min reject "
    "rejectattr reverse select selectattr sort string title unique upper wordcount"
)
_INSTANT = ("d", "default", "defined", "undefined", "none", "count", "length", "first", "last")
"""Filters and tests that take no longer on a large value."""
_LONG = (list, tuple, range, dict, Fraction)
_SHORT = 1 << 64
_CALL_STEPS = 3
_METHODS: dict[type, str] = {
    str: "capitalize count endswith find isdigit lower lstrip removeprefix removesuffix rstrip split splitlines "
    "startswith strip title upper",
    list: "count index",
    tuple: "count index grouper list",
    Mapping: "get items keys values",
    Fraction: "numerator denominator",
    LoopContext: "cycle first index index0 last length nextitem previtem revindex",
}


def require_value(value: object) -> None:
    """A function that is not called would print as its address, and hold as a condition."""
    if callable(value) and not isinstance(value, Undefined):
        raise ValueError("it is a function, and needs () after its name")


def as_text(value: object) -> str:
    """How a value prints: an empty cell as nothing, a whole number without ".0", and a list with commas."""
    if value is None:
        return ""
    if type(value) is float:
        return f"{value:.10g}"
    require_value(value)
    afford(weight(value))
    if type(value) is Wording:
        return value
    if type(value) is CardView:
        return value.card.wording("name")
    return _join(value, ", ") if type(value) in (list, tuple) else str(value)


def _join(items: Any, d: str = "", attribute: str | None = None) -> str:
    return joined((as_text(item[attribute] if attribute else item) for item in stepped(items)), as_text(d))


def _replace(text: object, old: str, new: str) -> str:
    text, old, new = as_text(text), as_text(old), as_text(new)
    afford(len(text) + text.count(old) * len(new))
    return text.replace(old, new)


def _format(pattern: str, *values: Any) -> str:
    afford(sum(int(width[:9]) for width in re.findall(r"%[-+ #0]*\d*?\.?(\d+)", pattern)) + weight(values))
    if re.search(r"%[^a-zA-Z%]*(\*|\d{7})|%\(", pattern):
        afford(float("inf"))
    return pattern % values


def _round(value: float, precision: int = 0, method: str = "common") -> float:
    return do_round(float(value), max(-15, min(15, precision)), method)  # type: ignore[arg-type]


@pass_context
def _listed(context: Context, items: Any, last: object = None) -> str:
    """With no word given, the last two are joined by "and" in the language in force."""
    catalogue = getattr(context.get("words"), "__self__", None)
    catalogue = catalogue if isinstance(catalogue, Catalogue) else Catalogue()
    between = [catalogue.listed(["", ""])] if last is None else [" ", as_text(last), " "]
    texts = [as_text(item) for item in stepped(items)]
    return joined([joined(texts[:-1], ", "), *between, texts[-1]] if len(texts) > 1 else texts)


_OWN_FILTERS: dict[str, Callable[..., Any]] = {
    "join": _join,
    "replace": _replace,
    "format": _format,
    "round": _round,
    "listed": _listed,
    "counted": counted,
    "signed": lambda value: f"{+value:+g}".replace("-", "−"),
    "percent": lambda value, digits=0: f"{float(value) * 100:.{min(int(digits), 12)}f}%",
}


def _searching(text: str, wanted: object) -> int:
    """The steps that a method of text may take: at worst, it compares each letter with each of `wanted`."""
    return len(text) * weight(wanted) // 5000


def _trim(text: object, chars: str | None = None) -> str:
    spend(_searching(as_text(text), chars))
    return as_text(text).strip(chars)


def _sum(environment: Any, items: Any, attribute: str | None = None, start: Any = 0) -> Any:
    if not isinstance(start, int | float | Fraction):
        raise TypeError("sum adds numbers, not lists or text")
    for item in stepped(map(make_attrgetter(environment, attribute), items)):
        start += item
        if type(start) is Fraction:
            weighed(start)
    return start


def _metered(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def run(*args: Any, **options: Any) -> Any:
        for arg in (*args, *options.values()) if options else args:
            if isinstance(arg, str):
                spend(len(arg) // 4)  # Many filters go through text a letter or a word at a time.
            elif isinstance(arg, _LONG):
                spend(weight(arg) // 8)
        result = (
            on_both_sides(partial(function, **options), *args)
            if Wording in map(type, args)
            else function(*args, **options)
        )
        return weighed(list(stepped(result)) if isinstance(result, Iterator) else result)

    return run


def _length(value: Any) -> int:
    """A template asks it to choose a size of type, so of a text it is that of what prints."""
    return len(shown(value))


def _range(*bounds: int) -> range:
    numbers = range(*bounds)
    spend(len(numbers))
    return numbers


class _Meter(NodeTransformer):
    """Rewrites the constructs that Jinja2 gives no hook for, so that they draw on the budget too."""

    @staticmethod
    def _through(name: str, node: nodes.Expr) -> nodes.Filter:
        return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = self._through("_stepped", node.iter)  # type: ignore[arg-type]
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return self._through("join", nodes.Tuple(node.nodes, "load", lineno=node.lineno))

    def visit_List(self, node: nodes.Expr) -> nodes.Node:
        self.generic_visit(node)
        return node if getattr(node, "ctx", "load") != "load" else self._through("_weighed", node)

    visit_Tuple = visit_Dict = visit_List

    def visit_Getitem(self, node: nodes.Getitem) -> nodes.Node:
        self.generic_visit(node)
        return self._through("_weighed", node) if isinstance(node.arg, nodes.Slice) else node

    def visit_Compare(self, node: nodes.Compare) -> nodes.Node:
        self.generic_visit(node)
        for operand in node.ops:
            if not isinstance(operand.expr, nodes.Const):
                operand.expr = self._through("_read", operand.expr)
        return node


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**", "+", "-", "/", "//", "%"])
    concat = staticmethod(joined)

    def __init__(self) -> None:
        # The optimiser would run filters on constants at compile time, outside any budget.
        super().__init__(
            undefined=StrictUndefined, finalize=as_text, optimized=False, trim_blocks=True, lstrip_blocks=True
        )
        kept = {name: self.filters[name] for name in _FILTERS.split()}
        self.filters = kept | _OWN_FILTERS | {"trim": _trim, "sum": pass_environment(_sum)}
        tables: tuple[dict[str, Any], ...] = (self.filters, self.tests)
        for table in tables:
            table.update({name: _metered(function) for name, function in table.items() if name not in _INSTANT})
        self.filters.update(length=_length, count=_length)
        self.filters.update(_stepped=stepped, _weighed=weighed, _read=read)
        self.globals = {"range": _range, "min": _metered(min), "max": _metered(max), "abs": abs}

    def metered(self, tree: nodes.Template) -> nodes.Template:
        _Meter().visit(tree)
        tree.set_environment(self)
        return tree

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        plain = type(left) in (int, float) and type(right) in (int, float)
        if plain and operator != "**" and -_SHORT < left < _SHORT and -_SHORT < right < _SHORT:
            return self.binop_table[operator](left, right)
        sizes = weight(left), weight(right)
        if operator == "%" and isinstance(left, str):
            return on_both_sides(_format, left, *(right if isinstance(right, tuple) else (right,)))
        if operator == "**":
            afford(100 * sizes[0] * abs(right))
        elif operator == "*":
            for items, size, times in ((left, sizes[0], right), (right, sizes[1], left)):
                if isinstance(items, str | list | tuple) and isinstance(times, int):
                    afford(size * times)
                elif isinstance(items, int | Fraction):
                    afford(100 * size)
        return weighed(super().call_binop(context, operator, left, right))

    def call(self, context: Context, function: Any, /, *args: Any, **options: Any) -> Any:
        owner = getattr(function, "__self__", None)
        spend(_CALL_STEPS + (_searching(owner, args) if isinstance(owner, str) else 0))
        weight((args, owner))
        if type(owner) is Wording:
            spend(_searching(owner.shown, args))
            return weighed(on_both_sides(partial(getattr(str, function.__name__), **options), owner, *args))
        return weighed(super().call(context, function, *args, **options))

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Data comes before methods, so a column named "items" is that column."""
        spend()
        if isinstance(obj, Undefined):
            obj._fail_with_undefined_error()
        if isinstance(obj, View):
            try:
                return obj[attribute]
            except KeyError:
                return _missing(attribute, obj.unknown)
        if isinstance(obj, Mapping) and attribute in obj:
            return obj[attribute]
        if any(isinstance(obj, kind) and attribute in names.split() for kind, names in _METHODS.items()):
            return super().getattr(obj, attribute)
        if obj is None:
            return _missing(attribute, lambda name: UnknownName("an empty cell", (), Cause(name=name)))
        return _missing(attribute, partial(_no_member, obj))

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(argument, str):
            return self.getattr(obj, argument)
        spend()
        try:
            return obj[argument]
        except (LookupError, TypeError):
            return _missing(as_text(argument), partial(_no_member, obj))


def _no_member(value: object, name: str) -> UnknownName:
    return UnknownName("this value", map(str, value) if isinstance(value, Mapping) else (), Cause("member", name))


def _missing(name: str, error: Callable[[str], UnknownName]) -> Undefined:
    """An unknown name. Its error is built only if it is used, as `is defined` and `default` never need it."""
    raised: Any = lambda _message: error(name)  # noqa: E731 - Jinja2 asks for a class, and only calls it.
    return StrictUndefined(name=name, exc=raised)
