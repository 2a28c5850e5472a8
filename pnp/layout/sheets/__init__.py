"""Cards on sheets of paper, for a home printer."""
