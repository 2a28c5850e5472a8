"""pnp list"""

import click

from pnp.api.bundled import bundled
from pnp.cli.terminal import answer, finish, reporting
from pnp.diagnostics import counted
from pnp.model.game import Game


@click.command("list")
@reporting
def command(as_json: bool) -> None:
    """List the bundled games, with what each kit holds and its variants."""
    games = bundled()
    finish(as_json, (), {"games": [_to_json(game) for game in games]})
    if as_json:
        return
    for game in games:
        answer(f"{game.id:<20}{game.title}", bold=True)
        for line in (game.summary, _contents(game), f"Variants: {', '.join(game.variants)}"):
            answer(click.wrap_text(line, 100, " " * 20, " " * 20))
        answer()
    answer("Make a kit with: pnp build --game ID")


def _contents(game: Game) -> str:
    fewest, most = game.players[0], game.players[-1]
    amounts = {
        "card": sum(deck.size for deck in game.decks.values()),
        "stat block": game.units.size,
        "board": sum(board.print for board in game.boards.values()),
    }
    parts = [counted(most, "player") if fewest == most else f"{fewest} to {most} players"]
    parts += [counted(amount, noun) for noun, amount in amounts.items() if amount]
    return f"{', '.join(parts)}. Bring {' and '.join(game.needs)}."


def _to_json(game: Game) -> dict[str, object]:
    return {
        "id": game.id,
        "title": game.title,
        "summary": game.summary,
        "players": game.players,
        "decks": {key: deck.size for key, deck in game.decks.items()},
        "units": game.units.size,
        "variants": {name: variant.description for name, variant in game.variants.items()},
    }
