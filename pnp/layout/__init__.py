"""A Game becomes plain shapes on faces and pages."""
