"""One zip of a game's editions, to publish."""
