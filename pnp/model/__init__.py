"""Frozen data, with no input or output."""
