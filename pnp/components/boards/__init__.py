"""Boards as vector shapes: at true size, and as diagrams."""

from pnp.components.boards.drawing import board_diagram, board_face

__all__ = ["board_diagram", "board_face"]
