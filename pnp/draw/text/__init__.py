"""Text: markup, words, lines and fitting."""
