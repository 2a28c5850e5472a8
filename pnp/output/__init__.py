"""Shapes become files."""
