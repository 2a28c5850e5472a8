"""The local page that redraws on save."""
