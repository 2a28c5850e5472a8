"""Which card is too strong or too weak, and which changes would mend a game. See docs/simulator.md."""
