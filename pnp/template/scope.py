"""The names that every template and document may use."""

from functools import lru_cache
from typing import Any

from pnp.draw.studio import Studio
from pnp.expressions.views import game_scope
from pnp.model.colour import contrast, darkened, mix, parse_colour, readable_on, with_alpha
from pnp.odds.scope import odds_scope

_game_names = lru_cache(maxsize=1)(game_scope)
"""It lists every piece, and a template is compiled for each size of piece."""


def design_scope(studio: Studio) -> dict[str, Any]:
    """The game, the functions of odds and of colour, and `low_ink`."""
    game = studio.game

    def named(colour: str) -> str:
        return parse_colour(str(colour), game.colours, translucent=True)

    return {
        **_game_names(game),
        **odds_scope(game),
        "low_ink": studio.low_ink,
        "mix": lambda first, second, share=0.5: mix(named(first), named(second), float(share)),
        "fade": lambda colour, alpha: with_alpha(named(colour), float(alpha)),
        "readable_on": lambda ground: readable_on(named(ground), game.colours["ink"]),
        "contrast": lambda first, second: contrast(named(first)[:7], named(second)[:7]),
        "darkened": lambda colour: darkened(named(colour)),
    }
