"""Standees, tokens, rulers, arcs, terrain, mats, dice and loose cards."""

from pnp.components.pieces.drawing import lay_out_pieces
from pnp.components.pieces.printed import PrintedPiece

__all__ = ["PrintedPiece", "lay_out_pieces"]
