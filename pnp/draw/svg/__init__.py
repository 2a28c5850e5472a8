"""SVG art and icons: read safely, and drawn as curves or as pixels."""
