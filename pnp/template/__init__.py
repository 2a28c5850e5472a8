"""Templates: TOML lists of placed elements, compiled once for a deck."""
