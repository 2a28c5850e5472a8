"""The `when` of an element that is hidden, which keeps the condition that it had."""

import re

from pnp.expressions.compiled import is_template
from pnp.template.read import Element

_EXPRESSION = re.compile(r"\s*\{\{\s*((?:(?!\}\}).)*?)\s*\}\}\s*", re.DOTALL)
_HELD_EXPRESSION = re.compile(r"\{\{ false and \((.*)\) \}\}", re.DOTALL)
_HELD_TEXT = re.compile(r"\{% if false %\}(.*)\{% endif %\}", re.DOTALL)


def is_hidden(element: Element) -> bool:
    """Whether it is drawn on no card at all."""
    when = element.keys["when"].value if "when" in element.keys else True
    return str(when).lower() in ("false", "no", "") or shown(when) is not None


def hidden(when: object) -> str | bool:
    """What hides an element whose own `when` is given, or is None."""
    if not (isinstance(when, str) and is_template(when)):
        return False
    found = _EXPRESSION.fullmatch(when)
    return f"{{{{ false and ({found[1]}) }}}}" if found else f"{{% if false %}}{when}{{% endif %}}"


def shown(when: object) -> str | None:
    """The condition that `hidden` kept, if it kept one."""
    if found := _HELD_EXPRESSION.fullmatch(str(when)):
        return f"{{{{ {found[1]} }}}}"
    return found[1] if (found := _HELD_TEXT.fullmatch(str(when))) else None
