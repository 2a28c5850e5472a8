"""The figures and pictures of The Lords of Time."""

from collections import defaultdict
from functools import cache
from itertools import pairwise

from PIL.Image import Image

import pnp
from scripts.remake.figures import commands, percent, rate, run, table
from scripts.remake.pictures import Kit, spread

GAME = "lords-of-time"
SIMULATE = f"pnp simulate --game {GAME}"
CAREFUL = ("sensible", "counter")


def still_racing(*variants: str) -> list[float]:
    """The exact chance that a traveller is not home after 0, 1, 2… turns, for cards drawn with replacement."""
    game = pnp.load(GAME, variants=variants)
    way, die = game.boards["vortex"].grid.routes[0], game.params["die"]
    centre = len(way) - 1

    @cache
    def ends(step: int, draws: bool) -> dict[int, float]:
        """Where a turn may end for a traveller who lands on this step."""
        world = way[step].deck
        if not (step and world and draws):
            return {step: 1.0}
        chances: dict[int, float] = defaultdict(float)
        for card in (deck := game.decks[world]):
            for end, chance in ends(max(0, step - card["fall_back"]), game.params["chained"]).items():
                chances[end] += chance * card.count / deck.size
        return chances

    places, racing = {0: 1.0}, [1.0]
    while racing[-1] > 1e-9:
        before, places = places, defaultdict(float)
        for step, chance in before.items():
            for target in range(step + 1, step + die + 1):
                if target < centre:
                    for end, share in ends(target, True).items():
                        places[end] += chance / die * share
                elif target > centre and game.params["exact_roll"]:
                    places[step] += chance / die
        racing.append(sum(places.values()))
    return racing


def seats() -> str:
    lines = {
        "Usual": f"{SIMULATE} --games 40000",
        **{f"`press-on`, `{bot}`": f"{SIMULATE} --games 10000 --variant press-on --bot {bot}" for bot in CAREFUL},
    }
    results = {name: run(line) for name, line in lines.items()}
    rows = [[name, *map(rate, each["wins"]), f"{each['rounds']['mean']:.1f}"] for name, each in results.items()]
    each_turn = list(pairwise(still_racing()))
    exact = [sum((was - now) * now**seat * was ** (3 - seat) for was, now in each_turn) for seat in range(4)]
    rows.insert(1, ["Usual, exact", *map(percent, exact), f"{sum(was**4 for was, _ in each_turn):.1f}"])
    return f"{commands(*lines.values())}\n\n{table(['Wins', 'Seat 1', 'Seat 2', 'Seat 3', 'Seat 4', 'Rounds'], rows)}"


def turns() -> str:
    line = f"{SIMULATE} --players 1 --games 20000 --variant with-replacement --compare short --compare chained"
    rules = {"Usual": [], "`short`": ["short"], "`chained`": ["chained"]}
    rows = [
        [name, f"{each['rounds']['mean']:.2f}", f"{sum(still_racing(*variants)):.2f}", each["rounds"]["p95"]]
        for (name, variants), each in zip(rules.items(), run(line)["runs"], strict=True)
    ]
    return f"{commands(line)}\n\n{table(['Rules', 'Mean turns', 'Exact', '95% are home by'], rows)}"


def duels() -> str:
    line, rivals = f"{SIMULATE} --variant press-on --players 2 --games 2000 --bot", ("timid", "reckless", "random")
    rows = [[f"`{bot}`", *(rate(run(f"{line} {rival},{bot}")["wins"][1]) for rival in rivals)] for bot in CAREFUL]
    heads = ["Wins from seat 2", *(f"Against `{rival}`" for rival in rivals)]
    return f"{commands(f'{line} {rivals[0]},{CAREFUL[0]}')}\n\n{table(heads, rows)}"


def board() -> Image:
    kit = Kit(GAME)
    return spread([kit.pages("rules")[0], kit.board("vortex")], width=1000)


def cards() -> Image:
    kit, low = Kit(GAME), Kit(GAME, ink="low")
    fronts = {"earth": "The Eighth Doctor", "moon": "Dinosaur", "throneworld": "Rutans", "a2756": "Time Wraiths"}
    backs = [kit.card(world, back=True) for world in ("earth", "throneworld")]
    return spread(
        [*(kit.card(*card) for card in fronts.items()), kit.piece("player-cards", 2)],
        [*backs, kit.card("a2756", "Silver"), low.card("moon", "Sabbath"), low.card("moon", back=True)],
        width=1040,
    )


FIGURES = {"lords-seats": seats, "lords-turns": turns, "lords-duels": duels}
PICTURES = {f"{GAME}-board.jpg": board, f"{GAME}-cards.jpg": cards}
