"""The Lords of Time for four, with only lists and `random`: the floor that the simulator is measured against."""

import random
import sys

LAP, HOME, QUARTER = 56, 58, 14
COLOURED = [square % QUARTER in (0, 2, 5, 6, 7, 10) for square in range(LAP)]
DECK = [2] * 16 + [3] * 8 + [4] * 4


def play(chance: random.Random) -> int:
    """The winning seat."""
    decks: list[list[int]] = [[], [], [], []]
    progress = [0, 0, 0, 0]
    while True:
        for seat in range(4):
            target = progress[seat] + chance.randint(1, 6)
            if target == HOME:
                return seat
            if target > HOME:
                continue
            square = (target + seat * QUARTER) % LAP
            if target < LAP and COLOURED[square]:
                deck = decks[square // QUARTER]
                if not deck:
                    deck += DECK
                    chance.shuffle(deck)
                target = max(0, target - deck.pop())
            progress[seat] = target


if __name__ == "__main__":
    chance, games = random.Random(1), int(sys.argv[1])
    wins = [0, 0, 0, 0]
    for _ in range(games):
        wins[play(chance)] += 1
    print(*(round(won / games, 3) for won in wins))
