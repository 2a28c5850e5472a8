"""What must hold for every bundled game."""

from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from pnp import load, simulate
from pnp.resources import bundled_games
from pnp.table import UNFINISHED, Table, load_rules, random_bot
from pnp.table.watcher import Watcher

GAMES = {game_id: load(game_id) for game_id in bundled_games()}
TABLES = [
    (game_id, variant, players)
    for game_id, game in GAMES.items()
    for variant in ["", *(name for name, variant in game.variants.items() if variant.playable)]
    for players in load(game_id, variants=[variant] if variant else []).players
]


@pytest.mark.parametrize(("game_id", "variant", "players"), TABLES)
def test_random_games_keep_their_cards_stay_legal_and_end(game_id, variant, players):
    game = load(game_id, variants=[variant] if variant else [])
    rules, asked = load_rules(game), count()
    every_card = Counter(card for deck in game.decks.values() for card in deck.copies())

    def inspector(choice):
        assert choice.seat in table.seats
        if next(asked) % 50 == 0:
            assert table.cards() == every_card
            assert choice.prompt.strip()
            assert all(label.strip() for label in choice.labels)
            assert table.drawing(choice.seat).strip()
        return random_bot(choice)

    for seed in range(2):
        # The table itself refuses an answer that is not an option, and a winner who has no seat.
        table = Table(game, players, seed=seed, bots=[inspector], _watcher=(watcher := Watcher()))
        outcome = table.run(rules.play)
        assert outcome != UNFINISHED
        assert table.cards() == every_card
        assert len(watcher.lines) > table.round > 0
        assert table.drawing(None).strip()
    unwatched = Table(game, players, seed=seed)
    assert (unwatched.run(rules.play), unwatched.round) == (outcome, table.round)
    for name, bot in rules.bots.items():
        if name != "random":
            assert Table(game, players, bots=[bot]).run(rules.play) != UNFINISHED


@pytest.mark.parametrize("game_id", GAMES)
def test_the_recorded_playthrough_still_fits(pnp, game_id):
    """After a deliberate change of rules or lists, record it anew:

    pnp play --game ID --watch --seed 1 --save tests/games/playthroughs/ID.json
    """
    run = pnp("play", "--replay", Path(__file__).parent / "playthroughs" / f"{game_id}.json", "--json")
    assert (run.status, run.found("bad-replay")) == (0, [])
    assert run.json["winners"]


@pytest.mark.parametrize(
    ("game_id", "seat"),
    [("keys-of-chronos", 1), ("interface-of-time", 0), ("interface-of-time", 1), ("dont-blink", 0), ("dont-blink", 1)],
)
def test_a_sensible_bot_beats_a_random_rival(game_id, seat):
    bots = ["sensible" if other == seat else "random" for other in range(2)]
    assert simulate(game_id, players=2, bots=bots, games=30).wins[seat].low > 0.6


@pytest.mark.parametrize(("game_id", "players"), [("dr-who", 1), ("dr-who", 4), ("keys-of-chronos", 1)])
def test_sensible_bots_beat_the_game_more_often_than_random_ones(game_id, players):
    sensible, random = (
        simulate(game_id, players=players, bots=bot, games=30).wins[0] for bot in ("sensible", "random")
    )
    assert sensible.low > random.high
