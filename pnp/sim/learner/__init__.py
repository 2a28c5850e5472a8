"""A bot for any game, which learns by playing against itself. See docs/simulator.md."""
