"""Standees, tokens, rulers, arcs, terrain and loose cards: drawn, then packed onto sheets."""

from pnp.layout.pieces.drawing import lay_out_pieces
from pnp.layout.pieces.pages import piece_pages
from pnp.layout.pieces.printed import PrintedPiece

__all__ = ["PrintedPiece", "lay_out_pieces", "piece_pages"]
