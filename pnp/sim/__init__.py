"""Runs games and measures them."""
