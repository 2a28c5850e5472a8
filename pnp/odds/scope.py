"""The functions of odds, by the names that expressions use. Most games ask for none, so they load when called."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pnp.model.game import Game


def odds_scope(game: Game) -> dict[str, Any]:
    scope = {name: _later(name) for name in ("roll", "chance", "draw", "tries", "streak", "duel", "fraction")}
    return scope | {"draw": partial(scope["draw"], game)}


def _later(name: str) -> Callable[..., Any]:
    def call(*arguments: Any, **options: Any) -> Any:
        from pnp.odds import functions

        return getattr(functions, name)(*arguments, **options)

    return call
