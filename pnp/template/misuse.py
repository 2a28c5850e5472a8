"""Variables that do not do what their author meant, and faults that a bundled template meets on a game's behalf."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from pnp.diagnostics import Diagnostic, Place, PnpError, Report, closest
from pnp.model.game import Game
from pnp.resources import shown
from pnp.template.read import BUNDLED, Element, Template, Written

_CODE = re.compile(r"\{[{%]((?:[^{}%]|%(?!\})|\{(?!\{)|\}(?!\}))*+)")
_NAME = re.compile(r"(?<![\w.])\w+")
_BUILT_IN = frozenset(
    [
        *("card", "deck", "width", "height", "scale", "low_ink", "mix", "readable_on", "darkened"),
        *("game", "params", "colours", "decks", "units", "boards", "pieces", "range", "min", "max", "abs"),
    ]
)
_MOST_FILES = 200
_MOST_TOLD = 50


def names_in(value: object) -> set[str]:
    """The names in the expressions of a TOML value."""
    if isinstance(value, list | dict):
        return set().union(*map(names_in, value.values() if isinstance(value, dict) else value))
    return set(_NAME.findall(" ".join(_CODE.findall(value)))) if isinstance(value, str) else set()


def _values(elements: Iterable[Element]) -> Iterator[Written]:
    for element in elements:
        yield from (*element.keys.values(), *element.low.values(), *_values(element.then))


def read_by(template: Template) -> set[str]:
    written = (template.background, *template.vars.values(), *template.low.values(), *_values(template.elements))
    return names_in([each.value for each in written if each])


def is_bundled(place: Place) -> bool:
    return place.file is not None and _is_bundled(place.file, os.getcwd())  # noqa: PTH109 - a Path is slow to make.


@lru_cache(maxsize=256)
def _is_bundled(file: str, _current_folder: str) -> bool:
    """It is asked for every key of a template. How a path is shown depends on the current folder."""
    return Path(file).is_relative_to(shown(BUNDLED))


def check_variables(game: Game, templates: list[Template], given: Mapping[str, Written], report: Report) -> None:
    """Reports the variables of `templates`, and those `given` to them, that nothing reads or that hide a name."""
    own = [pair for t in templates for pair in (*t.vars.items(), *t.low.items()) if not is_bundled(pair[1].place)]
    if not own and not given:
        return
    read = names_in([each.value for each in given.values()]).union(*map(read_by, templates))
    declared = {name for template in templates for name in template.vars}
    looping = any("for_each" in element.keys for template in templates for element in template.elements)
    hidden = _BUILT_IN | ({"item", "index"} if looping else set())
    for name, (_, place) in (*own, *given.items()):
        if name in hidden:
            message = f'the variable "{name}" has the name of a value that templates are given'
            report.warning("shadowed-name", message, place, f'rename it, as in "my_{name}"')
    unread = [(name, written) for name, written in given.items() if name not in read and name not in declared]
    if suspects := [(name, written) for name, written in own if name not in read]:
        elsewhere = _read_by_others(game)
        unread += [(name, written) for name, written in suspects if name not in elsewhere]
    for name, (_, place) in [pair for pair in unread if pair[0] not in hidden][:_MOST_TOLD]:
        likely = closest(name, sorted(declared & read))
        hint = f'did you mean "{likely}"?' if likely else f"use it as {{{{ {name} }}}} in the template, or take it out"
        report.warning("unused-name", f'no template in use reads the variable "{name}"', place, hint)


def _read_by_others(game: Game) -> set[str]:
    """A template may hold variables for those that extend or include it."""
    names: set[str] = set()
    for name in game.files.names("templates/**/*.toml")[:_MOST_FILES]:
        with suppress(PnpError):  # Whatever needs the file reports it.
            names |= names_in(game.files.search_text(game.files.path(name)))
    return names


class Blame:
    """Moves an error in a bundled template to the game's own variable, where its cause shows which that is."""

    def __init__(self, variables: Mapping[str, object]) -> None:
        self._variables = variables
        self._first: dict[str, Diagnostic] = {}

    def __call__(self, found: Diagnostic) -> Diagnostic:
        if found.severity != "error" or not is_bundled(found.place):
            return found
        own = {n: w for n, w in self._variables.items() if isinstance(w, Written) and not is_bundled(w.place)}
        for name, (value, place) in own.items():
            if found.cause.kind == "value" and found.cause.name == str(value):
                told = found.message.removeprefix(f"{found.cause.owner}: ")
                return self._first.setdefault(name, replace(found, message=f"{name}: {told}", place=place))
        for name in sorted(own.keys() & found.cause.reads):
            message = f"the template cannot use this {name}: {found.message}"
            return self._first.setdefault(name, replace(found, message=message, place=own[name].place))
        return found
