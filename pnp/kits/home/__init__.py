"""The parts of a build for a home printer."""
