"""Faces on paper: imposition, tiling, packing and marks."""
