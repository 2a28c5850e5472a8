"""The templates of one board or document, which share the variables of its table."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pnp.components.automatic import Automatic
from pnp.diagnostics import Place, PnpError
from pnp.draw.studio import Studio
from pnp.expressions.views import DeckView
from pnp.model.deck import Deck
from pnp.template.compiled import CompiledTemplate
from pnp.template.misuse import check_variables
from pnp.template.read import Template, Written, read_template
from pnp.template.values import Value, constant
from pnp.units import Size


class Templates:
    """`variables` are values and not expressions. `place` is where the table declares them."""

    def __init__(self, studio: Studio, variables: Mapping[str, Any], place: Place) -> None:
        self._studio, self._variables = studio, variables
        self._given = {name: Written(None, place) for name in variables}
        self._read: dict[str, Template] = {}

    def read(self, name: str, place: Place) -> Template:
        """An empty template, once the fault is reported, where it cannot be read."""
        if name not in self._read:
            try:
                self._read[name] = read_template(self._studio.game, name, place, self._studio.report)
            except PnpError as error:
                self._studio.report.extend(error.diagnostics)
                self._read[name] = Template()
        return self._read[name]

    def compiled(
        self,
        template: Template,
        size: Size,
        offered: Mapping[str, Any],
        varying: Mapping[str, Callable[[], Value]] | None = None,
        own: Mapping[str, Any] | None = None,
    ) -> CompiledTemplate:
        """The template's own variables stand over what pnp offers it. The table's stand over both, and `own` on top."""
        game = self._studio.game
        deck = Deck("", game.title, card_size=size, icon=game.icon)
        more = {
            **Automatic(self._studio, deck).variables(),
            **_constants(game.restored(dict(offered))),
            **(varying or {}),
        }
        given = _constants({**self._variables, **(own or {})})
        return CompiledTemplate(self._studio, template, size, {"deck": DeckView(deck)}, more, given)

    def declare(self, variables: Mapping[str, Any], place: Place) -> None:
        """Counts further variables among those that some template should read."""
        self._given |= {name: Written(None, place) for name in variables}

    def check_variables(self) -> None:
        """Once every template is read, as any of them may use a variable."""
        check_variables(self._studio.game, list(self._read.values()), self._given, self._studio.report)


def _constants(values: Mapping[str, Any]) -> dict[str, Callable[[], Value]]:
    return {name: partial(constant, value) for name, value in values.items()}
