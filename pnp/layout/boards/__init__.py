"""Boards as vector shapes: at true size, as diagrams, and on pages."""

from pnp.layout.boards.drawing import board_diagram, board_face
from pnp.layout.boards.pages import board_pages, check_sheets

__all__ = ["board_diagram", "board_face", "board_pages", "check_sheets"]
