"""Which rules of a drawing's style sheets apply to each element, worked out on a budget."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import cssselect2
import tinycss2

from pnp.draw.svg.tree import Node, OverLimit

_MOST_STEPS = 600_000
_STEPS_AN_ELEMENT = 20
"""Added to the budget, so that a large drawing may have plain rules."""
_STEPS_TO_COMPILE, _STEPS_TO_WRAP = 30, 10
_MOST_CHARACTERS = 2_000_000
_TOO_SLOW = "has style rules that pass the limit of work for matching them to its elements"
_MEDIA = re.compile(r"(only )?(all|screen)|((all|screen) and )?\(prefers-color-scheme: ?light\)|")


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool = False


def declarations(source: str | Iterable[Any]) -> list[Declaration]:
    """Those of a `style` attribute, or of a rule's tokens."""
    parsed = tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True)
    return [
        Declaration(each.name if each.name.startswith("--") else each.lower_name, _text(each.value), each.important)
        for each in parsed
        if each.type == "declaration" and not any(token.type == "error" for token in each.value)
    ]


def _text(tokens: Iterable[Any]) -> str:
    return str(tinycss2.serialize(tokens)).replace("/**/", " ").strip()


def matched(root: Node) -> dict[Node, list[Declaration]]:
    """What the <style> elements declare for each element, with the weakest first. Raises OverLimit."""
    sheets = [node.text or "" for node in root.iter("style") if node.get("type", "") in ("", "text/css")]
    # Embedded fonts are most of many a sheet, and are never used.
    sheets = [re.sub(r"base64,[\w+/=\s]+", "", sheet) for sheet in sheets]
    if sum(map(len, sheets)) > _MOST_CHARACTERS:
        raise OverLimit(f"has style sheets over the limit of {_MOST_CHARACTERS:,} characters")
    budget = _Budget(_MOST_STEPS + _STEPS_AN_ELEMENT * root.xpath("count(//*)"))
    matcher = _Matcher(budget)
    found: dict[Node, list[Declaration]] = {}
    try:
        for rule in (rule for sheet in sheets for rule in _rules(tinycss2.parse_stylesheet(sheet, True, True))):
            matcher.add_rule(rule)
        for element in _metered(budget).from_xml_root(root).iter_subtree():
            rules = [payload for _, _, pseudo, payload in matcher.match(element) if pseudo is None]
            budget.spend(sum(map(len, rules)) / 4)
            found[element.etree_element] = [declaration for rule in rules for declaration in rule]
    except (RecursionError, MemoryError, SyntaxError):  # Each selector becomes one nested Python expression.
        raise OverLimit(_TOO_SLOW) from None
    return found


def _rules(rules: Iterable[Any]) -> Iterator[Any]:
    """The rules that hold on a light screen of any size."""
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            queries = _text(rule.prelude).lower().split(",")
            if any(_MEDIA.fullmatch(query.strip()) for query in queries):
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))


class _Budget:
    def __init__(self, steps: float) -> None:
        self._left = steps

    def spend(self, steps: float) -> None:
        self._left -= steps
        if self._left < 0:
            raise OverLimit(_TOO_SLOW)


class _Matcher(cssselect2.Matcher):  # type: ignore[misc]
    def __init__(self, budget: _Budget) -> None:
        super().__init__()
        self._budget = budget

    def add_rule(self, rule: Any) -> None:
        self._budget.spend(len(rule.prelude))
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except (cssselect2.SelectorError, NotImplementedError):
            return  # A browser drops such a rule too.
        self._budget.spend(_STEPS_TO_COMPILE * len(selectors))
        declared = declarations(rule.content)
        for selector in selectors:
            self.add_selector(selector, declared)

    def add_relevant_selectors(self, element: Any, selectors: list[Any], relevant: list[Any]) -> None:
        self._budget.spend(len(selectors) / 4)
        super().add_relevant_selectors(element, selectors, relevant)


def _metered(budget: _Budget) -> Any:
    """cssselect2's class of elements, paying for each walk over their kin. Selectors backtrack, so those multiply."""

    class Element(cssselect2.ElementWrapper):  # type: ignore[misc]
        _siblings: list[Node]

        def _chain(self, link: str) -> Iterator[Any]:
            element = self
            while (element := getattr(element, link)) is not None:
                budget.spend(1)
                yield element

        ancestors = property(lambda self: self._chain("parent"))
        previous_siblings = property(lambda self: self._chain("previous"))

        def iter_children(self) -> Iterator[Any]:
            for child in super().iter_children():
                budget.spend(_STEPS_TO_WRAP)
                yield child

        @property
        def etree_siblings(self) -> list[Node]:
            budget.spend(len(self._siblings) / 10)
            return self._siblings

        @etree_siblings.setter
        def etree_siblings(self, siblings: list[Node]) -> None:
            self._siblings = siblings

    return Element
