"""A template as --changed sees it: without the things whose change is no reason to print a card again."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pnp.expressions.compiled import is_template
from pnp.template.read import Element, Template, Written

_VERSION = re.compile(r"""(?<![\w.])game(?:\.version\b|\[["']version["']\])""")
_TOTAL = re.compile(r"""(?<![\w.])deck(?:\.size\b|\[["']size["']\]|(?:\.cards|\.names)?\s*\|\s*(?:length|count)\b)""")
_CODE = re.compile(r"\{[{%].*?[}%]\}", re.DOTALL)


def for_comparing(template: Template, given: Mapping[str, Written]) -> tuple[Template, dict[str, Written]] | None:
    """The template and the deck's variables with the version and the deck's total held still, and with no element
    that has `compare = false`. None where it has none of those.
    """
    steady = replace(
        template,
        vars=_steadied(template.vars),
        low=_steadied(template.low),
        elements=[_element(element) for element in template.elements if element.compare],
    )
    same = _tables(steady) == _tables(template) and _steadied(given) == given
    return None if same else (steady, _steadied(given))


def _element(element: Element) -> Element:
    return replace(
        element, keys=_steadied(element.keys), low=_steadied(element.low), then=[*map(_element, element.then)]
    )


def _tables(template: Template) -> list[Mapping[str, Written]]:
    parts = [part for element in template.elements for part in (element, *element.then)]
    return [template.vars, template.low, *(table for part in parts for table in (part.keys, part.low))]


def _steadied(table: Mapping[str, Written]) -> dict[str, Written]:
    return {key: written._replace(value=_steady(written.value)) for key, written in table.items()}


def _steady(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _steady(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_steady(item) for item in value]
    if not is_template(value):
        return value
    return _CODE.sub(lambda code: _TOTAL.sub("(99)", _VERSION.sub("('1.0')", code[0])), value)
