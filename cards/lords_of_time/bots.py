"""The game offers no choice, so every bot plays it alike."""

from pnp.table import random_bot

BOTS = {"sensible": random_bot}
