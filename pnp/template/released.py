"""Bundled templates that have been rewritten, and what was stored against their earlier form.

templates/cards/released/ keeps that form for two uses. A game's template that relies on it is built on it, so the game
prints as it did. A manifest from release 1.0 is compared with fingerprints made from it, so no card seems to change.
"""

from collections.abc import Iterable, Mapping

from pnp.template.misuse import is_bundled, names_in
from pnp.template.read import Template, Written
from pnp.template.schema import PLACING

RETIRED_VARIABLES = frozenset(["empty_height", "foot_height", "small_height", "small_size", "stats_top"])
"""Those with which `plain` guessed at the height of its text."""


def relies_on_released(template: Template, given: Mapping[str, Written]) -> bool:
    """Whether a game places, by the card's edges, what a bundled stack now holds; or uses a retired variable.

    `given` are the deck's variables. A template that knows of parents was written for today's form.
    """
    held = [element for element in template.elements if element.parent and is_bundled(element.parent.place)]
    if not held or any(element.parent and not is_bundled(element.parent.place) for element in template.elements):
        return False
    if any(_own([keys[key] for key in PLACING[:-1] if key in keys]) for e in held for keys in (e.keys, e.low)):
        return True
    variables = {**template.vars, **template.low, **given}
    values = [*variables.values(), *(value for e in template.elements for value in (*e.keys.values(), *e.low.values()))]
    used = names_in([written.value for written in _own(values)]) | variables.keys()
    return not RETIRED_VARIABLES.isdisjoint(used)


def _own(values: Iterable[Written]) -> list[Written]:
    return [written for written in values if not is_bundled(written.place)]
